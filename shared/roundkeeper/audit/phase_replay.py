"""The replay of one phase, act by act."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from roundkeeper.audit import seeds
from roundkeeper.audit.document import Act, Export, Phase
from roundkeeper.audit.verdict import ENTERED_FACE, Verdict, differences
from roundkeeper.games.dice import Dice, Roll, entered_faces
from roundkeeper.games.protocol import AnyGame, Play
from roundkeeper.games.steps import Step, take
from roundkeeper.models import Json, parse
from roundkeeper.refusal import Refused


@dataclass
class Board:
    """What the phases of one replay share: the export, the game, its state so far, and the verdict."""

    export: Export
    game: AnyGame
    rules: Any
    state: Any
    match_seed: str | None
    """None unless it is revealed and keeps its promise."""
    verdict: Verdict

    def compare(self, phase: str, place: str, written: Any, replayed: Any) -> bool:
        """Record the first difference. Later rules may say more than those that the match began with."""
        may_lack = self.export.rules_version < self.game.version
        found = next(differences(written, replayed, place, may_lack=may_lack), None)
        if found:
            self.verdict.fault(phase, "differs", **found)
        return found is None


class PhaseReplay:
    """Replays one phase. `moves_hidden` says that the round is open, so its moves are not in the file."""

    def __init__(self, board: Board, phase: Phase, *, moves_hidden: bool) -> None:
        self._board, self._phase, self._moves_hidden = board, phase, moves_hidden
        self._sources = seeds.sources(board.verdict, board.export.match, phase, board.match_seed)
        self._rolls: list[Roll] = []
        self._entered: dict[str, Roll] = {}
        """The forum's dice by key, so that an amended face gives way to its amendment."""
        self.comparable = not moves_hidden or phase.seed is not None
        """What an open phase shows may follow from moves that are still hidden."""

    def take(self, number: int, act: Act, step: Step | None) -> None:
        """Take the act's step, if it has one, and compare what it tells."""
        events = []
        if step:
            if self._text_tells_otherwise(act, step):
                self._board.verdict.fault(self._phase.phase, "bad_text", nick=act.nick)
            play = self._played(self._board.state, act, step)
            self._rolls += play.dice.rolls
            events = play.events
            self._entered |= {roll["key"]: roll for roll in entered_faces(events)}
        self._compare(f"history[{number}].events", self._knowable(act.events), self._knowable(events))

    def compare_rolls(self) -> None:
        """Which dice were rolled. Their faces have been checked apart, but for those of a forum."""
        for entered in self._entered.values():
            self._board.verdict.leave(self._phase.phase, ENTERED_FACE, **entered)
        secret = self._board.game.secret_dice
        for place, written in (("rolls", self._phase.rolls), ("secret_rolls", self._phase.secret_rolls)):
            if place == "rolls" or self._board.match_seed or not self._board.export.match_seed:
                rolled = [one for one in self._rolls if one["key"].startswith(secret) != (place == "rolls")]
                self._compare(
                    place,
                    [f"{roll.key} d{roll.sides}" for roll in written],
                    [f"{roll['key']} d{roll['sides']}" for roll in rolled],
                )

    def _compare(self, place: str, written: Any, replayed: Any) -> None:
        if self.comparable:
            self._board.compare(self._phase.phase, place, written, replayed)

    def _knowable(self, events: Iterable[Json]) -> list[Json]:
        """The events that the export can be expected to hold.

        It has no `move_void` while moves are hidden, and one of older rules may lack the game's `shortfalls`.
        """
        board = self._board
        unknown = [
            *(["move_void"] if self._moves_hidden else []),
            *(board.game.shortfalls if board.export.rules_version < board.game.version else []),
        ]
        return [one for one in events if one.get("type") not in unknown]

    def _played(self, state: Any, act: Act, step: Step) -> Play[Any, Any]:
        board, (public, secret) = self._board, self._sources

        def face(key: str, sides: int) -> int:
            return (secret if key.startswith(board.game.secret_dice) else public)(key, sides)

        observed = act.events if board.game.secret_dice and board.match_seed is None else None
        play = Play(board.rules, state, Dice(face), board.export.rules_version, observed)
        take(board.game, play, step)
        return play

    def _text_tells_otherwise(self, act: Act, step: Step) -> bool:
        """Whether the player's own description would have had another effect than its recorded facts."""
        board = self._board
        if step.do != "post" or not act.text or act.amended or act.edited:
            return False
        facts = board.game.facts(act.text)
        comparable_since = board.game.same_facts_since or board.game.version
        if facts == step.facts or board.export.rules_version < comparable_since:
            return False
        recorded, described = (
            self._played(board.state.model_copy(deep=True), act, one)
            for one in (step, step.model_copy(update={"facts": facts}))
        )
        return bool((recorded.state, recorded.events) != (described.state, described.events))


def step_of(act: Act, state: Any) -> Step | None:
    """The step of the game that a post or a ruling took."""

    def seat(nick: str | None) -> int:
        found: int | None = state.seat_of(nick or "")
        if found is None:
            raise Refused("unknown_player", nick=(nick or "")[:60])
        return found

    match act.type:
        case "post":
            return Step(do="post", seat=seat(act.nick), move=act.move, facts=act.facts, entered=act.entered)
        case "reworded":
            return Step(do="reword", seat=seat(act.nick), facts=act.facts, entered=act.entered)
        case "taken_back":
            return Step(
                do="take_back", seat=None if act.ruling else seat(act.nick), ruling=act.ruling, body=act.body
            )
        case "ruled":
            return Step(do="rule", ruling=act.ruling, body=act.body)
        case "substituted":
            return Step(do="substitute", seat=seat(act.out), nick=act.nick, thaw=act.thaw)
        case "renamed":
            return Step(do="rename", seat=seat(act.out), nick=act.nick)
        case "withdrawn":
            return Step(do="withdraw", seat=seat(act.nick))
        case "forfeited":
            return parse(Step, {"do": "forfeit", "team": act.team})
    return None
