"""What `doctor` checks: the steps of one short match, in order."""

import re
from collections.abc import Callable

from urllib3 import BaseHTTPResponse

from roundkeeper.cli.remote import Fault, Remote
from roundkeeper.clock import Clock
from roundkeeper.models import Json
from roundkeeper.times import read_time, stamp

WAIT_SECONDS = 30
"""Seconds for what should take a few, cold starts and CloudFront's cache included."""
SOON_SECONDS = 5
SKEW_SECONDS = 120
LOCAL_CLOCK = "/_local/clock"
SECURITY_HEADERS = {
    "content-security-policy": "default-src 'none'",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
}
THROWER, TARGET = "Doctor", "Patient"
MATCH = {
    "game": "snowball",
    "title": "roundkeeper doctor",
    "language": "en",
    "pace": "chat",
    "round_minutes": 1,
    "teams": [{"players": [{"nick": THROWER}]}, {"players": [{"nick": TARGET}]}],
}


class Checkup:
    """Each public method is a step, and raises `Fault` if it finds something wrong."""

    def __init__(self, remote: Remote, token: str, clock: Clock) -> None:
        self._remote = remote
        self._token = token
        self._clock = clock
        self._stands = False
        self._ahead = 0.0
        """How far the stack's clock is ahead of this machine's."""
        self.created: Json = {}

    def reach(self) -> None:
        if b"roundkeeper" not in self._remote.expect("GET", "/api/openapi.json").data:
            raise Fault("foreign")
        self._stands = self._remote.send("GET", LOCAL_CLOCK).status == 405

    def front(self) -> None:
        page = self._remote.expect("GET", "/")
        self._check_page(page)
        for address in re.findall(r'"(/static/[^"]+)"', page.data.decode(errors="replace")):
            if "immutable" not in self._remote.expect("GET", address).headers.get("cache-control", ""):
                raise Fault("static", address=address)

    def create(self) -> None:
        self.created = self._remote.data("POST", "/api/matches", self._token, MATCH)

    def form(self) -> None:
        page = self._remote.expect("GET", self.created["players"][THROWER]["link"])
        self._check_page(page)
        if "no-store" not in page.headers.get("cache-control", ""):
            raise Fault("header", name="cache-control", wanted="no-store")

    def post(self) -> None:
        token = self.created["players"][THROWER]["token"]
        receipt = self._remote.data("POST", self._api("/rounds/1/posts"), token, {"attack": TARGET})
        self._ahead = read_time(receipt["at"]) - self._clock.wall()

    def time(self) -> None:
        if abs(self._ahead) > SKEW_SECONDS and not self._stands:
            raise Fault("skew", seconds=round(abs(self._ahead)))

    def deadline(self) -> None:
        """Check that a deadline just set closes its round, by a delayed message and not the sweep."""
        self._rule("PUT", "/deadline", deadline=stamp(self._now() + SOON_SECONDS))
        self._await_round("1", "no_referee")

    def pages(self) -> None:
        for name in ("rounds/1.json", "rounds/1.bbcode.txt", "rounds/1.html", ""):
            self._await_page(self._site(name))
        # CloudFront compresses only when it can.
        self._check_page(self._get(self._site()), is_compressed=False)

    def sweep(self) -> None:
        """Check that the sweep closes the second round, whose deadline nothing else can find."""
        self._await_round("2", "no_sweep")

    def bots(self) -> Json:
        """Not a step: how the bot is in each messenger that the site has. An older stack has none."""
        if (answer := self._remote.send("POST", "/api/bot?lang=en", self._token)).status in (404, 405):
            return {}
        if answer.status != 200:
            raise Fault("no_bot_check", status=answer.status)
        return {name: health for name, health in answer.json().items() if health}

    def finish(self) -> None:
        self._rule("POST", "/forfeit", team="b")
        self._remote.data("GET", self._api("/export"))
        # The index is the last page that the referee writes. Erasing should not have to race with it.
        self._await(lambda: b"summary.html" in self._get(self._site()).data, Fault("unfinished"))

    def erase(self) -> None:
        self._remote.expect("DELETE", self._api(), self._token)
        match, self.created = self.created["id"], {}
        self._await(lambda: self._get(f"/m/{match}/").status == 404, Fault("not_erased", match=match))

    def _check_page(self, page: BaseHTTPResponse, *, is_compressed: bool = True) -> None:
        over_tls = {"strict-transport-security": "max-age"} if self._remote.origin.startswith("https") else {}
        packed = {"content-encoding": "gzip"} if is_compressed else {}
        for name, wanted in (SECURITY_HEADERS | over_tls | packed).items():
            if wanted not in page.headers.get(name, ""):
                raise Fault("header", name=name, wanted=wanted)

    def _await_round(self, phase: str, otherwise: str) -> None:
        view = self._remote.data("GET", self._api())
        if phase in view["resolved"]:
            return
        if self._stands:
            self._remote.expect("POST", LOCAL_CLOCK, body={"now": view["deadline"]})
            self._ahead = read_time(view["deadline"]) - self._clock.wall()
        self._clock.sleep(max(0, read_time(view["deadline"]) - self._now()))
        self._await(lambda: phase in self._remote.data("GET", self._api())["resolved"], Fault(otherwise))

    def _await_page(self, path: str) -> None:
        """Wait until the site itself has the page. The api's stand-in is told apart by having no ETag."""
        self._await(lambda: "etag" in self._get(path).headers, Fault("unpublished", path=path))

    def _await(self, holds: Callable[[], bool], otherwise: Fault) -> None:
        give_up = self._clock.wall() + WAIT_SECONDS
        while not holds():
            if self._clock.wall() > give_up:
                raise otherwise
            self._clock.sleep(0.5)

    def _now(self) -> float:
        return self._clock.wall() + self._ahead

    def _api(self, rest: str = "") -> str:
        return f"/api/matches/{self.created['id']}{rest}"

    def _site(self, name: str = "") -> str:
        return f"/m/{self.created['id']}/{name}"

    def _get(self, path: str) -> BaseHTTPResponse:
        return self._remote.send("GET", path)

    def _rule(self, method: str, rest: str, **body: str) -> None:
        self._remote.expect(method, self._api(rest), self.created["master"]["token"], body)
