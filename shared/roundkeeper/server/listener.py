"""HTTP, by Waitress. It takes a whole request before any handler sees it, and that is when it has arrived."""

import logging
import socket
import time
from collections.abc import Callable, Iterable
from http import HTTPStatus
from string import punctuation
from threading import Condition, Event, Thread
from typing import Any, Self, cast
from urllib.parse import parse_qs, quote, urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask, ThreadedTaskDispatcher, WSGITask

from roundkeeper.server.lanes import AWAITED, THREADS, lane_of
from roundkeeper.server.refusal import ServerRefused, problem
from roundkeeper.web import routing
from roundkeeper.web.http import Request, Response
from roundkeeper.web.lanes import Lane

LOOPBACK = "127.0.0.1"
BODY_BYTES = 6 * 1024 * 1024
"""As on Lambda. Each route has a smaller limit of its own."""
CONNECTIONS = 500
OWN_POSTS_SECONDS = 30
"""The longest that a match's referee waits for that match's posts and rulings."""
OTHER_POSTS_SECONDS = 0.5
"""For the posts of other matches, which is only a courtesy: one of them may hang."""
CLOSING_SECONDS = 10
PAUSE_SECONDS = 0.2
"""The most that one page or one publication stands still for posts, however many come."""
STOP_SECONDS = 2
Answer = Callable[[Request], Response]


class _Task(WSGITask):
    def get_environment(self) -> Any:
        channel: Any = self.channel
        return {**super().get_environment(), "roundkeeper.arrived": channel.arrived}


class _Refusal(ErrorTask):
    """What Waitress refuses by itself is answered as the api would."""

    def execute(self) -> None:
        request: Any = self.request
        status = HTTPStatus(request.error.code)
        causes = dict.fromkeys((413, 431), ("too_large", "too_large")) | {500: ("internal", "crashed")}
        answer = problem(status, *causes.get(status, ("invalid_request", "malformed")))
        headers, body = answer.encoded(Request("GET", "/", {}, {}, b"", 0))
        self.status, self.response_headers = f"{status} {status.phrase}", list(headers.items())
        self.close_on_finish, self.content_length = True, len(body)
        self.write(body)


class _Channel(HTTPChannel):
    task_class = _Task
    error_task_class = _Refusal
    arrived = 0.0
    when_served: Callable[[], None] | None = None

    def service(self) -> None:
        when_served, self.when_served = self.when_served, None
        try:
            super().service()
        finally:
            if when_served:
                when_served()


class _Lanes:
    """Waitress's dispatcher: puts each request, once it is whole, into its lane's own thread pool."""

    def __init__(self) -> None:
        self._lanes = {lane: ThreadedTaskDispatcher() for lane in Lane}
        self._changed = Condition()
        self._in_flight: dict[object, str] = {}
        """The posts and rulings that have arrived and are not yet answered, each with its match.

        A messenger's call names none, and may be a move in any.
        """

    def start(self) -> None:
        # Importing a route's module on its first request would delay the time stamps of all others.
        for api in (True, False):
            list(routing.routes(api=api))
        for lane, dispatcher in self._lanes.items():
            dispatcher.set_thread_count(THREADS[lane])

    def add_task(self, channel: _Channel) -> None:
        request = channel.requests[0]
        method, path = getattr(request, "command", "GET"), _target(getattr(request, "request_uri", "/"))[0]
        lane, match = lane_of(method, path, has_bearer="AUTHORIZATION" in request.headers)
        # Stamped under the lock, so that the referee sees every post with a time before its own.
        with self._changed:
            channel.arrived = time.time()
            if (match and lane in AWAITED) or lane is Lane.POSTS:
                self._in_flight[request] = match
                channel.when_served = lambda: self._served(request)
        self._lanes[lane].add_task(channel)  # type: ignore[arg-type]

    def _served(self, request: object) -> None:
        with self._changed:
            del self._in_flight[request]
            self._changed.notify_all()

    def give_way(self, seconds: float, match: str = "") -> None:
        with self._changed:
            earlier = {request for request, its in self._in_flight.items() if match in ("", its) or not its}
            self._changed.wait_for(lambda: earlier.isdisjoint(self._in_flight), seconds)

    def pause(self) -> Callable[[], None]:
        left = PAUSE_SECONDS

        def while_posts_pass() -> None:
            nonlocal left
            if self._in_flight and left > 0:
                began = time.monotonic()
                self.give_way(left)
                left -= time.monotonic() - began

        return while_posts_pass

    def shutdown(self) -> None:
        for dispatcher in self._lanes.values():
            dispatcher.set_thread_count(0)


def _target(uri: str) -> tuple[str, str]:
    """The path and the query, percent-encoded."""
    path, _, query = quote(uri.encode("latin-1"), safe=punctuation).partition("?")
    return path if path.startswith("/") else urlsplit(path).path, query


def _request(environ: WSGIEnvironment) -> Request:
    path, query = _target(environ["REQUEST_URI"])
    headers = {
        name.removeprefix("HTTP_").replace("_", "-").lower(): value
        for name, value in environ.items()
        if name.startswith(("HTTP_", "CONTENT_"))
    }
    return Request(
        method=environ["REQUEST_METHOD"],
        path=path,
        query={name: ",".join(values) for name, values in parse_qs(query, keep_blank_values=True).items()},
        headers=headers,
        body=environ["wsgi.input"].read(),
        stamped=environ["roundkeeper.arrived"],
    )


class Listener:
    """The HTTP server. It takes its port when it is made, so that the address is known before it serves."""

    def __init__(self, host: str = LOOPBACK, port: int = 0) -> None:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            listening = socket.create_server((host, port), family=family, backlog=1024)
        except OSError as error:
            raise ServerRefused("port", host=host, port=port, cause=error.strerror) from None
        name = f"[{host}]" if ":" in host else host
        self.url = f"http://{name}:{listening.getsockname()[1]}"
        # Waitress would log paths, and a path may hold a token.
        logging.getLogger("waitress").setLevel(logging.CRITICAL + 1)
        self._lanes = _Lanes()
        self._sockets: dict[int, Any] = {}
        self._server: Any = create_server(
            self._application,
            self._sockets,
            _dispatcher=self._lanes,  # type: ignore[arg-type]
            sockets=[listening],
            ident="roundkeeper",
            max_request_body_size=BODY_BYTES,
            max_request_header_size=64 * 1024,
            # An answer never goes through a temporary file, for which the disk may have no room.
            outbuf_overflow=1 << 30,
            recv_bytes=64 * 1024,
            connection_limit=CONNECTIONS,
            channel_timeout=60,
            asyncore_use_poll=True,
        )
        cast("Any", self._server).channel_class = _Channel
        self._loop = Thread(target=self._server.run, name="listener", daemon=True)

    def start(self, answer: Answer) -> None:
        self._answer = answer
        self._lanes.start()
        self._loop.start()

    def give_way(self, match: str) -> None:
        """Return once every post and ruling that has arrived for the match is answered."""
        self._lanes.give_way(OWN_POSTS_SECONDS, match)
        self._lanes.give_way(OTHER_POSTS_SECONDS)

    def await_posts(self, match: str) -> None:
        """As `give_way`, with the time limit for closing a round. The referee repeats it while posts land."""
        self._lanes.give_way(CLOSING_SECONDS, match)

    def pause(self) -> Callable[[], None]:
        """For one piece of long work: a function that waits while posts and rulings are being answered."""
        return self._lanes.pause()

    def _application(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        request = _request(environ)
        response = self._answer(request)
        headers, body = response.encoded(request)
        if response.status not in (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED):
            headers["content-length"] = str(len(body))
        start_response(f"{response.status} {HTTPStatus(response.status).phrase}", list(headers.items()))
        return [] if request.method == "HEAD" else [body]

    def close(self) -> None:
        """Stop listening, after answering the posts that have arrived."""
        if self._loop.is_alive():
            self._lanes.give_way(STOP_SECONDS)
            pulled = Event()

            def close_all() -> None:
                # A loop that is awake already would else close the trigger's pipe before it is written to.
                pulled.wait(STOP_SECONDS)
                wasyncore.close_all(self._sockets)

            self._server.trigger.pull_trigger(close_all)
            pulled.set()
            self._loop.join(STOP_SECONDS)
        wasyncore.close_all(self._sockets)
        self._lanes.shutdown()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
