"""The awards of a match, and the totals that they need besides the figures."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from roundkeeper.games.highlights import Award, best
from roundkeeper.models import Json

FEWEST_SHOTS = 2
BAD_LUCK = 100
"""In per cent: a whole success fewer than the chances promised."""


def merits(events: Sequence[Json]) -> dict[str, dict[str, int]]:
    """Each player's totals for the awards, such as `tries` that a die decided and their `chances` summed."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for event in events:
        kind = event["type"]
        if kind in ("shot", "save", "catch", "steal") and event["face"]:
            totals[event["player"]].update(tries=1, chances=event["chance"], successes=int(event["success"]))
        if kind == "save":
            totals[event["player"]]["faced"] += 1
        elif kind == "goal":
            totals[event["player"]]["goal_points"] += event["points"]
        elif kind == "zlar_caught":
            totals[event["player"]]["zlar"] += 1
    return {nick: dict(own) for nick, own in totals.items()}


def earned(totals: Mapping[str, Mapping[str, int]]) -> Iterator[Award]:
    players = {nick: Counter(own) for nick, own in totals.items()}

    def award(kind: str, scores: Mapping[str, float], *names: str) -> Iterator[Award]:
        """The award for the best score. Two share it only with the same figures."""
        if nicks := best(scores):
            facts = {name: players[nicks[0]][name] for name in names}
            alike = [nick for nick in nicks if all(players[nick][name] == facts[name] for name in names)]
            yield Award(kind, alike, facts)

    def totals_of(figure: str, least: int = 1) -> dict[str, int]:
        return {nick: own[figure] for nick, own in players.items() if own[figure] >= least}

    yield from award("seeker", totals_of("zlar"), "points")
    yield from award("scorer", totals_of("goal_points"), "goals", "goal_points")
    # Of two with as many saves, the better has let fewer in. One save among many goals earns nothing.
    keepers = {nick: saves + 1 / (1 + players[nick]["faced"]) for nick, saves in totals_of("saves").items()}
    keepers = {nick: n for nick, n in keepers.items() if n >= 2 or players[nick]["faced"] <= 2}
    yield from award("keeper", keepers, "saves", "faced")
    yield from award("thief", totals_of("steals", 2), "steals")
    aim = {nick: players[nick]["goals"] / shots for nick, shots in totals_of("shots", FEWEST_SHOTS).items()}
    yield from award(
        "sharpest", {nick: share for nick, share in aim.items() if share > 0.5}, "goals", "shots"
    )
    luck = {nick: own["chances"] - 100 * own["successes"] for nick, own in players.items()}
    yield from award(
        "unluckiest", {nick: n for nick, n in luck.items() if n >= BAD_LUCK}, "successes", "tries"
    )
    yield from award("playmaker", totals_of("passes", 2), "passes")
