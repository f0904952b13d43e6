"""Creating, changing and erasing a season."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel

from roundkeeper import limits
from roundkeeper.changes import change_record
from roundkeeper.games import registry
from roundkeeper.idempotency import Attempt
from roundkeeper.links import ID_LENGTH, season_folder, season_link, site_path
from roundkeeper.logs import logger
from roundkeeper.matches import tokens
from roundkeeper.matches.channels import ChannelSpec
from roundkeeper.matches.model import Channel
from roundkeeper.refusal import Refused
from roundkeeper.seasons import access, creation, progress, rulings, upkeep
from roundkeeper.seasons.creation import NewSeason
from roundkeeper.seasons.model import Member, Season, SeasonRefused
from roundkeeper.seasons.results import Result
from roundkeeper.seasons.turn import SeasonTurn
from roundkeeper.services import Services
from roundkeeper.store.packing import pack_model
from roundkeeper.store.seasons import Results, StoredSeason, season_key
from roundkeeper.usecases import creating, fixtures, season_forum
from roundkeeper.usecases.issuing import Issued
from roundkeeper.webhooks.addresses import check_channel
from roundkeeper.words import Words

W = TypeVar("W", bound=BaseModel)
KEYS_KEPT = 50


def load(services: Services, season_id: str) -> Season:
    stored = season_key(season_id).read(services.table)
    if stored is None or stored.season is None:
        raise SeasonRefused("not_found", "season")
    return stored.season


def results(services: Services, season: Season) -> list[Result]:
    return [one.result for one in Results(services.table, season.id).read() if one.result]


def preview(
    services: Services,
    attempt: Attempt,
    wanted: NewSeason,
    season_id: str = "",
    earlier: Season | None = None,
) -> Season:
    """The season that the request would make. Refuses one that cannot be played.

    It keeps the forum password of `earlier`, if the forum and the login are the same.
    """
    shared, now = creation.match_settings(wanted), services.clock.now()
    w = Words(shared.language, registry.folder(shared.game))
    titled = shared.model_copy(update={"title": shared.title or w(f"season.format_{wanted.format}")})
    season = creation.blank(season_id, wanted, creating.read_setup(titled), os.urandom(16).hex(), now)
    turn = SeasonTurn(season, attempt.caller, now, attempt.key)
    creation.create(turn, wanted, w)
    if wanted.following is not None or wanted.topics or any(team.topic for team in wanted.teams):
        upkeep.set_forum(turn, upkeep.SeasonForum(following=wanted.following, topics=wanted.topics))
    _check_addresses(services, season, None)
    if earlier and season.following is not None:
        season_forum.check(season, earlier, loopback=services.settings.loopback_webhooks)
    return season


def create_season(services: Services, attempt: Attempt, wanted: NewSeason) -> Season:
    """Create a season. Its id follows from the request and its key, so a repeat finds the same season."""
    caller = attempt.caller
    season_id = tokens.derive(caller.token, "season", attempt.key, attempt.request, length=ID_LENGTH)
    organiser = tokens.digest(caller.token) if caller.role == "host" else None
    return _create(services, attempt, wanted, season_id, organiser)


def next_season_id(services: Services, earlier: Season) -> str:
    """The next season's id. There is only one at a time, since a director need not be an organiser."""
    if earlier.host and not services.records.is_organiser(earlier.host):
        raise Refused("host_revoked")
    season_id = tokens.derive(earlier.salt, "next season", length=ID_LENGTH)
    while (stored := season_key(season_id).read(services.table)) and stored.season is None:
        season_id = tokens.derive(earlier.salt, "next season", season_id, length=ID_LENGTH)  # It was erased.
    return season_id


def create_next(
    services: Services, earlier: Season, attempt: Attempt, wanted: NewSeason, channels: Sequence[Channel]
) -> Season:
    """Create the season that follows `earlier`, taking over `channels` with their secrets."""
    season = _create(
        services, attempt, wanted, next_season_id(services, earlier), earlier.host, channels, earlier
    )
    if issued(services, season, attempt, season.masters[0]) is None:
        raise next_exists(services, season.id)
    return season


def next_exists(services: Services, season_id: str) -> Refused:
    return SeasonRefused(
        "next_exists", "season", url=services.settings.site_url + site_path(season_folder(season_id))
    )


def _create(
    services: Services,
    attempt: Attempt,
    wanted: NewSeason,
    season_id: str,
    organiser: str | None,
    channels: Sequence[Channel] = (),
    earlier: Season | None = None,
) -> Season:
    if season_key(season_id).read(services.table) is None:
        season, now = preview(services, attempt, wanted, season_id, earlier), services.clock.now()
        season.host = organiser
        for channel in channels:
            creation.adopt_channel(season, channel)
        progress.advance(season, now)
        change_record(
            services, season_key(season_id), lambda old: old or StoredSeason(season=season, changed=now)
        )
        logger.info("season created", season=season_id, game=season.setup.game)
    return _follow_up(services, load(services, season_id))


def _follow_up(services: Services, season: Season) -> Season:
    """Pass a change on to the season's matches before answering, so that a replaced link is dead by then."""
    services.hints.send(season_key(season.id).hint)
    fixtures.catch_up(services, season)
    return load(services, season.id)


def _check_addresses(services: Services, season: Season, before: Season | None) -> None:
    loopback = services.settings.loopback_webhooks
    for channel in season.channels:
        if before is None or channel not in before.channels:
            check_channel(channel, loopback=loopback)
    if season.following is not None and (before is None or before.forum_revised != season.forum_revised):
        season_forum.check(season, before, loopback=loopback)


def issued(services: Services, season: Season, attempt: Attempt, member: Member) -> Issued | None:
    """The link that the request gave a member. None if it gave none, or that has been replaced since."""
    token = access.token_for(season, attempt.caller, attempt.key, member)
    if tokens.digest(token) != member.link:
        return None
    is_master = any(member is master for master in season.masters)
    return Issued(token, services.settings.site_url + season_link(season.id, token, is_master=is_master))


def _key(attempt: Attempt) -> str:
    return f"{attempt.key_digest} {attempt.request}"


def is_repeat(season: Season, attempt: Attempt) -> bool:
    return _key(attempt) in season.keys


@dataclass(frozen=True)
class SeasonUseCase(Generic[W]):
    """A director's command, and the model of what it is asked."""

    wanted: type[W]
    command: Callable[[SeasonTurn, W], None]

    def __call__(self, services: Services, season_id: str, attempt: Attempt, wanted: W) -> Season:
        def run(season: Season) -> None:
            if is_repeat(season, attempt):
                return
            if any(used.startswith(attempt.key_digest) for used in season.keys):
                raise Refused("key_reused")
            caller, before = attempt.caller, season.model_copy(deep=True)
            if caller.role != "operator" and access.current(season, caller) != caller:
                raise Refused("bad_token")
            self.command(SeasonTurn(season, caller, services.clock.now(), attempt.key), wanted)
            if len(pack_model(season)) > limits.SEASON_BYTES:
                raise SeasonRefused("log_full", "season")
            _check_addresses(services, season, before)
            season.keys = [*season.keys, _key(attempt)][-KEYS_KEPT:]

        stored, _ = fixtures.hear_and_change(services, season_id, run)
        if stored is None or stored.season is None:
            raise SeasonRefused("not_found", "season")
        return _follow_up(services, stored.season)


move = SeasonUseCase(rulings.FixtureMove, rulings.move)
award = SeasonUseCase(rulings.Award, rulings.award)
replay = SeasonUseCase(rulings.OnFixture, rulings.replay)
withdraw = SeasonUseCase(rulings.OnTeam, rulings.withdraw)
crown = SeasonUseCase(rulings.OnTeam, rulings.crown)
set_roster = SeasonUseCase(rulings.NewRoster, rulings.set_roster)
set_days_off = SeasonUseCase(rulings.SeasonDaysOff, rulings.set_days_off)

reissue = SeasonUseCase(upkeep.SeasonReissue, upkeep.reissue)
add_master = SeasonUseCase(upkeep.SeasonMaster, upkeep.add_master)
remove_master = SeasonUseCase(upkeep.SeasonMaster, upkeep.remove_master)
add_channel = SeasonUseCase(ChannelSpec, upkeep.add_channel)
remove_channel = SeasonUseCase(upkeep.SeasonChannel, upkeep.remove_channel)
set_forum = SeasonUseCase(upkeep.SeasonForum, upkeep.set_forum)


def erase_season(services: Services, season_id: str) -> None:
    """Erase a season and its matches. They are gone at once; the workers then delete what is left."""

    def bury(stored: StoredSeason | None) -> StoredSeason | None:
        if stored is None or stored.season is None:
            return None
        now = services.clock.now()
        return StoredSeason(changed=now, wipe_at=now, doomed=[one.id for one in stored.season.matches()])

    stored = change_record(services, season_key(season_id), bury)
    logger.info("season erased", season=season_id)
    services.hints.send(season_key(season_id).hint)
    fixtures.erase_matches(services, stored.doomed if stored else [])
