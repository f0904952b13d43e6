"""Getting pages from an address that a master chose, through the guard that webhooks have."""

import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from http.client import HTTPResponse
from math import inf
from urllib.parse import urlencode, urljoin

from w3lib.encoding import html_to_unicode

from roundkeeper.refusal import Refused
from roundkeeper.threads.posts import ThreadRefused
from roundkeeper.webhooks.addresses import Target, looks_public
from roundkeeper.webhooks.transport import NoAnswer, Transport

TOTAL_SECONDS = 15.0
REQUEST_SECONDS = 10.0
PAUSE_SECONDS = 0.5
MOST_REQUESTS = 20
MOST_REDIRECTS = 5
MOST_COOKIES = 12
PAGE_BYTES = 2_000_000
TOTAL_BYTES = 6_000_000
LONGEST_ADDRESS = 500
_REDIRECTS = (301, 302, 303, 307, 308)
_FORM = {"Content-Type": "application/x-www-form-urlencoded"}
_COOKIE = re.compile(r" *([\w.-]{1,80})=([!-:<-~]{0,500}) *(?:;|$)", re.ASCII)


@dataclass(frozen=True)
class Page:
    url: str
    """Where the redirects led."""
    body: bytes
    charset: str | None

    @property
    def text(self) -> str:
        """Decoded as a browser would: by its byte order mark, the header, or the charset that it declares."""
        return html_to_unicode(f"charset={self.charset}", self.body)[1]


def checked_address(typed: str, *, loopback: bool) -> str:
    """The address as it is fetched. Old forums are still linked to with `http`, but only HTTPS is used."""
    url = typed.strip().partition("#")[0]
    url = url if "://" in url else f"https://{url}"
    try:
        target = Target.read(url)
    except Refused:
        raise ThreadRefused("bad_url") from None
    if len(url) > LONGEST_ADDRESS:
        raise ThreadRefused("bad_url")
    if loopback and target.on_loopback:
        return url
    if not looks_public(target.host):
        raise ThreadRefused("not_public")
    return re.sub("(?i)^http:", "https:", url)


@dataclass
class Visitor:
    """Our session on one forum: its cookies, which go to no other address."""

    forum: str = ""
    """The address of the forum's folder."""
    cookies: dict[str, str] = field(default_factory=dict, repr=False)

    def headers(self, url: str) -> dict[str, str]:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookies} if cookies and self._is_own(url) else {}

    def note(self, url: str, response: HTTPResponse) -> None:
        for header in response.headers.get_all("Set-Cookie", []) if self._is_own(url) else ():
            found = _COOKIE.match(header)
            if found and (found[1] in self.cookies or len(self.cookies) < MOST_COOKIES):
                self.cookies[found[1]] = found[2]

    def _is_own(self, url: str) -> bool:
        return bool(self.forum) and url.startswith(self.forum)


class Downloads:
    """All the requests of one reading, which share their limits, and leave a pause between them."""

    def __init__(
        self,
        transport: Transport,
        seconds: float | None = None,
        requests: int = MOST_REQUESTS,
        rested: float = inf,
    ) -> None:
        """`rested` is how long ago the forum last answered us."""
        self.visitor = Visitor()
        self.has_answer = False
        self._transport = transport
        self._end = time.monotonic() + (TOTAL_SECONDS if seconds is None else seconds)
        self._answered = time.monotonic() - max(0, rested)
        self._requests_left, self._bytes_left = requests, TOTAL_BYTES

    @property
    def rested(self) -> float:
        return time.monotonic() - self._answered

    def get(self, url: str) -> Page:
        for _ in range(MOST_REDIRECTS):
            if isinstance(answer := self._call(url), Page):
                return answer
            url = answer
        raise ThreadRefused("no_answer", "redirects")

    def send(self, url: str, fields: Mapping[str, str], encoding: str = "utf-8") -> Page | None:
        """Send a form. None for a redirect, which is not followed: a form may hold a password."""
        body = urlencode(fields, encoding=encoding, errors="xmlcharrefreplace").encode()
        answer = self._call(url, body)
        return answer if isinstance(answer, Page) else None

    def _call(self, url: str, form: bytes | None = None) -> Page | str:
        """The page, or the address to which it redirects."""
        url = checked_address(url, loopback=self._transport.loopback)
        if not self._requests_left:
            raise ThreadRefused("no_answer", "size")
        self._requests_left -= 1
        headers = self.visitor.headers(url) | ({} if form is None else _FORM)
        time.sleep(max(0, PAUSE_SECONDS - self.rested))
        end = min(self._end, time.monotonic() + REQUEST_SECONDS)
        try:
            with self._transport.call("GET" if form is None else "POST", url, headers, form, end) as response:
                self.has_answer = True
                self.visitor.note(url, response)
                if response.status in _REDIRECTS:
                    return urljoin(url, response.getheader("Location", ""))
                return Page(url, self._body(response, end), response.headers.get_content_charset())
        except NoAnswer as failure:
            if failure.cause == "not_public":
                raise ThreadRefused("not_public") from None
            raise ThreadRefused("no_answer", failure.cause) from None
        except ValueError:
            raise ThreadRefused("bad_url") from None
        finally:
            self._answered = time.monotonic()

    def _body(self, response: HTTPResponse, end: float) -> bytes:
        if response.status in (401, 403):
            raise ThreadRefused("closed")
        if response.status != 200:
            raise ThreadRefused("no_answer", "status", status=response.status)
        most = min(PAGE_BYTES, self._bytes_left)
        body = response.read(most + 1)
        if len(body) > most:
            raise ThreadRefused("no_answer", "size")
        # A page that broke off would pass for one with fewer posts.
        if response.length or time.monotonic() >= end:
            raise ConnectionResetError
        self._bytes_left -= len(body)
        return body
