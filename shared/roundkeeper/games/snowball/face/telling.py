"""Events and moves as sentences, with every sum spelled out."""

from collections.abc import Mapping, Sequence

from roundkeeper.games.snowball.rules.model import SIDES
from roundkeeper.models import Json
from roundkeeper.words import Words


def tell(event: Json, teams: Mapping[str, str], w: Words) -> str:
    kind = event["type"]
    facts = dict(event)
    if "team" in event:
        facts["team"] = teams[event["team"]]
    match event:
        case {"type": "fresh_start", "missed": 0}:
            return ""
        case {"type": "face_shown", "die": die}:
            kind += f"_{die}"
        case {"type": "throw"}:
            facts["strength"] = _roll(event["strength"], w)
        case {"type": "dodge"}:
            facts["dodge"] = _roll(event["dodge"], w)
        case {"type": "free_attack", "strength": strength, "dodge": dodge}:
            landing = _landing(strength["total"], dodge["total"], event["damage"], w)
            facts |= {"strength": _roll(strength, w), "dodge": _roll(dodge, w), "landing": landing}
        case {"type": "landing"}:
            facts["landing"] = _landing(event["strength"], event["dodge"], event["damage"], w)
        case {"type": "health", "before": before, "hits": hits}:
            facts |= {"n": before - event["hp"], "sum": _sum(before, [(-hit, "") for hit in hits], w)}
        case {"type": "corrected"}:
            facts["changes"] = _changes(event, w)
        case {"type": "match_ended", "result": "a" | "b" as winner}:
            kind, facts["team"] = "match_won", teams[winner]
        case {"type": "long_post" | "long_warning"}:
            facts["n"] = event["length"]
        case {"type": "hindrance", "throws": False} | {"type": "swap", "noticed": False}:
            kind += "_in_vain" if kind == "hindrance" else "_unnoticed"
        case {"why": cause} | {"part": cause}:
            kind += f"_{cause}"
    return w(f"event.{kind}", **facts)


def _sum(first: int, terms: Sequence[tuple[int, str]], w: Words) -> str:
    """Such as `5 − 2 (wound) = 3`. Nothing in the game goes below 0."""
    if not terms:
        return str(first)
    total = first + sum(value for value, _ in terms)
    signed = (f"{'+' if value > 0 else '−'} {abs(value)}{f' ({why})' if why else ''}" for value, why in terms)
    working = f"{first} {' '.join(signed)} = {total}".replace("= -", "= −")
    return working if total >= 0 else w("event.floored", sum=working)


def _roll(roll: Json, w: Words) -> str:
    terms = [(value, w(f"event.by_{why}")) for why, value in roll["modifiers"].items()]
    working = _sum(roll["face"], terms, w)
    return w("event.entered", sum=working) if roll.get("entered") else working


def _landing(strength: int, dodge: int, damage: int, w: Words) -> str:
    key = "event.hit" if damage else "event.miss" if strength else "event.falls_short"
    return w(key, strength=strength, dodge=dodge, damage=damage)


def _changes(event: Json, w: Words) -> str:
    def shown(name: str, value: object) -> object:
        if isinstance(value, bool):
            return w("report.yes" if value else "report.no")
        return w(f"board.{value}") if name == "status" else value

    changes = [
        w(f"event.changed_{name}", before=shown(name, before), after=shown(name, event[name]))
        for name, before in event["before"].items()
        if before != event[name]
    ]
    return ", ".join(changes) or w("event.unchanged")


def describe(move: Json, w: Words) -> str:
    """A die from the forum stands beside the action that it was rolled for."""
    faces = {die: f"d{sides} = {move[f'{die}_die']}" for die, sides in SIDES.items() if f"{die}_die" in move}

    def with_face(words: str, die: str) -> str:
        return f"{words} ({faces[die]})" if die in faces else words

    if "free_attack" in move:
        parts = [with_face(w("move.free_attack", **move), "attack")]
        return "; ".join(parts + [with_face(w("move.targets_dodge"), "dodge")] * ("dodge" in faces))
    parts = [with_face(w(f"move.{part}", **move), part) for part in ("attack", "hinder") if part in move]
    if "cover" in move:
        parts.append(w("move.cover_from" if "cover_from" in move else "move.cover", **move))
    dodge = "move.dodge" if move.get("dodge", True) else "move.no_dodge" if parts else "move.nothing"
    sentence = "; ".join([*parts, with_face(w(dodge), "dodge")])
    return sentence[0].upper() + sentence[1:]


def name_roll(key: str, w: Words) -> str:
    """What the die with this key was rolled for. A key is `DIE:NICK`, `DIE-N:NICK` or `free:N:DIE`."""
    die, _, rest = key.partition(":")
    if die == "free":
        number, _, die = rest.partition(":")
        return w(f"roll.free_{die}", number=number)
    return w(f"roll.{die.partition('-')[0]}", player=rest)
