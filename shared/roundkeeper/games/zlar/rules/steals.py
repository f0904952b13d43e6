"""Step 7: steals (§5.1.2)."""

from roundkeeper.games.zlar.rules import unplayed
from roundkeeper.games.zlar.rules.move import BallName
from roundkeeper.games.zlar.rules.state import BALLS
from roundkeeper.games.zlar.rules.tact import Tact

IN_FIRST_TACT, IN_LATER_TACTS, AT_OTHER_HEIGHT = 90, 75, 50


def steal(tact: Tact) -> None:
    """Roll the tact's steals. A ball that was caught or saved in this tact is safe in it."""
    thieves = [(seat, player.cell) for seat, player in tact.state.on_field() if tact.orders(seat).steal]
    obstacles = {seat: unplayed.why_no_steal(tact, seat) for seat, _ in thieves}
    for name in BALLS:
        ball = tact.state.balls.get(name)
        if ball and ball.holder is not None and name not in tact.just_taken:
            succeeded = [seat for seat in tact.free_hands() if _try(tact, seat, name, ball.holder)]
            if (thief := tact.winner("steal", name, succeeded)) is not None:
                tact.give(name, thief, "steal")
    for seat, cell in thieves:
        if ("steal", seat) not in tact.tried:
            tact.explain("steal_skipped", seat, cell=cell, why=obstacles[seat])


def _try(tact: Tact, seat: int, name: BallName, holders_seat: int) -> bool:
    thief, holder = tact.state.players[seat], tact.state.players[holders_seat]
    if thief.team == holder.team or thief.cell != holder.cell or not tact.orders(seat).steals(name):
        return False
    tact.tussles.append({seat, holders_seat})
    at_same_height = IN_FIRST_TACT if tact.number == 1 else IN_LATER_TACTS
    chance = at_same_height if thief.height == holder.height else AT_OTHER_HEIGHT
    key = f"steal:{tact.number}:{name}:{thief.nick}"
    return tact.attempt(
        "steal", seat, key, chance, holder.height, ball=name, holder=holder.nick, cell=thief.cell
    )
