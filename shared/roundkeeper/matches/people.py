"""Who takes part: substitutes, withdrawals, links and co-masters."""

from pydantic import Field

from roundkeeper import limits
from roundkeeper.games import registry
from roundkeeper.games.steps import Step
from roundkeeper.matches import in_season, lobby, roster
from roundkeeper.matches.inputs import Name, Ruling
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.model import Match, Person
from roundkeeper.matches.turn import Turn, find_person
from roundkeeper.models import Input
from roundkeeper.refusal import Refused
from roundkeeper.text import find_name


class Substitution(Ruling):
    out: str
    newcomer: str = Field(alias="in", description="A new nick, or that of a reserve.")
    bot: bool = False
    thaw: bool = Field(False, description="Bring the seat back into play, if it is frozen.")


class Withdrawal(Ruling):
    player: str


class Reissue(Ruling):
    """Which one link to replace. With none: the calling master's own, or for the operator the first one's."""

    player: str | None = None
    master: str | None = Field(None, description="A co-master's name; empty for the first master.")
    invitation: bool = False


class OtherNames(Input):
    player: str
    names: list[Name] | None = Field(
        None, max_length=4 * limits.OTHER_NAMES, description="All of them. Left out: as they were."
    )
    add: list[Name] = Field(default_factory=list, max_length=4 * limits.OTHER_NAMES)


class CoMaster(Ruling):
    name: Name


class Leaving(Ruling):
    wanted: bool = Field(True, description="False takes the request back.")


def set_names(turn: Turn, wanted: OtherNames) -> None:
    """Set or add to the other names that posts call a player by."""
    everyone = turn.match.everyone
    person = everyone[find_person(everyone, wanted.player)]
    typed = [*(person.names if wanted.names is None else wanted.names), *wanted.add]
    names = roster.other_names(typed, person.nick, (one for one in everyone if one is not person))
    if names != person.names:
        person.names = names
        in_season.note(turn, "renamed", person, person)
        turn.log(Kind.NAMES_SET).nick = person.nick


def _newcomer(turn: Turn, ruling: Substitution, old: Person) -> Person:
    """Whoever takes the place of `old`: someone new, or a reserve, who leaves that list."""
    match = turn.match
    waiting = find_name([person.nick for person in match.reserve], ruling.newcomer)
    if waiting is None or match.reserve[waiting].team:
        new = Person(nick=roster.new_nick(ruling.newcomer, match.everyone), bot=ruling.bot)
    else:
        new = match.reserve.pop(waiting)
        roster.check_side(new, old.team, match.setup.teams)
        new.bot = new.bot or ruling.bot
    new.team, new.role, new.captain = old.team, old.role, old.captain
    new.tokens = [] if new.bot else [*new.tokens, turn.issue(f"player:{new.nick}")]
    return new


def _substitute_before_start(turn: Turn, ruling: Substitution) -> None:
    everyone = turn.match.reserve
    picked = [person for person in everyone if person.team]
    old = picked[find_person(picked, ruling.out)]
    new = _newcomer(turn, ruling, old)
    everyone[everyone.index(old)] = new
    in_season.note(turn, "replaced", new, old)
    turn.log(Kind.SUBSTITUTED, reason=ruling.reason, out=old.nick, bot=new.bot).nick = new.nick


def substitute(turn: Turn, ruling: Substitution) -> None:
    if turn.match.status == "scheduled":
        _substitute_before_start(turn, ruling)
        return
    match, seat = turn.match, _seat_to_vacate(turn, ruling.out)
    old = match.seats[seat]
    new = _newcomer(turn, ruling, old)
    turn.take(Step(do="substitute", seat=seat, nick=new.nick, thaw=ruling.thaw or None))
    match.seats[seat] = new
    in_season.note(turn, "replaced", new, old)
    match.keys.pop(str(seat), None)
    for phase in filter(None, (match.held, match.phase)):
        phase.final = [other for other in phase.final if other != seat]
        phase.spent.pop(str(seat), None)
    turn.log(Kind.SUBSTITUTED, reason=ruling.reason, out=old.nick, bot=new.bot).nick = new.nick


def frozen(match: Match) -> list[str]:
    """The nicks of the seats that are out of play for absence."""
    game = registry.game(match.setup.game)
    state = match.state and game.state.model_validate(match.state)
    return [person.nick for seat, person in enumerate(match.seats) if game.is_frozen(state, seat)]


def ask_to_leave(turn: Turn, request: Leaving) -> None:
    """A player asks to be replaced. It is public, since the chats that tell the master are."""
    turn.running()
    seat = turn.caller.index
    person = turn.match.seats[seat]
    if person.asks_to_leave != request.wanted:
        turn.spend(f"leaving {seat}", limits.LEAVE_REQUESTS_PER_PHASE)
        person.asks_to_leave = request.wanted
        turn.log(Kind.ASKED_TO_LEAVE if request.wanted else Kind.STAYED, request.reason).nick = person.nick


def withdraw(turn: Turn, ruling: Withdrawal) -> None:
    seat = _seat_to_vacate(turn, ruling.player)
    person = turn.match.seats[seat]
    turn.take(Step(do="withdraw", seat=seat))
    voided = [event["player"] for event in turn.entry.events if event["type"] == "move_void"]
    if voided and turn.match.dice_wait(turn.arrival):
        raise Refused("round_closed", "loses_move", nick=voided[0])
    person.withdrawn, person.asks_to_leave, person.tokens = True, False, []
    in_season.note(turn, "withdrawn", person)
    turn.log(Kind.WITHDRAWN, reason=ruling.reason).nick = person.nick


def dismiss(turn: Turn, someone: lobby.Someone) -> None:
    """Strike off someone who has no seat."""
    person = turn.match.reserve.pop(find_person(turn.match.reserve, someone.nick))
    lobby.keep_playable(turn)
    if person.member:
        in_season.note(turn, "withdrawn", person)
    turn.log(Kind.DISMISSED).nick = person.nick


def _seat_to_vacate(turn: Turn, nick: str) -> int:
    """The seat of a player who is to leave. Refuses if they cannot leave now.

    In a forum match they may leave while the dice wait, but only with no standing move: nobody could post
    another.
    """
    is_waiting = turn.match.setup.moves == "forum" and turn.match.dice_wait(turn.arrival)
    if not is_waiting:
        turn.before_deadline()
    seat = turn.seat_of(nick)
    person = turn.match.seats[seat]
    if person.withdrawn:
        raise Refused("withdrawn", nick=person.nick)
    if is_waiting and turn.game.standing(turn.state, seat) is not None:
        raise Refused("round_closed", "loses_move", nick=person.nick)
    return seat


def reissue(turn: Turn, ruling: Reissue) -> None:
    """Replace a player's or a master's link, or the invitation.

    A player's new link is public news, since whoever holds it sees their team's moves.
    """
    match = turn.match
    if (ruling.player is not None) + (ruling.master is not None) + ruling.invitation > 1:
        raise Refused("invalid_request", "one_link")
    if turn.caller.role == "operator" and (ruling.player is not None or ruling.invitation):
        raise Refused("forbidden")
    if ruling.invitation:
        match.invitation = turn.issue("invitation")
        turn.log(Kind.INVITED, ruling.reason)
    elif ruling.player is not None:
        person = match.everyone[find_person(match.everyone, ruling.player)]
        if person.bot or person.withdrawn:
            raise Refused("no_link", nick=person.nick)
        person.tokens, person.seen = [turn.issue(f"player:{person.nick}")], False
        in_season.note(turn, "reissued", person)
        entry = turn.log(
            Kind.PLAYER_REISSUED, ruling.reason, audience=None if person in match.seats else "master"
        )
        entry.nick = person.nick
    elif match.masters:
        index = turn.caller.index if ruling.master is None else find_person(match.masters, ruling.master)
        if match.masters[index].member and turn.caller.index not in (0, index):
            raise Refused("forbidden")  # It would be their link to the whole season.
        match.masters[index].tokens = [turn.issue("master")]
        in_season.note(turn, "reissued", match.masters[index])
        turn.log(Kind.MASTER_REISSUED, reason=ruling.reason).nick = match.masters[index].nick
    else:
        raise Refused("not_found")


def add_master(turn: Turn, ruling: CoMaster) -> None:
    masters = turn.match.masters
    if len(masters) >= limits.MASTERS:
        raise Refused("too_many", "masters", limit=limits.MASTERS)
    masters.append(Person(nick=roster.new_nick(ruling.name, masters), tokens=[turn.issue("master")]))
    turn.log(Kind.MASTER_ADDED, reason=ruling.reason).nick = masters[-1].nick


def remove_master(turn: Turn, ruling: CoMaster) -> None:
    """Remove a co-master. The match's creator stays, since it is their link that the operator can replace."""
    masters = turn.match.masters
    index = find_person(masters, ruling.name)
    if index == 0:
        raise Refused("invalid_request", "first_master")
    turn.log(Kind.MASTER_REMOVED, ruling.reason).nick = masters.pop(index).nick
