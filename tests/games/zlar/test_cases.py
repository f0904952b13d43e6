import json
from pathlib import Path

import pytest

from roundkeeper.games.cases import adjudicate, differences
from roundkeeper.refusal import Refused
from tests.games.zlar.arena import EN, RU, player
from tests.support.wording import assert_worded

FOLDER = Path(__file__).parents[2] / "cases"
CASES = [
    case for name in ("zlar.json", "zlar-more.json") for case in json.loads((FOLDER / name).read_bytes())
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    refusals = []
    outcome = adjudicate(case, refusals)
    assert differences(case["expect"], outcome) == []
    for _, refusal in refusals:
        assert_worded(refusal, RU, EN)


def test_a_die_with_nothing_to_decide_is_not_rolled():
    state = {
        "players": [player("Барс", "Д4", 1), player("Лиса", "Е1", 1)],
        "blur": {"cell": "Д4", "height": 1},
        "firt": {"cell": "А8", "height": 1},
        "zlar": {"cell": "Д1", "height": 2, "heading": "E"},
    }
    rolls = adjudicate({"game": "zlar", "state": state})["rolls"]
    assert [roll["key"] for roll in rolls] == ["zlar:turn", "zlar:height:1", "zlar:vanish", "zlar:height:3"]


@pytest.mark.parametrize(
    ("state", "why"),
    [
        ({"players": [player("Барс", "К4")]}, "cell"),
        ({"blur": {"cell": "Д4"}}, "loose_ball"),
        ({"blur": {"holder": "Никто"}}, "holder"),
        ({"blur": {"holder": "Ёж"}}, "holder"),
        ({"blur": {"holder": "Барс"}, "firt": {"holder": "Барс"}}, "holder"),
        ({"penalty": {"team": "a", "attacker": "Барс", "defender": "Ёж"}}, "duellist"),
        ({"penalty": {"team": "a"}}, "duellist"),
    ],
)
def test_an_impossible_state_is_refused(state, why):
    with pytest.raises(Refused) as caught:
        adjudicate({"game": "zlar", "state": {"players": [player("Барс", "Д4"), player("Ёж")], **state}})
    assert (caught.value.code, caught.value.why) == ("invalid_case", why)
    assert RU.refusal(caught.value)
