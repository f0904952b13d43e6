"""Nicks, and the teams that can start a match."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, count
from typing import Protocol

from roundkeeper import limits
from roundkeeper.games.protocol import MAX_TEAM, TEAMS, AnyGame, Team
from roundkeeper.matches.model import Person
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.text import fold, normalized, one_line, visible_signs

BOT_TEAM = 3
"""The size of a team with bots, in a game that has no roles."""
# Latin, Greek and other signs that pass for Cyrillic letters in one case or the other, and a blank.
_LOOK_ALIKES = str.maketrans("abcehkmoptxy0ёαβεηκμορτχυіјѕ", "авсенкмортхуоеавенкмортхуijs", "\u2800")
_STROKES = str.maketrans("I1|", "lll", " ")


@lru_cache(maxsize=2 * limits.PEOPLE)
def _looks(nick: str) -> set[tuple[str, str]]:
    """What a nick looks like, as keys. Two nicks that share a key would be confused."""
    strokes = visible_signs(normalized("NFKC", nick)).translate(_STROKES)
    return {("letters", fold(nick).translate(_LOOK_ALIKES).lstrip("@")), ("strokes", strokes)}


def _confusable(nick: str, other: str) -> bool:
    return bool(_looks(nick) & _looks(other))


def is_blank(name: str) -> bool:
    return not fold(name).translate(_LOOK_ALIKES)


class Named(Protocol):
    nick: str


def new_nick(typed: str, taken: Iterable[Named]) -> str:
    nick = one_line(typed)
    if len(nick) > limits.NICK_LENGTH or len(nick.encode()) > limits.NICK_BYTES:
        raise Refused("bad_nick", "long", nick=nick[:60], limit=limits.NICK_LENGTH)
    if is_blank(nick):
        raise Refused("bad_nick", "empty")
    for person in taken:
        if _confusable(nick, person.nick):
            raise Refused("nick_taken", nick=nick, other=person.nick)
    return nick


def other_names(typed: Iterable[str], nick: str, others: Iterable[Person]) -> list[str]:
    """A person's other names, without blanks, repeats and their own nick."""
    names: dict[str, str] = {}
    for name in map(one_line, typed):
        if len(name) > limits.NICK_LENGTH or len(name.encode()) > limits.NICK_BYTES:
            raise Refused("bad_nick", "long_name", nick=nick, name=name[:60], limit=limits.NICK_LENGTH)
        if not is_blank(name) and fold(name) != fold(nick):
            names.setdefault(fold(name), name)
    if len(names) > limits.OTHER_NAMES:
        raise Refused("too_many", "names", nick=nick, limit=limits.OTHER_NAMES)
    if names and len(names) + sum(len(person.names) for person in others) > limits.OTHER_NAMES_IN_ALL:
        raise Refused("too_many", "names_in_all", limit=limits.OTHER_NAMES_IN_ALL)
    return list(names.values())


def read_role(game: AnyGame, nick: str, typed: str | None) -> str | None:
    role = fold(typed or "") or None
    if role and role not in game.roles:
        why = "role" if game.roles else "no_roles"
        raise Refused("bad_roster", why, nick=nick, role=role[:40], roles=tuple(dict.fromkeys(game.roles)))
    return role


def check_side(person: Person, side: Team | None, names: dict[str, str]) -> None:
    """Refuses to put someone into a team that is not theirs in the season."""
    if side and person.plays_for and person.plays_for != side:
        raise Refused("bad_roster", "other_team", nick=person.nick, team=names[person.plays_for])


def check_teams(game: AnyGame, people: Sequence[Person], names: dict[str, str]) -> None:
    teams = {team: [person for person in people if person.team == team] for team in TEAMS}
    for team, members in teams.items():
        if not 1 <= len(members) <= MAX_TEAM:
            raise Refused("bad_roster", "size", team=names[team], size=len(members), limit=MAX_TEAM)
        if sum(member.captain for member in members) > 1:
            raise Refused("bad_roster", "captains", team=names[team])
        if game.roles:
            _check_roles(Counter(game.roles), members, names[team])
    if len(teams["a"]) != len(teams["b"]):
        raise Refused("bad_roster", "unequal", a=len(teams["a"]), b=len(teams["b"]))


def _check_roles(needed: Counter[str], members: Sequence[Person], team: str) -> None:
    if len(members) > needed.total():
        raise Refused(
            "bad_roster", "too_many", team=team, size=len(members), limit=needed.total(), roles=needed
        )
    if nicks := [member.nick for member in members if not member.role]:
        raise Refused("bad_roster", "no_role", nicks=", ".join(nicks), team=team, roles=needed)
    found = Counter({role: sum(member.role == role for member in members) for role in needed})
    if found != needed:
        raise Refused("bad_roster", "line_up", team=team, roles=needed, found_roles=found)


def bot_nicks(names: Sequence[str], taken: Sequence[str]) -> Iterator[str]:
    numbered = (f"{name} {number}" for number in count(2) for name in names)
    return (name for name in chain(names, numbered) if not any(_confusable(name, nick) for nick in taken))


def with_bots(game: AnyGame, nick: str, role: str | None, names: Sequence[str]) -> list[Json]:
    """The `teams` of a new match: one person as the captain of the first, and bots in all other seats."""
    roles: Sequence[str | None] = game.roles or [None] * BOT_TEAM
    mine = roles.index(read_role(game, nick, role) or roles[0])
    free = bot_nicks(names, [new_nick(nick, ())])
    teams = [[{"nick": next(free), "role": one, "bot": True} for one in roles] for _ in TEAMS]
    teams[0][mine] = {"nick": nick, "role": roles[mine], "captain": True}
    return [{"players": players} for players in teams]
