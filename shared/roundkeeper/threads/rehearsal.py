"""Entering rows into a copy of the match, to see what they would cause and what is ready."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from roundkeeper.games.reading import Doubt
from roundkeeper.matches.entries import Origin
from roundkeeper.matches.log import Entry
from roundkeeper.matches.posting import ProxyPost
from roundkeeper.matches.turn import Turn
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.reports.wording import Wording
from roundkeeper.threads import announcing, keys
from roundkeeper.threads.actions import Action
from roundkeeper.threads.authors import Authors
from roundkeeper.threads.history import History, move_of
from roundkeeper.threads.inbox import Inbox
from roundkeeper.threads.match_copy import MatchCopy
from roundkeeper.threads.proposals import Proposal
from roundkeeper.threads.rows import Row
from roundkeeper.threads.span import Span
from roundkeeper.times import stamp


@dataclass(frozen=True)
class Terms:
    """The options for making rows, which depend on what they are needed for."""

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


class Rehearsal:
    """The copy of the match, and the plan of what is ready to be entered. `log` is the open phase's."""

    def __init__(
        self, wording: Wording, log: Sequence[Entry], inbox: Inbox, now: float, terms: Terms
    ) -> None:
        self.wording, self.match, self.now, self.terms = wording, wording.match, now, terms
        self.posts, self.facts, self.readings = inbox.posts, inbox.facts, inbox.readings
        self.copy, self.span = MatchCopy(self.match, now), Span.of(self.match)
        self.game = self.copy.game
        self.history = History(log, self.posts)
        closed = {one.id: one.at for one in self.match.recent if not one.id.isdigit()}
        self.interludes = [
            (entry.at - entry.at % 60, closed[entry.opened.phase])
            for entry in log
            if entry.opened and entry.opened.phase in closed
        ]
        """From when to when an interlude has held the open round up."""
        self.authors = Authors(self.match, self.facts, self.posts)
        self.rulings = announcing.forms(wording)
        self.plan: list[Action] = []
        self.drafts: dict[str, Action] = {}
        """By row, its action with its words alone."""
        self.undoubted: dict[int, Json | None] = {}
        """For each seat with a row that is still in doubt, its move before that row."""

    def action(self, row: Row, post: Json, suffix: str = "") -> Action:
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

    def try_words(self, row: Row, seat: int, new: Proposal) -> None:
        if self.terms.for_post_for:
            row.post = (self.move(seat) or new.move or {}) | {"text": new.words}
            self.try_move(row, is_final=True)
            return
        row.post = (row.move or {}) | {"text": new.words}
        turn = self._rehearse(row, replace(self.action(row, {"text": new.words}), do="reword"))
        if turn and row.action and self.is_wanted(row):
            self.enter(row.action, turn)

    def try_move(self, row: Row, *, is_final: bool, may_count: bool = True) -> None:
        """Rehearse the row. The copy keeps it if it counts, or is in time and awaits the master."""
        seat, turn = row.seat, None
        assert seat is not None
        if row.post is not None:
            with suppress(Refused):
                row.move = self.copy.move_in(seat, row.post)
            turn = self._rehearse(row, self.action(row, row.post))
        if turn and row.received.refused_as == row.occasion(self.match.current):
            row.doubts.append(Doubt(self.wording.w("thread.was_refused"), code="refused"))
        if turn and self.copy.rests_on_dice and turn.entry.rolls and not turn.entry.standing:
            self.doubt(row, "rests_on_dice")
        if turn and row.action and may_count and self.is_wanted(row):
            self.undoubted.pop(seat, None)
            self.enter(row.action, turn)
        elif self.terms.unattended or not is_final:
            if not row.cause and not row.needs_master:
                self._enter_sure_parts(row)
        elif (
            turn and row.action and row.is_undecided and not row.action.proxy.late and self.terms.only is None
        ):
            if turn.entry.standing:
                self.undoubted.setdefault(seat, self.move(seat))
            self._keep(row.action, turn)

    def _rehearse(self, row: Row, action: Action) -> Turn | None:
        """Try the action on the copy, and note its effects or its refusal in the row.

        A post that is older than its player's standing move is skipped, unless the master insists.
        """
        try:
            turn, told = self.copy.attempt(action)
        except Refused as refused:
            if refused.code != "outdated" or action.proxy.late:
                cause = self.wording.w.refusal(refused)
                row.doubts.append(Doubt(self.wording.w("thread.refused", cause=cause), code="refused"))
                row.refusal = refused
                return None
            if not row.is_chosen and not self._may_fill_a_gap(row):
                self.skip(row, "outdated")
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
        """Enter what is sure of a post whose move is in doubt: an edit's new words, or a claim."""
        words, claim = self.drafts[row.key].proxy.post, self.game.claim_in(row.text)
        if self.history.entered(row.received):
            action = replace(self.action(row, words, keys.WORDS), do="reword")
        elif claim and not self.history.in_force(row.received):
            action = self.action(row, claim, keys.CLAIM)
        else:
            return
        with suppress(Refused):
            turn, told = self.copy.attempt(action)
            gains = any(event["type"] not in self.game.shortfalls for event in told)
            if turn.entry.kind and (gains or action.do == "reword") and self._is_asked_for(row):
                self.enter(action, turn)
                self.drafts[row.key] = self.action(row, words)

    def _is_asked_for(self, row: Row) -> bool:
        return self.terms.only is None or row.key in self.terms.only

    def is_wanted(self, row: Row) -> bool:
        return row.counts and self._is_asked_for(row)

    def enter(self, action: Action, turn: Turn) -> None:
        self.plan.append(action)
        self._keep(action, turn)

    def _keep(self, action: Action, turn: Turn) -> None:
        self.copy.keep(turn, action)
        self.history.add(turn.entry)

    def move(self, seat: int) -> Json | None:
        """The seat's standing move. Of secret moves the master knows only those that came from the forum."""
        latest = self.history.latest_move(seat)
        return self.copy.standing(seat) if not self.game.secret_moves or (latest and latest.row) else None

    def offer_form(self, row: Row) -> None:
        if row.can_fill_in and row.seat is not None and row.key == self.terms.filling_in:
            row.sight = self.copy.sight(row.seat, self.move(row.seat), for_form=True)

    def seat(self, row: Row, seat: int | None) -> None:
        row.seat, row.player = seat, None if seat is None else self.match.seats[seat].nick

    def skip(self, row: Row, cause: str) -> None:
        row.cause, row.cause_in_words = cause, self.wording.w(f"thread.{cause}", nick=row.player)

    def doubt(self, row: Row, *codes: str) -> None:
        row.doubts += [Doubt(self.wording.w(f"thread.{code}", nick=row.player), code=code) for code in codes]
