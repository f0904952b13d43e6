"""The awards of a match, and the totals that they need besides the figures."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from roundkeeper.games.highlights import Award, best
from roundkeeper.games.snowball.rules.model import ATTACK_DIE, DODGE_DIE
from roundkeeper.models import Json

FEWEST_THROWS = 3
FEWEST_ROLLS = 4
BAD_LUCK = 3
"""So many pips below what the dice give on average."""


def merits(events: Sequence[Json]) -> dict[str, dict[str, int]]:
    """Each player's totals for the awards: knockouts, rolls, and their dice's `sides` and `pips` summed."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    hitters: dict[str, list[str]] = {}
    for event in events:
        kind = event["type"]
        if kind in ("throw", "free_attack"):
            totals[event["player"]].update(rolls=1, sides=ATTACK_DIE, pips=event["strength"]["face"])
        if kind in ("dodge", "free_attack"):
            dodger = event["player" if kind == "dodge" else "target"]
            totals[dodger].update(rolls=1, sides=DODGE_DIE, pips=event["dodge"]["face"])
        if kind in ("landing", "free_attack") and event["damage"]:
            hitters.setdefault(event["target"], []).append(event["player"])
        elif kind == "hero" and event["damage"]:
            hitters.setdefault(event["player"], []).append(event["thrower"])
        elif kind == "health" and event["hp"]:
            hitters.pop(event["player"], None)
        elif kind == "knocked_out":
            for nick in hitters.pop(event["player"], ()):
                totals[nick]["knockouts"] += 1
    return {nick: dict(own) for nick, own in totals.items()}


def earned(totals: Mapping[str, Mapping[str, int]]) -> Iterator[Award]:
    players = {nick: Counter(own) for nick, own in totals.items()}

    def most(kind: str, figure: str, least: int) -> Iterator[Award]:
        if nicks := best({nick: own[figure] for nick, own in players.items() if own[figure] >= least}):
            yield Award(kind, nicks, {"n": players[nicks[0]][figure]})

    yield from most("heaviest", "dealt", 1)
    aim = {
        nick: own["hits"] / own["throws"] for nick, own in players.items() if own["throws"] >= FEWEST_THROWS
    }
    # Of two who hit as often, the one with more throws has shown more.
    if nicks := best(
        {nick: share + players[nick]["hits"] / 1e6 for nick, share in aim.items() if share > 0.5}
    ):
        yield Award("sharpest", nicks, {name: players[nicks[0]][name] for name in ("hits", "throws")})
    yield from most("hero", "covers", 1)
    yield from most("elusive", "dodged", 2)
    yield from most("finisher", "knockouts", 2)
    luck = {
        nick: (own["sides"] + own["rolls"]) / 2 - own["pips"]
        for nick, own in players.items()
        if own["rolls"] >= FEWEST_ROLLS
    }
    for nick in best({nick: short for nick, short in luck.items() if short >= BAD_LUCK})[:1]:
        own = players[nick]
        yield Award("unluckiest", [nick], {"pips": own["pips"], "usual": (own["sides"] + own["rolls"]) // 2})
    yield from most("nuisance", "hindrances", 2)
