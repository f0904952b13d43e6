import pytest

from roundkeeper.games.zlar.rules import game
from roundkeeper.refusal import Refused
from tests.games.zlar.arena import Arena, player


@pytest.fixture
def arena():
    players = [player("Лиса", "И4"), player("Барс", "В4"), player("Ёж", "В5"), player("Бобр", "В6")]
    away = [player("Рысь", returns=5), player("Сова", returns=7)]
    return Arena({"round": 5, "players": [*players, *away, player("Гриф", "Г4")]})


def read(arena, nick, **body):
    move, text = game.read(arena.rules, arena.state, arena.state.seat_of(nick), body)
    return move.plain(), text


def warnings(arena, nick, *cells):
    move = game.move.model_validate({"tacts": [{"to": cell} for cell in cells]})
    found = game.warnings(arena.rules, arena.state, arena.state.seat_of(nick), move, {})
    return [(warning["type"], warning["tact"]) for warning in found]


def test_a_forbidden_zone_is_a_warning_and_ends_the_route(arena):
    assert warnings(arena, "Барс", "В4", "Б4", "В4") == [("zone_ahead", 2)]
    assert warnings(arena, "Лиса", "Л4") == [("zone_ahead", 1)]
    assert warnings(arena, "Ёж", "Б5") == []


def test_two_defenders_in_the_zone_are_a_warning_for_either(arena):
    arena.post("Бобр", tacts=[{}, {"to": "Б6"}])
    assert warnings(arena, "Ёж", "Б5") == [("zone_shared", 2)]
    assert warnings(arena, "Ёж", "В5", "В5", "Б5") == [("zone_ahead", 3)]


def test_warnings_know_the_teams_plans_and_nothing_of_the_opponents(arena):
    assert warnings(arena, "Барс", "В5", "В4") == [("teammate_ahead", 1)]
    arena.post("Ёж", tacts=[{"height": 3}])
    arena.post("Гриф", tacts=[{"to": "Г5"}])
    assert warnings(arena, "Барс", "В5", "Г5") == []


def test_typed_prose_comes_before_the_posts_own_text(arena):
    move, text = read(arena, "Барс", typed="1 такт - В3\n\nБарс спешит.", text="И не зря.")
    assert (move, text) == ({"tacts": [{"to": "В3"}]}, "Барс спешит.\n\nИ не зря.")


def test_a_typed_route_starts_at_the_posts_own_entry(arena):
    move, _ = read(arena, "Рысь", typed="1 такт - Б1", enter={"cell": "А1"})
    assert move == {"enter": {"cell": "А1"}, "tacts": [{"to": "Б1"}]}


@pytest.mark.parametrize(
    ("nick", "body", "code"),
    [
        ("Сова", {"typed": "???"}, "off_field"),
        ("Барс", {"typed": "1 такт - В3", "tacts": []}, "invalid_move"),
        ("Барс", {"typed": "я" * 30_000}, "too_long"),
    ],
)
def test_refusals_before_a_typed_move_is_read(arena, nick, body, code):
    with pytest.raises(Refused, match=code):
        read(arena, nick, **body)
