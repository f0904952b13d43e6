"""Attackers and defenders: win a ball, bring it to an attacker, shoot; one defender guards the rings."""

from roundkeeper.games.protocol import other
from roundkeeper.games.zlar import outlook
from roundkeeper.games.zlar.bot.pilot import Pilot
from roundkeeper.games.zlar.rules.field import HEIGHTS, MIDDLE_HEIGHT, STRAIGHT
from roundkeeper.games.zlar.rules.move import TACTS
from roundkeeper.games.zlar.rules.state import BALLS
from roundkeeper.models import Json

GOOD_SHOT = 0.8
"""As a share of the best chance."""
FAR = 4
"""What a ball that a teammate already goes for counts as, in cells."""


def enter(pilot: Pilot) -> None:
    goal = _post(pilot) if _guards(pilot) else pilot.random.choice(pilot.field.yellow)
    cells = [cell for cell in pilot.entries() if _guards(pilot) or not pilot.field.zone(cell)]
    pilot.enter(pilot.best(cells, lambda cell: pilot.apart(cell, goal)), MIDDLE_HEIGHT)


def fly(pilot: Pilot) -> None:
    balls = [ball for name in BALLS if (ball := pilot.sight.state[name])]
    has_ball = any(ball["holder"] == pilot.me["nick"] for ball in balls)
    wanted = None if has_ball else _wanted(pilot, balls)
    while pilot.tact <= TACTS:
        if has_ball:
            has_ball = not (_attack if pilot.me["role"] == "attacker" else _hand_over)(pilot)
        elif wanted and wanted["holder"] is None:
            has_ball = _chase(pilot, wanted)
        elif wanted:
            # At another height a steal is less likely, but nobody falls.
            level = wanted["height"] if pilot.rules.clean_steals else 1 if wanted["height"] == 2 else 2
            _approach(pilot, wanted["cell"], level, {"steal": True})
        elif _guards(pilot):
            _approach(pilot, _post(pilot))
        else:
            _approach(pilot, pilot.lookout(1), pilot.random.choice(HEIGHTS))


def _guards(pilot: Pilot) -> bool:
    """Whether this player guards the rings.

    The first defender in the roster does, when there are saves to make and the zone is theirs to take.
    """
    defenders = [
        mate for mate in outlook.team_of(pilot.sight, pilot.me["team"]) if mate["role"] == "defender"
    ]
    return pilot.rules.has_saves and bool(defenders) and defenders[0] is pilot.me and pilot.zone_is_free()


def _post(pilot: Pilot) -> str:
    """The guard's place: by the ring that the firt is nearest to."""
    field, firt = pilot.field, pilot.sight.state["firt"]
    threat = firt["cell"] if firt else pilot.random.choice(field.yellow)
    ring = field.rings[
        pilot.best(field.rings_of(pilot.me["team"]), lambda ring: field.distance(threat, ring))
    ]
    return field.at(1 if ring.team == "a" else ring.x - 2, ring.y) or threat


def _wanted(pilot: Pilot, balls: list[Json]) -> Json | None:
    """The nearest ball to go for. The guard only picks up what lies in the zone."""
    field, team, players = pilot.field, pilot.me["team"], pilot.sight.players

    def is_open(ball: Json) -> bool:
        if ball["holder"]:
            return players[ball["holder"]]["team"] != team and not _guards(pilot)
        ends_in = field.zone(outlook.course(field, ball)[-1][0])
        return ends_in == team if _guards(pilot) else not ends_in or bool(ball["heading"])

    def cost(ball: Json) -> int:
        end = outlook.course(field, ball)[-1][0]
        taken = any(pilot.apart(legs[-1].cell, end) <= 1 for legs in pilot.routes.values())
        return pilot.apart(pilot.cell, end) + FAR * taken

    options = [ball for ball in balls if is_open(ball)]
    return pilot.best(options, cost) if options else None


def _approach(pilot: Pilot, goal: str, height: int | None = None, orders: Json | None = None) -> None:
    field = pilot.field
    lawful_zones = (None, field.zone(pilot.cell), pilot.me["team"] if _guards(pilot) else None)
    steps = [cell for cell in pilot.reach() if field.zone(cell) in lawful_zones]
    cell = pilot.best(steps, lambda cell: pilot.apart(cell, goal))
    pilot.go(cell, pilot.safe_height(cell, height or pilot.height), orders or {})


def _chase(pilot: Pilot, ball: Json) -> bool:
    """Head for where the ball can first be met. True if this tact should bring it."""
    ahead = outlook.course(pilot.field, ball)[pilot.tact :]
    meetings = (spot for steps, spot in enumerate(ahead, 1) if pilot.apart(pilot.cell, spot[0]) <= steps)
    cell, height = next(meetings, ahead[-1])
    # If both sides made for the ball's own height, they would knock each other down every time.
    _approach(pilot, cell, pilot.random.choice(HEIGHTS) if pilot.is_contested(cell) else height)
    return (pilot.cell, pilot.height) == ahead[0]


def _attack(pilot: Pilot) -> bool:
    """Shoot or come nearer, choosing a ring that nobody guards. True after a shot."""
    field, rules, opponents = pilot.field, pilot.rules, other(pilot.me["team"])
    guarded_rows = [
        field.cells[player["cell"]][1]
        for player in outlook.team_of(pilot.sight, opponents)
        if rules.has_saves and field.zone(player["cell"]) == opponents
    ]

    def cost(ring: str) -> int:
        return field.distance(pilot.cell, ring) + 2 * any(
            abs(y - field.rings[ring].y) <= 1 for y in guarded_rows
        )

    ring = pilot.best(field.rings_of(opponents), cost)
    nearer = [
        cell
        for cell in pilot.reach()
        if field.distance(cell, ring) < field.distance(pilot.cell, ring) and not field.zone(cell)
    ]
    last_chance = pilot.sight.state["round"] >= rules.rounds and pilot.tact == TACTS
    shoots = (
        last_chance or not nearer or rules.shot_chance(pilot.cell, ring) >= GOOD_SHOT * max(rules.goal_chance)
    )
    cell = pilot.cell if shoots else pilot.best(nearer, lambda cell: field.distance(cell, ring))
    pilot.go(cell, pilot.safe_height(cell, pilot.random.choice(HEIGHTS)), {"shoot": ring} if shoots else {})
    return shoots


def _hand_over(pilot: Pilot) -> bool:
    """Pass to where an attacker means to be, or come nearer to one. True after a pass."""
    field, state = pilot.field, pilot.sight.state
    holders = [state[name]["holder"] for name in BALLS if state[name]]
    routes = [
        legs
        for nick, legs in pilot.routes.items()
        if pilot.sight.players[nick]["role"] == "attacker" and nick not in holders
    ]
    for tact in range(pilot.tact, TACTS + 1):
        flown = 2 * (tact - pilot.tact)
        cells = [field.step(pilot.cell, way, flown + more) for way in STRAIGHT for more in (1, 2)]
        if receiver := next((legs[tact] for legs in routes if legs[tact].cell in cells), None):
            orders = {"pass": {"toward": receiver.cell, "speed": 2}}
            pilot.go(pilot.cell, pilot.safe_height(pilot.cell, receiver.height), orders)
            return True
    ends = [legs[-1].cell for legs in routes] or field.yellow
    _approach(pilot, pilot.best(ends, lambda cell: pilot.apart(pilot.cell, cell)))
    return False
