"""Every declared action gets its outcome and its cause in the report."""

import pytest

from roundkeeper.games.protocol import Play
from roundkeeper.games.zlar.face import face
from roundkeeper.games.zlar.rules import game
from tests.games.zlar.arena import EN, RU, Arena, after_a_foul, player

THIEF, HOLDER = player("Барс", "Д4", 1), player("Гриф", "Д4", 2)


def played(players, orders, faces=None, **balls):
    arena = Arena({"round": 5, "players": players, **balls}, faces=faces)
    arena.post(players[0]["nick"], tacts=orders)
    return arena


def first_tact(arena):
    report = arena.report()
    assert face.story(report, RU)[0].lines
    return [str(line) for line in face.acts(report, EN)[1].lines], face.failed(report.events)


@pytest.mark.parametrize(
    ("others", "balls", "cause"),
    [
        ([player("Гриф", "Д5")], {"blur": {"holder": "Гриф"}}, "no opponent there has a ball"),
        ([player("Рысь", "Д4")], {"blur": {"holder": "Рысь"}}, "no opponent there has a ball"),
        ([HOLDER], {"firt": {"holder": "Гриф"}}, "has the other ball"),
        ([HOLDER], {"blur": {"cell": "Д4", "height": 2}}, "caught in this very tact"),
        ([HOLDER], {"blur": {"holder": "Гриф"}, "firt": {"holder": "Барс"}}, "hands are full"),
    ],
)
def test_a_steal_that_came_to_nothing_is_told_with_its_cause(others, balls, cause):
    lines, failed = first_tact(played([THIEF, *others], [{"steal": "blur", "catch": False}], **balls))
    assert lines[-1].startswith("Барс") and cause in lines[-1]
    assert failed == {"Барс"}


@pytest.mark.parametrize(
    ("players", "orders", "balls", "cause"),
    [
        ([THIEF], {"catch": "blur"}, {"blur": {"cell": "А1", "height": 1}}, "the ball does not come there"),
        ([THIEF], {"catch": "blur"}, {"firt": {"holder": "Барс"}}, "hands are full"),
        ([THIEF], {"catch": True, "pass": {"toward": "Д8"}}, {"firt": {"holder": "Барс"}}, "their own throw"),
        ([player("Лиса", "Д4")], {"catch": True}, {}, "it is not to be seen there"),
    ],
)
def test_a_catch_that_came_to_nothing_is_told_with_its_cause(players, orders, balls, cause):
    assert cause in first_tact(played(players, [orders], **balls))[0][-1]


def test_the_receiver_of_an_intercepted_pass_is_told_so():
    players = [THIEF, HOLDER, player("Рысь", "Д3", 1)]
    arena = played(players, [{"catch": "blur"}], {"catch:1:blur:Гриф": 1}, blur={"holder": "Рысь"})
    arena.post("Рысь", tacts=[{"pass": {"toward": "Д4"}}])
    assert first_tact(arena)[0][-1] == "Барс means to catch on Д4, but somebody else gets the ball first."


def test_what_a_player_had_planned_after_being_sent_off_is_told_as_lost():
    arena = played([player("Барс", "И3")], [{"to": "Л3", "steal": True}, {}, {"shoot": "К3"}])
    acts = face.acts(arena.report(), EN)
    assert [str(act.lines[-1]) for act in (acts[1], acts[3])] == [
        "Барс is off the field, so there is no steal.",
        "Барс is off the field, so there is no shot.",
    ]


@pytest.mark.parametrize(
    ("others", "orders", "balls"),
    [
        ([HOLDER], {"steal": True}, {"blur": {"holder": "Гриф"}}),
        ([], {}, {"blur": {"cell": "Д4", "height": 2}}),
    ],
)
def test_a_chance_that_height_has_lowered_says_so(others, orders, balls):
    faces = {"steal:1:blur:Барс": 51, "catch:1:blur:Барс": 51}
    (line,), _ = first_tact(played([THIEF, *others], [orders], faces, **balls))
    assert line.endswith(
        "(50% chance because the heights differ: the player is at 1, the ball at 2; rolled 51)."
    )


def contested():
    players = [THIEF, HOLDER, player("Орёл", "Д4", 3)]
    faces = {"catch:1:blur:Барс": 1, "catch:1:blur:Орёл": 1, "lot:1:blur": 3}
    return played(players, [{}, {"steal": "firt"}], faces, blur={"cell": "Д4", "height": 2})


def test_a_contested_catch_has_one_catcher():
    *attempts, lot = first_tact(contested())[0]
    assert [line.partition(" on Д4")[0] for line in attempts] == [
        f"{nick} gets a hand to the blur" for nick in ("Барс", "Гриф", "Орёл")
    ]
    assert lot == "Барс, Гриф and Орёл grab the blur together. By lot (rolled 3) it goes to Орёл."


def test_version_1_has_the_same_result_and_none_of_the_new_events():
    old, new = contested(), contested()
    game.resolve(play := Play(old.rules, old.state, old.dice(), version=1))
    events = new.resolve().events
    assert old.state == new.state
    bare = [{k: v for k, v in one.items() if k not in ("heights", "contested")} for one in events]
    assert play.events == [one for one in bare if one["type"] != "steal_skipped"] != bare


def test_a_penalty_shots_report_says_why_it_was_given():
    arena = after_a_foul()
    arena.rule("penalty", collision=2, team="b")
    why = "A penalty shot for Небо: the master rules that Барс hit Дрозд on Д4 on purpose."
    assert face.story(arena.report(), EN)[0].lines[0] == why
    assert arena.sight().extras["foul"] is None
