"""The names of the teams' colours, and which of them are too alike to meet.

`reports/palette.py` has their shades.
"""

from collections.abc import Sequence
from typing import Literal, get_args

from roundkeeper.refusal import Refused

Colour = Literal[
    "blue", "red", "green", "yellow", "purple", "orange", "teal", "pink",
    "sky", "lime", "brown", "grey", "indigo", "cherry", "lilac", "olive",
]  # fmt: skip
PALETTE: tuple[Colour, ...] = get_args(Colour)
USUAL: dict[str, Colour] = {"a": "blue", "b": "red"}
"""A stored match that names no colours has these, so they must never change."""
_LIKE: tuple[set[Colour], ...] = (
    {"blue", "indigo"},
    {"blue", "sky"},
    {"red", "cherry", "pink"},
    {"red", "orange", "brown"},
    {"green", "lime", "olive"},
    {"green", "teal"},
    {"yellow", "lime", "olive"},
    {"yellow", "orange", "olive"},
    {"brown", "olive"},
    {"brown", "grey"},
    {"purple", "indigo"},
    {"purple", "pink", "lilac"},
    {"sky", "grey", "lilac"},
    {"sky", "teal"},
)
"""The colours within each set are hard to tell apart on a small piece, in light or in dark."""


def are_alike(one: Colour, other: Colour) -> bool:
    return one == other or any({one, other} <= group for group in _LIKE)


def unlike(taken: Colour, wanted: Colour) -> Colour:
    """`wanted`, or if that is too like `taken`, the first colour of the palette that is not."""
    return next(colour for colour in (wanted, *PALETTE) if not are_alike(taken, colour))


def of_match(chosen: Sequence[Colour | None]) -> dict[str, Colour]:
    """The two teams' colours. A team that chose none gets its usual one, unless the other's is like it."""
    a, b = chosen
    if a and b and are_alike(a, b):
        raise Refused("bad_roster", "colours" if a == b else "like_colours")
    a = a or (unlike(b, USUAL["a"]) if b else USUAL["a"])
    return {"a": a, "b": b or unlike(a, USUAL["b"])}
