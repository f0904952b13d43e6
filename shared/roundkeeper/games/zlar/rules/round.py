"""A round, step by step."""

from roundkeeper.games.zlar.rules import (
    balls,
    between,
    collisions,
    entering,
    shown,
    steals,
    throws,
    unplayed,
    zlar,
    zones,
)
from roundkeeper.games.zlar.rules.move import TACTS
from roundkeeper.games.zlar.rules.route import route
from roundkeeper.games.zlar.rules.state import Play
from roundkeeper.games.zlar.rules.tact import Round, Tact


def fly_players(tact: Tact) -> None:
    """§4.5: move each player to their place for this tact. A carried ball goes with its holder."""
    for seat, player in tact.state.on_field():
        player.cell, player.height, _ = tact.round.routes[seat][tact.number]
    for ball in tact.state.balls.values():
        if ball.holder is not None:
            ball.cell, ball.height = tact.state.players[ball.holder].spot


STEPS = (
    fly_players,
    zlar.fly,
    zones.punish,
    unplayed.tell_of_absent,
    throws.throw,
    balls.fly,
    unplayed.tell_of_catches,
    balls.collide,
    steals.steal,
    zlar.catch,
    collisions.collide,
)


def resolve(play: Play) -> None:
    state = play.state
    state.collisions = []
    entering.enter(play)
    round_ = Round({seat: route(player.spot, player.move) for seat, player in state.on_field()})
    for player in state.players:
        player.move = None
    if seen := state.visible_zlar:
        round_.zlar_zones.add(play.rules.pitch.zone(seen.cell))
    _tell_frame(play, 0)
    for number in range(1, TACTS + 1) if state.round else ():
        _play_tact(Tact(play, round_, number))
        _tell_frame(play, number)
        if state.result:
            return
    between.close(play, round_)


def _play_tact(tact: Tact) -> None:
    for step in STEPS:
        step(tact)
        if tact.state.result:
            return


def _tell_frame(play: Play, tact: int) -> None:
    """All that the stands see when a tact ends, or with 0 before the first, so that a report can draw it."""
    state = play.state
    players = {player.nick: {"cell": player.cell, "height": player.height} for _, player in state.on_field()}
    play.tell("frame", tact=tact, players=players, score=dict(state.score), **shown.balls(state))
