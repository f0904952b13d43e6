"""Telling a repeat of a request from a new one, so that a double tap or a retry changes nothing twice."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import chain

from roundkeeper import limits
from roundkeeper.matches import tokens
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import LOBBY, Match, UsedKey, round_of
from roundkeeper.matches.tokens import Caller
from roundkeeper.matches.turn import Turn
from roundkeeper.refusal import Refused
from roundkeeper.store.matches import Matches


class Repeats(Enum):
    """Which of a caller's earlier changes a request can be a repeat of."""

    RECENT = auto()
    """Their last few, whose keys the match's item keeps."""
    LATEST = auto()
    """A form's policy: only their latest, since the Back button sends an older form again on purpose."""
    LOGGED = auto()
    """A program's policy: any with its own Idempotency-Key, which is looked for in the log too."""


@dataclass(frozen=True)
class Attempt:
    """Who asks for a change, and how a repeat of the request is known."""

    caller: Caller
    arrival: float
    key: str
    """The caller's idempotency key, or a random one. It also tells a lost answer from a lost race."""
    request: str = ""
    """A digest of what is asked."""
    repeats: Repeats = Repeats.RECENT
    round: str | None = None
    """The round or interlude that the request names."""

    @property
    def actor(self) -> str:
        """The name under which the caller's recent keys and allowance are kept.

        Workers share one of their own.
        """
        if self.caller.credential == "system":
            return "system"
        return str(self.caller.index) if self.caller.role == "player" else self.caller.role

    @property
    def key_digest(self) -> str:
        return tokens.digest(self.caller.token, self.key, size=6)


def repeated(matches: Matches, match: Match, attempt: Attempt, since: int) -> Entry | None:
    """The entry that this request has already made. `since` is the version at which it was let in."""
    entry = made_with_key(matches, match, attempt)
    if entry is None or attempt.repeats is not Repeats.LATEST:
        return entry
    return entry if entry.seq > since or entry.seq == match.keys[attempt.actor][-1].seq else None


def made_with_key(matches: Matches, match: Match, attempt: Attempt) -> Entry | None:
    keys, digest = match.keys.get(attempt.actor, []), attempt.key_digest
    entries = chain(
        (matches.entry(match, used.phase, used.seq) for used in reversed(keys) if used.digest == digest),
        (entry for phase in _to_search(match, attempt) for entry in matches.log(match, phase)),
    )
    entry = next((entry for entry in entries if entry.key == digest), None)
    if entry and entry.request != attempt.request:
        raise Refused("key_reused")
    return entry


def _to_search(match: Match, attempt: Attempt) -> list[str]:
    """The phases whose log may hold a key that the match no longer keeps. For an ordinary post, none."""
    phase, named = match.phase, attempt.round
    is_open = named is None or (phase is not None and named in (phase.id, str(phase.round)))
    has_all_keys = is_open and len(match.keys.get(attempt.actor, [])) < limits.KEYS_KEPT
    if attempt.repeats is not Repeats.LOGGED or has_all_keys:
        return []
    phases = [*match.resolved, *match.unresolved]
    if named is None:
        return [LOBBY, *phases][-2:]
    return [one for one in phases if named in (one, str(round_of(one)))]


def remember(turn: Turn, attempt: Attempt) -> None:
    entry, keys = turn.entry, turn.match.keys
    entry.key, entry.request = attempt.key_digest, attempt.request
    kept = [*keys.get(attempt.actor, []), UsedKey(entry.key, entry.phase, entry.seq)]
    keys[attempt.actor] = kept[-limits.KEYS_KEPT :]
