"""Creating the match that follows a finished one.

A master need not be an organiser. So a match gives one next match and no more, and none at all once
the operator has revoked the organiser's link with which the series began.
"""

from roundkeeper.changes import Done
from roundkeeper.idempotency import Attempt
from roundkeeper.links import site_path
from roundkeeper.matches import succession, tokens
from roundkeeper.matches.creation import NewMatch
from roundkeeper.matches.model import Match
from roundkeeper.refusal import Refused
from roundkeeper.services import Services
from roundkeeper.usecases import creating, following
from roundkeeper.usecases.issuing import issued

ERASURES = 5
"""So many times a next match can be erased and created anew."""


def _next_id(services: Services, match: Match) -> str:
    """The next match's id. It follows from the finished match alone, so two masters cannot both make one."""
    if not match.over:
        raise Refused("not_over")
    if match.host and not services.records.is_organiser(match.host):
        raise Refused("host_revoked")
    for number in range(ERASURES + 1):
        match_id = tokens.derive(match.salt, "next match", str(number), length=creating.ID_LENGTH)
        if not creating.was_erased(services, match_id):
            return match_id
    raise Refused("next_exists", "erased")


def _exists(services: Services, match_id: str) -> Refused:
    return Refused("next_exists", url=services.settings.site_url + site_path(match_id))


def check_possible(services: Services, match: Match) -> None:
    match_id = _next_id(services, match)
    if services.matches.load(match_id):
        raise _exists(services, match_id)


def create(
    services: Services, match: Match, attempt: Attempt, wanted: NewMatch, kept: succession.Kept
) -> Done:
    match_id = _next_id(services, match)
    inherited = succession.inherited(match, wanted, kept, attempt.caller.index)
    done = creating.create_with_id(services, attempt, wanted, match_id, inherited)
    if issued(services, done, "master") is None:
        raise _exists(services, match_id)
    if match.forum.following and wanted.moves == "forum":
        following.offer(services, match_id, match)
    return done
