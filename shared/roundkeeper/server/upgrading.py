"""What a folder of an earlier release needs once, before it is served."""

from roundkeeper.links import site_path
from roundkeeper.server.folder import Folder
from roundkeeper.services import Services
from roundkeeper.store.matches import Stored
from roundkeeper.store.overview import Row
from roundkeeper.store.packing import NewerFormat
from roundkeeper.store.ports import MATCH, Damaged

INDEXED = "overview"
"""The setting that says that every match has its row in the overview."""


def fill_overview(folder: Folder, services: Services) -> None:
    """Give every match a row in the overview, once. An unreadable one gets a row too, to be noticed."""
    if folder.settings(INDEXED):
        return
    for item in (one for one in services.table.scan() if one["sk"] == MATCH):
        try:
            if match := Stored.read(item).match:
                services.overview.put_match(match)
        except (Damaged, NewerFormat):
            known = {"id": item["pk"], "title": item["pk"], "address": site_path(item["pk"])}
            services.overview.put(Row(kind="match", game="", status="open", created=0, **known), 0)
    folder.keep(INDEXED, "filled")
