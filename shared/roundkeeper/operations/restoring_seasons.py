"""Putting a backup's seasons into a host. It runs after the matches, or a season would create them anew."""

from collections.abc import Collection
from contextlib import suppress
from typing import Literal

from roundkeeper.chatbot.records import BINDING
from roundkeeper.families import is_readable
from roundkeeper.links import season_folder
from roundkeeper.services import Services
from roundkeeper.store.conditions import NEW, Is
from roundkeeper.store.packing import due_at, pack_model
from roundkeeper.store.ports import Changes, Damaged, Table
from roundkeeper.store.seasons import RESULT, SEASON, Results, StoredSeason, season_key
from roundkeeper.usecases.seasons import erase_season
from roundkeeper.workers.season import rebuild_season

Outcome = Literal["restored", "same", "newer", "erased", "stays_erased"]
"""Each is worded as `operations.season_NAME`."""


def has_chats(backup: Table, season_id: str) -> bool:
    """Whether the season has channels, follows a forum, or has a chat bound to the bot."""
    saved = season_key(season_id).read(backup)
    season, is_bound = saved and saved.season, any(backup.query(season_folder(season_id), BINDING))
    return bool(season and (season.channels or season.following is not None or is_bound))


def restore_season(
    services: Services, backup: Table, season_id: str, saved_matches: Collection[str], *, overwrite: bool
) -> Outcome:
    """Restore one season. Raises `Damaged` if the backup's record is unreadable.

    A stored season that is damaged is replaced.
    """
    key, table, folder = season_key(season_id), services.table, season_folder(season_id)
    saved, present, version = key.load(backup), None, 0
    with suppress(Damaged):
        found = key.load(table)
        present, version = found.record, found.version
    assert saved.record
    if present and (present.season is None or saved.record.season is None):
        erase_season(services, season_id)
        return "erased" if present.season else "stays_erased"
    if present and version >= saved.version and (present == saved.record or not overwrite):
        rebuild_season(services, season_id)
        return "same" if present == saved.record else "newer"
    for played in saved.record.season.matches() if saved.record.season else ():
        if played.id not in saved_matches and services.matches.load(played.id) is None:
            played.synced, played.version = None, 0  # It was created while the backup was being read.
    for record in filter(is_readable, backup.query(folder)):
        if record["sk"] != SEASON:
            is_no_older = NEW | Is("version", "<=", record.get("version", 0))
            table.put(record, is_no_older if record["sk"].startswith(RESULT) or not overwrite else None)
    services.site.erase(folder)
    services.overview.forget(season_id)
    whole: Changes = {
        "pk": folder,
        "sk": SEASON,
        "version": max(saved.version, version + 1),
        "body": pack_model(saved.record),
    }
    table.put({**whole, **due_at(folder, _due(services, saved.record))})
    rebuild_season(services, season_id)
    return "restored" if saved.record.season else "stays_erased"


def _due(services: Services, stored: StoredSeason) -> float | None:
    """When a restored season is due: at once if the backup has results that it has yet to take in."""
    if season := stored.season:
        known = {played.id: played.version for played in season.matches()}
        results = (one.result for one in Results(services.table, season.id).read())
        if any(one and one.version > known.get(one.match, one.version) for one in results):
            return stored.changed
    return stored.due()
