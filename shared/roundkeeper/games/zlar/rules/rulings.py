"""What the master may do about drops (§3.2) and fouls (§7.2), and taking a player out for good."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from roundkeeper.games.protocol import Team, other
from roundkeeper.games.zlar.rules import between, entering, penalty, scoring, shown
from roundkeeper.games.zlar.rules.field import Straight
from roundkeeper.games.zlar.rules.move import NamedBall
from roundkeeper.games.zlar.rules.state import BALLS, Penalty, Play, State
from roundkeeper.models import Input
from roundkeeper.refusal import Refused


def _capital(value: Any) -> Any:
    return value.strip().upper() if isinstance(value, str) else value


class Drop(Input):
    """Set the direction of a ball's next drop."""

    ball: NamedBall | None = Field(default=None, description="Left out: both.")
    heading: Annotated[Straight, BeforeValidator(_capital)] | None = Field(
        default=None, description="Left out: the dice decide again."
    )


class Redrop(Input):
    """Drop anew a loose ball that nobody can reach."""

    ball: NamedBall


class Award(Input):
    """Award a penalty shot for one of the last round's collisions."""

    collision: int = Field(description="Its `number` in the view's `collisions`.")
    team: Team | None = Field(default=None, description="Who shoots. Left out: the suspect's opponents.")
    round: int | None = Field(default=None, description="Of the collision: guards against a stale list.")


def set_drop(play: Play, ruling: Drop) -> None:
    for name in [ruling.ball] if ruling.ball else reversed(BALLS):
        if ruling.heading:
            play.state.next_drop[name] = ruling.heading
        else:
            play.state.next_drop.pop(name, None)
        play.tell("drop_set", ball=name, heading=ruling.heading)


def redrop(play: Play, ruling: Redrop) -> None:
    """Drop a loose ball anew. Its dice have keys of their own, or they would give away the deadline's."""
    check_no_penalty(play.state)
    if not play.state.loose(ruling.ball):
        raise Refused("bad_ruling", "not_loose")
    play.state.redrops += 1
    between.drop(play, ruling.ball, f"redrop:{play.state.redrops}:{ruling.ball}")


def check_no_penalty(state: State) -> None:
    if state.penalty:
        raise Refused("bad_ruling", "in_penalty")


def award(play: Play, ruling: Award) -> None:
    state = play.state
    check_no_penalty(state)
    if ruling.round not in (None, state.round - 1) or not 1 <= ruling.collision <= len(state.collisions):
        raise Refused("bad_ruling", "collision")
    collision = state.collisions[ruling.collision - 1]
    if collision.awarded:
        raise Refused("bad_ruling", "awarded")
    team = ruling.team or (
        None if collision.suspect is None else other(state.players[collision.suspect].team)
    )
    if team is None:
        raise Refused("bad_ruling", "wronged")
    collision.awarded = True
    attacker = penalty.candidates(state, team, "attacker")[0]
    defender = penalty.candidates(state, other(team), "defender")[0]
    state.penalty = Penalty(team=team, attacker=attacker, defender=defender, collision=ruling.collision - 1)
    play.tell("penalty_awarded", **shown.foul(state))


def withdraw(play: Play, seat: int) -> None:
    state, player = play.state, play.state.players[seat]
    player.withdrawn = True
    player.move = player.aim = None
    entering.leave(play, seat, 0, returns=None)
    if state.captain(player.team) is None:
        scoring.finish(play, "deserted", other(player.team))
    elif state.penalty and seat in (state.penalty.attacker, state.penalty.defender):
        stand_ins = penalty.candidates(state, player.team, state.penalty.role_of(player.team))
        penalty.name_duellist(play, state.penalty, stand_ins[0])
