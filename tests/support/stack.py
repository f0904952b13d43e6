"""Hosts for tests, in this process or as the command."""

import http.client
import os
import re
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from roundkeeper.server.clock import ManualClock
from roundkeeper.server.listener import Listener
from roundkeeper.times import read_time
from tests.support.hosts import OnServer
from tests.support.http import Request, Response

START = "2026-01-10T09:00:00Z"
EVENING = "2026-01-10T19:00:00Z"
"""22:00 in Moscow: the first deadline of a daily match that opens at START."""
OPERATOR = "operator-token-of-the-tests"
COMMAND = Path(sys.executable).with_name("roundkeeper")


def at(time):
    """Seconds since the epoch, from RFC 3339."""
    return read_time(time)


def manual_stack(**options):
    """The server on SQLite, or with `host="aws"` the imitation of AWS on moto.

    With no `host` and no `data` folder, TEST_HOST chooses. conftest.py sets it for a test marked `aws`.
    """
    kind = OnServer
    if options.pop("host", "server" if "data" in options else os.environ.get("TEST_HOST")) == "aws":
        from tests.aws.stack import Stack as kind  # moto takes seconds to import.
    return kind(**{"clock": ManualClock(at(START)), "operator_token": OPERATOR, **options})


@contextmanager
def served(**options):
    """The server, listening on a free port, with its worker in threads."""
    with Listener() as listener, manual_stack(host="server", **{"url": listener.url, **options}) as stack:
        stack.start(listener)
        listener.start(stack.host.answer)
        stack.listener = listener
        try:
            yield stack
        finally:
            listener.close()


def fetch(method, link, **content):
    """Like `Stack.request`, but over HTTP. Follows no redirect."""
    request = Request.make(method, link, **content)
    with closing(http.client.HTTPConnection(urlsplit(link).netloc, timeout=120)) as connection:
        target = f"{request.path}?{request.query}" if request.query else request.path
        connection.request(method, target, request.body or None, request.headers)
        answer = connection.getresponse()
        headers = {name.lower(): value for name, value in answer.getheaders()}
        return Response(answer.status, headers, answer.read(), answer.headers.get_all("set-cookie", []))


@contextmanager
def serve_command(data, *options, command=COMMAND, environment=None, **popen):
    """`roundkeeper serve` as a process, which has its address as `url`. It is ended by `kill -9`."""
    with subprocess.Popen(
        [command, "serve", "--port", "0", "--data", data, *options],
        env={**os.environ, "ROUNDKEEPER_OPERATOR_TOKEN": OPERATOR, **(environment or {})},
        cwd=Path(data).parent,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        **popen,
    ) as process:
        try:
            first = process.stdout.readline()
            address = re.search(r"http://127\.0\.0\.1:\d+", first)
            assert address, first + process.communicate(timeout=30)[0]
            process.url = address[0]
            yield process
        finally:
            process.kill()
