"""What a site has lost since its last good backup. The site cannot tell, so the earlier file is asked."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from roundkeeper.operations.backup import head_of, match_versions
from roundkeeper.operations.target import UNSERVED, Target
from roundkeeper.store.ports import MATCH, Damaged


@dataclass(frozen=True)
class Loss:
    match: str
    is_gone: bool
    """Otherwise it is back at an earlier version."""
    backup: Path
    """The file that still has it."""


def source_of(target: Target) -> str:
    """The data folder's path, or "". A backup notes it, since a replaced database may lack the address."""
    return str(target.folder.path.resolve()) if target.folder else ""


def losses(target: Target, backups: Path) -> list[Loss]:
    """The matches that are gone or have gone back, against the site's latest good backup in `backups`."""
    if (earlier := _latest(target, backups)) is None:
        return []
    found = []
    for match, version in match_versions(earlier).items():
        with suppress(Damaged):  # The backup names a damaged match anyway.
            item = target.services.table.get(match, MATCH)
            # An erased match leaves a tombstone, whose version is below zero.
            if item is None or 0 <= item.get("version", version) < version:
                found.append(Loss(match, item is None, earlier))
    return found


def _latest(target: Target, backups: Path) -> Path | None:
    url, source = target.services.settings.site_url, source_of(target)
    ours = []
    for path in filter(Path.is_file, backups.glob("*")):
        if (head := head_of(path)) and not head.get("lost"):
            has_our_address = url not in ("", UNSERVED) and head.get("site_url") == url
            if has_our_address or (source and head.get("source") == source):
                ours.append((str(head.get("made")), path.stat().st_mtime_ns, path))
    return max(ours)[-1] if ours else None
