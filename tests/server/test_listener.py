"""HTTP on the server: what is refused, when a request has arrived, and what waits for what."""

import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from urllib.parse import urlsplit

import pytest

from roundkeeper.pacing import paced, pausing
from roundkeeper.server import lanes
from roundkeeper.server.listener import Listener
from roundkeeper.server.refusal import ServerRefused
from roundkeeper.web.http import Response
from tests.support.matches import Played, ok, refusal
from tests.support.stack import fetch, manual_stack


@pytest.fixture
def listener():
    """Answers every request, and keeps it in `seen`. One for /wait… is held until `go` is set."""
    with Listener() as listener:
        listener.seen, listener.go = [], Event()

        def answer(request):
            listener.seen.append(request)
            assert "wait" not in request.path or listener.go.wait(60)
            return Response(200, "ответ")

        listener.start(answer)
        yield listener
        listener.go.set()


def connect(listener):
    return socket.create_connection(("127.0.0.1", urlsplit(listener.url).port), timeout=60)


def exchange(listener, *parts):
    """The status and the body that raw bytes get."""
    with connect(listener) as connection:
        connection.sendall(b"".join(parts))
        head, _, body = connection.makefile("rb").read().partition(b"\r\n\r\n")
    return int(head.split()[1]), body


def test_a_request_reaches_the_api_as_it_would_on_aws(listener):
    fetch("POST", f"{listener.url}/путь/%2F?x=1&x=2&empty=", form={"nick": "Аня"}, headers={"X-Mixed": "yes"})
    (request,) = listener.seen
    assert (request.path, request.query) == ("/%D0%BF%D1%83%D1%82%D1%8C/%2F", {"x": "1,2", "empty": ""})
    assert (request.headers["x-mixed"], request.form) == ("yes", {"nick": "Аня"})
    head = fetch("HEAD", listener.url)
    assert (head.body, head.headers["content-length"]) == (b"", "10")


def test_a_chunked_body_is_put_together(listener):
    head = b"POST / HTTP/1.1\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n"
    assert exchange(listener, head, b"2\r\nab\r\n1\r\nc\r\n0\r\n\r\n")[0] == 200
    assert listener.seen[0].body == b"abc"


@pytest.mark.parametrize(
    ("data", "status", "code"),
    [
        (b"hello\r\n\r\n", 400, "invalid_request"),
        (b"POST / HTTP/1.1\r\nContent-Length: -1\r\n\r\n", 400, "invalid_request"),
        (b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n", 400, "invalid_request"),
        (b"POST / HTTP/1.1\r\nContent-Length: 99999999\r\n\r\n", 413, "too_large"),
        (b"GET /" + b"a" * (64 * 1024 - 5), 431, "too_large"),
    ],
    ids=["no HTTP", "negative length", "bad chunk", "huge", "long path"],
)
def test_what_is_no_proper_request_gets_a_problem_and_reaches_no_handler(listener, data, status, code):
    answered, body = exchange(listener, data)
    assert (answered, json.loads(body)["code"], listener.seen) == (status, code, [])


def test_a_post_is_timed_by_its_last_byte(listener):
    with connect(listener) as connection:
        connection.sendall(b"POST /p/a/b HTTP/1.1\r\nContent-Length: 2\r\n\r\n{")
        fetch("GET", listener.url)  # By its answer the listener has read the beginning.
        last_byte = time.time()
        connection.sendall(b"}")
        connection.recv(1)
    assert listener.seen[-1].stamped >= last_byte


def wait_until(holds):
    for _ in range(3000):
        if holds():
            return
        time.sleep(0.02)
    raise TimeoutError


def test_a_post_that_waits_for_a_thread_keeps_its_time_and_the_referee_waits_for_it(listener):
    posts = lanes.THREADS[lanes.Lane.POSTS] + 1
    with ThreadPoolExecutor(posts + 1) as pool:
        for _ in range(posts):
            pool.submit(fetch, "POST", f"{listener.url}/p/wait/a")
        wait_until(lambda: len(listener._lanes._in_flight) == posts)
        referee, let_go = pool.submit(lambda: listener.give_way("wait") or len(listener.seen)), time.time()
        fetch("GET", listener.url)
        listener.go.set()
        assert referee.result() == posts + 1
    assert max(request.stamped for request in listener.seen if request.method == "POST") <= let_go


def test_a_post_that_hangs_keeps_the_referee_from_no_other_match(listener, monkeypatch):
    monkeypatch.setattr("roundkeeper.server.listener.OTHER_POSTS_SECONDS", 0)
    with ThreadPoolExecutor(1) as pool:
        hung = pool.submit(fetch, "POST", f"{listener.url}/p/a/wait")
        wait_until(lambda: listener.seen)
        listener.give_way("other")
        assert not hung.done()
        listener.go.set()


@pytest.mark.parametrize("flood", ["/practice/a/wait", "/j/a/wait", "/api/matches/wait/signups", "/new/wait"])
def test_a_post_does_not_wait_behind_what_others_send(listener, flood):
    with ThreadPoolExecutor(20) as pool:
        waiting = [pool.submit(fetch, "POST", listener.url + flood) for _ in range(20)]
        wait_until(lambda: listener.seen)
        for method, path in [
            ("POST", "/p/a/b"),
            ("POST", "/api/matches/a/rounds/1/posts"),
            ("GET", "/p/a/b"),
        ]:
            assert fetch(method, listener.url + path).status == 200
        assert not any(one.done() for one in waiting)
        listener.go.set()


def test_strangers_who_have_had_their_share_are_told_so_and_players_are_not(monkeypatch):
    monkeypatch.setattr(lanes, "SHARE", 0)
    monkeypatch.setattr(lanes, "BURST_SECONDS", 1e-6)
    with manual_stack(host="server", public=True) as stack:
        match, practice = Played(stack), {"form": {"game": "snowball", "nick": "Гость"}}
        stack.drain()
        first, second = (stack.request("POST", "/practice", **practice) for _ in range(2))
        assert (first.status, second.status, second.headers["retry-after"]) == (303, 429, "2")
        assert "занят" in second.text
        ok(stack.request("GET", f"{match.api}/export"))
        assert refusal(stack.request("GET", f"{match.api}/export")) == "busy"
        ok(match.post("Аня", attack="Глеб"))
        for link in (match.links["Аня"], match.console, match.created["url"], "/static/site.css"):
            assert stack.request("GET", link).status == 200


def test_a_port_that_is_taken_is_named(listener):
    port = urlsplit(listener.url).port
    with pytest.raises(ServerRefused) as raised:
        Listener(port=port)
    assert (raised.value.code, raised.value.details["port"]) == ("port", port)


@pytest.mark.parametrize("fetching", ["/api/matches/a/rounds/wait/thread", "/c/a/wait/thread"])
def test_a_ruling_does_not_wait_behind_fetches_of_a_forum_and_nor_does_the_referee(listener, fetching):
    with ThreadPoolExecutor(20) as pool:
        waiting = [pool.submit(fetch, "POST", listener.url + fetching) for _ in range(20)]
        wait_until(lambda: len(listener.seen) == lanes.THREADS[lanes.Lane.FETCHES])
        for path in ("/api/matches/a/pause", "/c/a/b/time"):
            assert fetch("POST", listener.url + path).status == 200
        listener.give_way("a")
        assert not any(one.done() for one in waiting)
        listener.go.set()


def test_the_referee_waits_for_a_ruling_that_has_arrived(listener, monkeypatch):
    monkeypatch.setattr("roundkeeper.server.listener.OTHER_POSTS_SECONDS", 0)
    with ThreadPoolExecutor(2) as pool:
        pool.submit(fetch, "POST", f"{listener.url}/c/A/wait/time")
        wait_until(lambda: listener.seen)
        referee = pool.submit(lambda: listener.give_way("a") or listener.go.is_set())
        fetch("GET", listener.url)
        listener.go.set()
        assert referee.result()


def test_a_page_stands_still_while_a_post_is_answered_but_not_for_ever(listener, monkeypatch):
    monkeypatch.setattr("roundkeeper.server.listener.PAUSE_SECONDS", 60)
    patient = listener.pause()
    monkeypatch.setattr("roundkeeper.server.listener.PAUSE_SECONDS", 0.01)

    def draw(pause):
        with pausing(pause):
            return list(paced("page")) and listener.go.is_set()

    with ThreadPoolExecutor(2) as pool:
        pool.submit(fetch, "POST", f"{listener.url}/p/a/wait")
        wait_until(lambda: listener.seen)
        after_the_post = pool.submit(draw, patient)
        assert not draw(listener.pause())
        listener.go.set()
        assert after_the_post.result()
