"""One match between bots, through the same steps and the same sight as a live match."""

import hashlib
from dataclasses import dataclass
from random import Random
from typing import Any

from roundkeeper.games import registry
from roundkeeper.games.dice import Dice, seeded
from roundkeeper.games.protocol import TEAMS, AnyGame, Entrant, Play, Result
from roundkeeper.games.steps import Step, read_post, take
from roundkeeper.matches.sight import sight
from roundkeeper.models import Json
from roundkeeper.refusal import Refused

MAX_PHASES = 2000
MAX_PASSES = 20
"""How often the bots are asked in one phase. It stops a bot that never has enough."""
_NAMES: dict[str, str] = {team: team for team in TEAMS}


@dataclass(frozen=True)
class Trial:
    """What is played. A match is a function of this and of its number."""

    game: str
    rules: Json
    seed: str
    players: int
    """A side, unless the game has a line-up of its own."""
    at_random: tuple[str, ...] = ()
    """The teams that make random legal moves."""


@dataclass(frozen=True)
class BotMatch:
    result: Result
    rounds: int
    ending: str | None
    """None if the match was stopped after `MAX_PHASES`, which counts as a draw."""
    measure: tuple[int, int]
    refused: int


def line_up(game: AnyGame, players: int) -> list[Entrant]:
    roles: list[str | None] = [*game.roles] or [None] * players
    return [
        Entrant(nick=f"{team}{number}", team=team, role=role, captain=game.has_captains and number == 1)
        for team in TEAMS
        for number, role in enumerate(roles, 1)
    ]


def play_bot_match(trial: Trial, number: int) -> BotMatch:
    game, face = registry.game(trial.game), registry.face(trial.game)
    rules = game.house_rules.model_validate(trial.rules)
    state = game.start(rules, line_up(game, trial.players))
    seed = hashlib.sha256(f"{trial.seed}\n{number}".encode(errors="replace")).hexdigest()
    random, refused = Random(seed), 0
    events: list[Json] = []
    for phase in range(MAX_PHASES):
        play = Play(rules, state, Dice(seeded(seed, "", str(phase))), game.version, events=events)
        refused += _let_bots_post(trial, play, random)
        if not state.result:
            take(game, play, Step(do="resolve"))
        if state.result:
            break
    shown = game.show(state)
    ending = face.ending(shown, events) if state.result else None
    return BotMatch(state.result or "draw", state.round, ending, face.measure(shown), refused)


def _let_bots_post(trial: Trial, play: Play[Any, Any], random: Random) -> int:
    """Let the bots post, and give the number of refused posts.

    The order is drawn anew each time, since a later poster knows more and an earlier one has first pick: a
    fixed order would favour a team.
    """
    game, bot, state = registry.game(trial.game), registry.bot(trial.game), play.state
    refused = 0
    for _ in range(MAX_PASSES):
        seats, posted = game.expected(state), False
        for seat in random.sample(seats, len(seats)):
            if state.result:
                return refused
            if seat not in game.expected(state):
                continue
            choose = bot.play_at_random if state.players[seat].team in trial.at_random else bot.play
            body = choose(sight(game, play.rules, state, _NAMES, seat), random)
            if body is None:
                continue
            try:
                take(game, play, read_post(game, play.rules, state, seat, body)[0])
                posted = True
            except Refused:
                refused += 1
        if not posted:
            break
    return refused
