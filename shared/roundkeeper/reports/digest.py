"""What a chat with the digest setting is told of each event.

An urgent event goes at once. Any other waits for the next result, or for the phase's first reminder or
word that the dice wait, and is told there. All of it follows from the log, so nothing has to be kept.
"""

from collections.abc import Iterator

from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import LOBBY, round_of
from roundkeeper.matches.payloads import DeadlineSet, Ruled, WaitBegan
from roundkeeper.reports import chat, events
from roundkeeper.reports.events import Event
from roundkeeper.reports.phase_view import LogView

_CALLS = ("reminder", "wait.started")


def of_event(log_view: LogView, entry: Entry, event: Event) -> list[str] | None:
    """An event's `Notice.digest`: the paragraphs to send, none if it waits, or None to send it as it is."""
    if _is_urgent(entry, event):
        return None
    if entry.closed:
        own = next(events.of_entry(log_view, entry)) == event
        phase_view = log_view.phase_view(entry.phase)
        # The commentary has told what the posts did.
        told = ("news",) if phase_view.lead else ()
        return _with_waiting(log_view, entry, chat.brief_result(phase_view), told) if own else []
    if event.type in _CALLS:
        return _with_waiting(log_view, entry, event.paragraphs) if _is_first_call(log_view, entry) else []
    match = log_view.wording.match
    is_after_the_end = match.over and not match.phase and match.recent and entry.seq > match.recent[-1].seq
    return event.paragraphs if is_after_the_end else []


def _is_urgent(entry: Entry, event: Event) -> bool:
    """Whether it changes what a player may do or by when, or the match is stuck until someone acts."""
    if entry.closed or event.type == "reminder":
        return False
    if event.type == "wait.started":
        return bool(WaitBegan.of(entry).cause or WaitBegan.of(entry).days)
    moves_time = entry.opened or DeadlineSet.of(entry).deadline or entry.kind is Kind.PAUSED
    voids_a_move = any(one["type"] == "move_void" for one in entry.events)
    is_recall = entry.kind is Kind.TAKEN_BACK and Ruled.of(entry).ruling
    is_announcement = is_recall or event.type in ("test", "announcement")
    return bool(moves_time or voids_a_move or entry.phase == LOBBY or is_announcement)


def _is_call(log_view: LogView, entry: Entry) -> bool:
    if entry.kind not in (Kind.REMINDED, Kind.WAIT_BEGAN):
        return False
    return any(not _is_urgent(entry, event) for event in events.of_entry(log_view, entry))


def _is_first_call(log_view: LogView, entry: Entry) -> bool:
    calls = (one for one in log_view.entries(entry.phase) if _is_call(log_view, one))
    return _is_call(log_view, entry) and next(calls).seq == entry.seq


def _with_waiting(log_view: LogView, entry: Entry, own: list[str], told: tuple[str, ...] = ()) -> list[str]:
    """`own`, and after it what has waited, but for events of the types `told`."""
    waiting = [
        "\n".join(event.paragraphs)
        for earlier in reversed(list(_since_last_message(log_view, entry)))
        for event in events.of_entry(log_view, earlier)
        if not _is_urgent(earlier, event) and event.type not in (*_CALLS, *told)
    ]
    news = [text for text in waiting if text and not any(text in paragraph for paragraph in own)]
    return [*own, "\n".join([log_view.wording.w("chat.meanwhile"), *news])] if news else own


def _since_last_message(log_view: LogView, entry: Entry) -> Iterator[Entry]:
    """The entries before this one, newest first. The last round's log may have gained a closing word."""
    match, number = log_view.wording.match, round_of(entry.phase)
    phases = [one for one in (*match.resolved, *match.unresolved) if number - 1 <= round_of(one) <= number]
    earlier = [one for phase in phases for one in log_view.entries(phase) if one.seq < entry.seq]
    for one in sorted(earlier, key=lambda one: -one.seq):
        if one.closed or _is_first_call(log_view, one):
            return
        yield one
