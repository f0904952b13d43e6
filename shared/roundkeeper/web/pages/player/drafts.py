"""What a player's form holds, set against what the server holds.

The form has parts, each sent by a button of its own: the move, the team's note, and the game's
`Face.side_posts`. A part that has been filled in and not sent is a draft.
"""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from roundkeeper.games import registry
from roundkeeper.games.face import Face, Form
from roundkeeper.games.protocol import Sight
from roundkeeper.matches import posting, tokens
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.turn import Turn
from roundkeeper.matches.visibility import match_sight
from roundkeeper.models import Json, parse
from roundkeeper.refusal import Refused
from roundkeeper.reports.phase_view import LogView
from roundkeeper.text import tidy
from roundkeeper.web.call import Call

MOVE = "move"
OF_THE_REQUEST = ("key", "page_act", "page_requests", "send", "sent", "confirmed")
"""Fields that say what is asked, and belong to no part."""
OF_THE_PAGE = ("round", "page_base")
"""Fields that say which phase the move's part was drawn for, and from which standing move."""
UNREADABLE = (Refused, LookupError, ValueError)
"""A face is written for whole moves, and may fail in any of these ways on half of one."""


def note_field(face: Face) -> str:
    """The name of the field for the team's note: `note`, unless the game's own form has such a field."""
    return "page_note" if re.fullmatch(face.fields, "note") else "note"


def side_parts(call: Call) -> dict[str, tuple[str, ...]]:
    """The parts other than the move, each with the names of its fields."""
    game = call.match.setup.game
    note = {"note": (note_field(registry.face(game)),)} if registry.game(game).secret_moves else {}
    return {**note, **registry.face(game).side_posts}


def split(call: Call, form: Form) -> dict[str, dict[str, str]]:
    """The form's fields by their part."""
    owners = {name: part for part, names in side_parts(call).items() for name in names}
    parts: dict[str, dict[str, str]] = {}
    for name, value in form.items():
        if name not in OF_THE_REQUEST:
            parts.setdefault(owners.get(name, MOVE), {})[name] = value
    return parts


def standing_fields(call: Call, face: Face, sight: Sight) -> dict[str, str]:
    """The form as it is drawn for the move that stands, or for none."""
    move, phase = sight.moves.get(sight.me or "", {}), call.match.phase
    final = {"final": "1"} if move and phase and call.caller.seat in phase.final else {}
    return {"text": move.get("text", ""), **face.fill_form(move, sight), **final}


def fingerprint(face: Face, fields: Form, sight: Sight) -> str:
    """A digest that is the same for all fields that ask for the same move with the same description."""
    ignored = {*OF_THE_PAGE, *(name for names in face.side_posts.values() for name in names)}
    tidied = {name: tidy(value) for name, value in fields.items() if name not in ignored}
    asked: Json = {name: value for name, value in tidied.items() if value}
    with suppress(*UNREADABLE):
        asked = face.read_form(tidied, sight)
    return tokens.digest(json.dumps([asked, tidied.get("final")], sort_keys=True), size=6)


def arrivals(call: Call, log_view: LogView, phase: str, keys: list[str]) -> dict[str, Entry]:
    """Those of the requests with these form keys that were carried out, each with the entry that it made."""
    match = call.match
    # A note is filed under the phase in which it arrives, whichever it was written in.
    phases = {phase, match.current, *(used.phase for used in match.keys.get(str(call.caller.index), ()))}
    known = phases.intersection([*match.resolved, *match.unresolved]) if keys else set()
    nick = match.seats[call.caller.index].nick
    return {
        key: entry
        for one in sorted(known)
        for entry in log_view.entries(one)
        for key in (keys if entry.nick == nick and entry.kind in (Kind.POST, Kind.NOTE) else ())
        if entry.key == call.form_attempt(key, entry.request).key_digest
    }


@dataclass(frozen=True)
class Verdict:
    """What has become of a draft of the move."""

    state: Literal["same", "differs", "held", "missed", "needless"]
    """`held`: its round waits for an interlude. `needless`: the match is over, or the player out of play."""
    fields: Form
    """The draft as today's form can take it."""
    phase: str = ""
    """The name of the round that it was written for."""
    words: str = ""
    """The move that it asks for, if that can be told."""
    counted: str = ""
    """The move that stands, or that was played, in its round."""
    obstacle: str = ""
    """Why it cannot be sent now."""
    is_partly_kept: bool = False
    """Whether `fields` holds a lawful part of a move that has an obstacle."""
    typed: str = ""
    """The words that `fields` was read from. They leave the form, where they would count in its place."""
    is_doubtful: bool = False
    """Whether those words were read only now, and with doubts."""


def judge(call: Call, log_view: LogView, draft: Form, *, is_open: bool) -> Verdict:
    match, wording, phase = call.match, log_view.wording, draft.get("round", "")
    face, w = wording.face, wording.w
    then = _sight_in(call, log_view, phase)
    if then is None:
        return Verdict("missed", draft)
    stood = standing_fields(call, face, then)
    if phase != match.current or not is_open:
        draft, stood = ({name: one[name] for name in one if name != "final"} for one in (draft, stood))
    if fingerprint(face, draft, then) == fingerprint(face, stood, then):
        return Verdict("same", draft)
    earlier = then.moves.get(then.me or "")
    counted = "" if earlier is None else face.describe(earlier, w)
    verdict = Verdict(_state(call, phase, is_open), draft, wording.phase_name(phase), counted=counted)
    with suppress(*UNREADABLE):
        if is_open and verdict.state == "missed" and (reading := face.read_words(draft, then)):
            verdict = replace(verdict, fields=reading.form, is_doubtful=not reading.is_sure)
        post = face.read_form(verdict.fields, then)
        if not face.needs_preview(post):
            move = parse(registry.game(match.setup.game).move, post | {"text": None}).plain()
            verdict = replace(verdict, words=face.describe(move, w))
            verdict = _offered_again(call, face, verdict, move, then) if is_open else verdict
    return verdict


def _sight_in(call: Call, log_view: LogView, phase: str) -> Sight | None:
    """The game as the player's form showed it in that phase, with their last move in it."""
    match = call.match
    if phase in match.resolved:
        seen = log_view.phase_view(phase).report.before
    elif phase == match.current:
        return match_sight(match, call.caller, log_view.phase_view(phase).shown)
    elif phase in match.unresolved:
        seen = log_view.phase_view(str(int(phase) - 1)).report.after
    else:
        return None
    return replace(seen, me=list(seen.players)[call.caller.index])


def _state(call: Call, phase: str, is_open: bool) -> Literal["differs", "held", "missed", "needless"]:
    match = call.match
    if match.over:
        return "needless"
    if phase in match.resolved:
        return "missed"
    if phase != match.current:
        return "held"
    return "differs" if is_open else "needless" if is_in_time(call) else "missed"


def is_in_time(call: Call) -> bool:
    return call.match.status == "paused" or (call.match.deadline or 0) > call.arrival


def has_form(call: Call, face: Face, sight: Sight) -> bool:
    return is_in_time(call) and face.can_post(sight)


def _refusal(call: Call, move: Json) -> Refused | None:
    """What the rules would say against this move if it were sent now."""
    turn = Turn(call.match.model_copy(deep=True), call.caller, call.arrival, bytes(32))
    turn.match.match_seed = turn.running().seed = posting.REHEARSAL_SEED
    try:
        posting.accept(turn, call.caller.index, move)
    except Refused as refused:
        return refused
    return None


def _offered_again(call: Call, face: Face, verdict: Verdict, move: Json, then: Sight) -> Verdict:
    """A move of an earlier round is drawn anew from today's position, as far as it is lawful there."""
    refused = _refusal(call, move)
    verdict = replace(verdict, obstacle=call.words.refusal(refused) if refused else "")
    if verdict.state == "differs":
        return verdict
    lawful = move
    while refused:
        lawful = face.without_refused(lawful, refused) or {}
        refused = _refusal(call, lawful) if lawful else None
    now = match_sight(call.match, call.caller)
    assert now
    used = {*face.fill_form(move, then), *face.word_fields}
    rest = {name: value for name, value in verdict.fields.items() if name not in used}
    return replace(
        verdict,
        fields=rest | face.fill_form(lawful, now),
        typed="".join(verdict.fields.get(name, "") for name in face.word_fields[:1]).strip(),
        is_partly_kept=bool(verdict.obstacle and lawful),
    )
