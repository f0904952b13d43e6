"""New names, and what follows a seat through them."""

import json
from random import Random

import pytest

from roundkeeper.audit.replay import verify
from tests.support.forms import visit
from tests.support.matches import Played, ok, refusal


def rename(played, old, new):
    ok(played.rule("rename", player=old, nick=new))
    played.tokens[new], played.links[new] = played.tokens.pop(old), played.links.pop(old)


def exported(played):
    played.stack.drain()
    export = ok(played.stack.request("GET", f"{played.api}/export"))
    assert not verify(export).faults
    return json.dumps(export, ensure_ascii=False)


def public(played, round=1):
    pages = (played.published(f"rounds/{round}.{ending}") for ending in ("json", "html", "bbcode.txt"))
    return exported(played) + "".join(pages)


def test_a_nick_is_corrected_and_the_link_the_move_and_its_text_stay(stack):
    teams = [{"players": [{"nick": nick}]} for nick in ("Алена", "Глеб")]
    played = Played(stack, teams=teams)
    ok(played.post("Алена", attack="Глеб", text="Лови!"))
    ok(played.post("Глеб", attack="Алена"))
    rename(played, "Алена", "Алёна")
    view = played.view("Алёна")
    assert (view["me"], view["moves"]["Алёна"]["text"]) == ("Алёна", "Лови!")
    assert view["moves"]["Глеб"]["attack"] == "Алёна"
    assert ok(played.rule("rename", player="@алёна", nick=" Алёна"))["receipt"] is None
    played.close_round()
    report = played.published("rounds/1.bbcode.txt")
    assert "Алена теперь Алёна" in report and "[b]Алёна[/b]: Лови!" in report
    exported(played)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"player": "Аня", "nick": "глеб"}, "nick_taken"),
        ({"player": "Аня", "nick": "\ufe00"}, "bad_nick"),
        ({"player": "Никто", "nick": "Кто"}, "unknown_player"),
        ({"player": "Аня"}, "invalid_request"),
        ({"player": "Аня", "nick": "Анна", "title": "Кубок"}, "invalid_request"),
        ({"team": "a", "name": " юг"}, "bad_roster"),
        ({"title": " \u17b4"}, "invalid_request"),
    ],
)
def test_a_wrong_name_is_refused(stack, body, code):
    assert refusal(Played(stack).rule("rename", **body)) == code


def test_a_hidden_description_stays_hidden_when_two_players_swap_nicks(stack):
    played = Played(stack)
    ok(played.post("Аня", attack="Глеб", text="грубость"))
    ok(played.post("Боря", attack="Глеб", text="вежливость"))
    ok(played.rule("rounds/1/description", "PUT", player="Аня"))
    for old, new in (("Аня", "Икс"), ("Боря", "Аня"), ("Икс", "Боря")):
        rename(played, old, new)
    played.close_round()
    assert "грубость" not in public(played)
    assert "[b]Аня[/b]: вежливость" in public(played)


@pytest.mark.parametrize(("is_past", "named"), [(False, "Анна"), (True, "Анна"), (True, "Аня")])
def test_what_was_written_under_an_old_nick_can_be_hidden(stack, is_past, named):
    played = Played(stack)
    ok(played.post("Аня", attack="Глеб", text="грубость"))
    if is_past:
        played.close_round()
    rename(played, "Аня", "Анна")
    ok(played.rule("rounds/1/description", "PUT", player=named))
    played.close_round()
    assert "грубость" not in public(played)


def test_a_nick_that_has_left_brings_no_text_to_whoever_takes_it(stack):
    played = Played(stack)
    ok(played.post("Боря", attack="Глеб", text="моё"))
    ok(played.post("Аня", attack="Глеб", text="чужое"))
    ok(played.rule("rounds/1/description", "PUT", player="Аня", text="исправленное"))
    ok(played.rule("substitute", **{"out": "Аня", "in": "Вера"}))
    rename(played, "Боря", "Аня")
    assert played.view()["moves"]["Аня"]["text"] == "моё"


@pytest.mark.parametrize("route", ["rename", "substitute"])
def test_a_secret_move_that_was_replaced_stays_secret_under_another_nick(stack, route):
    played = Played(stack, "zlar")
    first = played.stored.current
    move = played.bot_post("Аня", Random(1))
    ok(played.post("Аня", **move, text="черновик"))
    if route == "rename":
        rename(played, "Аня", "Анна")
    else:
        ok(played.rule("substitute", **{"out": "Аня", "in": "Анна"}))
    ok(played.post("Анна", **move, text="чистовик"))
    played.close_round()
    assert "чистовик" in public(played, first)
    assert "черновик" not in public(played, first)


def test_a_nick_that_is_taken_in_an_interlude_signs_the_waiting_rounds_move(stack):
    played = Played(stack, "zlar")
    played.play_round()
    ok(played.rule("correct", players={nick: {"cell": "Е1", "height": 2} for nick in ("Боря", "Женя")}))
    played.close_round()
    round = played.stored.current
    ok(played.post("Аня", **played.bot_post("Аня", Random(1)), text="лечу"))
    ok(played.rule("penalty", collision=1, team="a"))
    assert played.stored.held
    rename(played, "Аня", "Анна")
    while round not in played.stored.resolved:
        played.close_round()
    assert "[b]Анна[/b]: лечу" in public(played, round)


def test_the_summary_adds_up_a_players_figures_under_their_last_nick(stack):
    played = Played(stack)
    for nick in ("Аня", "Анна"):
        ok(played.post(nick, attack="Глеб"))
        played.close_round()
        if nick == "Аня":
            rename(played, "Аня", "Анна")
            rename(played, "Боря", "Аня")
    ok(played.rule("forfeit", team="b"))
    stack.drain()
    summary = played.published("summary.bbcode.txt")
    rows = [line.split()[:2] for line in summary.partition("[code]")[2].splitlines()]
    assert rows[0][0] == "Броски" and rows[1:3] == [["Анна", "2"], ["Аня", "-"]]


def test_the_console_renames_a_player_a_reserve_a_team_and_the_match(stack):
    played = Played(stack, title="Кубок", listed=True, reserve=[{"nick": "Фея"}])
    played.play_round()
    page = visit(stack, played.console + "/people")
    assert "легко спутать" in page.send("rename", player="Аня", nick="Глеб").text("error")
    assert page.send("rename", player="Аня", nick="Анна").text("done") == "Ник изменён."
    page.send("rename", player="Фея", nick="Эльф")
    page.send("rename_team", team="a", name="Пингвины")
    page.send("rename_match", title="Финал")
    stack.drain()
    assert [person.nick for person in played.stored.everyone] == ["Анна", "Боря", "Глеб", "Женя", "Эльф"]
    assert "Фея" not in exported(played)
    for text in (
        played.published("rounds/1.bbcode.txt"),
        played.published("index.html"),
        visit(stack, "/").html,
    ):
        assert "Финал" in text and "Пингвины" in text
        assert "Кубок" not in text and "Север" not in text
