"""§7, heroism: where each snowball lands. No die has a say in that."""

from collections.abc import Mapping
from dataclasses import dataclass

from roundkeeper.games.snowball.rules.model import StandingMove


@dataclass
class Ball:
    thrower: int
    target: int
    hero: int | None = None


def flight(moves: Mapping[int, StandingMove]) -> tuple[list[Ball], dict[int, str]]:
    """The snowballs in the order of their attacks, and why each hero who takes none does not."""
    by_attack = sorted(moves.items(), key=lambda pair: pair[1].attack_place)
    balls = [Ball(seat, move.attack) for seat, move in by_attack if move.attack is not None]
    idle = {}
    for hero, move in sorted(moves.items(), key=lambda pair: pair[1].cover_place):
        if move.cover is None:
            continue
        wanted = [
            ball for ball in balls if ball.target == move.cover and move.cover_from in (None, ball.thrower)
        ]
        free = [ball for ball in wanted if ball.hero is None]
        if any(ball.target == hero for ball in balls):
            idle[hero] = "attacked"
        elif free:
            free[0].hero = hero
        else:
            idle[hero] = "taken" if wanted else "no_snowball"
    return balls, idle


def flying_at(balls: list[Ball], seat: int) -> list[Ball]:
    return [ball for ball in balls if ball.target == seat and ball.hero is None]
