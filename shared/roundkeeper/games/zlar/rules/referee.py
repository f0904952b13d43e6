"""Zlar behind the referee's protocol."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import ClassVar

from roundkeeper.games.protocol import Entrant, Game
from roundkeeper.games.zlar.rules import case, correcting, house, penalty, posting, reading, rulings, shown
from roundkeeper.games.zlar.rules.house import HouseRules
from roundkeeper.games.zlar.rules.move import Move
from roundkeeper.games.zlar.rules.round import resolve
from roundkeeper.games.zlar.rules.state import Play, State
from roundkeeper.games.zlar.rules.warnings import foresee
from roundkeeper.models import Input, Json
from roundkeeper.refusal import Refused


class Zlar(Game[HouseRules, State, Move]):
    house_rules = HouseRules
    state = State
    move = Move

    version = 2
    roles = ("seeker", "attacker", "attacker", "defender", "defender")
    has_captains = True
    secret_moves = True
    secret_dice = ("zlar:",)
    stranger = "off_field"
    presets = house.PRESETS
    practice_rules: ClassVar[Json] = {"zlar_from": 4}
    rulings: ClassVar[Mapping[str, type[Input]]] = {
        "drop": rulings.Drop,
        "penalty": rulings.Award,
        "redrop": rulings.Redrop,
        "correct": correcting.Correction,
    }

    waiting_rulings = ("correct", "penalty")
    idle_post: ClassVar[Json] = {"tacts": []}

    def check_rules(self, rules: HouseRules) -> None:
        house.check(rules)

    def rule_warnings(self, rules: HouseRules) -> list[Json]:
        return house.oddities(rules)

    def start(self, rules: HouseRules, roster: Sequence[Entrant]) -> State:
        return State.model_validate({"round": 0, "players": [entrant.plain() for entrant in roster]})

    def load_case(self, rules: HouseRules, shown: Json) -> State:
        return case.load(rules, shown)

    def dump_case(self, state: State) -> Json:
        return shown.public(state) | {"zlar": shown.zlar(state.zlar)}

    def read(self, rules: HouseRules, state: State, seat: int, body: Json) -> tuple[Move, str]:
        return reading.read(rules, state, seat, body)

    def warnings(self, rules: HouseRules, state: State, seat: int, move: Move, facts: Json) -> list[Json]:
        return foresee(rules.pitch, state, seat, move)

    def post(self, play: Play, seat: int, move: Move, facts: Json) -> bool:
        if play.state.penalty:
            return penalty.post(play, play.state.penalty, seat, move)
        posting.check(play.rules, play.state, seat, move)
        play.state.players[seat].move = move
        return True

    def take_back(self, play: Play, seat: int, move: Move | None) -> None:
        """Put the earlier move back, unless it has become unlawful, as when its entry cell is now taken."""
        player = play.state.players[seat]
        if play.state.penalty:
            player.aim = None
        else:
            player.move = None
        if move is not None:
            with suppress(Refused):
                self.post(play, seat, move, {})

    def resolve(self, play: Play) -> None:
        if play.state.penalty:
            penalty.resolve(play, play.state.penalty)
        else:
            resolve(play)

    def rule(self, play: Play, ruling: Input) -> None:
        match ruling:
            case rulings.Drop():
                rulings.set_drop(play, ruling)
            case rulings.Award():
                rulings.award(play, ruling)
            case rulings.Redrop():
                rulings.redrop(play, ruling)
            case correcting.Correction():
                correcting.correct(play, ruling)

    def clear_move(self, state: State, seat: int) -> None:
        state.players[seat].move = state.players[seat].aim = None

    def withdraw(self, play: Play, seat: int) -> None:
        rulings.withdraw(play, seat)

    def show(self, state: State) -> Json:
        return shown.public(state)

    def extras(self, rules: HouseRules, state: State, seat: int | None) -> Json:
        extras = shown.extras(state)
        if state.penalty and seat is not None and seat == state.captain(team := state.players[seat].team):
            seats = penalty.candidates(state, team, state.penalty.role_of(team))
            extras["may_choose"] = [state.players[candidate].nick for candidate in seats]
        if seat is not None and (left_in := state.players[seat].left_in):
            extras["left_in"] = {"round": left_in[0], "tact": left_in[1]}
        return extras

    def standing(self, state: State, seat: int) -> Json | None:
        player = state.players[seat]
        move = player.aim if state.penalty else player.move
        return move.plain() if move else None

    def expected(self, state: State) -> list[int]:
        if state.penalty:
            return [state.penalty.attacker, state.penalty.defender]
        return [seat for seat, player in enumerate(state.players) if player.plays(state.round)]

    def interlude(self, state: State) -> str | None:
        return "penalty" if state.penalty else None
