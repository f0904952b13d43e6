"""The master's correction of the open round's position."""

from typing import Annotated

from pydantic import Field

from roundkeeper.games.protocol import Team
from roundkeeper.games.zlar.rules import entering, posting
from roundkeeper.games.zlar.rules.case import Height
from roundkeeper.games.zlar.rules.field import MIDDLE_HEIGHT
from roundkeeper.games.zlar.rules.move import BallName, Name
from roundkeeper.games.zlar.rules.rulings import check_no_penalty
from roundkeeper.games.zlar.rules.state import BALLS, Play
from roundkeeper.models import Input
from roundkeeper.refusal import Refused

Tally = dict[Team, Annotated[int, Field(ge=0, le=100_000)]]


class Placing(Input):
    cell: Name | None = None
    height: Height | None = None


class PlayerPlacing(Placing):
    off: bool = Field(default=False, description="Take them off the field, for two rounds unless `returns`.")
    returns: int | None = Field(default=None, le=1000, description="Off the field until this round.")

    @property
    def leaves(self) -> bool:
        return self.off or self.returns is not None


class Correction(Input):
    """Correct the position. What is left out stays as it is."""

    score: Tally = Field(default_factory=dict)
    offences: Tally = Field(default_factory=dict)
    players: dict[str, PlayerPlacing] = Field(default_factory=dict, description="By nick.")
    blur: Placing | None = None
    firt: Placing | None = None


def correct(play: Play, ruling: Correction) -> None:
    """Apply a correction. Everything is checked before anything changes."""
    state = play.state
    check_no_penalty(state)
    seats = {_checked_seat(play, nick, placing): placing for nick, placing in ruling.players.items()}
    balls = {name: placing for name in BALLS if (placing := getattr(ruling, name))}
    for name, placing in balls.items():
        _check_placing(play, placing)
        if not state.loose(name):
            raise Refused("bad_ruling", "not_loose")
    if len(seats) < len(ruling.players):
        raise Refused("bad_correction", "player_twice")
    if not (ruling.score or ruling.offences or seats or balls):
        raise Refused("bad_correction", "empty")

    for what, tally, given in (
        ("score", state.score, ruling.score),
        ("offences", state.offences, ruling.offences),
    ):
        for team, now in sorted(given.items()):
            play.tell("tally_corrected", what=what, team=team, was=tally[team], now=now)
            tally[team] = now
    for name, placing in balls.items():
        _place_ball(play, name, placing)
    for seat, placing in sorted(seats.items()):
        _place_player(play, seat, placing)
    _void_illegal_moves(play)


def _check_placing(play: Play, placing: Placing) -> None:
    if placing.cell is None and placing.height is None:
        raise Refused("bad_correction", "empty")
    if placing.cell is not None and placing.cell not in play.rules.pitch.cells:
        raise Refused("bad_correction", "cell", cell=placing.cell)


def _checked_seat(play: Play, nick: str, placing: PlayerPlacing) -> int:
    state = play.state
    seat = state.seat_of(nick)
    if seat is None or state.players[seat].withdrawn:
        raise Refused("bad_correction", "player", nick=nick[:40])
    if state.round == 0:
        raise Refused("bad_correction", "round_zero")
    if not placing.leaves:
        _check_placing(play, placing)
        if (placing.cell or state.players[seat].cell) is None:
            raise Refused("bad_correction", "no_cell", nick=state.players[seat].nick)
    elif placing.cell is not None or placing.height is not None:
        raise Refused("bad_correction", "on_and_off")
    elif placing.returns is not None and placing.returns < state.round:
        raise Refused("bad_correction", "returns", round=state.round)
    return seat


def _place_ball(play: Play, name: BallName, placing: Placing) -> None:
    ball = play.state.balls[name]
    ball.cell, ball.height = placing.cell or ball.cell, placing.height or ball.height
    ball.falling = ball.falling and ball.height > 1
    play.tell("ball_placed", ball=name, cell=ball.cell, height=ball.height)


def _place_player(play: Play, seat: int, placing: PlayerPlacing) -> None:
    state, player = play.state, play.state.players[seat]
    if placing.leaves:
        returns = placing.returns or play.rules.return_round(state.round)
        play.tell("player_removed", player=player.nick, returns=returns)
        entering.leave(play, seat, 0, returns)
        return
    player.cell, player.returns = placing.cell or player.cell, None
    player.height = placing.height or player.height or MIDDLE_HEIGHT
    if name := state.held_by(seat):
        state.balls[name].cell, state.balls[name].height = player.spot
    play.tell("player_placed", player=player.nick, cell=player.cell, height=player.height)


def _void_illegal_moves(play: Play) -> None:
    """Void the moves that the correction has made unlawful. The event names no cause: moves are secret."""
    for seat, player in enumerate(play.state.players):
        try:
            if player.move:
                posting.check(play.rules, play.state, seat, player.move)
        except Refused:
            player.move = None
            play.tell("move_void", player=player.nick)
