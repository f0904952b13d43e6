"""What the referee owes a match, and when. `attend` does one such thing; it is run until none is left."""

from random import Random

from roundkeeper import limits
from roundkeeper.games import registry
from roundkeeper.games.steps import Step
from roundkeeper.matches import calendar, lobby, posting, rulings, waiting
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Closing
from roundkeeper.matches.model import ClosedPhase, Match, Phase
from roundkeeper.matches.payloads import DeadlineSet
from roundkeeper.matches.sight import sight
from roundkeeper.matches.turn import PRACTICE_SECONDS, Turn
from roundkeeper.refusal import Refused
from roundkeeper.times import stamp

RECENT = 5


def closes_at(match: Match, grace: float) -> float | None:
    """When the open phase is resolved: `grace` after the deadline, or after the last post in flight.

    None while only the master can end it.
    """
    phase = match.phase
    if phase is None or (match.paused and not match.over):
        return None
    if match.over or phase.scheduled is not None:
        return 0
    if match.setup.moves == "forum":
        return None
    return max(phase.deadline + match.wait_seconds, phase.last_post) + grace


def expires_at(match: Match) -> float | None:
    return match.created + PRACTICE_SECONDS if match.setup.practice else None


def opens_at(match: Match) -> float | None:
    return match.starts_at if match.status == "scheduled" else None


def _reminds_at(match: Match) -> float | None:
    phase, minutes = match.phase, match.setup.remind_minutes
    if phase and match.status == "open" and minutes and match.channels and not phase.reminded:
        return phase.deadline - minutes * 60
    return None


def _timed_at(match: Match) -> float | None:
    phase = match.phase
    if phase and match.status == "open" and match.timed and match.timed[0].at < phase.deadline:
        return match.timed[0].at
    return None


def next_due(match: Match, grace: float) -> float | None:
    ends = closes_at(match, grace), waiting.told_at(match, grace)
    times = (*ends, opens_at(match), _reminds_at(match), _timed_at(match), expires_at(match))
    return min((time for time in times if time is not None), default=None)


def is_urgent(match: Match) -> bool:
    """Whether the caller waits for what follows a change: in practice, or if the phase closes at once."""
    return match.setup.practice or closes_at(match, 0) == 0


def attend(turn: Turn, grace: float) -> None:
    match, phase = turn.match, turn.match.phase

    def has_come(time: float | None) -> bool:
        return time is not None and time <= turn.now

    if has_come(opens_at(match)):
        lobby.start_on_time(turn)
    elif phase is None:
        return
    elif has_come(_timed_at(match)):
        _carry_out_timed(turn)
    elif _let_a_bot_post(turn, phase):
        return
    elif has_come(closes_at(match, grace)):
        _close(turn, phase)
    elif has_come(_reminds_at(match)):
        phase.reminded = True
        missing = waiting.missing(turn) if turn.now < phase.deadline else []
        turn.log(Kind.REMINDED, waiting=missing, deadline=stamp(phase.deadline))
    elif has_come(waiting.told_at(match, grace)):
        waiting.tell(turn)


def _carry_out_timed(turn: Turn) -> None:
    timed = turn.match.timed.pop(0)
    try:
        rulings.carry_out(turn, timed.ruling, timed.body, timed.reason)
    except Refused as refusal:
        turn.log(Kind.TIMED_FAILED, ruling=timed.ruling, code=refusal.code)


def _let_a_bot_post(turn: Turn, phase: Phase) -> bool:
    """Make one bot's post, if any has one to make. True if one was made.

    A bot that has not moved may post even after the deadline, so that an outage or an early end costs its
    team nothing.
    """
    match = turn.match
    if match.over or not any(person.bot for person in match.seats):
        return False
    bot, random = registry.bot(match.setup.game), Random(turn.fresh("bot"))
    for seat in turn.game.expected(turn.state):
        late = turn.now >= phase.deadline and turn.game.standing(turn.state, seat) is not None
        if not match.seats[seat].bot or late:
            continue
        body = bot.play(sight(turn.game, turn.rules, turn.state, match.setup.teams, seat), random)
        if body is not None and posting.accept_from_bot(turn, seat, body):
            return True
    return False


def _close(turn: Turn, phase: Phase) -> None:
    """Resolve the phase, or if the match has ended within it, only reveal its seed and its moves."""
    match, game = turn.match, turn.game
    before = sight(game, turn.rules, turn.state, match.setup.teams, resolved=True)
    if not match.over:
        turn.take(Step(do="resolve"))
    after = sight(game, turn.rules, turn.state, match.setup.teams)
    over = match.over or turn.state.result is not None
    last = over and match.held is None
    turn.log(Kind.CLOSED).closed = Closing(
        seed=phase.seed,
        before={"state": before.state, "extras": before.extras, "moves": dict(before.moves)},
        state=after.state,
        extras=after.extras,
        last=last,
        match_seed=match.match_seed if last else None,
    )
    match.recent = [*match.recent, ClosedPhase(phase.id, turn.entry.seq, int(turn.now))][-RECENT:]
    match.phase, match.held = match.held, None
    if over:
        match.timed = []
    elif match.phase:
        turn.renew_deadline(turn.now)
        DeadlineSet(deadline=stamp(match.phase.deadline)).add_to(turn.entry)
    else:
        for seat in match.keys.keys() & map(str, range(len(match.seats))):
            del match.keys[seat][: -limits.KEYS_PAST_A_ROUND]
        turn.open_phase(calendar.next_opening(match, phase, turn.now))
        turn.running().follows = phase.deadline
