"""A player's private page: the position, the form for a move, and the team's notes."""

import re
from dataclasses import dataclass
from urllib.parse import urlencode

from roundkeeper.games import registry
from roundkeeper.games.face import Form
from roundkeeper.games.protocol import Sight
from roundkeeper.links import private_path
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import Match
from roundkeeper.matches.visibility import match_sight
from roundkeeper.models import Json
from roundkeeper.reports.phase_view import LogView, Moment, PhaseView
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, is_prose, redirect
from roundkeeper.web.pages.common import page
from roundkeeper.web.pages.player import drafts
from roundkeeper.web.pages.player.returned import Returned, pack, unpack
from roundkeeper.web.pages.polls import poll_tag

SENDING = "form"
"""The query of the form's address. If a post to a page's very own address fails, the browser's error page
takes that page's place in the history, and Back no longer leads to the form."""


@dataclass(frozen=True)
class Receipt:
    number: str
    phase_view: PhaseView
    moment: Moment
    shortfalls: list[str]


def own_path(call: Call) -> str:
    return private_path(call.match, "player", call.caller.token)


def address(call: Call, receipt: Entry | None = None, packed: str | None = None) -> str:
    """The page's address, with a post's receipt and a form that comes back."""
    query = {"sent": receipt and _receipt_name(call.match, receipt), "returned": packed}
    return call.keeping_language(own_path(call), urlencode({name: one for name, one in query.items() if one}))


def _receipt_name(match: Match, entry: Entry) -> str:
    return f"{entry.phase}.{match.receipt_number(entry)}"


def _remember_receipt(call: Call, response: Response, name: str) -> Response:
    """Note in a cookie which receipt was shown, so that Back does not show it above newly typed text."""
    response.set_cookie(f"shown{call.caller.index}", name, own_path(call).rpartition("/")[0])
    return response


def _is_shown(call: Call, receipt_name: str) -> bool:
    return call.request.cookie(f"shown{call.caller.index}") == receipt_name


def lead_back(call: Call, receipt: Entry | None, packed: str | None = None, anchor: str = "") -> Response:
    """Redirect to the player's page. A repeated post gets its receipt again, even if that was shown."""
    response = redirect(address(call, receipt, packed) + anchor)
    is_repeat = receipt and _is_shown(call, _receipt_name(call.match, receipt))
    return _remember_receipt(call, response, "") if is_repeat else response


def show(call: Call) -> Response:
    query = call.request.query
    returned = unpack(call.match, call.caller.index, query["returned"]) if "returned" in query else None
    sent = query.get("sent", "")
    if not re.fullmatch(r"[\w.-]{1,80}", sent, re.ASCII):
        return _draw(call, "", returned)
    return _remember_receipt(call, _draw(call, "" if _is_shown(call, sent) else sent, returned), sent)


def give_back(call: Call, returned: Returned, receipt: Entry | None = None) -> Response:
    """Show the player the fields that were not taken: by a redirect for a browser, or else in the answer."""
    is_browser = call.request.headers.get("accept", "").startswith("text/html")
    if is_browser and (packed := pack(call.match, call.caller.index, returned)):
        return lead_back(call, receipt, packed)
    return _draw(call, _receipt_name(call.match, receipt) if receipt else "", returned)


def _draw(call: Call, sent: str, returned: Returned | None) -> Response:
    status = returned.status if returned else 200
    match, log_view, seat = call.match, call.log_view(), call.caller.seat
    wording, face = log_view.wording, log_view.wording.face
    person = match.reserve[call.caller.index] if seat is None else match.seats[seat]
    shared = {"t": wording, "here": own_path(call), "person": person, "now": call.services.clock.now()}
    phase_view = log_view.phase_view(match.current)
    sight = match_sight(match, call.caller, phase_view.shown)
    if seat is None or sight is None:
        return page(call, "pages/waiting.html", status, **shared)
    is_poll = "live" in call.request.query
    sent_in, _, number = sent.rpartition(".")
    awaited = None if is_poll else _awaited(match, sent_in)
    last = log_view.phase_view(awaited).shortened() if awaited else None
    short = phase_view.shortened()
    is_open = drafts.has_form(call, face, sight)
    is_at_action = call.request.method == "GET" and SENDING in call.request.query
    return page(
        call,
        "pages/player.html",
        status,
        **shared,
        returned=returned,
        **_form(call, log_view, sight, returned.fields if returned else {}, is_open=is_open),
        action=call.keeping_language(own_path(call), "" if is_at_action else SENDING),
        seat=seat,
        is_poll=is_poll,
        poll_tag=poll_tag(call, person.team or ""),
        phase_view=short,
        last=last,
        sight=sight if short is phase_view else match_sight(match, call.caller, short.shown),
        alerts=_alerts(phase_view, sight),
        receipt=_receipt(last if last and last.id == sent_in else phase_view, person.nick, number),
        is_open=is_open,
        has_notes=registry.game(match.setup.game).secret_moves and not (match.over or match.setup.practice),
    )


def _form(call: Call, log_view: LogView, sight: Sight, kept: Form, *, is_open: bool) -> Json:
    """The template's values for the form: the standing move, the fields' texts, and how the two differ."""
    face = log_view.wording.face
    fields = drafts.standing_fields(call, face, sight) if is_open else {}
    base = drafts.fingerprint(face, fields, sight) if is_open else ""
    parts = drafts.split(call, kept)
    move = parts.pop(drafts.MOVE, None)
    verdict = drafts.judge(call, log_view, move, is_open=is_open) if move else None
    is_draft = verdict is not None and verdict.state != "same"
    beside = {name: value for part in parts.values() for name, value in part.items()}
    # Typed words stay in view even where they come to the move that stands.
    is_kept = is_draft or (move or {}).get("round") == call.match.current
    values = {**(verdict.fields if verdict and is_kept else fields), **beside}
    return {
        "standing": {"fields": fields, "base": base, "stands": sight.me in sight.moves},
        "sides": drafts.side_parts(call),
        "values": values,
        "verdict": verdict,
        "is_draft": is_draft,
        "prose": {
            name: text for name, text in (values if is_draft else beside).items() if is_prose(name, text)
        },
    }


def _awaited(match: Match, sent_in: str) -> str | None:
    """The phase whose result the player is waiting for.

    A post may have ended its own phase. In practice the bots then play on while the player is out of play.
    """
    if sent_in in match.resolved:
        return sent_in
    is_quick = match.setup.practice or match.setup.pace == "chat"
    return match.recent[-1].id if match.recent and is_quick else None


def _voided(match: Match, entry: Entry, nick: str | None) -> list[Json]:
    """The entry's events that made void a move of the player who now has this nick."""
    events = (event for event in entry.events if event["type"] == "move_void")
    return [one | {"player": nick} for one in events if match.nick_since(one["player"], entry.seq) == nick]


def _alerts(phase_view: PhaseView, sight: Sight) -> list[str]:
    """What has made the player's move void since they last posted one, and what the game wants said."""
    wording = phase_view.wording
    voided: list[Json] = []
    for entry in phase_view.shown:
        if entry.kind is Kind.POST and entry.nick == sight.me and entry.standing:
            voided.clear()
        voided += _voided(wording.match, entry, sight.me)
    if wording.match.over:
        return []
    again = [f"{line} {wording.w('page.check_move')}" for line in wording.lines(voided)]
    return again + wording.face.alerts(sight, wording.w)


def _receipt(phase_view: PhaseView, nick: str, number: str) -> Receipt | None:
    """The receipt with this number, if it is for the player's latest post and that move is not void."""
    wording, is_void = phase_view.wording, False
    for entry in reversed(phase_view.shown if number else ()):
        if entry.kind is Kind.POST and entry.nick == nick:
            if wording.match.receipt_number(entry) != number or (entry.standing and is_void):
                return None
            return Receipt(number, phase_view, phase_view.moment(entry), wording.shortfalls(entry))
        is_void |= bool(_voided(wording.match, entry, nick))
    return None
