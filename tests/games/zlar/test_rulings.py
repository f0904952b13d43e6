import pytest

from roundkeeper.games.protocol import MAX_TEXT
from roundkeeper.games.steps import Step
from roundkeeper.games.zlar.rules import game
from roundkeeper.refusal import Refused
from tests.games.zlar.arena import EN, RU, after_a_foul
from tests.support.wording import assert_worded


@pytest.fixture
def arena():
    return after_a_foul()


def why(action, *args, **more):
    with pytest.raises(Refused) as caught:
        action(*args, **more)
    assert_worded(caught.value, RU, EN)
    return caught.value.why


def test_collisions_are_listed_and_a_hit_on_the_seeker_is_marked(arena):
    listed = [(found["players"], found["suspect"]) for found in arena.sight().extras["collisions"]]
    assert listed == [(["Лиса", "Гриф"], "Гриф"), (["Барс", "Дрозд"], None)]


def test_penalties_come_one_at_a_time_and_each_once(arena):
    assert why(arena.rule, "penalty", collision=2) == "wronged"
    assert why(arena.rule, "penalty", collision=3, team="a") == "collision"
    assert why(arena.rule, "penalty", collision=1, round=4) == "collision"
    arena.rule("penalty", collision=1)
    assert arena.sight().state["penalty"] == {"team": "a", "attacker": "Барс", "defender": "Дрозд"}
    assert why(arena.rule, "penalty", collision=2, team="b") == "in_penalty"
    arena.resolve()
    assert why(arena.rule, "penalty", collision=1) == "awarded"
    arena.rule("penalty", collision=2, team="b")
    assert game.interlude(arena.state) == "penalty"


def test_the_round_keeps_its_moves_secret_through_a_penalty(arena):
    arena.post("Барс", tacts=[{"to": "Е4"}])
    arena.rule("penalty", collision=1)
    arena.post("Дрозд", ring="К3")
    assert arena.sight("Барс").moves == {}
    assert arena.sight(resolved=True).moves == {"Дрозд": {"ring": "К3"}}
    arena.resolve()
    assert (arena.state.round, arena.sight("Барс").moves) == (6, {"Барс": {"tacts": [{"to": "Е4"}]}})


def test_only_captains_are_offered_the_choice(arena):
    arena.rule("penalty", collision=1)
    offers = {nick: arena.sight(nick).extras.get("may_choose") for nick in ("Лиса", "Барс", "Гриф")}
    assert offers == {"Лиса": ["Барс", "Рысь"], "Барс": None, "Гриф": ["Дрозд", "Грач"]}
    assert why(arena.post, "Гриф", choose="Грач", ring="К3") == "choose_alone"


def test_a_withdrawn_duellist_is_replaced_and_an_empty_team_loses(arena):
    arena.rule("penalty", collision=1)
    arena.take(Step(do="withdraw", seat=4))
    assert arena.sight().expected == ["Барс", "Грач"]
    arena.resolve()
    assert why(arena.post, "Дрозд") == "for_good"
    arena.take(Step(do="withdraw", seat=3))
    arena.take(Step(do="withdraw", seat=5))
    assert arena.state.result == "a"


def test_a_void_move_is_told_without_its_cause(arena):
    arena.post("Рысь", tacts=[{"to": "Г7"}])
    events = arena.rule("correct", players={"рысь": {"off": True}}).events
    assert events[-1] == {"type": "move_void", "player": "Рысь"}
    assert arena.sight().players["Рысь"]["returns"] == 9
    assert arena.sight().state["firt"]["holder"] is None


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "empty"),
        ({"players": {"Барс": {}}}, "empty"),
        ({"players": {"Барс": {"cell": "К1"}}}, "cell"),
        ({"players": {"Никто": {"height": 1}}}, "player"),
        ({"players": {"Барс": {"height": 1}, "барс": {"height": 2}}}, "player_twice"),
        ({"players": {"Барс": {"cell": "А1", "off": True}}}, "on_and_off"),
        ({"players": {"Барс": {"returns": 5}}}, "returns"),
        ({"firt": {"cell": "А1"}}, "not_loose"),
    ],
)
def test_a_bad_correction_is_refused(arena, body, cause):
    assert why(arena.rule, "correct", **body) == cause


def test_a_set_direction_serves_one_drop(arena):
    arena.rule("drop", heading="n")
    first, second = (arena.rule("redrop", ball="blur") for _ in range(2))
    assert first.events[0]["heading"] == "N"
    assert [roll["key"] for roll in first.dice.rolls + second.dice.rolls] == [
        "redrop:1:blur:cell",
        "redrop:2:blur:cell",
        "redrop:2:blur:heading",
    ]


def test_a_description_has_a_limit(arena):
    arena.post("Барс", text="я" * MAX_TEXT)
    with pytest.raises(Refused, match="too_long"):
        arena.post("Барс", text="я" * (MAX_TEXT + 1))
