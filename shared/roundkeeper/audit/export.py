"""Everything public of a match so far, as one document."""

from collections import defaultdict
from collections.abc import Sequence

from roundkeeper.audit.document import FORMAT, KIND
from roundkeeper.documents import heading
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry, Opening
from roundkeeper.matches.model import LOBBY, Match, round_of
from roundkeeper.matches.payloads import Started
from roundkeeper.matches.visibility import visible
from roundkeeper.models import Json
from roundkeeper.reports.phase_view import as_data
from roundkeeper.times import stamp


def export(match: Match, log: Sequence[Entry]) -> Json:
    """A match's export, made from its whole log. Phases are listed in the order in which they close."""
    shown = visible(match, log)
    filed: dict[str, list[Entry]] = defaultdict(list)
    # A replay knows a player by the nick that they had at that step.
    nicks = {entry.seq: entry.nick for entry in log}
    for entry in shown:
        entry.nick = nicks[entry.seq]
        filed[entry.phase].append(entry)
    openings = {entry.opened.phase: entry.opened for entry in shown if entry.opened}
    start = next((Started.of(entry) for entry in shown if entry.kind is Kind.STARTED), None)
    ends = (entry.closed.match_seed for entry in shown if entry.closed and entry.closed.last)
    return {
        **heading(KIND, FORMAT),
        "match": match.id,
        **match.setup.plain(),
        "rules_version": match.rules_version,
        "status": match.status,
        **({"starts_at": stamp(match.starts_at)} if match.starts_at else {}),
        "lobby": [_act(entry) for entry in filed[LOBBY]],
        "roster": start.roster if start else [],
        "match_commitment": start and start.commitment,
        "match_seed": next(ends, None),
        "rounds": [_phase(openings[phase], filed[phase]) for phase in match.resolved],
        "open": [_phase(openings[phase], filed[phase]) for phase in reversed(match.unresolved)],
    }


def _phase(opening: Opening, entries: Sequence[Entry]) -> Json:
    closed = next((entry.closed for entry in entries if entry.closed), None)
    secret_rolls = [roll for entry in entries for roll in entry.secret_rolls]
    return {
        "round": round_of(opening.phase),
        "phase": opening.phase,
        "deadline": stamp(opening.deadline),
        "commitment": opening.commitment,
        "history": [_act(entry) for entry in entries if entry.kind is not Kind.STARTED],
        "rolls": [roll for entry in entries for roll in entry.rolls],
        **({"secret_rolls": secret_rolls} if secret_rolls else {}),
        **({"seed": closed.seed, "state": closed.state} if closed else {}),
    }


def _act(entry: Entry) -> Json:
    """An entry as a round's history shows it, with what a replay of its step also needs."""
    needed = {"facts", "entered", "body", "thaw"}
    rest = entry.step.model_dump(include=needed, exclude_defaults=True) if entry.step else {}
    return as_data(entry) | {name: value for name, value in rest.items() if value is not False}
