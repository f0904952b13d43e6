"""One post of the inbox on a page of its own: filling in its move, or mending its words and time."""

from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from roundkeeper.games import registry
from roundkeeper.games.face import whole_number
from roundkeeper.threads.rows import Row
from roundkeeper.usecases import inbox, inbox_mending, threads
from roundkeeper.usecases.inbox import Decision
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.pages.console.inbox import check_phase, row_values, to_inbox
from roundkeeper.web.pages.console.section import BY_THE_GAME, COMMON_FIELDS, Section, Values
from roundkeeper.web.pages.forms import FormRefused


def _row(call: Call) -> Row | None:
    match, key = call.match, call.params["key"]
    is_open = match.phase and not match.over
    return inbox.open_rows(call.services, match, call.asked_language, key).find(key) if is_open else None


def _day_and_hour(call: Call, row: Row) -> tuple[str, str]:
    if row.written is None:
        return "", ""
    there = datetime.fromtimestamp(row.written, ZoneInfo(threads.zone_of(call.match)))
    return there.date().isoformat(), f"{there:%H:%M}"


def view(call: Call) -> Values:
    if (row := _row(call)) is None:
        return {"row": None}
    filled = {}
    if row.sight:
        move = row.move or row.sight.moves.get(row.player or "", {})
        filled = registry.face(call.match.setup.game).fill_form(move, row.sight)
        filled["text"] = (row.post or {}).get("text", row.words or "")
    return row_values(call) | {"row": row, "filled": filled, "time": _day_and_hour(call, row)}


def fill_in(call: Call) -> Response:
    check_phase(call)
    form, face, row = call.request.form, registry.face(call.match.setup.game), _row(call)
    call.request.check_fields(f"{COMMON_FIELDS}|version|text|{face.fields}")
    if row is None or row.sight is None:
        raise FormRefused("thread.not_editable")
    post = face.read_form(form, row.sight)
    # A part of a game's form may have a description of its own, which starts empty.
    described = {"text": form.get("text", "")} if post.get("text") == "" else {}
    wanted = Decision(state="entered", post=post | described, version=whole_number(form, "version"))
    at_once = call.match.forum.following == "unattended"
    call.run(inbox.decide, row.key, wanted, at_once=at_once, language=call.asked_language)
    return to_inbox(call, row.key, f"mended={row.key}")


def read_again(call: Call) -> Response:
    check_phase(call)
    call.request.check_fields(f"{COMMON_FIELDS}|words|day|hour")
    form, row = call.request.form, _row(call)
    if row is None:
        raise FormRefused("thread.not_editable")
    day, hour, written = form.get("day", "").strip(), form.get("hour", "").strip(), None
    if (day, hour) != _day_and_hour(call, row):
        try:
            there = datetime.combine(date.fromisoformat(day), time.fromisoformat(hour))
        except ValueError:
            raise FormRefused("inbox.bad_time", "bad_time") from None
        written = max(1, there.replace(tzinfo=ZoneInfo(threads.zone_of(call.match))).timestamp())
    call.run(inbox_mending.mend, row.key, form.get("words", ""), written)
    return to_inbox(call, row.key)


SECTION = Section(
    "inbox_row", ["/inbox/{key}"], view, {"fill_in": fill_in, "read_again": read_again}, fields=BY_THE_GAME
)
