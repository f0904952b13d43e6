"""The season's worker: takes in results, creates the matches that are due, and publishes."""

from roundkeeper.changes import change_record
from roundkeeper.chatbot import records as bot
from roundkeeper.links import season_folder, season_in, site_path
from roundkeeper.reports import season_notices, season_site
from roundkeeper.seasons.model import Season
from roundkeeper.services import Services
from roundkeeper.store.deliveries import SeasonChats
from roundkeeper.store.overview import Need, Row
from roundkeeper.store.ports import Hint, Page
from roundkeeper.store.seasons import SEASON, Heard, Results, StoredSeason, season_key
from roundkeeper.usecases import fixtures
from roundkeeper.workers.referee import SECOND_WIPE


def serve(services: Services, hint: Hint) -> None:
    """Take in a season's results, create or update its matches, and publish it.

    Every step is harmless to repeat, and the records stay due until the last one is done.
    """
    season_id = season_in(hint.pk)
    stored, heard = fixtures.hear_and_change(services, season_id)
    if stored and stored.season is None:
        return _wipe(services, season_id, stored)
    if stored and (season := stored.season):
        fixtures.catch_up(services, season)
        if stored.published < season.revision:
            _publish(services, season, stored.told, heard)
    for one in heard:
        if one.is_due:
            Results(services.table, season_id).settle(one)
    return None


def _publish(services: Services, season: Season, told: int, heard: list[Heard]) -> None:
    put_pages(services, season, heard)
    bot.wake_season(services, season.id)
    if season.channels:
        notices = season_notices.notices(season, services.settings.site_url, told)
        services.hints.send(
            *services.deliveries.post(
                SeasonChats(season_folder(season.id), season.channels), notices, services.clock.now()
            )
        )

    def note(stored: StoredSeason | None) -> StoredSeason | None:
        if stored and stored.season:
            stored.published = max(stored.published, season.revision)
            stored.told = max(stored.told, len(season.events))
        return stored

    latest = change_record(services, season_key(season.id), note)
    if latest and latest.season is None:
        _forget(services, season.id)


def put_pages(services: Services, season: Season, heard: list[Heard], only: str | None = None) -> int:
    """Write the season's pages, or `only` one of them, and give their number."""
    pages = season_site.Pages(season, [one.result for one in heard if one.result], services.settings)
    names = [name for name in season_site.NAMES if only in (None, name)]
    for name in names:
        services.site.publish(season_folder(season.id), season.revision, Page(name, pages.make(name)))
    if only is None:
        services.overview.put(_row(season), season.revision)
    return len(names)


def _row(season: Season) -> Row:
    """The season's row in the overview."""
    waiting = [one for one in season.fixtures if one.waits]
    needs = [Need(words=f"season.waits_{cause}") for cause in dict.fromkeys(one.waits for one in waiting)]
    if season.contenders:
        teams = ", ".join(season.teams[team].name for team in season.contenders)
        needs.append(Need(words="season.waits_shared", details={"teams": teams}))
    return Row(
        kind="season",
        address=site_path(season_folder(season.id)),
        owner=season.host,
        status=season.status,
        needs=needs,
        **season.model_dump(include={"id", "created"}),
        **season.setup.model_dump(include={"title", "game", "listed", "language"}),
        champion=season.name(season.champion),
    )


def rebuild_season(services: Services, season_id: str, only: str | None = None) -> int | None:
    """Write a season's pages anew, and tell no channel. None if there is no such season."""
    stored = season_key(season_id).read(services.table)
    if stored is None or stored.season is None:
        return None
    if only is None:
        bot.rebuild(services, season_folder(season_id))
    return put_pages(services, stored.season, list(Results(services.table, season_id).read()), only)


def _forget(services: Services, season_id: str) -> None:
    services.site.erase(season_folder(season_id))
    services.overview.forget(season_id)
    bot.forget(services, season_folder(season_id))


def _wipe(services: Services, season_id: str, stored: StoredSeason) -> None:
    """Delete all that an erased season left beside its tombstone, and again once no worker holds it."""
    folder, again = season_folder(season_id), stored.changed + SECOND_WIPE
    fixtures.erase_matches(services, stored.doomed)
    _forget(services, season_id)
    for item in services.table.query(folder):
        if item["sk"] != SEASON:
            services.table.delete(folder, item["sk"])
    wipe_at = again if services.clock.now() < again else None
    change_record(
        services, season_key(season_id), lambda old: old and old.model_copy(update={"wipe_at": wipe_at})
    )
