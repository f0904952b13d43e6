"""The inbox's page. Each tap is a small write of its own, so a reload or a second master loses nothing."""

import re
from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from roundkeeper import changes
from roundkeeper.games import registry
from roundkeeper.games.face import RulingForm, whole_number
from roundkeeper.matches import forum, people
from roundkeeper.matches.forum import BYSTANDER
from roundkeeper.models import parse
from roundkeeper.refusal import Refused
from roundkeeper.store import inbox as records
from roundkeeper.threads import announcing, other_names
from roundkeeper.threads.rows import Row
from roundkeeper.usecases import inbox, inbox_mending, rulings, threads
from roundkeeper.usecases.inbox import Decision
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, redirect
from roundkeeper.web.pages.common import home
from roundkeeper.web.pages.console.section import Section, Values
from roundkeeper.web.pages.console.thread import hand_over_values
from roundkeeper.web.pages.forms import FormRefused

NOT_PLAYING = "-"
"""In place of a nick in the field `who`, where a nick has `=` before it."""
PROSE_SHOWN = 600_000
"""Past so many letters in all, each post is shortened, so that the page fits an answer."""


def view(call: Call) -> Values:
    match, query = call.match, call.request.query
    if match.phase is None or match.over:
        return {"found": None}
    mended = query.get("mended", "")
    found, wording = inbox.open_rows(call.services, match, call.asked_language), call.log_view().wording
    facts, announcements = records.facts(call.services.table, match.id), announcing.forms(wording)
    named = mended and inbox.open_rows(call.services, match, filling_in=mended).find(mended)
    letters = sum(len(row.text) for row in found.rows)
    return (
        hand_over_values(call)
        | row_values(call, PROSE_SHOWN // len(found.rows) if letters > PROSE_SHOWN else letters)
        | {
            "found": found,
            "gaps": facts.gaps if facts.gaps_in == match.current else [],
            "strangers": _strangers(call, found.rows),
            "buttons": lambda row: _buttons(call, row, announcements),
            "has_secrets": registry.game(match.setup.game).secret_moves,
            "publishes_all": facts.publishes_all,
            "unattended": match.forum.following == "unattended",
            "mended": mended,
            "other_name": named and other_names.offer(match, named),
            "entered": int(query["entered"])
            if re.fullmatch("[0-9]{1,4}", query.get("entered", ""))
            else None,
        }
    )


def row_values(call: Call, longest: int | None = None) -> Values:
    """What `inbox_parts.html` needs."""
    zone, wording = ZoneInfo(threads.zone_of(call.match)), call.log_view().wording

    def clock(time: float) -> str:
        there = datetime.fromtimestamp(time, zone)
        return f"{wording.day(there.date())}, {there:%H:%M}"

    def marked(row: Row) -> list[str]:
        """The post's text in pieces, of which every second one casts doubt."""
        words = sorted({doubt.words for doubt in row.doubts if doubt.words}, key=len, reverse=True)
        text = row.text if longest is None or len(row.text) <= longest else row.text[:longest] + "…"
        return re.split(f"({'|'.join(map(re.escape, words[:10]))})", text) if words else [text]

    return {"clock": clock, "marked": marked}


def _strangers(call: Call, rows: Sequence[Row]) -> dict[str, str]:
    """The authors whose names are no nicks, each with the current value of their field `who`."""
    match, found = call.match, {}
    for row in rows:
        if not forum.is_nick(match, row.author) and row.cause != "other_round" and not row.ruling:
            nick = row.player if "guess" not in row.codes else None
            is_bystander = forum.named(match, row.author) == BYSTANDER
            found[row.author] = f"={nick}" if nick else NOT_PLAYING if is_bystander else ""
    return found


def _buttons(call: Call, row: Row, announcements: dict[str, RulingForm]) -> dict[str, str]:
    """The values of a row's field `as`, with their labels."""
    w, found = call.words, {}
    if row.is_undecided and row.action:
        found["enter"] = w("inbox.enter")
    elif row.state == "skipped" and row.post is not None and row.can_fill_in:
        found["enter"] = w("inbox.insist")
    if row.state != "entered" and not row.ruling and not row.is_old:
        cued = (form for form in announcements.values() if form.cue and re.search(form.cue, row.text))
        found |= {
            f"rule:{form.ruling}": w("inbox.as_ruling", title=form.title) for form in cued if not row.counts
        }
    if row.state == "waiting":
        found["skip"] = w("inbox.skip")
    elif row.can_take_back:
        found["take_back"] = w("inbox.take_back")
    if row.has_late_edit:
        found["late_edit"] = w("inbox.take_late_edit")
    return found


def check_phase(call: Call) -> None:
    if call.request.form.get("phase") != call.match.current or call.match.over:
        raise FormRefused("inbox.stale", "round_closed")


def to_inbox(call: Call, key: str = "", query: str = "") -> Response:
    return redirect(call.keeping_language(f"{home(call)}/inbox", query) + (f"#row-{key}" if key else ""))


def decide(call: Call) -> Response:
    check_phase(call)
    form, key = call.request.form, call.request.form.get("row", "")
    tap, _, ruling = form.get("as", "").partition(":")
    version = whole_number(form, "latest" if tap == "late_edit" else "version")
    if tap == "release":
        call.run(inbox_mending.release, key)
        return to_inbox(call, key)
    if tap not in ("enter", "rule", "skip", "take_back", "late_edit"):
        raise Refused("not_found")
    state = "skipped" if tap in ("skip", "take_back") else "entered"
    wanted = parse(Decision, {"state": state, "ruling": ruling or None, "version": version})
    call.run(
        inbox.decide,
        key,
        wanted,
        at_once=call.match.forum.following == "unattended",
        takes_back=tap != "skip",
        language=call.asked_language,
    )
    return to_inbox(call, key)


def tell_die(call: Call) -> Response:
    key = call.request.form.get("row", "")
    call.run(inbox_mending.tell_die, key, whole_number(call.request.form, "face") or 0)
    return to_inbox(call, key)


def name_author(call: Call) -> Response:
    form = call.request.form
    who = form.get("who", "")
    call.run(
        inbox_mending.name_authors,
        {form.get("author", ""): BYSTANDER if who == NOT_PLAYING else who[1:] or None},
    )
    return to_inbox(call)


def add_name(call: Call) -> Response:
    form = call.request.form
    call.run(
        rulings.set_names, parse(people.OtherNames, {"player": form.get("player"), "add": [form.get("name")]})
    )
    return to_inbox(call, query="done=add_name")


def set_publishing(call: Call) -> Response:
    call.run(inbox_mending.set_publishing, all_words=call.request.form.get("as") == "all")
    return to_inbox(call)


def confirm(call: Call) -> Response:
    """Enter the ready rows, and roll if asked. A second tap that finds the round closed gets its report."""
    form = call.request.form
    phase, roll = form.get("phase", ""), form.get("as") == "roll"
    try:
        entered = _confirm(call, phase, roll=roll)
    except Refused:
        call.stored, entered = changes.load(call.services, call.match.id)[0], 0
        if not (roll and phase in call.match.resolved and _is_all_in(call, phase)):
            raise
    if phase in call.match.resolved:
        return redirect(call.keeping_language(f"{home(call)}/forum/{phase}"))
    return redirect(call.keeping_language(home(call))) if roll else to_inbox(call, query=f"entered={entered}")


def _confirm(call: Call, phase: str, *, roll: bool) -> int:
    check_phase(call)
    form, match = call.request.form, call.match
    if roll and "waits" in form and not match.dice_wait(call.services.clock.now()):
        raise FormRefused("inbox.reopened")
    found, agreed = inbox.open_rows(call.services, match, call.asked_language), form.get("seen", "").split()
    if match.forum.following != "unattended" and any(row.is_undecided for row in found.rows):
        raise FormRefused("inbox.undecided")
    if any(row.counts and not row.is_chosen and row.stamp not in agreed for row in found.rows):
        raise FormRefused("inbox.changed")
    if roll and not set(found.absent) <= set(form.get("absent", "").splitlines()):
        raise FormRefused("inbox.changed")
    call.stored, entered = call.run(inbox.confirm, phase, agreed, roll=roll)
    return entered


def _is_all_in(call: Call, phase: str) -> bool:
    return all(row.cause != "not_entered" for row in inbox.rows(call.services, call.match, phase) if row.post)


SECTION = Section(
    "inbox",
    ["/inbox"],
    view,
    {one.__name__: one for one in (decide, tell_die, name_author, add_name, set_publishing, confirm)},
    fields="row|version|latest|as|face|author|who|player|name|seen|absent|waits",
)
