"""Asks the questions of `questions.toml` of a tact's clauses, and of the sentences around the move."""

import tomllib
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from roundkeeper.games.zlar.typed.clauses import Clauses
from roundkeeper.games.zlar.typed.doubts import Doubts
from roundkeeper.games.zlar.typed.layout import Layout
from roundkeeper.games.zlar.typed.scene import Scene
from roundkeeper.games.zlar.typed.tokens import Tokens, has, joined, only

QUESTIONS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _ask(of: str, runs: Sequence[Tokens], doubts: Doubts) -> None:
    for question in QUESTIONS[of].values():
        for run in runs:
            excused = "unless" in question and has(run, question["unless"])
            if all(has(run, pattern) for pattern in question["has"]) and not excused:
                doubts.add(question["why"], run)


def about_clauses(clauses: Clauses, doubts: Doubts) -> None:
    _ask("order", clauses.orders, doubts)
    _ask("denial", clauses.denials, doubts)
    passes = has(clauses.words, "pass/throw")
    # In a pass, «он на З8» says where the ball is to go.
    _ask("remark", [one for one in clauses.remarks if not passes or has(one, "fly/THROW")], doubts)


def about_the_rest(layout: Layout, scene: Scene, doubts: Doubts) -> None:
    """Whether the sentences around the move are only its heading and its description."""
    _ask("lead_in", [one for one in layout.above[-1:] if not has(one, "stop=any/cry line? $")], doubts)
    # What follows «Описание» is the story, whatever its words.
    above, below = (
        list(takewhile(lambda one: not has(one, "^ SIGN* heading=prose SIGN"), side))
        for side in (layout.above, layout.below)
    )
    _ask("below", below, doubts)
    _ask("around", above + below, doubts)
    if scene.state["round"] and not scene.penalty:
        _check_round(layout.above, scene.state["round"], doubts)


def _check_round(above: Sequence[Tokens], number: int, doubts: Doubts) -> None:
    """«Раунд 4» on top of a move for round 5."""
    for named in only(joined([one for one in above if not has(one, "VERB/verb")]), "round"):
        if named.value not in ("any", str(number)):
            doubts.add("round", [named], round=number)
