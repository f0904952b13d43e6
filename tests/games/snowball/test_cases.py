import json
from pathlib import Path

import pytest

from roundkeeper.games.cases import adjudicate, differences
from tests.games.snowball.arena import EN, FACE, RU, TEAMS
from tests.support.wording import assert_worded

FOLDER = Path(__file__).parents[2] / "cases"
FILES = ("snowball.json", "snowball-dice.json", "snowball-more.json")
CASES = [case for name in FILES for case in json.loads((FOLDER / name).read_bytes())]
PAIR = {"players": [{"nick": "Аня", "team": "a"}, {"nick": "Глеб", "team": "b"}]}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    refusals = []
    outcome = adjudicate(case, refusals)
    assert differences(case["expect"], outcome) == []
    for _, refusal in refusals:
        assert_worded(refusal, RU, EN)
    assert all(FACE.tell(event, TEAMS, RU) != FACE.tell(event, TEAMS, EN) for event in outcome["events"])


def outcome_of(*posts):
    return adjudicate({"game": "snowball", "state": PAIR, "posts": list(posts)})


@pytest.mark.parametrize(
    ("post", "code"),
    [
        ({"text": "ж" * 10_000}, None),
        ({"text": "❄️" * 9_999 + "ж\r\n"}, None),
        ({"text": "ж" * 10_001}, "too_long"),
        ({"text": "ж" * 10_001, "attack": "Глеб", "hinder": "Глеб"}, "too_long"),
        ({"text": "ж" * 10_001, "attack": 5}, "too_long"),
        ({"text": "ж" * 10_001, "by": "Никто"}, "not_active"),
    ],
)
def test_the_longest_post(post, code):
    outcome = outcome_of({"by": "Аня", **post})
    assert outcome["refused"] == ([{"post": 0, "code": code}] if code else [])
    assert len(outcome["state"]["free_attacks"]) == (0 if code else 1)


@pytest.mark.parametrize(("length", "rights"), [(1500, 0), (1501, 1)])
def test_the_default_post_limit(length, rights):
    assert len(outcome_of({"by": "Аня", "text": "ж" * length})["state"]["free_attacks"]) == rights


def test_a_die_with_nothing_to_decide_is_not_rolled():
    outcome = outcome_of({"by": "Аня", "attack": "Глеб"}, {"by": "Глеб", "hinder": "Аня", "dodge": False})
    assert outcome["rolls"] == [{"key": "attack:Аня", "sides": 6, "face": 6}]
