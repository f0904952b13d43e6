"""What passes between a season and its matches: results one way, and new matches and changes the other."""

import os
import secrets
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from roundkeeper import changes
from roundkeeper.idempotency import Attempt
from roundkeeper.logs import log_failure, logger
from roundkeeper.matches import forum, tokens
from roundkeeper.matches.model import Match
from roundkeeper.matches.turn import Command
from roundkeeper.matches.visibility import match_sight
from roundkeeper.reports.season_wording import SeasonWording
from roundkeeper.seasons import fixture_match, progress, results
from roundkeeper.seasons.model import Played, Season
from roundkeeper.services import Services
from roundkeeper.store.ports import Damaged, Hint, StoreError
from roundkeeper.store.seasons import Heard, Results, StoredSeason, season_key
from roundkeeper.usecases import creating, following, reading, season_forum

SYSTEM = tokens.system("season")


def report(services: Services, match: Match) -> None:
    """Write a match's result record, which is all that the match has to do with its season."""
    assert match.season
    log, sight = reading.log_view(services, match).shown() if match.result else [], match_sight(match)
    result = results.result_of(match, log, sight.state if sight else None)
    services.hints.send(Results(services.table, match.season.id).write(result, services.clock.now()))


def hear_and_change(
    services: Services, season_id: str, command: Callable[[Season], None] = lambda _: None
) -> tuple[StoredSeason | None, list[Heard]]:
    """Take in the result records, run a command, and do what is then due. Also gives those records."""
    heard = list(Results(services.table, season_id).read())
    erased = {one.match for one in heard if one.result is None and creating.was_erased(services, one.match)}

    def run(stored: StoredSeason | None) -> StoredSeason | None:
        if stored is None or (season := stored.season) is None:
            return None
        before, now = season.model_copy(deep=True), services.clock.now()
        for one in heard:
            if one.result:
                results.listen(season, one.result)
        for played in season.matches():
            played.status = "erased" if played.id in erased else played.status
        progress.advance(season, now)
        command(season)
        progress.advance(season, now)
        if season != before:
            season.revision, stored.changed = season.revision + 1, now
        return stored

    return changes.change_record(services, season_key(season_id), run), heard


def hear_of_link(services: Services, season: Season, token: str) -> Season | None:
    """The season once it knows a link that one of its matches has only just issued. None if none has."""
    hashed = tokens.digest(token)
    for played in season.matches():
        stored = None if played.is_over else services.matches.load(played.id)
        if not (stored and (match := stored.match) and match.season):
            continue
        if any(change.link == hashed and change.seq > played.version for change in match.season.changes):
            report(services, match)
            heard, _ = hear_and_change(services, season.id)
            return heard.season if heard else None
    return None


def catch_up(services: Services, season: Season) -> None:
    """Create the matches that are due, and give the others what they lack. A broken one stops no other."""
    done = set()
    for played in filter(season.is_behind, season.matches()):
        try:
            _bring_up_to_date(services, season, played)
            done.add(played.id)
        except StoreError:
            raise
        except Exception as error:
            if not creating.was_erased(services, played.id):
                log_failure("a season's match was not brought up to date", error, match=played.id)

    def note(stored: StoredSeason | None) -> StoredSeason | None:
        for played in stored.season.matches() if stored and stored.season else ():
            if played.id in done:
                played.synced = max(played.synced or 0, season.revision)
        return stored

    if done:
        changes.change_record(services, season_key(season.id), note)


def _attempt(services: Services) -> Attempt:
    return Attempt(SYSTEM, services.clock.now(), secrets.token_hex(16))


def _bring_up_to_date(services: Services, season: Season, played: Played) -> None:
    if played.synced is None and played.annulled is None:
        _create(services, season, played)
    stored = services.matches.load(played.id)
    if stored and stored.match is None:
        return
    if played.annulled is not None and (stored is None or (stored.match and stored.match.in_lobby)):
        creating.erase_match(services, played.id)
        return
    commands: list[Command] = [
        partial(fixture_match.move_start, played=played),
        partial(fixture_match.bring_up_to_date, season=season, played=played),
    ]
    if played.annulled is not None:
        commands.append(partial(fixture_match.end_annulled, season=season, played=played))
    for command in commands:
        changes.change(services, changes.load(services, played.id)[0], _attempt(services), command)
    stored, match = changes.load(services, played.id)
    if played.topic and not match.over and season.forum_revised > (played.synced or 0):
        following.follow(services, stored, _attempt(services), season_forum.settings_of(season, played))


def _create(services: Services, season: Season, played: Played) -> None:
    """Create a fixture's match. Its id is in the season beforehand, so a second try makes no second match."""
    now, title = services.clock.now(), SeasonWording(season, "").match_title(played)
    match = fixture_match.create(season, played, title, SYSTEM, now, os.urandom(32))
    for match_id in fixture_match.predecessors(season, played) if match.setup.moves == "forum" else ():
        with suppress(Damaged):
            if (earlier := services.matches.load(match_id)) and earlier.match:
                forum.inherit_authors(match, earlier.match)
    if services.matches.save(match, None, now):
        logger.info("created", match=match.id, game=match.setup.game, season=season.id)
    services.hints.send(Hint(match.id))


def erase_matches(services: Services, match_ids: Iterable[str]) -> None:
    for match_id in match_ids:
        if not creating.was_erased(services, match_id):
            creating.erase_match(services, match_id)
