"""A match's inbox while one request or one reading works on it: read it, change it, enter what is ready."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TypeVar

from roundkeeper import changes
from roundkeeper.idempotency import Attempt
from roundkeeper.matches.model import Match
from roundkeeper.matches.turn import Command
from roundkeeper.models import Model
from roundkeeper.refusal import Refused
from roundkeeper.reports.board import Mark
from roundkeeper.reports.wording import Wording
from roundkeeper.services import Services
from roundkeeper.store import board as shown
from roundkeeper.store import inbox as records
from roundkeeper.store.inbox import FactsRecord, PostRecord
from roundkeeper.store.matches import Stored
from roundkeeper.threads.actions import Action
from roundkeeper.threads.inbox import Inbox, Received
from roundkeeper.threads.marks import marks_of
from roundkeeper.threads.match_copy import MatchCopy
from roundkeeper.threads.rehearsal import Terms
from roundkeeper.threads.row_making import make_rows
from roundkeeper.threads.rows import Rows
from roundkeeper.threads.span import Span
from roundkeeper.usecases import board
from roundkeeper.words import Language, other_language

M = TypeVar("M", bound=Model)


def load(services: Services, match: Match) -> Inbox:
    assert match.phase
    return records.load(services.table, match.id, match.phase.round, Span.of(match))


def rehearse(
    services: Services, match: Match, inbox: Inbox, terms: Terms, language: Language | None = None
) -> Rows:
    """The inbox's rows, each read and tried on a copy of the match. Changes nothing."""
    wording = Wording(match, services.settings.site_url, language)
    return make_rows(wording, services.matches.log(match, match.current), inbox, services.clock.now(), terms)


def terms_of(match: Match) -> Terms:
    return Terms(unattended=match.forum.following == "unattended")


class OpenInbox:
    """An inbox being worked on: change `inbox` in place, and `save` it. The match must be under way."""

    def __init__(self, services: Services, stored: Stored, attempt: Attempt) -> None:
        self._services, self._attempt, self.stored = services, attempt, stored
        assert self.match.phase
        self.phase, self._round = self.match.current, self.match.phase.round
        self.terms = terms_of(self.match)
        self.inbox = load(services, self.match)
        self._made: tuple[object, Rows] | None = None
        self._note_as_saved()

    @property
    def match(self) -> Match:
        assert self.stored.match
        return self.stored.match

    @property
    def is_open(self) -> bool:
        return not self.match.over and self.match.current == self.phase

    def rows(self, only: Collection[str] | None = None, language: Language | None = None) -> Rows:
        """The rows as they stand. They are made anew only if something that they rest on has changed."""
        terms, stored = replace(self.terms, only=only), (self.inbox.facts, *self.inbox.posts)
        grounds = self.match.version, terms, language, [one.model_dump_json() for one in stored]
        if self._made is None or self._made[0] != grounds:
            self._made = grounds, rehearse(self._services, self.match, self.inbox, terms, language)
        return self._made[1]

    def save(self) -> bool:
        """Write only the fields that have changed, so that two writers lose nothing. False if none has."""
        changed = [one for one in self.inbox.posts if one != self._saved.get(one.key)]
        for received in changed:
            self._save_post(received)
        facts, old = self.inbox.facts, self._saved_facts

        def merge(record: FactsRecord | None) -> FactsRecord:
            return FactsRecord(facts=_merged(record and record.facts, old, facts))

        if facts != old:
            changes.change_record(self._services, records.facts_key(self.match.id), merge)
        self._note_as_saved()
        return bool(changed)

    def _save_post(self, received: Received) -> None:
        def merge(record: PostRecord | None) -> PostRecord:
            return PostRecord(post=_merged(record and record.post, self._saved.get(received.key), received))

        changes.change_record(
            self._services, records.post_key(self.match.id, self._round, received.key), merge
        )

    def _note_as_saved(self) -> None:
        self._saved = {one.key: one.model_copy(deep=True) for one in self.inbox.posts}
        self._saved_facts = self.inbox.facts.model_copy(deep=True)

    def run(self, command: Command, part: str) -> changes.Done:
        """Make one of a request's several changes of the match, under a key of its own that `part` names."""
        attempt = replace(self._attempt, key=f"{self._attempt.key} {part}")
        done = changes.change(self._services, self.stored, attempt, command)
        self.stored = replace(self.stored, match=done.match, version=done.match.version)
        return done

    def try_out(self, commands: Sequence[Command]) -> None:
        """Refuse now what one of these commands would refuse after the others. Nothing is written."""
        copy = MatchCopy(self.match, self._attempt.arrival)
        for command in commands:
            command(turn := copy.turn())
            copy.keep(turn)

    def enter(self, only: Collection[str] | None = None) -> set[str]:
        """Enter what is ready, in the order written, and give the keys of those posts.

        What follows a die that has decided something is rehearsed again with its real face.
        """
        entered: set[str] = set()
        tried: set[str | None] = set()
        while self.is_open and (plan := [one for one in self._plan(only) if one.proxy.key not in tried]):
            for action in plan:
                tried.add(action.proxy.key)
                try:
                    self.run(action, action.proxy.key or "")
                except Refused as refused:
                    if refused.code in ("busy", "unavailable", "bad_token"):
                        raise
                    # The match has changed since the rehearsal. The next one shows why.
                    self.stored = changes.load(self._services, self.match.id)[0]
                    break
                entered.add(action.row)
                if action.is_told_by_a_die or not self.is_open:
                    break
            else:
                break
        return entered

    def _plan(self, only: Collection[str] | None) -> list[Action]:
        """What is ready. With no master a refused post stays so, though a later post may make room for it."""
        found = self.rows(only)
        for row in found.rows:
            if (
                self.terms.unattended
                and only is None
                and row.is_refused
                and row.refusal
                and not row.is_chosen
            ):
                row.received.refused_as = row.occasion(self.phase)
        return found.plan

    def finish(self) -> Rows:
        """Store how each post is now read, and show that to the players."""
        if not self.is_open:
            return Rows([], [], [])
        found = self.rows()
        for row in found.rows:
            row.received.outcome = row.outcome
        self.save()
        self.stored = board.note_marks(self._services, self.stored, self._marks(found))
        return found

    def _marks(self, found: Rows) -> dict[str, Mark]:
        """The board's marks for these rows, with their reasons in both languages.

        A reason is worded in the other language only when it is new, since that reads every post again.
        """
        marks, language = marks_of(self.match, found.rows), self.match.setup.language
        worded = {
            mark.why.get(language): mark.why
            for mark in shown.marks(self._services.table, self.match).values()
        }
        if any(mark.why and mark.why[language] not in worded for mark in marks.values()):
            other = other_language(language)
            again = marks_of(self.match, self.rows(language=other).rows, other)
            worded = {
                mark.why.get(language): mark.why | again.get(nick, mark).why for nick, mark in marks.items()
            }
        for mark in marks.values():
            mark.why = worded[mark.why[language]] if mark.why else {}
        return marks


def _merged(stored: M | None, old: M | None, new: M) -> M:
    """`stored` with the fields in which `new` differs from `old`. A post that another wrote first stays."""
    if stored is None:
        return new
    return stored.model_copy(update={name: one for name, one in new if old and one != getattr(old, name)})
