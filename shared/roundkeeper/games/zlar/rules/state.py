"""All that a match of zlar remembers between two steps."""

from typing import Literal

from pydantic import Field

from roundkeeper.games import protocol
from roundkeeper.games.protocol import Team
from roundkeeper.games.zlar.rules.field import Heading, Straight
from roundkeeper.games.zlar.rules.house import HouseRules
from roundkeeper.games.zlar.rules.move import BallName, Move
from roundkeeper.models import Model

Role = Literal["seeker", "attacker", "defender"]
BALLS: tuple[BallName, BallName] = ("firt", "blur")
"""In the order in which a tact deals with them."""


class Player(protocol.Player):
    role: Role
    captain: bool = False
    cell: str | None = None
    """None off the field, as is `height`."""
    height: int | None = None
    heading: Straight | None = None
    returns: int | None = None
    left_in: tuple[int, int] | None = None
    """The round and the tact of their last fall or offence."""
    withdrawn: bool = False
    move: Move | None = None
    aim: Move | None = None
    """Their post in the open penalty shot. The round's `move` waits beside it."""

    @property
    def spot(self) -> tuple[str, int]:
        """The cell and height of a player who is on the field."""
        assert self.cell is not None and self.height is not None
        return self.cell, self.height

    def is_due(self, round_: int) -> bool:
        """Whether they enter the field in this round (§3.1, §6.2)."""
        if self.cell is not None or self.withdrawn:
            return False
        return round_ == 0 if self.returns is None else self.returns <= round_

    def plays(self, round_: int) -> bool:
        return self.cell is not None or self.is_due(round_)


class Ball(Model):
    """The blur or the firt while in play. A held one is kept at its holder's cell and height."""

    holder: int | None = None
    cell: str
    height: int
    heading: Heading | None = None
    falling: bool = False


class ZlarBall(Model):
    cell: str
    height: int
    heading: Heading
    visible: bool = True

    @property
    def next_heights(self) -> tuple[int, ...]:
        """The heights that it may have next: it changes height at every step (§4.3)."""
        return (1, 3) if self.height == 2 else (2,)


class Collision(Model):
    """Two opponents who met in the last round, as the master is shown them (§7.2)."""

    tact: int
    cell: str
    height: int
    seats: list[int]
    suspect: int | None = None
    """The non-seeker, if they hit a seeker in the visible zlar's cell."""
    awarded: bool = False


class Penalty(Model):
    team: Team
    """Who shoots."""
    attacker: int
    defender: int
    collision: int | None = None
    """What it was given for, as an index into `State.collisions`. A case's penalty has none."""

    def role_of(self, team: Team) -> Role:
        """The part that a player of this team has in it."""
        return "attacker" if team == self.team else "defender"


def _nil() -> dict[Team, int]:
    return {"a": 0, "b": 0}


class State(protocol.State[Player]):
    score: dict[Team, int] = Field(default_factory=_nil)
    offences: dict[Team, int] = Field(default_factory=_nil)
    balls: dict[BallName, Ball] = Field(default_factory=dict)
    """Those in play."""
    zlar: ZlarBall | None = None
    next_drop: dict[BallName, Straight] = Field(default_factory=dict)
    """The directions that the master has set."""
    redrops: int = 0
    collisions: list[Collision] = Field(default_factory=list)
    penalty: Penalty | None = None

    @property
    def visible_zlar(self) -> ZlarBall | None:
        return self.zlar if self.zlar and self.zlar.visible else None

    def loose(self, name: BallName) -> Ball | None:
        ball = self.balls.get(name)
        return ball if ball and ball.holder is None else None

    def held_by(self, seat: int) -> BallName | None:
        return next((name for name, ball in self.balls.items() if ball.holder == seat), None)

    def seats_of(self, team: Team) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.team == team]

    def on_field(self) -> list[tuple[int, Player]]:
        return [(seat, player) for seat, player in enumerate(self.players) if player.cell is not None]

    def captain(self, team: Team) -> int | None:
        """The team's captain, or else the first in its roster who has not been withdrawn."""
        seats = [seat for seat in self.seats_of(team) if not self.players[seat].withdrawn]
        return next((seat for seat in seats if self.players[seat].captain), seats[0] if seats else None)


Play = protocol.Play[HouseRules, State]
