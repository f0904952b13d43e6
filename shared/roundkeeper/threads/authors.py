"""Who wrote a post: the player of that name or forum account, or one whose nick is only like it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from urllib.parse import urlsplit

from roundkeeper.matches import forum
from roundkeeper.matches.model import Match
from roundkeeper.threads.inbox import ForumFacts, Received, Tie

LIKENESS = 0.8
DOUBTS = ("guess", "other_account")
"""The codes of the doubts about an author, which only a master can settle."""


@dataclass(frozen=True)
class Author:
    seat: int | None = None
    doubt: str = ""
    """One of `DOUBTS`."""


class Authors:
    """The authors of one round's posts."""

    def __init__(self, match: Match, facts: ForumFacts, posts: Iterable[Received]) -> None:
        self._match, self._tied = match, _tied_seats(facts, match)
        self._guesses = _guesses(match, {one.latest.post.author for one in posts})

    def of(self, received: Received) -> Author:
        account, name = _account(received), received.latest.post.author
        if account in self._tied:
            return Author(self._tied[account])
        seat = forum.seat_of(self._match, name)
        if seat is None:
            return Author(self._guesses[name], "guess") if name in self._guesses else Author()
        return Author(seat, "other_account" if _has_account(self._tied, seat, account) else "")


def may_play(match: Match, name: str) -> bool:
    return forum.seat_of(match, name) is not None


def tie_at_first_post(facts: ForumFacts, match: Match, received: Received) -> None:
    seat, account = forum.seat_of(match, received.latest.post.author), _account(received)
    tied = _tied_seats(facts, match)
    if seat is not None and account not in tied and not _has_account(tied, seat, account):
        tie(facts, match, received, seat)


def tie(facts: ForumFacts, match: Match, received: Received, seat: int) -> None:
    """Note that the post's forum account, if it has one, belongs to the player in this seat."""
    if account := _account(received):
        facts.ties[account] = Tie(match.seats[seat].nick, match.version)


def untie(facts: ForumFacts, received: Received) -> None:
    facts.ties.pop(_account(received), None)


def _account(received: Received) -> str:
    post = received.latest.post
    is_known = received.topic and post.user_id and not (post.is_guest or post.is_masked)
    return f"{urlsplit(received.topic).netloc}/{post.user_id}" if is_known else ""


def _tied_seats(facts: ForumFacts, match: Match) -> dict[str, int]:
    """The seat of each tied forum account. A tie follows a new nick, and ends with a substitution."""
    seats = {person.nick: seat for seat, person in enumerate(match.seats)}
    nicks = {account: match.nick_since(*tied) for account, tied in facts.ties.items()}
    return {account: seats[nick] for account, nick in nicks.items() if nick in seats}


def _has_account(tied: dict[str, int], seat: int, beside: str) -> bool:
    """Whether the seat has an account on the same forum as this one."""
    host = beside.partition("/")[0]
    return bool(beside) and any(one == seat and key.partition("/")[0] == host for key, one in tied.items())


def _guesses(match: Match, authors: set[str]) -> dict[str, int]:
    """The seat for each unknown author who is like exactly one player, and that one has written nothing."""
    seats = {author: forum.seat_of(match, author) for author in authors}
    silent = [
        seat for seat, person in enumerate(match.seats) if seat not in seats.values() and not person.bot
    ]
    unknown = (
        author for author, seat in seats.items() if seat is None and forum.named(match, author) is None
    )
    alike = {
        author: [seat for seat in silent if _is_like(author, match.seats[seat].nick)] for author in unknown
    }
    return {author: found[0] for author, found in alike.items() if len(found) == 1}


def _is_like(author: str, nick: str) -> bool:
    """Whether an author's name is like a nick, as «Ежик» is like «Ёжик», and «Аня» like «Аня Снегова»."""
    one, other = (re.findall(r"[^\W_]+", name.casefold().replace("ё", "е")) for name in (author, nick))
    if not (one and other):
        return False
    matcher = SequenceMatcher(None, "".join(one), "".join(other))
    is_part = set(one) <= set(other) or set(other) <= set(one)
    return is_part or (matcher.quick_ratio() >= LIKENESS and matcher.ratio() >= LIKENESS)
