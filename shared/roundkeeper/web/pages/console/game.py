"""The game's own rulings, in the forms that its face describes."""

import re
from collections.abc import Iterator
from functools import partial

from roundkeeper.games import registry
from roundkeeper.games.face import Form, RulingForm
from roundkeeper.matches import calendar, rulings, tokens, undoing
from roundkeeper.matches.inputs import Ruling
from roundkeeper.matches.model import Match
from roundkeeper.matches.turn import Turn
from roundkeeper.matches.visibility import match_sight
from roundkeeper.text import one_line
from roundkeeper.times import read_time, stamp
from roundkeeper.web.call import Call
from roundkeeper.web.pages.console.section import BY_THE_GAME, COMMON_FIELDS, Section, Values, confirm, ruling
from roundkeeper.web.pages.console.timing import typed_time
from roundkeeper.web.pages.forms import FormRefused, with_reason
from roundkeeper.words import Words


def panels(match: Match, w: Words) -> dict[str, RulingForm]:
    """The game's ruling forms, by names that stay the same while other forms come and go."""
    sight = None if match.over else match_sight(match)
    forms = registry.face(match.setup.game).ruling_forms(sight, w) if sight else []
    return {f"{form.ruling}-{tokens.derive('', form.title, length=4)}": form for form in forms}


def view(call: Call) -> Values:
    match = call.match
    return {
        "panels": panels(match, call.words),
        "sight": match_sight(match),
        "timed_rulings": registry.game(match.setup.game).timed_rulings,
        "local": partial(calendar.local, match.setup),
    }


def _when(call: Call) -> str | None:
    form = call.request.form
    if form.get("when") == "at":
        return typed_time(call)
    if form.get("hour", "").strip():
        raise FormRefused("console.time_unused")
    return "random" if form.get("when") == "random" else None


def _written_at(call: Call) -> str | None:
    form = call.request.form
    day, hour = form.get("written_day", "").strip(), form.get("written_hour", "").strip()
    if form.get("when") != "written":
        if hour:
            raise FormRefused("entry.time_unused")
        return None
    if not (day and hour):
        raise FormRefused("console.no_time")
    return stamp(calendar.read_moment(call.match.setup.timezone, day, hour))


def _filled(drawn: RulingForm, form: Form) -> Iterator[str]:
    for field in drawn.fields:
        if field.kind != "hidden" and (value := one_line(form.get(field.name, ""))):
            yield f"{field.label}: {dict(field.options).get(value, value)}"


def rule(call: Call, turn: Turn) -> None:
    """Make the ruling that a form sent, after asking.

    The question repeats the form and not the outcome, which would show the dice beforehand.
    """
    form, wording = call.request.form, call.log_view().wording
    turn.running()
    drawn = panels(turn.match, wording.w).get(form.get("panel", ""))
    if drawn is None:
        raise FormRefused("console.stale", "round_closed")
    own = "|".join(re.escape(field.name) for field in drawn.fields)
    call.request.check_fields(f"{COMMON_FIELDS}|when|(written_)?(day|hour)|{own}")
    at, written_at = _when(call), _written_at(call)
    body = wording.face.read_ruling(drawn.ruling, form) | {"reason": one_line(form.get("reason", ""))}
    times = {name: time for name, time in (("at", at), ("written_at", written_at)) if time}
    rulings.rule(turn, drawn.ruling, body | times)
    when = wording.w("console.when_random") if at == "random" else at and wording.time(read_time(at))
    if written_at:
        when = f"{wording.w('entry.when_written')}: {wording.time(read_time(written_at))}"
    confirm(call, drawn.title, *_filled(drawn, form), when or "")


def cancel_timed(call: Call, turn: Turn) -> None:
    rulings.cancel_timed(turn, with_reason(Ruling, call.request.form))


def take_back(call: Call, turn: Turn) -> None:
    form = call.request.form
    undoing.take_back(turn, with_reason(undoing.TakeBack, form, ruling=form.get("ruling")))


ACTIONS = {"rule": ruling(rule), "cancel_timed": ruling(cancel_timed), "take_back": ruling(take_back)}
SECTION = Section("game", ["/game"], view, ACTIONS, fields=BY_THE_GAME)
