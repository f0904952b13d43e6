"""The move form's fields, and the odds that stand beside them."""

from roundkeeper.games.face import Form, pressed, whole_number
from roundkeeper.games.protocol import Sight
from roundkeeper.games.snowball.rules.enchanted import FLAKE
from roundkeeper.games.snowball.rules.model import SIDES
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.text import EMOJI_STYLE
from roundkeeper.words import Words

FIRST_ACTIONS = ("attack", "hinder")
NO_ACTION = "none"
CLAIM = FLAKE + EMOJI_STYLE


def read(form: Form) -> Json:
    """The post that the form describes. A claim and a free attack ignore the fields of the move."""
    match pressed(form):
        case "claim":
            return {"text": CLAIM}
        case "free" if form.get("free_attack"):
            faces = _faces(form, "free_")
            return {"free_attack": form["free_attack"], **faces, "text": form.get("free_text", "")}
        case "free":
            raise Refused("invalid_move", "no_free_target")
    action, _, target = form.get("first", "").partition(":")
    if action not in (*FIRST_ACTIONS, NO_ACTION):
        raise Refused("invalid_move", "no_action")
    first = {} if action == NO_ACTION else {action: target}
    heroism = {part: form[part] for part in ("cover", "cover_from") if form.get(part)}
    return {
        **first,
        "dodge": bool(form.get("dodge")),
        **heroism,
        **_faces(form),
        "text": form.get("text", ""),
    }


def _faces(form: Form, prefix: str = "") -> Json:
    """The dice faces typed into the form. Only the master's form has these fields."""
    faces = {f"{die}_die": whole_number(form, f"{prefix}{die}_die") for die in SIDES}
    return {name: face for name, face in faces.items() if face is not None}


def fill(move: Json) -> dict[str, str]:
    """The form's fields for a move.

    With none, no first action is chosen, so nobody passes by an oversight.
    """
    chosen = (f"{action}:{move[action]}" for action in FIRST_ACTIONS if action in move)
    return {
        "first": next(chosen, NO_ACTION if move else ""),
        "dodge": "on" if move.get("dodge", True) else "",
        "cover": move.get("cover", ""),
        "cover_from": move.get("cover_from", ""),
        **{f"{die}_die": str(move[f"{die}_die"]) for die in SIDES if f"{die}_die" in move},
    }


def at_each_target(post: Json, sight: Sight, w: Words) -> list[tuple[str, Json]]:
    """The post with each lawful target in place of its own first action. A free attack stays one."""
    is_free = "free_attack" in post
    kept = ("text",) if is_free else ("dodge", "cover", "cover_from", "text")
    rest = {name: post[name] for name in kept if name in post}
    return [
        (w("bot.throw_at", nick=nick), rest | {"free_attack" if is_free else "attack": nick})
        for nick in sight.extras.get("free_targets" if is_free else "targets", ())
    ]


def _figures(odds: Json, w: Words) -> Json:
    damage = f"{odds['damage']:.2f}".rstrip("0").rstrip(".").replace(".", w("form.decimal_point"))
    return {**odds, "percent": int(100 * odds["hits"] / odds["of"] + 0.5), "damage": damage}


def chance(odds: Json, w: Words) -> str:
    """The odds of a throw in words, or its certain outcome if both faces are known."""
    if odds["of"] == 1:
        return w("form.certain_hit" if odds["hits"] else "form.certain_miss", **_figures(odds, w))
    return w("form.chance", **_figures(odds, w))


def brief_chance(target: Json, w: Words) -> str:
    """The odds against a target in brief. One who has yet to move is assumed to dodge."""
    return w("form.brief_chance", **_figures(target.get("dodging") or target["still"], w))


def chances(target: Json, w: Words) -> list[str]:
    """The odds against a target in full, a line for each case. `target` is from the game's `extras`."""
    if "hero" in target:
        return [w("form.if_hero", hero=target["hero"], chance=chance(target["still"], w))]
    prefix = "form.if_" if len(target) > 1 else "form.is_"
    return [w(prefix + case, chance=chance(odds, w)) for case, odds in target.items()]
