"""The inbox's rows: each post in turn is read, and entered into a copy of the match to see what it causes."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from roundkeeper.games.reading import Doubt
from roundkeeper.matches import entries
from roundkeeper.matches.entries import Origin
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.payloads import Posted, Ruled
from roundkeeper.matches.posting import ProxyPost
from roundkeeper.matches.turn import Turn
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.reports.wording import Wording
from roundkeeper.threads import announcing, dice_tags, doubts, guessing, keys, timeline
from roundkeeper.threads.actions import Action
from roundkeeper.threads.authors import Authors
from roundkeeper.threads.history import History, is_of, move_of
from roundkeeper.threads.inbox import Choice, Inbox, Version
from roundkeeper.threads.match_copy import MatchCopy
from roundkeeper.threads.proposals import Proposal, propose
from roundkeeper.threads.rows import Row, Rows
from roundkeeper.threads.span import Span
from roundkeeper.times import stamp

OVERRULED = (
    "left_out_by_master",
    "edit_left_out",
    "taken_back",
    "vanished",
    "other_round",
    "guest",
    "other_team",
)
"""The causes for which a post is not read as a move, unless the master takes it in after all."""


@dataclass(frozen=True)
class Terms:
    """What the rows are made for."""

    unattended: bool = False
    """Sure posts go in without waiting for doubts, so no row builds on one that is in doubt."""
    for_post_for: bool = False
    """Each row must be one request to `post-for`, which knows of no edits."""
    holds: bool = True
    """Whether a game of secret moves publishes only marked words."""
    only: Collection[str] | None = None
    """The keys of the rows that are to be entered, if not all that are ready."""
    filling_in: str = ""
    """The key of the row that needs a `sight`."""


def make_rows(wording: Wording, log: Sequence[Entry], inbox: Inbox, now: float, terms: Terms) -> Rows:
    """`log` is the open phase's, as stored."""
    return _Rehearsal(wording, log, inbox, now, terms).rows()


class _Rehearsal:
    def __init__(
        self, wording: Wording, log: Sequence[Entry], inbox: Inbox, now: float, terms: Terms
    ) -> None:
        self.wording, self.match, self.now, self.terms = wording, wording.match, now, terms
        self.posts, self.facts, self.readings = inbox.posts, inbox.facts, inbox.readings
        self.copy, self.span = MatchCopy(self.match, now), Span.of(self.match)
        self.game = self.copy.game
        self.history = History(log, self.posts)
        self.authors = Authors(self.match, self.facts, self.posts)
        self.rulings = announcing.forms(wording)
        self.plan: list[Action] = []
        self.drafts: dict[str, Action] = {}
        """By row, its action with its words alone."""
        self.undoubted: dict[int, Json | None] = {}
        """For each seat with a row that is still in doubt, its move before that row."""

    def rows(self) -> Rows:
        phase, whole = self.match.current, self.terms.for_post_for
        stages = timeline.stages(self.posts, self.history, self.span, phase, whole=whole)
        rows = [row for stage in stages for row in [self._row(stage)] if stage.is_last]
        for name, form in self.rulings.items():
            if self.copy.match.phase and name not in self.copy.match.phase.ruled:
                announcing.point_out(rows, form, self.wording)
        if self.terms.unattended:
            guessing.add_guesses(rows, self.drafts, self.copy)
        return Rows(rows, self.copy.absent, self.plan)

    # Whether a post is read at all

    def _row(self, stage: timeline.Stage) -> Row:
        received, version = stage.received, stage.version
        row, author = Row(received, version, stage.written), self.authors.of(received)
        self._seat(row, author.seat)
        row.text = dice_tags.shown(version.text, self.facts.multiplier)
        row.is_old = row.written is not None and row.written < self.span.start
        row.entry_key = keys.unused(self.copy.match, version.keys[0])
        row.entry_keys = [one.row for one in self.history.standing(received) if one.kind is not Kind.REWORDED]
        entered = self.history.entered(received)
        if entered and (is_of(entered, version) or entered.kind is Kind.RULED):
            self._recall(row, entered)
            return row
        row.choice = self._choice(row)
        if stage.is_last and row.key == self.terms.filling_in and not row.is_chosen:
            row.choice = Choice(
                phase=self.match.current, version=row.version, state="entered", by="", since=0
            )
        if cause := self._left_out(row):
            self._skip(row, cause)
        elif name := announcing.announced_by(row, self.facts, self.rulings):
            self._announce(row, name)
        elif cause := self._no_move(row):
            self._skip(row, cause)
        else:
            self._doubt(row, *filter(None, [author.doubt]))
            self._doubt(row, *doubts.about_time(row, self.match, self.history, self.span, self.now))
            self._as_move(row, is_last=stage.is_last)
        if row.cause in OVERRULED and row.seat is not None and not self.terms.for_post_for:
            proposal = self._read(row, self._move(row.seat))
            row.post, row.move, row.held, row.can_fill_in = (
                proposal.post,
                proposal.move or None,
                proposal.held,
                True,
            )
        return row

    def _choice(self, row: Row) -> Choice | None:
        """Leaving a post out holds for its earlier versions, and for an edit that changes only words."""
        choice = row.received.choice
        taken_back = self.history.taken_back(row.received, row.shown)
        if not choice or choice.phase != self.match.current or (taken_back and choice.since < taken_back.seq):
            return None
        if choice.version == row.version or (choice.state == "skipped" and choice.version > row.version):
            return choice
        judged = next((one for one in row.received.versions if one.number == choice.version), None)
        if choice.state == "skipped" and judged and row.seat is not None:
            return choice if self._read(row, None, judged).move == self._read(row, None).move else None
        return None

    def _left_out(self, row: Row) -> str:
        received = row.received
        if self.history.taken_back(received, row.shown):
            return "" if row.is_chosen else "taken_back"
        if row.choice and not row.is_chosen:
            return "edit_left_out" if self.history.entered(received) else "left_out_by_master"
        is_known = any(entries.was_entered(self.match, key) for key in received.keys)
        if is_known and not self.history.has_seen(received):
            return "entered_before"
        return "vanished" if received.is_vanished and not row.is_chosen else ""

    def _no_move(self, row: Row) -> str:
        """All but the first can be overruled."""
        post = row.shown.post
        if row.seat is None:
            return "other_round" if row.is_old and not row.is_chosen else "not_a_player"
        causes = {
            "other_round": row.is_old,
            "guest": post.is_guest or post.is_masked,
            "other_team": row.team not in (None, self.match.seats[row.seat].team),
        }
        return next((cause for cause, holds in causes.items() if holds and not row.is_chosen), "")

    def _announce(self, row: Row, name: str) -> None:
        body = self.wording.face.read_ruling(name, {}) | (
            {"written_at": stamp(row.written)} if row.written else {}
        )
        proxy = ProxyPost(player=name, post=body, key=row.entry_key)
        action = Action("rule", self.match.current, row.key, proxy, Origin())
        try:
            turn, told = self.copy.attempt(action)
        except Refused as refused:
            row.cause, row.cause_in_words = "not_announced", self.wording.w.refusal(refused)
            return
        row.action, row.ruling, row.effects = action, name, self.wording.lines(told)
        if self._is_wanted(row):
            self._enter(action, turn)

    def _recall(self, row: Row, entered: Entry) -> None:
        """A row that is in can be mended or taken back while it is the master's latest for its player."""
        self._skip(row, "entered")
        row.entry_key, entry = entered.row, self.history.last_post(row.received)
        if entry is None or entry.step is None or entry.step.seat is None:
            row.ruling, row.can_take_back = Ruled.of(entered).ruling, True
            row.effects = self.wording.lines(entered.events)
            return
        self._seat(row, entry.step.seat)
        row.move, row.is_unconfirmed = move_of(entry), Posted.of(entry).unconfirmed
        row.post = (row.move or {}) | {"text": self.history.words(row.received)}
        events = (event for one in self.history.standing(row.received) for event in one.events)
        row.offences = [event for event in events if event["type"] in self.wording.face.news]
        latest = entries.latest(self.match, entry.step.seat)
        row.can_take_back = row.can_fill_in = bool(latest and latest.row == entry.row)
        self._offer_form(row)
        if self.game.secret_moves or row.key == self.terms.filling_in:
            proposal = self._read(row, None)
            row.words, row.held, row.names = proposal.words, proposal.held, proposal.names

    # Reading

    def _as_move(self, row: Row, *, is_last: bool) -> None:
        assert row.seat is not None
        seen = self.copy.sight(row.seat, self._move(row.seat))
        if not self.wording.face.can_post(seen):
            if self.copy.rests_on_dice and self.copy.is_expected(row.seat):
                self._doubt(row, "rests_on_dice")
            else:
                self._skip(row, "cannot_move")
            return
        row.can_fill_in = True
        self._offer_form(row)
        is_edit = self.history.entered(row.received) is not None
        proposal = self._read_edit(row, row.seat) if is_edit else self._read(row, self._move(row.seat))
        if proposal is None:
            return
        row.post, row.words, row.held, row.names = (
            proposal.post,
            proposal.words,
            proposal.held,
            proposal.names,
        )
        if row.choice and row.choice.post is not None:
            row.post = {"text": proposal.words} | row.choice.post
        else:
            self._weigh(row, row.seat, proposal, has_moved=row.player in seen.moved, is_edit=is_edit)
        self.drafts[row.key] = self._action(row, {"text": proposal.words})
        choice = row.received.choice
        is_overruled = not is_last and choice and choice.version > row.version and choice.post is not None
        self._try(row, is_final=is_last, may_count=not is_overruled)

    def _read(self, row: Row, move: Json | None, version: Version | None = None) -> Proposal:
        """The post's reading, built on `move`."""
        assert row.seat is not None
        version = version or row.shown
        text = dice_tags.shown(version.text, self.facts.multiplier)
        italics = version.post.italics if self._holds(row) else None
        return propose(self.wording, text, self.copy.sight(row.seat, move), italics, self.readings)

    def _holds(self, row: Row) -> bool:
        is_public = row.received.is_released or self.facts.publishes_all or (row.topic and not row.team)
        return self.game.secret_moves and self.terms.holds and not is_public

    def _read_edit(self, row: Row, seat: int) -> Proposal | None:
        """The reading of a post of which another version is in. None if only its words have changed."""
        received, history = row.received, self.history
        entered, entry = history.entered(received), history.last_post(received)
        assert entered and entry
        before = None if self.game.secret_moves else history.move_before(received, seat)
        new, is_same = self._read(row, before), False
        with suppress(Refused):
            is_same = new.post is not None and self.copy.move_in(seat, new.post) == move_of(entry)
        if old := next((one for one in received.versions if is_of(entered, one)), None):
            is_same = is_same or self._read(row, before, old).move == new.move
        if is_same and not (row.choice and row.choice.post):
            row.held, row.move = new.held, move_of(entry)
            self._try_words(row, seat, new)
            return None
        if not history.has_moved_since(received, seat) and (entry.standing or not move_of(entry)):
            return new
        self._doubt(row, "older_edit")
        return self._read(row, self._move(seat))

    def _weigh(self, row: Row, seat: int, proposal: Proposal, *, has_moved: bool, is_edit: bool) -> None:
        """Add the doubts about a post's words, or skip it if it holds no move."""
        self._doubt(row, *doubts.about_words(row))
        if proposal.post is None and not proposal.doubts:
            is_unread = is_edit or "hidden" in row.codes
            if not is_unread and (row.topic or self.terms.unattended or (has_moved and not row.doubts)):
                self._skip(row, "chatter" if has_moved else "nothing")
            self._doubt(row, "nothing")
            return
        row.doubts += proposal.doubts
        if not is_edit and doubts.is_edited_unseen(row, self.copy.match):
            self._doubt(row, "edited_unseen")
        if seat in self.undoubted and self._read(row, self.undoubted[seat]).move not in (None, proposal.move):
            self._doubt(row, "rests_on_doubt")
        above, _, last_paragraph = row.text.rpartition("\n\n")
        if row.shown.post.is_open_ended and row.shown.words is None and above:
            without = self._read(row, self._move(seat), row.shown.model_copy(update={"words": above}))
            if proposal.move and without.move not in (None, proposal.move):
                row.doubts.append(
                    Doubt(self.wording.w("thread.flaw_signature"), last_paragraph, "flaw_signature")
                )
        least, adds_up = self.match.setup.min_text, has_moved and not self.game.secret_moves
        if row.topic and proposal.move and proposal.length < least and not adds_up:
            short = self.wording.w.refusal(Refused("text_too_short", n=least, length=proposal.length))
            row.doubts.append(Doubt(short, code="too_short"))

    # Rehearsing

    def _action(self, row: Row, post: Json, suffix: str = "") -> Action:
        assert row.player
        time = row.written if row.written and row.written <= self.now else None
        proxy = ProxyPost(
            player=row.player,
            post=post,
            key=row.shown.keys[0] + suffix if suffix else row.entry_key,
            written_at=stamp(time) if time else None,
            late=(time or 0) >= self.span.deadline,
        )
        if self.terms.for_post_for:
            return Action("post", self.match.current, row.key, proxy, Origin())
        earlier = self.history.last_post(row.received)
        origin = Origin(
            edits=earlier.row if earlier else "",
            claimed=self._claimed(row),
            is_rough=row.shown.is_rough,
            is_in_topic=bool(row.topic and not row.team),
        )
        return Action("post", self.match.current, row.key, proxy, origin)

    def _claimed(self, row: Row) -> float | None:
        """When a claim was written that an earlier version held too."""
        claimed = None
        for version in reversed([one for one in row.received.versions if one.number < row.version]):
            if self.game.claim_in(version.text) is None:
                break
            claimed = version.edited or version.post.edited or row.received.posted
        return claimed

    def _try_words(self, row: Row, seat: int, new: Proposal) -> None:
        if self.terms.for_post_for:
            row.post = (self._move(seat) or new.move or {}) | {"text": new.words}
            self._try(row, is_final=True)
            return
        row.post = (row.move or {}) | {"text": new.words}
        turn = self._rehearse(row, replace(self._action(row, {"text": new.words}), do="reword"))
        if turn and row.action and self._is_wanted(row):
            self._enter(row.action, turn)

    def _try(self, row: Row, *, is_final: bool, may_count: bool = True) -> None:
        """Rehearse the row. The copy keeps it if it counts, or is in time and awaits the master."""
        seat, turn = row.seat, None
        assert seat is not None
        if row.post is not None:
            with suppress(Refused):
                row.move = self.copy.move_in(seat, row.post)
            turn = self._rehearse(row, self._action(row, row.post))
        if turn and self.copy.rests_on_dice and turn.entry.rolls and not turn.entry.standing:
            self._doubt(row, "rests_on_dice")
        if turn and row.action and may_count and self._is_wanted(row):
            self.undoubted.pop(seat, None)
            self._enter(row.action, turn)
        elif self.terms.unattended or not is_final:
            if not row.cause and not row.needs_master:
                self._enter_sure_parts(row)
        elif (
            turn and row.action and row.is_undecided and not row.action.proxy.late and self.terms.only is None
        ):
            if turn.entry.standing:
                self.undoubted.setdefault(seat, self._move(seat))
            self._keep(row.action, turn)

    def _rehearse(self, row: Row, action: Action) -> Turn | None:
        """A post that is older than its player's standing move is skipped, unless the master insists."""
        try:
            turn, told = self.copy.attempt(action)
        except Refused as refused:
            if refused.code != "outdated" or action.proxy.late:
                cause = self.wording.w.refusal(refused)
                row.doubts.append(Doubt(self.wording.w("thread.refused", cause=cause), code="refused"))
                row.refusal = refused
                return None
            if not row.is_chosen and not self._may_fill_a_gap(row):
                self._skip(row, "outdated")
            action.proxy.late = True
            return self._rehearse(row, action)
        row.action, row.effects, row.events = action, self.wording.lines(told), turn.entry.events
        row.told = told
        row.move = move_of(turn.entry) if action.do == "post" else row.move
        return turn

    def _may_fill_a_gap(self, row: Row) -> bool:
        """Whether a doubt has the first action that the player's later posts on the forum lack."""
        assert row.seat is not None
        latest, standing = self.history.latest_move(row.seat), self.copy.standing(row.seat) or {}
        lacks_one = latest is not None and bool(latest.row) and not self.game.acts(standing)
        return bool(row.doubts) and lacks_one and self.game.acts(row.post or {})

    def _enter_sure_parts(self, row: Row) -> None:
        """While a post's move is in doubt, an edit's words replace the old ones, and a claim claims."""
        words, claim = self.drafts[row.key].proxy.post, self.game.claim_in(row.text)
        if self.history.entered(row.received):
            action = replace(self._action(row, words, keys.WORDS), do="reword")
        elif claim and not self.history.standing(row.received):
            action = self._action(row, claim, keys.CLAIM)
        else:
            return
        with suppress(Refused):
            turn, told = self.copy.attempt(action)
            gains = any(event["type"] not in self.game.shortfalls for event in told)
            if turn.entry.kind and (gains or action.do == "reword") and self._is_asked_for(row):
                self._enter(action, turn)
                self.drafts[row.key] = self._action(row, words)

    def _is_asked_for(self, row: Row) -> bool:
        return self.terms.only is None or row.key in self.terms.only

    def _is_wanted(self, row: Row) -> bool:
        return row.counts and self._is_asked_for(row)

    def _enter(self, action: Action, turn: Turn) -> None:
        self.plan.append(action)
        self._keep(action, turn)

    def _keep(self, action: Action, turn: Turn) -> None:
        self.copy.keep(turn, action)
        self.history.add(turn.entry)

    # Small things

    def _move(self, seat: int) -> Json | None:
        """The seat's standing move. Of secret moves the master knows only those that came from the forum."""
        latest = self.history.latest_move(seat)
        return self.copy.standing(seat) if not self.game.secret_moves or (latest and latest.row) else None

    def _offer_form(self, row: Row) -> None:
        if row.can_fill_in and row.seat is not None and row.key == self.terms.filling_in:
            row.sight = self.copy.sight(row.seat, self._move(row.seat), for_form=True)

    def _seat(self, row: Row, seat: int | None) -> None:
        row.seat, row.player = seat, None if seat is None else self.match.seats[seat].nick

    def _skip(self, row: Row, cause: str) -> None:
        row.cause, row.cause_in_words = cause, self.wording.w(f"thread.{cause}", nick=row.player)

    def _doubt(self, row: Row, *codes: str) -> None:
        row.doubts += [Doubt(self.wording.w(f"thread.{code}", nick=row.player), code=code) for code in codes]
