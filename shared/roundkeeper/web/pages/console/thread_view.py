"""What the templates of a thread's pages are given."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import get_args
from zoneinfo import ZoneInfo

from roundkeeper.games.face import Face, RulingForm
from roundkeeper.matches import forum
from roundkeeper.threads.drafts import ENTER, SKIP
from roundkeeper.threads.posts import Gap, ThreadRefused
from roundkeeper.threads.rows import Row, Table
from roundkeeper.threads.table import announcements
from roundkeeper.usecases import threads
from roundkeeper.web.call import Call
from roundkeeper.web.pages.console.section import Values
from roundkeeper.web.pages.console.thread_form import NOT_PLAYING
from roundkeeper.web.pages.zones import ZONES

OLD_ROWS_SHOWN = 10
MOST_ROWS = 300
"""With three fields each, they fit a form."""


def hand_over_values(call: Call) -> Values:
    zone = threads.zone_of(call.match)
    zones = {one: call.words(f"setup.zone_{one.rpartition('/')[2]}") for one in ZONES}
    return {"zone": zone, "zones": {zone: zone.replace("_", " ")} | zones}


def table_values(call: Call, table: Table, editing: str, gaps: Sequence[str]) -> Values:
    match, wording = call.match, call.log_view().wording
    old = [row for row in table.rows if row.is_old and row.skipped and not row.draft.choice]
    folded = {id(row) for row in old}
    rows = [*old[-OLD_ROWS_SHOWN:], *(row for row in table.rows if id(row) not in folded)]
    if len(rows) > MOST_ROWS:
        raise ThreadRefused("too_many", limit=MOST_ROWS)
    edited = next((row for row in rows if row.draft.key == editing and row.sight), None)
    zone, rulings = ZoneInfo(threads.zone_of(match)), announcements(wording)

    def clock(time: float) -> str:
        there = datetime.fromtimestamp(time, zone)
        return f"{wording.day(there.date())}, {there:%H:%M}"

    return hand_over_values(call) | {
        "rows": rows,
        "old": min(len(old), OLD_ROWS_SHOWN),
        "absent": table.absent,
        "gaps": [gap for gap in gaps if gap in get_args(Gap)],
        "strangers": _strangers(call, rows),
        "edited": edited,
        "filled": edited and _filled(wording.face, edited),
        "clock": clock,
        "choices": lambda row: _choices(call, row, rulings),
        "marked": _marked,
        "carried": _carried,
    }


def _strangers(call: Call, rows: Sequence[Row]) -> list[tuple[int, str, str]]:
    """For each author whose name is no nick: their first row's number, the name, and who they are."""
    match, found = call.match, {}
    for number, row in enumerate(rows):
        author = row.draft.post.author
        if author not in found and not forum.is_nick(match, author) and not (row.is_old and row.skipped):
            nick = forum.named(match, author)
            found[author] = number, author, "" if nick is None else f"={nick}" if nick else NOT_PLAYING
    return list(found.values())


def _filled(face: Face, row: Row) -> dict[str, str]:
    assert row.sight
    move = row.move or row.sight.moves.get(row.player or "", {})
    return face.fill_form(move, row.sight) | {"text": (row.post or {}).get("text", row.draft.post.text)}


def _choices(call: Call, row: Row, rulings: dict[str, RulingForm]) -> dict[str, str]:
    """The values of a row's field `choice`, with their labels. A doubtful row has none that is chosen."""
    enter, skip = call.words("thread.enter"), call.words("thread.skip")
    if row.is_entered:
        return (
            {ENTER: call.words("thread.amend"), SKIP: skip} if row.draft.by_hand and not row.skipped else {}
        )
    if row.draft.choice in rulings:
        choices = {"": call.words("thread.no_ruling")}
    elif row.is_asked_about:
        choices = {ENTER: enter, SKIP: skip} if row.proxy else {SKIP: skip}
    elif row.verdict == "sure":
        choices = {ENTER if row.draft.choice == ENTER else "": enter, SKIP: skip}
    else:
        can_insist = row.player and (row.proxy or row.is_old)
        choices = {"": skip, ENTER: call.words("thread.insist")} if can_insist else {"": skip}
    # A radio button for each ruling would crowd every doubtful row.
    offered = (
        form
        for form in rulings.values()
        if not row.is_asked_about or re.search(form.cue, row.draft.post.text)
    )
    return choices | {form.ruling: call.words("thread.as_ruling", title=form.title) for form in offered}


def _marked(row: Row) -> list[str]:
    """The post's text in pieces, of which every second one casts doubt."""
    words = sorted({doubt.words for doubt in row.doubts if doubt.words}, key=len, reverse=True)
    text = row.draft.post.text
    return re.split(f"({'|'.join(map(re.escape, words[:10]))})", text) if words else [text]


def _carried(row: Row) -> str:
    draft = row.draft.model_copy(update={"shown": row.stamp, "choice": ""})
    return draft.model_dump_json(exclude_defaults=True)
