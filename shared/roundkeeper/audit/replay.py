"""Checking an export: the match is played again from its roster, posts, rulings and revealed seeds."""

from typing import Any

from roundkeeper.audit import document, seeds
from roundkeeper.audit.document import CLOSED, Act, Phase
from roundkeeper.audit.phase_replay import Board, PhaseReplay, step_of
from roundkeeper.audit.verdict import Verdict
from roundkeeper.documents import Unusable
from roundkeeper.games import registry
from roundkeeper.games.steps import Step
from roundkeeper.matches.model import LOBBY, round_of
from roundkeeper.models import parse
from roundkeeper.refusal import Refused


class Derailed(Exception):
    """A fault after which the replay cannot go on."""


def verify(data: Any) -> Verdict:
    """Replay an export and give the verdict. Refuses what is no export, or needs a later release."""
    export, verdict = document.read(data), Verdict()
    game = registry.game(export.game)
    if export.rules_version > game.version:
        raise Unusable("newer_rules", found=export.rules_version, known=game.version)
    rules = parse(game.house_rules, export.rules, under="rules")
    revealed = seeds.keeps_promise(export.match_seed, export.match_commitment)
    Replay(Board(export, game, rules, None, export.match_seed if revealed else None, verdict)).run()
    return verdict


class Replay:
    def __init__(self, board: Board) -> None:
        self._board, self._export, self._verdict = board, board.export, board.verdict
        self._listed = [str(one.get("phase")) for one in (*board.export.rounds, *board.export.open)]
        self._waiting: dict[str, Phase] = {}
        self._played: list[str] = []
        self._at = LOBBY
        self._abandoned = any(act.type == "abandoned" for act in board.export.lobby)
        self._paused = self._astray = self._left_open = False

    @property
    def _over(self) -> bool:
        return self._abandoned or bool(self._board.state and self._board.state.result)

    def run(self) -> None:
        export, verdict = self._export, self._verdict
        self._read_phases()
        if export.match_seed is not None and not self._board.match_seed:
            verdict.fault(self._listed[-1] if self._listed else LOBBY, "bad_match_seed")
        try:
            self._play_match()
        except Derailed:
            pass
        except Refused as refusal:
            verdict.fault(self._at, "refused", refusal=refusal)
        except MemoryError:
            raise
        except Exception as error:
            # The rules trust what the referee wrote, so an altered file can make them fail in any way.
            verdict.fault(self._at, "crashed", error=type(error).__name__)
        else:
            self._check_end()
            return
        for phase in self._waiting.values():
            seeds.sources(verdict, export.match, phase, self._board.match_seed)
        if self._waiting:
            verdict.leave(self._at, "not_replayed")

    def _read_phases(self) -> None:
        closed = len(self._export.rounds)
        for index, data in enumerate((*self._export.rounds, *self._export.open)):
            name = self._listed[index]
            try:
                phase = parse(Phase, data)
            except Refused as refusal:
                self._verdict.fault(name, "malformed", refusal=refusal)
                continue
            if name in self._waiting:
                self._verdict.fault(name, "added")
            closings = sum(act.type == CLOSED for act in phase.history)
            if {phase.seed is not None, phase.state is not None, closings} != {index < closed}:
                self._verdict.fault(name, "half_closed")
            self._waiting.setdefault(name, phase)

    def _play_match(self) -> None:
        board = self._board
        if self._export.roster:
            board.state = board.game.start(board.rules, self._export.roster)
            while not (self._left_open or (self._over and self._played)):
                self._play(str(board.state.round))

    def _play(self, name: str, held: Phase | None = None) -> None:
        """Replay one phase. For an interlude, `held` is the round that waits for it."""
        board, self._at = self._board, name
        phase = self._waiting.pop(name, None)
        if phase is None:
            if name not in self._listed:
                self._verdict.fault(name, "missing")
            raise Derailed
        board.compare(name, "round", phase.round, round_of(name))
        hidden = board.game.secret_moves and (held or phase).seed is None
        phase_replay, closed = PhaseReplay(board, phase, moves_hidden=hidden), False
        echoes_from = len(self._verdict.faults) if self._astray else None
        for number, act in enumerate(phase.history):
            step = self._step(act)
            if (step or act.type == CLOSED) and (closed or self._left_open):
                raise Refused("round_closed")
            phase_replay.take(number, act, step)
            closed = closed or act.type == CLOSED
            if step and step.do == "rule" and not held and (kind := board.game.interlude(board.state)):
                count = sum(other.startswith(f"{name}-") for other in self._played)
                self._play(f"{name}-{kind}-{count + 1}", phase)
                self._at = name
        phase_replay.compare_rolls()
        self._played.append(name)
        if closed:
            self._compare_state(phase, echoes_from)
        else:
            self._left_open = True
            self._verdict.leave(name, "open_hidden" if hidden else "open", n=len(phase.rolls))

    def _step(self, act: Act) -> Step | None:
        if act.type == CLOSED:
            return None if self._over else Step(do="resolve")
        step = step_of(act, self._board.state)
        if self._over and (step or act.type == "abandoned"):
            raise Refused("match_over")
        self._abandoned = self._abandoned or act.type == "abandoned"
        self._paused = {"paused": True, "resumed": False}.get(act.type, self._paused)
        return step

    def _compare_state(self, phase: Phase, echoes_from: int | None) -> None:
        """Compare the state after a phase with the replay's.

        If it was wrong before the phase too, the replay stops: all further faults would only echo the first.
        """
        board = self._board
        holds = board.compare(phase.phase, "state", phase.state, board.game.show(board.state))
        if echoes_from is not None and not holds:
            del self._verdict.faults[echoes_from:]
            self._verdict.fault(phase.phase, "astray")
            raise Derailed
        self._astray = not holds
        self._verdict.phases += 1

    def _check_end(self) -> None:
        board, export, verdict = self._board, self._export, self._verdict
        for name in self._waiting:
            verdict.fault(name, "added")
        for listed, played in zip(self._listed, self._played, strict=False):
            if listed != played and not verdict.faults:
                verdict.fault(listed, "misplaced")
        running = "paused" if self._paused else "open"
        waiting = "scheduled" if export.starts_at else "signup"
        status = "finished" if self._over else running if export.roster else waiting
        board.compare(self._at, "status", export.status, status)
        if export.roster and export.match_seed is None:
            if not self._left_open:
                verdict.fault(self._at, "no_match_seed")
            elif board.game.secret_dice:
                verdict.leave("", "secret_dice")
