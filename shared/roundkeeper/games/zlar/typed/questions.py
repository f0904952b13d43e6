"""Asks the questions of `questions.toml` of a tact's clauses, and of the sentences around the move."""

import tomllib
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from roundkeeper.games.zlar.typed.clauses import Clauses
from roundkeeper.games.zlar.typed.doubts import Doubts
from roundkeeper.games.zlar.typed.layout import Layout
from roundkeeper.games.zlar.typed.patterns import Pattern
from roundkeeper.games.zlar.typed.scene import Scene
from roundkeeper.games.zlar.typed.tokens import Tokens, has, joined, only


class Question(NamedTuple):
    """Words that have every pattern of `has`, and not the one of `unless`, get the doubt `why`."""

    has: list[Pattern]
    unless: Pattern | None
    why: str


def _question(example: str, has: list[str], why: str, unless: str = "", excused: str = "") -> Question:
    return Question([Pattern(one, example) for one in has], Pattern(unless, excused) if unless else None, why)


QUESTIONS = {
    of: {name: _question(**entry) for name, entry in table.items()}
    for of, table in tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")).items()
}
"""By what they are asked of, and then by name."""


_FINISHED_SENTENCE = Pattern("stop=any/cry line? $", "Ветер стих.\n1) Б8")
_OPENS_THE_DESCRIPTION = Pattern("^ SIGN* heading=prose SIGN", "1) Б8\nОписание: вариант один")


def _ask(of: str, runs: Sequence[Tokens], doubts: Doubts) -> None:
    for question in QUESTIONS[of].values():
        for run in runs:
            excused = question.unless and has(run, question.unless)
            if all(has(run, pattern) for pattern in question.has) and not excused:
                doubts.add(question.why, run)


def about_clauses(clauses: Clauses, doubts: Doubts) -> None:
    """Asks the questions for orders, denials and remarks."""
    _ask("order", clauses.orders, doubts)
    _ask("denial", clauses.denials, doubts)
    passes = has(clauses.words, "pass/throw")
    # In a pass, «он на З8» says where the ball is to go.
    _ask("remark", [one for one in clauses.remarks if not passes or has(one, "fly/THROW")], doubts)


def about_the_rest(layout: Layout, scene: Scene, doubts: Doubts) -> None:
    """Whether the sentences around the move are only its heading and its description."""
    _ask("lead_in", [one for one in layout.above[-1:] if not has(one, _FINISHED_SENTENCE)], doubts)
    # What follows «Описание» is the story, whatever its words.
    above, below = (
        list(takewhile(lambda one: not has(one, _OPENS_THE_DESCRIPTION), side))
        for side in (layout.above, layout.below)
    )
    _ask("below", below, doubts)
    _ask("around", above + below, doubts)
    if scene.state["round"] and not scene.penalty:
        _check_round(layout.above, scene.state["round"], doubts)


def _check_round(above: Sequence[Tokens], number: int, doubts: Doubts) -> None:
    """Add a doubt if the heading names another round, as «Раунд 4» on top of a move for round 5."""
    for named in only(joined([one for one in above if not has(one, "VERB/verb")]), "round"):
        if named.value not in ("any", str(number)):
            doubts.add("round", [named], round=number)
