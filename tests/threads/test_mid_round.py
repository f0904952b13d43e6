"""A forum evening during which the master, or a second one, also changes the match."""

import re

import pytest

from roundkeeper.words import Words
from tests.cli.command import roundkeeper
from tests.support.forms import visit
from tests.support.matches import Played, collide, ok, refusal
from tests.threads.evening import Evening, confirm, said

THROW = said("15:00", "Аня", "Кидаю в Глеба.")


def substitute(match, out, newcomer="Вера"):
    return match.rule("substitute", out=out, **{"in": newcomer})


def test_a_newcomer_who_has_posted_is_brought_on_while_the_dice_wait(stack):
    match = Evening(stack)
    asked = visit(stack, f"{match.console}/people?lang=en").send("substitute", player="Боря", nick="Вера")
    assert "can no longer be entered" in asked.text("question")
    asked.confirm()
    match.enter(match.rows(said("16:00", "Вера", "Кидаю в Женю.")))
    assert match.view()["moves"]["Вера"]["attack"] == "Женя"


def test_no_move_is_made_void_while_the_dice_wait(stack):
    match = Evening(stack)
    match.enter(match.rows(THROW))
    for answer in (
        substitute(match, "Аня"),
        *(match.rule("withdraw", player=one) for one in ("Аня", "Глеб")),
    ):
        assert refusal(answer) == "round_closed"
        assert "пропал бы ход игрока Аня" in answer.json()["detail"]
    ok(match.rule("withdraw", player="Женя"))
    ok(substitute(match, "Глеб"))
    ok(match.rule("rename", player="Аня", nick="Анна"))
    assert match.view()["moves"]["Анна"]["attack"] == "Вера"


def test_a_match_by_links_keeps_its_seats_while_the_dice_wait(stack):
    assert refusal(substitute(Evening(stack, moves="links", wait_minutes=30), "Боря")) == "round_closed"


def test_a_table_does_not_roll_a_round_that_another_master_has_reopened(stack):
    match = Evening(stack)
    table = match.table(THROW)
    ok(match.rule("deadline", "PUT", deadline="2026-01-11T19:00:00Z", reopen=True))
    assert "The dice no longer wait" in confirm(table, "roll").text()
    stack.drain()
    assert (match.stored.resolved, match.posts) == ([], [])


def test_a_penalty_shot_and_the_round_that_it_holds_up_come_from_one_thread(stack):
    match = Evening(stack, "zlar", now="12:00")
    collide(match)
    match.go_to("13:00")
    ok(match.rule("penalty", collision=1, team="a"))
    duel = match.view()["expected"]
    posts = [said("12:30", "Аня", "1 такт - Д2"), *(said("15:00", nick, "К3, высота 2") for nick in duel)]
    match.go_to("14 22:10")
    rows = match.rows(*posts)
    assert [row["verdict"] for row in rows] == ["skipped", "sure", "sure"]
    match.enter(rows[1:])
    ok(match.rule("end-round"))
    stack.drain()
    rows = match.rows(*posts)
    assert [row["post"] and row["post"]["tacts"] for row in rows] == [[{"to": "Д2"}], None, None]


def test_verify_names_only_the_amended_face(stack, tmp_path):
    match = Evening(stack, rules={"dice": "forum"})
    match.enter(match.rows(said("15:00", "Аня", "Кидаю в Глеба. d6 = 5")))
    ok(match.rule("rounds/1/post-for", player="Аня", post={"attack": "Глеб", "attack_die": 2}, amend=True))
    ok(match.rule("end-round"))
    stack.drain()
    export = tmp_path / "export.json"
    export.write_bytes(stack.request("GET", f"{match.api}/export").body)
    code, printed, _ = roundkeeper("verify", export)
    assert code == 0
    assert re.findall(r"entered its face, (\d)", printed) == ["2"]


@pytest.mark.parametrize("typed", ["@Глеб", " глеб "])
def test_a_receipt_and_the_history_spell_a_nick_as_its_holder_does(stack, typed):
    match = Played(stack)
    receipt = ok(match.post("Аня", attack=typed, cover="@боря", cover_from=typed))
    assert receipt["move"] == {"attack": "Глеб", "cover": "Боря", "cover_from": "Глеб"}
    assert match.view()["history"][-1]["move"] == receipt["move"]


def test_the_alert_of_a_void_move_follows_a_new_nick(stack):
    match = Played(stack)
    ok(match.post("Аня", attack="Глеб"))
    ok(match.rule("withdraw", player="Глеб"))
    ok(match.rule("rename", player="Аня", nick="Анна"))
    ok(match.rule("rename", player="Боря", nick="Аня"))
    alert = Words("ru")("page.check_move")
    assert [alert in visit(stack, match.links[nick]).text() for nick in ("Аня", "Боря")] == [True, False]


def test_both_taps_on_erasing_answer_in_the_language_of_the_match(stack):
    asked = visit(stack, f"{Played(stack, language='en').console}/end").send("erase")
    assert all(Words("en")("console.erased_text") in asked.confirm().text() for _ in range(2))
