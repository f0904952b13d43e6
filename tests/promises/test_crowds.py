"""Many players at once, over HTTP."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection
from threading import Barrier
from urllib.parse import urlsplit

from roundkeeper.times import stamp
from tests.support.matches import Played, ok
from tests.support.over_http import OverHttp
from tests.support.stack import EVENING, START, at, fetch, serve_command


def send_all(match, moves, when=lambda: None):
    """Every post is sent before any answer is read. Gives the codes by nick, with None for a receipt."""
    with ExitStack() as held:
        host = urlsplit(match.stack.url).netloc
        connections = {nick: HTTPConnection(host, timeout=300) for nick in moves}
        when()
        for nick, connection in connections.items():
            held.callback(connection.close)
            bearer = {"authorization": f"Bearer {match.tokens[nick]}"}
            connection.request("POST", f"{match.api}/rounds/1/posts", json.dumps(moves[nick]), bearer)
        return {nick: json.load(one.getresponse()).get("code") for nick, one in connections.items()}


def moves_of_round(match):
    for _ in range(240):
        if (answer := match.stack.request("GET", f"/m/{match.id}/rounds/1.json")).status != 404:
            break
        time.sleep(0.5)
    return ok(answer)["moves"]


def test_of_ten_throws_at_one_player_at_once_exactly_three_stand(server):
    match = Played(server, size=10)
    codes = send_all(match, {nick: {"attack": "Глеб"} for nick in list(match.tokens)[:10]})
    assert Counter(codes.values()) == {None: 3, "target_full": 7}
    match.close_round()
    assert moves_of_round(match).keys() == {nick for nick, code in codes.items() if code is None}


def test_of_ten_copies_of_a_post_at_once_one_counts(server):
    match, together = Played(server), Barrier(10)
    link, headers = f"{server.url}{match.api}/rounds/1/posts", {"idempotency-key": "one"}

    def post(_):
        together.wait()
        return ok(fetch("POST", link, json={}, token=match.tokens["Аня"], headers=headers))["receipt"]

    with ThreadPoolExecutor(10) as pool:
        assert len(set(pool.map(post, range(10)))) == 1
    assert match.stored.version == 2


def test_a_hundred_posts_just_before_the_deadline_all_count_on_a_standing_clock(server):
    match = Played(server, size=50)
    server.move_clock(at(EVENING) - 1)
    assert set(send_all(match, {nick: {"text": nick} for nick in match.tokens}).values()) == {None}
    match.close_round()
    assert {nick: move["text"] for nick, move in moves_of_round(match).items()} == {
        n: n for n in match.tokens
    }


def test_a_hundred_posts_just_before_the_deadline_all_count_on_the_real_clock(tmp_path):
    """Those that are written after the deadline count too, since the referee waits for them."""
    with serve_command(tmp_path / "data") as process:
        match = Played(OverHttp(process), size=50)
        deadline = int(time.time()) + 5
        ok(match.rule("deadline", "PUT", deadline=stamp(deadline)))

        def last_moment():
            time.sleep(max(0, deadline - 1.5 - time.time()))

        assert set(send_all(match, {nick: {} for nick in match.tokens}, last_moment).values()) == {None}
        assert moves_of_round(match).keys() == match.tokens.keys()


def test_while_the_clock_passes_the_deadline_each_post_counts_or_is_refused_and_kill_9_loses_none(tmp_path):
    with ThreadPoolExecutor(32) as pool, serve_command(tmp_path / "data", "--clock", START) as process:
        match = Played(OverHttp(process), size=15)
        posts = {nick: pool.submit(match.post, nick, 1) for nick in match.tokens}
        posts["Аня"].result()
        for _ in range(2):
            pool.submit(match.stack.move_to, EVENING)
        codes = {nick: post.result().json().get("code") for nick, post in posts.items()}
    assert set(codes.values()) <= {None, "round_closed"}
    with serve_command(tmp_path / "data", "--clock", EVENING) as process:
        match.stack = OverHttp(process)
        match.stack.move_to(EVENING)
        assert moves_of_round(match).keys() == {nick for nick, code in codes.items() if code is None}
        assert (match.view()["resolved"], match.view()["moves"]) == (["1"], {})
