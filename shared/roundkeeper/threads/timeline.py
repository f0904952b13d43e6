"""The versions of the inbox's posts in the order in which they were written."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from roundkeeper.threads.history import History, is_of
from roundkeeper.threads.inbox import Received, Version
from roundkeeper.threads.span import Span

MENDING_SECONDS = 5 * 60
CLOCK_SKEW_SECONDS = 120
"""By how much a followed forum's clock may be ahead of ours."""


@dataclass(frozen=True)
class Stage:
    """One version of a post that has yet to be looked at."""

    received: Received
    version: Version
    written: float | None
    is_last: bool
    """Whether it is the version that the post's row shows."""


def stages(
    posts: Sequence[Received], history: History, span: Span, phase: str, *, whole: bool
) -> list[Stage]:
    """The posts' versions in the order of writing. With `whole`, a post has only its latest version.

    A post with no time stays behind the one above it, and an edit with none goes last.
    """
    others = [span.deadline, *filter(None, (one.posted for one in posts))]
    placed, above = [], 0.0
    for one in sorted(posts, key=lambda one: one.place):
        above = one.posted or above
        place = 0.0
        for stage in _of_post(one, history, others, phase, whole=whole):
            place = max(place, stage.written or (math.inf if one.posted else above))
            placed.append((place, _number(one), stage))
    return [stage for *_, stage in sorted(placed, key=lambda one: one[:2])]


def _number(received: Received) -> int:
    """A post's place in the forum's own order, for posts of the same minute."""
    number = received.latest.post.id
    return int(number) if number.isdecimal() and len(number) < 20 else received.place


def _of_post(
    one: Received, history: History, others: Sequence[float], phase: str, *, whole: bool
) -> Iterator[Stage]:
    """One post's stages.

    After a late edit the last timely version stands, unless the master takes the edit.
    """
    entered, deadline = history.entered(one), others[0]
    done = max((v.number for v in one.versions if entered and is_of(entered, v)), default=0)
    is_edit = bool(entered and not done)
    timed = [(v, _not_ahead(one, v, _written(one, v, others, is_edit=is_edit))) for v in one.versions]
    chosen = one.choice.version if one.choice and one.choice.phase == phase else 0
    wanted = [pair for pair in timed if (pair[1] or 0) < deadline or pair[0].number <= max(chosen, done)]
    *earlier, (last, time) = timed[-1:] if whole else wanted or timed[-1:]
    yield from (Stage(one, version, at, False) for version, at in earlier if version.number > done)
    if last.number == done and (entry := history.last_post(one)):
        # An edit of words alone leaves the post where its move was made.
        time = next((at for version, at in reversed(timed) if is_of(entry, version)), time)
    yield Stage(one, last, time, True)


def _written(one: Received, version: Version, others: Sequence[float], *, is_edit: bool) -> float | None:
    """When a version counts as written: an edit at its own time, as a new post.

    Only a typo that was mended before anyone else wrote keeps its post's time. `is_edit` says that a version
    has been entered which the inbox has not seen.
    """
    posted, edited = one.posted, version.edited or version.post.edited
    if one.corrected_time and not version.edited:
        return one.corrected_time
    if is_edit and not edited and one.topic:
        return version.seen
    if is_edit or version.edited or not posted:
        return edited and max(edited, posted or 0)
    if not edited or edited < posted:
        return posted
    is_mended = edited - posted <= MENDING_SECONDS and not any(posted < time <= edited for time in others)
    return posted if is_mended else edited


def _not_ahead(one: Received, version: Version, time: float | None) -> float | None:
    return version.seen if one.topic and time and 0 < time - version.seen <= CLOCK_SKEW_SECONDS else time
