"""What lies between a function and its store, and all that can go wrong there."""

import gzip
import json
import re
from collections import Counter
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

from botocore.awsrequest import AWSResponse
from botocore.exceptions import EndpointConnectionError, ReadTimeoutError
from moto.core.botocore_stubber import MockRawResponse

from roundkeeper.clock import Clock
from roundkeeper.server import files
from roundkeeper.server.folder import Folder
from roundkeeper.server.wiring import folder_services
from roundkeeper.settings import Settings
from roundkeeper.store.ports import DiskFull, StoreError, Throttled
from roundkeeper.web.http import Response
from tests.aws.stack import Stack
from tests.support.hosts import SqlitePages, answered
from tests.support.stack import OPERATOR, START, at

FAILURES = ("unreachable", "throttled", "answer lost", "lands late", "killed before", "killed after")
OVERTAKEN = ("overtaken before", "overtaken after")
LAG = "index lags"
CALL_SECONDS = 0.02
STORES = ("dynamodb", "sqlite")
LOST_SYNC = partial(StoreError, "SQLITE_IOERR_FSYNC")


class Killed(BaseException):
    """Like a timeout or a lack of memory, it passes every `except Exception`."""


class RehearsalClock(Clock):
    """The real clock's grace and look-ahead, but time passes only by sleeping."""

    def __init__(self):
        self.time = at(START)

    def now(self):
        return self.time

    def wall(self):
        return self.time

    def arrival(self, stamped):
        return self.time

    def sleep(self, seconds):
        self.time += seconds


@dataclass
class AwsCall:
    function: str
    service: str
    operation: str
    parameters: dict

    @property
    def writes(self):
        return self.operation.startswith(("Put", "Update", "Delete", "Send"))

    @property
    def saves_match(self):
        return "version" in self.changes and "news" in self.changes

    @property
    def changes(self):
        pairs = re.findall(r"#(\w+) = (:\w+)", self.parameters.get("UpdateExpression", ""))
        return {name: next(iter(self.values[value].values())) for name, value in pairs}

    @property
    def page(self):
        """The path of the page that it is about, if it is a call to the site."""
        return self.parameters.get("Key", "") if self.service == "s3" else None

    @property
    def published(self):
        """The version and the content of the page that it writes."""
        if self.operation != "PutObject":
            return None
        return int(self.parameters["Metadata"]["version"]), self.parameters["Body"].getvalue()

    @property
    def lists(self):
        return self.operation == "Query"

    @property
    def may_lag(self):
        return "IndexName" in self.parameters

    @property
    def values(self):
        return self.parameters.get("ExpressionAttributeValues", {})


@dataclass
class PortCall:
    """A call to the table or the site on SQLite, which tells what an `AwsCall` tells."""

    function: str
    method: str
    arguments: tuple
    may_lag = False

    @property
    def writes(self):
        return self.method not in ("get", "query", "due")

    @property
    def saves_match(self):
        return "version" in self.changes and "news" in self.changes

    @property
    def changes(self):
        return self.arguments[2] if self.method == "update" else {}

    @property
    def page(self):
        if self.published:
            return f"m/{self.arguments[0]}/{self.arguments[2].name}"
        return "" if self.method in ("remove", "erase") else None

    @property
    def published(self):
        return (self.arguments[1], self.arguments[2].content) if self.method == "publish" else None

    @property
    def lists(self):
        return self.method == "query"


class Wire:
    """On AWS faults strike below boto3, whose own retries therefore run. On SQLite they strike at the port.

    `choose(call)` names the fault for each attempt, or None. `overtake()` is what others do while a function
    stands still at a call. `landed(call)` hears of every write that the store has accepted.
    """

    def __init__(self, clock):
        self.clock = clock
        self.choose = self.overtake = self.landed = lambda *_: None
        self.injected = Counter()
        """By function and fault."""
        self._late = []
        self._index = {}

    def prepare(self, function, client):
        client.meta.events.register(
            "before-send", partial(self._send, function, client._endpoint.http_session)
        )

    def at_call(self, number, fault, attempts=1, counts=lambda call: True):
        """Of the calls that count from now on, strike this one, and so many attempts in a row."""
        self.calls = []

        def choose(call):
            if not counts(call):
                return None
            self.calls.append(call)
            return fault if number <= len(self.calls) < number + attempts else None

        self.choose = choose

    def calm(self):
        self.choose = lambda _: None
        self.land_late_writes()

    def land_late_writes(self, wait=False):
        for late in list(self._late):
            late.calls_left -= 1
            if not wait or late.calls_left <= 0:
                self._late.remove(late)
                late.send()

    def around(self, function, port):
        """The table or the site on SQLite, with each call passing through the wire."""

        def through(method, *arguments, **options):
            call = PortCall(function, method, arguments)

            def send():
                result = getattr(port, method)(*arguments, **options)
                if method in ("query", "due"):
                    return iter(list(result))
                if call.writes and result is not False and _is_kept(port, call):
                    _loudly(partial(self.landed, call))
                return result

            refusals = {
                "unreachable": DiskFull("SQLITE_FULL") if call.writes else StoreError("SQLITE_IOERR"),
                "throttled": Throttled("SQLITE_BUSY"),
            }
            return self._strike(call, send, {k: partial(_throw, v) for k, v in refusals.items()}, LOST_SYNC)

        methods = ("get", "put", "update", "delete", "query", "due", "publish", "remove", "erase")
        return SimpleNamespace(**{method: partial(through, method) for method in methods})

    def _send(self, function, cloud, request, **_):
        call = AwsCall(function, *request.context["local_call"])

        def send():
            request.reset_stream()
            answer = self._pass_on(cloud, request, call)
            request.reset_stream()
            return answer

        instead = {
            "unreachable": partial(_throw, EndpointConnectionError(endpoint_url=request.url)),
            "throttled": partial(_throttled, request, call.service),
            LAG: lambda: _answer(request, 200, self._index.get(call.values[":v0"]["N"], b'{"Items": []}')),
        }
        return self._strike(call, send, instead, partial(ReadTimeoutError, endpoint_url=request.url))

    def _strike(self, call, send, instead, silence):
        """`instead` has what some faults give in place of the call. `silence` makes a lost answer's error."""
        self.clock.sleep(CALL_SECONDS)
        self.land_late_writes(wait=True)
        if (fault := self.choose(call)) is None:
            return send()
        self.injected[call.function, fault] += 1
        if fault in instead:
            return instead[fault]()
        if fault == "lands late":
            self._late.append(SimpleNamespace(send=send, calls_left=5))
            raise silence()
        if fault.endswith("before"):
            self._interrupt(fault, silence)
            return send()
        answer = send()
        self._interrupt(fault, silence)
        return answer

    def _interrupt(self, fault, silence):
        if fault == "answer lost":
            raise silence()
        if fault.startswith("killed"):
            raise Killed
        _loudly(self.overtake)

    def _pass_on(self, cloud, request, call):
        answer = cloud.send(request)
        if call.may_lag:
            self._index[call.values[":v0"]["N"]] = answer.content
        if call.writes and answer.status_code < 300:
            _loudly(partial(self.landed, call))
        return answer


class HookFailed(BaseException):
    """boto3 would take an ordinary error in a test's own code for one of the network."""


def _loudly(hook):
    try:
        hook()
    except Exception as error:
        raise HookFailed from error


def _throw(error):
    raise error


def _is_kept(port, call):
    """The site says nothing of a page that gave way to a later one."""
    if not call.published:
        return True
    match, _, page = call.arguments
    return gzip.decompress(port.read(match, page.name).gzipped) == page.content


def _throttled(request, service):
    if service == "s3":
        return _answer(
            request, 503, b"" if request.method == "HEAD" else b"<Error><Code>SlowDown</Code></Error>"
        )
    code = "ProvisionedThroughputExceededException" if service == "dynamodb" else "RequestThrottled"
    return _answer(request, 400, json.dumps({"__type": code}).encode())


def _answer(request, status, body):
    return AWSResponse(request.url, status, {}, MockRawResponse(body))


class OnSqlite(SqlitePages, Stack):
    """The table and the site are the server's. Hints stay messages, which a test can lose or reorder."""

    def __init__(self, wire, folder, **options):
        self.wire, self.folder = wire, folder
        super().__init__(**options)

    def _wire(self, function, environment):
        own = folder_services(self.folder, Settings(self.url))
        ports = {"table": own.table, "site": own.site}
        if function:
            ports = {name: self.wire.around(function, port) for name, port in ports.items()}
        return replace(super()._wire(function, environment), **ports)

    def _from_bucket(self, request):
        def answer(sent):
            found = files.find(self.operator.site, sent)
            return files.answer(sent, *found[1:]) if found else Response(403)

        return answered(request, answer)


@contextmanager
def wired_stack(store="dynamodb", **options):
    """A stack on a rehearsal clock, with its wire as `wire`."""
    wire = Wire(RehearsalClock())
    options |= {"clock": wire.clock, "operator_token": OPERATOR, "prepare": wire.prepare}
    with ExitStack() as held:
        pause = SimpleNamespace(sleep=lambda _: wire.clock.sleep(CALL_SECONDS))
        held.enter_context(patch("botocore.endpoint.time", pause))
        if store == "sqlite":
            folder = held.enter_context(Folder(Path(held.enter_context(TemporaryDirectory()))))
        stack = held.enter_context(
            OnSqlite(wire, folder, **options) if store == "sqlite" else Stack(**options)
        )
        stack.wire = wire
        yield stack
