"""What a match tells its season, and how the season takes that in."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pydantic import Field

from roundkeeper.games import registry
from roundkeeper.games.protocol import TEAMS, Team
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import Match, PersonChange, Status
from roundkeeper.models import Json, Model
from roundkeeper.seasons.model import Member, Played, Season


class Figures(Model):
    """One person's figures in one match."""

    nick: str
    side: Team
    totals: dict[str, int] = Field(default_factory=dict)


class Result(Model):
    """A match as of one version. It holds no secret but the hashes of links."""

    match: str
    version: int
    status: Status
    starts_at: float | None
    round: int | None
    score: tuple[int, int] | None
    result: str | None
    is_given_up: bool
    ended: float | None
    changes: list[PersonChange]
    figures: dict[str, Figures]
    """By member. Empty until the match has ended."""


def result_of(match: Match, whole_log: Sequence[Entry], shown: Json | None) -> Result:
    """A match's result record. `shown` is the public state; the log is needed only once it has ended."""
    assert match.season
    closed = match.recent[-1].at if match.recent else match.last.at if match.last else match.created
    return Result(
        match=match.id,
        version=match.version,
        status=match.status,
        starts_at=match.starts_at,
        round=match.phase.round if match.phase else match.state and match.state["round"],
        score=registry.face(match.setup.game).measure(shown) if shown else None,
        result=match.result,
        is_given_up=any(entry.kind is Kind.FORFEITED for entry in whole_log),
        ended=closed if match.over else None,
        changes=match.season.changes,
        figures=_figures(match, whole_log) if match.result else {},
    )


def _figures(match: Match, log: Sequence[Entry]) -> dict[str, Figures]:
    """Each member's figures.

    Events have only nicks, so they are counted from one change of seat to the next.
    """
    assert match.season
    face, found = registry.face(match.setup.game), dict[str, Figures]()
    holders = [
        (person.nick, person.member or f"{match.id} {seat}") for seat, person in enumerate(match.seats)
    ]

    def add_up(since: int, until: int) -> None:
        totals = face.figures(
            [event for entry in log if since <= entry.seq < until for event in entry.events]
        )
        for (nick, member), person in zip(holders, match.seats, strict=True):
            own = found.setdefault(member, Figures(nick=nick, side=person.team or "a"))
            for name, number in totals.get(nick, {}).items():
                own.totals[name] = own.totals.get(name, 0) + number

    until = match.version + 1
    for change in reversed(match.season.changes):
        if change.seat is not None and change.what in ("renamed", "replaced"):
            add_up(change.seq, until)
            member = change.old_member if change.what == "replaced" else holders[change.seat][1]
            holders[change.seat] = change.old_nick, member or f"{match.id} {change.seat} {change.seq}"
            until = change.seq
    add_up(0, until)
    return found


def listen(season: Season, result: Result) -> None:
    """Take in a version of a match, unless it or a later one is known already."""
    played = next((one for one in season.matches() if one.id == result.match), None)
    if played is None or played.status == "erased" or result.version <= played.version:
        return
    for change in result.changes:
        if change.seq > played.version:
            _follow(season, played, change)
    is_being_moved = played.moved > (played.synced or 0) and result.round is None
    if not is_being_moved and (result.starts_at or result.status == "signup"):
        played.starts_at = result.starts_at
    for name in ("version", "status", "round", "score", "result", "is_given_up", "ended"):
        setattr(played, name, getattr(result, name))


def _follow(season: Season, played: Played, change: PersonChange) -> None:
    """Carry a change to a person in one match over to the rest of the season."""
    member, leaver = season.person(change.member), season.person(change.old_member)
    if change.what == "replaced":
        member = _call_up(season, played, change, member, leaver)
    if member is None or member.has_left:
        return
    if change.what == "withdrawn":
        strike_off(member)
    elif change.what == "reissued":
        member.link = change.link
    else:
        member.nick, member.names = change.nick, change.names
    season.revise(member.team)


def _call_up(
    season: Season, played: Played, change: PersonChange, member: Member | None, leaver: Member | None
) -> Member:
    """Put a substitute in the place of whoever went out, who then leaves the season."""
    if member is None:
        season.people.append(member := Member(id=change.member, nick=change.nick, link=change.link))
    elif member.team is None:
        season.revise()
    member.team, member.bot = played.teams[TEAMS.index(change.side or "a")], change.bot
    member.link = "" if member.bot else member.link
    if leaver and not leaver.has_left:
        member.role, member.captain, member.is_reserve = leaver.role, leaver.captain, leaver.is_reserve
        season.people.remove(member)
        season.people.insert(season.people.index(leaver), member)
        strike_off(leaver)
    else:
        member.is_reserve = True
    return member


def strike_off(member: Member) -> None:
    """Take a member out of the season. Their figures stay, under the last nick that they had."""
    member.has_left, member.link, member.names = True, "", []


@dataclass
class Career:
    """One person's figures over the season."""

    nick: str
    team: int
    matches: int = 0
    totals: Counter[str] = field(default_factory=Counter)


def careers(season: Season, results: Iterable[Result]) -> dict[str, Career]:
    """Each member's figures over the season. A replayed draw counts, and an annulled match does not."""
    by_match, found = {result.match: result for result in results}, dict[str, Career]()
    members = {member.id: member for member in season.people}
    for played in season.matches():
        if played.result and played.annulled is None and played.id in by_match:
            for member, own in by_match[played.id].figures.items():
                nick = members[member].nick if member in members else own.nick
                career = found.setdefault(member, Career(nick, played.teams[TEAMS.index(own.side)]))
                career.matches += 1
                career.totals.update(own.totals)
    return found
