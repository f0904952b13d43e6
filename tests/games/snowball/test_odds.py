"""The odds on the form, against every pair of faces played through the real deadline."""

from contextlib import suppress
from copy import copy
from itertools import product
from random import Random

import pytest

from roundkeeper.refusal import Refused
from tests.games.snowball.arena import ROSTER, Arena


def fork(arena):
    twin = copy(arena)
    twin.state, twin.events, twin.texts = arena.state.model_copy(deep=True), [], dict(arena.texts)
    return twin


def summed(damages):
    return {"hits": sum(map(bool, damages)), "of": len(damages), "damage": sum(damages) / len(damages)}


def played(arena, target):
    """The odds of Аня's standing throw, and whom it hits."""
    damages = []
    for attack, dodge in product(range(1, 7), range(1, 5)):
        trial = fork(arena)
        trial.faces = {"attack:Аня": attack, f"dodge:{target}": dodge}
        for event in trial.resolve():
            if event["type"] == "landing" and event["player"] == "Аня":
                damages.append(event["damage"])
                struck = target
            elif event["type"] == "hero" and event["thrower"] == "Аня":
                damages.append(event["damage"])
                struck = event["player"]
    return summed(damages), struck


def assert_same(shown, real):
    assert shown["hits"] * real["of"] == real["hits"] * shown["of"]
    assert shown["damage"] == pytest.approx(real["damage"])


def any_position(random):
    rules = {"hindrances_stack": random.random() < 0.5, "absent_dodge": random.random() < 0.3}
    arena = Arena(rules, **{nick: {"hp": random.choice([9, 20])} for nick in ROSTER["a"] + ROSTER["b"]})
    arena.announce()
    for nick in random.sample(ROSTER["a"] + ROSTER["b"], 7):
        if nick in ROSTER["a"]:
            with suppress(Refused):
                arena.post(nick, attack=random.choice(["Глеб", "Глеб", "Ева"]), text="❄ беру")
        else:
            cover = random.choice([ally for ally in (None, "Глеб", "Ева") if ally != nick])
            arena.post(nick, hinder=random.choice([None, "Аня"]), cover=cover, dodge=random.random() < 0.7)
    return arena


@pytest.mark.parametrize("seed", range(25))
def test_the_odds_are_those_of_the_deadline(seed):
    arena = any_position(Random(seed))
    targets = arena.sight("Аня").extras["targets"]
    for target in ROSTER["b"]:
        trial = fork(arena)
        if target not in targets:
            with pytest.raises(Refused, match="target_full"):
                trial.post("Аня", attack=target)
            continue
        odds = targets[target]
        trial.post("Аня", attack=target, text="Бросаю")
        real, struck = played(trial, target)
        assert struck == odds.get("hero", target)
        assert_same(odds.get("still") or odds["dodging"], real)
        if "still" in odds and "dodging" in odds:
            trial.post(target)
            assert_same(odds["dodging"], played(trial, target)[0])


@pytest.mark.parametrize(("mine", "theirs"), list(product([10, 20], repeat=2)))
def test_the_odds_of_a_free_attack(mine, theirs):
    arena = Arena(rights="a", Аня={"hp": mine}, Глеб={"hp": theirs})
    damages = []
    for attack, dodge in product(range(1, 7), range(1, 5)):
        trial = fork(arena)
        trial.faces = {"free:1:attack": attack, "free:1:dodge": dodge}
        trial.post("Аня", free_attack="Глеб")
        damages.append(theirs - trial["Глеб"]["hp"])
    assert arena.sight("Аня").extras["free_targets"]["Глеб"] == summed(damages)
    assert arena.sight("Глеб").extras["free_targets"] == {}


def test_a_plain_throw_by_hand():
    assert Arena().sight("Аня").extras["targets"]["Глеб"] == {
        "dodging": {"hits": 14, "of": 24, "damage": 34 / 24},
        "still": {"hits": 6, "of": 6, "damage": 3.5},
    }
