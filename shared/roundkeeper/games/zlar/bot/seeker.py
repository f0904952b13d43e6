"""The seeker flies the route that is likeliest to meet the zlar."""

from collections import defaultdict
from functools import cache

from roundkeeper.games.protocol import other
from roundkeeper.games.zlar.bot.pilot import Pilot
from roundkeeper.games.zlar.rules.field import MIDDLE_HEIGHT, STRAIGHT, Field, Heading
from roundkeeper.games.zlar.rules.move import TACTS
from roundkeeper.games.zlar.rules.route import reach

CLOSENESS = 0.01
"""What it is worth to end the round a cell nearer, against a sure meeting's 1."""


def enter(pilot: Pilot) -> None:
    zlar = pilot.sight.state["zlar"]
    goal = zlar["cell"] if zlar else pilot.random.choice(pilot.field.yellow)
    pilot.enter(pilot.best(pilot.entries(), lambda cell: pilot.apart(cell, goal)), MIDDLE_HEIGHT)


def fly(pilot: Pilot) -> None:
    state, team = pilot.sight.state, pilot.me["team"]
    zlar = state["zlar"]
    would_lose = state["score"][team] + pilot.rules.zlar_points < state["score"][other(team)]
    for cell in _route(pilot):
        # A zlar that was at the middle height leaves it in odd tacts; any other comes to it in them.
        in_the_middle = not zlar or (zlar["height"] == MIDDLE_HEIGHT) != (pilot.tact % 2 == 1)
        height = pilot.safe_height(cell, MIDDLE_HEIGHT if in_the_middle else pilot.random.choice((1, 3)))
        pilot.go(cell, height, {"catch": False} if would_lose else {})


def _route(pilot: Pilot) -> tuple[str, ...]:
    """The seeker's cell for each tact. With no zlar in sight, the route leads to near the middle."""
    field, zlar = pilot.field, pilot.sight.state["zlar"]
    odds = _odds(field, zlar["cell"], zlar["heading"]) if zlar else {}
    goal = max(odds[TACTS], key=odds[TACTS].__getitem__) if zlar else pilot.lookout(2)
    open_zone = field.zone(zlar["cell"]) if zlar else None

    @cache
    def onward(cell: str, tact: int) -> tuple[float, tuple[str, ...]]:
        """The worth of the best route from this cell with this tact, and its cells."""
        if tact > TACTS:
            return -CLOSENESS * (pilot.apart(cell, goal) + pilot.random.random()), ()
        lawful_zones = (None, open_zone, field.zone(cell))
        steps = [to for to in reach(field, cell, tact, pilot.me["heading"]) if field.zone(to) in lawful_zones]
        worths = {to: onward(to, tact + 1)[0] + (odds[tact].get(to, 0) if odds else 0) for to in steps}
        best = pilot.best(steps, lambda to: -worths[to])
        return worths[best], (best, *onward(best, tact + 1)[1])

    return onward(pilot.cell, 1)[1]


def _odds(field: Field, start: str, heading: Heading) -> dict[int, dict[str, float]]:
    """By tact, the chance that the zlar ends it visible in each cell (§4.3)."""
    odds: dict[int, dict[str, float]] = {tact: defaultdict(float) for tact in range(1, TACTS + 1)}
    for turns_in, chance in ((None, 0.5), (1, 0.25), (3, 0.25)):
        flights = [(start, heading)]
        for tact in odds:
            if tact == turns_in:
                flights = [(cell, new) for cell, old in flights for new in STRAIGHT if new != old]
            flights = [field.fly(cell, way) for cell, way in flights]
            for cell, _ in flights:
                odds[tact][cell] += chance / len(flights) * (1 if tact == 1 else 0.5)
    return odds
