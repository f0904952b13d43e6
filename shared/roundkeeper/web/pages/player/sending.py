"""What a player's form sends. Every button sends the whole form, and whatever it does not use comes back.

draft-page.js sends one part at a time and asks for JSON: what has arrived, and what has become of a draft.
"""

from dataclasses import replace
from typing import Any

from roundkeeper import changes
from roundkeeper.changes import Done
from roundkeeper.games import registry
from roundkeeper.games.face import Face, Form, pressed
from roundkeeper.games.reading import FormReading
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.posting import Note, Review, Unconfirmed, mark_seen
from roundkeeper.matches.tokens import Role
from roundkeeper.matches.visibility import match_sight, with_texts
from roundkeeper.models import Json, parse
from roundkeeper.refusal import Refused
from roundkeeper.reports.render import render_match
from roundkeeper.usecases import posting
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, json_answer, redirect
from roundkeeper.web.lanes import Lane
from roundkeeper.web.pages.player import drafts, view
from roundkeeper.web.pages.player.returned import Returned
from roundkeeper.web.pages.polls import nothing_new
from roundkeeper.web.problems import status_of
from roundkeeper.web.routing import Route

OWN_FIELDS = "page_act|page_base|send|sent|round|text|final|confirmed|(page_)?note"
REQUESTS_CHECKED = 5


def send(call: Call, act: str = "") -> Response:
    form: Form = call.request.form
    face = registry.face(call.match.setup.game)
    act = form.get("page_act", act)
    if act == "check":
        return json_answer(_check(call, face))
    part = act or (pressed(form) if pressed(form) in face.side_posts else drafts.MOVE)
    try:
        call.request.check_fields(f"{OWN_FIELDS}|{face.fields}")
        if act == "keep":
            return view.give_back(call, Returned(fields=_left_over(call, face, used="")))
        reading = None if act else _read_words(call, face)
        form = reading.form if reading else form
        if reading and not reading.is_sure:
            return _not_taken(call, form)
        done = _carry_out(call, face, act, form, is_read=reading is not None)
    except Unconfirmed as question:
        return _not_taken(call, form, question=question)
    except Refused as refused:
        _catch_up(call, refused)
        return _not_taken(call, form, status=status_of(refused), error=call.words.refusal(refused))
    if call.request.wants_json:
        return json_answer({"arrived": form.get("key", ""), "receipt": _receipt_address(call, done.entry)})
    return _taken(call, face, done, part)


def _read_words(call: Call, face: Face) -> FormReading | None:
    """The reading of a move typed in words, or None. A late move is not read, but refused with its words."""
    form, match = call.request.form, call.match
    sight = match_sight(match, call.caller)
    if not sight or form.get("round") != match.current or not drafts.has_form(call, face, sight):
        return None
    # Only a move in words is worth the reading of the log, which has the standing move's description.
    if not face.needs_preview(face.read_form(form, sight)):
        return None
    return face.read_words(form, with_texts(sight, call.log_view().shown(match.current)))


def _carry_out(call: Call, face: Face, act: str, form: Form, *, is_read: bool) -> Done:
    if act == "seen":
        return call.change(mark_seen)
    if act == "note":
        text = form.get(drafts.note_field(face), form.get("note", ""))
        return call.run(posting.note, parse(Note, {"text": text.replace("\r\n", "\n")}))
    if act:
        raise Refused(
            "invalid_request", "fields", problems=[{"field": "page_act", "problem": "extra_forbidden"}]
        )
    sight = match_sight(call.match, call.caller)
    assert sight
    post = face.read_form(form, sight)
    review = Review(form.get("confirmed", ""), always=is_read or face.needs_preview(post))
    post |= {"final": True} if form.get("final") else {}
    return call.run(posting.post, form.get("round", ""), post, review)


def _receipt_address(call: Call, entry: Entry | None) -> str | None:
    return view.address(call, entry) if entry and entry.kind is Kind.POST else None


def _taken(call: Call, face: Face, done: Done, part: str) -> Response:
    post = done.entry if done.entry and done.entry.kind is Kind.POST else None
    if left := _left_over(call, face, part):
        assert call.stored
        call.stored = replace(call.stored, match=done.match)
        return view.give_back(call, Returned(fields=left), post)
    return view.lead_back(call, post, anchor="#notes" if part == "note" else "")


def _left_over(call: Call, face: Face, used: str) -> dict[str, str]:
    """The parts other than `used`, as far as the player has changed them."""
    parts = drafts.split(call, call.request.form)
    parts.pop(used, None)
    sight = match_sight(call.match, call.caller) if parts else None
    if sight is None:
        return {}
    move, blank = parts.pop(drafts.MOVE, {}), face.fill_form({}, sight)
    is_touched = "page_base" in move and move["page_base"] != drafts.fingerprint(face, move, sight)
    beside = {name: value for one in parts.values() for name, value in one.items()}
    changed = {name: value for name, value in beside.items() if value.strip() not in ("", blank.get(name))}
    return changed | (move if is_touched else {})


def _not_taken(call: Call, form: Form, **outcome: Any) -> Response:
    if call.request.wants_json:
        return json_answer({"isLate": form.get("round") != call.match.current or not drafts.is_in_time(call)})
    return view.give_back(call, Returned(fields=dict(form), **outcome))


def _catch_up(call: Call, refused: Refused) -> None:
    """Reload the match after a refusal, which may come from a change that won a race."""
    if refused.code in ("bad_token", "not_found"):
        raise refused
    latest = changes.load(call.services, call.match.id)[0]
    if (
        latest.match
        and latest.match.seats[call.caller.index].tokens == call.match.seats[call.caller.index].tokens
    ):
        call.stored = latest


def _check(call: Call, face: Face) -> Json:
    """Tell the page's script what has become of a draft. Changes nothing.

    `page_requests` are the keys under which the draft was sent, oldest first.
    """
    form, log_view = call.request.form, call.log_view()
    keys = form.get("page_requests", "").split()[-REQUESTS_CHECKED:]
    entries = drafts.arrivals(call, log_view, form.get("round", ""), keys)
    phase_view = log_view.phase_view(call.match.current)
    sight = match_sight(call.match, call.caller, phase_view.shown)
    assert sight
    is_open = drafts.has_form(call, face, sight)
    verdict = drafts.judge(call, log_view, drafts.split(call, form).get(drafts.MOVE, {}), is_open=is_open)
    answer: Json = {
        "state": verdict.state,
        "isUnlawful": bool(verdict.obstacle),
        "fields": {name: value for name, value in verdict.fields.items() if name not in drafts.OF_THE_PAGE},
    }
    if verdict.state != "same":
        answer["notice"] = render_match(
            "pages/player/verdict.html", log_view.wording, verdict=verdict, is_open=is_open
        )
    if key := next((key for key in reversed(keys) if key in entries), None):
        entry = entries[key]
        answer |= {"arrived": key, "receipt": _receipt_address(call, entry)}
        if (
            is_open
            and entry.phase == phase_view.id
            and entry.standing
            and not phase_view.moment(entry).replaced
        ):
            answer["base"] = drafts.fingerprint(face, drafts.standing_fields(call, face, sight), sight)
    return answer


def send_note(call: Call) -> Response:
    return send(call, "note")


def seen(call: Call) -> Response:
    """Note that the player has opened their link. A GET does not count, since messengers open links too."""
    call.change(mark_seen)
    return redirect(call.keeping_language(view.own_path(call)))


def routes(folder: str) -> list[Route]:
    path = folder + "/{match}/{token}"
    everyone: tuple[Role, ...] = ("player", "reserve")
    return [
        Route("GET", path, view.show, everyone, shortcut=nothing_new),
        Route("POST", path, send, ("player",), lane=Lane.POSTS),
        Route("GET", f"{path}/notes", view.show, everyone),
        Route("POST", f"{path}/notes", send_note, ("player",), lane=Lane.POSTS),
        Route("POST", f"{path}/seen", seen, everyone, lane=Lane.POSTS),
    ]
