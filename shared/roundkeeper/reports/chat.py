"""What a chat reads of each event: paragraphs of plain text, short enough for a phone."""

from collections.abc import Iterable, Iterator

from roundkeeper.matches.log import Entry
from roundkeeper.matches.payloads import Reminded, Started, WaitBegan
from roundkeeper.reports.markup import as_plain
from roundkeeper.reports.phase_view import PhaseView
from roundkeeper.reports.wording import Wording
from roundkeeper.text import one_line
from roundkeeper.times import read_time
from roundkeeper.webhooks.chat_text import split

STORY_LENGTH = 7000
"""Of a round's story with its descriptions. The standings and the next deadline are never cut."""
VOICE_LENGTH = 300


def title(wording: Wording, event_type: str, phase: str) -> str:
    subject = wording.w(f"chat.title_{event_type.replace('.', '_')}", phase=wording.phase_name(phase))
    return f"{wording.setup.title} — {subject}"


def start(wording: Wording, entry: Entry) -> list[str]:
    assert entry.opened
    teams = [f"{team}: {players}" for team, players in wording.roster(Started.of(entry).roster).items()]
    return [*teams, _deadline(wording, entry.opened.deadline), wording.how_to_post]


def reminder(wording: Wording, entry: Entry) -> list[str]:
    """A reminder's text. A forum match names nobody, since most have written a move that is not yet in."""
    is_forum, reminded = wording.setup.moves == "forum", Reminded.of(entry)
    waiting = wording.w("chat.reminder_forum") if is_forum else wording.waiting(reminded.waiting)
    return [waiting, _deadline(wording, read_time(reminded.deadline))]


def wait(wording: Wording, entry: Entry) -> list[str]:
    began = WaitBegan.of(entry)
    until, missing = began.until, began.missing
    line = (
        wording.w("chat.wait", time=wording.time(read_time(until))) if until else wording.w("chat.wait_forum")
    )
    if began.cause:
        key = f"following.wait_{began.cause}{'_until' if until else ''}"
        line = wording.w(key, time=wording.time(read_time(until)) if until else "")
    if began.days:
        line = f"{wording.w('following.wait_days', n=began.days)} {line}"
    who = (
        wording.w("report.not_entered", nicks=", ".join(missing))
        if missing
        else wording.w("chat.all_entered")
    )
    return [line, who]


def news(wording: Wording, entry: Entry) -> list[str]:
    return ["\n".join(wording.public_lines(entry.events))]


def ruling(wording: Wording, entry: Entry) -> list[str]:
    """A ruling's text, or nothing if the entry is no news."""
    lines, reason = "\n".join(wording.told(entry)), wording.reason(entry)
    deadline = _deadline(wording, entry.opened.deadline) if entry.opened else ""
    return list(filter(None, (lines, reason, deadline))) if lines else []


def narration(phase_view: PhaseView, part: str) -> str:
    return as_plain(phase_view.narration(part))


def result(phase_view: PhaseView) -> list[str]:
    """A resolved phase's text. The last phase leaves its standings to the ending, and so may have none."""
    shortened = phase_view.wording.w("chat.shortened")
    story = list(_within(_story(phase_view), shortened))
    closing, upshot = narration(phase_view, "closing"), _upshot(phase_view)
    if phase_view.lead is None or (phase_view.closed.last and not any(story)):
        return list(filter(None, (*story, closing, *upshot)))
    # After so long a story the standings are several messages away.
    again = upshot if shortened in story else []
    return list(filter(None, (*_commentary(phase_view), closing, *upshot, *story, *again)))


def brief_result(phase_view: PhaseView) -> list[str]:
    """A resolved phase's text for a digest: what matters most comes first, since its end may be cut.

    That of the last phase has the ending.
    """
    story = [] if phase_view.lead else _within(_story(phase_view), phase_view.wording.w("chat.shortened"))
    upshot = ending(phase_view) if phase_view.closed.last else _upshot(phase_view)
    lead = _commentary(phase_view) if phase_view.lead else []
    return list(filter(None, (*lead, *upshot, narration(phase_view, "closing"), *story)))


def _commentary(phase_view: PhaseView) -> list[str]:
    lead, w = phase_view.lead, phase_view.wording.w
    assert lead
    unconfirmed = ", ".join(phase_view.unconfirmed)
    return [
        f"{w('game.icon')} {lead.headline}",
        lead.text,
        unconfirmed and w("lead.unconfirmed", nicks=unconfirmed),
    ]


def _upshot(phase_view: PhaseView) -> list[str]:
    wording, deadline = phase_view.wording, phase_view.next_deadline
    standings = "" if phase_view.closed.last else _standings(phase_view)
    return [standings, wording.w("chat.next_deadline", time=wording.time(deadline)) if deadline else ""]


def ending(phase_view: PhaseView) -> list[str]:
    return [phase_view.wording.result(phase_view.closed.state), _standings(phase_view)]


def _story(phase_view: PhaseView) -> Iterator[str]:
    texts, w = phase_view.texts, phase_view.wording.w
    label = f", {w('lead.intent')}" if phase_view.lead else ""

    def voices(nicks: Iterable[str]) -> list[str]:
        return [f"💬 {nick}{label}: {_excerpt(texts[nick])}" for nick in nicks if nick in texts]

    for chapter in phase_view.chapters:
        if chapter.lines:
            heading = [f"▸ {chapter.title}"] if chapter.title else []
            yield "\n".join((*heading, *voices(chapter.voices), *chapter.lines))
    lines = []
    for nick in phase_view.other_voices:
        outcome = phase_view.outcome(nick) if phase_view.lead else ""
        lines += [*voices([nick]), *([f"{w('lead.outcome')} {outcome}"] if outcome else ())]
    yield "\n".join(lines)


def _excerpt(prose: str) -> str:
    """An excerpt of prose on one line, so that a player's words cannot pass for the referee's."""
    start, *rest = split(one_line(as_plain(prose))[: 2 * VOICE_LENGTH], len, VOICE_LENGTH)
    return f"{start} …" if rest else start


def _within(paragraphs: Iterable[str], rest: str) -> Iterator[str]:
    room = STORY_LENGTH
    for paragraph in paragraphs:
        if len(paragraph) > room:
            yield from (paragraph[:room].rpartition("\n")[0], rest)
            return
        room -= len(paragraph)
        yield paragraph


def _standings(phase_view: PhaseView) -> str:
    wording = phase_view.wording
    return "\n".join(wording.face.scoreboard(phase_view.report.after, wording.w))


def _deadline(wording: Wording, deadline: float) -> str:
    return "⏰ " + wording.w("report.deadline", time=wording.time(deadline))
