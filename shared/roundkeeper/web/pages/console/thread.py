"""Handing over a forum thread, and its table. The table's form carries the posts; see `Draft`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from roundkeeper import changes, limits
from roundkeeper.matches import entries
from roundkeeper.refusal import Refused
from roundkeeper.threads.drafts import ENTER, Draft, drafts_of
from roundkeeper.threads.posts import Thread, ThreadRefused
from roundkeeper.threads.rows import Row, Table
from roundkeeper.usecases import threads
from roundkeeper.usecases.threads import Source
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, redirect
from roundkeeper.web.lanes import Lane
from roundkeeper.web.pages.common import home
from roundkeeper.web.pages.console import thread_form
from roundkeeper.web.pages.console.section import BY_THE_GAME, Section, Values, console_page
from roundkeeper.web.pages.console.thread_view import hand_over_values, table_values
from roundkeeper.web.pages.forms import FormRefused, explain
from roundkeeper.web.problems import status_of


@dataclass
class Sheet:
    """What the table's page is drawn from."""

    drafts: list[Draft]
    gaps: Sequence[str] = ()
    editing: str = ""
    """The key of the row whose move is being filled in."""
    notes: Values = field(default_factory=dict)


def _get_thread(call: Call) -> Thread:
    """With JavaScript a paste also brings its HTML, which is tried first. The address and zone are kept."""
    form = call.request.form
    text, url = form.get("paste", "").strip(), form["url"].strip() if "url" in form else None
    if text.startswith(("http://", "https://")) and len(text.split()) == 1:
        text, url = "", text
    if not text and not url:
        raise ThreadRefused("no_source")
    zone = threads.zone_of(call.match, form.get("timezone"))
    get, thread = partial(threads.get_thread, call.services, call.match), None
    if text and form.get("html"):
        with suppress(ThreadRefused):
            thread = get(Source(text=form["html"], timezone=zone))
    thread = thread or get(Source(text=text, timezone=zone) if text else Source(url=url, timezone=zone))
    call.stored = call.run(threads.remember, None if text and url else url, zone)
    return thread


def hand_over(call: Call) -> Response:
    call.request.check_fields("do|panel|phase|paste|html|url|timezone")
    thread = _get_thread(call)
    return _show(call, Sheet(drafts_of(thread.posts, call.match.current), thread.gaps))


def work_on_table(call: Call) -> Response:
    """Whatever is refused, the table comes back with all that the master has decided."""
    form = call.request.form
    sheet = Sheet(thread_form.read_drafts(call), form.get("gaps", "").split(), form.get("editing", ""))
    try:
        return _carry_out(call, sheet)
    except Refused as refused:
        if refused.code == "bad_token":
            raise
        call.stored = changes.load(call.services, call.match.id)[0]
        if report := _report_of_repeat(call, sheet.drafts):
            return report
        if form.get("phase") != call.match.current:
            sheet = Sheet([Draft(key=draft.key, post=draft.post) for draft in sheet.drafts])
        sheet.notes = {"error": explain(refused, call.words), "typed": form}
        return _show(call, sheet, status_of(refused))


def _carry_out(call: Call, sheet: Sheet) -> Response:
    form = call.request.form
    then, _, key = form.get("then", "save").partition(":")
    if form.get("phase") != call.match.current or call.match.over:
        raise FormRefused("thread.stale", "round_closed")
    call.stored = call.run(threads.remember, authors=thread_form.read_authors(form, sheet.drafts))
    if form.get("paste", "").strip():
        more = _get_thread(call)
        sheet.drafts = drafts_of(more.posts, call.match.current, sheet.drafts)
        sheet.gaps = [gap for gap in more.gaps if gap in sheet.gaps or gap not in ("earlier", "later")]
    elif then in ("enter", "roll"):
        return _confirm(call, sheet, roll=then == "roll")
    elif sheet.editing and then in ("save", "reread"):
        thread_form.read_edit(call, _table(call, sheet), sheet.editing, reread=then == "reread")
    sheet.editing = key if then == "edit" else ""
    return _show(call, sheet)


def _confirm(call: Call, sheet: Sheet, *, roll: bool) -> Response:
    phase, rows = call.match.current, _table(call, sheet).rows
    if roll and "waits" in call.request.form and not call.match.dice_wait(call.services.clock.now()):
        raise FormRefused("thread.reopened")
    if any(row.is_undecided for row in rows):
        raise FormRefused("thread.undecided")
    if changed := [row.draft.key for row in rows if row.counts and row.stamp != row.draft.shown]:
        sheet.notes = {"changed": changed}
        return _show(call, sheet)
    call.stored = call.run(threads.remember, authors=_confirmed_guesses(rows))
    call.stored = call.run(threads.enter, phase, rows, roll=roll)
    if roll or call.match.over or call.match.current != phase:
        return _to_report(call, phase)
    entered = [row.draft for row in rows if row.counts]
    for draft in entered:
        draft.choice, draft.by_hand = "", None
    sheet.notes = {"entered": len(entered)}
    return _show(call, sheet)


def _confirmed_guesses(rows: Sequence[Row]) -> dict[str, str | None]:
    return {row.draft.post.author: row.player for row in rows if row.is_guess and row.draft.choice == ENTER}


def _to_report(call: Call, phase: str) -> Response:
    is_ready = phase in call.match.resolved
    return redirect(call.keeping_language(f"{home(call)}/forum/{phase}" if is_ready else home(call)))


def _report_of_repeat(call: Call, drafts: Sequence[Draft]) -> Response | None:
    """The second tap of a double tap finds the round closed, with all its rows in."""
    form, match = call.request.form, call.match
    wanted = (draft for draft in drafts if draft.choice == ENTER or (draft.shown and not draft.choice))
    is_repeat = form.get("then") == "roll" and form.get("phase") in match.resolved
    if is_repeat and all(entries.was_entered(match, draft.key) for draft in wanted):
        return _to_report(call, form["phase"])
    return None


def _table(call: Call, sheet: Sheet) -> Table:
    return threads.table(call.services, call.match, sheet.drafts, call.asked_language)


def _show(call: Call, sheet: Sheet, status: int = 200) -> Response:
    values = table_values(call, _table(call, sheet), sheet.editing, sheet.gaps)
    return console_page(call, "thread_table", status, **values | sheet.notes)


SECTION = Section(
    "thread",
    ["/thread"],
    hand_over_values,
    {"hand_over": hand_over, "table": work_on_table},
    fields=BY_THE_GAME,
    body_bytes=limits.THREAD_BYTES,
    lane=Lane.FETCHES,
)
