"""The table: each post in turn is read, and entered into a copy of the match to see what it would cause."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from roundkeeper.games import registry
from roundkeeper.games.face import RulingForm
from roundkeeper.games.protocol import Sight
from roundkeeper.games.reading import Doubt
from roundkeeper.matches import entries, forum, posting, rulings
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import Match
from roundkeeper.matches.sight import for_proxy, sight
from roundkeeper.matches.tokens import Caller
from roundkeeper.matches.turn import Turn
from roundkeeper.matches.visibility import match_sight
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.reports.wording import Wording
from roundkeeper.threads import authors, drafts
from roundkeeper.threads.doubts import doubts_about
from roundkeeper.threads.drafts import ENTER, Draft, Span
from roundkeeper.threads.rows import Row, Table
from roundkeeper.times import stamp

T = TypeVar("T")


def announcements(wording: Wording) -> dict[str, RulingForm]:
    """The game's rulings that a post on the forum can stand for, by their names."""
    timed = registry.game(wording.setup.game).timed_rulings
    forms = wording.face.ruling_forms(_public(wording.match), wording.w)
    return {form.ruling: form for form in forms if form.ruling in timed and not form.fields}


def make_table(wording: Wording, log: Sequence[Entry], posts: Sequence[Draft], now: float) -> Table:
    """`log` is the open phase's, as stored."""
    return _Rehearsal(wording, log, posts, now).table()


class _Rehearsal:
    def __init__(self, wording: Wording, log: Sequence[Entry], posts: Sequence[Draft], now: float) -> None:
        self.wording, self.w, self.now, self.drafts = wording, wording.w, now, posts
        self.game = registry.game(wording.setup.game)
        self.match = wording.match
        """The copy, which each row that counts replaces."""
        self.span = Span.of(wording.match)
        self.entered = entries.entered_rows(log)
        keys = {draft.key for draft in posts}
        self.unpasted = [key for key in self.entered if key not in keys]
        """The keys of this round's entries whose posts are not in this paste, or not as they were."""
        self.guesses = authors.guesses(wording.match, {draft.post.author for draft in posts})
        self.rulings = announcements(wording)
        self.moves: dict[int, Json | None] = {}
        """The moves that the master has pasted, which in a game of secret moves are all that they may see."""
        self.undoubted: dict[int, Json | None] = {}
        """For each seat with a row that is still in doubt, its move before that row."""
        self.expected = _public(wording.match).expected
        self.has_rolled = self.has_decided = False
        """Whether the copy holds a die, whose face means nothing; and whether that die may have told."""

    def table(self) -> Table:
        slots = set(map(drafts.slot_of, self.unpasted))
        edits = {draft.key for draft in self.drafts if drafts.slot_of(draft.key) in slots}
        times = drafts.written_times(self.drafts, edits, self.span)
        rows = [self._row(Row(*one), one[0].key in edits) for one in drafts.in_order(self.drafts, times)]
        made = self.match.phase.ruled if self.match.phase else {}
        for name, form in self.rulings.items():
            if form.cue and name not in made:
                self._point_out(rows, form)
        seen = _public(self.match)
        return Table(rows, [nick for nick in seen.expected if nick not in seen.moved])

    def _point_out(self, rows: Sequence[Row], form: RulingForm) -> None:
        """Ask about a bystander's post that a player seems to answer, as a ❄ answers an announcement."""
        is_answered = False
        for row in reversed(rows):
            if row.is_old or row.draft.choice in self.rulings or not re.search(form.cue, row.draft.post.text):
                continue
            if row.player:
                is_answered |= not row.skipped
            elif is_answered:
                row.may_announce, row.skipped = True, self.w("thread.may_announce", title=form.title)

    def _row(self, row: Row, is_edit: bool) -> Row:
        draft, author = row.draft, row.draft.post.author
        seat = forum.seat_of(self.match, author)
        if seat is None and author in self.guesses:
            seat, row.is_guess = self.guesses[author], True
        row.player = None if seat is None else self.match.seats[seat].nick
        row.is_old = row.written is not None and row.written < self.span.start
        if is_edit and draft.key in self.entered and draft.post.edited:
            # The player has gone back to words that they had edited away.
            draft = row.draft = draft.model_copy(update={"key": self._key_of_return(draft)})
        if draft.choice in self.rulings:
            self._announce(row)
        elif entries.was_entered(self.wording.match, draft.key):
            self._recall(row, seat)
        elif row.is_old and draft.choice != ENTER:
            row.skipped = self.w("thread.other_round")
        elif seat is None:
            row.skipped = self.w("thread.not_a_player")
        else:
            row.doubts = doubts_about(row, self.wording, self.span, self.unpasted, self.now)
            self._read(row, seat)
            self._try(row, seat)
        return row

    def _key_of_return(self, draft: Draft) -> str:
        *_, latest = (key for key in self.entered if drafts.slot_of(key) == drafts.slot_of(draft.key))
        if drafts.words_of(latest) == drafts.words_of(draft.key):
            return latest
        return f"{draft.key}.{draft.post.edited:.0f}"

    def _announce(self, row: Row) -> None:
        name = row.draft.choice
        body = self.wording.face.read_ruling(name, {})
        body |= {"written_at": stamp(row.written)} if row.written else {}
        try:
            turn, _ = self._played(lambda turn: rulings.rule(turn, name, body))
        except Refused as refused:
            row.skipped = self.w.refusal(refused)
        else:
            row.ruling, row.effects = body, self.wording.lines(turn.entry.events)
            self._adopt(turn)

    def _recall(self, row: Row, seat: int | None) -> None:
        """A row that is in already can still be mended, while it is the master's latest for its player."""
        entry = self.entered.get(row.draft.key)
        row.is_entered, row.skipped = True, self.w("thread.entered")
        if seat is None or entry is None or entry.step is None or entry.step.seat != seat:
            return
        row.move = _move_of(entry)
        row.post = (row.move or {}) | {"text": entry.text}
        if entry.standing:
            self.moves[seat] = row.move
        latest = entries.latest(self.match, seat)
        if latest and latest.row == row.draft.key:
            row.sight = self._form_sight(seat)
            if row.draft.by_hand is not None:
                row.post, row.skipped = row.draft.by_hand, ""
                self._try(row, seat)

    def _read(self, row: Row, seat: int) -> None:
        seen = self._sight(self.match, seat, self._move(seat))
        if not self.wording.face.can_post(seen):
            if self.has_decided and row.player in self.expected:
                row.doubts.append(Doubt(self.w("thread.rests_on_dice")))
            else:
                row.skipped = self.w("thread.cannot_move", nick=row.player)
            return
        row.sight = self._form_sight(seat)
        if row.draft.by_hand is not None:
            row.post = row.draft.by_hand
        elif (reading := self.wording.face.read_text(row.draft.post.text, seen, self.w)) is None:
            row.doubts.append(Doubt(self.w("thread.no_reader")))
        elif reading.post is None and not reading.doubts:
            row.doubts.append(Doubt(self.w("thread.nothing")))
            if row.player in seen.moved and len(row.doubts) == 1:
                row.skipped = self.w("thread.chatter")
        else:
            row.post = reading.post
            row.doubts += [*reading.doubts, *self._other_readings(row, seat, seen)]

    def _other_readings(self, row: Row, seat: int, seen: Sight) -> Iterator[Doubt]:
        """The move must not hang on an earlier row that is in doubt, nor on what may be a signature."""

        def differs(text: str, seen: Sight) -> bool:
            reading = self.wording.face.read_text(text, seen, self.w)
            other = reading and reading.post
            return bool(other and row.post and other | {"text": ""} != row.post | {"text": ""})

        post = row.draft.post
        if seat in self.undoubted and differs(post.text, self._sight(self.match, seat, self.undoubted[seat])):
            yield Doubt(self.w("thread.rests_on_doubt"))
        above, _, last_paragraph = post.text.rpartition("\n\n")
        if post.is_open_ended and above and differs(above, seen):
            yield Doubt(self.w("thread.flaw_signature"), last_paragraph)

    def _try(self, row: Row, seat: int) -> None:
        """Enter the row into the copy, which keeps it if it counts, or is in time and awaits a decision."""
        if row.post is None or row.player is None:
            return
        time = row.written if row.written and row.written <= self.now and not row.is_entered else None
        proxy = posting.ProxyPost(
            player=row.player,
            post=row.post,
            key=row.draft.key,
            written_at=stamp(time) if time else None,
            late=(time or 0) >= self.span.deadline,
            amend=row.is_entered,
        )
        try:
            state = for_proxy(self.game, self._state())
            row.move = self.game.read(self.wording.rules, state, seat, row.post)[0].plain() or None
            turn, foreseen = self._rehearse(row, proxy)
        except Refused as refused:
            row.doubts.append(Doubt(self.w("thread.refused", cause=self.w.refusal(refused))))
            return
        if turn.entry.kind is None:
            row.skipped = self.w("thread.entered")
            return
        row.proxy, row.move, row.effects = proxy, _move_of(turn.entry), self.wording.lines(foreseen)
        if self.has_decided and turn.entry.rolls and not turn.entry.standing:
            row.doubts.append(Doubt(self.w("thread.rests_on_dice")))
        if row.counts or (row.is_undecided and not proxy.late):
            self.has_rolled |= bool(turn.entry.rolls)
            self.has_decided |= bool(turn.entry.rolls and foreseen)
            self._keep(row, seat, turn)

    def _rehearse(self, row: Row, proxy: posting.ProxyPost) -> tuple[Turn, list[Json]]:
        """A post that is older than its player's standing move is skipped, unless the master insists."""
        try:
            return self._played(lambda turn: posting.rehearse(turn, turn.match.current, proxy))
        except Refused as refused:
            if refused.code != "outdated" or proxy.late:
                raise
            row.skipped, proxy.late = self.w("thread.outdated", nick=row.player), True
            return self._rehearse(row, proxy)

    def _keep(self, row: Row, seat: int, turn: Turn) -> None:
        if turn.entry.standing:
            if row.is_undecided:
                self.undoubted.setdefault(seat, self._move(seat))
            else:
                self.undoubted.pop(seat, None)
            self.moves[seat] = row.move
        self._adopt(turn)

    def _adopt(self, turn: Turn) -> None:
        self.match = turn.match
        self.match.state = turn.state.model_dump(mode="json", by_alias=True)

    def _played(self, command: Callable[[Turn], T]) -> tuple[Turn, T]:
        copy = Match.model_validate(self.match.model_dump(exclude={"last"}) | {"id": ""})
        turn = Turn(copy, Caller("master"), self.now, b"")
        return turn, command(turn)

    def _move(self, seat: int) -> Json | None:
        return self.moves.get(seat) if self.game.secret_moves else self.game.standing(self._state(), seat)

    def _state(self) -> Any:
        return self.game.state.model_validate(self.match.state)

    def _form_sight(self, seat: int) -> Sight:
        """A form shows faces and odds, which must be the real ones."""
        return self._sight(self.wording.match if self.has_rolled else self.match, seat, self._move(seat))

    def _sight(self, match: Match, seat: int, move: Json | None) -> Sight:
        game, state = self.game, self.game.state.model_validate(match.state)
        names = [person.names for person in match.seats]
        seen = sight(game, self.wording.rules, for_proxy(game, state), match.setup.teams, seat, names=names)
        moves = {nick: one for nick, one in seen.moves.items() if nick != seen.me}
        moves |= {} if move is None else {match.seats[seat].nick: move}
        return replace(seen, moves=moves, moved=sight(game, self.wording.rules, state, seen.teams).moved)


def _public(match: Match) -> Sight:
    seen = match_sight(match)
    assert seen
    return seen


def _move_of(entry: Entry) -> Json | None:
    move = (entry.step and entry.step.move) or {}
    return move if move or entry.standing else None
