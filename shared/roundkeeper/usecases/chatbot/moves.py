"""A move by message: reading it, asking about it, and posting it once it is confirmed."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from roundkeeper import changes
from roundkeeper.chatbot.messenger import Button, Message, shortened
from roundkeeper.chatbot.records import Draft
from roundkeeper.games.reading import Doubt, Reading
from roundkeeper.idempotency import Attempt, made_with_key
from roundkeeper.matches import posting as commands
from roundkeeper.matches import tokens
from roundkeeper.matches.posting import Review, Unconfirmed
from roundkeeper.matches.turn import Turn
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.text import one_line
from roundkeeper.threads.rows import Row
from roundkeeper.usecases import inbox, posting
from roundkeeper.usecases.chatbot.seat import Seat
from roundkeeper.usecases.inbox import Decision

DOUBTS_SHOWN, QUOTED_LENGTH = 3, 200


@dataclass(frozen=True)
class Answer:
    message: Message | None
    draft: Draft | None = None
    """It replaces the chat's draft. None leaves that alone."""


def read(seat: Seat, text: str) -> Reading:
    reading = seat.sight and seat.wording.face.read_text(text, seat.sight, seat.w)
    return reading or Reading()


def propose(seat: Seat, reading: Reading, draft_id: str, arrival: float) -> Answer:
    """Show what a message was read as."""
    if reading.post is None:
        words = reading.text
    else:
        words = "\n\n".join(reading.rest) if reading.has_order_line else reading.post.get("text", "")
    return _ask(seat, Draft(id=draft_id, text=words, post=reading.post), arrival, reading.doubts)


def pick(seat: Seat, data: str, draft: Draft | None, draft_id: str, arrival: float) -> Answer:
    """Answer a quick button, which changes the draft, or the standing move if there is no draft."""
    post = seat.described
    if draft and _is_current(seat, draft):
        post = (draft.post or {}) | {"text": draft.text}
    if (found := seat.quick_moves(post).get(data)) is None:
        return stale(seat, data)
    return _ask(seat, Draft(id=draft_id, text=post.get("text", ""), post=found[1]), arrival)


def _is_current(seat: Seat, draft: Draft) -> bool:
    return (draft.match, draft.phase, draft.base) == (seat.match.id, seat.match.current, _base(seat))


def pending(seat: Seat, draft: Draft | None) -> Message | None:
    """A line and a button for a move that was read, and still waits to be confirmed."""
    if not (draft and draft.reading and _is_current(seat, draft)):
        return None
    confirm = Button(label=seat.w("bot.confirm"), data=seat.data("post", draft.id))
    return Message(text=seat.w("bot.pending", move=draft.reading), buttons=[confirm])


def _ask(seat: Seat, draft: Draft, arrival: float, doubts: Sequence[Doubt] = ()) -> Answer:
    w = seat.w
    draft.match, draft.phase, draft.base = seat.match.id, seat.match.current, _base(seat)
    draft.reading = ""
    unsure = list(dict.fromkeys(_doubt(seat, doubt) for doubt in doubts))[:DOUBTS_SHOWN]
    others = seat.quick_buttons((draft.post or {}) | {"text": draft.text})
    if draft.post is None:
        how = w("bot.help", example=seat.example) if w.has("bot.example") else ""
        return Answer(seat.say(w("bot.not_read"), *unsure, seat.what_stands, how, buttons=others), draft)
    try:
        question = _rehearse(seat, draft.post, arrival)
    except Refused as refused:
        buttons = [] if refused.code in ("round_closed", "match_over") else others
        lines = w("bot.refused", why=w.refusal(refused)), *unsure, seat.what_stands
        return Answer(seat.say(*lines, buttons=buttons), draft)
    draft.stamp = question.stamp
    words = shortened(one_line(question.text), QUOTED_LENGTH)
    is_only_words = not question.move and not any(map(str.isalnum, words)) and words
    draft.reading = words if is_only_words else seat.wording.face.describe(question.move, w)
    lines = (
        w("bot.reading", move=draft.reading),
        w("bot.description", text=words) if words and not is_only_words else "",
        *unsure,
        *(f"⚠️ {line}" for line in seat.wording.lines(question.warnings)),
        w("bot.unconfirmed"),
    )
    buttons = [Button(label=w("bot.confirm"), data=seat.data("post", draft.id))]
    if seat.match.setup.auto_end:
        buttons.append(Button(label=w("bot.confirm_final"), data=seat.data("final", draft.id)))
    return Answer(seat.say(*lines, buttons=buttons + others), draft)


def _doubt(seat: Seat, doubt: Doubt) -> str:
    words = shortened(one_line(doubt.words), 60)
    is_quoted = not words or words.rstrip("…") in doubt.why
    return f"❓ {doubt.why if is_quoted else seat.w('bot.doubt_in', words=words, why=doubt.why)}"


def _rehearse(seat: Seat, post: Json, arrival: float) -> Unconfirmed:
    """The reading and its warnings. Raises what confirming it would be refused with."""

    def run(confirmed: str) -> None:
        turn = Turn(seat.match.model_copy(deep=True), seat.caller, arrival, bytes(32))
        turn.match.match_seed = turn.running().seed = commands.REHEARSAL_SEED
        commands.post(turn, seat.match.current, post, Review(confirmed, always=True))

    try:
        run("")
    except Unconfirmed as question:
        run(question.stamp)
        return question
    raise AssertionError("a post under review was not asked about")


def _base(seat: Seat) -> str:
    """A digest that changes with the player's move, by whichever way that is made."""
    written = seat.match.phase and seat.match.phase.written.get(str(seat.caller.index))
    return tokens.digest(json.dumps([seat.standing, written and written.move], sort_keys=True), size=6)


def confirm(seat: Seat, data: str, draft: Draft | None, draft_id: str, arrival: float) -> Answer:
    """Post the draft, unless another move has been made since. A new offence is asked about first."""
    action = data.partition(":")[0]
    if draft is None or draft.post is None or draft.match != seat.match.id:
        return stale(seat, data)
    attempt, w = Attempt(seat.caller, arrival, draft.id), seat.w
    # The post may have been made, and even have ended its round, just before a crash.
    is_repeat = draft.stamp and made_with_key(seat.services.matches, seat.match, attempt)
    if not is_repeat and (data != seat.data(action, draft.id) or draft.base != _base(seat)):
        return stale(seat, data)
    post = draft.post | ({"final": True} if action == "final" else {})
    try:
        done = posting.post(
            seat.services, seat.stored, attempt, draft.phase, post, Review(draft.stamp, always=True)
        )
    except Unconfirmed:
        return _ask(_anew(seat), draft.model_copy(update={"id": draft_id}), arrival)
    except Refused as refused:
        return _not_taken(seat, refused)
    assert done.entry
    after, entry = _anew(seat), done.entry
    lines = [w("bot.taken"), *after.wording.lines(entry.events)]
    if after.match.current == entry.phase and not after.match.over:
        deadline = after.match.deadline
        until = w("bot.may_change", time=after.wording.time(deadline)) if deadline and entry.standing else ""
        lines += [after.what_stands, until]
    elif entry.step and entry.standing:
        lines.append(w("bot.stands", move=seat.wording.face.describe(entry.step.move or {}, w)))
    return Answer(after.say(*lines, phase=entry.phase), Draft(id=draft_id))


def own_rows(seat: Seat) -> list[Row]:
    """The player's forum posts of the open phase."""
    rows = inbox.rows(seat.services, seat.match, language=seat.binding.language)
    return [row for row in rows if row.seat == seat.caller.seat and not row.is_vanished]


def own_doubts(seat: Seat) -> list[Row]:
    """The player's undecided forum posts that they may settle themselves."""
    return [row for row in own_rows(seat) if row.is_undecided and not row.needs_master]


def settle(seat: Seat, data: str, arrival: float) -> Answer:
    """Enter a doubtful forum post as it was read."""
    rows = own_doubts(seat) if seat.sight else []
    row = next((one for one in rows if data == seat.data("settle", [one.version, one.stamp])), None)
    if row is None:
        return stale(seat, data)
    attempt, wanted = Attempt(seat.caller, arrival, data), Decision(state="entered", version=row.version)
    try:
        inbox.decide(seat.services, seat.stored, attempt, row.key, wanted)
    except Refused as refused:
        return _not_taken(seat, refused)
    after = _anew(seat)
    return Answer(after.say(seat.w("bot.taken"), after.what_stands))


def stale(seat: Seat, data: str) -> Answer:
    why = "bot.stale" if seat.is_of_open_phase(data) else "bot.too_late"
    return Answer(seat.say(seat.w(why), seat.what_stands))


def _not_taken(seat: Seat, refused: Refused) -> Answer:
    """The answer to a refused move. If the store was busy it raises, so that the update comes again."""
    if refused.code in ("busy", "unavailable"):
        raise refused
    why = seat.w("bot.refused", why=seat.w.refusal(refused))
    with suppress(Refused):
        after = _anew(seat)
        if after.match.current == seat.match.current:
            return Answer(after.say(why, after.what_stands))
    return Answer(seat.say(why))


def _anew(seat: Seat) -> Seat:
    """The seat as it is now. Raises `Refused` if the match or the link is gone."""
    stored, match = changes.load(seat.services, seat.match.id)
    if (caller := tokens.current(match, seat.caller)) is None:
        raise Refused("bad_token")
    return replace(seat, stored=stored, match=match, caller=caller)
