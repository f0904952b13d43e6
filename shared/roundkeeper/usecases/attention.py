"""What a match needs from a person. The console's first screen and the overview both show it.

A new kind of need is a function in `SOURCES`. Nothing is stored, so a need ends as soon as its cause does.
"""

from collections.abc import Callable, Iterable, Iterator

from roundkeeper.following import record
from roundkeeper.limits import OVERDUE_SECONDS
from roundkeeper.links import season_folder
from roundkeeper.matches import agenda, people
from roundkeeper.matches.model import Channel, Match, Setup
from roundkeeper.services import Services
from roundkeeper.store import inbox
from roundkeeper.store.matches import Stored
from roundkeeper.store.overview import Need
from roundkeeper.store.seasons import StoredSeason
from roundkeeper.usecases import channels
from roundkeeper.words import Words

Source = Callable[[Services, Stored, Match], Iterable[Need]]


def overdue_since(stored: Stored, match: Match, now: float) -> float | None:
    """Since when the match's work has been overdue, or None.

    A deadline counts whatever the due index says, so that a match which fell out of it is found too.
    """
    times = (stored.due, agenda.opens_at(match), agenda.closes_at(match, 0))
    return min((time for time in times if time and time < now - OVERDUE_SECONDS), default=None)


def _of_referee(services: Services, stored: Stored, match: Match) -> Iterator[Need]:
    now = services.clock.now()
    if stored.failures:
        yield Need(words="need.failing", is_failure=True)
    elif since := overdue_since(stored, match, now):
        yield Need(words="need.overdue", details={"n": int(now - since) // 60}, is_failure=True)


def _of_people(services: Services, stored: Stored, match: Match) -> Iterator[Need]:
    if match.over:
        return
    if match.missed_start:
        yield Need(words="need.missed_start", section="#line_up")
    elif match.season and match.status == "signup":
        yield Need(words="need.no_start")
    lists = {
        "people.asking_to_leave": [person.nick for person in match.seats if person.asks_to_leave],
        "need.frozen": people.frozen(match),
    }
    for words, nicks in lists.items():
        if nicks:
            yield Need(words=words, details={"nicks": ", ".join(nicks)}, section="/people#substitute")


def _of_chats(services: Services, stored: Stored, match: Match) -> Iterator[Need]:
    return _of_channels(services, match.id, match.channels, match.setup)


def _of_channels(services: Services, folder: str, chats: Iterable[Channel], setup: Setup) -> Iterator[Need]:
    for channel in chats:
        if problem := channels.problem(services, folder, channel):
            yield Need(
                words=f"need.channel_{problem}",
                details={"name": channel.label or Words(setup.language)(f"channel.kind_{channel.kind}")},
                section=f"/channels?history={channel.id}#channel-{channel.id}",
            )


def _of_inbox(services: Services, stored: Stored, match: Match) -> Iterator[Need]:
    """The inbox's needs: doubts that wait for the master, and entered posts that have left the forum."""
    if match.setup.moves != "forum" or match.phase is None or match.over:
        return
    posts = inbox.posts(services.table, match.id, match.phase.round)
    read = [(one, one.outcome) for one in posts if one.outcome]
    is_attended = match.forum.following != "unattended"
    if n := sum(last.state == "waiting" and (is_attended or last.needs_master) for _, last in read):
        yield Need(words="inbox.need_doubts", details={"n": n}, section="/inbox")
    if gone := {last.player or "" for one, last in read if one.is_vanished and last.state == "entered"} - {
        ""
    }:
        yield Need(words="inbox.need_vanished", details={"nicks": ", ".join(sorted(gone))}, section="/inbox")


def _of_forum(services: Services, stored: Stored, match: Match) -> Iterator[Need]:
    if (
        not match.forum.following
        or match.over
        or not (following := record.key(match.id).read(services.table))
    ):
        return
    problems = [problem for topic in following.topics for problem in following.problems_of(topic)]
    if any(topic.is_public for topic in following.topics):
        problems.append(record.Problem(key="following.has_public"))
    for problem in {problem.key: problem for problem in problems}.values():
        yield Need(words=problem.key, details=problem.details, section="/following")


SOURCES: tuple[Source, ...] = (_of_referee, _of_forum, _of_people, _of_inbox, _of_chats)


def needs(services: Services, stored: Stored) -> list[Need]:
    match = stored.match
    return [need for source in SOURCES for need in source(services, stored, match)] if match else []


def of_season(services: Services, stored: StoredSeason) -> Iterator[Need]:
    """A season's needs: overdue work and failing channels. Its overview row has the director's rulings."""
    if (due := stored.due()) and due < services.clock.now() - OVERDUE_SECONDS:
        yield Need(words="need.season_overdue", is_failure=True)
    if season := stored.season:
        yield from _of_channels(services, season_folder(season.id), season.channels, season.setup)
