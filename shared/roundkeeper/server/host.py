"""The whole service in one process, on a data folder."""

import gc
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from threading import Event, Thread
from typing import Self

from roundkeeper import jobs
from roundkeeper.clock import Clock
from roundkeeper.following import turns
from roundkeeper.links import season_folder, season_in, season_of
from roundkeeper.logs import log_failure
from roundkeeper.pacing import pausing
from roundkeeper.refusal import Refused
from roundkeeper.server import control, files, polling
from roundkeeper.server.clock import ManualClock
from roundkeeper.server.folder import Folder
from roundkeeper.server.lanes import AWAITED, OPEN_TO_STRANGERS, Allowance, lane_of
from roundkeeper.server.listener import Listener
from roundkeeper.server.refusal import ServerRefused
from roundkeeper.server.site import SqliteSite
from roundkeeper.server.upgrading import fill_overview
from roundkeeper.server.watchdog import Watchdog
from roundkeeper.server.wiring import ADDRESS, BOT, HELD, folder_services
from roundkeeper.server.worker import Worker
from roundkeeper.services import Hung
from roundkeeper.settings import Settings
from roundkeeper.store.ports import Damaged, Hint, StoreError
from roundkeeper.web import app, problems
from roundkeeper.web.call import Call
from roundkeeper.web.http import Request, Response
from roundkeeper.workers import publishing, season

GARBAGE_OBJECTS = 1000
LINGER_SECONDS = 2
"""For which running work is awaited where nothing depends on its finishing."""


def _reaches_out(hint: Hint) -> bool:
    job = jobs.job_of(hint)
    return job is not None and job.reaches_out


class Held(set[str]):
    """The match ids and season folders whose chats are kept silent. A season includes all its matches."""

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or super().__contains__(season_folder(season_of(str(name))))


class Host:
    """The running service: its api, pages and workers. Nothing runs by itself until `start`.

    Without loopback webhooks the server is a public one.
    """

    def __init__(self, folder: Folder, settings: Settings, clock: Clock | None = None) -> None:
        services = folder_services(folder, settings, clock)
        self._folder = folder
        self._site = SqliteSite(folder.database, settings.imprint)
        is_public = not settings.loopback_webhooks
        self.held = Held(
            match
            for match, address in folder.settings(HELD).items()
            if not (is_public and address == settings.site_url)
        )
        """Restored matches whose chats are kept silent, since this may be only a copy of their site."""
        self.worker = Worker(services.table, services.clock, self._serve, self._is_held)
        settings = replace(settings, bot=replace(settings.bot, is_held=BOT in self.held))
        self.held.discard(BOT)
        self.services = replace(services, settings=settings, hints=self.worker, held=self.held)
        self.poller = polling.Poller(self.services)
        self._allowances = {lane: Allowance() for lane in OPEN_TO_STRANGERS if is_public}
        self._watchdog, self._stopped = Watchdog(), Event()
        self._listener: Listener | None = None
        # On a full disk the server still starts, so that pages can be read.
        try:
            with suppress(StoreError):
                folder.keep(ADDRESS, settings.site_url)
                self._drop_leases()
                with suppress(Damaged):
                    fill_overview(folder, self.services)
        except Damaged:
            # Without the due index no round would ever close.
            raise ServerRefused("folder_damaged", path=folder.path) from None

    def _drop_leases(self) -> None:
        """Free all leases at start-up: whoever held one died with the last process."""
        table = self.services.table
        for due in table.due(self.services.clock.now()):
            with suppress(Damaged):
                if "lease" in (table.get(due["pk"], due["sk"]) or {}):
                    table.update(due["pk"], due["sk"], {"lease": None})
        turns.end_all(self.services)

    def start(self, listener: Listener | None) -> None:
        """Start the background threads. No round closes before the listener's arrived posts are answered."""
        self._listener = listener
        loops: list[Callable[[Event], None]] = [
            self.worker.run,
            self._watchdog.run,
            self._folder.keep_file_whole,
        ]
        messengers = self.services.settings.bot.messengers
        loops += [self.poller.set_up] * bool(messengers) + [self.poller.run] * ("telegram" in messengers)
        for loop in loops:
            Thread(target=loop, args=[self._stopped], name=loop.__qualname__, daemon=True).start()

    def _is_held(self, hint: Hint) -> bool:
        return self._stopped.is_set() or (_reaches_out(hint) and hint.pk in self.held)

    def _serve(self, hint: Hint) -> None:
        if _reaches_out(hint):
            return jobs.serve(self.services, hint)

        def hung(record: Callable[[], None]) -> None:
            record()
            self.worker.give_up_on(hint)

        services = replace(self.services, watch=lambda record: self._watchdog.watch(lambda: hung(record)))
        if self._listener:
            self._listener.give_way(hint.pk)
            services.await_posts = self._await_posts
        with self._behind_posts():
            return jobs.serve(services, hint)

    def _await_posts(self, match_id: str) -> None:
        assert self._listener
        self._listener.await_posts(match_id)
        self.poller.await_updates()

    @contextmanager
    def _behind_posts(self) -> Iterator[None]:
        """Run work that draws pages so that it pauses for posts, and collect its garbage afterwards.

        A template leaves its values in a cycle. Collecting those of several pages at once would stop all
        threads for longer than a post takes.
        """
        pause = self._listener.pause() if self._listener else None
        with pausing(pause):
            yield
        if pause and gc.get_count()[0] > GARBAGE_OBJECTS:
            pause()
            gc.collect(0)

    def answer(self, request: Request) -> Response:
        if request.path == control.PATH and isinstance(self.services.clock, ManualClock):
            return control.answer(request, self.move_clock)
        if request.path.startswith("/m/") and (page := files.with_index(request) or self._page(request)):
            return page
        lane, match = lane_of(request.method, request.path, has_bearer=bool(request.bearer))
        allowance = self._allowances.get(lane)
        try:
            with (
                allowance.spent() if allowance else nullcontext(),
                nullcontext() if lane in AWAITED else self._behind_posts(),
                self._watchdog.watch(),
            ):
                return app.handle(request, self.services)
        except Refused as refused:
            return problems.answer(Call(request, self.services, request.stamped), refused)
        except Hung as error:
            log_failure("a request hung", error, match=match)
            return problems.answer(Call(request, self.services, request.stamped), Refused("unavailable"))

    def _page(self, request: Request) -> Response | None:
        """Answer with a published page, or None. One written for another address or site name is redone."""
        found = files.find(self._site, request)
        if found and found[2].address != self.services.settings.imprint:
            try:
                with self._watchdog.watch():
                    if season_id := season_in(found[0]):
                        season.rebuild_season(self.services, season_id, only=found[1])
                    else:
                        publishing.rebuild_match(self.services, found[0], only=found[1])
            except (Exception, Hung) as error:
                log_failure("a page was not moved to the new address", error, match=found[0])
                return None
            found = files.find(self._site, request)
        with suppress(OSError, EOFError, TypeError, zlib.error):  # The api makes a damaged page anew.
            return files.answer(request, *found[1:]) if found else None
        return None

    def move_clock(self, to: float, run: bool = True) -> float:
        """Move a manual clock and, if `run`, do all that is then due. Gives the time that it shows."""
        clock = self.services.clock
        assert isinstance(clock, ManualClock)
        if not run:
            # Else the hint of an earlier post could meet the new time, and resolve the round after all.
            self.worker.drain(LINGER_SECONDS)
        clock.move(to)
        if run:
            self.worker.catch_up()
        return clock.now()

    def close(self) -> None:
        self._stopped.set()
        self.worker.finish(LINGER_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
