"""Which events an entry of the log makes for channels. They get only what the public may see."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from roundkeeper.games import registry
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.payloads import ChannelChanged, Narrated, Reminded, Ruled, Started, WaitBegan
from roundkeeper.models import Json
from roundkeeper.reports import chat
from roundkeeper.reports.phase_view import LogView, PhaseView
from roundkeeper.reports.wording import Wording
from roundkeeper.times import stamp


@dataclass(frozen=True)
class Event:
    """docs/schemas/ describes the `data` of each type."""

    type: str
    paragraphs: list[str]
    data: Json = field(default_factory=dict)
    page: str = "index.html"
    subject: str = ""
    """For the title, if the type would mislead."""


def of_entry(log_view: LogView, entry: Entry) -> Iterator[Event]:
    wording = log_view.wording
    if entry.closed:
        yield from _results(log_view.phase_view(entry.phase))
    elif entry.kind is Kind.CHANNEL_TESTED or ChannelChanged.of(entry).test:
        yield Event("test", [wording.w("chat.test")])
    elif entry.kind is Kind.REMINDED and Reminded.of(entry).waiting:
        yield Event("reminder", chat.reminder(wording, entry), entry.data)
    elif entry.kind is Kind.WAIT_BEGAN:
        subject = "wait" if WaitBegan.of(entry).cause else ""
        yield Event("wait.started", chat.wait(wording, entry), entry.data, subject=subject)
    elif entry.kind is Kind.STARTED and entry.opened:
        data = {"roster": Started.of(entry).roster, "deadline": stamp(entry.opened.deadline)}
        yield Event("match.started", chat.start(wording, entry), data)
    elif entry.kind is Kind.NARRATED:
        yield from _narration(log_view, entry)
    elif entry.audience == "all":
        yield from _news(wording, entry)


def _results(phase_view: PhaseView) -> Iterator[Event]:
    closed, entry = phase_view.closed, phase_view.last_entry
    data: Json = {"state": closed.state}
    if not (phase_view.wording.match.abandoned and entry and entry.step is None):
        kind, more = ("interlude", {"phase": phase_view.id}) if phase_view.interlude else ("round", {})
        yield Event(f"{kind}.resolved", chat.result(phase_view), data | more, f"rounds/{phase_view.id}.html")
    if closed.last:
        yield Event("match.finished", chat.ending(phase_view), data, "summary.html")


def _narration(log_view: LogView, entry: Entry) -> Iterator[Event]:
    """The event for a narration, if it is the first version of its part.

    A closing that is written beforehand makes none: it comes with the result.
    """
    phase_view, part = log_view.phase_view(entry.phase), Narrated.of(entry).part
    earlier = [one for one in log_view.entries(entry.phase) if one.seq < entry.seq]
    is_first = part != "commentary" and not any(
        one.kind is Kind.NARRATED and Narrated.of(one).part == part for one in earlier
    )
    is_over = any(one.closed for one in earlier)
    if is_first and is_over == (part == "closing") and (text := chat.narration(phase_view, part)):
        page = f"rounds/{phase_view.id}.html" if is_over else "index.html"
        yield Event("narration", [text], {"part": part, "text": text}, page)


def _news(wording: Wording, entry: Entry) -> Iterator[Event]:
    if entry.kind in (Kind.POST, Kind.REWORDED):
        if any(event["type"] in wording.face.news for event in entry.events):
            yield Event("news", chat.news(wording, entry), {"events": entry.events})
    elif paragraphs := chat.ruling(wording, entry):
        name = entry.kind if entry.kind is Kind.TAKEN_BACK else Ruled.of(entry).ruling or entry.kind
        is_announcement = name in registry.game(wording.setup.game).timed_rulings
        data = {"ruling": name, "nick": entry.nick, "reason": entry.reason, "events": entry.events}
        opened = {"deadline": stamp(entry.opened.deadline)} if entry.opened else {}
        kind = "announcement" if is_announcement else "ruling"
        subject = "request" if entry.by == "player" else kind
        yield Event(kind, paragraphs, entry.data | data | opened, subject=subject)
