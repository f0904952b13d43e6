"""A ruling acts on the round in which it arrived, or is refused."""

import pytest

from roundkeeper.times import stamp
from tests.support.forms import visit
from tests.support.matches import Played, ok, refusal
from tests.support.stack import EVENING, at

RULINGS = [
    ("pause", "POST", {}),
    ("deadline", "PUT", {"deadline": stamp(at(EVENING) + 7200)}),
    ("days-off", "PUT", {"days": ["2026-01-11"]}),
    ("wait", "PUT", {"wait_minutes": 30}),
    ("end-round", "POST", {}),
    ("withdraw", "POST", {"player": "Аня"}),
    ("forfeit", "POST", {"team": "a"}),
]


def held_up_past_the_deadline(match, monkeypatch):
    """Requests arrive a second before the deadline, but are handled only in the next round."""
    match.close_round()
    monkeypatch.setattr(match.stack.clock, "arrival", lambda _: at(EVENING) - 1)
    return match.stored.version


def test_a_ruling_that_waited_into_the_next_round_is_refused(each_stack, monkeypatch):
    match = Played(each_stack)
    version = held_up_past_the_deadline(match, monkeypatch)
    for route, method, body in RULINGS:
        answer = match.rule(route, method, **body)
        assert refusal(answer) == "round_closed" and "раунд сменился" in answer.json()["detail"], route
    assert match.stored.version == version
    ok(match.rule("abandon"))


def test_so_is_a_form_that_is_good_in_any_round(each_stack, monkeypatch):
    match = Played(each_stack)
    page = visit(each_stack, f"{match.console}/time")
    version = held_up_past_the_deadline(match, monkeypatch)
    refused = page.send("wait", wait_minutes="30")
    assert "раунд сменился" in refused.text() and match.stored.version == version


@pytest.mark.parametrize("route", ["pause", "end-round"])
def test_a_round_opened_by_a_clock_that_ran_ahead_can_still_be_ruled(stack, route):
    match = Played(stack)
    match.close_round()
    stack.clock._now = at(EVENING) - 3600
    ok(match.rule(route))
