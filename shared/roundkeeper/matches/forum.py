"""What a match remembers of its forum thread: the address, the zone, and who the authors are."""

from collections.abc import Mapping

from pydantic import Field

from roundkeeper.matches import tokens
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.model import Match, WayOfFollowing
from roundkeeper.matches.turn import Turn
from roundkeeper.models import Input
from roundkeeper.refusal import Refused
from roundkeeper.text import find_name, fold

AUTHORS_KEPT = 200
BYSTANDER = ""


class Spoilers(Input):
    spoilers: bool = Field(description="Whether the forum has the `[spoiler]` tag.")


def _author_digest(author: str) -> str:
    return tokens.digest(fold(author), size=6)


def named(match: Match, author: str) -> str | None:
    """Who the master said this author is: a nick or `BYSTANDER`.

    None if unnamed, or if that nick has left.
    """
    nick = match.forum.authors.get(_author_digest(author))
    return nick if nick in (BYSTANDER, *(person.nick for person in match.seats)) else None


def is_nick(match: Match, author: str) -> bool:
    return find_name([person.nick for person in match.seats], author) is not None


def seat_of(match: Match, author: str) -> int | None:
    nicks = [person.nick for person in match.seats]
    seat, nick = find_name(nicks, author), named(match, author)
    return nicks.index(nick) if seat is None and nick else seat


def follow_new_nick(match: Match, old: str, new: str) -> None:
    """Point a renamed player's forum names at the new nick. The old nick becomes one of those names."""
    authors = {digest: new if nick == old else nick for digest, nick in match.forum.authors.items()}
    match.forum.authors = authors | {_author_digest(old): new}


def inherit_authors(match: Match, earlier: Match) -> None:
    """Give a season's new match the forum names that its people had in an earlier one, old nicks included."""
    nicks = {person.member: person.nick for person in match.everyone if person.member}
    now = {person.nick: nicks[person.member] for person in earlier.everyone if person.member in nicks}
    renamed = {_author_digest(old): new for old, new in now.items() if old != new}
    known = {digest: now[nick] for digest, nick in earlier.forum.authors.items() if nick in now}
    match.forum.authors = dict(list((match.forum.authors | known | renamed).items())[-AUTHORS_KEPT:])


def remember(
    turn: Turn, url: str | None, timezone: str | None, authors: Mapping[str, str | None] | None = None
) -> None:
    """Store the thread's address, its time zone, and who its authors are.

    None leaves the address or the zone as it is. An author given as None is forgotten.
    """
    forum = turn.match.forum
    before = forum.model_copy(deep=True)
    forum.url = forum.url if url is None else url
    if timezone is not None:
        forum.timezone = "" if timezone == turn.match.setup.timezone else timezone
    for author, nick in (authors or {}).items():
        forum.authors.pop(_author_digest(author), None)
        if nick is not None:
            forum.authors[_author_digest(author)] = nick and turn.match.seats[turn.seat_of(nick)].nick
    forum.authors = dict(list(forum.authors.items())[-AUTHORS_KEPT:])
    if forum != before:
        turn.log(Kind.FORUM_NOTED)


def set_following(
    turn: Turn, way: WayOfFollowing, url: str | None = None, timezone: str | None = None
) -> None:
    if way and turn.match.over:
        raise Refused("match_over")
    remember(turn, url, timezone)
    if way != turn.match.forum.following:
        turn.match.forum.following = way
        if turn.match.phase:
            turn.match.phase.wait_cause = None
        turn.log(Kind.FORUM_NOTED)


def set_spoilers(turn: Turn, spoilers: bool) -> None:
    if turn.match.forum.spoilers != spoilers:
        turn.match.forum.spoilers = spoilers
        turn.log(Kind.SPOILERS_SET)
