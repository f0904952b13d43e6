"""A scene's geometry, for the SVG of `templates/map.html`. North is up; a narrow screen turns it in CSS."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from roundkeeper.games.protocol import TEAMS
from roundkeeper.games.zlar.face.scene import Scene, Trail
from roundkeeper.games.zlar.rules.field import Field

Point = tuple[int, int]
CELL = 40
"""In the drawing's units, as are all lengths here. On a phone a unit is about a pixel."""
END, SIDE = 48, 24
"""The margins: behind each end for row numbers and rings, and along each side for letters and the compass."""
COMPASS_GAP, RING_GAP = 19, 31
PHONE_WIDTH = 400
"""The widest drawing whose cells are still 36 px on a screen of 360 px."""
BALL_LANES = {"blur": -7, "firt": 7, "zlar": 0}
"""How far a line is shifted on both axes, so that those which share a way stay apart."""
ROUTE_LANES = (-4, 4, -8, 8, 0)


@dataclass(frozen=True)
class Line:
    trail: Trail
    path: str
    head: str
    dots: Sequence[Point]
    """On a ball's course, where each tact ends."""


@dataclass(frozen=True)
class Pitch:
    field: Field

    @property
    def size(self) -> Point:
        return len(self.field.columns) * CELL, self.field.rows * CELL

    @property
    def outer_size(self) -> Point:
        return self.size[0] + 2 * END, self.size[1] + 2 * SIDE

    @property
    def box(self) -> str:
        """The SVG's view box: a square around the middle, which holds the field turned or not."""
        side = max(self.outer_size)
        return f"{-side // 2} {-side // 2} {side} {side}"

    @property
    def turns(self) -> bool:
        """Whether a phone shows it better with north on the left."""
        return self.outer_size[0] > max(PHONE_WIDTH, self.outer_size[1])

    @property
    def grid(self) -> str:
        width, height = self.size
        upright = f"m{CELL} 0v{height}m0-{height}" * (width // CELL - 1)
        return f"M0 0{upright}M0 0" + f"m0 {CELL}h{width}m-{width} 0" * (height // CELL - 1)

    @property
    def compass(self) -> dict[str, Point]:
        """Where each side's name goes. West and east share their margin with the rings, if there is room."""
        width, height = self.size
        places = {"N": (width // 2, -COMPASS_GAP), "S": (width // 2, height + COMPASS_GAP)}
        for team, way, x in zip(TEAMS, "WE", (-RING_GAP, width + RING_GAP), strict=True):
            rings = [self.centre(ring)[1] for ring in self.field.rings_of(team)]
            free = [
                y for y in range(CELL // 2, height, CELL // 2) if all(abs(y - at) >= CELL for at in rings)
            ]
            if free:
                places[way] = x, min(free, key=lambda y: abs(2 * y - height))
        return places

    def centre(self, place: str) -> Point:
        return centre(self.field, place)

    def area(self, cells: Sequence[str]) -> str:
        corners = sorted(self.field.cells[cell] for cell in cells)
        return "".join(f"M{x * CELL} {y * CELL}h{CELL}v{CELL}h-{CELL}z" for x, y in corners)

    def border(self, cells: Sequence[str]) -> str:
        """The sides of the cells that no two of them share."""
        sides = Counter(
            (x + dx, y + dy, way)
            for x, y in sorted(self.field.cells[cell] for cell in cells)
            for dx, dy, way in ((0, 0, "h"), (0, 1, "h"), (0, 0, "v"), (1, 0, "v"))
        )
        return "".join(f"M{x * CELL} {y * CELL}{way}{CELL}" for (x, y, way), n in sides.items() if n == 1)


def centre(field: Field, place: str) -> Point:
    """The centre of a cell or a ring."""
    if ring := field.rings.get(place):
        return -RING_GAP if ring.x < 0 else ring.x * CELL + RING_GAP, ring.y * CELL + CELL // 2
    x, y = field.cells[place]
    return x * CELL + CELL // 2, y * CELL + CELL // 2


def lines(scene: Scene) -> list[Line]:
    """The scene's arrows. The viewer's own come last, and so on top."""
    trails = sorted(scene.trails, key=lambda trail: trail.mine)
    return [line for trail in trails if (line := _line(scene, trail))]


def _lane(trail: Trail) -> int:
    if trail.way == "course":
        return BALL_LANES[trail.kind]
    return ROUTE_LANES[trail.seat % len(ROUTE_LANES)] if trail.way == "route" and not trail.mine else 0


def _line(scene: Scene, trail: Trail) -> Line | None:
    """A trail as an arrow. It stops short of a piece or a ring, which would hide its head."""
    lane = _lane(trail)
    points = [(x + lane, y + lane) for x, y in (centre(scene.field, at) for at, _ in groupby(trail.places))]
    if len(points) < 2:
        return None
    *_, before, end = points
    is_taken = trail.places[-1] in (*scene.field.rings, *(piece.cell for piece in scene.pieces))
    tip = _near(end, before, 16 if is_taken else 0)
    dots = points[1:-1] if trail.way == "course" else []
    return Line(trail, _path([*points[:-1], tip]), _path(_barbs(tip, before)), dots)


def _path(points: Sequence[Point]) -> str:
    return "M" + " ".join(f"{x} {y}" for x, y in points)


def _near(point: Point, toward: Point, distance: int, turn: float = 0) -> Point:
    angle = math.atan2(toward[1] - point[1], toward[0] - point[0]) + turn
    return round(point[0] + distance * math.cos(angle)), round(point[1] + distance * math.sin(angle))


def _barbs(tip: Point, before: Point) -> list[Point]:
    return [_near(tip, before, 8, -0.6), tip, _near(tip, before, 8, 0.6)]
