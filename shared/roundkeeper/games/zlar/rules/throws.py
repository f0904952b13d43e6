"""Step 4: passes (§5.1.3), then shots (§5.1.4) and saves."""

from roundkeeper.games.zlar.rules import scoring
from roundkeeper.games.zlar.rules.move import BallName, Pass
from roundkeeper.games.zlar.rules.tact import Passing, Tact

FIRT_SPEED = 2


def throw(tact: Tact) -> None:
    seats = [seat for seat, _ in tact.state.on_field()]
    for seat in seats:
        if (pass_ := tact.orders(seat).pass_) and (ball := _release(tact, seat, "pass")):
            _pass(tact, seat, ball, pass_)
    for seat in seats:
        if (ring := tact.orders(seat).shoot) and (ball := _release(tact, seat, "shot")):
            _shoot(tact, seat, ball, ring)


def _release(tact: Tact, seat: int, action: str) -> BallName | None:
    """The ball that leaves the player's hands. Without one the throw is skipped and counts as none."""
    name = tact.state.held_by(seat)
    if name is None:
        tact.tell("throw_skipped", player=tact.state.players[seat].nick, action=action)
    else:
        tact.state.balls[name].holder = None
        tact.throwers.add(seat)
    return name


def _pass(tact: Tact, seat: int, name: BallName, pass_: Pass) -> None:
    player, ball = tact.state.players[seat], tact.state.balls[name]
    speed = FIRT_SPEED if name == "firt" else pass_.speed or 1
    ball.heading = tact.field.direction(ball.cell, pass_.toward or ball.cell)
    tact.round.passes[name] = Passing(player.team, speed)
    tact.tell("passed", player=player.nick, ball=name, cell=ball.cell, toward=pass_.toward, speed=speed)


def _shoot(tact: Tact, seat: int, name: BallName, ring: str) -> None:
    """Roll a shot, and score it if it goes in.

    Unless saved, the ball is out of play until the next opening.
    """
    player, cell = tact.state.players[seat], tact.state.balls.pop(name).cell
    key, chance = f"shot:{tact.number}:{player.nick}", tact.play.rules.shot_chance(cell, ring)
    distance = tact.field.distance(cell, ring)
    on_target = tact.attempt("shot", seat, key, chance, ball=name, cell=cell, ring=ring, distance=distance)
    if on_target and not (tact.play.rules.has_saves and _save(tact, seat, name, ring)):
        facts = {"tact": tact.number, "player": player.nick, "ball": name, "ring": ring}
        scoring.award(tact.play, "goal", player.team, scoring.GOAL_POINTS[name], **facts)


def _save(tact: Tact, seat: int, name: BallName, ring: str) -> bool:
    """Roll for a save, and say if it succeeded.

    The empty-handed defender in the zone has a try, if within one row of the ring.
    """
    shooter, goal = tact.state.players[seat], tact.field.rings[ring]
    for guard in tact.free_hands():
        defender = tact.state.players[guard]
        cell, height = defender.spot
        on_guard = defender.role == "defender" and defender.team == goal.team == tact.field.zone(cell)
        if on_guard and abs(tact.field.cells[cell][1] - goal.y) <= 1:
            key = f"save:{tact.number}:{shooter.nick}"
            at_same_height, at_other_height = tact.play.rules.save_chance
            chance = at_same_height if height == shooter.height else at_other_height
            saved = tact.attempt("save", guard, key, chance, shooter.height, ball=name, shooter=shooter.nick)
            if saved:
                tact.give(name, guard, "save")
            return saved
    return False
