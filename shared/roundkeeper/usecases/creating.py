"""Creating and erasing matches."""

import os
from contextlib import suppress

from roundkeeper import changes
from roundkeeper.changes import Done
from roundkeeper.games import registry
from roundkeeper.idempotency import Attempt
from roundkeeper.logs import logger
from roundkeeper.matches import creation, tokens
from roundkeeper.matches.creation import NewMatch
from roundkeeper.matches.model import Match, Setup
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.services import Services
from roundkeeper.store.ports import Hint, StoreError
from roundkeeper.webhooks.addresses import check_channel
from roundkeeper.words import Language, Words

ID_LENGTH = 12


def read_setup(wanted: NewMatch, *, practice: bool = False) -> Setup:
    """The settings that the match would have, with the usual names for what has none."""
    w = Words(wanted.language, registry.folder(wanted.game))
    names = {"title": w("game.name"), "a": w("report.team_a"), "b": w("report.team_b")}
    return creation.read_setup(wanted, names, practice=practice)


def rule_warnings(setup: Setup, language: Language) -> list[str]:
    """What the game finds odd in the house rules, which are lawful all the same."""
    game, face = registry.game(setup.game), registry.face(setup.game)
    words = Words(language, registry.folder(setup.game))
    found = game.rule_warnings(game.house_rules.model_validate(setup.rules))
    return [face.tell(warning, setup.teams, words) for warning in found]


def create_match(services: Services, attempt: Attempt, wanted: NewMatch, *, practice: bool = False) -> Done:
    """Create a match. Its id follows from the request and its key, so a repeat finds the same match."""
    caller = attempt.caller
    match_id = tokens.derive(caller.token, attempt.key, attempt.request, length=ID_LENGTH)
    organiser = tokens.digest(caller.token) if caller.role == "host" else None
    return create_with_id(services, attempt, wanted, match_id, {"host": organiser}, practice=practice)


def create_with_id(
    services: Services,
    attempt: Attempt,
    wanted: NewMatch,
    match_id: str,
    inherited: Json,
    *,
    practice: bool = False,
) -> Done:
    """Create the match with this id, or give the one that has it already."""
    now, setup = services.clock.now(), read_setup(wanted, practice=practice)
    if wanted.starts_at and services.matches.load(match_id):
        # A late repeat would be refused, since its time has passed.
        match = changes.load(services, match_id)[1]
        return Done(match, match.last, attempt)
    match = creation.create(
        match_id, wanted, setup, attempt.caller, attempt.key, now, os.urandom(32), **inherited
    )
    for channel in match.channels:
        check_channel(channel, loopback=services.settings.loopback_webhooks)
    if practice and not services.records.count_practice(now, services.settings.practice_matches):
        raise Refused("too_many_practice")
    if _saved(services, match):
        logger.info("created", match=match.id, game=setup.game)
        with suppress(StoreError):  # The referee adds it too, but may be the very thing that is broken.
            services.overview.put_match(match)
    else:
        match = changes.load(services, match_id)[1]
    return Done(changes.follow_up(services, match), match.last, attempt)


def _saved(services: Services, match: Match) -> bool:
    """Store a new match, trying once more after a failure. False if it is there already.

    That may be by the first try, if only its answer was lost.
    """
    try:
        return services.matches.save(match, None, match.created)
    except StoreError:
        return services.matches.save(match, None, match.created)


def was_erased(services: Services, match_id: str) -> bool:
    """Whether the match was erased, which is known for as long as its tombstone stays."""
    stored = services.matches.load(match_id.lower())
    return stored is not None and stored.match is None


def erase_match(services: Services, match_id: str) -> None:
    """Erase a match. It is gone at once, and the referee then deletes its log and its pages."""
    services.matches.bury(match_id, services.clock.now())
    logger.info("erased", match=match_id)
    services.hints.send(Hint(match_id))
