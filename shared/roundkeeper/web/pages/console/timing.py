"""Pause, deadline, days off, the dice's wait and the early end of a round.

A form that sets a deadline first shows it, with the one after, and offers the sensible one beside it.
"""

from collections.abc import Sequence

from roundkeeper.games.face import Form, whole_number
from roundkeeper.matches import advice, calendar, lobby, timing
from roundkeeper.matches.inputs import Ruling
from roundkeeper.matches.model import Match
from roundkeeper.matches.payloads import DeadlineSet
from roundkeeper.matches.turn import Turn
from roundkeeper.matches.visibility import match_sight
from roundkeeper.times import stamp
from roundkeeper.usecases.rulings import settle_before_rolling
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.pages.console.section import Choice, Option, Section, Values, confirm, ruling
from roundkeeper.web.pages.forms import FormRefused, with_reason

PLAIN_YES = "1"


def view(call: Call) -> Values:
    match, now = call.match, call.services.clock.now()
    offered = (
        calendar.next_deadline(match, now) if match.dice_wait(now) else match.deadline or match.starts_at
    )
    today = calendar.local(match.setup, now).date().isoformat()
    return {
        "offered": offered and calendar.local(match.setup, offered),
        "ranges": calendar.ranges(day for day in match.days_off if day >= today),
    }


def typed_time(call: Call) -> str:
    """The time in the fields `day` and `hour`, which are in the match's own zone."""
    form = call.request.form
    day, hour = form.get("day", "").strip(), form.get("hour", "").strip()
    if not (day and hour):
        raise FormRefused("console.no_time")
    return stamp(calendar.read_moment(call.match.setup.timezone, day, hour))


def _chosen(call: Call) -> str | None:
    """The deadline that the master has picked in answer to a `Choice`."""
    answer = call.request.form.get("sure")
    return answer if answer and answer != PLAIN_YES else None


def _following(match: Match, deadline: float) -> float:
    """The deadline after this one. After an interlude it is that of the round that was held up."""
    following = calendar.deadline_after(match, deadline)
    return max(following, calendar.past_days_off(match, match.held.deadline)) if match.held else following


def _option(call: Call, turn: Turn, deadline: float) -> Option:
    match, wording = turn.match, call.log_view().wording
    w, minutes = wording.w, max(1, round((deadline - turn.now) / 60))
    notes = [
        w("console.too_soon", n=minutes) if advice.is_too_soon(match, deadline, turn.now) else "",
        w("console.on_day_off") if calendar.is_day_off(match, deadline) else "",
        w("console.deadline_after", time=wording.time(_following(match, deadline))),
    ]
    return Option(
        stamp(deadline), w("console.deadline_at", time=wording.time(deadline)), [*filter(None, notes)]
    )


def _choose(call: Call, turn: Turn, deadlines: Sequence[float], *lines: str, leave: bool = False) -> None:
    """Ask which of these deadlines the master wants, unless the form has answered that.

    Call it after the command has run. With `leave`, the master may also let the round stay closed.
    """
    if call.request.form.get("sure") or not turn.entry.kind:
        return
    options = [_option(call, turn, deadline) for deadline in dict.fromkeys(deadlines)]
    if leave:
        options.append(Option(PLAIN_YES, call.words("console.stay_closed"), ()))
    raise Choice([line for line in lines if line], options=options)


def _reopening_note(call: Call, turn: Turn) -> str:
    return call.words("console.reopens") if DeadlineSet.of(turn.entry).reopened else ""


def move_start(call: Call, turn: Turn) -> None:
    lobby.move_start(turn, with_reason(lobby.NewStart, call.request.form, starts_at=typed_time(call)))


def cancel_start(call: Call, turn: Turn) -> None:
    lobby.cancel_start(turn, with_reason(Ruling, call.request.form))


def pause(call: Call, turn: Turn) -> None:
    timing.pause(turn, with_reason(timing.Reopening, call.request.form, reopen=True))
    if note := _reopening_note(call, turn):
        confirm(call, note)


def resume(call: Call, turn: Turn) -> None:
    phase = turn.running()
    sensible, was = advice.on_resuming(turn.match, phase.deadline, turn.now), phase.deadline
    timing.resume(turn, with_reason(timing.Resumption, call.request.form, deadline=_chosen(call)))
    _choose(call, turn, [sensible, phase.deadline, *([was] if was > turn.now else [])])


def move_deadline(call: Call, turn: Turn) -> None:
    wanted = _chosen(call) or typed_time(call)
    timing.move_deadline(
        turn, with_reason(timing.NewDeadline, call.request.form, deadline=wanted, reopen=True)
    )
    deadline = turn.running().deadline
    _choose(
        call, turn, [advice.on_moving(turn.match, deadline, turn.now), deadline], _reopening_note(call, turn)
    )


def _days(form: Form, match: Match) -> Values:
    """The days off after the form's additions and cancellations. A co-master's change meanwhile is kept."""
    first, last = form.get("first", "").strip(), form.get("last", "").strip()
    if last and not first:
        raise calendar.TimeRefused("bad_time", "days_order")
    ticked = [name.removeprefix("cancel-") for name in form if name.startswith("cancel-") and form[name]]
    cancelled = {day for typed in ticked for day in calendar.read_days(typed)}
    added = calendar.read_days(f"{first}..{last or first}") if first else []
    was = {day for day in timing.WEEKDAYS if str(day) in form.get("weekdays", "")}
    now = {day for day in timing.WEEKDAYS if form.get(f"weekday-{day}")}
    return {
        "days": [
            f"{run[0]}..{run[-1]}"
            for run in calendar.ranges(sorted({*match.days_off} - cancelled | {*added}))
        ],
        "weekdays": sorted({*match.weekdays_off} - (was - now) | (now - was)),
    }


def set_days_off(call: Call, turn: Turn) -> None:
    match, form, chosen = turn.match, call.request.form, _chosen(call)
    before, deadline = match.model_copy(), match.deadline
    fields = _days(form, match) | {"deadline": chosen, "reopen": chosen is not None}
    timing.set_days_off(turn, with_reason(timing.DaysOff, form, **fields))
    if deadline is None:
        return
    wording = call.log_view().wording
    days = wording.days(match.days_off, match.weekdays_off)
    outcome = wording.w("page.days_off", days=days) if days else wording.w("log.days_off")
    if deadline > turn.arrival:
        sensible = advice.on_days_off(before, match, deadline, turn.now)
        _choose(call, turn, [sensible, turn.running().deadline], outcome)
    elif match.dice_wait(turn.arrival) and calendar.is_day_off(match, deadline):
        sensible = calendar.next_deadline(match, turn.now)
        _choose(call, turn, [sensible], outcome, wording.w("console.reopens"), leave=True)


def set_wait(call: Call, turn: Turn) -> None:
    form, was_waiting = call.request.form, turn.match.dice_wait(turn.now)
    minutes = whole_number(form, "wait_minutes") or 0
    timing.set_wait(turn, with_reason(timing.NewWait, form, wait_minutes=minutes))
    if was_waiting and not turn.match.dice_wait(turn.now):
        confirm(call, _who_is_missing(call, turn))


def _who_is_missing(call: Call, turn: Turn) -> str:
    sight = match_sight(turn.match)
    assert sight
    nicks = [nick for nick in sight.expected if nick not in sight.moved]
    return call.log_view().wording.waiting(nicks) if nicks else call.words("console.all_moved")


def end_round(call: Call) -> Response:
    if call.request.form.get("sure") and call.stored:
        call.stored = settle_before_rolling(call.services, call.stored, call.request.form.get("phase", ""))
    return ruling(_end_round)(call)


def _end_round(call: Call, turn: Turn) -> None:
    match, wording = turn.match, call.log_view().wording
    is_guessed = match.forum.following == "unattended" and match.dice_wait(turn.now)
    warning = "following.roll_warning" if is_guessed else "following.end_warning"
    timing.end_round(turn, with_reason(timing.EndRound, call.request.form))
    if match.held:
        upcoming = calendar.renewed(match, match.held.deadline, turn.now)
    else:
        upcoming = calendar.next_deadline(match, calendar.next_opening(match, turn.running(), turn.now))
    confirm(
        call,
        _who_is_missing(call, turn),
        wording.w(warning) if match.forum.following else "",
        wording.w("console.deadline_after", time=wording.time(upcoming)),
    )


SECTION = Section(
    "timing",
    ["/time"],
    view,
    {
        "move_start": ruling(move_start, any_phase=True),
        "cancel_start": ruling(cancel_start, any_phase=True),
        "pause": ruling(pause),
        "resume": ruling(resume),
        "deadline": ruling(move_deadline),
        "days_off": ruling(set_days_off, any_phase=True),
        "wait": ruling(set_wait, any_phase=True),
        "end_round": end_round,
    },
    fields=r"day|hour|first|last|cancel-[0-9.-]+|weekdays|weekday-[1-7]|wait_minutes",
)
