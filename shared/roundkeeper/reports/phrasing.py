"""Facts as a sentence: one of the ways to say them that `games/highlights.py` describes."""

import re
from collections.abc import Collection, Mapping, Sequence
from string import Formatter

from roundkeeper.games.highlights import Fact
from roundkeeper.reports.declension import CASES, declined
from roundkeeper.words import Words

NICKS_NAMED = 5
"""A longer list ends in "and others"."""
_NEEDS_VO = re.compile("[ВФ][^аеёиоуыэюяь]|Льв")


def _stems(text: str) -> set[str]:
    return set(re.findall(r"\b[^\W\d]{5}", text.lower()))


def _is_in(line: str, text: str) -> bool:
    """Whether `text` has this line, with any facts."""
    return all(fixed in text for fixed, *_ in Formatter().parse(line))


class Phrasing:
    """Puts facts into sentences. `nicks` are all the players, so that none is declined into another."""

    def __init__(self, w: Words, nicks: Collection[str]) -> None:
        self._w = w
        self._nicks = nicks

    def say(self, key: str, facts: Mapping[str, Fact], turn: int, context: str = "", repeats: int = 0) -> str:
        """One of the entry's lines that suit the nicks. Each next `turn` chooses from the next two.

        It takes a line that `context` does not have yet, and that echoes fewest of its words.
        `repeats` is how many lines of this entry `context` has.
        """
        lines = [(line, said) for line in self._w.lines(key) if (said := self.fill(line, facts))]
        first = 2 * (turn % len(lines))
        if len(lines) % 2 == 0:
            first += first // len(lines)  # The second time round, the odd lines come first.
        heard = _stems(context) - _stems(" ".join(map(str, facts.values())))
        choices = (lines[(first + step) % len(lines)] for step in range(max(2, repeats + 1)))
        return min(choices, key=lambda one: (_is_in(one[0], context), len(_stems(one[1]) & heard)))[1]

    def fill(self, line: str, facts: Mapping[str, Fact], said: str = "") -> str | None:
        """Fill a line's placeholders, after `said`.

        None if it needs a case that a nick does not surely have.
        """
        for text, name, form, _ in Formatter().parse(line):
            said += text
            if name is None:
                continue
            words = self._fact(facts[name], form or "")
            if words is None:
                return None
            if form in CASES and said.lower().split()[-1:] == ["в"] and _NEEDS_VO.match(words):
                said = said.rstrip() + "о "
            # A nick keeps its small letter, even at the start.
            said += words[0].upper() + words[1:] if form and not said else words
        return said

    def listed(self, nicks: Sequence[str]) -> str:
        named = [*nicks[: NICKS_NAMED - 1], self._w("phrase.others")] if len(nicks) > NICKS_NAMED else nicks
        return f"{', '.join(named[:-1])} {self._w('phrase.and')} {named[-1]}" if named[1:] else named[0]

    def _fact(self, fact: Fact, form: str) -> str | None:
        w = self._w
        if not isinstance(fact, str | int):
            return self.listed(fact)
        if not form:
            return str(fact)
        if form in CASES:
            return declined(str(fact), form, self._nicks)
        if w.has(own := f"phrase.{form}_{fact}"):
            return w(own)
        numerals = dict(enumerate(w("phrase.numerals").split(), 1))
        return w(f"phrase.{form}", n=fact, word=numerals.get(int(fact), fact))
