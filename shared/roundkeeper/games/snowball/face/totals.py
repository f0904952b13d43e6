"""What a whole match comes to: each player's figures, and what decided it."""

from collections import defaultdict
from collections.abc import Sequence

from roundkeeper.games.protocol import TEAMS
from roundkeeper.models import Json

FIGURES = ("throws", "hits", "dealt", "taken", "dodged", "covers", "hindrances")


def health(state: Json) -> tuple[int, int]:
    """Each team's health, summed over its players who are still in the fight."""
    a, b = (
        sum(p["hp"] for p in state["players"] if p["team"] == team and p["status"] == "active")
        for team in TEAMS
    )
    return a, b


def figures(events: Sequence[Json]) -> dict[str, dict[str, int]]:
    """Each player's totals. Damage counts in full, also where it is more than the health that was left."""
    totals: dict[str, dict[str, int]] = defaultdict(lambda: dict.fromkeys(FIGURES, 0))

    def land(thrower: str, target: str, damage: int) -> None:
        totals[thrower]["throws"] += 1
        totals[thrower]["hits"] += damage > 0
        totals[thrower]["dealt"] += damage
        totals[target]["taken"] += damage

    for event in events:
        match event["type"]:
            case "landing" | "free_attack":
                land(event["player"], event["target"], event["damage"])
                totals[event["target"]]["dodged"] += not event["damage"]
            case "hero":
                land(event["thrower"], event["player"], event["damage"])
                totals[event["player"]]["covers"] += 1
            case "hindrance":
                totals[event["player"]]["hindrances"] += event["throws"]
    return dict(totals)


def ending(state: Json, events: Sequence[Json]) -> str:
    """How the losers' last player left. A forfeit is no step of the game's own, and tells no end."""
    at = next((event["at"] for event in reversed(events) if event["type"] == "match_ended"), None)
    if at != "deadline":
        return "free_attack" if at == "free_attack" else "off_field"
    if state["result"] == "draw":
        return "draw"
    losers = {player["nick"] for player in state["players"] if player["team"] != state["result"]}
    falls = [e["type"] for e in events if e["type"] in ("knocked_out", "frozen") and e["player"] in losers]
    return "frost" if falls[-1:] == ["frozen"] else "knockout"
