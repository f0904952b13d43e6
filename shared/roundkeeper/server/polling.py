"""The bot on one server: Telegram is asked for its updates, so it never has to reach the site."""

import time
from contextlib import suppress
from threading import Event

from roundkeeper.chatbot import clients
from roundkeeper.chatbot.messenger import CallFailed
from roundkeeper.chatbot.telegram import Telegram
from roundkeeper.logs import log_failure, logger
from roundkeeper.refusal import Refused
from roundkeeper.services import Services
from roundkeeper.store.ports import StoreError
from roundkeeper.usecases.chatbot.conversation import hear

POLL_SECONDS = 25
SHORTEST_SECONDS = 0.2
"""Between two empty polls, in case a proxy answers at once."""
FIRST_RETRY, LAST_RETRY = 1, 30
"""Telegram keeps a press for only 150 seconds."""
AWAITED_SECONDS = 10


class Poller:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._offset: int | None = None
        self._idle = Event()
        self._idle.set()

    def run(self, stopped: Event) -> None:
        retry = FIRST_RETRY
        while not stopped.is_set():
            began = time.monotonic()
            try:
                has_news = self.poll(POLL_SECONDS, stopped)
            except Exception as error:
                outcome = error.outcome if isinstance(error, CallFailed) else None
                if outcome:
                    logger.warning("Telegram was not read", cause=outcome.cause, code=outcome.code)
                else:
                    log_failure("Telegram's updates were not taken", error)
                stopped.wait(max(retry, outcome.wait if outcome else 0))
                retry = min(LAST_RETRY, retry * 2)
            else:
                retry = FIRST_RETRY
                stopped.wait(0 if has_news else began + SHORTEST_SECONDS - time.monotonic())

    def poll(self, seconds: int = 0, stopped: Event | None = None) -> bool:
        """Take one batch. An update that meets a failing store is left for the next. False if none came."""
        services = self._services
        telegram = clients.client(services, "telegram")
        assert isinstance(telegram, Telegram)
        found = telegram.poll(self._offset, seconds)
        if stopped and stopped.is_set():
            return False
        self._idle.clear()
        try:
            # All before it are confirmed now, and after a quiet week ids start anew, perhaps lower.
            arrival, self._offset = services.clock.arrival(services.clock.wall()), None
            for raw in found:
                try:
                    if update := telegram.read(raw):
                        hear(services, update, arrival)
                except Exception as error:
                    is_busy = isinstance(error, Refused) and error.code in ("busy", "unavailable")
                    if is_busy or isinstance(error, StoreError):
                        raise
                    log_failure("an update was given up", error)
                self._offset = raw["update_id"] + 1
        finally:
            self._idle.set()
        return bool(found)

    def await_updates(self) -> None:
        """Wait until the updates that have arrived are taken, since one may confirm a move in time."""
        self._idle.wait(AWAITED_SECONDS)

    def set_up(self, stopped: Event) -> None:
        """Set each messenger up when the server starts.

        What fails is tried again when someone asks for a code, and `doctor` names it.
        """
        for name in self._services.settings.bot.messengers:
            with suppress(CallFailed, StoreError):
                clients.set_up(self._services, clients.client(self._services, name))
