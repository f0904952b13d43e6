import json
from collections import Counter
from math import comb

import pytest

from roundkeeper.balance import bot_match
from roundkeeper.balance.tally import Tally
from roundkeeper.games import registry
from tests.cli.command import roundkeeper

QUICK = ("snowball", "--players", 2, "--rule", "hp=6", "--rule", "wounded_at=0")


def figures(*arguments):
    code, out, err = roundkeeper("simulate", *arguments, "--json")
    assert (code, err) == (0, "")
    return json.loads(out)


@pytest.mark.parametrize("game", registry.names())
def test_every_game_is_played_by_lawful_posts_and_charted_in_both_languages(game):
    found = figures(game, "--matches", 3, "--opponent", "random")
    assert found["matches"] == sum(found["wins"].values()) == sum(found["endings"].values()) == 3
    assert list(found["wins"]) == ["a", "b", "draw"]
    assert str(found["median_rounds"]) in found["rounds"]
    assert found["refused_posts"] == 0
    for language, heading in (("en", "3 bot matches"), ("ru", "3 матча ботов")):
        code, out, _ = roundkeeper("simulate", game, "--matches", 3, "--language", language)
        assert (code, heading in out, "█" in out) == (0, True, True)


@pytest.mark.slow
def test_the_seed_alone_decides_the_report():
    alone = figures(*QUICK, "--matches", 60, "--seed", 7, "--jobs", 1)
    assert figures(*QUICK, "--matches", 60, "--seed", 7, "--jobs", 2) == alone
    assert figures(*QUICK, "--matches", 60, "--seed", 8, "--jobs", 1) != alone


def test_a_rule_goes_over_the_file_and_the_file_over_the_preset(tmp_path):
    file = tmp_path / "rules.json"
    file.write_text('{"rounds": 3, "zlar_from": 9, "zlar_points": 5}', encoding="utf-16")
    typed = ("--rule", "Rounds = 2", "--rule", "clean-steals=True", "--rule", "goal_chance=50, 10")
    _, out, _ = roundkeeper("simulate", "ZLAR", "--matches", 1, "--preset", "short", "--rules", file, *typed)
    assert "rounds=2, zlar_from=9, zlar_points=5, clean_steals=true, goal_chance=[50, 10]" in out
    assert "median 2," in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], "no game “chess”"),
        (["snowball", "--preset", "long"], "no preset “long”"),
        (["snowball", "--rule", "hp"], "NAME=VALUE"),
        (["snowball", "--rule", "health=3"], "The names are: hp,"),
        (["snowball", "--rule", "hp=many"], "a whole number"),
        (["snowball", "--rule", "hp=0"], "from 1 to 1000"),
        (["snowball", "--rule", "hp=3", "--rule", "HP=4"], "given twice"),
        (["snowball", "--rules", "missing.json"], "Cannot read"),
        (["snowball", "--matches", "0"], "--matches"),
        (["zlar", "--players", "3"], "line-up of its own"),
    ],
)
def test_a_mistake_is_named(arguments, cause):
    code, out, err = roundkeeper("simulate", *arguments)
    assert (code, out) == (2, "")
    assert cause in err


def test_a_match_that_will_not_end_is_stopped_and_said_to_be(monkeypatch):
    monkeypatch.setattr(bot_match, "MAX_PHASES", 2)
    found = figures("snowball", "--matches", 2)
    assert (found["wins"]["draw"], found["endings"]) == (2, {"unfinished": 2})
    assert "too long" in roundkeeper("simulate", "snowball", "--matches", 1)[1]


@pytest.mark.parametrize("a", [50, 51, 58, 64, 100])
def test_the_chance_of_a_lean_is_near_the_exact_one(a):
    exact = sum(comb(100, wins) for wins in range(101) if abs(wins - 50) >= a - 50) / 2**100
    assert Tally(wins=Counter(a=a, b=100 - a, draw=9)).chance_of_lean == pytest.approx(exact, abs=0.001)


def test_lengths():
    tally = Tally(wins=Counter(a=10), rounds=Counter({3: 1, 4: 4, 5: 4, 9: 1}))
    assert (tally.median_rounds, tally.rounds_by(10), tally.rounds_by(90)) == (4.5, 3, 5)
    assert tally.lengths(4) == [(3, 4, 5), (5, 6, 4), (7, 8, 0), (9, 10, 1)]
