"""Declared actions that came to nothing, each with its cause. Nothing here changes the game."""

from roundkeeper.games.zlar.rules.move import Orders
from roundkeeper.games.zlar.rules.tact import Tact


def tell_of_absent(tact: Tact) -> None:
    """Tell why nothing came of this tact's orders of those who have left the field since the round began."""
    for seat in tact.round.routes:
        if tact.state.players[seat].cell is None:
            for action in _declared(tact.orders(seat)):
                tact.explain("action_lost", seat, action=action)


def _declared(orders: Orders) -> list[str]:
    given = {"pass": orders.pass_, "shot": orders.shoot, "catch": orders.catch, "steal": orders.steal}
    return [action for action, order in given.items() if order]


def tell_of_catches(tact: Tact) -> None:
    """Tell why each catch that was asked for got no roll. Called after the loose balls have flown."""
    for seat, player in tact.state.on_field():
        if (
            tact.orders(seat).catch
            and ("catch", seat) not in tact.tried
            and (why := _why_no_catch(tact, seat))
        ):
            tact.explain("catch_skipped", seat, cell=player.cell, why=why)


def _why_no_catch(tact: Tact, seat: int) -> str:
    """Why the player's catch got no roll, as a code. Empty for a seeker who is about to try for the zlar."""
    state, player = tact.state, tact.state.players[seat]
    if player.role == "seeker":
        return "" if state.visible_zlar and state.visible_zlar.cell == player.cell else "no_zlar"
    if seat in tact.throwers:
        return "threw"
    if state.held_by(seat):
        return "hands_full"
    taken = any(
        state.balls[name].cell == player.cell for name in tact.just_taken if tact.orders(seat).catches(name)
    )
    return "taken" if taken else "no_ball"


def why_no_steal(tact: Tact, seat: int) -> str:
    """Why the player's steal would get no roll, as a code. Asked before the steals are rolled."""
    state, thief = tact.state, tact.state.players[seat]
    if state.held_by(seat):
        return "hands_full"
    opponents = (
        one for one, other in state.on_field() if other.team != thief.team and other.cell == thief.cell
    )
    carried = [name for name in map(state.held_by, opponents) if name]
    if not carried:
        return "no_holder"
    return "just_taken" if any(tact.orders(seat).steals(name) for name in carried) else "other_ball"
