"""What a player writes: posts, notes for the team, and the mark that they have opened their link."""

import json
from dataclasses import dataclass

from pydantic import Field

from roundkeeper import limits
from roundkeeper.games.steps import Step, read_post
from roundkeeper.matches import entries, tokens
from roundkeeper.matches.entries import NO_ORIGIN, Origin
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.model import MastersEntry, Phase
from roundkeeper.matches.sight import for_proxy
from roundkeeper.matches.turn import Turn
from roundkeeper.models import Input, Json, parse
from roundkeeper.refusal import Refused
from roundkeeper.text import counted_length, tidy

REHEARSAL_SEED = "0" * 64


class Finality(Input):
    final: bool = Field(
        False, description="The player will not change this move, so the round may end early."
    )


class ProxyPost(entries.Provenance):
    """A move that a player sent elsewhere."""

    player: str
    post: Json


class Note(Input):
    text: str = Field(max_length=limits.NOTE_LENGTH)


@dataclass(frozen=True)
class Review:
    """How a form asks before it posts. `confirmed` is the stamp of the `Unconfirmed` that the player saw."""

    confirmed: str
    always: bool = False


@dataclass
class Unconfirmed(Exception):
    """The post is lawful, but the player has yet to agree to this reading and these warnings."""

    move: Json
    text: str
    warnings: list[Json]

    @property
    def stamp(self) -> str:
        return tokens.digest(json.dumps([self.move, [warning["type"] for warning in self.warnings]]))


def post(turn: Turn, round_id: str, body: Json, review: Review | None = None) -> None:
    _check_round(turn, round_id, review)
    turn.before_deadline()
    seat = turn.caller.index
    accept(turn, seat, body, review)
    turn.match.seats[seat].seen = True
    least, length = turn.match.setup.min_text, counted_length(turn.entry.text)
    if turn.entry.standing and length < least:
        raise Refused("text_too_short", n=least, length=length)


def post_for(
    turn: Turn, round_id: str, proxy: ProxyPost, review: Review | None = None, origin: Origin = NO_ORIGIN
) -> None:
    """Enter a post for a player, also while the dice wait. A repeated key logs nothing."""
    if entries.is_repeat(turn, proxy.player, proxy, proxy.post):
        return
    _check_round(turn, round_id, review)
    turn.before_dice()
    seat = turn.seat_of(proxy.player)
    source = entries.prepare(turn, seat, proxy, proxy.post, origin.edits)
    accept(turn, seat, proxy.post, review, proxy.reason, source, origin)


def rehearse(turn: Turn, round_id: str, proxy: ProxyPost, origin: Origin = NO_ORIGIN) -> list[Json]:
    """Try `post_for` on a turn that will be thrown away, and give what a preview may tell of the post.

    The match's seeds are taken off the turn first, so that neither this post nor a later one on the same turn
    can betray a die. The turn's own events then have faces that mean nothing.
    """
    turn.match.match_seed = turn.running().seed = REHEARSAL_SEED
    before = turn.state.model_copy(deep=True)
    post_for(turn, round_id, proxy, origin=origin)
    return _foreseen(turn, before, turn.entry.step) if turn.entry.step else []


def _check_round(turn: Turn, round_id: str, review: Review | None) -> Phase:
    """The open phase, if the post is addressed to it; otherwise a refusal.

    A program may address an interlude by its round's number. A form was drawn for one phase only.
    """
    phase = turn.running()
    if round_id != phase.id and round_id != str(phase.round):
        raise Refused("round_closed")
    if round_id != phase.id and review:
        raise Refused("round_closed", "held")
    return phase


def accept(
    turn: Turn,
    seat: int,
    body: Json,
    review: Review | None = None,
    reason: str | None = None,
    source: MastersEntry | None = None,
    origin: Origin = NO_ORIGIN,
) -> None:
    game, phase, person = turn.game, turn.running(), turn.match.seats[seat]
    final = "final" in body and parse(Finality, {"final": body["final"]}, "invalid_move").final
    step, text = read_post(
        game, turn.rules, turn.state, seat, {k: v for k, v in body.items() if k != "final"}
    )
    if source:
        step.entered = entries.facts(turn, seat, source, origin)
    before = turn.state.model_copy(deep=True) if review else None
    replaced = game.standing(turn.state, seat)
    # The master's posts have a share of their own, so that they can still help a player who has spent theirs.
    turn.spend(f"{'for ' if turn.caller.role == 'master' else ''}{seat}", limits.POSTS_PER_PHASE, text)
    turn.take(step)
    if len(text.encode()) > limits.TEXT_BYTES:
        raise Refused("too_long", "bytes")
    if source and replaced is not None and turn.entry.standing:
        entries.check_replaces(turn, seat, source)
    if review:
        _review(turn, before, step, text, review)
    entry = turn.log(Kind.POST, reason, audience=person.team if game.secret_moves else None)
    entry.nick, entry.text = person.nick, text
    if entry.standing:
        phase.final = sorted({*phase.final, seat} if final else {*phase.final} - {seat})
    phase.last_post = turn.now
    entries.record(turn, seat, source, replaced, origin)


def accept_from_bot(turn: Turn, seat: int, body: Json) -> bool:
    """Take a bot's post. False if it is refused: the bot has then not moved, and the match goes on."""
    try:
        accept(turn, seat, body)
    except Refused:
        return False
    turn.entry.by = "bot"
    return True


def _review(turn: Turn, before: object, step: Step, text: str, review: Review) -> None:
    warnings = _foreseen(turn, before, step)
    question = Unconfirmed(step.move or {}, text, warnings)
    if (warnings or review.always) and review.confirmed != question.stamp:
        raise question


def _foreseen(turn: Turn, before: object, step: Step) -> list[Json]:
    """The warnings of a step that has just been taken; for the master also what it does whatever the dice."""
    game = turn.game
    post = step.seat or 0, game.move.model_validate(step.move), step.facts or {}
    if step.entered is None:
        return game.warnings(turn.rules, before, *post)
    certain = [event for event in turn.entry.events if event["type"] in (*game.certainties, *game.shortfalls)]
    return [*game.warnings_for(turn.rules, for_proxy(game, before), *post, step.entered), *certain]


def note(turn: Turn, wanted: Note) -> None:
    turn.running()
    person, text = turn.match.seats[turn.caller.index], tidy(wanted.text)
    if not turn.game.secret_moves or person.team is None:
        raise Refused("no_notes")
    if not text:
        raise Refused("empty_text")
    turn.spend(f"note {turn.caller.index}", limits.POSTS_PER_PHASE, text)
    entry = turn.log(Kind.NOTE, audience=person.team)
    entry.nick, entry.text = person.nick, text


def mark_seen(turn: Turn) -> None:
    person = (turn.match.seats if turn.caller.role == "player" else turn.match.reserve)[turn.caller.index]
    if not person.seen:
        person.seen = True
        turn.log(Kind.SEEN).nick = person.nick
