"""Adding what a reading or a paste showed to the inbox: new posts, edits, and posts that have vanished."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from roundkeeper import limits
from roundkeeper.games.protocol import Team
from roundkeeper.matches import entries
from roundkeeper.matches.model import Match
from roundkeeper.text import find_name
from roundkeeper.threads import authors
from roundkeeper.threads.inbox import FLAWS_OF_WORDS, Inbox, Received, Version
from roundkeeper.threads.keys import keys_of, slot_of, squeezed, words_of
from roundkeeper.threads.posts import MOST_POSTS, Post, ThreadRefused
from roundkeeper.threads.span import Span


@dataclass(frozen=True)
class Batch:
    """The posts that one reading of a topic, or one paste, showed."""

    posts: Sequence[Post]
    at: float
    topic: str = ""
    """The address of a followed topic. Empty for what a master hands over."""
    team: Team | None = None
    """Whose closed topic it is."""
    whole: bool = False
    """Whether it holds every post since the round's start, so that one which it lacks has vanished."""
    in_time: bool = False
    """Whether it is the reading at the deadline, for which an edit that the forum did not time is timely."""


@dataclass(frozen=True)
class Accounts:
    """The forum names of the referee, whose posts are never read, and of the masters, who may announce."""

    referee: Sequence[str] = ()
    masters: Sequence[str] = ()


def receive(inbox: Inbox, match: Match, batch: Batch) -> list[Received]:
    """Change the inbox, and give its post for each of the batch's. Pages that overlap give a post once."""
    span = Span.of(match)
    posts = [
        part
        for post in batch.posts
        if post.is_guest or find_name(inbox.facts.referee, post.author) is None
        for part in _by_round(_clipped(post), span.start)
        if not (batch.topic and part.posted and not span.may_hold(part.posted))
        if not (batch.topic and part.posted and part.posted < inbox.facts.earlier_end)
    ]
    posts = list({(post.id, keys_of(post, match.current)[0]): post for post in posts}.values())
    found = []
    for post, known in zip(posts, _recognised(inbox.posts, posts, match, batch), strict=True):
        received = known or _new(inbox, post, match, batch)
        if received is None:
            continue
        if known:
            _update(known, post, match, batch, span)
        if batch.topic:
            received.topic, received.team, received.is_vanished = batch.topic, batch.team, False
            authors.tie_at_first_post(inbox.facts, match, received)
        found.append(received)
    if batch.topic and batch.whole:
        shown = {one.key for one in found}
        for one in inbox.posts:
            if one.topic == batch.topic and (one.latest.post.posted or 0) >= span.start:
                one.is_vanished = one.key not in shown
    return list({one.key: one for one in found}.values())


def _clipped(post: Post) -> Post:
    """The post, cut to the length that a record can hold, which is still too long for any game."""
    room = limits.INBOX_POST_LENGTH
    kept: dict[str, object] = {"author": post.author[: limits.NAME_LENGTH], "cut": post.cut[:room]}
    if len(post.text) > room:
        kept |= {"text": post.text[:room], "added": [], "italics": [], "former_text": None}
    return post.model_copy(update=kept)


def _by_round(post: Post, start: float) -> Iterator[Post]:
    """Split a post at `start`: what the forum has joined to an earlier round's post is a post of this one."""
    old = post.before(start) if post.posted and post.posted < start else post
    yield old
    if added := post.added[len(old.added) :]:
        first, *later = added
        changes = {"text": post.text.removeprefix(old.text).strip(), "posted": first.at, "added": later}
        edit = {"is_edited": bool(later), "edited": later[-1].at if later else None, "former_text": None}
        yield post.model_copy(update=changes | edit | {"id": post.id and f"{post.id}+{first.at}"})


def _recognised(
    stored: Sequence[Received], posts: Sequence[Post], match: Match, batch: Batch
) -> list[Received | None]:
    """The stored post that each one is, by the surest likeness first. None is taken twice."""
    keys = [keys_of(post, match.current) for post in posts]
    start = Span.of(match).start

    def by_words(one: Received) -> list[str]:
        """Know a post by its words alone, for the same page pasted again in another zone."""
        is_open = not one.topic and not any(entries.was_entered(match, key) for key in one.keys)
        is_recent = one.latest.seen >= start
        return [words_of(one.latest.keys[0])] if is_open and is_recent and not batch.topic else []

    def by_account(one: Received) -> list[str]:
        """Know a post by its id and time, for an author who has changed their name on the forum."""
        post = one.latest.post
        return [f"{one.topic} {post.id} {post.posted}"] if post.id else []

    likenesses: list[tuple[Callable[[Received], Sequence[str]], Callable[[int], Sequence[str]]]] = [
        (by_account, lambda n: [f"{batch.topic} {posts[n].id} {posts[n].posted}"]),
        (lambda one: list(one.keys), lambda n: keys[n]),
        (lambda one: [slot_of(one.latest.keys[0])], lambda n: [slot_of(keys[n][0])]),
        (by_words, lambda n: [words_of(keys[n][0])]),
    ]
    found: list[Received | None] = [None] * len(posts)
    taken: set[str] = set()
    for of_stored, of_post in likenesses:
        index: dict[str, list[Received]] = {}
        for one in stored:
            for mark in of_stored(one):
                index.setdefault(mark, []).append(one)
        for n, post in enumerate(posts):
            alike = (one for mark in of_post(n) for one in index.get(mark, ()) if one.key not in taken)
            if not found[n] and (same := next((one for one in alike if _may_be(one, post)), None)):
                found[n] = same
                taken.add(same.key)
    return found


def _may_be(one: Received, post: Post) -> bool:
    return not (one.latest.post.id and post.id) or one.latest.post.id == post.id


def _new(inbox: Inbox, post: Post, match: Match, batch: Batch) -> Received | None:
    """Add a new post to the inbox. None for a double, or a bystander's once a followed inbox is full."""
    key = keys_of(post, match.current)[0]
    if any(key == one.key for one in inbox.posts):
        return None
    if len(inbox.posts) >= 2 * MOST_POSTS and not batch.topic:
        raise ThreadRefused("too_many", limit=MOST_POSTS)
    if len(inbox.posts) >= 2 * MOST_POSTS and not authors.may_play(match, post.author):
        return None
    first, *later = _stages(post)
    version = Version(number=1, keys=keys_of(first, match.current), post=first, seen=batch.at)
    received = Received(
        key=key, place=max((one.place for one in inbox.posts), default=0) + 1, versions=[version]
    )
    if batch.topic and post.posted and post.posted < (start := Span.of(match).start):
        received.corrected_time = start
    for stage in later:
        _add_version(received, stage, match, batch, stage.edited)
    inbox.posts.append(received)
    return received


def _stages(post: Post) -> list[Post]:
    """The post as it was before each part that the forum joined to it, and as it is."""
    earlier = (post.before(part.at) for part in post.added if part.at)
    return list({one.text: one for one in [*earlier, post]}.values())


def _update(received: Received, post: Post, match: Match, batch: Batch, span: Span) -> None:
    latest, keys = received.latest, keys_of(post, match.current)
    mark, known_mark = _minute(post.edited), _minute(latest.post.edited)
    if _has_same_words(latest, post, keys, is_marked_anew=mark > known_mark):
        latest.keys = list(dict.fromkeys([*latest.keys, *keys]))[: limits.INBOX_VERSIONS]
        if _is_better_copy(post, latest.post):
            # A mark that comes with no new words tells nothing, and a second paste may be in another zone.
            is_retimed = slot_of(keys[0]) != slot_of(latest.keys[0])
            kept = {} if is_retimed else latest.post.model_dump(include={"is_edited", "edited"})
            latest.post = post.model_copy(update=kept)
            latest.keys.sort(key=lambda key: key != keys[0])
        return
    has_earlier_words = not received.keys.isdisjoint(keys)
    is_older_copy = mark < known_mark and (post.edited or has_earlier_words)
    # Without a later mark, a paste neither brings back earlier words nor overrules a followed topic.
    if is_older_copy or (not batch.topic and mark <= known_mark and (has_earlier_words or received.topic)):
        return
    for stage in _stages(post):
        if _minute(stage.edited) > known_mark:
            _add_version(received, stage, match, batch, stage.edited)
        elif stage is post:
            at = min(batch.at, span.deadline - 1) if batch.in_time else batch.at
            _add_version(received, stage, match, batch, at)


def _minute(time: float | None) -> float:
    return (time or 0) // 60


def _has_same_words(version: Version, post: Post, keys: Sequence[str], *, is_marked_anew: bool) -> bool:
    """Whether the post says the same as this version, but for a signature that plain text may keep."""
    if {*map(words_of, keys)} & {*map(words_of, version.keys)}:
        return True
    shorter, longer = sorted((post, version.post), key=lambda one: len(one.text))
    has_extra = longer.is_open_ended or any(flaw in FLAWS_OF_WORDS for flaw in longer.flaws)
    return has_extra and not is_marked_anew and squeezed(shorter.text) in squeezed(longer.text)


def _is_better_copy(post: Post, known: Post) -> bool:
    def flaws(one: Post) -> tuple[int, bool]:
        return len(one.flaws) + one.is_open_ended + (one.posted is None), not one.id

    return flaws(post) <= flaws(known)


def _add_version(received: Received, post: Post, match: Match, batch: Batch, at: float | None) -> None:
    number, keys = received.latest.number + 1, keys_of(post, match.current)
    # A mark with no seconds may seem older than the version that it replaces.
    at = at and max(at, received.latest.edited or 0)
    received.versions.append(Version(number=number, keys=keys, post=post, seen=batch.at, edited=at))
    deadline = Span.of(match).deadline

    def is_needed(version: Version) -> bool:
        """Whether a version must be kept: the latest, the last timely one or the last entered."""
        timely = [one for one in received.versions if (one.edited or 0) < deadline]
        entered = [one for one in received.versions if entries.was_entered(match, one.keys[0])]
        return any(version is one for one in (received.latest, *timely[-1:], *entered[-1:]))

    while len(received.versions) > limits.INBOX_VERSIONS:
        received.versions.remove(next(one for one in received.versions if not is_needed(one)))
