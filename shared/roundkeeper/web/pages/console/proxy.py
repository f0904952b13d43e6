"""Posting for a player, through the game's own form."""

from collections.abc import Sequence
from dataclasses import dataclass

from roundkeeper.changes import Done
from roundkeeper.games import registry
from roundkeeper.games.face import Form
from roundkeeper.games.protocol import Sight
from roundkeeper.matches import entries, posting, undoing
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import MastersEntry, Match
from roundkeeper.matches.payloads import Posted, Replaced
from roundkeeper.matches.posting import Review, Unconfirmed
from roundkeeper.matches.sight import for_proxy, sight
from roundkeeper.matches.tokens import Caller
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
from roundkeeper.web.pages.forms import FormRefused, Sent, with_reason


@dataclass
class _InDoubt(Exception):
    """The move was typed in words, and the form is to show their reading with its doubts."""

    form: Form


def _sight(match: Match, seat: int) -> Sight:
    game = registry.game(match.setup.game)
    rules, state = game.house_rules.model_validate(match.setup.rules), game.state.model_validate(match.state)
    names = [person.names for person in match.seats]
    return sight(game, rules, for_proxy(game, state), match.setup.teams, seat, names=names)


def _latest_entry(shown: Sequence[Entry], seat: int) -> Entry | None:
    """The master's latest entry for the seat among `shown`. A secret move is not in the master's view."""
    for entry in reversed(shown):
        is_entry = entry.kind is Kind.POST and entry.entered and not Posted.of(entry).slip
        if is_entry and entry.step and entry.step.seat == seat:
            return entry
    return None


def _as_it_stands(match: Match, shown: Sequence[Entry], entry: Entry) -> Json:
    """The entry's post, in which each player is called by the nick that their seat has now."""
    assert entry.step
    changes = [(one.seq, one.old, one.new) for one in match.new_nicks]
    changes += [
        (one.seq, Replaced.of(one).out, one.nick or "") for one in shown if one.kind is Kind.SUBSTITUTED
    ]
    move = entry.step.move or {}
    for seq, old, new in sorted(changes):
        if seq > entry.seq:
            move = {name: new if value == old else value for name, value in move.items()}
    return {**move, "text": entry.text}


def _unseen_description(call: Call, seat: int) -> str:
    """The description of the secret post that is being amended. It goes into the new entry, and no page."""
    entry = _latest_entry(call.log_view(Caller("player", seat)).shown(call.match.current), seat)
    return entry.text if entry else ""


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
        slip = _latest_entry(shown, seat)
        move = _as_it_stands(match, shown, slip) if slip else {}
    elif last and last.adds:
        # The descriptions so far stay in the report, and together they might make a long post.
        move = {**move, "text": ""}
    return {
        "public": public,
        "person": match.seats[seat],
        "sight": seen,
        "by_master": True,
        "may_amend": last is not None,
        "last_entry": last and _mark(match, last),
        "amending": amending,
        "keeps_text": amending and registry.game(match.setup.game).secret_moves,
        "adds": bool(last and last.adds),
        "can_post": not match.over and face.can_post(seen),
        "standing": {"text": move.get("text", ""), **face.fill_form(move, seen)},
    }


def post_for(call: Call, turn: Turn) -> None:
    """Post for a player.

    It always asks first, since the master cannot look at a secret move once it is in.
    """
    form: Form = call.request.form
    wording = call.log_view().wording
    call.request.check_fields(f"{COMMON_FIELDS}|for|amend|text|erase_text|final|{wording.face.fields}")
    turn.running()
    seat = turn.seat_of(form.get("for", ""))
    nick = turn.match.seats[seat].nick
    seen = _sight(turn.match, seat)
    if words := wording.face.read_words(form, seen):
        if not words.is_sure:
            raise _InDoubt(words.form)
        form = words.form
    post = wording.face.read_form(form, seen)
    is_left_empty = not (post.get("text", "").strip() or form.get("erase_text"))
    if is_kept := "amend" in form and turn.game.secret_moves and is_left_empty:
        post["text"] = _unseen_description(call, seat)
    post |= {"final": True} if form.get("final") else {}
    proxy = with_reason(posting.ProxyPost, form, player=nick, post=post, amend="amend" in form)
    try:
        posting.post_for(turn, form["phase"], proxy, Review(form.get("sure", ""), always=True))
    except Unconfirmed as asked:
        is_move = turn.entry.standing or asked.move or is_kept
        reading = wording.face.describe(asked.move, wording.w) if is_move else asked.text
        amends = [wording.w("entry.amend_question")] if proxy.amend else []
        amends += [wording.w("entry.text_stays")] if is_kept else []
        raise Question([*amends, f"{nick}: {reading}", *wording.lines(asked.warnings)], asked.stamp) from None


def take_back(call: Call, turn: Turn) -> None:
    """Take back the entry that the form was drawn for, so that an older page cannot undo another."""
    form = call.request.form
    call.request.check_fields(f"{COMMON_FIELDS}|for|entry")
    last = entries.latest(turn.match, turn.seat_of(form.get("for", "")))
    if last and _mark(turn.match, last) != form.get("entry"):
        raise FormRefused("console.take_back_stale", "outdated")
    undoing.take_back(turn, with_reason(undoing.TakeBack, form, player=form["for"]))


def _mark(match: Match, entry: MastersEntry) -> str:
    return match.opaque("entry", entry.row, entry.post, entry.arrived, length=10)


def _to_the_list(call: Call, _: Done) -> Response:
    return redirect(call.keeping_language(f"{home(call)}/move", "done=post_for"))


def send(call: Call) -> Response:
    try:
        return ruling(post_for, _to_the_list)(call)
    except _InDoubt as doubt:
        return SECTION.show(call, sent=Sent(doubt.form, call.request.typed()))


SECTION = Section(
    "proxy",
    ["/move", "/move/{seat}"],
    view,
    {"post_for": send, "take_back": ruling(take_back)},
    fields=BY_THE_GAME,
)
