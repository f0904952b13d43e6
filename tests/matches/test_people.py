"""Rosters, links, and the master's rulings on people and on the match's end."""

import json

import pytest

from tests.support.matches import Played, ok, refusal, teams


def create(stack, **wanted):
    return stack.request(
        "POST", "/api/matches", json={"game": "snowball", **wanted}, token=stack.operator_token
    )


def pair(one, other):
    return [{"players": [{"nick": one}]}, {"players": [{"nick": other}]}]


@pytest.mark.parametrize(
    "nicks",
    [
        ("Аня", " аНЯ "),
        ("Йети", "И\u0306ети"),
        ("Сова", "Coвa"),
        ("Ёж", "Еж"),
        ("Ян Ли", "ЯнЛи"),
        ("Ilya", "llya"),
    ],
)
def test_nicks_that_would_be_confused_are_refused(stack, nicks):
    assert refusal(create(stack, teams=pair(*nicks))) == "nick_taken"


def test_a_nick_keeps_its_emoji_and_is_found_however_it_is_typed(stack):
    family = "Лиса 👩‍👩‍👧❄️"
    match = Played(stack, teams=pair("Аня", family))
    ok(match.post("Аня", attack=f"  {family.upper()}"))
    assert match.view()["moves"]["Аня"]["attack"] == family


@pytest.mark.parametrize(
    ("wanted", "code"),
    [
        ({"teams": [teams()[0], teams(size=1)[1]]}, "bad_roster"),
        ({"teams": teams(), "game": "zlar"}, "bad_roster"),
        ({"teams": teams(), "game": "chess"}, "unknown_game"),
        ({"teams": pair("Аня", " ")}, "bad_nick"),
        ({"teams": teams(), "rules": {"hp": "20"}}, "bad_rules"),
        ({"teams": teams(), "timezone": "Moscow"}, "bad_time"),
        ({"teams": teams(), "colour": "red"}, "invalid_request"),
    ],
)
def test_an_unplayable_match_is_refused_and_nothing_is_stored(stack, wanted, code):
    assert refusal(create(stack, **wanted)) == code
    assert not list(stack.operator.table.scan())


def test_players_sign_up_and_the_master_picks_the_teams(stack):
    match = Played(stack, teams=[{}, {}], signup=True)
    for nick in ("Аня", "Глеб", "Зоя"):
        token = match.created["invitation"]["token"]
        joined = ok(stack.request("POST", f"{match.api}/signups", json={"nick": nick}, token=token))
        match.tokens[nick] = joined["token"]
    assert refusal(match.rule("start")) == "bad_roster"
    ok(match.rule("line-up", "PUT", players=[{"nick": "аня", "team": "a"}, {"nick": "Глеб", "team": "B"}]))
    ok(match.rule("start"))
    ok(match.post("Аня", attack="Глеб"))
    assert refusal(match.post("Зоя")) == "forbidden"

    reserve_token = match.tokens["Зоя"]
    ok(match.rule("substitute", out="Глеб", **{"in": "зоя"}))
    assert match.view(token=reserve_token)["me"] == "Зоя"


def test_a_substitute_takes_the_seat_and_the_old_link_and_move_are_void(stack):
    match = Played(stack)
    ok(match.post("Аня", attack="Глеб"))
    ok(match.post("Глеб", attack="Аня", text="Старое описание"))
    ok(match.rule("substitute", out="Глеб", **{"in": "Тимур"}))
    assert refusal(match.post("Глеб")) == "bad_token"
    assert match.view()["moves"] == {"Аня": {"attack": "Тимур", "dodge": True}}
    ok(match.post("Тимур", attack="Боря"))
    match.close_round()
    assert "attack:Тимур" in match.published("rounds/1.json")


def test_a_double_tap_shows_the_same_link_and_substitutes_once(stack):
    match = Played(stack)
    first, second = (ok(match.rule("substitute", key="k", out="Глеб", **{"in": "Тимур"})) for _ in range(2))
    assert first == second
    assert [one["type"] for one in match.view()["history"]] == ["started", "substituted"]


def test_a_master_who_replaces_their_own_link_can_repeat_that_for_a_minute(stack):
    match = Played(stack)
    new = ok(match.rule("reissue", key="k"))
    assert ok(match.rule("reissue", key="k")) == new
    assert refusal(match.rule("reissue", key="other")) == "bad_token"
    assert refusal(match.rule("pause")) == "bad_token"
    stack.move_clock(stack.clock.now() + 60)
    assert refusal(match.rule("reissue", key="k")) == "bad_token"
    match.master = new["token"]
    ok(match.rule("pause"))


def test_the_operator_gives_a_master_who_lost_their_link_a_new_one(stack):
    match = Played(stack)
    helper = ok(match.rule("masters", name="Помощница"))
    match.master = ok(stack.request("POST", f"{match.api}/reissue", token=stack.operator_token))["token"]
    ok(match.rule("pause"))
    match.master = helper["token"]
    ok(match.rule("resume"))


def test_an_organiser_creates_matches_until_the_link_is_revoked(stack):
    host = ok(stack.request("POST", "/api/hosts", json={"name": "Форум"}, token=stack.operator_token))
    wanted = {"game": "snowball", "teams": teams()}
    ok(stack.request("POST", "/api/matches", json=wanted, token=host["token"]))
    ok(stack.request("DELETE", f"/api/hosts/{host['id']}", token=stack.operator_token))
    assert refusal(stack.request("POST", "/api/matches", json=wanted, token=host["token"])) == "bad_token"


def test_creating_twice_under_one_key_makes_one_match(stack):
    request = {"json": {"game": "snowball", "teams": teams()}, "headers": {"idempotency-key": "k"}}
    first, second = (
        ok(stack.request("POST", "/api/matches", token=stack.operator_token, **request)) for _ in "12"
    )
    assert first == second


def test_a_bot_in_a_real_match_posts_and_is_marked(stack):
    match = Played(stack)
    assert ok(match.rule("substitute", out="Глеб", bot=True, **{"in": "Винтик"}))["token"] is None
    stack.drain()
    assert list(match.view()["moves"]) == match.view()["bots"] == ["Винтик"]
    assert "Боты: Винтик" in match.published("index.html")


def test_a_correction_voids_a_move_and_its_player_is_told(stack):
    match = Played(stack)
    ok(match.post("Аня", attack="Глеб"))
    ok(match.rule("correct", player="Глеб", hp=0))
    assert "attack" not in match.view()["moves"]["Аня"]
    assert "Проверьте свой ход" in stack.request("GET", match.links["Аня"]).text
    ok(match.post("Аня", attack="Женя"))
    assert "Проверьте свой ход" not in stack.request("GET", match.links["Аня"]).text


@pytest.mark.parametrize(
    ("ruling", "body", "result"),
    [("forfeit", {"team": "a"}, "b"), ("withdraw", {"player": "Глеб"}, "a"), ("abandon", {}, None)],
)
def test_a_ruling_ends_the_match_and_reveals_the_seed(stack, ruling, body, result):
    match = Played(stack, size=1)
    ok(match.rule("pause"))
    ok(match.rule(ruling, **body))
    stack.drain()
    assert (match.view()["status"], match.view()["state"]["result"]) == ("finished", result)
    assert json.loads(match.published("rounds/1.json"))["match_seed"]
    assert match.published("summary.html")
    assert refusal(match.post("Аня")) == "match_over"


def test_erasing_takes_the_pages_the_log_and_the_listing(stack):
    match = Played(stack, listed=True)
    match.play_round()
    assert match.id in stack.request("GET", "/").text
    ok(stack.request("DELETE", match.api, token=match.master))
    stack.drain()
    assert stack.request("GET", f"/m/{match.id}/rounds/1.html").status == 404
    assert refusal(stack.request("GET", match.api)) == "not_found"
    assert [item["sk"] for item in stack.operator.table.scan()] == ["match"]


def test_a_match_is_unlisted_unless_it_chose_otherwise(stack):
    match = Played(stack)
    stack.drain()
    assert match.id not in stack.request("GET", "/").text
    assert ok(stack.request("GET", "/api/matches")) == {"matches": []}
