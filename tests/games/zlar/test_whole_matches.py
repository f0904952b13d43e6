"""Whole matches of bots, stray posts and rulings, with a replay that lacks the secret seed at their side."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roundkeeper.games.protocol import Play
from roundkeeper.games.steps import Step, take
from roundkeeper.games.zlar.face import face
from roundkeeper.games.zlar.rules import game
from roundkeeper.refusal import Refused
from roundkeeper.reports.render import render
from tests.games.zlar.arena import EN, NICKS, RU, TEAMS, Arena, player
from tests.support.wording import assert_worded


def some_of(**fields):
    return st.fixed_dictionaries({}, optional=fields)


NICK = st.sampled_from([*NICKS["a"], *NICKS["b"]])
CELL = st.sampled_from(["А3", "Б4", "В4", "Г2", "Г3", "Д4", "Е4", "Ж4", "З3", "Л5", "Я9"])
HEIGHT, BALL = st.integers(0, 3), st.sampled_from(["blur", "firt"])
RING, TEAM = st.sampled_from(["К1", "К3"]), st.sampled_from("ab")
PLACE = some_of(cell=CELL, height=HEIGHT)
ORDERS = some_of(to=CELL, height=HEIGHT, steal=BALL, shoot=RING, **{"pass": some_of(toward=CELL)})
POST = some_of(enter=PLACE, tacts=st.lists(ORDERS, max_size=4)) | some_of(ring=RING, choose=NICK)
PLAYERS = st.dictionaries(NICK, PLACE | some_of(off=st.just(True), returns=st.integers(0, 8)), max_size=3)
RULINGS = {
    "drop": some_of(ball=BALL, heading=st.sampled_from("NESW")),
    "redrop": st.fixed_dictionaries({"ball": BALL}),
    "penalty": st.fixed_dictionaries({"collision": st.integers(1, 2), "team": TEAM}),
    "correct": some_of(players=PLAYERS, blur=PLACE, score=st.dictionaries(TEAM, st.integers(0, 200))),
}
SEAT = st.integers(0, 9)
STEP = st.one_of(
    *(
        body.map(lambda body, name=name: Step(do="rule", ruling=name, body=body))
        for name, body in RULINGS.items()
    ),
    st.builds(Step, do=st.just("post"), seat=SEAT, move=POST, facts=st.just({})),
    st.builds(Step, do=st.just("withdraw"), seat=SEAT),
    SEAT.map(lambda seat: Step(do="substitute", seat=seat, nick=f"Новичок {seat}")),
)


def is_secret(roll):
    return roll["key"].startswith(game.secret_dice)


class WatchedTable(Arena):
    """Checks every step, and repeats it on a state that knows only what was published."""

    def __init__(self, **more):
        super().__init__(**more)
        self.replayed = self.state.model_copy(deep=True)

    def take(self, step):
        before, dice = self.state.model_dump(), self.dice()
        try:
            play = super().take(step)
        except Refused as refusal:
            assert self.state.model_dump() == before
            assert_worded(refusal, RU, EN)
            raise
        replay = Play(
            self.rules, self.replayed, dice, game.version, observed=json.loads(json.dumps(play.events))
        )
        take(game, replay, step)
        assert replay.events == play.events
        assert replay.dice.rolls == [roll for roll in play.dice.rolls if not is_secret(roll)]
        assert game.show(self.replayed) == game.show(self.state)
        assert game.extras(self.rules, self.replayed, None) == game.extras(self.rules, self.state, None)
        told = [face.tell(event, TEAMS, w) for event in play.events for w in (RU, EN)]
        assert not re.search(r"None|[{}\[\]]", "".join(told))
        self.check_state()
        return play

    def check_state(self):
        state, cells = self.state, self.rules.pitch.cells
        assert game.state.model_validate(state.model_dump(mode="json")) == state
        assert game.state.model_validate(state.plain()) == state
        assert game.dump_case(game.load_case(self.rules, game.dump_case(state))) == game.dump_case(state)
        things = [player for _, player in state.on_field()] + [*state.balls.values(), state.zlar]
        assert all(thing.cell in cells and thing.height in (1, 2, 3) for thing in things if thing)
        held = [ball for ball in state.balls.values() if ball.holder is not None]
        assert len({ball.holder for ball in held}) == len(held)
        for ball in held:
            holder = state.players[ball.holder]
            assert holder.role != "seeker"
            assert (ball.cell, ball.height, ball.heading, ball.falling) == (*holder.spot, None, False)


def show_everything(arena):
    """Resolve the round, with the face at work on both sides of the deadline."""
    for nick in arena.sight().expected[:1]:
        sight = arena.sight(nick)
        assert face.plan(sight)["start"][0] in arena.rules.pitch.cells
        assert render("board.html", RU, "zlar", sight=sight) and face.ruling_forms(sight, RU)
    report = arena.report()
    assert render("story.html", RU, "zlar", report=report)
    assert face.standings(report.after, EN) and face.picture(report.after, EN)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    seed=st.integers(0, 10_000),
    at_random=st.sampled_from(["", "a", "ab"]),
    rules=some_of(
        rounds_out=st.integers(0, 3),
        zlar_from=st.integers(1, 4),
        max_climb=st.integers(0, 2),
        clean_steals=st.booleans(),
    ),
    meddling=st.lists(st.lists(STEP, max_size=5), min_size=9, max_size=9),
)
def test_a_match_keeps_its_invariants_and_ends(seed, at_random, rules, meddling):
    arena = WatchedTable(seed=seed, rounds=8, **rules)
    for steps in meddling:
        arena.bots_post(at_random)
        for step in steps:
            try:
                arena.take(step)
            except Refused:
                continue
        while arena.state.penalty and not arena.state.result:
            arena.bots_post(at_random)
            arena.resolve()
        if not arena.state.result:
            show_everything(arena)
    assert arena.state.result


def published(zlar):
    state = {
        "players": [player("Лиса", "Е1", 2), player("Гриф", "Е1", 2), player("Сова", "И4", 2)],
        "blur": {"cell": "Е1", "height": 2},
        "zlar": {**zlar, "visible": False},
    }
    arena = Arena(state, faces={"zlar:return": 100, "zlar:turn": 4})
    arena.post("Сова", tacts=[{"to": "Л4"}])
    play = arena.resolve()
    return play.events, [roll for roll in play.dice.rolls if not is_secret(roll)], arena.sight("Лиса")


def test_nothing_public_depends_on_where_a_vanished_zlar_is():
    among_the_players = published({"cell": "Д1", "height": 1, "heading": "E"})
    assert among_the_players == published({"cell": "М3", "height": 2, "heading": "S"})


@pytest.mark.parametrize(
    "observed",
    [
        [],
        ["junk"],
        [{"type": "zlar_flew", "tact": 1}],
        [{"type": "zlar_flew", "tact": 1, "cell": ["Е1"], "height": 2, "heading": "E"}],
        [{"type": "zlar_flew", "tact": 1, "cell": "М8", "height": 2, "heading": "E"}],
        [{"type": "zlar_flew", "tact": 1, "cell": "Е1", "height": 3, "heading": "E"}],
    ],
)
def test_a_replay_believes_no_impossible_flight(observed):
    arena = Arena({"players": [], "zlar": {"cell": "Д1", "height": 1, "heading": "E"}})
    with pytest.raises(Refused, match="bad_sighting"):
        game.resolve(Play(arena.rules, arena.state, arena.dice(), observed=observed))
