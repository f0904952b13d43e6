"""Points (§7.1, §8) and the end of the match (§1.6)."""

from typing import Any

from roundkeeper.games.protocol import Result, Team
from roundkeeper.games.zlar.rules.move import BallName
from roundkeeper.games.zlar.rules.state import Play

GOAL_POINTS: dict[BallName, int] = {"blur": 10, "firt": 20}
OFFENCE_POINTS = 5


def award(play: Play, kind: str, team: Team, points: int, /, **facts: Any) -> None:
    play.state.score[team] += points
    play.tell(kind, **facts, team=team, points=points, score=dict(play.state.score))


def finish(play: Play, why: str, result: Result | None = None) -> None:
    """End the match. Unless a result is given, the higher score wins, whoever caught the zlar."""
    a, b = play.state.score["a"], play.state.score["b"]
    play.state.result = result or ("draw" if a == b else "a" if a > b else "b")
    play.tell("ended", why=why, result=play.state.result, score=dict(play.state.score))
