"""A line for a newcomer who is practising: what is worth doing in this round."""

from roundkeeper.games.protocol import Sight, other
from roundkeeper.games.zlar import outlook
from roundkeeper.games.zlar.rules.field import Field
from roundkeeper.games.zlar.rules.move import TACTS
from roundkeeper.games.zlar.rules.state import BALLS
from roundkeeper.models import Json
from roundkeeper.words import Words

GOOD_CHANCE = 50


def for_sight(sight: Sight, w: Words) -> str:
    me = sight.players[sight.me or ""]
    if sight.state["penalty"]:
        return ""
    if me["cell"] is None:
        return w("advice.back" if sight.state["round"] else f"advice.enter_{me['role']}")
    if me["role"] == "seeker":
        return _for_seeker(sight, w)
    if any(sight.state[ball] and sight.state[ball]["holder"] == me["nick"] for ball in BALLS):
        return _for_shooter(sight, me, w) if me["role"] == "attacker" else w("advice.pass")
    return _to_catch(sight, me, w) or w("advice.support")


def _steps(field: Field, start: str, end: str) -> int:
    return sum(abs(one - other) for one, other in zip(field.cells[start], field.cells[end], strict=True))


def _for_seeker(sight: Sight, w: Words) -> str:
    if course := outlook.courses(sight).get("zlar"):
        return w("advice.chase", cells=", ".join(cell for cell, _ in course[1:]))
    return w("advice.wait_for_zlar")


def _for_shooter(sight: Sight, me: Json, w: Words) -> str:
    rings = sight.rules.pitch.rings_of(other(me["team"]))
    chance, ring = max((sight.rules.shot_chance(me["cell"], ring), ring) for ring in rings)
    return w("advice.shoot" if chance >= GOOD_CHANCE else "advice.carry", ring=ring, chance=chance)


def _to_catch(sight: Sight, me: Json, w: Words) -> str:
    """Advice on the loose ball that the player can meet first, or else on the nearest one.

    A ball is left to a teammate from the tact in which their plan meets it.
    """
    field: Field = sight.rules.pitch
    mates = [
        one for one in outlook.team_of(sight, me["team"]) if one is not me and one["nick"] in sight.expected
    ]
    routes = [(mate, outlook.planned_route(sight, mate)) for mate in mates]
    meetings, left = [], ""
    for ball, course in outlook.courses(sight).items():
        for tact, (cell, height) in enumerate(course[1:] if ball in BALLS else [], 1):
            there = [mate for mate, legs in routes if legs[tact][:2] == (cell, height)]
            if catchers := [mate["nick"] for mate in there if mate["role"] != "seeker"]:
                left = w("advice.mate_catches", player=catchers[0], ball=w(f"ball.{ball}"))
                break
            if not there and cell not in field.pink:
                meetings.append((max(_steps(field, me["cell"], cell) - tact, 0), tact, ball, cell, height))
    if not meetings:
        return _to_steal(sight, me, w) or left
    short_by, tact, ball, cell, height = min(meetings)
    if short_by and (steal := _to_steal(sight, me, w, within=TACTS)):
        return steal
    key = "advice.approach" if short_by else "advice.catch"
    return w(key, ball=w(f"ball.{ball}").capitalize(), tact=tact, cell=cell, height=height)


def _to_steal(sight: Sight, me: Json, w: Words, within: int | None = None) -> str:
    field: Field = sight.rules.pitch
    holders = [sight.players.get((sight.state[ball] or {}).get("holder") or "") for ball in BALLS]
    rivals = [
        (_steps(field, me["cell"], one["cell"]), one["nick"], one["cell"])
        for one in holders
        if one and one["team"] != me["team"]
    ]
    if not rivals or (within is not None and min(rivals)[0] > within):
        return ""
    _, player, cell = min(rivals)
    return w("advice.steal", player=player, cell=cell)
