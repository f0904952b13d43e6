"""What a game tells the commentary: the moments of a phase, and the awards of a match.

Both are facts with no language. The referee chooses among them, and words each with one line of an entry in
the game's `words/`. An entry has a line for each way to say it, with the facts as placeholders:

- `{player}` is a fact as it is. A list of nicks is joined with "and".
- `{player:acc}` is a nick in a Russian case: gen, dat, acc or ins. The line is used only if the dictionary is
  sure of the nick, so every entry needs lines without cases.
- `{damage:points}` is the words `phrase.points_VALUE` if there are any, or else the plural `phrase.points`,
  which gets the number as `n`, and spelled out as `word`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

Fact = str | int | Sequence[str]
FILLER = 10
"""A highlight that weighs less is told only to bring the commentary up to three sentences."""


@dataclass(frozen=True)
class Highlight:
    """One sentence of commentary: `commentary.KIND`. The heaviest with a `headline.KIND` heads the report."""

    kind: str
    weight: int
    """Up to 100, which is for the end of the match."""
    facts: Mapping[str, Fact]
    team: str | None = None
    """The team that gains by it, if it is something that happened on the field. The match's deciding
    moments are chosen among those."""


@dataclass(frozen=True)
class Award:
    """A title, `award.KIND`, and the figures that earn it, `award.KIND_for`."""

    kind: str
    nicks: Sequence[str]
    facts: Mapping[str, Fact]


def of_players(
    kind: str, weight: int, nicks: Sequence[str], team: str | None = None, **facts: Fact
) -> Highlight:
    """A highlight about players: `KIND` with a `player`, or `KIND_several` with `players`."""
    if len(nicks) == 1:
        return Highlight(kind, weight, {"player": nicks[0], **facts}, team)
    return Highlight(f"{kind}_several", weight, {"players": nicks, **facts}, team)


def names(highlight: Highlight) -> set[str]:
    """The texts among a highlight's facts, which include every nick that it mentions."""
    lists = (
        [fact] if isinstance(fact, str) else fact
        for fact in highlight.facts.values()
        if not isinstance(fact, int)
    )
    return {text for texts in lists for text in texts}


def best(scores: Mapping[str, float]) -> list[str]:
    """The one or two with the highest score. Nobody stands out if more share it, or it is not above 0."""
    top = max(scores.values(), default=0)
    leaders = [nick for nick, score in scores.items() if score == top]
    return leaders if top > 0 and len(leaders) <= 2 else []
