"""Taking back the master's entries and announcements."""

from random import Random

import pytest

from tests.support.forms import visit
from tests.support.matches import collide, ok, refusal
from tests.threads.evening import Evening, said


def type_in(match, nick, **post):
    ok(match.rule(f"rounds/{match.stored.current}/post-for", player=nick, post=post))


def test_what_stood_before_stands_again_and_the_offence_is_withdrawn(stack):
    match = Evening(stack, now="15:00", rules={"post_limit": 20})
    ok(match.post("Аня", attack="Зоя", text="Своё"))
    type_in(match, "Аня", attack="Глеб", text="Чужие слова, и их слишком много")
    type_in(match, "Аня", hinder="Глеб")
    assert match.view()["state"]["free_attacks"]
    for _ in range(2):
        ok(match.rule("take-back", player="Аня"))
    view = match.view()
    assert view["moves"]["Аня"] == {"attack": "Зоя", "dodge": True, "text": "Своё"}
    assert (view["state"]["free_attacks"], "Чужие" in str(view)) == ([], False)
    assert refusal(match.rule("take-back", player="Аня")) == "nothing_to_amend"
    match.roll_and_verify()


def test_a_die_that_was_shown_stays(stack):
    match = Evening(stack, rules={"dice": "post"})
    type_in(match, "Аня", attack="Глеб")
    shown = match.stored.state["players"][0]["now"]["faces"]
    ok(match.rule("take-back", player="Аня"))
    assert (match.view()["moves"], match.stored.state["players"][0]["now"]["faces"]) == ({}, shown)
    match.roll_and_verify()


@pytest.mark.parametrize("has_own", [True, False])
def test_a_secret_move_is_taken_back_without_being_told(stack, has_own):
    match = Evening(stack, "zlar", now="12:00")
    if has_own:
        ok(match.post("Аня", **match.bot_post("Аня", Random(1))))
    before = match.view("Аня")["moves"]
    type_in(match, "Аня", enter={"cell": "Д5", "height": 3})
    ok(match.rule("take-back", player="Аня"))
    assert (match.view("Аня")["moves"], match.view()["moved"]) == (before, list(before))
    assert "enter" not in str(match.view()["history"])
    match.roll_and_verify()


def test_an_announcement_is_taken_back_with_its_claims(stack):
    match = Evening(stack, now="15:00")
    ok(match.rule("announce", announce="enchanted"))
    ok(match.post("Аня", text="❄"))
    ok(match.rule("take-back", ruling="announce"))
    assert not any(one["now"]["enchanted"] for one in match.stored.state["players"])
    assert refusal(match.rule("take-back", ruling="announce")) == "nothing_to_amend"
    assert refusal(match.rule("take-back")) == "invalid_request"
    match.roll_and_verify()


def test_the_console_takes_back_the_entry_that_it_showed_and_an_announcement(stack):
    match = Evening(stack, now="15:00")
    ok(match.rule("announce", announce="enchanted"))
    type_in(match, "Аня", attack="Глеб")
    stale = visit(stack, f"{match.console}/move/0")
    type_in(match, "Аня", attack="Зоя")
    assert stale.send("take_back").status == 409
    page = visit(stack, f"{match.console}/move/0")
    for _ in range(2):
        assert page.send("take_back").text("done") == "Отменено."
    visit(stack, f"{match.console}/game").send("take_back")
    assert (match.moves["Аня"]["attack"], match.stored.state["announced"]) == ("Глеб", False)


def test_an_older_post_does_not_replace_a_move_that_the_master_typed_later(stack):
    match = Evening(stack, now="18:00")
    type_in(match, "Аня", attack="Зоя")
    match.go_to("22:10")
    rows = match.rows(said("15:00", "Аня", "Кидаю в Глеба."), said("19:00", "Аня", "Мешаю Зое."))
    assert [row["verdict"] for row in rows] == ["skipped", "sure"]


def test_a_penalty_shot_is_awarded_while_the_dice_wait(stack):
    match = Evening(stack, "zlar", now="12:00")
    collide(match)
    stack.move_clock(match.stored.deadline + 600)
    ok(match.rule("penalty", collision=1, team="a"))
    assert match.stored.current == "2-penalty-1"
    match.roll_and_verify()
    assert match.stored.current == "2"
