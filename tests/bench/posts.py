"""Posts and polls on one server, against a bare handler and against an idle server."""

import gzip
import re
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from random import Random
from statistics import fmean, median, quantiles
from threading import Event

from roundkeeper.clock import Clock
from tests.bench.figures import Figure
from tests.bench.serving import PUBLIC, Client, bare_server, public_server
from tests.bench.setting import ENDLESS, GAMES, five_a_side, moves
from tests.support.http import Request
from tests.support.matches import Played
from tests.support.stack import manual_stack

BURSTS, BURST = 10, 20
POLLS = 1000
PHONES, POLL_SECONDS = 30, 3
"""A page at chat pace asks no more often."""
POSTS_AMID_POLLS, POST_SECONDS = 120, 0.25


def _prepared(data):
    """A five-a-side match of each game, and a snowball fight with 30 moves standing; each with its posts."""
    with manual_stack(data=data, clock=Clock(), url=PUBLIC) as stack:
        matches = {game: five_a_side(stack, game) for game in GAMES}
        matches["crowd"] = Played(
            stack, size=PHONES // 2, rules=ENDLESS["snowball"], pace="chat", round_minutes=60
        )
        for match in matches.values():
            match.posts = []
            for nick, move in moves(match, Random(0)):
                request = Request.make(
                    "POST", f"{match.api}/rounds/1/posts", json=move, token=match.tokens[nick]
                )
                assert stack.answer(request).status == 201
                match.posts.append(request)
        stack.drain()
    return matches


def _posts(client, bare, game, match):
    """Means, so that the publishing which goes on meanwhile counts."""
    ours, theirs, posts = [], [], cycle(match.posts)
    for _ in range(BURSTS):
        burst = list(islice(posts, BURST))
        ours += [client.timed(request, 201) for request in burst]
        theirs += [bare.timed(request, 204) for request in burst]
    ratio = fmean(ours) / fmean(theirs)
    measured = f"{ratio:.1f}× ({fmean(ours) * 1000:.1f} ms)"
    return Figure(
        f"One server: a {game} post, against a bare durable write", measured, "at most 5×", ratio <= 5
    )


def _tag(client):
    page = gzip.decompress(client.body) if client.body[:2] == b"\x1f\x8b" else client.body
    return re.search(r'data-tag="([^"]+)"', page.decode())[1]


def _polls(client, bare, match):
    client.get(link := match.links["Аня"])
    poll = f"{link}?live={_tag(client)}"
    ours, theirs = map(
        median, zip(*((client.get(poll, 204), bare.get(poll, 204)) for _ in range(POLLS)), strict=True)
    )
    return Figure(
        f"One server: a poll that finds nothing new among {PHONES} moves, against a bare read",
        f"{ours / theirs:.1f}× ({ours * 1000:.2f} ms)",
        "at most 2×",
        ours / theirs <= 2,
    )


def _phone(url, link, delay, stopped):
    client, tag = Client(url), "1"
    while not stopped.wait(delay):
        client.timed(Request.make("GET", f"{link}?live={tag}", headers={"accept-encoding": "gzip"}), 200, 204)
        tag, delay = _tag(client) if client.status == 200 else tag, POLL_SECONDS


def _amid_polls(url, match):
    """Every poll finds news. Half of the idle server's posts come before the phones and half after them."""
    client, posts, stopped, random = Client(url), cycle(match.posts), Event(), Random(0)

    def series(count):
        return [
            time.sleep(random.uniform(0, 2 * POST_SECONDS)) or client.timed(next(posts), 201)
            for _ in range(count)
        ]

    idle = series(POSTS_AMID_POLLS // 2)
    with ThreadPoolExecutor(PHONES) as pool:
        delays = (random.uniform(0, POLL_SECONDS) for _ in range(PHONES))
        phones = [pool.submit(_phone, url, link, next(delays), stopped) for link in match.links.values()]
        try:
            busy = series(POSTS_AMID_POLLS)
        finally:
            stopped.set()
    assert not any(phone.result() for phone in phones)
    idle += series(POSTS_AMID_POLLS // 2)
    busy, idle = (quantiles(times, n=20)[-1] for times in (busy, idle))
    return Figure(
        f"One server: a post while {PHONES} phones poll, 95th percentile, against an idle server",
        f"{busy / idle:.1f}× ({busy * 1000:.1f} ms)",
        "at most 3×",
        busy / idle <= 3,
    )


def measure(setting):
    matches = _prepared(setting.folder / "posts")
    with public_server(setting.folder / "posts") as process, bare_server(setting.folder) as bare:
        client = Client(process.url)
        for game in GAMES:  # The first post and the first page of a game import its code.
            client.timed(matches[game].posts[0], 201)
            client.get(matches[game].links["Аня"])
            time.sleep(1)
            yield _posts(client, bare, game, matches[game])
        yield _polls(client, bare, matches["crowd"])
        yield _amid_polls(process.url, matches["crowd"])
