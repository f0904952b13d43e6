"""How the pieces in a cell share it.

One has the cell to itself. Two are rows, the higher above. More take a quarter each, and a page lists them
at full size under the map.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from roundkeeper.games.zlar.face.drawing import Point, centre
from roundkeeper.games.zlar.face.scene import Piece, Scene

Layout = Literal["alone", "row", "quarter"]
SLOTS: dict[Layout, tuple[Point, ...]] = {
    "alone": ((-2, -5),),
    "row": ((-10, -9), (-10, 9)),
    "quarter": ((-12, -9), (8, -9), (-12, 9), (8, 9)),
}
SCALES: dict[Layout, float] = {"alone": 1, "row": 0.7, "quarter": 0.6}


@dataclass(frozen=True)
class Placed:
    piece: Piece
    at: Point
    """From the middle of the cell."""
    name: str
    glide: Point
    """Where it came from, in cells from where it is."""


@dataclass(frozen=True)
class Crowd:
    cell: str
    at: Point
    layout: Layout
    pieces: Sequence[Piece]
    """All of them, the highest first."""
    placed: Sequence[Placed]
    """Those that there is room for."""

    @property
    def scale(self) -> float:
        return SCALES[self.layout]


def of(scene: Scene, nicks: Sequence[str]) -> list[Crowd]:
    """A crowd for each cell that holds anything. `nicks` is the whole roster, so short names never change."""
    # A post draws no map, and does without this import.
    from roundkeeper.games.zlar.face.short_names import short_names, three_letters

    names: dict[Layout, Mapping[str, str]] = {
        "alone": short_names(tuple(nicks)),
        "row": three_letters(tuple(nicks)),
    }
    cells: dict[str, list[Piece]] = {}
    for piece in scene.pieces:
        cells.setdefault(piece.cell, []).append(piece)
    return [_crowd(scene, cell, pieces, names) for cell, pieces in cells.items()]


def _crowd(scene: Scene, cell: str, pieces: list[Piece], names: Mapping[Layout, Mapping[str, str]]) -> Crowd:
    layout: Layout = "alone" if len(pieces) == 1 else "row" if len(pieces) == 2 else "quarter"
    slots, (x, y) = SLOTS[layout], scene.field.cells[cell]
    pieces.sort(key=lambda piece: -piece.height)
    room = len(slots) if len(pieces) <= len(slots) else len(slots) - 1  # The last slot counts the others.
    foremost = sorted(pieces, key=lambda piece: (not piece.mine, bool(piece.nick and not piece.holds)))[:room]
    placed = []
    for piece, slot in zip((piece for piece in pieces if piece in foremost), slots, strict=False):
        from_x, from_y = scene.field.cells[piece.came_from or cell]
        name = names.get(layout, {}).get(piece.nick, "")
        placed.append(Placed(piece, slot, name, (from_x - x, from_y - y)))
    return Crowd(cell, centre(scene.field, cell), layout, pieces, placed)
