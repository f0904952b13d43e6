"""A phase's headline and commentary: the heaviest of the game's highlights, in words."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from zlib import crc32

from roundkeeper.games.highlights import FILLER, Highlight
from roundkeeper.reports.phrasing import Phrasing
from roundkeeper.words import Words

FEWEST, MOST = 3, 8
LENGTH = 850
"""Of all the sentences, unless three are longer. It keeps a forum post short, and a chat's in one message."""
REPEAT = 0.7
"""What is left of a highlight's weight for each one of its kind that is told already."""


class Commentary:
    """One phase's commentary. Only the match's id, round and highlights decide it, so a rebuild is alike."""

    def __init__(
        self, highlights: Sequence[Highlight], w: Words, nicks: Sequence[str], match_id: str, round_: int
    ) -> None:
        self.highlights = highlights
        self._w = w
        self._phrasing = Phrasing(w, nicks)
        self._match_id = match_id
        self._round = round_

    @cached_property
    def top(self) -> Highlight | None:
        """The highlight that the headline is about."""
        titled = (one for one in self.highlights if self._w.has(f"headline.{one.kind}"))
        return max(titled, key=lambda one: one.weight, default=None)

    @cached_property
    def headline(self) -> str:
        return self._say(f"headline.{self.top.kind}", self.top, 0) if self.top else ""

    @cached_property
    def told(self) -> list[tuple[Highlight, str]]:
        """The chosen highlights with their sentences, in the game's order."""
        left, kinds = dict(enumerate(self.highlights)), Counter[str]()
        chosen: dict[int, str] = {}
        while left and len(chosen) < MOST:
            place = max(left, key=lambda place: left[place].weight * REPEAT ** kinds[left[place].kind])
            one = left.pop(place)
            sentence = self.sentence(one, kinds[one.kind], " ".join([self.headline, *chosen.values()]))
            fits = sum(map(len, chosen.values())) + len(sentence) <= LENGTH
            if len(chosen) < FEWEST or (fits and one.weight >= FILLER):
                chosen[place] = sentence
                kinds[one.kind] += 1
        return [(self.highlights[place], chosen[place]) for place in sorted(chosen)]

    @property
    def text(self) -> str:
        return " ".join(sentence for _, sentence in self.told)

    def sentence(self, highlight: Highlight, repeats: int = 0, context: str = "") -> str:
        """A highlight in words.

        `repeats` is how many of its kind came before in `context`, the text around.
        """
        return self._say(f"commentary.{highlight.kind}", highlight, repeats, context)

    def _say(self, key: str, highlight: Highlight, repeats: int, context: str = "") -> str:
        start = crc32(f"{self._match_id} {key}".encode())
        return self._phrasing.say(key, highlight.facts, start + self._round, context, repeats)
