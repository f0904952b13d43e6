"""Collects what the reader is not sure of. A person sees a doubt as a mark, and a program as a refusal."""

from dataclasses import dataclass, field, replace
from typing import Any

from roundkeeper.games.reading import Doubt, Span
from roundkeeper.games.zlar.typed.markup import without_tags
from roundkeeper.games.zlar.typed.patterns import Pattern
from roundkeeper.games.zlar.typed.tokens import Token, Tokens, only
from roundkeeper.refusal import Refused
from roundkeeper.text import one_line

MOST_QUOTED_LETTERS = 80
FOR_PEOPLE_ONLY = {"up_or_north", "unused_remark", "told_otherwise"}
"""Doubts about a documented reading, on which a program may rely."""

_WORTH_QUOTING = Pattern("!SIGN/and/preposition | stop=question/cry", "1) Б8?")


class _Unreadable(Refused):
    @property
    def key(self) -> str:
        return f"typed.{self.why}"


def as_refusal(doubt: Doubt) -> Refused:
    """The refusal whose message, `typed.CODE`, quotes the doubt's words and says how to mend them."""
    words = one_line(without_tags(doubt.words) or doubt.words)
    words += ")" * (words.count("(") == words.count(")") + 1)
    if len(words) > MOST_QUOTED_LETTERS:
        words = words[:MOST_QUOTED_LETTERS] + "…"
    # A fourth tact is clear and illegal, but no post's fields could express it.
    code = "invalid_move" if doubt.code == "many_tacts" else "unreadable"
    refusal = _Unreadable(code, doubt.code, words=words, **doubt.details)
    refusal.lead = "typed.in_tact" if doubt.details["tact"] else ""
    return refusal


@dataclass(frozen=True)
class Doubts:
    """The doubts about one text. They have no `why` yet, since the reader knows no language to say it in."""

    text: str
    found: list[Doubt] = field(default_factory=list)
    tact: int | None = None

    def about(self, tact: int | None) -> "Doubts":
        """The same list, for adding the doubts of one tact."""
        return replace(self, tact=tact)

    def add(self, code: str, tokens: Tokens, **details: Any) -> None:
        """Adds a doubt, unless the tact has one already: the others mostly follow from the first."""
        if all(one.details["tact"] != self.tact or one.code in FOR_PEOPLE_ONLY for one in self.found):
            self.mark(code, span_of(tokens), **details)

    def mark(self, code: str, at: Span, **details: Any) -> None:
        """Adds a doubt, whatever others there are."""
        self.found.append(Doubt("", self.text[slice(*at)], code, {"tact": self.tact, **details}, at))

    def cover(self, token: Token) -> bool:
        """Whether the token is among the words of some doubt."""
        return any(one.at and one.at[0] <= token.start < one.at[1] for one in self.found)


def span_of(tokens: Tokens) -> Span:
    """Where the words are, without what only leads up to the next tact."""
    words = only(tokens, _WORTH_QUOTING) or tokens
    if not words:
        return 0, 0
    return min(word.start for word in only(tokens, "!SIGN/and") or words), max(word.end for word in words)
