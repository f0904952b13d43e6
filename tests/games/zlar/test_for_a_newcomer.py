"""What a newcomer is told: the advice in practice, and why a player is sent off."""

import re

import pytest

from roundkeeper.games.zlar import outlook
from roundkeeper.games.zlar.face import face, outcomes
from tests.games.zlar.arena import EN, RU, Arena, player


def test_the_advice_never_names_a_spot_that_a_teammates_plan_takes():
    advised = 0
    for seed in range(12):
        arena = Arena(seed=seed)
        arena.bots_post()
        arena.resolve()
        arena.bots_post()
        sight = arena.sight("Барс")
        if found := re.search(r"on (\w\d) at height (\d) in tact (\d)", face.advice(sight, EN)):
            advised += 1
            mates = [one for one in outlook.team_of(sight, "a") if one["nick"] != "Барс"]
            taken = [outlook.planned_route(sight, mate)[int(found[3])][:2] for mate in mates]
            assert (found[1], int(found[2])) not in taken
    assert advised


def test_the_advice_leaves_a_ball_to_the_teammate_who_meets_it():
    players = [player("Барс", "Г4", 2), player("Рысь", "Д3", 2), player("Гриф", "И2", 2)]
    arena = Arena({"round": 5, "players": players, "blur": {"cell": "Д4", "height": 2}})
    assert "будет на Д4, высота 2" in face.advice(arena.sight("Барс"), RU)
    arena.post("Рысь", tacts=[{"to": "Д4"}, {"to": "Д5"}])
    assert face.advice(arena.sight("Барс"), RU).startswith("Рысь из вашей команды уже ловит блур")


@pytest.mark.parametrize(
    ("nick", "guard_at", "cause"),
    [
        ("Бобр", "Б4", "но там уже Ёж, а место в зоне — только для одного защитника"),
        ("Бобр", "В4", "Бобр и Ёж разом влетают в свою штрафную зону"),
        ("Лиса", "Б4", "где злара в этом раунде ещё не было видно"),
    ],
)
def test_whoever_is_sent_off_from_a_zone_that_may_be_lawful_is_told_why(nick, guard_at, cause):
    arena = Arena(
        {"round": 5, "players": [player("Ёж", guard_at, 2), player(nick, "В5", 2), player("Гриф", "И2", 2)]}
    )
    arena.post("Ёж", tacts=[{"to": "Б4"}])
    arena.post(nick, tacts=[{"to": "Б5"}])
    report = arena.report()
    assert cause in " ".join(line for chapter in face.story(report, RU) for line in chapter.lines)
    assert cause in outcomes.of_player(report, nick, RU)[0]
