"""What the master may do to a snowball fight."""

from typing import Literal

from pydantic import Field

from roundkeeper.games.protocol import Team
from roundkeeper.games.snowball.rules.health import leave_mid_round
from roundkeeper.games.snowball.rules.model import (
    ENCHANTED_SNOWBALLS,
    MAX_HP,
    MISSES_TO_FREEZE,
    Fighter,
    Right,
    Round,
    Status,
)
from roundkeeper.models import Input, Json
from roundkeeper.refusal import Refused

MAX_RIGHTS = 200


class Announcement(Input):
    """Announce enchanted snowballs."""

    announce: Literal["enchanted"]


class Correction(Input):
    """Correct a player's health, status, missed rounds or enchanted snowball, or a team's free attacks."""

    player: str | None = None
    hp: int | None = Field(None, ge=0, le=MAX_HP)
    status: Literal["active", "out", "frozen"] | None = None
    missed: int | None = Field(None, ge=0, lt=MISSES_TO_FREEZE)
    enchanted: bool | None = None
    team: Team | None = None
    free_attacks: int | None = Field(None, ge=0, le=MAX_RIGHTS)


def correct(play: Round, correction: Correction) -> None:
    given = set(correction.plain())
    match correction:
        case Correction(team="a" | "b" as team, free_attacks=int(count)) if len(given) == 2:
            _correct_rights(play, team, count)
        case Correction(player=str(nick)) if len(given) > 1 and not given & {"team", "free_attacks"}:
            _correct_player(play, nick, correction)
        case _:
            raise Refused("bad_correction", "shape")


def _correct_rights(play: Round, team: Team, count: int) -> None:
    rights = play.state.free_attacks
    held = play.state.rights_of(team)
    for right in held[: max(0, len(held) - count)]:
        rights.remove(right)
    rights.extend(Right(team=team, round=play.state.round) for _ in range(count - len(held)))
    play.tell("rights_corrected", team=team, before=len(held), count=count)


def _correct_player(play: Round, nick: str, correction: Correction) -> None:
    seat = play.state.seat_of(nick)
    if seat is None:
        raise Refused("unknown_player", nick=nick[:60])
    player = play.state.players[seat]
    if player.status == "withdrawn":
        raise Refused("withdrawn", nick=player.nick)
    hp, status = _corrected(player, correction)
    mates = [mate for mate in play.state.players if mate.team == player.team and mate is not player]
    if status != "active" and not any(mate.active for mate in mates):
        raise Refused("bad_correction", "last")
    other_holders = sum(one.now.enchanted for one in play.state.players if one is not player)
    if correction.enchanted and other_holders >= ENCHANTED_SNOWBALLS:
        raise Refused("bad_correction", "enchanted")
    before = _figures(player, correction)
    if correction.enchanted is not None:
        player.now.enchanted = correction.enchanted
        for entry in player.now.entries:
            entry.claimed = False
    if correction.missed is not None:
        player.missed = correction.missed
    elif status == "active" and not player.active:
        player.missed = 0
    player.hp, player.status = hp, status
    play.tell("corrected", player=player.nick, before=before, **_figures(player, correction))
    if not player.active:
        leave_mid_round(play, seat)


def _figures(player: Fighter, correction: Correction) -> Json:
    figures = {"hp": player.hp, "status": player.status, "missed": player.missed}
    return figures if correction.enchanted is None else figures | {"enchanted": player.now.enchanted}


def _corrected(player: Fighter, correction: Correction) -> tuple[int, Status]:
    """The player's health and status after a correction. Being out and having no health imply each other."""
    hp = (0 if correction.status == "out" else player.hp) if correction.hp is None else correction.hp
    implied: Status = "out" if hp == 0 else "active" if player.status == "out" else player.status
    status = correction.status or implied
    if (hp == 0) != (status == "out"):
        raise Refused("bad_correction", "health")
    return hp, status
