"""A ❄ that takes nothing says why, and the master can hand the snowballs out."""

import pytest

from roundkeeper.games.protocol import Entered
from tests.games.snowball.arena import GAME, Arena, kinds

CLAIMS = [{"text": "❄️"}, {"attack": "Глеб", "text": "Хватаю ❄ и бросаю"}]


def why(events):
    assert kinds(events)[0] in GAME.shortfalls
    return events[0]["why"]


def all_taken():
    arena = Arena()
    arena.announce()
    for nick in ("Глеб", "Ева", "Женя"):
        arena.post(nick, text="❄")
    return arena


@pytest.mark.parametrize("claim", CLAIMS)
def test_the_fourth_hears_that_none_was_left(claim):
    assert why(all_taken().post("Аня", **claim)) == "none_left"


@pytest.mark.parametrize("claim", CLAIMS)
def test_a_flake_before_the_announcement(claim):
    arena = Arena()
    assert why(arena.post("Аня", **claim)) == "unannounced"
    arena.announce()
    assert why(arena.post("Аня", Entered(before=["announce"]), **claim)) == "early"
    assert arena.sight().extras["enchanted"] == []


def test_a_holder_is_told_only_if_the_post_asks_for_nothing_else():
    arena = all_taken()
    assert why(arena.post("Глеб", text="❄")) == "held"
    assert arena.post("Глеб", attack="Аня", text="Бросаю ❄") == []


def test_a_flake_in_a_free_attack():
    arena = Arena(rights="a")
    arena.announce()
    assert why(arena.post("Аня", free_attack="Глеб", text="❄")) == "free_attack"
    assert arena.sight().extras["enchanted"] == []


def test_a_correction_hands_a_snowball_over_with_three_holders_at_most():
    arena = all_taken()
    assert arena.refusal(arena.correct, player="Аня", enchanted=True) == "bad_correction"
    arena.correct(player="Глеб", enchanted=True)
    assert kinds(arena.correct(player="Ева", enchanted=False)) == ["corrected"]
    arena.correct(player="Аня", enchanted=True)
    assert arena.sight().extras["enchanted"] == ["Аня", "Глеб", "Женя"]
