"""New names for a player, a team or the match."""

from typing import Annotated

from roundkeeper import limits
from roundkeeper.games.protocol import Team, other
from roundkeeper.games.steps import Step
from roundkeeper.matches import forum, in_season, roster
from roundkeeper.matches.inputs import Name, Ruling, Sloppy, Title
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.model import NewNick
from roundkeeper.matches.turn import Turn, find_person
from roundkeeper.refusal import Refused
from roundkeeper.text import fold, one_line


class Renaming(Ruling):
    """What to rename: give `player` and `nick`, or `team` and `name`, or `title`."""

    player: str | None = None
    nick: str | None = None
    team: Annotated[Team | None, Sloppy] = None
    name: Name | None = None
    title: Title | None = None


def rename(turn: Turn, ruling: Renaming) -> None:
    """Rename a player, a team or the match. A name that stays as it is logs nothing."""
    match ruling:
        case Renaming(player=str(player), nick=str(nick), team=None, name=None, title=None):
            _rename_player(turn, player, nick, ruling.reason)
        case Renaming(player=None, nick=None, team="a" | "b" as team, name=str(name), title=None):
            _rename_team(turn, team, _name(name), ruling.reason)
        case Renaming(player=None, nick=None, team=None, name=None, title=str(title)):
            _rename_match(turn, _name(title), ruling.reason)
        case _:
            raise Refused("invalid_request", "one_name")


def _name(typed: str) -> str:
    if roster.is_blank(typed):
        raise Refused("invalid_request", "blank_name")
    return one_line(typed)


def _rename_player(turn: Turn, player: str, typed: str, reason: str | None) -> None:
    """Change a nick. The link, move and figures stay. It is public only if the person has a seat."""
    match = turn.match
    index = find_person(match.everyone, player)
    person, has_seat = match.everyone[index], index < len(match.seats)
    old = person.nick
    if one_line(typed) == old:
        return
    nick = roster.new_nick(typed, (one for one in match.everyone if one is not person))
    if has_seat:
        if len(match.new_nicks) >= limits.NEW_NICKS:
            raise Refused("too_many", "new_nicks", limit=limits.NEW_NICKS)
        turn.take(Step(do="rename", seat=index, nick=nick))
        match.new_nicks.append(NewNick(seq=turn.entry.seq, seat=index, old=old, new=nick))
        forum.follow_new_nick(match, old, nick)
    before, person.nick = person.model_copy(), nick
    in_season.note(turn, "renamed", person, before)
    turn.log(Kind.RENAMED, reason, audience=None if has_seat else "master", out=old).nick = nick


def _rename_team(turn: Turn, team: Team, name: str, reason: str | None) -> None:
    teams = turn.match.setup.teams
    if fold(name) == fold(teams[other(team)]):
        raise Refused("bad_roster", "names")
    if name != teams[team]:
        turn.log(Kind.TEAM_RENAMED, reason, team=team, name=name)
        teams[team] = name


def _rename_match(turn: Turn, title: str, reason: str | None) -> None:
    if title != turn.match.setup.title:
        turn.log(Kind.MATCH_RENAMED, reason, name=title)
        turn.match.setup.title = title
