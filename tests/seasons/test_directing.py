"""The director's rulings."""

import pytest

from tests.support.matches import ok, refusal
from tests.support.seasons import Run
from tests.support.stack import at


def test_a_fixture_is_moved_with_its_match_and_its_calendar(stack):
    cup = Run(stack)
    match = cup.match(1)
    ok(cup.rule("move", fixture=1, starts_at="2026-01-15T10:00:00Z", reason="Экзамены"))
    assert (cup.fixture(1)["match"], match.view()["starts_at"]) == (match.id, "2026-01-15T10:00:00Z")
    assert "DTSTART:20260115T100000Z" in cup.published("calendar.ics")
    assert "Экзамены" in cup.published("index.html")
    ok(cup.rule("move", fixture=1))
    assert match.view()["status"] == "open"
    assert refusal(cup.rule("move", fixture=1, starts_at="2026-01-16T10:00:00Z")) == "already_started"
    assert refusal(cup.rule("move", fixture=3)) == "not_started"


def test_a_start_that_a_master_moves_on_the_console_is_the_fixtures(stack):
    cup = Run(stack)
    ok(cup.match(1).rule("start", "PUT", starts_at="2026-01-12T10:00:00Z"))
    stack.drain()
    assert cup.fixture(1)["starts_at"] == "2026-01-12T10:00:00Z"


def test_a_new_day_off_moves_a_match_that_waits_for_its_start(stack):
    cup = Run(stack)
    ok(cup.rule("days-off", "PUT", days=["2026-01-10..2026-01-11"]))
    assert cup.match(1).view()["starts_at"] == "2026-01-12T15:00:00Z"
    assert refusal(cup.rule("move", fixture=1, starts_at="2026-01-11T10:00:00Z")) == "bad_time"


def test_a_result_can_be_changed_until_the_next_fixture_starts(stack):
    cup = Run(stack, 3)
    cup.win(1, "Львы")
    wrong_final = cup.match(2)
    ok(cup.rule("award", fixture=1, team="Змеи"))
    assert stack.request("GET", wrong_final.api).status == 404
    assert cup.fixture(2)["teams"] == ["Вороны", "Змеи"]
    assert cup.begin(2).view()["teams"] == {"a": "Вороны", "b": "Змеи"}
    assert refusal(cup.rule("award", fixture=1, team="Львы")) == "already_started"
    assert refusal(cup.rule("replay", fixture=1)) == "already_started"


def test_a_replay_ends_the_match_and_counts_only_the_new_one(stack):
    league = Run(stack, 2, format="league")
    first = league.begin(1)
    ok(league.rule("replay", key="once", fixture=1, reason="Сбой форума"))
    ok(league.rule("replay", key="once", fixture=1, reason="Сбой форума"))
    assert first.view()["status"] == "finished"
    league.win(1, "Змеи")
    assert league.table() == [("Змеи", 3), ("Львы", 0)]
    assert [one["kind"] for one in league.view()["record"]].count("replayed") == 1


def test_a_play_off_goes_when_the_result_that_led_to_it_is_changed(stack):
    league = Run(stack, 2, format="league", rest_days=0)
    league.draw(1)
    play_off = league.match(2)
    ok(league.rule("award", fixture=1, team="Львы"))
    assert (len(league.view()["fixtures"]), league.view()["champion"]) == (1, "Львы")
    assert stack.request("GET", play_off.api).status == 404


def test_a_withdrawn_teams_results_stand_and_the_rest_are_awarded(stack):
    league = Run(stack, format="league")
    league.win(1, "Львы")
    league.win(2, league.fixture(2)["teams"][0])
    running = league.begin(3)
    ok(league.rule("withdraw", team="Львы", reason="Разъехались"))
    own = [one for one in league.view()["fixtures"] if "Львы" in one["teams"]]
    assert [one["winner"] for one in own] == ["Львы", "Вороны", "Барсуки"]
    assert running.view()["status"] == "finished"
    league.play_all(lambda first, _: first)
    assert league.view()["champion"] not in (None, "Львы")


def test_a_team_that_withdraws_from_a_cup_loses_to_whoever_comes(stack):
    cup = Run(stack, 3)
    ok(cup.rule("withdraw", team="Вороны"))
    cup.win(1, "Змеи")
    assert cup.view()["champion"] == "Змеи"


@pytest.mark.parametrize(
    ("method", "route", "waits"), [("POST", "/abandon", "abandoned"), ("DELETE", "", "erased")]
)
def test_an_abandoned_or_erased_match_waits_for_the_director(each_stack, method, route, waits):
    cup = Run(each_stack, 2)
    match = cup.begin(1)
    ok(each_stack.request(method, match.api + route, json={}, token=cup.director))
    each_stack.move_clock(each_stack.clock.now() + 5 * 86400)
    assert (cup.fixture(1)["waits"], cup.view()["champion"]) == (waits, None)
    ok(cup.rule("replay", fixture=1))
    assert cup.win(1, "Змеи").id != match.id
    assert cup.view()["champion"] == "Змеи"


def test_a_result_stands_when_its_match_is_erased_afterwards(stack):
    cup = Run(stack)
    match = cup.win(1, "Львы")
    ok(stack.request("DELETE", match.api, token=cup.director))
    stack.drain()
    assert cup.fixture(1)["winner"] == "Львы"
    assert match.id not in cup.published("index.html")


def test_a_roster_that_cannot_play_waits_and_says_why_until_it_is_mended(stack):
    cup = Run(stack, 2)
    ok(cup.rule("roster", "PUT", team="Львы", players=[{"nick": "Аня"}]))
    stack.move_clock(at("2026-01-11T09:00:00Z"))
    assert (cup.fixture(1)["waits"], cup.fixture(1)["match"]) == ("roster", None)
    assert "у «Львы» игроков: 1" in cup.published("index.html")
    ok(cup.rule("roster", "PUT", team="Львы", players=[{"nick": "Аня"}, {"nick": "Вера"}]))
    assert cup.fixture(1)["starts_at"] == "2026-01-11T15:00:00Z"
    ok(cup.begin(1).post("Вера", attack="Глеб"))
    assert refusal(cup.rule("roster", "PUT", team="Львы", players=[])) == "already_started"


def test_only_the_director_rules(stack):
    cup = Run(stack, co_masters=["Мира"])
    helper = cup.created["co_masters"]["Мира"]["token"]
    for token in (helper, cup.tokens["Аня"]):
        assert (
            refusal(stack.request("POST", f"{cup.api}/withdraw", json={"team": "Змеи"}, token=token))
            == "forbidden"
        )
    match = cup.begin(1)
    ok(stack.request("POST", f"{match.api}/pause", json={}, token=helper))
    assert (
        refusal(stack.request("POST", f"{match.api}/reissue", json={"master": ""}, token=helper))
        == "forbidden"
    )
    ok(cup.rule("remove-master", name="Мира"))
    assert refusal(stack.request("POST", f"{match.api}/resume", json={}, token=helper)) == "bad_token"


def test_erasing_a_season_leaves_only_tombstones(each_stack):
    cup = Run(each_stack, match={"listed": True})
    match = cup.win(1, "Львы")
    ok(each_stack.request("DELETE", cup.api, token=cup.director))
    assert each_stack.request("GET", cup.api).status == each_stack.request("GET", match.api).status == 404
    for _ in range(2):
        each_stack.move_clock(each_stack.clock.now() + 3600)
    assert cup.published("index.html") is match.published("index.html") is None
    assert sorted(one["sk"] for one in each_stack.operator.table.scan()) == ["match", "match", "season"]
    assert not list(each_stack.operator.table.due(each_stack.clock.now() + 10**7))


@pytest.mark.parametrize("ruling", [{"route": "replay"}, {"route": "award", "team": "Вороны"}])
def test_a_result_stays_final_although_the_next_match_was_set_aside(stack, ruling):
    cup = Run(stack, 3)
    cup.win(1, "Львы")
    cup.begin(2)
    ok(cup.rule(fixture=2, **ruling))
    assert refusal(cup.rule("award", fixture=1, team="Змеи")) == "already_started"


def test_a_moved_final_names_where_its_teams_come_from_and_forgets_a_time_that_has_passed(stack):
    cup = Run(stack)
    ok(cup.rule("move", fixture=3, starts_at="2026-01-10T12:00:00Z"))
    page = cup.published("index.html")
    assert "Финал, Победитель матча №1 — Победитель матча №2. Начало перенесено" in page
    assert "Не раньше 10 января" in page
    cup.begin(1)
    assert "Не раньше 10 января" not in cup.published("index.html")


def test_the_seasons_opening_stays_in_the_calendar_when_its_first_match_is_replayed(stack):
    cup = Run(stack, 2)
    cup.win(1, "Львы")
    ok(cup.rule("replay", fixture=1))
    assert "DTSTART:20260110T150000Z" in cup.published("calendar.ics")
