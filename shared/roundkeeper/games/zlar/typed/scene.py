"""What the reader knows of the game: the field, the poster, the balls and the team's plans."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from roundkeeper.games.protocol import Team, other
from roundkeeper.games.zlar.rules.field import MIDDLE_HEIGHT, Field, Straight
from roundkeeper.games.zlar.rules.state import BALLS
from roundkeeper.models import Json

Picture = Literal["upright", "turned", "unknown"]
"""The map that the poster has before them: north at the top, north on the left as on a phone, or either."""
_SIDES: dict[str, Straight] = {"up": "N", "right": "E", "down": "S", "left": "W"}
_TURNED_SIDES: dict[str, Straight] = {"up": "E", "right": "S", "down": "W", "left": "N"}


class Spot(NamedTuple):
    """Where the poster is before a tact, which way they have just flown, and the ball that they may hold."""

    cell: str
    height: int
    heading: Straight | None = None
    ball: str | None = None


class Step(NamedTuple):
    """A tact as it was read, or the entry or the aim, with where the poster is before and after it."""

    start: Spot
    end: Spot
    orders: Json

    @property
    def ring(self) -> str | None:
        return self.orders.get("shoot") or self.orders.get("ring")

    @property
    def toward(self) -> str | None:
        cell: str | None = self.orders.get("pass", {}).get("toward")
        return cell

    @property
    def is_active(self) -> bool:
        """Whether the poster flies or throws."""
        return bool(self.orders.keys() & {"to", "pass", "shoot"})


@dataclass(frozen=True)
class Scene:
    field: Field
    state: Json
    nick: str
    plans: Mapping[str, Sequence[str]]
    """For teammates whose moves the poster may see, the cell in which they end each tact."""
    names: Mapping[str, Sequence[str]]
    """Other names that players go by, by nick."""
    picture: Picture

    @property
    def sides(self) -> dict[str, Straight]:
        """The way on the field that is up, right, down and left in the poster's picture."""
        return _TURNED_SIDES if self.picture == "turned" else _SIDES

    def sides_toward(self, way: str | None) -> list[str]:
        """The sides of the picture that a way on the field may lead to."""
        pictures = [_SIDES, _TURNED_SIDES] if self.picture == "unknown" else [self.sides]
        return [side for sides in pictures for side in sides if sides[side] == way]

    @cached_property
    def players(self) -> dict[str, Json]:
        return {player["nick"]: player for player in self.state["players"]}

    @property
    def me(self) -> Json:
        return self.players[self.nick]

    @property
    def team(self) -> Team:
        return "a" if self.me["team"] == "a" else "b"

    @property
    def teammates(self) -> list[str]:
        """With the poster, in the roster's order."""
        return [nick for nick, player in self.players.items() if player["team"] == self.team]

    @property
    def penalty(self) -> Json | None:
        return self.state.get("penalty")

    @property
    def entering(self) -> bool:
        return not self.me.get("cell") and not self.penalty

    @property
    def rings(self) -> list[str]:
        """The rings that are shot at, from the top."""
        names = self.field.rings_of(other(self.penalty["team"] if self.penalty else self.team))
        return sorted(names, key=lambda name: self.field.rings[name].y)

    @property
    def start(self) -> Spot:
        """Where the poster starts the round.

        One who enters and names no cell starts from their reserve cell.
        """
        if self.me.get("cell"):
            return Spot(self.me["cell"], self.me["height"], self.me.get("heading"), self.ball_of(self.nick))
        return Spot(self.field.reserve_cell(self.team, self.teammates.index(self.nick)), MIDDLE_HEIGHT)

    def cells_of(self, nick: str, tact: int) -> Sequence[str]:
        """Where a teammate will be from this tact on. One whose move is not known stays put."""
        cell = self.players[nick].get("cell")
        return self.plans[nick][tact - 1 :] if nick in self.plans else [cell] if cell else []

    def ball_of(self, nick: str) -> str | None:
        return next((ball for ball in BALLS if (self.state.get(ball) or {}).get("holder") == nick), None)

    @property
    def opponents_balls(self) -> dict[str, Json]:
        """The balls that could be stolen, each with its holder."""
        opponents = [player for player in self.players.values() if player["team"] != self.team]
        return {ball: player for player in opponents if (ball := self.ball_of(player["nick"]))}
