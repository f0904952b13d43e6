"""A master's words in a report: a narration, and a correction of a player's description."""

from roundkeeper import changes
from roundkeeper.changes import Done
from roundkeeper.idempotency import Attempt
from roundkeeper.matches import prose
from roundkeeper.matches.turn import Turn
from roundkeeper.refusal import Refused
from roundkeeper.services import Services
from roundkeeper.store.matches import Stored
from roundkeeper.usecases.reading import authors


def narrate(
    services: Services,
    stored: Stored,
    attempt: Attempt,
    phase: str,
    ruling: prose.Narration,
    seen: str | None,
) -> Done:
    """Write a narration. `seen` is the stamp of the one that the master means to replace, or None for any."""

    def command(turn: Turn) -> None:
        prose.narrate(turn, phase, ruling)
        if seen is None:
            return
        # Read on every try, since the change that won a race may be the other narration.
        entries = services.matches.log(changes.load(services, turn.match.id)[1], phase)
        if prose.stamp(prose.narration(entries, ruling.part)) not in (seen, prose.stamp(ruling.text)):
            raise Refused("outdated", "narration")

    return changes.change(services, stored, attempt, command)


def amend(
    services: Services, stored: Stored, attempt: Attempt, phase: str, ruling: prose.Description
) -> Done:
    """Correct or hide a player's description in a phase."""
    assert stored.match
    nicks, later = authors(services, stored.match, phase)
    return changes.change(
        services, stored, attempt, lambda turn: prose.amend(turn, phase, ruling, nicks, later)
    )
