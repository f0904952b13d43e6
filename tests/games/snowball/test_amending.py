"""The master amends their own entry."""

import pytest

from roundkeeper.games.protocol import Entered
from tests.games.snowball.arena import Arena, kinds

LONG = "ж" * 1501


def rights(arena):
    return [right["team"] for right in arena.sight().state["free_attacks"]]


def slipped_into_a_swap():
    """Аня has thrown at Глеб, and the master then enters Ева by mistake."""
    arena = Arena()
    arena.faces = {"swap:Аня": 1}
    arena.post("Аня", attack="Глеб")
    arena.post("Кира")
    assert kinds(arena.enter("Аня", attack="Ева")) == ["swap", "right_granted"]
    return arena


def test_an_amendment_is_no_swap_but_binds_as_the_entry_did():
    arena = Arena()
    arena.enter("Аня", attack="Глеб")
    arena.post("Кира")
    assert arena.amend("Аня", attack="Ева") == []
    assert arena.sight().moves["Аня"]["attack"] == "Ева"
    assert arena.post("Аня", attack="Ева") == []
    assert kinds(arena.post("Аня", attack="Глеб")) == ["swap"]


def test_an_amendment_is_no_later_move_for_anyone_elses_swap():
    arena = Arena()
    arena.enter("Аня", attack="Глеб")
    arena.post("Кира", attack="Аня")
    arena.amend("Аня", attack="Ева")
    assert arena.post("Кира", attack="Боря") == []


def test_it_keeps_its_place_in_the_order():
    arena = Arena()
    arena.enter("Аня", attack="Ева")
    arena.enter("Женя", cover="Кира")
    arena.post("Боря", attack="Глеб")
    arena.post("Кира", cover="Глеб")
    arena.amend("Женя", cover="Глеб")
    arena.amend("Аня", attack="Глеб")
    heroes = [(event["player"], event["thrower"]) for event in arena.resolve() if event["type"] == "hero"]
    assert heroes == [("Женя", "Аня"), ("Кира", "Боря")]


def test_it_takes_nobodys_place_among_three_snowballs():
    arena = Arena()
    arena.enter("Аня", attack="Ева")
    for nick in ("Боря", "Вера", "Дима"):
        arena.post(nick, attack="Глеб")
    assert arena.refusal(arena.amend, "Аня", attack="Глеб") == "target_full"


def test_it_withdraws_the_unused_right_and_leaves_the_sites_die():
    arena = slipped_into_a_swap()
    assert kinds(arena.amend("Аня", attack="Глеб")) == ["right_withdrawn"]
    assert rights(arena) == []
    arena.faces = {}
    swap, _ = arena.post("Аня", attack="Женя")
    assert (swap["face"], arena.rolls, rights(arena)) == (1, [], ["b"])


def test_a_free_attack_that_was_played_stands_and_no_other_right_goes_in_its_place():
    arena = slipped_into_a_swap()
    arena.post("Боря", text=LONG)
    arena.post("Глеб", free_attack="Вера")
    assert arena.amend("Аня", attack="Глеб") == []
    assert (arena["Вера"]["hp"], rights(arena)) == (18, ["b"])


def test_a_long_post_is_judged_by_its_amended_text():
    arena = Arena()
    arena.enter("Аня", text=LONG)
    assert arena.amend("Аня", text=LONG + "!") == []
    assert kinds(arena.amend("Аня", text="Коротко")) == ["right_withdrawn"]
    assert kinds(arena.amend("Аня", text=LONG)) == ["long_post", "right_granted"]
    assert rights(arena) == ["b"]


def test_the_players_own_offence_stays():
    arena = Arena()
    arena.post("Аня", text=LONG)
    arena.enter("Аня", text=LONG)
    assert arena.amend("Аня", text="Коротко") == []
    assert rights(arena) == ["b"]


def test_it_withdraws_only_the_flake_that_the_slip_took():
    arena = Arena()
    arena.announce()
    arena.post("Вера", text="❄")
    for nick in ("Аня", "Боря", "Вера"):
        arena.enter(nick, attack="Глеб", text="Беру ❄")
    arena.post("Боря", text="❄")
    assert arena.amend("Аня", attack="Ева", text="Беру ❄") == []
    assert kinds(arena.amend("Аня", attack="Ева")) == ["enchanted_returned"]
    assert arena.amend("Боря", attack="Ева") == arena.amend("Вера", attack="Ева") == []
    assert arena.sight().extras["enchanted"] == ["Боря", "Вера"]


def test_an_amendment_that_is_no_move_brings_back_the_move_before_the_slip():
    arena = Arena(rights="a")
    arena.post("Аня", attack="Глеб", cover="Боря")
    arena.enter("Аня", hinder="Ева")
    arena.correct(player="Боря", hp=0)
    arena.amend("Аня", free_attack="Ева")
    assert arena.sight().moves["Аня"].keys() == {"attack", "dodge", "text"}
    assert arena["Ева"]["hp"] == 18


def test_a_throw_that_the_player_never_made_can_be_amended_away_but_its_die_stays():
    arena = Arena({"dice": "post"})
    arena.faces = {"attack:Аня": 1}
    arena.enter("Аня", attack="Глеб")
    arena.amend("Аня", hinder="Глеб")
    arena.faces = {}
    assert arena.post("Аня", attack="Глеб") == []
    assert arena.sight().extras["faces"]["Аня"]["attack"] == 1
    arena.enter("Аня", attack="Глеб", dodge=False)
    assert arena.refusal(arena.amend, "Аня", hinder="Глеб") == "already_thrown"


def test_a_face_that_the_slip_entered_goes_with_it():
    arena = Arena({"dice": "forum"})
    arena.enter("Аня", dodge_die=2)
    arena.enter("Аня", attack="Глеб", attack_die=6)
    arena.amend("Аня", hinder="Глеб")
    assert arena.sight().extras["faces"] == {"Аня": {"dodge": 2}}


@pytest.mark.parametrize(
    "then",
    [
        lambda arena: arena.post("Аня", attack="Ева"),
        lambda arena: arena.enter("Аня", free_attack="Ева"),
        lambda arena: arena.resolve(),
        lambda arena: (arena.substitute("Аня", "Лев"), arena.rename("Лев", "Аня")),
    ],
    ids=["the player's own move", "a free attack", "the deadline", "a substitute"],
)
def test_what_cannot_be_amended(then):
    arena = Arena(rights="a")
    arena.enter("Аня", attack="Глеб")
    then(arena)
    assert arena.refusal(arena.amend, "Аня", attack="Женя") == "nothing_to_amend"


def test_a_later_post_from_the_forum_keeps_the_description_that_the_enchantment_needs():
    arena = Arena()
    arena.announce()
    arena.enter("Аня", attack="Глеб", text="Беру ❄")
    arena.post("Аня", Entered(adds=True), attack="Глеб", cover="Боря")
    arena.resolve()
    assert arena["Глеб"]["hp"] == 13
