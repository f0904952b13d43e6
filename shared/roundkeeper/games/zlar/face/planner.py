"""What the move form offers a player, worked out by the rules from their sight alone.

The form's script gets the same data, so that it looks things up and holds no rule of its own but adjacency.
"""

from roundkeeper.games.protocol import Sight, other
from roundkeeper.games.zlar import outlook
from roundkeeper.games.zlar.face import forecast
from roundkeeper.games.zlar.face.drawing import CELL, centre
from roundkeeper.games.zlar.rules import balls, case, entering, zones
from roundkeeper.games.zlar.rules.field import HEIGHTS, Field
from roundkeeper.games.zlar.rules.move import TACTS, Entry
from roundkeeper.games.zlar.rules.route import Leg, reach
from roundkeeper.games.zlar.rules.state import State
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.words import Words

SCRIPT_WORDS = (
    *("enter", "return", "fly", "fly_or_shoot", "aim", "done", "typing", "shoot", "shot", "no_ball"),
    *("zone_seeker", "zone_attacker", "zone_defender", "mate", "mate_enters"),
    *("finds_blur", "finds_firt", "finds_zlar", "finds_pass", "you", "doubt"),
)


def script_words(w: Words) -> dict[str, str]:
    """The words that the form's script needs, with their placeholders left for it to fill."""
    blanks = {name: f"{{{name}}}" for name in ("tact", "cell", "ring", "height", "chance", "player")}
    return {key: w(f"planner.{key}", **blanks) for key in SCRIPT_WORDS}


def for_sight(sight: Sight) -> Json:
    field: Field = sight.rules.pitch
    me = sight.players[sight.me or ""]
    state, seat = case.load(sight.rules, sight.state), list(sight.players).index(me["nick"])
    mates = {
        index: outlook.planned_route(sight, mate)
        for index, mate in enumerate(sight.state["players"])
        if mate["team"] == me["team"] and index != seat and mate["nick"] in sight.expected
    }
    for index in mates:
        state.players[index].move = outlook.plan(sight, state.players[index].nick)
    entries = [] if me["cell"] else [cell for cell in field.cells if _may_enter(field, state, seat, cell)]
    start = outlook.start(sight, me, None)
    rings = field.rings_of(other(me["team"])) if me["role"] == "attacker" else []
    meetings = forecast.of_zlar(sight) if me["role"] == "seeker" else forecast.of_balls(sight, mates)
    return {
        "columns": field.columns,
        "rows": field.rows,
        "size": CELL,
        "round": state.round,
        "role": me["role"],
        "start": start,
        "entries": entries,
        "steps": _steps(field, entries or [start[0]], me) if state.round else [],
        "climb": sight.rules.max_climb,
        "holds": state.held_by(seat),
        "rings": {ring: centre(field, ring) for ring in rings},
        "chances": {ring: [sight.rules.shot_chance(cell, ring) for cell in field.cells] for ring in rings},
        "zones": {cell: field.zone(cell) for cell in sorted(field.pink)},
        "closed": [_closed_zones(field, state, seat, mates, tact) for tact in range(1, TACTS + 1)],
        "mates": [[state.players[index].nick, [leg[:2] for leg in legs]] for index, legs in mates.items()],
        "meetings": [meeting._asdict() for meeting in meetings],
        "catch": [balls.CATCH_AT_SAME_HEIGHT, balls.CATCH_AT_OTHER_HEIGHT],
    }


def pass_targets(field: Field, plan: Json, tact: int) -> list[str]:
    """The cells in line with any from which the player can pass in this tact."""
    starts = [plan["entries"] or [plan["start"][0]], *plan["steps"]][tact - 1]
    columns, rows = (set(axis) for axis in zip(*map(field.cells.__getitem__, starts), strict=True))
    return sorted(
        (cell for cell, (x, y) in field.cells.items() if x in columns or y in rows),
        key=field.cells.__getitem__,
    )


def _may_enter(field: Field, state: State, seat: int, cell: str) -> bool:
    for height in HEIGHTS:
        try:
            entering.check(field, state, seat, Entry(cell=cell, height=height))
        except Refused:
            continue
        return True
    return False


def _steps(field: Field, cells: list[str], me: Json) -> list[list[str]]:
    """By tact, every cell at which it can end."""
    steps = []
    for tact in range(1, TACTS + 1):
        reached = {to for cell in cells for to in reach(field, cell, tact, me["heading"])}
        steps.append(cells := sorted(reached, key=field.cells.__getitem__))
    return steps


def _closed_zones(field: Field, state: State, seat: int, mates: dict[int, list[Leg]], tact: int) -> list[str]:
    """The zones that the player may not fly into in this tact, going by the zlar and the team's plans."""
    outside = field.reserve_cell("a", 0)
    flights = {mate: (legs[tact - 1].cell, legs[tact].cell) for mate, legs in mates.items()}
    zlar_zones = [field.zone(state.zlar.cell)] if state.zlar else []
    samples = {zone: cell for cell in field.pink if (zone := field.zone(cell))}
    return sorted(
        zone
        for zone, cell in samples.items()
        if seat in zones.offenders(field, state, flights | {seat: (outside, cell)}, zlar_zones)
    )
