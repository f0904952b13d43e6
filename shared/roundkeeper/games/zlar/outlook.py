"""What a viewer can work out about the open round from their sight, for forms, pictures and bots."""

from roundkeeper.games.protocol import Sight
from roundkeeper.games.zlar.rules.field import MIDDLE_HEIGHT, Field
from roundkeeper.games.zlar.rules.move import TACTS, Move
from roundkeeper.games.zlar.rules.route import Leg, route
from roundkeeper.models import Json


def team_of(sight: Sight, team: str) -> list[Json]:
    return [player for player in sight.state["players"] if player["team"] == team]


def reserve_cell(sight: Sight, player: Json) -> str:
    field: Field = sight.rules.pitch
    return field.reserve_cell(player["team"], team_of(sight, player["team"]).index(player))


def plan(sight: Sight, nick: str) -> Move | None:
    """The player's standing move, if the viewer knows of one."""
    return Move.model_validate(sight.moves[nick]) if nick in sight.moves else None


def start(sight: Sight, player: Json, move: Move | None) -> tuple[str, int]:
    if player["cell"]:
        return player["cell"], player["height"]
    return move.enter.spot if move and move.enter else (reserve_cell(sight, player), MIDDLE_HEIGHT)


def planned_route(sight: Sight, player: Json) -> list[Leg]:
    """Where the player's standing move takes them; hovering if the viewer knows of none."""
    move = plan(sight, player["nick"])
    return route(start(sight, player, move), move)


def courses(sight: Sight) -> dict[str, list[tuple[str, int]]]:
    """The course of each loose ball in sight. The zlar's is only its likeliest, with no heights foretold."""
    balls = {name: sight.state[name] for name in ("blur", "firt", "zlar")}
    return {
        name: course(sight.rules.pitch, ball)
        for name, ball in balls.items()
        if ball and not ball.get("holder")
    }


def course(field: Field, ball: Json) -> list[tuple[str, int]]:
    """A loose ball's cell and height now and after each tact, if nobody and nothing meets it."""
    cell, height, heading = ball["cell"], ball["height"], ball["heading"]
    spots = [(cell, height)]
    for _ in range(TACTS):
        if heading:
            cell, heading = field.fly(cell, heading)
        if ball.get("falling"):
            height = max(height - 1, 1)
        spots.append((cell, height))
    return spots
