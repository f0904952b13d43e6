"""Before the first round: signing up, picking the teams, and the start."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from roundkeeper import limits
from roundkeeper.games.dice import commitment
from roundkeeper.games.protocol import TEAMS, Entrant, Team
from roundkeeper.matches import roster
from roundkeeper.matches.inputs import Name, Ruling, Sloppy
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.model import Person
from roundkeeper.matches.timing import future_time
from roundkeeper.matches.turn import Turn, find_person
from roundkeeper.models import Input, Time
from roundkeeper.refusal import Refused
from roundkeeper.times import stamp

PUNCTUAL_SECONDS = 10
"""A first round that opens within this of its time has the deadline that was announced for it."""


class SignUp(Input):
    nick: str
    role: Name | None = None


class Newcomer(SignUp):
    names: list[Name] = Field(
        default_factory=list,
        max_length=4 * limits.OTHER_NAMES,
        description="Other names that posts call them by.",
    )
    captain: bool = False
    bot: bool = False


class Place(Input):
    nick: str
    team: Annotated[Team | None, Sloppy] = Field(None, description="Null keeps the person in reserve.")
    role: Name | None = None
    captain: bool = False


class LineUp(Input):
    players: list[Place] = Field(max_length=limits.PEOPLE)


class Someone(Input):
    nick: str


class NewStart(Ruling):
    starts_at: Time


def enrol(turn: Turn, newcomer: Newcomer, team: Team | None = None) -> Person:
    match = turn.match
    if len(match.everyone) >= limits.PEOPLE:
        raise Refused("too_many", "people", limit=limits.PEOPLE)
    nick = roster.new_nick(newcomer.nick, match.everyone)
    person = Person(
        nick=nick,
        names=roster.other_names(newcomer.names, nick, match.everyone),
        tokens=[] if newcomer.bot else [turn.issue(f"player:{nick}")],
        team=team,
        role=roster.read_role(turn.game, nick, newcomer.role),
        captain=newcomer.captain,
        bot=newcomer.bot,
    )
    match.reserve.append(person)
    return person


def join(turn: Turn, newcomer: Newcomer) -> None:
    """Sign up, or be added by the master. After the start that is as a reserve."""
    if turn.match.over:
        raise Refused("match_over")
    person = enrol(turn, newcomer)
    person.seen = turn.caller.role == "guest"
    turn.log(Kind.JOINED).nick = person.nick


def line_up(turn: Turn, wanted: LineUp) -> None:
    """Set the teams before the start. Whoever is not named keeps their place."""
    assign(turn, wanted)
    keep_playable(turn)
    turn.log(Kind.LINED_UP)


def assign(turn: Turn, wanted: LineUp) -> None:
    """Give people their teams and roles, whether or not those teams can play."""
    _in_lobby(turn)
    for place in wanted.players:
        person = turn.match.reserve[find_person(turn.match.reserve, place.nick)]
        roster.check_side(person, place.team, turn.match.setup.teams)
        person.team, person.captain = place.team, place.captain
        person.role = roster.read_role(turn.game, person.nick, place.role)
        if person.member and person.team and not person.plays_for:
            from roundkeeper.matches import in_season  # Imported late, since a post does not need it.

            in_season.note(turn, "replaced", person)


def keep_playable(turn: Turn) -> None:
    """Refuse a scheduled match's teams if they cannot play, unless people are still signing up."""
    match = turn.match
    if match.status == "scheduled" and match.invitation is None:
        roster.check_teams(turn.game, match.reserve, match.setup.teams)


def add_bots(turn: Turn, names: Sequence[str]) -> None:
    """Fill the empty seats. Whoever has no role, or one that earlier players have filled, gets a free one."""
    _in_lobby(turn)
    people = turn.match.reserve
    teams = {team: [person for person in people if person.team == team] for team in TEAMS}
    seats: Sequence[str | None] = turn.game.roles or [None] * max(1, *map(len, teams.values()))
    nicks = roster.bot_nicks(names, [person.nick for person in people])
    for team, members in teams.items():
        free, unplaced = list(seats), []
        for person in members:
            if person.role in free:
                free.remove(person.role)
            else:
                unplaced.append(person)
        for person in unplaced[: len(free)]:
            person.role = free.pop(0)
        for role in free:
            enrol(turn, Newcomer(nick=next(nicks), role=role, bot=True), team)
    turn.log(Kind.LINED_UP)


def schedule(turn: Turn, starts_at: float | None) -> None:
    turn.match.starts_at, turn.match.missed_start = starts_at, False
    keep_playable(turn)


def move_start(turn: Turn, ruling: NewStart) -> None:
    """Set or move the time at which the first round opens by itself."""
    _in_lobby(turn)
    starts_at = future_time(turn, ruling.starts_at)
    if starts_at != turn.match.starts_at:
        schedule(turn, starts_at)
        turn.log(Kind.START_MOVED, ruling.reason, starts_at=stamp(starts_at))


def cancel_start(turn: Turn, ruling: Ruling) -> None:
    """Take the start time back, so that the match waits for its master."""
    _in_lobby(turn)
    if turn.match.starts_at is not None:
        schedule(turn, None)
        turn.log(Kind.START_MOVED, ruling.reason, starts_at=None)


def start_on_time(turn: Turn) -> None:
    """The referee's start. If the sign-up has not made teams that can play, it is left to the master."""
    match = turn.match
    try:
        roster.check_teams(turn.game, match.reserve, match.setup.teams)
    except Refused:
        match.starts_at, match.missed_start = None, True
        turn.log(Kind.START_MISSED)
    else:
        start(turn)


def start(turn: Turn) -> None:
    _in_lobby(turn)
    match, since = turn.match, turn.now
    roster.check_teams(turn.game, match.reserve, match.setup.teams)
    if match.starts_at is not None:
        is_punctual = 0 <= turn.now - match.starts_at <= PUNCTUAL_SECONDS
        match.starts_at = since = match.starts_at if is_punctual else turn.now
    match.missed_start = False
    entrants = []
    for team in TEAMS:
        members = [person for person in match.reserve if person.team == team]
        captain = next((person for person in members if person.captain), members[0])
        captain.captain = turn.game.has_captains
        match.seats += members
        entrants += [Entrant(nick=p.nick, team=team, role=p.role, captain=p.captain) for p in members]
    match.reserve = [person for person in match.reserve if person.team is None]
    turn.state = turn.game.start(turn.rules, entrants)
    match.first_round = turn.state.round
    turn.open_phase(since)
    roll_call = [entrant.plain() for entrant in entrants]
    turn.log(Kind.STARTED, roster=roll_call, commitment=commitment(match.match_seed)).phase = match.current


def _in_lobby(turn: Turn) -> None:
    if not turn.match.in_lobby:
        raise Refused("match_over" if turn.match.over else "already_started")
