"""The scene of one played tact: who flew where, and what came of it."""

from collections.abc import Sequence
from dataclasses import replace

from roundkeeper.games.protocol import Sight
from roundkeeper.games.zlar import outlook
from roundkeeper.games.zlar.face.scene import Scene, Trail, player_pieces, position
from roundkeeper.models import Json


def tact_scene(sight: Sight, before: Json, events: Sequence[Json], frame: Json) -> Scene:
    """The scene of one tact. `before` and `frame` are the frames on either side of its events."""
    scene = position(sight, frame)
    for nick in before["players"]:
        if nick not in frame["players"]:
            cell, height, _ = outlook.planned_route(sight, sight.players[nick])[frame["tact"]]
            piece = player_pieces(sight, {nick: {"cell": cell, "height": height}})[nick]
            scene.pieces.append(replace(piece, mood="out"))
    flights = _flights(before, events)
    scene.trails += [Trail(ball, "flight", cells) for ball, cells in flights.items()]
    for index, piece in enumerate(scene.pieces):
        if piece.nick:
            start = before["players"][piece.nick]["cell"]
            scene.trails.append(Trail(piece.kind, "step", [start, piece.cell]))
        else:
            start = flights.get(piece.kind, [piece.cell])[0]
        scene.pieces[index] = replace(piece, came_from=start)
    for event in events:
        _add_signs(scene, event)
    return scene


def _flights(before: Json, events: Sequence[Json]) -> dict[str, list[str]]:
    """By ball, the cells of its flight in this tact, as far as it was seen."""
    flights: dict[str, list[str]] = {}
    for event in events:
        if event["type"] == "ball_flew":
            flights.setdefault(event["ball"], [event["start"]]).append(event["cell"])
        elif event["type"] in ("zlar_flew", "zlar_vanished"):
            flights["zlar"] = [before["zlar"]["cell"], event["cell"]]
    return flights


def _add_signs(scene: Scene, event: Json) -> None:
    match event:
        case {"type": "shot", "ball": ball, "cell": cell, "ring": ring}:
            scene.trails.append(Trail(ball, "throw", [cell, ring]))
            scene.signs += [] if event["success"] else [("miss", ring)]
        case {"type": "goal", "ring": ring}:
            scene.signs.append(("goal", ring))
        case {"type": "collision" | "bounce", "cell": cell} if ("crash", cell) not in scene.signs:
            scene.signs.append(("crash", cell))
        case {"type": "zlar_vanished", "cell": cell}:
            scene.signs.append(("vanish", cell))
