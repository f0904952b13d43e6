"""One phase as a viewer may know it: what every page, report and notice of it is made from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from roundkeeper.games.dice import Roll, commitment, entered_faces
from roundkeeper.games.face import Chapter, Report
from roundkeeper.matches import calendar, descriptions, prose
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Closing, Entry
from roundkeeper.matches.model import LOBBY, round_of
from roundkeeper.matches.payloads import DeadlineSet, Posted
from roundkeeper.matches.tokens import ANYONE, Caller
from roundkeeper.matches.visibility import visible, with_texts
from roundkeeper.models import Json
from roundkeeper.reports.markup import with_addresses
from roundkeeper.reports.shortening import within_an_answer
from roundkeeper.reports.wording import Wording
from roundkeeper.times import read_time, stamp

if TYPE_CHECKING:
    from roundkeeper.reports.lead import Lead


@dataclass(frozen=True)
class Moment:
    """A post or a ruling, in words."""

    at: float
    lines: Sequence[str]
    nick: str | None = None
    """The player, if it is a post."""
    move: str = ""
    text: str = ""
    marks: Sequence[str] = ()
    """Remarks such as who posted it, and the master's reason."""
    replaced: bool = False
    incident: Sequence[str] = ()
    """What a report still has to tell of it, beside the moves and the story."""


def as_data(entry: Entry) -> Json:
    """An entry from `visible` as JSON, without its number, which would tell what else the log holds."""
    return {
        "type": entry.kind,
        "at": stamp(entry.at),
        "by": entry.by,
        **({} if entry.via == "link" else {"via": entry.via}),
        **entry.data,
        **{name: value for name in ("nick", "text", "reason", "events") if (value := getattr(entry, name))},
        **({"move": entry.step.move} if entry.step and entry.kind is Kind.POST else {}),
    }


class PhaseView:
    """One phase for one viewer. `shown` are its entries, from `visible`; `ruling` began an interlude."""

    def __init__(
        self, wording: Wording, phase: str, shown: Sequence[Entry], ruling: Entry | None = None
    ) -> None:
        self._ruling = ruling
        self.wording = wording
        self.id = phase
        self.shown = shown
        self.name = wording.phase_name(phase)
        self.last_entry = next((entry for entry in shown if entry.closed), None)
        """The entry that closed the phase."""

    @property
    def closed(self) -> Closing:
        assert self.last_entry and self.last_entry.closed
        return self.last_entry.closed

    @property
    def interlude(self) -> str | None:
        return None if self.id.isdigit() or self.id == LOBBY else self.id.split("-")[1]

    @property
    def rolls(self) -> list[Json]:
        return [roll for entry in self.shown for roll in entry.rolls]

    @property
    def entered_faces(self) -> list[Roll]:
        """The faces that the master entered. Of one that was amended, only the latest."""
        faces = entered_faces(event for entry in self.shown for event in entry.events)
        return list({roll["key"]: roll for roll in faces}.values())

    @property
    def notes(self) -> list[Entry]:
        return [entry for entry in self.shown if entry.kind is Kind.NOTE]

    def typed_narration(self, part: str) -> str:
        """A part of the narration with the master's tags, as a forum takes it."""
        return prose.narration(self.shown, part)

    def narration(self, part: str) -> str:
        """A part of the narration, for a page or a chat."""
        return with_addresses(self.typed_narration(part))

    @property
    def next_deadline(self) -> float | None:
        """The deadline of the phase that opened, or went on, when this one closed."""
        entry = self.last_entry
        if entry is None or entry.opened is None:
            deadline = entry and DeadlineSet.of(entry).deadline
            return read_time(deadline) if deadline else None
        return entry.opened.deadline

    @cached_property
    def report(self) -> Report:
        closed, wording = self.closed, self.wording
        before = with_texts(wording.sight(**closed.before), self.shown)
        assert self.last_entry
        return Report(
            round_of(self.id),
            self.interlude,
            before,
            wording.sight(closed.state, closed.extras),
            self.last_entry.events,
            earlier=[event for entry in self.shown if not entry.closed for event in entry.events],
            played=self.last_entry.step is not None,
        )

    @cached_property
    def lead(self) -> "Lead | None":
        """The headline and commentary, if the game has any. Imported late: a post does not need them."""
        from roundkeeper.reports.lead import Lead

        highlights = self.wording.face.highlights(self.report)
        return None if highlights is None else Lead(self, highlights)

    def outcome(self, nick: str) -> str:
        """How a player's move went, to stand beside their words."""
        return next(iter(self.wording.face.outcome(self.report, nick, self.wording.w)), "")

    @cached_property
    def chapters(self) -> list[Chapter]:
        return [
            one for one in self.wording.face.story(self.report, self.wording.w) if one.lines or one.picture
        ]

    @property
    def texts(self) -> dict[str, str]:
        return {nick: move["text"] for nick, move in self.report.before.moves.items() if "text" in move}

    @property
    def other_voices(self) -> list[str]:
        """Those whose descriptions belong to no chapter."""
        heard = {nick for chapter in self.chapters for nick in chapter.voices}
        return [nick for nick in self.texts if nick not in heard]

    @cached_property
    def moments(self) -> list[Moment]:
        """All that happened before the deadline. A move that was replaced has lost its description."""
        moments = [self.moment(entry) for entry in self.shown if not entry.closed]
        if self._ruling and self._ruling.reason:
            moments.insert(0, Moment(self._ruling.at, [self.wording.reason(self._ruling)]))
        return [moment for moment in moments if moment.lines or moment.move or moment.text]

    @property
    def incidents(self) -> list[Moment]:
        """What a report tells before its story: all but the moves themselves."""
        return [
            Moment(one.at, one.incident, one.nick, text="" if one.move else one.text, marks=one.marks)
            if one.nick
            else one
            for one in self.moments
            if one.incident or not one.move
        ]

    @property
    def moves(self) -> list[Moment]:
        """The moves that stood at the deadline."""
        marks = {one.nick: one.marks for one in self.moments if one.move and not one.replaced}
        face, w = self.wording.face, self.wording.w
        return [
            Moment(0, (), nick, face.describe(move, w), marks=marks.get(nick, ()))
            for nick, move in self.closed.before["moves"].items()
        ]

    @property
    def unconfirmed(self) -> list[str]:
        """The players with a post that was entered by a guess, and that nothing has replaced."""
        guessed = (entry for entry in self.shown if entry.kind is Kind.POST and Posted.of(entry).unconfirmed)
        return list(dict.fromkeys(post.nick or "" for post in guessed if not self.moment(post).replaced))

    @cached_property
    def _in_force(self) -> dict[descriptions.Author, list[int]]:
        in_force = descriptions.in_force(self.shown)
        return {author: [post.seq for post in posts] for author, posts in in_force.items()}

    def moment(self, entry: Entry) -> Moment:
        wording = self.wording
        marks = [wording.reason(entry)] if entry.reason else []
        if entry.kind is not Kind.POST:
            return Moment(entry.at, wording.told(entry), marks=marks)
        is_slip, in_force = Posted.of(entry).slip, self._in_force.get(descriptions.author(entry), [])
        is_move = entry.step and (entry.standing or (is_slip and entry.step.move))
        move = wording.face.describe(entry.step.move or {}, wording.w) if entry.step and is_move else ""
        text = "" if entry.standing and entry.seq not in in_force else entry.text
        replaced = is_slip or (entry.standing and in_force[-1] != entry.seq)
        lines, marks = wording.public_lines(entry.events), [*self._marks(entry), *marks]
        incident = wording.public_lines(one for one in entry.events if one["type"] not in wording.face.retold)
        if move and entry.entered and entry.entered.amend:
            incident.insert(0, f"{entry.nick}: {move}.")
        return Moment(entry.at, lines, entry.nick, move, text, marks, replaced, incident)

    def _marks(self, post: Entry) -> Iterator[str]:
        w, posted = self.wording.w, Posted.of(post)
        if post.by != "player":
            yield w(f"report.by_{post.by}")
        if posted.written_at:
            written = read_time(posted.written_at)
            days = {calendar.local(self.wording.setup, time).date() for time in (written, post.at)}
            yield w(
                "entry.written", time=(self.wording.clock if len(days) == 1 else self.wording.time)(written)
            )
        if posted.unconfirmed:
            yield w("lead.unconfirmed_mark")
        if posted.slip:
            yield w("entry.taken_back" if posted.taken_back else "entry.slip")
        elif post.entered and post.entered.amend:
            yield w("entry.amends")
        if posted.amended:
            yield w("report.amended" if post.text else "report.hidden")

    def history(self) -> list[Json]:
        """Posts, notes and rulings as data."""
        return [as_data(entry) for entry in self.shown if not entry.closed]

    def document(self) -> Json:
        """The content of `N.json` for a closed phase."""
        closed, opened = self.closed, self.last_entry and self.last_entry.opened
        return {
            "match": self.wording.match.id,
            "round": round_of(self.id),
            "phase": self.id,
            "state": closed.state,
            "moves": dict(self.report.before.moves),
            "rolls": self.rolls,
            "events": [event for entry in self.shown for event in entry.events],
            "history": self.history(),
            "seed": closed.seed,
            "commitment": commitment(closed.seed),
            "next": opened and {**opened.plain(), "deadline": stamp(opened.deadline)},
            "match_seed": closed.match_seed,
        }

    def shortened(self) -> "PhaseView":
        """This view, cut down if it would not fit into an answer."""
        entries = within_an_answer(self.shown)
        return self if entries is self.shown else PhaseView(self.wording, self.id, entries, self._ruling)


class LogView:
    """A match's log as one viewer may see it, phase by phase.

    `read` gives a phase's entries, or with None the whole log.
    """

    def __init__(
        self, wording: Wording, read: Callable[[str | None], list[Entry]], viewer: Caller = ANYONE
    ) -> None:
        self.wording = wording
        self.viewer = viewer
        self._read = read
        self._entries: dict[str | None, list[Entry]] = {}
        self._accounts: dict[str, PhaseView] = {}

    def entries(self, phase: str | None) -> list[Entry]:
        """A phase's entries as they are stored, secrets included."""
        if phase not in self._entries:
            self._entries[phase] = self._read(phase)
        return self._entries[phase]

    def shown(self, phase: str | None = None) -> list[Entry]:
        return visible(self.wording.match, self.entries(phase), self.viewer)

    def phase_view(self, phase: str) -> PhaseView:
        if phase not in self._accounts:
            self._accounts[phase] = PhaseView(
                self.wording, phase, self.shown(phase), self._ruling_that_began(phase)
            )
        return self._accounts[phase]

    def _ruling_that_began(self, phase: str) -> Entry | None:
        """The ruling that began an interlude. It is logged in the round that the interlude holds up."""
        held = self.shown(str(round_of(phase))) if phase in self.wording.match.interludes else ()
        return next((entry for entry in held if entry.opened and entry.opened.phase == phase), None)
