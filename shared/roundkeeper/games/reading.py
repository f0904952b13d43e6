"""What a game makes of a post in words: a reading, which is a proposal that a person can put right."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from roundkeeper.models import Json

Span = tuple[int, int]
"""The start and the end of some words in a text."""


@dataclass(frozen=True)
class Doubt:
    """One reason not to be sure of a reading."""

    why: str
    """A sentence for the person who confirms the reading."""
    words: str = ""
    """The part of the text that casts the doubt, as it was written."""
    code: str = field(default="", compare=False)
    """The kind of doubt, which is the same in every language."""
    details: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """What else the game knows of it, such as the `tact`."""
    at: Span | None = field(default=None, compare=False)
    """Where `words` are in the reading's `text`."""


@dataclass(frozen=True)
class Reading:
    """A post as a reader understood it. An order that is only partly understood always has a doubt."""

    post: Json | None = None
    """The best reading as a whole post of the game, with its `text`."""
    doubts: Sequence[Doubt] = ()
    text: str = field(default="", compare=False)
    """The post that was read, after `text.tidy`."""
    orders: Sequence[Span] = field(default=(), compare=False)
    """Where in `text` the orders are, with their labels and headings."""
    has_order_line: bool = field(default=False, compare=False)
    """Whether the move was read from marked lines, such as «Ход: …» or numbered tacts, and not from prose."""
    names: Mapping[str, str] = field(default_factory=dict, compare=False)
    """For a field of `post` that names a player: the word that stood there, understood or not."""

    @property
    def verdict(self) -> Literal["sure", "doubtful", "nothing"]:
        return "doubtful" if self.doubts else "nothing" if self.post is None else "sure"

    @property
    def rest(self) -> list[str]:
        """The runs of words before, between and after the orders, as they were written."""
        text = self.text or (self.post or {}).get("text", "")
        runs, done = [], 0
        for start, end in [*sorted(self.orders), (len(text), len(text))]:
            runs.append(text[done:start].strip())
            done = max(done, end)
        return [run for run in runs if run]


@dataclass(frozen=True)
class FormReading:
    """A reading of words that were typed into a game's form, as that form's fields."""

    form: Mapping[str, str]
    """The whole form, with the best reading in its fields."""
    is_sure: bool
    """If not, the form is shown again before anything is asked, and marks what is in doubt."""
