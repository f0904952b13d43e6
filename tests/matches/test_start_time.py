"""A match that starts at a set time."""

import re

import pytest

from roundkeeper.audit.replay import verify
from tests.support.matches import Played, ok, refusal, teams
from tests.support.receiver import Receiver
from tests.support.stack import START, at
from tests.webhooks.schemas import assert_described

NOON, LATER = "2026-01-11T09:00:00Z", "2026-01-12T12:00:00Z"


def scheduled(stack, game="snowball", **options):
    match = Played(stack, game, **{"starts_at": NOON, **options})
    stack.drain()
    return match


def export_of(match):
    return ok(match.stack.request("GET", f"{match.api}/export"))


def start_event(match):
    event = re.search(r"UID:\w+-start@.*?END:VEVENT", match.published("calendar.ics"), re.DOTALL)[0]
    return dict(line.split(":", 1) for line in event.splitlines())


@pytest.mark.parametrize("game", ["snowball", "zlar"])
def test_the_first_round_opens_at_its_time(each_stack, game):
    match = scheduled(each_stack, game, pace="chat")
    view = match.view("Аня")
    assert (view["status"], view["starts_at"], view["deadline"]) == ("scheduled", NOON, None)
    assert "11 января, 12:00" in each_stack.request("GET", match.links["Аня"]).text
    assert "11 января, 12:00" in match.published("index.html")
    assert not verify(export_of(match)).faults

    each_stack.move_clock(at(NOON) - 1)
    assert match.view()["status"] == "scheduled"
    each_stack.move_clock(at(NOON) + 2)
    view = match.view("Аня")
    assert (view["status"], view["me"], view["deadline"]) == ("open", "Аня", "2026-01-11T09:05:00Z")
    match.play_round()
    assert not verify(export_of(match)).faults


def test_a_post_before_the_start_is_told_when_to_come(stack):
    match = scheduled(stack)
    for answer in (
        match.post("Аня", round=1, action="throw", target="Глеб"),
        match.rule("rounds/1/post-for", player="Аня", post={"action": "throw", "target": "Глеб"}),
        match.rule("pause"),
    ):
        assert refusal(answer) == "not_started"
        assert "11.01.2026 12:00" in answer.json()["detail"]


def test_a_moved_start_is_a_newer_event_in_the_calendar(stack):
    match = scheduled(stack)
    before = start_event(match)
    ok(match.rule("start", "PUT", starts_at=LATER, reason="Каникулы"))
    stack.drain()
    after = start_event(match)
    assert (before["DTSTART"], after["DTSTART"]) == ("20260111T090000Z", "20260112T120000Z")
    assert int(after["SEQUENCE"]) > int(before["SEQUENCE"])
    assert "Каникулы" in match.published("index.html")
    stack.move_clock(at(NOON))
    assert match.view()["status"] == "scheduled"
    stack.move_clock(at(LATER))
    assert match.view()["status"] == "open"
    assert refusal(match.rule("start", "PUT", starts_at="2026-02-01T00:00:00Z")) == "already_started"
    assert not verify(export_of(match)).faults


def test_the_master_can_start_now_or_take_the_time_back(stack):
    now, never = scheduled(stack), scheduled(stack, title="Другой")
    ok(now.rule("start"))
    ok(never.rule("cancel-start"))
    assert (now.view()["status"], now.view()["starts_at"]) == ("open", START)
    stack.move_clock(at(LATER))
    assert never.view()["status"] == "signup"
    assert not verify(export_of(never)).faults


def test_line_ups_change_meanwhile_but_stay_playable(stack):
    match = scheduled(stack, reserve=[{"nick": "Вика"}])
    assert refusal(match.rule("line-up", "PUT", players=[{"nick": "Вика", "team": "a"}])) == "bad_roster"
    assert refusal(match.rule("dismiss", nick="Боря")) == "bad_roster"
    ok(match.rule("line-up", "PUT", players=[{"nick": "Вика", "team": "a"}, {"nick": "Боря"}]))
    stack.move_clock(at(NOON))
    assert [person.nick for person in match.stored.seats] == ["Аня", "Вика", "Глеб", "Женя"]
    assert match.view("Вика")["me"] == "Вика"


def test_a_sign_up_that_has_made_no_teams_is_left_to_the_master(stack):
    match = scheduled(stack, signup=True, teams=[{}, {}])
    assert "Матч начнётся 11 января, 12:00" in ok(match.rule("reissue", invitation=True))["call"]
    stack.move_clock(at(NOON))
    assert match.view()["status"] == "signup"
    assert "Команды ещё не собраны" in match.published("index.html")
    assert "ждёт мастера" in stack.request("GET", match.console).text
    assert not verify(export_of(match)).faults


def test_what_cannot_start_is_refused_at_once_and_a_late_repeat_is_not(stack):
    def create(**options):
        wanted = {"game": "snowball", "teams": teams(), "starts_at": NOON, **options}
        headers = {"idempotency-key": "once"}
        return stack.request("POST", "/api/matches", json=wanted, token=stack.operator_token, headers=headers)

    assert refusal(create(starts_at="2026-01-09T09:00:00Z")) == "bad_time"
    assert refusal(create(starts_at="2026-01-11T09:00:00")) == "bad_time"
    assert refusal(create(teams=[teams()[0], teams(size=3)[1]])) == "bad_roster"
    first = ok(create())
    stack.move_clock(at(LATER))
    assert ok(create())["players"] == first["players"]


def test_channels_hear_of_a_moved_start_a_substitute_and_the_start_once(stack):
    with Receiver() as receiver:
        match = scheduled(stack, webhooks=[{"url": receiver.url, "all_events": True}])
        ok(match.rule("start", "PUT", starts_at=LATER))
        ok(match.rule("substitute", **{"out": "Боря", "in": "Вера"}))
        for _ in range(2):
            stack.move_clock(at(LATER))
        events = [call.json for call in receiver.calls]
    assert [event["type"] for event in events] == ["ruling", "ruling", "match.started"]
    assert events[0]["data"]["starts_at"] == LATER
    for event in events:
        assert_described(event)
    del match.tokens["Боря"]
    match.play_round()
    assert not verify(export_of(match)).faults
