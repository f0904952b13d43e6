"""The one place where the server's services are put together."""

import shutil

from roundkeeper.clock import Clock
from roundkeeper.server.clock import ServerClock
from roundkeeper.server.folder import Folder
from roundkeeper.server.site import SqliteSite
from roundkeeper.server.table import SqliteTable
from roundkeeper.services import Machine, Services
from roundkeeper.settings import Settings
from roundkeeper.store.ports import Hint, Hints

PRACTICE_MATCHES = 200
ADDRESS = "site_url"
"""The setting that keeps the address at which the folder was last served."""
HELD = "held "
"""Before a match's id, the setting that keeps its chats silent. Its value is the address of its backup."""
BOT = "the bot"
"""In place of a match's id there: the personal bot stays off."""


class NoWorker(Hints):
    """Hints that go nowhere, for the operator's commands. What is due waits until the folder is served."""

    def send(self, *hints: Hint) -> None:
        pass


def folder_services(folder: Folder, settings: Settings, clock: Clock | None = None) -> Services:
    site = SqliteSite(folder.database, settings.imprint)

    def machine() -> Machine:
        return Machine(shutil.disk_usage(folder.path).free, folder.last_backup())

    table = SqliteTable(folder.database)
    return Services(settings, table, site, NoWorker(), clock or ServerClock(), machine=machine)
