"""One link a player, and figures that add up by person."""

import pytest

from tests.support.matches import ok, refusal
from tests.support.seasons import Run, clubs


def with_reserves(count=4):
    teams = clubs(count)
    teams[0]["reserve"], teams[1]["reserve"] = [{"nick": "Вера"}], [{"nick": "Тим"}]
    return teams


def throws(season):
    return {
        one["nick"]: (one["matches"], one["figures"].get("throws", 0)) for one in season.view()["players"]
    }


def throw(match, nick, target):
    ok(match.post(nick, attack=target))
    match.close_round()


def test_the_link_opens_the_form_during_a_match_and_the_next_fixture_between(stack):
    cup = Run(stack)
    assert "Полуфинал" in stack.request("GET", cup.links["Аня"]).text
    match = cup.begin(1)
    assert stack.request("GET", cup.links["Аня"]).headers["location"] == match.links["Аня"]
    throw(match, "Аня", "Глеб")
    cup.win(1, "Львы")
    between = stack.request("GET", cup.links["Аня"]).text
    assert "Финал" in between
    assert "Броски" in between
    assert "выбыла из кубка" in stack.request("GET", cup.links["Глеб"]).text
    assert f"/s/{cup.id}/{cup.tokens['Аня']}" in stack.request("GET", match.links["Аня"]).text


def test_link_and_figures_follow_a_rename_even_when_nicks_are_swapped(stack):
    cup = Run(stack, 3)
    match = cup.begin(1)
    throw(match, "Аня", "Глеб")
    ok(match.rule("rename", player="Аня", nick="Анна"))
    ok(match.rule("rename", player="Боря", nick="Аня"))
    ok(stack.request("POST", f"{match.api}/rounds/2/posts", json={"attack": "Глеб"}, token=cup.tokens["Аня"]))
    match.close_round()
    cup.win(1, "Львы")
    final = cup.begin(2)
    assert final.view(token=cup.tokens["Аня"])["me"] == "Анна"
    ok(stack.request("POST", f"{final.api}/rounds/1/posts", json={"attack": "Женя"}, token=cup.tokens["Аня"]))
    final.close_round()
    cup.win(2, "Львы")
    assert (throws(cup)["Анна"], throws(cup)["Аня"]) == ((2, 3), (2, 0))


def test_a_substitute_keeps_the_place_and_has_figures_of_their_own(stack):
    cup = Run(stack, teams=with_reserves(3))
    match = cup.begin(1)
    throw(match, "Аня", "Глеб")
    ok(match.rule("substitute", out="Аня", **{"in": "Вера"}))
    assert stack.request("GET", cup.links["Аня"]).status == 401
    ok(match.rule("substitute", out="Боря", **{"in": "Новичок"}))
    ok(match.post("Новичок", attack="Даша"))
    throw(match, "Вера", "Глеб")
    cup.win(1, "Львы")
    assert [throws(cup)[nick] for nick in ("Аня", "Вера", "Боря", "Новичок")] == [
        (1, 1),
        (1, 1),
        (1, 0),
        (1, 1),
    ]
    final = cup.begin(2)
    assert [final.view(token=token)["me"] for token in (cup.tokens["Вера"], match.tokens["Новичок"])] == [
        "Вера",
        "Новичок",
    ]
    assert stack.request("GET", f"/s/{cup.id}/{match.tokens['Новичок']}").status == 303
    assert refusal(stack.request("GET", final.api, token=cup.tokens["Аня"])) == "bad_token"


def test_a_reserve_cannot_come_on_for_the_other_team(stack):
    cup = Run(stack, teams=with_reserves())
    places = [{"nick": "Тим", "team": "a"}, {"nick": "Аня"}]
    assert refusal(cup.match(1).rule("line-up", "PUT", players=places)) == "bad_roster"
    assert refusal(cup.begin(1).rule("substitute", out="Аня", **{"in": "Тим"})) == "bad_roster"


def test_a_reserve_of_no_team_belongs_to_the_first_that_calls_them_up(stack):
    cup = Run(stack, match={"reserve": [{"nick": "Вера"}]})
    first, second = cup.begin(1), cup.begin(2)
    ok(first.rule("substitute", out="Аня", **{"in": "Вера"}))
    stack.drain()
    assert refusal(stack.request("GET", second.api, token=cup.tokens["Вера"])) == "bad_token"
    assert cup.view()["teams"][0]["players"] == ["Вера", "Боря"]


def test_a_line_up_before_the_start_holds_for_that_match_alone(stack):
    cup = Run(stack, teams=with_reserves(3))
    ok(cup.match(1).rule("line-up", "PUT", players=[{"nick": "Вера", "team": "a"}, {"nick": "Аня"}]))
    assert cup.begin(1).view("Вера")["me"] == "Вера"
    cup.win(1, "Львы")
    assert cup.begin(2).view("Аня")["me"] == "Аня"


def test_a_link_that_the_director_replaces_is_dead_everywhere_when_the_answer_comes(stack):
    cup = Run(stack, 3)
    first, old = cup.win(1, "Львы"), cup.tokens["Аня"]
    final = cup.begin(2)
    new = ok(stack.request("POST", f"{cup.api}/reissue", json={"player": "аня"}, token=cup.director))[
        "players"
    ]["Аня"]
    for path in (first.api, final.api, cup.api):
        assert refusal(stack.request("GET", path, token=old)) == "bad_token"
    assert final.view(token=new["token"])["me"] == "Аня"


def test_a_link_that_a_master_replaces_in_a_match_is_replaced_for_the_season(stack):
    cup = Run(stack, 3)
    match = cup.begin(1)
    ok(match.rule("reissue", player="Аня"))
    assert stack.request("GET", cup.links["Аня"]).status == 401
    cup.win(1, "Львы")
    final = cup.begin(2)
    assert refusal(stack.request("GET", final.api, token=cup.tokens["Аня"])) == "bad_token"
    assert final.view(token=match.tokens["Аня"])["me"] == "Аня"


def test_a_roster_change_reaches_the_match_that_waits_for_its_start(stack):
    cup = Run(stack)
    match, left = cup.match(1), cup.tokens["Боря"]
    ok(
        cup.rule(
            "roster",
            "PUT",
            team="Львы",
            name="Грифоны",
            players=[{"nick": "Анна", "was": "Аня"}, {"nick": "Вера"}],
        )
    )
    assert cup.begin(1).id == match.id
    assert match.view(token=cup.tokens["Аня"])["me"] == "Анна"
    assert match.view(token=cup.tokens["Вера"])["teams"]["a"] == "Грифоны"
    assert refusal(stack.request("GET", match.api, token=left)) == "bad_token"


def test_the_directors_link_is_replaced_on_every_console_and_a_double_tap_shows_it_again(stack):
    cup = Run(stack)
    match = cup.match(2)
    first, again = (ok(cup.rule("reissue", key="once"))["director"] for _ in range(2))
    assert first == again
    assert refusal(match.rule("start")) == refusal(cup.rule("reissue")) == "bad_token"
    assert stack.request("GET", f"/c/{match.id}/{first['token']}").status == 200
    rescued = ok(stack.request("POST", f"{cup.api}/reissue", json={}, token=stack.operator_token))["director"]
    assert stack.request("GET", rescued["link"]).status == 200


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("substitute", {"out": "Аня", "in": "женя"}),
        ("rename", {"player": "Аня", "nick": "Жeня"}),
        ("players", {"nick": "Женя"}),
    ],
)
def test_a_match_gives_nobody_the_nick_of_a_third_teams_player(stack, route, body):
    match = Run(stack).begin(1)
    answer = match.rule(route, **body)
    assert (refusal(answer), "Вороны" in answer.json()["detail"]) == ("nick_taken", True)


def test_a_match_gives_no_team_a_third_teams_name(stack):
    match = Run(stack).begin(1)
    assert refusal(match.rule("rename", team="a", name="вороны")) == "bad_roster"
    ok(match.rule("rename", team="a", name="Грифоны"))


def test_a_reserve_who_is_struck_off_leaves_the_season(stack):
    cup = Run(stack, teams=with_reserves(3))
    match = cup.begin(1)
    ok(match.rule("dismiss", nick="Вера"))
    stack.drain()
    assert stack.request("GET", cup.links["Вера"]).status == 401
    ok(match.rule("substitute", out="Аня", **{"in": "Вера"}))
    cup.win(1, "Львы")
    assert cup.view()["teams"][0] | {"players": ["Вера", "Боря"], "reserve": []} == cup.view()["teams"][0]
    assert cup.begin(2).view()["status"] == "open"


@pytest.mark.parametrize(
    ("route", "body"), [("substitute", {"out": "Аня", "in": "Вера"}), ("reissue", {"player": "Аня"})]
)
def test_a_link_that_a_match_issues_opens_the_next_matchs_form_too(stack, route, body):
    cup = Run(stack, 3)
    new = ok(cup.begin(1).rule(route, **body))
    cup.win(1, "Львы")
    final = cup.begin(2)
    assert stack.request("GET", new["link"]).headers["location"] == f"/p/{final.id}/{new['token']}"


def test_a_directors_link_that_the_operator_replaces_in_a_match_opens_the_season(stack):
    cup = Run(stack, 2)
    new = ok(stack.request("POST", f"{cup.match(1).api}/reissue", json={}, token=stack.operator_token))
    stack.drain()
    assert 'id="settings"' in stack.request("GET", new["link"]).text


def test_a_link_that_a_match_issues_works_before_the_season_has_heard_of_it(stack):
    match = Run(stack).begin(1)
    new = ok(match.rule("substitute", out="Аня", **{"in": "Вера"}))
    assert stack.request("GET", new["link"]).headers["location"] == f"/p/{match.id}/{new['token']}"


def test_a_reserve_of_no_team_who_is_lined_up_finds_the_form_on_their_link(stack):
    cup = Run(stack, match={"reserve": [{"nick": "Вера"}]})
    ok(cup.match(2).rule("line-up", "PUT", players=[{"nick": "Вера", "team": "a"}, {"nick": "Женя"}]))
    assert "Барсуки" in stack.request("GET", cup.links["Вера"]).text
    match = cup.begin(2)
    assert stack.request("GET", cup.links["Вера"]).headers["location"] == match.links["Вера"]


def test_a_new_roster_leaves_the_opponents_line_up_as_its_master_made_it(stack):
    cup = Run(stack, teams=with_reserves())
    ok(cup.match(1).rule("line-up", "PUT", players=[{"nick": "Тим", "team": "b"}, {"nick": "Глеб"}]))
    ok(cup.rule("roster", "PUT", team="Львы", players=[{"nick": "Аня"}, {"nick": "Лев"}]))
    assert [one.nick for one in cup.begin(1).stored.seats] == ["Аня", "Лев", "Даша", "Тим"]


def test_a_reserve_of_no_team_who_is_lined_up_leaves_the_other_matches(stack):
    cup = Run(stack, match={"reserve": [{"nick": "Вера"}]})
    first, second = cup.match(1), cup.match(2)
    ok(first.rule("line-up", "PUT", players=[{"nick": "Вера", "team": "a"}, {"nick": "Аня"}]))
    stack.drain()
    assert (
        refusal(second.rule("line-up", "PUT", players=[{"nick": "Вера", "team": "a"}, {"nick": "Женя"}]))
        == "unknown_player"
    )
    assert cup.view()["teams"][0]["reserve"] == ["Вера"]
