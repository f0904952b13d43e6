import subprocess
from contextlib import contextmanager

import pytest

from roundkeeper.cli.checkup import Checkup
from roundkeeper.cli.doctor import examine
from roundkeeper.cli.remote import Fault, Remote, read_origin
from roundkeeper.clock import Clock
from roundkeeper.words import Words
from tests.aws.stand_ins import stand_in
from tests.support.http import Response
from tests.support.stack import COMMAND, OPERATOR, START, at, manual_stack
from tests.support.stand_in import StandIn


class Hurried(Clock):
    """A running clock on which only sleeping takes time. The stack's workers and its sweep run meanwhile."""

    grace = 0
    stack = None

    def __init__(self):
        self._now = at(START)

    def now(self):
        return self._now

    wall = now

    def arrival(self, stamped):
        return self._now

    def sleep(self, seconds):
        self.stack.drain()
        before, self._now = self._now, self._now + seconds
        if before // 60 != self._now // 60:
            self.stack.run_schedules()
        self.stack.drain()


@contextmanager
def patient(tamper=lambda request, response: response):
    with StandIn() as server, manual_stack(url=server.url, clock=Hurried()) as stack:
        stack.clock.stack = stack
        server.start(lambda request: tamper(request, stack.answer(request)))
        yield stack


def failures(stack, capsys, token=OPERATOR):
    """What the doctor prints of each failure. No match may be left."""
    count = examine(Checkup(Remote(stack.url), token, stack.clock), Words("en"))
    assert not [item for item in stack.operator.table.scan() if item["sk"] == "match" and "body" in item]
    found = [" ".join(part.splitlines()[:2]) for part in capsys.readouterr().out.split("FAILED")[1:]]
    assert len(found) == count
    return found


def test_a_healthy_stack_passes(capsys):
    with patient() as stack:
        assert failures(stack, capsys) == []


def test_a_wrong_token_is_named(capsys):
    with patient() as stack:
        (failure,) = failures(stack, capsys, "another-token")
    assert "operator's token" in failure and "401" in failure


def test_a_dead_sweep_is_named(capsys):
    with patient() as stack:
        stack.schedules.clear()
        (failure,) = failures(stack, capsys)
    assert "EventBridge" in failure


def test_a_dead_referee_is_named(capsys):
    with patient() as stack:
        stand_in(stack, "referee", lambda event: {})
        (failure,) = failures(stack, capsys)
    assert "referee function's log" in failure


def test_a_bucket_that_cloudfront_cannot_read_is_named_though_the_api_stands_in(capsys, monkeypatch):
    monkeypatch.setattr("tests.aws.stack.serve_object", lambda *_: Response(403))
    with patient() as stack:
        (failure,) = failures(stack, capsys)
    assert "bucket's policy" in failure


def test_a_lost_header_is_named_on_each_kind_of_page(capsys):
    def strip(request, response):
        response.headers.pop("referrer-policy", None)
        return response

    with patient(strip) as stack:
        assert ["referrer-policy" in failure for failure in failures(stack, capsys)] == [True] * 3


def test_a_page_that_cloudfront_has_not_compressed_is_no_fault(capsys, monkeypatch):
    monkeypatch.setattr("tests.aws.edge._compress", lambda response: None)
    with patient() as stack:
        assert failures(stack, capsys) == []


def test_another_site_does_not_get_the_token(capsys):
    seen = []
    with patient(lambda request, _: seen.append(request) or Response(200, {}, b"<p>Hello")) as stack:
        (failure,) = failures(stack, capsys)
    assert "not roundkeeper" in failure
    assert not any("authorization" in request.headers for request in seen)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Games.Example.org/ ", "https://games.example.org"),
        ("games.example.org", "https://games.example.org"),
        ("localhost:8000", "http://localhost:8000"),
    ],
)
def test_a_sloppy_address_is_read(typed, origin):
    assert read_origin(typed) == origin


@pytest.mark.parametrize(
    "typed", ["", "https://", "ftp://a.example", "a.example/m/1", "a.example:port", "http://a.example"]
)
def test_an_address_that_will_not_do_is_refused(typed):
    with pytest.raises(Fault):
        read_origin(typed)


def command(*arguments):
    environment = {"ROUNDKEEPER_OPERATOR_TOKEN": OPERATOR}
    return subprocess.run([COMMAND, "doctor", *arguments], env=environment, capture_output=True, text=True)


def test_the_command_moves_a_standing_clock_and_exits_by_what_it_finds(server):
    done = command(server.url)
    assert (done.returncode, done.stdout.count("ok  ")) == (0, 11), done.stdout + done.stderr
    done = command(server.url, "--token", "wrong")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "1 check failed.")
    done = command(server.url, "--token", " ")
    assert done.returncode == 2 and "ROUNDKEEPER_OPERATOR_TOKEN" in done.stderr
