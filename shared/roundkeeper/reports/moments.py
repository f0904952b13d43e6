"""The moments that decided a match, and the best one of the team that lost."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from roundkeeper.games.highlights import Highlight

DECIDING = 3
TURNING, CLOSING = 30, 15
"""Added to a deed's weight in the phase that gave the winners their lead for good, and in the last."""


class Deed(NamedTuple):
    phase: str
    highlight: Highlight


def deciding(deeds: Sequence[Deed], winner: str | None, leads: Mapping[str, int]) -> list[Deed]:
    """The moments that decided the match: the winners' heaviest, or anyone's if none won, in order of play.

    `leads` has the winners' lead after each phase.
    """
    phases = list(leads)
    behind = [place for place, phase in enumerate(phases) if leads[phase] <= 0]
    bonus = Counter({phases[-1]: CLOSING})
    bonus.update(dict.fromkeys(phases[behind[-1] + 1 if behind else 0 :][:1], TURNING))
    left = [deed for deed in deeds if winner in (None, deed.highlight.team)]
    chosen: list[Deed] = []
    while left and len(chosen) < DECIDING:
        taken = {deed.phase for deed in chosen}
        # A second deed of one phase has to outweigh the best of another by far.
        worth = {phase: -TURNING if phase in taken else bonus[phase] for phase in phases}
        chosen.append(max(reversed(left), key=lambda deed: deed.highlight.weight + worth[deed.phase]))
        left.remove(chosen[-1])
    return sorted(chosen, key=deeds.index)


def best_of(deeds: Sequence[Deed], team: str) -> Deed | None:
    own = (deed for deed in deeds if deed.highlight.team == team)
    return max(own, key=lambda deed: deed.highlight.weight, default=None)
