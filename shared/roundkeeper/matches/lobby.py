"""Before the first round: signing up, picking the teams, and the start."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from roundkeeper import limits
from roundkeeper.games.dice import commitment
from roundkeeper.games.protocol import TEAMS, Entrant, Team
from roundkeeper.matches import roster
from roundkeeper.matches.inputs import Name, Sloppy
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.model import Person
from roundkeeper.matches.turn import Turn, find_person
from roundkeeper.models import Input
from roundkeeper.refusal import Refused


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


def dismiss(turn: Turn, someone: Someone) -> None:
    """Strike off someone who has no seat."""
    person = turn.match.reserve.pop(find_person(turn.match.reserve, someone.nick))
    turn.log(Kind.DISMISSED).nick = person.nick


def line_up(turn: Turn, wanted: LineUp) -> None:
    """Teams may be unfinished until the start. Whoever is not named keeps their place."""
    _in_lobby(turn)
    for place in wanted.players:
        person = turn.match.reserve[find_person(turn.match.reserve, place.nick)]
        person.team, person.captain = place.team, place.captain
        person.role = roster.read_role(turn.game, person.nick, place.role)
    turn.log(Kind.LINED_UP)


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


def start(turn: Turn) -> None:
    _in_lobby(turn)
    match = turn.match
    roster.check_teams(turn.game, match.reserve, match.setup.teams)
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
    turn.open_phase(turn.now)
    roll_call = [entrant.plain() for entrant in entrants]
    turn.log(Kind.STARTED, roster=roll_call, commitment=commitment(match.match_seed)).phase = match.current


def _in_lobby(turn: Turn) -> None:
    if turn.match.status != "signup":
        raise Refused("match_over" if turn.match.over else "already_started")
