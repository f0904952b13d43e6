"""One change of a match: what a command works on, and the entry that it makes.

A command is a function of a `Turn`. It changes `turn.match` or `turn.state` and calls `turn.log` once. If
it refuses, the turn is thrown away; if it logs nothing, nothing is written.
"""

import hmac
from collections.abc import Callable
from functools import cached_property
from typing import Any

from roundkeeper import limits
from roundkeeper.games import registry
from roundkeeper.games.dice import Dice, commitment, seeded
from roundkeeper.games.protocol import Play
from roundkeeper.games.steps import Step, take
from roundkeeper.matches import calendar, tokens
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Audience, Author, Entry, Opening
from roundkeeper.matches.model import EntryPlace, Match, Person, Phase, Spent
from roundkeeper.matches.tokens import Caller
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.text import find_name, one_line

AUTHORS: dict[str, Author] = {
    "master": "master",
    "host": "master",
    "operator": "operator",
    "referee": "referee",
}
PRACTICE_SECONDS = 24 * 3600


def issued_token(match: Match, caller: Caller, key: str, purpose: str) -> str:
    return tokens.derive(match.salt, caller.token, key, purpose)


class Turn:
    def __init__(
        self,
        match: Match,
        caller: Caller,
        now: float,
        entropy: bytes,
        key: str = "",
        arrival: float | None = None,
    ) -> None:
        self.match = match
        self.caller = caller
        self.now = now
        self.arrival = now if arrival is None else arrival
        self.entropy = entropy
        self.key = key
        self.game = registry.game(match.setup.game)
        self.state: Any = None if match.state is None else self.game.state.model_validate(match.state)
        self._shows_in_public = False
        """A player's first secret move does, since who has moved is public. An edit of it does not."""
        self._is_overtaken = caller.role == "master" and self.arrival < _current_since(match) <= now
        """Whether the phase in which a ruling arrived has ended while the ruling waited."""
        author: Author = "referee" if caller.credential == "system" else AUTHORS.get(caller.role, "player")
        self.entry = Entry(
            seq=match.version + 1, at=self.arrival, phase=match.current, by=author, via=caller.credential
        )

    @cached_property
    def rules(self) -> Any:
        return self.game.house_rules.model_validate(self.match.setup.rules)

    def log(
        self, kind: Kind, reason: str | None = None, *, audience: Audience | None = None, **data: Any
    ) -> Entry:
        """Fill in the turn's log entry. `audience` overrides the kind's usual one, in `kinds.TRAITS`."""
        entry = self.entry
        entry.kind, entry.data, entry.reason = kind, data, one_line(reason or "")
        entry.audience, entry.opens_up = audience or entry.traits.audience, entry.traits.opens_up
        return entry

    def fresh(self, purpose: str) -> bytes:
        """32 unpredictable bytes."""
        return hmac.digest(self.entropy, purpose.encode(), "sha256")

    def issue(self, purpose: str) -> str:
        """The hash of a new token. Whoever answers the request gets the token from `issued_token`."""
        return tokens.digest(issued_token(self.match, self.caller, self.key, purpose))

    def running(self) -> Phase:
        """The open phase, for a command that needs a match under way."""
        if self.match.over:
            raise Refused("match_over")
        if self.match.phase is None:
            raise not_started(self.match)
        if self._is_overtaken:
            raise Refused("round_closed", "overtaken")
        return self.match.phase

    def before_deadline(self) -> Phase:
        """The open phase, for a command that would alter a round whose posting has closed."""
        phase = self.running()
        if self.caller.role == "master" and self.match.dice_wait(self.arrival):
            raise Refused("round_closed", "dice_wait")
        if phase.scheduled is not None or (not self.match.paused and self.arrival >= phase.deadline):
            raise Refused("round_closed")
        return phase

    def before_dice(self) -> Phase:
        """The open phase, for what the master may still do while the dice wait."""
        return self.running() if self.match.dice_wait(self.arrival) else self.before_deadline()

    def seat_of(self, nick: str) -> int:
        return find_person(self.match.seats, nick)

    def spend(self, actor: str, entries: int, text: str = "") -> None:
        """Count an entry against the actor's share of the phase, so that one flood stops nobody else."""
        if self.match.version >= limits.LOG_ENTRIES:
            raise Refused("log_full")
        spent = self.match.phase.spent if self.match.phase else {}
        count, size = spent.get(actor, Spent())
        if count >= entries:
            raise Refused("too_many_posts", n=entries)
        if text and size >= limits.TEXT_BYTES_PER_PHASE:
            raise Refused("too_many_posts", "text")
        spent[actor] = Spent(count + 1, size + len(text.encode()))

    def take(self, step: Step) -> None:
        """Take a step of the game with the open phase's dice, and note it in the entry."""
        match, entry, phase = self.match, self.entry, self.running()
        secret = self.game.secret_dice

        def face(key: str, sides: int) -> int:
            return seeded(match.match_seed if key.startswith(secret) else phase.seed, match.id, phase.id)(
                key, sides
            )

        play = Play(self.rules, self.state, Dice(face), match.rules_version)
        is_secret = self.game.secret_moves and step.do in ("post", "take_back")
        before = self._in_public(step) if is_secret else None
        entry.standing = take(self.game, play, step)
        self._shows_in_public = before is not None and before != self._in_public(step)
        entry.step, entry.events = step, play.events
        for roll in play.dice.rolls:
            (entry.secret_rolls if roll["key"].startswith(secret) else entry.rolls).append(dict(roll))
        voided = {event["player"] for event in play.events if event["type"] == "move_void"}
        for unresolved in filter(None, (match.held, match.phase)):
            unresolved.final = [seat for seat in unresolved.final if match.seats[seat].nick not in voided]
            if step.do == "substitute":
                unresolved.written.pop(str(step.seat), None)

    def open_phase(self, since: float) -> None:
        """Open the round or interlude that the state is in, with a deadline counted from `since`."""
        match, interlude = self.match, self.game.interlude(self.state)
        name = str(self.state.round)
        if interlude:
            name += f"-{interlude}-{sum(other.startswith(name + '-') for other in match.interludes) + 1}"
            match.interludes.append(name)
        seed = self.fresh("seed").hex()
        match.phase = Phase(
            id=name, round=self.state.round, interlude=interlude, seed=seed, deadline=0, reminded=True
        )
        match.phase.opened = self.now
        self.renew_deadline(since)
        self.entry.opened = Opening(phase=name, commitment=commitment(seed), deadline=match.phase.deadline)

    def renew_deadline(self, since: float) -> None:
        """Give the open phase at least a whole round's time from `since`."""
        match = self.match
        if match.setup.practice:
            self.set_deadline(match.created + PRACTICE_SECONDS)
        else:
            self.set_deadline(calendar.renewed(match, self.running().deadline, since))

    def set_deadline(self, deadline: float) -> None:
        phase = self.running()
        phase.deadline, phase.wait_began, phase.wait_cause, phase.wait_days = deadline, False, None, 0
        phase.last_post = min(phase.last_post, self.now)  # A clock that ran ahead must not hold the round.
        phase.reminded = phase.reminded and deadline - self.match.setup.remind_minutes * 60 <= self.now

    def end_early(self) -> None:
        phase = self.running()
        phase.scheduled, phase.deadline = phase.deadline, min(phase.deadline, self.now)

    def finish(self, published: int) -> Match:
        """The next version of the match."""
        match, entry = self.match, self.entry
        audience = "all" if self._shows_in_public else entry.audience
        match.news[audience] = match.news.get(audience, 0) + 1
        if self.state is not None:
            match.state = _dump(self.state)
            if self._all_are_ready():
                self.end_early()
        match.outbox = [owed for owed in match.outbox if owed.seq > published]
        if entry.events or not entry.traits.routine:
            match.outbox.append(EntryPlace(entry.phase, entry.seq))
        match.version, match.last = entry.seq, entry
        return match

    def _in_public(self, post: Step) -> tuple[object, ...]:
        """The parts of the public's sight that a post can change."""
        game, state = self.game, self.state
        has_moved = game.standing(state, post.seat or 0) is not None
        return has_moved, game.show(state), game.extras(self.rules, state, None), game.expected(state)

    def _all_are_ready(self) -> bool:
        match, phase = self.match, self.match.phase
        if phase is None or match.status != "open" or phase.scheduled is not None:
            return False
        if match.setup.moves == "forum":
            return False
        any_move_will_do = phase.interlude is not None or match.setup.practice
        return (any_move_will_do or match.setup.auto_end) and all(
            self.game.standing(self.state, seat) is not None
            and (any_move_will_do or seat in phase.final or match.seats[seat].bot)
            for seat in self.game.expected(self.state)
        )


Command = Callable[[Turn], None]


def not_started(match: Match) -> Refused:
    """The refusal of what needs an open round. It says when the first one opens, if that is known."""
    if match.status != "scheduled" or match.starts_at is None:
        return Refused("not_started")
    time = calendar.local(match.setup, match.starts_at)
    return Refused("not_started", "scheduled", time=f"{time:%d.%m.%Y %H:%M}", zone=match.setup.timezone)


def find_person(people: list[Person], nick: str) -> int:
    index = find_name([person.nick for person in people], nick)
    if index is None:
        raise Refused("unknown_player", nick=one_line(nick)[:60])
    return index


def _current_since(match: Match) -> float:
    """When the open phase was opened, or was taken up again after an interlude."""
    opened = match.phase.opened if match.phase else None
    return max([opened or 0, *(closed.at for closed in match.recent[-1:])])


def _dump(state: Any) -> Json:
    """A state as JSON. Every field is written, so that a later change of a default alters no match."""
    dumped: Json = state.model_dump(mode="json", by_alias=True)
    return dumped
