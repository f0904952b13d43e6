import pytest

from roundkeeper.games.steps import Step
from roundkeeper.refusal import Refused
from tests.games.snowball.arena import EN, FACE, GAME, RU, TEAMS, Arena
from tests.support.wording import assert_worded


def told(events):
    return [FACE.tell(event, TEAMS, RU) for event in events]


def test_no_health_means_out_and_voids_what_aims_at_the_player():
    arena = Arena()
    arena.post("Аня", attack="Глеб", cover="Боря")
    arena.post("Глеб", attack="Аня")
    assert told(arena.correct(player="глеб", hp=0)) == [
        "Поправка мастера. Глеб: здоровье 20 → 0, в бою → вне игры.",
        "Глеб вне игры, и ход отменяется.",
        "Глеб вне игры, поэтому Аня остаётся без цели. Новую можно выбрать без штрафа.",
    ]
    assert arena.sight().moves == {"Аня": {"cover": "Боря", "dodge": True, "text": ""}}
    assert arena.warnings("Аня", attack="Ева") == []


def test_players_come_back_with_no_missed_rounds():
    arena = Arena(Глеб={"hp": 0, "missed": 2}, Ева={"status": "frozen", "missed": 3})
    arena.correct(player="Глеб", hp=5)
    arena.correct(player="Ева", status="active")
    assert [(arena[nick]["status"], arena[nick]["missed"]) for nick in ("Глеб", "Ева")] == [("active", 0)] * 2


def test_rights_are_added_for_this_round_and_taken_oldest_first():
    arena = Arena(rights="ab")
    arena.resolve()
    arena.correct(team="a", free_attacks=3)
    assert told(arena.correct(team="a", free_attacks=1)) == [
        "Поправка мастера. Бесплатные атаки команды «Снегири»: 3 → 1."
    ]
    assert arena.sight().state["free_attacks"] == [{"team": "b", "round": 1}, {"team": "a", "round": 2}]


@pytest.mark.parametrize(
    ("body", "key"),
    [
        ({}, "bad_correction_shape"),
        ({"player": "Аня"}, "bad_correction_shape"),
        ({"player": "Аня", "hp": 3, "team": "a"}, "bad_correction_shape"),
        ({"team": "a"}, "bad_correction_shape"),
        ({"player": "Никто", "hp": 3}, "unknown_player"),
        ({"player": "Глеб", "status": "frozen"}, "bad_correction_last"),
        ({"player": "Ева", "status": "active"}, "bad_correction_health"),
        ({"player": "Аня", "status": "out", "hp": 3}, "bad_correction_health"),
        ({"player": "Аня", "hp": -1}, "invalid_request_fields"),
    ],
)
def test_a_mistaken_correction_changes_nothing(body, key):
    arena = Arena(size=2, Ева={"hp": 0})
    before = arena.state.model_copy(deep=True)
    with pytest.raises(Refused) as caught:
        arena.correct(**body)
    assert caught.value.key == f"refusal.{key}"
    assert_worded(caught.value, RU, EN)
    assert arena.state == before


def test_a_substitute_takes_the_seat_with_what_aims_at_it_but_not_the_move():
    arena = Arena(Аня={"hp": 12})
    arena.post("Аня", attack="Глеб")
    arena.post("Глеб", attack="Аня")
    arena.take(Step(do="substitute", seat=0, nick="Оля"))
    assert arena.sight().moves == {"Глеб": {"attack": "Оля", "dodge": True, "text": ""}}
    assert arena.warnings("Оля", attack="Ева") == []
    arena.resolve()
    assert arena["Оля"]["hp"] == 6


def test_withdrawing_the_last_player_ends_the_match():
    arena = Arena(size=1)
    arena.take(Step(do="withdraw", seat=1))
    assert arena.state.result == "a"
    assert FACE.ending(arena.sight().state, arena.events) == "off_field"


def test_enchantment_is_not_kept_for_the_next_round():
    arena = Arena()
    arena.announce()
    arena.post("Аня", text="❄")
    arena.resolve()
    arena.post("Аня", attack="Глеб", text="❄ бросаю")
    arena.announce()
    arena.resolve()
    assert arena["Глеб"]["hp"] == 14


@pytest.mark.parametrize("rules", [{"hp": 0}, {"hp": 1001}, {"wounded_at": -1}, {"post_limit": -1}])
def test_house_rules_out_of_range(rules):
    with pytest.raises(Refused) as caught:
        GAME.check_rules(GAME.house_rules(**rules))
    assert next(iter(rules)) in RU.refusal(caught.value)
