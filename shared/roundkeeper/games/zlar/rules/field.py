"""The field (§1, §3.1): cells, halves, zones, rings, and the ways across it.

A cell is its name, such as "Б7". `grid.read_grid` builds a field from the house rule's text.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from roundkeeper.games.protocol import TEAMS, Team
from roundkeeper.text import fold

Straight = Literal["N", "E", "S", "W"]
Heading = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]

STRAIGHT: tuple[Straight, ...] = ("N", "E", "S", "W")
VECTORS: dict[Heading, tuple[int, int]] = {
    "N": (0, -1),
    "NE": (1, -1),
    "E": (1, 0),
    "SE": (1, 1),
    "S": (0, 1),
    "SW": (-1, 1),
    "W": (-1, 0),
    "NW": (-1, -1),
}
"""Clockwise. N is toward row 1, W toward the first column."""
HEIGHTS = (1, 2, 3)
MIDDLE_HEIGHT = 2
TEAM_SIZE = 5

_HEADINGS = {vector: heading for heading, vector in VECTORS.items()}
# Only letters that both look and sound alike: a Latin B may mean Б as well as В.
_LOOK_ALIKES = str.maketrans("AEKMOT", "АЕКМОТ")


def spelled(typed: str) -> str:
    """A cell's or a ring's name as the field writes it, whatever its case, spacing and look-alikes."""
    return fold(typed).upper().translate(_LOOK_ALIKES)


def turned(heading: Heading, eighths: int) -> Heading:
    """The heading after turning clockwise by so many times 45°."""
    compass = list(VECTORS)
    return compass[(compass.index(heading) + eighths) % len(compass)]


@dataclass(frozen=True)
class Ring:
    """A goal ring. It stands one step beyond the edge of the half of `team`, who defend it."""

    team: Team
    x: int
    y: int


@dataclass(frozen=True, eq=False)
class Field:
    columns: str
    rows: int
    pink: frozenset[str]
    yellow: tuple[str, ...]
    """The drop cells, from the top."""
    rings: Mapping[str, Ring]
    """In number order."""

    @cached_property
    def cells(self) -> dict[str, tuple[int, int]]:
        """Each cell's column and row, counted from 0; row by row from the top left."""
        return {f"{name}{y + 1}": (x, y) for y in range(self.rows) for x, name in enumerate(self.columns)}

    def at(self, x: int, y: int) -> str | None:
        return f"{self.columns[x]}{y + 1}" if 0 <= x < len(self.columns) and 0 <= y < self.rows else None

    def half(self, cell: str) -> Team | None:
        """Whose half the cell is in. A middle column is nobody's."""
        off_centre = 2 * self.cells[cell][0] + 1 - len(self.columns)
        return None if off_centre == 0 else "a" if off_centre < 0 else "b"

    def zone(self, cell: str | None) -> Team | None:
        """Whose penalty zone the cell is in."""
        return self.half(cell) if cell is not None and cell in self.pink else None

    def rings_of(self, team: Team) -> list[str]:
        return [name for name, ring in self.rings.items() if ring.team == team]

    def distance(self, cell: str, ring: str) -> int:
        """How far a cell is from a ring, in orthogonal steps."""
        (x, y), goal = self.cells[cell], self.rings[ring]
        return abs(x - goal.x) + abs(y - goal.y)

    def step(self, cell: str, heading: Heading, steps: int = 1) -> str | None:
        """The cell so many steps away, or None beyond the edge."""
        (x, y), (dx, dy) = self.cells[cell], VECTORS[heading]
        return self.at(x + dx * steps, y + dy * steps)

    def direction(self, start: str, end: str) -> Straight | None:
        """The way from a cell to another in the same row or column."""
        (x, y), (to_x, to_y) = self.cells[start], self.cells[end]
        if (x == to_x) == (y == to_y):
            return None
        return ("N" if to_y < y else "S") if x == to_x else ("W" if to_x < x else "E")

    def fly(self, cell: str, heading: Heading) -> tuple[str, Heading]:
        """A ball's next cell and heading: the part of its heading that leads off the field is reversed."""
        (x, y), (dx, dy) = self.cells[cell], VECTORS[heading]
        dx = dx if 0 <= x + dx < len(self.columns) else -dx
        dy = dy if 0 <= y + dy < self.rows else -dy
        return f"{self.columns[x + dx]}{y + dy + 1}", _HEADINGS[dx, dy]

    @cached_property
    def reserve(self) -> dict[Team, list[str]]:
        """Where players who name no cell enter, by their place in the team's roster (§3.1).

        Five cells in the middle of the half's second column from the centre: Г2 to Г6 and З2 to З6 on
        the standard field. Where those are pink, the nearest cells that are not stand in for them.
        """
        first_row = (self.rows - TEAM_SIZE) // 2
        column = len(self.columns) // 2 - 2

        def remoteness(cell: str) -> tuple[int, int, int]:
            x, y = self.cells[cell]
            from_edge = min(x, len(self.columns) - 1 - x)
            return abs(from_edge - column), from_edge, (y - first_row) % self.rows

        outside_zones = sorted((cell for cell in self.cells if cell not in self.pink), key=remoteness)
        return {team: [cell for cell in outside_zones if self.half(cell) == team] for team in TEAMS}

    def reserve_cell(self, team: Team, place: int) -> str:
        """The entry cell for a place in the roster, counted from 0.

        It wraps round, for a team of any size.
        """
        return self.reserve[team][place % len(self.reserve[team])]
