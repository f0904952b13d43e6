"""A post on its way into a round: its key, its time, and what the master has decided about it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from roundkeeper.matches import tokens
from roundkeeper.matches.model import Match
from roundkeeper.models import Json, Model
from roundkeeper.text import EMOJI_STYLE, fold
from roundkeeper.threads.posts import Post

ENTER, SKIP = "enter", "skip"
DAY_SECONDS = 24 * 3600
MENDING_SECONDS = 5 * 60


class Draft(Model):
    """The table's form carries these from one request to the next, so nothing is stored before it counts."""

    key: str
    post: Post
    choice: str = ""
    """`ENTER`, `SKIP`, the name of a ruling that the post announces, or empty for what the table proposes."""
    by_hand: Json | None = None
    """The game's post as the master filled it in."""
    shown: str = ""
    """The `Row.stamp` that the master last saw."""


def key_of(post: Post, phase: str, shift: float = 0) -> str:
    """Who wrote in which minute, and then what they wrote: all that every layout of a forum shows alike."""
    minute = f"in {phase}" if post.posted is None else f"{(post.posted + shift) // 60:.0f}"
    author, words = fold(post.author), "".join(post.text.replace(EMOJI_STYLE, "").split())
    return f"{tokens.digest(author, minute, size=6)}.{tokens.digest(author, words, size=4)}"


def slot_of(key: str) -> str:
    """The part of a key that an edit leaves alone."""
    return key.partition(".")[0]


def words_of(key: str) -> str:
    """The part of a key that another zone or day leaves alone."""
    return key.partition(".")[2].partition(".")[0]


def drafts_of(posts: Iterable[Post], phase: str, known: Iterable[Draft] = ()) -> list[Draft]:
    """Pages that overlap give a post once."""
    drafts = {draft.key: draft for draft in known}
    for post in posts:
        drafts.setdefault(key := key_of(post, phase), Draft(key=key, post=post))
    return list(drafts.values())


@dataclass(frozen=True)
class Span:
    """The times that belong to the open phase."""

    start: float
    """From here to `opened` a post came too late for the last round, or before the first was set up."""
    opened: float
    deadline: float

    @classmethod
    def of(cls, match: Match) -> "Span":
        assert match.phase
        closings = [closed.at for closed in match.recent if closed.id.isdigit()]
        opened = match.phase.opened or (closings[-1] if closings else match.created)
        is_first = match.phase.id == str(match.first_round) and match.setup.pace == "daily"
        start = match.phase.deadline - DAY_SECONDS if is_first else match.phase.follows or opened
        # Some forums show no seconds.
        opened = max(opened - opened % 60, match.phase.follows or 0)
        return cls(min(start, opened), opened, match.deadline or math.inf)


def written_times(drafts: Sequence[Draft], edits: set[str], span: Span) -> list[float | None]:
    """An edit is a new post. Only a typo that was mended before anyone else wrote keeps its post's time.

    `edits` are the keys of the posts of which another version has been entered.
    """
    others = [span.deadline, *filter(None, (draft.post.posted for draft in drafts))]

    def written(draft: Draft) -> float | None:
        posted, edited = draft.post.posted, draft.post.edited
        if draft.key in edits or not posted:
            return edited and max(edited, posted or 0)
        if not edited or edited < posted:
            return posted
        is_mended = edited - posted <= MENDING_SECONDS and not any(posted < one <= edited for one in others)
        return posted if is_mended else edited

    return [written(draft) for draft in drafts]


def in_order(drafts: Sequence[Draft], times: Sequence[float | None]) -> list[tuple[Draft, float | None]]:
    """A post with no time stays behind the one above it, and an edit with none goes last."""
    places, above = [], 0.0
    for draft, time in zip(drafts, times, strict=True):
        above = draft.post.posted or above
        places.append(time or (math.inf if draft.post.posted else above))
    return [(drafts[index], times[index]) for index in sorted(range(len(drafts)), key=places.__getitem__)]
