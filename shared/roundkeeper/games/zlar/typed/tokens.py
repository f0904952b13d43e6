"""A word with its meaning, and the ways to search a run of them for a `Pattern`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise

from roundkeeper.games.zlar.typed.patterns import Sought, compiled, encoded


@dataclass(frozen=True)
class Token:
    """A word, a phrase or a sign. `kinds.py` lists its kinds, values and forms."""

    kind: str
    value: str
    word: str
    """In small letters, with е for ё. Of a phrase, its first word."""
    start: int
    end: int
    source: str = field(repr=False)
    """The whole text, which `start` and `end` point into."""
    form: str = "none"
    preposition: str = "none"
    """The value of the preposition that governs it."""

    @cached_property
    def code(self) -> str:
        return encoded(self.kind, self.value, self.word, self.form, self.preposition)

    @property
    def written(self) -> str:
        return self.source[self.start : self.end]

    def fits(self, pattern: Sought) -> bool:
        return has([self], pattern)


Tokens = Sequence[Token]


def spans(tokens: Tokens, *patterns: Sought) -> Iterator[tuple[int, int, int]]:
    """Each match from left to right: which pattern it is, and where its part starts and ends."""
    codes = [token.code for token in tokens]
    places = {offset: index for index, offset in enumerate(accumulate(map(len, codes), initial=0))}
    for found in compiled(*patterns).finditer("".join(codes)):
        group = found.lastindex or 0
        yield group - 1, places[found.start(group)], places[found.end(group)]


def has(tokens: Tokens, pattern: Sought) -> bool:
    """Whether the pattern is found."""
    return bool(compiled(pattern).search("".join([token.code for token in tokens])))


def only(tokens: Tokens, pattern: Sought) -> list[Token]:
    """The tokens of the pattern's part, wherever it is found."""
    return [token for _, start, end in spans(tokens, pattern) for token in tokens[start:end]]


def values(tokens: Tokens, pattern: Sought) -> list[str]:
    """The values of `only` those tokens: each once, in the order of the text."""
    return list(dict.fromkeys(token.value for token in only(tokens, pattern)))


def cut(tokens: Tokens, *patterns: Sought) -> list[list[Token]]:
    """Cut the tokens before each pattern's part. Runs of nothing but signs are left out."""
    starts = [0, *(start for _, start, _ in spans(tokens, *patterns)), len(tokens)]
    return [run for start, end in pairwise(starts) if has(run := list(tokens[start:end]), "!SIGN/and")]


def part(tokens: Tokens, pattern: Sought) -> tuple[list[Token], list[Token]]:
    """Cut the tokens in two before the pattern's part, where it is first found."""
    end = next((start for _, start, _ in spans(tokens, pattern)), len(tokens))
    return list(tokens[:end]), list(tokens[end:])


def joined(runs: Sequence[Tokens]) -> list[Token]:
    """Several runs as one."""
    return [token for run in runs for token in run]
