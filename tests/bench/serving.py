"""What the parts about one server share: its process, copies of a match, and a client that times."""

import re
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from roundkeeper.store.packing import due_at, pack, unpack
from roundkeeper.store.ports import MATCH, Page
from tests.support.http import Request
from tests.support.stack import serve_command

PUBLIC = "https://igry.example.org"


class Client:
    def __init__(self, url):
        self._connection = HTTPConnection(urlsplit(url).netloc, timeout=120)

    def timed(self, request, *expected):
        """The seconds until the whole answer is there. Its body is then `body`."""
        target, began = f"{request.path}?{request.query}".rstrip("?"), time.perf_counter()
        self._connection.request(request.method, target, request.body or None, request.headers)
        answer = self._connection.getresponse()
        self.body, self.status = answer.read(), answer.status
        seconds = time.perf_counter() - began
        assert answer.status in expected, f"{request.path} got {answer.status}: {self.body[:300]}"
        return seconds

    def get(self, target, *expected):
        return self.timed(Request.make("GET", target), *expected or [200])


@contextmanager
def bare_server(folder):
    command = [sys.executable, Path(__file__).with_name("bare.py"), folder / f"bare-{time.time_ns()}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Client(process.stdout.readline().strip())
        finally:
            process.kill()


def public_server(data):
    return serve_command(data, "--url", PUBLIC)


def megabytes(process):
    return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024


def processor_seconds(process):
    """The id of the clock is made as Linux's clock_getcpuclockid makes it."""
    return time.clock_gettime(~process.pid << 3 | 2)


def copy_match(stack, match, copies, change=lambda body: None):
    """So many more of it, with their logs, pages and cards. Gives their ids."""
    services, ids = stack.operator, [f"{match.id[:6]}{number:06}" for number in range(copies)]
    records = list(services.table.query(match.id))
    pages = [Page(name, stack.page(match.id, name)) for name in stack.page_names(match.id)]
    for name in ids:
        for record in records:
            if record["sk"] == MATCH:
                change(body := unpack(record) | {"id": name})
                record = record | {"body": pack(body), **due_at(name, record.get("due"))}
            services.table.put(record | {"pk": name})
        for page in pages:
            services.site.publish(name, 1, page)
        copy = services.matches.load(name).match
        services.records.list_match(copy)
        services.overview.put_match(copy)
    return ids
