"""The inbox of a phase that has closed. A post in it was either entered or not."""

from collections.abc import Sequence

from roundkeeper.matches.log import Entry
from roundkeeper.matches.payloads import Posted
from roundkeeper.reports.wording import Wording
from roundkeeper.threads.history import History, is_of, move_of
from roundkeeper.threads.inbox import Outcome, Received
from roundkeeper.threads.rows import Row


def rows(wording: Wording, log: Sequence[Entry], posts: Sequence[Received]) -> list[Row]:
    history, found = History(log, posts), []
    for received in sorted(posts, key=lambda one: one.place):
        last = received.outcome or Outcome(state="skipped")
        row = Row(received, received.latest, last.written, text=received.latest.text)
        row.player, row.post, row.move, row.held = last.player, last.post, last.move, last.held
        row.cause = last.cause if last.state == "skipped" and last.cause in _PLAIN else "not_entered"
        if history.entered(received):
            worded = history.in_force(received)[-1]
            row.shown = next((one for one in reversed(received.versions) if is_of(worded, one)), row.shown)
            row.cause, row.text = "entered", row.shown.text
            if entry := history.last_post(received):
                row.move, row.is_unconfirmed = move_of(entry), Posted.of(entry).unconfirmed
                row.post = (row.move or {}) | {"text": history.words(received)}
        row.cause_in_words = wording.w(f"thread.{row.cause}", nick=row.player)
        found.append(row)
    return sorted(found, key=lambda row: row.written or 0)


_PLAIN = (
    "not_a_player",
    "guest",
    "other_team",
    "nothing",
    "chatter",
    "left_out_by_master",
    "taken_back",
    "vanished",
    "outdated",
)
