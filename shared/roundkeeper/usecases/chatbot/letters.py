"""What the bot says unasked. Each letter is found in the match as it stands, so none can be out of date."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from threading import Lock

from roundkeeper.chatbot import records
from roundkeeper.chatbot.messenger import Button, Message
from roundkeeper.chatbot.records import Binding
from roundkeeper.following import record as following
from roundkeeper.links import season_in, season_link
from roundkeeper.matches import calendar
from roundkeeper.matches.model import ClosedPhase, Match, Setup
from roundkeeper.reports import image, personal
from roundkeeper.reports.season_wording import SeasonWording
from roundkeeper.services import Services
from roundkeeper.store import inbox as inbox_records
from roundkeeper.store.overview import Need
from roundkeeper.store.seasons import season_key
from roundkeeper.threads.rows import Row
from roundkeeper.usecases import attention, channels, reading
from roundkeeper.usecases.chatbot import moves
from roundkeeper.usecases.chatbot.seat import Seat

NIGHT_BEGINS, NIGHT_ENDS = 23, 8
NOTICE_SECONDS = 3600
"""How long before its start a match is announced, and how much time a letter leaves to act on it."""
PASSING = "!"
"""Begins the key of a letter that is sent again if its cause ends and comes back."""
PICTURES_KEPT = 16
_PICTURES: dict[tuple[object, ...], bytes] = {}
_DRAWING = Lock()


@dataclass(frozen=True)
class Letter:
    keys: list[str]
    """It is owed until all of them have been told."""
    at: float
    write: Callable[[], Message | None]
    """None if there turns out to be nothing to say."""
    draw: Callable[[], bytes | None] = lambda: None


def owed(seat: Seat, now: float) -> list[Letter]:
    """The letters for a seat in the order of telling, with those already told and those not yet due."""
    if seat.caller.role == "master":
        return [*_to_master(seat, now), *_unattended_doubts(seat, now)]
    sources = (_start, _result, _doubts, _opportunities, _reminder)
    return [letter for source in sources for letter in source(seat, now)]


def by_day(setup: Setup, time: float, needed_by: float | None = None) -> float:
    """When to send: at `time`, or the next morning if that is at night and waiting is not too late."""
    there = calendar.local(setup, time)
    if setup.pace == "chat" or NIGHT_ENDS <= there.hour < NIGHT_BEGINS:
        return time
    day = there + timedelta(days=there.hour >= NIGHT_BEGINS)
    morning = day.replace(hour=NIGHT_ENDS, minute=0, second=0, microsecond=0).timestamp()
    return time if needed_by and needed_by < morning + NOTICE_SECONDS else morning


def _deadline(seat: Seat, now: float) -> float | None:
    """The open deadline if the player can still move, or else None."""
    deadline = seat.match.deadline
    return deadline if deadline and now < deadline and seat.can_post else None


def _next_move(seat: Seat, now: float) -> str:
    deadline = _deadline(seat, now)
    is_awaited = deadline and seat.standing is None
    return seat.w("bot.next_move", time=seat.wording.time(deadline)) if deadline and is_awaited else ""


def _start(seat: Seat, now: float) -> Iterator[Letter]:
    """The letter on the match's start: beforehand, or else in the first round."""
    match, w, keys = seat.match, seat.w, [seat.key("start")]
    teams = " — ".join(match.setup.teams.values())
    if match.starts_at and (line := seat.start_ahead):
        at = by_day(match.setup, max(now, match.starts_at - NOTICE_SECONDS))
        yield Letter(keys, at, lambda: seat.say(line, buttons=[seat.way_to_move]))
    elif not match.recent and (deadline := _deadline(seat, now)) and seat.standing is None:
        lines = w("bot.started", teams=teams), _next_move(seat, now)
        yield Letter(
            keys, by_day(match.setup, now, deadline), lambda: seat.say(*lines, buttons=[seat.way_to_move])
        )


def _result(seat: Seat, now: float) -> Iterator[Letter]:
    for closed in seat.match.recent[-1:] if seat.caller.role == "player" else ():
        write, draw = partial(_write_result, seat, closed, now), partial(_draw, seat, closed.id)
        yield Letter([seat.key("result", closed.id)], by_day(seat.match.setup, now), write, draw)


def _write_result(seat: Seat, closed: ClosedPhase, now: float) -> Message | None:
    match, wording, view = seat.match, seat.wording, seat.log_view.phase_view(closed.id)
    then = list(view.report.after.players)[seat.caller.index]
    is_theirs = match.nick_since(then, closed.seq) == seat.person.nick and view.report.played
    lines = personal.lines(view, then) if is_theirs else []
    last = wording.result(match.state) if match.over else _next_move(seat, now)
    if not (lines or last):
        return None
    report = seat.services.settings.site_url + wording.path(f"rounds/{closed.id}.html")
    buttons = [seat.way_to_move] if _deadline(seat, now) else []
    buttons.append(Button(label=seat.w("bot.to_report"), url=report))
    return seat.say(*lines, last, buttons=buttons, phase=closed.id)


def _draw(seat: Seat, phase: str) -> bytes | None:
    """The public picture of the round. All its players want it at once, so it is drawn once."""
    match, language = seat.match, seat.binding.language
    if not seat.wording.face.image_styles:
        return None
    key = match.salt, match.version, phase, language
    with _DRAWING:
        if key not in _PICTURES:
            public = reading.log_view(seat.services, match, language=language)
            _PICTURES[key] = image.of_phase(public.phase_view(phase))
            for old in list(_PICTURES)[:-PICTURES_KEPT]:
                del _PICTURES[old]
        return _PICTURES[key]


def _has_waiting_post(seat: Seat) -> bool:
    """Whether a forum post of the player's waits, as the inbox was last read. That saves reading it."""
    match = seat.match
    if match.setup.moves != "forum" or match.phase is None or seat.sight is None:
        return False
    outcomes = (
        post.outcome for post in inbox_records.posts(seat.services.table, match.id, match.phase.round)
    )
    return any(one and one.state == "waiting" and one.player == seat.person.nick for one in outcomes)


def _doubts(seat: Seat, now: float) -> Iterator[Letter]:
    """A letter for each doubtful post. Its author has only just written, so it is sent even at night."""
    for row in moves.own_doubts(seat) if _has_waiting_post(seat) else ():
        yield Letter([seat.key("doubt", row.key, row.version)], now, partial(_write_doubt, seat, row, now))


def _write_doubt(seat: Seat, row: Row, now: float) -> Message:
    w, is_in_time = seat.w, _deadline(seat, now)
    move = w("bot.reading", move=seat.wording.face.describe(row.move, w)) if row.move else ""
    buttons = [seat.way_to_move] if is_in_time else []
    again = w("bot.write_again") if is_in_time else ""
    if row.is_refused or row.action is None or "too_short" in row.codes:
        lead = w("bot.post_refused" if row.is_refused or row.move else "bot.post_unread")
        return seat.say(lead, move, row.why, again, buttons=buttons)
    confirm = Button(label=w("bot.confirm"), data=seat.data("settle", [row.version, row.stamp]))
    effects = (f"⚠️ {line}" for line in row.effects)
    lines = w("bot.post_doubtful"), move, f"❓ {row.why}", *effects, w("bot.confirm_or_rewrite")
    return seat.say(*lines, buttons=[confirm, *buttons])


def _opportunities(seat: Seat, now: float) -> Iterator[Letter]:
    if seat.sight and (deadline := _deadline(seat, now)):
        for names, line in seat.wording.face.opportunities(seat.sight, seat.events(), seat.w):
            keys = [seat.key("opportunity", name) for name in names]
            at = by_day(seat.match.setup, now, deadline)
            yield Letter(keys, at, partial(lambda line: seat.say(line, buttons=[seat.way_to_move]), line))


def _reminder(seat: Seat, now: float) -> Iterator[Letter]:
    """The reminder for a player with no move. There is none in a phase shorter than the notice."""
    phase, minutes, deadline = seat.match.phase, seat.match.setup.remind_minutes, _deadline(seat, now)
    if not (phase and minutes and deadline and seat.sight) or seat.standing is not None:
        return
    if seat.person.nick in seat.sight.expected and (at := deadline - minutes * 60) > (phase.opened or 0):
        yield Letter([seat.key("reminder", phase.id)], at, partial(_write_reminder, seat, deadline))


def _write_reminder(seat: Seat, deadline: float) -> Message | None:
    """The reminder's message, or None if the player has a sure post that only waits for the master."""
    match, w = seat.match, seat.w
    assert seat.sight
    if _has_waiting_post(seat) and any(row.counts for row in moves.own_rows(seat)):
        return None
    is_forum = match.setup.moves == "forum"
    kind = "reminder_unread" if is_forum and not match.forum.following else "reminder"
    line = w(f"bot.{kind}", nick=seat.person.nick, time=seat.wording.time(deadline))
    warning = seat.wording.face.cost_of_missing(seat.sight, w)
    chat = records.chat_key(seat.binding.messenger, seat.binding.chat).read(seat.services.table)
    # Whoever has written something thinks that they have moved, so they are told what is missing.
    if waiting := moves.pending(seat, chat.draft if chat else None):
        return seat.say(line, warning, waiting.text, buttons=[*waiting.buttons, seat.way_to_move])
    if _has_waiting_post(seat) and moves.own_doubts(seat):
        line = f"{line} {w('bot.post_waits')}"
    buttons = [seat.way_to_move, *(() if is_forum else seat.quick_buttons({}))]
    return seat.say(line, warning, buttons=buttons)


def _to_master(seat: Seat, now: float) -> Iterator[Letter]:
    match, phase = seat.match, seat.match.phase
    needs = [need for need in attention.needs(seat.services, seat.stored) if not need.is_failure]
    is_by_hand = match.setup.moves == "forum" and match.forum.following != "unattended"
    if phase and match.dice_wait(now) and (phase.wait_cause or is_by_hand):
        words = f"following.console_{phase.wait_cause}" if phase.wait_cause else "need.dice_wait"
        needs.append(Need(words=words, details={"round": phase.id}, section="/inbox"))
    for need in needs:
        at, needed_by = now, None
        if need.section == "/following":
            # Most failures of a forum pass by themselves.
            followed = following.key(match.id).read(seat.services.table)
            since = followed.failing_since if followed else None
            at = now if since is None else max(now, since + channels.LASTING_FAILURE_SECONDS)
        if need.section in ("/following", "/inbox") and match.deadline and now < match.deadline:
            needed_by = match.deadline
        keys = [PASSING + seat.key(need.words, part) for part in _parts(need, match)]
        button = Button(label=seat.w("bot.to_console"), url=seat.page(need.section))
        write = partial(seat.say, seat.w(need.words, **need.details), buttons=[button])
        yield Letter(keys, by_day(match.setup, at, needed_by), write)


def _unattended_doubts(seat: Seat, now: float) -> Iterator[Letter]:
    """One letter a phase on doubts that the match does not leave to its master, who may still settle them."""
    match = seat.match
    if match.forum.following != "unattended" or not (match.phase and match.deadline and now < match.deadline):
        return
    outcomes = (one.outcome for one in inbox_records.posts(seat.services.table, match.id, match.phase.round))
    waiting = {one.player for one in outcomes if one and one.state == "waiting" and not one.needs_master}
    if nicks := ", ".join(sorted(filter(None, waiting))):
        button = Button(label=seat.w("bot.to_console"), url=seat.page("/inbox"))
        write = partial(seat.say, seat.w("bot.doubts", nicks=nicks), buttons=[button])
        yield Letter([seat.key("doubts", match.current)], by_day(match.setup, now, match.deadline), write)


def to_director(services: Services, binding: Binding, now: float) -> Iterator[Letter]:
    """Letters to a season's director on what the season waits for. Nothing for any other binding."""
    season_id = season_in(binding.owner)
    stored = season_key(season_id).read(services.table) if season_id else None
    if not (stored and (season := stored.season) and season.masters[0].link == binding.link):
        return
    wording = SeasonWording(season, services.settings.site_url, binding.language)
    waiting = (one for one in season.fixtures if one.waits)
    lines = {
        f"{one.number} {one.waits}": f"{wording.pair(one)}. {wording.why_it_waits(one)}" for one in waiting
    }
    if teams := ", ".join(season.teams[team].name for team in season.contenders):
        lines["shared"] = wording.w("season.waits_shared", teams=teams)
    for chat in season.channels:
        if channels.problem(services, binding.owner, chat):
            name = chat.label or wording.w(f"channel.kind_{chat.kind}")
            lines[f"chat {chat.id}"] = wording.w("director.chat_fails", name=name)
    desk = services.settings.site_url + season_link(season.id, binding.secret(services), is_master=True)
    desk += f"?lang={binding.language}" if binding.language != season.setup.language else ""
    buttons = [Button(label=wording.w("bot.to_desk"), url=desk)]
    for name, line in lines.items():
        write = partial(Message, text=f"🏆 {season.setup.title}\n{line}", buttons=buttons)
        yield Letter([PASSING + name], by_day(season.setup, now), write)


def _parts(need: Need, match: Match) -> list[object]:
    """The keys of a need, which is told again for each new person, and for the inbox in each new phase."""
    if "nicks" in need.details:
        return [*str(need.details["nicks"]).split(", ")]
    return [(need.section, match.current if need.section == "/inbox" else "")]
