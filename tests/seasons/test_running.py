"""A season runs to its champion by itself."""

from io import BytesIO

import pytest
from PIL import Image

from tests.support.matches import ok, refusal
from tests.support.seasons import FIRST_START, Run, clubs, request
from tests.support.stack import at


def test_a_cup_is_played_to_its_champion_on_one_link_a_player(each_stack):
    cup = Run(each_stack)
    view = cup.view()
    assert view["status"] == "scheduled"
    assert [one["teams"] for one in view["fixtures"]] == [
        ["Львы", "Змеи"],
        ["Вороны", "Барсуки"],
        [None, None],
    ]
    assert cup.match(1).view()["status"] == "scheduled"
    semi_final = cup.begin(1)
    assert cup.view()["status"] == "open"
    assert semi_final.view("Аня")["me"] == "Аня"
    semi_final.play_round()
    assert cup.fixture(1)["score"] == [
        sum(p["hp"] for p in semi_final.view()["state"]["players"] if p["team"] == team) for team in "ab"
    ]
    cup.win(1, "Львы")
    cup.win(2, "Барсуки")
    final = cup.begin(3)
    ok(final.post("Аня", attack="Илья"))
    assert refusal(each_stack.request("GET", final.api, token=cup.tokens["Глеб"])) == "bad_token"
    cup.win(3, "Львы")
    view = cup.view()
    assert (view["status"], view["champion"]) == ("finished", "Львы")
    assert [line["team"] for line in view["standings"]][:2] == ["Львы", "Барсуки"]
    assert "Чемпион: Львы" in cup.published("index.html")
    assert "Чемпион: Львы" in cup.published("standings.bbcode.txt")
    assert cup.published("calendar.ics").count("BEGIN:VEVENT") == 4
    assert Image.open(BytesIO(cup.published("standings.png"))).width == 600


def test_a_league_counts_three_for_a_win_and_one_for_a_draw(stack):
    league = Run(stack, 3, format="league")
    league.play_all(lambda *teams: "Змеи" if "Змеи" in teams else None)
    assert league.table() == [("Змеи", 6), ("Львы", 1), ("Вороны", 1)]
    assert league.view()["standings"][1] == {
        **{"team": "Львы", "place": 2, "played": 2, "won": 0, "drawn": 1, "lost": 1, "points": 1},
        "margin": league.view()["standings"][2]["margin"],
    }
    assert league.view()["champion"] == "Змеи"


def test_a_team_plays_one_match_at_a_time_and_rests_between(stack):
    league = Run(stack, format="league", rest_days=2, days_off=["2026-01-13"])
    assert [bool(one["match"]) for one in league.view()["fixtures"]] == [True] * 2 + [False] * 4
    league.win(1, "Львы")
    assert league.fixture(3)["starts_at"] is None
    stack.move_clock(at("2026-01-10T18:00:00Z"))
    league.win(2, league.fixture(2)["teams"][0])
    assert league.fixture(3)["starts_at"] == "2026-01-14T15:00:00Z"
    stack.move_clock(at("2026-01-13T14:59:00Z"))
    assert league.fixture(3)["match"] is None
    stack.move_clock(at("2026-01-13T15:00:00Z"))
    assert league.match(3).view()["status"] == "scheduled"
    assert league.begin(3).view()["days_off"] == ["2026-01-13"]


def test_the_hour_of_starting_outlasts_a_change_of_the_clocks(stack):
    cup = Run(
        stack, 3, starts_at="2026-03-28T18:00:00+01:00", match={"timezone": "Europe/Berlin"}, rest_days=2
    )
    cup.win(1, "Львы")
    assert cup.fixture(2)["teams"] == ["Вороны", "Львы"]
    assert cup.fixture(2)["starts_at"] == "2026-03-30T16:00:00Z"


def test_a_clock_that_jumps_past_the_start_opens_the_match(stack):
    cup = Run(stack, 2, starts_at="2026-01-20T15:00:00Z")
    assert cup.fixture(1)["match"] is None
    stack.move_clock(at("2026-01-21T10:00:00Z"))
    assert cup.match(1).view()["status"] == "open"


def test_a_draw_in_a_cup_is_replayed_once_and_then_waits_for_the_director(stack):
    cup = Run(stack, 2)
    first, second = cup.draw(1), cup.draw(1)
    assert first.id != second.id
    stack.move_clock(stack.clock.now() + 10 * 86400)
    fixture = cup.fixture(1)
    assert (fixture["waits"], fixture["match"], fixture["earlier_matches"]) == (
        "draws",
        second.id,
        [first.id],
    )
    ok(cup.rule("award", fixture=1, team="змеи ", reason="По жребию"))
    assert cup.view()["champion"] == "Змеи"
    assert "По жребию" in cup.published("index.html")


def test_first_place_shared_by_two_is_played_off(stack):
    league = Run(stack, 2, format="league")
    league.draw(1)
    assert (league.view()["status"], league.fixture(2)["stage"]) == ("open", "Золотой матч")
    league.win(2, "Змеи")
    assert league.view()["champion"] == "Змеи"
    assert league.table() == [("Змеи", 1), ("Львы", 1)]


def test_first_place_shared_by_three_waits_for_the_director(stack):
    league = Run(stack, 3, format="league")
    league.play_all(lambda *_: None)
    view = league.view()
    assert (view["status"], len(view["fixtures"]), len(view["contenders"])) == ("open", 3, 3)
    ok(league.rule("crown", team="Вороны"))
    assert league.view()["champion"] == "Вороны"


def test_zlar_is_played_as_a_season_too(stack):
    cup = Run(stack, 2, "zlar")
    cup.begin(1).play_round()
    cup.win(1, "Львы")
    assert cup.view()["champion"] == "Львы"


def test_a_repeat_of_the_request_shows_the_same_season_and_links(stack):
    def create():
        headers = {"idempotency-key": "once"}
        return ok(
            stack.request("POST", "/api/seasons", json=request(), token=stack.operator_token, headers=headers)
        )

    first = create()
    stack.move_clock(at(FIRST_START) + 3600)
    assert create() == first


def changed(edit, game="snowball"):
    teams = clubs(4, game)
    edit(teams)
    return {"teams": teams, "game": game}


@pytest.mark.parametrize(
    ("options", "named"),
    [
        (changed(lambda teams: teams[2]["players"].pop()), ["Львы", "Вороны"]),
        (changed(lambda teams: teams[3]["players"][0].update(role=None), "zlar"), ["Илья"]),
        (changed(lambda teams: teams[3]["players"].pop(), "zlar"), ["Барсуки"]),
        (changed(lambda teams: teams[3]["players"][0].update(nick="аня ")), ["Аня", "Львы", "Барсуки"]),
        (changed(lambda teams: teams[1].update(reserve=[{"nick": "Аня"}])), ["Аня", "Львы", "Змеи"]),
        (changed(lambda teams: teams[1].update(name="ЛЬВЫ")), ["ЛЬВЫ"]),
        (changed(lambda teams: [team.update(colour="green") for team in teams[1:3]]), ["Змеи", "Вороны"]),
        ({"match": {"signup": True}}, ["signup"]),
        ({"match": {"hours": "21:00"}}, ["match.hours"]),
        ({"weekdays_off": [1, 2, 3, 4, 5, 6, 7]}, ["игровой"]),
        ({"teams": clubs(17)}, ["teams"]),
    ],
)
def test_what_cannot_be_played_is_refused_by_name(stack, options, named):
    answer = stack.request("POST", "/api/seasons", json=request() | options, token=stack.operator_token)
    assert refusal(answer)
    assert all(name in answer.json()["detail"] for name in named), answer.text


def test_each_match_has_the_seasons_settings_and_colours(stack):
    teams = clubs(2)
    teams[0]["colour"], teams[1]["colour"] = "green", "yellow"
    cup = Run(stack, teams=teams, match={"pace": "chat", "round_minutes": 7, "language": "en"})
    view = cup.begin(1).view()
    assert (view["round_minutes"], view["colours"]) == (7, {"a": "green", "b": "yellow"})
    assert view["title"] == "Зимний кубок · Final: Львы — Змеи"
    assert f"/m/season-{cup.id}/index.html" in cup.match(1).published("index.html")


def test_a_team_that_gives_up_while_it_leads_gains_no_margin(stack):
    league = Run(stack, 2, format="league")
    match = league.begin(1)
    while league.fixture(1)["score"][0] <= league.fixture(1)["score"][1]:
        for nick in ("Аня", "Боря"):
            ok(match.post(nick, attack="Глеб"))
        match.close_round()
    league.win(1, "Змеи")
    assert [line["margin"] for line in league.view()["standings"]] == [0, 0]
    assert "соперник сдался" in league.published("index.html")
