"""Step 9: players collide and fall (§6.1)."""

from itertools import combinations

from roundkeeper.games.zlar.rules import entering
from roundkeeper.games.zlar.rules.state import Collision, State
from roundkeeper.games.zlar.rules.tact import Tact

FALL_CHANCE = 50


def collide(tact: Tact) -> None:
    """Collide the players who share a cell and height, then roll their falls."""
    state = tact.state
    excused = tact.tussles if tact.play.rules.clean_steals else []
    spots = {seat: player.spot for seat, player in state.on_field()}
    pairs = [
        [one, another]
        for one, another in combinations(spots, 2)
        if spots[one] == spots[another] and {one, another} not in excused
    ]
    for pair in pairs:
        cell, height = spots[pair[0]]
        tact.tell("collision", players=[state.players[seat].nick for seat in pair], cell=cell, height=height)
        if state.players[pair[0]].team != state.players[pair[1]].team:
            suspect = _suspect(state, pair, cell)
            state.collisions.append(
                Collision(tact=tact.number, cell=cell, height=height, seats=pair, suspect=suspect)
            )
    for seat in sorted({seat for pair in pairs for seat in pair}):
        key, returns = (
            f"fall:{tact.number}:{state.players[seat].nick}",
            tact.play.rules.return_round(state.round),
        )
        if tact.attempt("fall", seat, key, FALL_CHANCE, cell=spots[seat][0], returns=returns):
            entering.leave(tact.play, seat, tact.number, returns)


def _suspect(state: State, pair: list[int], cell: str) -> int | None:
    """The non-seeker who hit a seeker in the zlar's cell (§7.2). None while the zlar is out of sight."""
    zlar = state.visible_zlar
    others = [seat for seat in pair if state.players[seat].role != "seeker"]
    return others[0] if zlar and zlar.cell == cell and len(others) == 1 else None
