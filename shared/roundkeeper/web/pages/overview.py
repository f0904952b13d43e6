"""The overview's values, for the operator's page and for an organiser's."""

from typing import Any

from roundkeeper.games import registry
from roundkeeper.matches.model import Match
from roundkeeper.reports.season_wording import SeasonWording
from roundkeeper.reports.wording import Wording
from roundkeeper.usecases.overview import listing
from roundkeeper.web.call import Call
from roundkeeper.words import Words

HOUR = 3600
SCANT_ROOM_BYTES = 500_000_000
STALE_BACKUP_HOURS = 36
"""A nightly backup that is older has missed a night."""


def values(call: Call, owner: str | None, start: str = "") -> dict[str, Any]:
    """What `pages/overview.html` needs. `owner` and `start` are as for `listing`."""
    services, language = call.services, call.words.language
    organisers = {} if owner else services.records.organisers()

    def wording(match: Match) -> Wording:
        return Wording(match, "", language)

    return {
        "listing": listing(services, owner, start[:40]),
        "is_later_page": bool(start),
        "owners": {digest: about["name"] for digest, about in organisers.items()},
        "game_words": {name: Words(language, registry.folder(name)) for name in registry.names()},
        "wording_of": wording,
        "headline_of": lambda season: SeasonWording(season, "", language).headline,
        "machine": [] if owner else _machine(call),
    }


def _machine(call: Call) -> list[tuple[str, bool]]:
    """Sentences on the server's disk and backup, each with whether it is a warning."""
    if call.services.machine is None:
        return []
    machine, w = call.services.machine(), call.words
    is_full = machine.free_bytes < SCANT_ROOM_BYTES
    gigabytes = f"{machine.free_bytes / 1e9:.{2 if is_full else 1}f}".replace(
        ".", w("overview.decimal_point")
    )
    disk = w("overview.disk", gigabytes=gigabytes), is_full
    if machine.last_backup is None:
        return [disk, (w("overview.no_backup"), True)]
    hours = max(0, int(call.services.clock.wall() - machine.last_backup) // HOUR)
    age = w("overview.hours_ago", n=hours) if hours < 48 else w("overview.days_ago", n=hours // 24)
    backup = w("overview.backup", age=age if hours else w("overview.just_now"))
    return [disk, (backup, hours >= STALE_BACKUP_HOURS)]
