"""Steps 5 and 6: loose balls fly (§4.1, §4.2), are caught (§5.1.1, §5.1.3) and collide (§4.4)."""

from roundkeeper.games.zlar.rules.field import turned
from roundkeeper.games.zlar.rules.move import BallName
from roundkeeper.games.zlar.rules.state import BALLS, Ball, ZlarBall
from roundkeeper.games.zlar.rules.tact import Tact

CATCH_AT_SAME_HEIGHT, CATCH_AT_OTHER_HEIGHT = 100, 50
INTERCEPTION = 50


def fly(tact: Tact) -> None:
    for name in BALLS:
        if ball := tact.state.loose(name):
            _fly(tact, name, ball)


def _fly(tact: Tact, name: BallName, ball: Ball) -> None:
    if ball.falling:
        ball.height = max(ball.height - 1, 1)
        ball.falling = ball.height > 1
    passing = tact.round.passes.get(name)
    for _ in range(passing.speed if passing else 1):
        if ball.heading:
            start = ball.cell
            ball.cell, ball.heading = tact.field.fly(start, ball.heading)
            tact.tell("ball_flew", ball=name, start=start, cell=ball.cell, height=ball.height)
        if _is_caught(tact, name, ball):
            return


def _is_caught(tact: Tact, name: BallName, ball: Ball) -> bool:
    """Roll the catches of a ball, and say if one succeeded.

    During a pass the passer's opponents try first.
    """
    players, passing = tact.state.players, tact.round.passes.get(name)
    there = [
        seat
        for seat in tact.free_hands()
        if players[seat].cell == ball.cell and seat not in tact.throwers and tact.orders(seat).catches(name)
    ]
    interceptors = [seat for seat in there if passing and players[seat].team != passing.team]
    catchers = [seat for seat in there if seat not in interceptors]
    for how, seats in (("interception", interceptors), ("catch", catchers)):
        succeeded = [seat for seat in seats if _try(tact, seat, name, ball, intercepts=seat in interceptors)]
        if (winner := tact.winner("catch", name, succeeded)) is not None:
            tact.give(name, winner, how)
            return True
    return False


def _try(tact: Tact, seat: int, name: BallName, ball: Ball, *, intercepts: bool) -> bool:
    player = tact.state.players[seat]
    by_height = CATCH_AT_SAME_HEIGHT if player.height == ball.height else CATCH_AT_OTHER_HEIGHT
    key, chance = f"catch:{tact.number}:{name}:{player.nick}", INTERCEPTION if intercepts else by_height
    height = None if intercepts else ball.height
    return tact.attempt(
        "catch", seat, key, chance, height, ball=name, cell=ball.cell, interception=intercepts
    )


def collide(tact: Tact) -> None:
    """Where balls share a cell and height, each that has a heading turns 45°. A pass goes on."""
    flying: dict[str, Ball | ZlarBall | None] = {name: tact.state.loose(name) for name in BALLS}
    flying["zlar"] = tact.state.visible_zlar
    spots = [(ball.cell, ball.height) for ball in flying.values() if ball]
    for name, ball in flying.items():
        if ball and ball.heading and spots.count((ball.cell, ball.height)) > 1:
            face = tact.play.dice.roll(f"bounce:{tact.number}:{name}", 2)
            ball.heading = turned(ball.heading, -1 if face == 1 else 1)
            tact.tell("bounce", ball=name, cell=ball.cell, heading=ball.heading, face=face)
