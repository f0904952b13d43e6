"""`POST /_local/clock`."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from roundkeeper.clock import Clock
from tests.support.matches import Played, ok, refusal
from tests.support.receiver import Receiver
from tests.support.stack import EVENING, START, at, fetch, manual_stack


def move(stack, now, **more):
    return ok(stack.request("POST", "/_local/clock", json={"now": now, **more}))["now"]


def test_a_round_is_resolved_at_its_deadline_and_not_before(stack):
    match = Played(stack)
    move(stack, "2026-01-10T18:59:59.9Z")
    ok(match.post("Аня", 1, attack="Глеб"))
    assert match.view()["resolved"] == []
    move(stack, "2026-01-10T22:00:00+03:00")
    assert match.view()["resolved"] == ["1"]
    assert match.published("rounds/1.html")


def test_without_run_only_the_clock_moves(server):
    match = Played(server)
    ok(match.post("Аня", 1, attack="Глеб"))
    move(server, EVENING, run=False)
    assert refusal(match.post("Боря", 1, attack="Глеб")) == "round_closed"
    server.drain()
    assert match.view()["resolved"] == []
    move(server, EVENING)
    assert match.view()["resolved"] == ["1"]


def test_a_long_jump_is_an_outage_after_which_one_round_is_resolved(stack):
    match = Played(stack, pace="chat")
    move(stack, "2026-01-14T12:00:00Z")
    view = match.view()
    assert (view["resolved"], view["deadline"]) == (["1"], "2026-01-14T12:05:00Z")


def test_calls_may_overlap_and_each_answers_when_the_work_is_done(server):
    with Receiver() as receiver, ThreadPoolExecutor(6) as pool:
        match = Played(server, webhooks=[{"url": receiver.url}])

        def call(_):
            ok(fetch("POST", f"{server.url}/_local/clock", json={"now": EVENING}))
            resolved = [call for call in receiver.calls if call.json["type"] == "round.resolved"]
            return len(resolved), bool(match.published("rounds/1.json"))

        assert list(pool.map(call, range(6))) == [(1, True)] * 6
    assert match.view()["resolved"] == ["1"]


def test_the_clock_never_goes_back(stack):
    assert (move(stack, EVENING), move(stack, START)) == (EVENING, EVENING)


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"{}",
        b'{"now": 5}',
        b'{"now": "2026-01-11T19:00:00"}',
        b'{"now": "9999-12-31T23:59:59Z"}',
        b'{"now": "2026-01-11T19:00:00Z", "run": "no"}',
        b'{"now": "2026-01-11T19:00:00Z", "rnu": false}',
    ],
)
def test_a_bad_body_is_refused_and_moves_nothing(stack, body):
    assert refusal(stack.request("POST", "/_local/clock", body=body)) == "invalid_request"
    assert stack.clock.now() == at(START)


def test_on_the_real_clock_there_is_no_such_route():
    with manual_stack(host="server", clock=Clock()) as stack:
        assert stack.request("POST", "/_local/clock", json={"now": EVENING}).status == 404
