"""Between rounds: what carries over, the end after the last round, and the next opening (§3.2, §3.3)."""

from roundkeeper.games.zlar.rules import scoring, zlar
from roundkeeper.games.zlar.rules.field import HEIGHTS, STRAIGHT
from roundkeeper.games.zlar.rules.move import BallName
from roundkeeper.games.zlar.rules.state import BALLS, Ball, Play
from roundkeeper.games.zlar.rules.tact import Round


def close(play: Play, round_: Round) -> None:
    _keep_headings(play, round_)
    _stop_blur(play, round_)
    played, score = play.state.round, play.state.score
    if played < play.rules.rounds:
        _open_next(play)
    elif played < play.rules.last_round and score["a"] == score["b"]:
        play.tell("extra_round", number=played + 1 - play.rules.rounds, most=play.rules.extra_rounds)
        _open_next(play)
    else:
        scoring.finish(play, "rounds")


def _keep_headings(play: Play, round_: Round) -> None:
    """§4.5: note the direction that each player flew in tact 3, which allows a dash in the next round."""
    for seat, player in play.state.on_field():
        *_, before, last = round_.routes[seat]
        player.heading = play.rules.pitch.direction(before.cell, last.cell)


def _stop_blur(play: Play, round_: Round) -> None:
    """§4.1: stop a loose blur, unless it was passed in this round. The firt never stops (§4.2)."""
    blur = play.state.loose("blur")
    if blur and blur.heading and "blur" not in round_.passes:
        blur.heading = None
        play.tell("blur_stopped", cell=blur.cell)


def _open_next(play: Play) -> None:
    play.state.round += 1
    for name in reversed(BALLS):
        if name not in play.state.balls:
            drop(play, name, f"drop:{name}")
    if play.state.round == play.rules.zlar_from:
        zlar.appear(play)
    else:
        zlar.reappear(play)


def drop(play: Play, name: BallName, key: str) -> None:
    """§3.2: drop a ball on a yellow cell. A direction that the master has set serves for one drop."""
    cell = play.dice.pick(f"{key}:cell", play.rules.pitch.yellow)
    directed = play.state.next_drop.pop(name, None)
    heading = directed or play.dice.pick(f"{key}:heading", STRAIGHT)
    play.state.balls[name] = Ball(cell=cell, height=HEIGHTS[-1], heading=heading, falling=True)
    play.tell("dropped", ball=name, cell=cell, heading=heading, directed=directed is not None)
