"""What a map shows, in cells. `drawing` and `crowds` make a picture of it, and `text_map` letters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from dataclasses import field as attribute

from roundkeeper.games.protocol import Sight
from roundkeeper.games.zlar import outlook
from roundkeeper.games.zlar.face import marks
from roundkeeper.games.zlar.rules.field import Field
from roundkeeper.games.zlar.rules.route import Leg
from roundkeeper.models import Json

ALL_BALLS = ("blur", "firt", "zlar")


@dataclass(frozen=True)
class Piece:
    kind: str
    """A player's team, or a ball's name."""
    cell: str
    height: int
    nick: str = ""
    mark: str = ""
    """For the map in letters."""
    role: str = ""
    holds: str = ""
    mood: str = ""
    """`planned` for where a player means to enter, `out` for where they left the field."""
    mine: bool = False
    came_from: str | None = None


@dataclass(frozen=True)
class Trail:
    kind: str
    """Of the piece that makes it."""
    way: str
    """A player's planned `route` or flown `step`, a `throw`, or a ball's `flight` or `course` ahead."""
    places: Sequence[str]
    """Cells; the last may be a ring."""
    mine: bool = False
    seat: int = 0
    """Of the player who plans it."""


@dataclass
class Scene:
    field: Field
    pieces: list[Piece] = attribute(default_factory=list)
    trails: list[Trail] = attribute(default_factory=list)
    signs: list[tuple[str, str]] = attribute(default_factory=list)
    """A `crash`, `goal`, `miss` or `vanish`, each with its cell or ring."""


def player_pieces(sight: Sight, spots: Mapping[str, Json]) -> dict[str, Piece]:
    """The pieces of the players who have a `cell` and a `height` in `spots`, by nick."""
    letters = marks.of(sight)
    return {
        nick: Piece(
            player["team"],
            spot["cell"],
            spot["height"],
            nick,
            letters[nick],
            player["role"],
            mine=nick == sight.me,
        )
        for nick, player in sight.players.items()
        if (spot := spots.get(nick)) and spot["cell"]
    }


def position(sight: Sight, shown: Json) -> Scene:
    """Who and what is where in a shown state, or in a `frame` event."""
    spots = shown["players"] if "tact" in shown else {player["nick"]: player for player in shown["players"]}
    players, loose = player_pieces(sight, spots), []
    for name in ALL_BALLS:
        if (ball := shown[name]) and (holder := ball.get("holder")):
            players[holder] = replace(players[holder], holds=name)
        elif ball:
            loose.append(Piece(name, ball["cell"], ball["height"]))
    return Scene(sight.rules.pitch, [*players.values(), *loose])


def outlook_of(sight: Sight) -> Scene:
    """The position, where the loose balls are heading, and the plans that the viewer may see."""
    scene = position(sight, sight.state)
    if sight.state["result"]:
        return scene
    for name, spots in outlook.courses(sight).items():
        if sight.state[name]["heading"]:
            scene.trails.append(Trail(name, "course", [cell for cell, _ in spots]))
    for nick in () if sight.state["penalty"] else sight.moves:
        _add_plan(scene, sight, nick, outlook.planned_route(sight, sight.players[nick]))
    return scene


def _add_plan(scene: Scene, sight: Sight, nick: str, legs: list[Leg]) -> None:
    player, mine, seat = sight.players[nick], nick == sight.me, list(sight.players).index(nick)
    scene.trails.append(Trail(player["team"], "route", [leg.cell for leg in legs], mine, seat))
    for cell, _, orders in legs:
        if target := orders.shoot or (orders.pass_ and orders.pass_.toward):
            scene.trails.append(Trail(player["team"], "throw", [cell, target], mine, seat))
    if not player["cell"]:
        piece = player_pieces(sight, {nick: {"cell": legs[0].cell, "height": legs[0].height}})[nick]
        scene.pieces.append(replace(piece, mood="planned"))
