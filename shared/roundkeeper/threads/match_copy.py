"""A copy of a match, into which posts are entered to see what they would cause. Its dice are dummies."""

from dataclasses import replace
from typing import Any

from roundkeeper.games import registry
from roundkeeper.games.protocol import Sight
from roundkeeper.matches.model import Match
from roundkeeper.matches.sight import for_proxy, sight
from roundkeeper.matches.tokens import Caller
from roundkeeper.matches.turn import Turn
from roundkeeper.models import Json
from roundkeeper.threads.actions import Action


class MatchCopy:
    def __init__(self, match: Match, now: float) -> None:
        self.match, self._now = match, now
        self.game = registry.game(match.setup.game)
        self.rules = self.game.house_rules.model_validate(match.setup.rules)
        self.state: Any = self.game.state.model_validate(match.state)
        self._real_state = self.state
        self.has_rolled = False
        """Whether it holds a die, whose face means nothing."""
        self.rests_on_dice = False
        """Whether such a die may have decided something."""

    def turn(self) -> Turn:
        match = Match.model_validate(self.match.model_dump(exclude={"last"}) | {"id": ""})
        return Turn(match, Caller("master"), self._now, b"")

    def attempt(self, action: Action) -> tuple[Turn, list[Json]]:
        """The turn in which the action was taken, and what may be told of it. The copy stays as it is."""
        told = action.rehearse(turn := self.turn())
        action.is_told_by_a_die = bool(turn.entry.rolls and told)
        return turn, told

    def keep(self, turn: Turn, action: Action | None = None) -> None:
        self.match, self.state = turn.match, turn.state
        self.match.state = turn.state.model_dump(mode="json", by_alias=True)
        self.has_rolled |= bool(turn.entry.rolls)
        self.rests_on_dice |= bool(action and action.is_told_by_a_die)

    def standing(self, seat: int) -> Json | None:
        """The seat's standing move in the copy. It may be secret."""
        return self.game.standing(self.state, seat)

    def move_in(self, seat: int, post: Json) -> Json | None:
        """What the game makes of a post without its words."""
        return self.game.read(self.rules, for_proxy(self.game, self.state), seat, post)[0].plain() or None

    def is_expected(self, seat: int) -> bool:
        """Whether the real match expects a move from the seat."""
        return seat in self.game.expected(self._real_state)

    @property
    def absent(self) -> list[str]:
        seen = sight(self.game, self.rules, self.state, self.match.setup.teams)
        return [nick for nick in seen.expected if nick not in seen.moved]

    def sight(self, seat: int, move: Json | None, *, for_form: bool = False) -> Sight:
        """What the seat sees, with `move` as its own and no secret.

        With `for_form`, faces and odds are real.
        """
        game, state = self.game, self._real_state if for_form and self.has_rolled else self.state
        names = [person.names for person in self.match.seats]
        seen = sight(game, self.rules, for_proxy(game, state), self.match.setup.teams, seat, names=names)
        moves = {nick: one for nick, one in seen.moves.items() if nick != seen.me}
        moves |= {} if move is None else {self.match.seats[seat].nick: move}
        return replace(seen, moves=moves, moved=sight(game, self.rules, state, seen.teams).moved)
