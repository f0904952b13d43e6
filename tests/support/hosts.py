"""What the tests ask of either host, and the server in that shape. tests/aws/stack.py has the other."""

import hashlib
import time
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import replace
from gzip import decompress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import parse_qs

from roundkeeper.clock import Clock
from roundkeeper.server.folder import Folder
from roundkeeper.server.host import Host
from roundkeeper.server.wiring import PRACTICE_MATCHES
from roundkeeper.settings import BotSettings, Settings
from roundkeeper.web import http
from tests.support.http import Request, Response


def answered(request, answer):
    """What a client gets from a function that takes and gives the product's own requests and answers."""
    query = {
        name: ",".join(values) for name, values in parse_qs(request.query, keep_blank_values=True).items()
    }
    sent = http.Request(request.method, request.path, query, request.headers, request.body, time.time())
    response = answer(sent)
    return Response(response.status, *response.encoded(sent))


class AnyHost:
    """A host also has `operator` (services), `answer`, `page`, `page_names`, `drain` and `move_clock`."""

    def __init__(self, *, operator_token, clock=None, url=None):
        self.clock = clock or Clock()
        self.url = url or "http://127.0.0.1:8000"
        self.operator_token = operator_token
        self.operator_digest = hashlib.sha256(operator_token.encode()).hexdigest()
        self._held = ExitStack()

    def request(self, method, target, **content):
        """Answer a request that comes by no socket. The arguments are those of `Request.make`."""
        return self.answer(Request.make(method, target, **content))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._held.close()


class SqlitePages:
    """For a host whose `folder` holds the site."""

    def page(self, match_id, name):
        rows = self.folder.database.read(
            "SELECT gzipped FROM pages WHERE match = ? AND name = ?", match_id, name
        )
        return decompress(rows[0][0]) if rows else None

    def page_names(self, match_id):
        return [
            name for (name,) in self.folder.database.read("SELECT name FROM pages WHERE match = ?", match_id)
        ]


class OnServer(SqlitePages, AnyHost):
    """Until `start`, the worker runs only in `drain` and `move_clock`, and in the caller's thread."""

    scratch = None
    """Where a data folder is made if none is given. The benchmarks leave it on the disk."""

    def __init__(self, *, data=None, public=False, bot=None, **options):
        super().__init__(**options)
        with ExitStack() as held:
            self.data = data or Path(held.enter_context(TemporaryDirectory(dir=self.scratch)))
            self.folder = held.enter_context(Folder(self.data))
            settings = Settings(
                self.url,
                self.operator_digest,
                PRACTICE_MATCHES,
                loopback_webhooks=not public,
                bot=replace(bot or BotSettings(), polls=True),
            )
            self.host = held.enter_context(Host(self.folder, settings, self.clock))
            self._held = held.pop_all()
        self.operator = self.host.services
        self.services = defaultdict(lambda: self.operator)
        self.drain, self._is_started = self.host.worker.drain, False
        self.host.worker._start = self.host.worker._visit

    def start(self, listener=None):
        del self.host.worker._start
        self._is_started = True
        self.host.start(listener)

    def answer(self, request):
        return answered(request, self.host.answer)

    def move_clock(self, to, run=True):
        return self.host.move_clock(to, run) if run or self._is_started else self.clock.move(to)
