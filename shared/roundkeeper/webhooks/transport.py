"""One HTTP request to an address that a stranger chose.

HTTP libraries resolve and connect out of sight, and their timeouts start anew with every byte. So the socket
is made here, where its peer can be checked before anything is sent and a timer can cut it off.
"""

import socket
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPResponse
from threading import Thread, Timer

from roundkeeper.webhooks.addresses import Target, may_connect
from roundkeeper.webhooks.calls import Answer, Cause, Request

ATTEMPT_SECONDS = 15.0
"""For everything from the name's look-up to the answer's last byte."""
ANSWER_BYTES = 65_536
USER_AGENT = "roundkeeper"


class NoAnswer(Exception):
    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause


def _resolve(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


@dataclass(frozen=True)
class Transport:
    loopback: bool
    resolve: Callable[[str, int], list[str]] = _resolve
    connect: Callable[[tuple[str, int], float], socket.socket] = socket.create_connection
    tls: Callable[[], ssl.SSLContext] = _tls

    def post(self, request: Request) -> Answer:
        """Send a POST, following no redirect. Raises `NoAnswer`, which says nothing of the address."""
        headers = {"Content-Type": request.content_type, **request.headers}
        with self.call("POST", request.url, headers, request.body) as response:
            wait = _retry_after(response.getheader("Retry-After", ""))
            return Answer(response.status, wait, _body(response) if request.reads_answer else b"")

    @contextmanager
    def call(
        self, method: str, url: str, headers: dict[str, str], body: bytes | None = None, end: float = 0
    ) -> Iterator[HTTPResponse]:
        """Send a request and yield the answer, whose body can be read until `end` on the monotonic clock."""
        target = Target.read(url)
        end = end or time.monotonic() + ATTEMPT_SECONDS
        cause: Cause
        try:
            with (
                self._open(target, end) as plain,
                _cut_off(plain, end),
                closing(HTTPConnection(target.host, target.port)) as connection,
            ):
                connection.sock = plain
                if target.secure:
                    connection.default_port = 443
                    connection.sock = self.tls().wrap_socket(plain, server_hostname=target.host)
                connection.request(method, target.path, body, {"User-Agent": USER_AGENT, **headers})
                with connection.getresponse() as response:
                    _left(end)  # Headers that the timer cut short look complete.
                    yield response
                return
        except ssl.SSLCertVerificationError:
            cause = "certificate"
        except (OSError, HTTPException) as error:
            cause = "timeout" if isinstance(error, TimeoutError) or time.monotonic() >= end else "unreachable"
        raise NoAnswer(cause)

    def _allowed(self, address: str, target: Target) -> bool:
        return may_connect(address, secure=target.secure, loopback=self.loopback)

    def _open(self, target: Target, end: float) -> socket.socket:
        """Connect to the target. Its name is looked up once and only a checked IP address is dialled."""
        addresses = [found for found in self._look_up(target, end) if self._allowed(found, target)]
        if not addresses:
            raise NoAnswer("not_public")
        plain = self._dial(addresses, target.port, end)
        if not self._allowed(plain.getpeername()[0], target):
            plain.close()
            raise NoAnswer("not_public")
        plain.settimeout(_left(end))
        return plain

    def _dial(self, addresses: list[str], port: int, end: float) -> socket.socket:
        *others, last = addresses
        for address in others:
            with suppress(OSError):
                return self.connect((address, port), _left(end) / 3)
        return self.connect((last, port), _left(end))

    def _look_up(self, target: Target, end: float) -> list[str]:
        """The target's IP addresses.

        They are looked up in a thread, since the resolver takes no time limit.
        """
        found: list[str] = []

        def ask() -> None:
            with suppress(OSError):
                found.extend(self.resolve(target.host, target.port))

        thread = Thread(target=ask, daemon=True)
        thread.start()
        thread.join(_left(end))
        if not found:
            raise NoAnswer("no_such_host")
        return found


def _left(end: float) -> float:
    seconds = end - time.monotonic()
    if seconds <= 0:
        raise TimeoutError
    return seconds


@contextmanager
def _cut_off(plain: socket.socket, end: float) -> Iterator[None]:
    """Shut the connection at `end`, through a second handle, since TLS takes the first one over."""
    with plain.dup() as handle:

        def cut() -> None:
            with suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)

        timer = Timer(_left(end), cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


def _body(response: HTTPResponse) -> bytes:
    """Read an answer's body. One that breaks off does not undo the status that came before it."""
    try:
        return response.read(ANSWER_BYTES)
    except (OSError, HTTPException, ValueError):
        return b""


def _retry_after(header: str) -> float:
    """The wait in a Retry-After header, which holds seconds or a date by the real clock."""
    with suppress(ValueError):
        return max(0, float(header))
    with suppress(ValueError, OverflowError):
        return max(0, parsedate_to_datetime(header).timestamp() - time.time())
    return 0
