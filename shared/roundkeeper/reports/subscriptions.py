"""Files that other programs follow: a calendar of the deadlines, and an Atom feed of the results."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from roundkeeper.matches import calendar
from roundkeeper.matches.model import LOBBY
from roundkeeper.reports.render import render_match
from roundkeeper.reports.wording import Wording

START = "start"
DAYS_AHEAD = 7
LINE_BYTES = 75
_ESCAPES = str.maketrans({"\\": "\\\\", ";": "\\;", ",": "\\,", "\n": "\\n"})


class Date(NamedTuple):
    """An event of a calendar. Its name stays when it moves."""

    name: str
    time: float
    summary: str
    url: str
    status: str


def feed(wording: Wording, site_name: str) -> str:
    return render_match("pages/feed.xml", wording, site_name=site_name)


def deadlines(wording: Wording) -> str:
    """iCalendar: the start or the last result, the open deadline, and at daily pace the next ones."""
    match, dates = wording.match, []
    for phase, time, status in _events(wording):
        name = wording.w("start.event") if phase == START else wording.phase_name(phase)
        summary = f"{wording.setup.title} — {name}"
        if status == "CANCELLED" and not match.over:
            summary += f" ({wording.w('page.paused')})"
        dates.append(Date(f"{match.id}-{phase}", time, summary, wording.url(), status))
    # The version would tell how many secret entries there are.
    sequence = match.news.get("all", 0)
    return icalendar(wording.setup.title, dates, match.last.at if match.last else match.created, sequence)


def icalendar(title: str, dates: Iterable[Date], changed: float, sequence: int) -> str:
    """The dates as an iCalendar file. `sequence` has to rise whenever a date moves."""
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//roundkeeper//EN", "METHOD:PUBLISH"]
    lines += [f"X-WR-CALNAME:{title.translate(_ESCAPES)}", "X-PUBLISHED-TTL:PT1H"]
    for one in dates:
        lines += [
            "BEGIN:VEVENT",
            f"UID:{one.name}@roundkeeper",
            f"DTSTAMP:{_time(changed)}",
            f"SEQUENCE:{sequence}",
            f"DTSTART:{_time(one.time)}",
            f"SUMMARY:{one.summary.translate(_ESCAPES)}",
            f"URL:{one.url}",
            f"STATUS:{one.status}",
            "END:VEVENT",
        ]
    return "".join(f"{_folded(line)}\r\n" for line in [*lines, "END:VCALENDAR"])


def _events(wording: Wording) -> Iterator[tuple[str, float, str]]:
    """The calendar's events as (name, time, status): at least one, since a calendar may not be empty."""
    match, phase, deadline = wording.match, wording.match.phase, wording.match.deadline
    if match.recent:
        yield match.recent[-1].id, match.recent[-1].at, "CONFIRMED"
    elif match.starts_at:
        yield START, match.starts_at, "CANCELLED" if match.over and not match.seats else "CONFIRMED"
    elif phase is None:
        yield LOBBY, match.created, "CONFIRMED"
    if phase and deadline is None:
        yield phase.id, phase.deadline, "CANCELLED"
    elif phase and deadline:
        yield phase.id, deadline, "CONFIRMED"
        first = phase.round + (phase.interlude is None)
        for number in range(first, first + DAYS_AHEAD if wording.setup.pace == "daily" else first):
            deadline = calendar.deadline_after(match, deadline)
            yield str(number), deadline, "TENTATIVE"


def _time(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).strftime("%Y%m%dT%H%M%SZ")


def _folded(line: str) -> str:
    parts = [""]
    for sign in line:
        if len((parts[-1] + sign).encode()) > LINE_BYTES:
            parts.append(" ")
        parts[-1] += sign
    return "\r\n".join(parts)
