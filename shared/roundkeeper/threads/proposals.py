"""Reading a post's words as a post of the game, and parting what is published from what is held back."""

from dataclasses import dataclass, field

from roundkeeper.games import marked
from roundkeeper.games.protocol import Sight
from roundkeeper.games.reading import Doubt, Reading
from roundkeeper.models import Json
from roundkeeper.reports.wording import Wording
from roundkeeper.text import counted_length, tidy


@dataclass
class Proposal:
    post: Json | None = None
    """Its text is `words`."""
    doubts: list[Doubt] = field(default_factory=list)
    words: str = ""
    """What is published."""
    held: str = ""
    length: int = 0
    """Of the description, held words included."""
    names: dict[str, str] = field(default_factory=dict)
    has_order_line: bool = False

    @property
    def move(self) -> Json | None:
        return None if self.post is None else {name: one for name, one in self.post.items() if name != "text"}


def propose(
    wording: Wording, text: str, seen: Sight, italics: list[str] | None, known: dict[str, Reading | None]
) -> Proposal:
    """Read a post's text with the game's reader. `known` keeps the readings made so far.

    Given `italics`, the post is from a closed topic, and only its marked description is published.
    """
    asked = repr((wording.w.language, text, seen))
    if asked not in known:
        known[asked] = wording.face.read_text(text, seen, wording.w)
    if (reading := known[asked]) is None:
        reading = Reading(doubts=[Doubt(wording.w("thread.no_reader"), code="no_reader")], text=tidy(text))
    words, held = (reading.post or {}).get("text", tidy(text)), ""
    length = counted_length(words)
    if italics is not None:
        words, held = _parted(reading, italics)
    post = None if reading.post is None else reading.post | {"text": words}
    return Proposal(
        post, list(reading.doubts), words, held, length, dict(reading.names), reading.has_order_line
    )


def _parted(reading: Reading, italics: list[str]) -> tuple[str, str]:
    """A post's words as (published, held back). `italics` has the lines that were in italics."""
    leaning = {line.strip() for stretch in italics for line in stretch.splitlines()}

    def with_markup(run: str) -> str:
        return "\n".join(
            f"[i]{line}[/i]" if line and line.strip() in leaning else line for line in run.split("\n")
        )

    def joined(pieces: list[str]) -> str:
        return "\n\n".join(filter(None, pieces)).replace("[i]", "").replace("[/i]", "")

    parts = [marked.description_of(Reading(text=with_markup(run))) for run in reading.rest]
    return joined([part.marked for part in parts]), joined([part.held for part in parts])
