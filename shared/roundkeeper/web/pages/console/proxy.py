"""Posting for a player, through the game's own form."""

from collections.abc import Sequence
from dataclasses import dataclass

from roundkeeper.changes import Done
from roundkeeper.games import registry
from roundkeeper.games.face import Form
from roundkeeper.games.protocol import Sight
from roundkeeper.matches import entries, posting
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import Match
from roundkeeper.matches.payloads import Posted
from roundkeeper.matches.posting import Review, Unconfirmed
from roundkeeper.matches.sight import for_proxy, sight
from roundkeeper.matches.turn import Turn
from roundkeeper.matches.visibility import match_sight, with_texts
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, redirect
from roundkeeper.web.pages.common import home
from roundkeeper.web.pages.console.section import (
    BY_THE_GAME,
    COMMON_FIELDS,
    Question,
    Section,
    Values,
    ruling,
)
from roundkeeper.web.pages.forms import Sent, with_reason


@dataclass
class _InDoubt(Exception):
    """The move was typed in words, and the form is to show their reading with its doubts."""

    form: Form


def _sight(match: Match, seat: int) -> Sight:
    game = registry.game(match.setup.game)
    rules, state = game.house_rules.model_validate(match.setup.rules), game.state.model_validate(match.state)
    names = [person.names for person in match.seats]
    return sight(game, rules, for_proxy(game, state), match.setup.teams, seat, names=names)


def _latest_entry(shown: Sequence[Entry], seat: int) -> Json:
    """The post to amend. It is empty in a game of secret moves, where the master cannot look at it."""
    for entry in reversed(shown):
        is_entry = entry.kind is Kind.POST and entry.entered and not Posted.of(entry).slip
        if is_entry and entry.step and entry.step.seat == seat:
            return {**(entry.step.move or {}), "text": entry.text}
    return {}


def view(call: Call) -> Values:
    match, face = call.match, registry.face(call.match.setup.game)
    public = match_sight(match)
    seats = {str(seat): seat for seat in range(len(match.seats))}
    if "seat" not in call.params:
        is_open = public and not match.over
        able = [seat for seat in seats.values() if is_open and face.can_post(_sight(match, seat))]
        return {"public": public, "able": able}
    if call.params["seat"] not in seats:
        raise Refused("not_found")
    seat = seats[call.params["seat"]]
    shown = call.log_view().shown(match.current)
    seen = with_texts(_sight(match, seat), shown)
    move = seen.moves.get(match.seats[seat].nick, {})
    last = entries.latest(match, seat)
    asked = call.request.query if call.request.method == "GET" else call.request.form
    amending = last is not None and "amend" in asked
    if amending:
        move = _latest_entry(shown, seat)
    elif last and last.adds:
        # The descriptions so far stay in the report, and together they might make a long post.
        move = {**move, "text": ""}
    return {
        "public": public,
        "person": match.seats[seat],
        "sight": seen,
        "by_master": True,
        "may_amend": last is not None,
        "amending": amending,
        "adds": bool(last and last.adds),
        "can_post": not match.over and face.can_post(seen),
        "standing": {"text": move.get("text", ""), **face.fill_form(move, seen)},
    }


def post_for(call: Call, turn: Turn) -> None:
    """Always asks first, since the master cannot look at a secret move once it is in."""
    form: Form = call.request.form
    wording = call.log_view().wording
    call.request.check_fields(f"{COMMON_FIELDS}|for|amend|text|final|{wording.face.fields}")
    turn.running()
    seat = turn.seat_of(form.get("for", ""))
    nick = turn.match.seats[seat].nick
    seen = _sight(turn.match, seat)
    if words := wording.face.read_words(form, seen):
        if not words.is_sure:
            raise _InDoubt(words.form)
        form = words.form
    post = wording.face.read_form(form, seen)
    post |= {"final": True} if form.get("final") else {}
    proxy = with_reason(posting.ProxyPost, form, player=nick, post=post, amend="amend" in form)
    try:
        posting.post_for(turn, form["phase"], proxy, Review(form.get("sure", ""), always=True))
    except Unconfirmed as asked:
        reading = (
            wording.face.describe(asked.move, wording.w) if turn.entry.standing or asked.move else asked.text
        )
        amends = [wording.w("entry.amend_question")] if proxy.amend else []
        raise Question([*amends, f"{nick}: {reading}", *wording.lines(asked.warnings)], asked.stamp) from None


def _to_the_list(call: Call, _: Done) -> Response:
    return redirect(call.keeping_language(f"{home(call)}/move", "done=post_for"))


def send(call: Call) -> Response:
    try:
        return ruling(post_for, _to_the_list)(call)
    except _InDoubt as doubt:
        return SECTION.show(call, sent=Sent(doubt.form, call.request.typed()))


SECTION = Section("proxy", ["/move", "/move/{seat}"], view, {"post_for": send}, fields=BY_THE_GAME)
