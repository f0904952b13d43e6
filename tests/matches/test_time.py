"""Deadlines, and the master's rulings on them."""

import pytest

from tests.support.forms import visit
from tests.support.matches import Played, ok, refusal
from tests.support.stack import EVENING, at


def missed(match):
    return {player["missed"] for player in match.view()["state"]["players"]}


@pytest.mark.parametrize(
    ("opened", "deadline"),
    [
        ("2026-01-10T13:00:00Z", "2026-01-10T19:00:00Z"),
        ("2026-01-10T13:00:01Z", "2026-01-11T19:00:00Z"),
        ("2026-01-10T21:30:00Z", "2026-01-11T19:00:00Z"),
    ],
)
def test_a_daily_round_lasts_at_least_six_hours(stack, opened, deadline):
    stack.move_clock(at(opened))
    assert Played(stack).view()["deadline"] == deadline


def test_the_hour_follows_its_zone_through_summer_time(stack):
    stack.move_clock(at("2026-03-28T08:00:00Z"))
    match = Played(stack, hour="20.30", timezone="europe/berlin")
    assert match.view()["deadline"] == "2026-03-28T19:30:00Z"
    match.close_round()
    assert match.view()["deadline"] == "2026-03-29T18:30:00Z"


def test_a_chat_round_lasts_five_minutes_from_its_opening(stack):
    match = Played(stack, pace="chat")
    assert match.view()["deadline"] == "2026-01-10T09:05:00Z"
    stack.move_clock(at("2026-01-10T09:06:30Z"))
    assert match.view()["deadline"] == "2026-01-10T09:11:30Z"


def test_the_last_second_counts_and_the_deadline_does_not(stack):
    match = Played(stack)
    stack.move_clock(at(EVENING) - 1, run=False)
    ok(match.post("Аня", attack="Глеб"))
    stack.move_clock(at(EVENING), run=False)
    assert refusal(match.post("Боря", attack="Глеб")) == "round_closed"
    assert refusal(match.post("Боря", round=2, attack="Глеб")) == "round_closed"
    assert list(match.view()["moves"]) == ["Аня"]


def test_a_pause_costs_nobody_a_round_and_the_hour_does_not_drift(stack):
    match = Played(stack)
    ok(match.rule("pause", reason="Каникулы"))
    stack.move_clock(at("2026-01-14T10:17:00Z"))
    ok(match.post("Аня", attack="Глеб"))
    assert (match.view()["status"], match.view()["deadline"]) == ("paused", None)
    assert ok(match.rule("resume"))["deadline"] == "2026-01-14T19:00:00Z"
    assert match.view()["state"]["round"] == 1
    assert missed(match) == {0}
    stack.drain()
    assert "Каникулы" in match.published("index.html")


def test_pausing_twice_is_one_pause(stack):
    match = Played(stack)
    assert ok(match.rule("pause"))["receipt"]
    assert ok(match.rule("pause"))["receipt"] is None


def test_a_moved_deadline_holds_for_one_round(stack):
    match = Played(stack)
    ok(match.rule("deadline", "PUT", deadline="2026-01-11T02:00:00+03:00"))
    stack.move_clock(at(EVENING))
    ok(match.post("Аня"))
    match.close_round()
    assert match.view()["state"]["round"] == 2
    assert match.view()["deadline"] == "2026-01-11T19:00:00Z"


@pytest.mark.parametrize(
    "deadline", ["2026-01-10T08:00:00Z", "2026-01-11T10:00", "завтра", "2030-01-01T00:00Z"]
)
def test_a_deadline_that_is_past_vague_or_far_is_refused(stack, deadline):
    match = Played(stack)
    assert refusal(match.rule("deadline", "PUT", deadline=deadline)) == "bad_time"
    assert match.view()["deadline"] == EVENING


def test_no_round_closes_on_a_day_off(stack):
    match = Played(stack)
    ok(match.rule("days-off", "PUT", days=["10.01.2026", "2026-01-12"]))
    assert match.view()["deadline"] == "2026-01-11T19:00:00Z"
    match.close_round()
    assert match.view()["deadline"] == "2026-01-13T19:00:00Z"


def test_an_early_end_does_not_bring_the_next_deadline_forward(stack):
    match = Played(stack)
    ok(match.rule("end-round", round=1))
    assert refusal(match.rule("end-round", round=1)) == "round_closed"
    assert match.view()["state"]["round"] == 2
    assert match.view()["deadline"] == "2026-01-11T19:00:00Z"


def test_early_ends_do_not_pile_up(stack):
    match = Played(stack, rules={"hp": 100}, size=1)
    for _ in range(4):
        for nick in match.tokens:
            ok(match.post(nick))
        ok(match.rule("end-round"))
    assert (match.view()["phase"], match.view()["deadline"]) == ("5", "2026-01-11T19:00:00Z")


@pytest.mark.parametrize(
    ("ended", "deadline"),
    [("2026-01-10T19:00:00Z", "2026-01-11T19:00:00Z"), ("2026-01-10T19:00:01Z", "2026-01-12T19:00:00Z")],
)
def test_after_an_early_end_a_round_has_a_whole_day(stack, ended, deadline):
    match = Played(stack)
    ok(match.rule("deadline", "PUT", deadline="2026-01-20T19:00:00Z"))
    stack.move_clock(at(ended))
    ok(match.rule("end-round"))
    assert match.view()["deadline"] == deadline


def test_ending_the_wait_is_no_early_end(stack):
    match = Played(stack, wait_minutes=30)
    stack.move_clock(at(EVENING) + 600)
    ok(match.rule("end-round"))
    assert match.view()["deadline"] == "2026-01-11T19:00:00Z"


def test_days_off_can_be_weekly_or_a_range(stack):
    match = Played(stack)
    ok(match.rule("days-off", "PUT", days=["12.01.2026 .. 2026-01-15"], weekdays=[7, 6, 6]))
    assert match.view()["days_off"] == [f"2026-01-{day}" for day in range(12, 16)]
    assert (match.view()["weekdays_off"], match.view()["deadline"]) == ([6, 7], "2026-01-16T19:00:00Z")
    ok(match.rule("days-off", "PUT", days=[]))
    match.close_round()
    assert match.view()["deadline"] == "2026-01-19T19:00:00Z"


@pytest.mark.parametrize(
    "body",
    [
        {"days": [], "weekdays": [1, 2, 3, 4, 5, 6, 7]},
        {"days": ["2026-01-15..2026-01-12"]},
        {"days": ["2026-01-15.."]},
        {"days": ["2026-02-01..2026-04-01", "2026-05-01..2026-07-01"]},
    ],
)
def test_days_off_that_make_no_sense_are_refused(stack, body):
    match = Played(stack)
    assert refusal(match.rule("days-off", "PUT", **body)) == "bad_time"
    assert (match.view()["days_off"], match.view()["weekdays_off"]) == ([], [])


def test_days_off_are_told_as_ranges_wherever_players_look(stack):
    match = Played(stack)
    days = ["2026-01-12..2026-01-19", "2026-01-30..2026-02-02", "2026-03-08"]
    ok(match.rule("days-off", "PUT", days=days, weekdays=[7]))
    stack.drain()
    posts = ok(stack.request("GET", f"{match.api}/forum"))
    player = visit(stack, match.links["Аня"]).text("timetable")
    for text in (match.published("index.html"), player, posts["opening"], posts["announcements"][0]):
        assert "Выходные: по воскресеньям, 12–19 января, 30 января – 2 февраля, 8 марта." in text


def test_a_day_off_that_was_set_during_a_pause_holds_after_it(stack):
    match = Played(stack)
    ok(match.rule("deadline", "PUT", deadline="2026-01-12T19:00:00Z"))
    ok(match.rule("pause"))
    ok(match.rule("days-off", "PUT", days=["2026-01-12"]))
    assert ok(match.rule("resume"))["deadline"] == "2026-01-13T19:00:00Z"


def test_a_round_ends_by_itself_once_every_move_is_final(stack):
    match = Played(stack, size=1, auto_end=True)
    ok(match.post("Аня", final=True))
    ok(match.post("Глеб"))
    assert match.view()["state"]["round"] == 1
    ok(match.post("Глеб", final=True))
    assert match.view()["state"]["round"] == 2


def test_the_dice_wait_while_the_master_enters_moves_from_the_forum(stack):
    match = Played(stack, wait_minutes=30)
    stack.move_clock(at(EVENING) + 600)
    assert refusal(match.post("Аня", attack="Глеб")) == "round_closed"
    ok(match.rule("rounds/1/post-for", player="аня", post={"attack": "Глеб", "text": "С форума"}))
    assert match.view()["state"]["round"] == 1
    stack.move_clock(at(EVENING) + 1800)
    assert match.view()["state"]["round"] == 2
    assert "внесено мастером" in match.published("rounds/1.html")


def test_the_master_can_let_the_dice_stop_waiting(stack):
    match = Played(stack, wait_minutes=30)
    stack.move_clock(at(EVENING) + 60)
    ok(match.rule("end-round"))
    assert match.view()["state"]["round"] == 2


@pytest.mark.parametrize("time", ["2026-01-10T12:00:00Z", "random"])
def test_a_timed_announcement_stays_secret_until_it_comes(stack, time):
    match = Played(stack)
    before = match.view("Аня")
    ok(match.rule("announce", announce="enchanted", at=time))
    assert match.view("Аня") == before
    stack.move_clock(at(EVENING) - 60)
    assert match.view()["extras"]["announced"]
    assert refusal(match.rule("announce", announce="enchanted")) == "already_announced"
