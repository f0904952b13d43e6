"""Between a post and the fields of `templates/form.html`."""

from hashlib import blake2s

from roundkeeper.games.face import Form, whole_number
from roundkeeper.games.protocol import Sight
from roundkeeper.games.zlar import outlook
from roundkeeper.games.zlar.rules.field import MIDDLE_HEIGHT
from roundkeeper.games.zlar.rules.move import TACTS, Move, Orders
from roundkeeper.games.zlar.rules.route import route
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.text import tidy


def read(form: Form, sight: Sight) -> Json:
    """The post that the form describes.

    Typed words count in place of all the other fields, until `proposal` has read them into those.
    """
    text = {"text": form.get("text", "")}
    named = sight.state["penalty"] and form.get("choose")
    # Naming a player is no aim. Only a captain who stays in the shot, and aims, posts one.
    aims = form.get("ring") or form.get("height") or has_unread_words(form, sight)
    if named and not (aims and named == sight.me == _duellist(sight)):
        return {"choose": named} | _given(**text)
    if has_unread_words(form, sight):
        return {"typed": form["typed"]} | text
    if sight.state["penalty"]:
        return _given(ring=form.get("ring"), height=whole_number(form, "height")) | text
    return _read_flight(form, sight) | text


def checksum(text: str) -> str:
    return blake2s(tidy(text).encode(), digest_size=6).hexdigest()


def read_mark(form: Form, sight: Sight) -> str:
    """The field `read` of a form whose typed words have been read, in this round."""
    return checksum(f"{sight.state['round']} {tidy(form.get('typed', ''))}")


def has_unread_words(form: Form, sight: Sight) -> bool:
    return bool(tidy(form.get("typed", ""))) and form.get("read") != read_mark(form, sight)


def _given(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value not in (None, "")}


def _duellist(sight: Sight) -> str:
    penalty = sight.state["penalty"]
    return str(
        penalty["attacker" if sight.players[sight.me or ""]["team"] == penalty["team"] else "defender"]
    )


def _read_flight(form: Form, sight: Sight) -> Json:
    me = sight.players[sight.me or ""]
    post: Json = {}
    # A height that was left as the form showed it is no order, even if the master has corrected it since.
    height = whole_number(form, "height0") or me["height"] or MIDDLE_HEIGHT
    if me["cell"] is None:
        post["enter"] = {"cell": form.get("to0") or outlook.reserve_cell(sight, me), "height": height}
    tacts, cell = [], me["cell"] or post["enter"]["cell"]
    for tact in range(1, TACTS + 1) if sight.state["round"] else ():
        orders = _read_action(form, tact)
        if (to := form.get(f"to{tact}") or cell) != cell:
            orders["to"] = cell = to
        if (wanted := whole_number(form, f"height{tact}")) not in (None, height):
            orders["height"] = height = wanted
        if catch := form.get(f"catch{tact}"):
            orders["catch"] = False if catch == "none" else catch
        tacts.append(orders)
    while tacts and not tacts[-1]:
        tacts.pop()
    return post | ({"tacts": tacts} if tacts else {})


def _read_action(form: Form, tact: int) -> Json:
    match form.get(f"action{tact}", "").partition(":"):
        case "", "", "":
            return {}
        case "steal", _, ball:
            return {"steal": ball or True}
        case "shoot", _, ring:
            return {"shoot": ring}
        case "pass", "", "":
            return {
                "pass": _given(toward=form.get(f"toward{tact}"), speed=whole_number(form, f"speed{tact}"))
            }
    raise Refused("invalid_move", "action", tact=tact)


def fill(posted: Json, sight: Sight) -> dict[str, str]:
    move = Move.model_validate(posted)
    if sight.state["penalty"]:
        values = _given(ring=move.ring, height=move.height, choose=_duellist(sight))
    else:
        legs = route(outlook.start(sight, sight.players[sight.me or ""], move), move)
        values = {"to0": move.enter.cell} if move.enter else {}
        for tact, leg in enumerate(legs):
            values[f"height{tact}"] = leg.height
            if tact and leg.cell != legs[tact - 1].cell:
                values[f"to{tact}"] = leg.cell
            values |= {f"{name}{tact}": value for name, value in _fill_orders(leg.orders).items()}
    return {name: str(value) for name, value in (values | _given(text=move.text)).items()}


def _fill_orders(orders: Orders) -> Json:
    values = {} if orders.catch in (None, True) else {"catch": orders.catch or "none"}
    if orders.pass_:
        return values | _given(action="pass", toward=orders.pass_.toward, speed=orders.pass_.speed)
    if orders.steal:
        return values | {"action": "steal" if orders.steal is True else f"steal:{orders.steal}"}
    return values | ({"action": f"shoot:{orders.shoot}"} if orders.shoot else {})


def without_refused(move: Json, refused: Refused) -> Json | None:
    """The move without what was refused: a bad pass alone, or else the route from that tact on."""
    tacts, tact = list(move.get("tacts", ())), refused.details.get("tact")
    if not tact or tact > len(tacts):
        return None
    if refused.code == "bad_pass":
        tacts[tact - 1] = {name: order for name, order in tacts[tact - 1].items() if name != "pass"}
    else:
        del tacts[tact - 1 :]
    return move | {"tacts": tacts} if any(tacts) or "enter" in move else None
