"""The moments that decided a match, and the best one of the team that lost."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from roundkeeper.games.highlights import Highlight

DECIDING = 3
TURNING, CLOSING, SAME_PHASE = 60, 15, -25
"""Added to a deed's weight in the turning phase, in the last, and in one that has a chosen deed already."""


class Deed(NamedTuple):
    phase: str
    highlight: Highlight


def turning(leads: Mapping[str, int]) -> str | None:
    """The phase that gave the winners their lead for good, unless they had it from the first."""
    phases = list(leads)
    behind = [place for place, phase in enumerate(phases) if leads[phase] <= 0]
    return phases[behind[-1] + 1] if behind and leads[phases[-1]] > 0 else None


def deciding(deeds: Sequence[Deed], winner: str | None, leads: Mapping[str, int]) -> list[Deed]:
    """The moments that decided the match: the winners' heaviest, or anyone's if none won, in order of play.

    `leads` has the winners' lead after each phase. Of equal deeds, the earliest decided more.
    """
    bonus = {list(leads)[-1]: CLOSING, turning(leads): TURNING}
    left = [deed for deed in deeds if winner in (None, deed.highlight.team)]
    chosen: list[Deed] = []
    while left and len(chosen) < DECIDING:
        chosen.append(max(left, key=lambda deed: deed.highlight.weight + bonus.get(deed.phase, 0)))
        left.remove(chosen[-1])
        bonus[chosen[-1].phase] = SAME_PHASE
    return sorted(chosen, key=deeds.index)


def best_of(deeds: Sequence[Deed], team: str) -> Deed | None:
    own = (deed for deed in deeds if deed.highlight.team == team)
    return max(own, key=lambda deed: deed.highlight.weight, default=None)
