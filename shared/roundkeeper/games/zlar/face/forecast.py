"""Where a player may meet a ball this round, going by their teammates' plans."""

from typing import NamedTuple

from roundkeeper.games.dice import Dice
from roundkeeper.games.protocol import Play, Sight
from roundkeeper.games.zlar import outlook
from roundkeeper.games.zlar.rules import balls, case, throws
from roundkeeper.games.zlar.rules.move import TACTS
from roundkeeper.games.zlar.rules.round import fly_players
from roundkeeper.games.zlar.rules.route import Leg
from roundkeeper.games.zlar.rules.state import State
from roundkeeper.games.zlar.rules.tact import Round, Tact


class Meeting(NamedTuple):
    tact: int
    ball: str
    cell: str
    height: int
    passer: str = ""


def of_zlar(sight: Sight) -> list[Meeting]:
    course = outlook.courses(sight).get("zlar", [])
    return [Meeting(tact, "zlar", *spot) for tact, spot in enumerate(course) if tact]


def of_balls(sight: Sight, mates: dict[int, list[Leg]]) -> list[Meeting]:
    """Where the loose balls will be, tact by tact, given the teammates' routes.

    The rules play the round with these teammates alone on the field, and every doubtful roll failing.
    """
    state = _alone(case.load(sight.rules, sight.state), mates)
    play, round_ = Play(sight.rules, state, Dice(lambda _, sides: sides)), Round(mates)
    meetings, passers = [], {}
    for number in range(1, TACTS + 1):
        tact = Tact(play, round_, number)
        fly_players(tact)
        throws.throw(tact)
        still = {name: ball for name, ball in state.balls.items() if ball.holder is None and not ball.heading}
        balls.fly(tact)
        meetings += [Meeting(number, name, ball.cell, ball.height) for name, ball in still.items()]
    for event in play.events:
        match event:
            case {"type": "passed", "ball": name, "player": nick}:
                passers[name] = nick
            case {"type": "ball_flew", "tact": number, "ball": name, "cell": cell, "height": height}:
                meetings.append(Meeting(number, name, cell, height, passers.get(name, "")))
    return meetings


def _alone(state: State, mates: dict[int, list[Leg]]) -> State:
    for seat, player in enumerate(state.players):
        player.cell, player.height = mates[seat][0][:2] if seat in mates else (None, None)
    state.balls = {name: ball for name, ball in state.balls.items() if ball.holder in (None, *mates)}
    return state
