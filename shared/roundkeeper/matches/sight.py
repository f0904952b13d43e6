"""Who sees what of a game's state. Nothing else reads a state on a viewer's behalf."""

from collections.abc import Mapping, Sequence
from typing import Any

from roundkeeper.games.protocol import AnyGame, Sight


def sight(
    game: AnyGame,
    rules: Any,
    state: Any,
    teams: Mapping[str, str],
    seat: int | None = None,
    *,
    resolved: bool = False,
    names: Sequence[Sequence[str]] = (),
) -> Sight:
    """What a seat sees, or with None the public and the master. `resolved` opens the phase's moves to all.

    `names` are each seat's other names, which only a reader of posts needs.
    """
    players = state.players
    team = None if seat is None else players[seat].team
    standing = [(player, game.standing(state, index)) for index, player in enumerate(players)]
    return Sight(
        rules=rules,
        teams=teams,
        state=game.show(state),
        extras=game.extras(rules, state, seat),
        moves={
            player.nick: move
            for player, move in standing
            if move is not None and (resolved or not game.secret_moves or player.team == team)
        },
        moved=[player.nick for player, move in standing if move is not None],
        expected=[] if state.result else [players[index].nick for index in game.expected(state)],
        me=None if seat is None else players[seat].nick,
        names={player.nick: own for player, own in zip(players, names, strict=False) if own},
    )


def for_proxy(game: AnyGame, state: Any) -> Any:
    """The state from which the master gets a player's form and warnings: one with no secret move."""
    if not game.secret_moves:
        return state
    blind = state.model_copy(deep=True)
    for seat in range(len(state.players)):
        game.clear_move(blind, seat)
    return blind
