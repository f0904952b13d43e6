"""Substitutes and new nicks."""

import pytest

from tests.games.snowball.arena import GAME, Arena, kinds


def test_a_newcomer_takes_the_seats_health_and_offences_but_not_its_absences():
    arena = Arena(Боря={"hp": 7, "missed": 2})
    arena.post("Боря", text="ж" * 1501)
    assert kinds(arena.substitute("Боря", "Лев")) == ["fresh_start"]
    assert arena.post("Лев", text="ж" * 1501, dodge=False) == []
    arena.resolve()
    assert arena["Лев"] == {"nick": "Лев", "team": "a", "hp": 7, "status": "active", "missed": 1}


def test_under_the_first_rules_a_newcomer_takes_the_absences_too():
    arena = Arena(Боря={"missed": 2})
    arena.version = 1
    assert arena.substitute("Боря", "Лев") == []
    assert arena["Лев"]["missed"] == 2


@pytest.mark.parametrize("version", [1, 2])
def test_a_frozen_seat_stays_frozen_unless_the_master_thaws_it(version):
    arena = Arena(Боря={"hp": 7, "status": "frozen", "missed": 3})
    arena.version = version
    arena.substitute("Боря", "Лев")
    assert GAME.is_frozen(arena.state, 1)
    assert kinds(arena.substitute("Лев", "Оля", thaw=True)) == ["thawed"]
    assert arena["Оля"] == {"nick": "Оля", "team": "a", "hp": 7, "status": "active", "missed": 0}


def test_thawing_brings_back_nobody_who_is_out():
    arena = Arena(Боря={"hp": 0})
    arena.substitute("Боря", "Лев", thaw=True)
    assert arena["Лев"]["status"] == "out"


def test_a_new_nick_keeps_the_move_and_the_moves_that_name_the_player():
    arena = Arena(Аня={"missed": 1})
    arena.post("Аня", attack="Глеб")
    arena.post("Глеб", hinder="Аня")
    assert arena.rename("Аня", "Анна") == []
    moves = arena.sight().moves
    assert (moves["Анна"]["attack"], moves["Глеб"]["hinder"], arena["Анна"]["missed"]) == ("Глеб", "Анна", 1)
