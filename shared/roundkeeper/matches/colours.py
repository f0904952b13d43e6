"""The palette from which a team's colour is chosen."""

from collections.abc import Sequence
from typing import Literal, get_args

from roundkeeper.refusal import Refused

Colour = Literal["blue", "red", "green", "yellow", "purple", "orange", "teal", "pink"]
PALETTE: tuple[Colour, ...] = get_args(Colour)
USUAL: dict[str, Colour] = {"a": "blue", "b": "red"}
"""A stored match that names no colours has these, so they must never change."""


def of_match(chosen: Sequence[Colour | None]) -> dict[str, Colour]:
    """The two teams' colours. A team that chose none gets its usual one, or if that is taken the other's."""
    a, b = chosen
    if a and a == b:
        raise Refused("bad_roster", "colours")
    a = a or USUAL["b" if b == USUAL["a"] else "a"]
    return {"a": a, "b": b or USUAL["a" if a == USUAL["b"] else "b"]}
