"""`serve --demo`: a tiny forum on loopback, and a snowball fight that follows it with no master."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from html import escape
from http.server import BaseHTTPRequestHandler, HTTPServer
from math import ceil
from random import choice
from threading import Thread
from urllib.parse import parse_qsl

from roundkeeper import changes
from roundkeeper.following.settings import FollowingSettings
from roundkeeper.idempotency import Attempt
from roundkeeper.links import site_path
from roundkeeper.matches import tokens
from roundkeeper.matches.creation import NewMatch
from roundkeeper.matches.tokens import Caller
from roundkeeper.matches.visibility import match_sight
from roundkeeper.models import parse
from roundkeeper.refusal import Refused
from roundkeeper.services import Services
from roundkeeper.usecases import creating, following, issuing
from roundkeeper.words import Words

ROUND_MINUTES = 2
W = Words("ru")


class _Forum(HTTPServer):
    """One topic, with the API of mybb.ru. All players but the visitor write when a round is first seen."""

    def __init__(self, services: Services, match_id: str) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.services, self.match_id, self.phase = services, match_id, ""
        self.url = f"http://127.0.0.1:{self.server_port}/viewtopic.php?id=1"
        self.posts: list[dict[str, str]] = []
        self.write(W("report.master"), W("demo.opening"))

    def write(self, author: str, text: str) -> None:
        message, now = escape(text).replace("\n", "<br>"), self.services.clock.now()
        post = {"id": len(self.posts) + 1, "username": author, "message": message, "posted": ceil(now)}
        self.posts.append({name: str(value) for name, value in post.items()})

    def play(self) -> None:
        match = changes.load(self.services, self.match_id)[1]
        if match.current == self.phase or not (sight := match_sight(match)):
            return
        self.phase = match.current
        expected = [person for person in match.seats if person.nick in sight.expected]
        for person in (one for one in expected if one.nick != W("page.newcomer")):
            target = choice([other.nick for other in expected if other.team != person.team] or [person.nick])
            self.write(person.nick, W("demo.post", target=target))


class _Handler(BaseHTTPRequestHandler):
    server: _Forum
    timeout = 1
    """A browser opens spare connections, and requests are served one at a time."""

    def do_GET(self) -> None:
        forum, query = self.server, dict(parse_qsl(self.path.partition("?")[2]))
        forum.play()
        if query.get("method") == "post.get":
            posts = forum.posts[::-1][int(query["skip"]) :][: int(query["limit"])]
            return self._answer(200, json.dumps({"response": posts}))
        board = forum.services.settings.site_url + site_path(forum.match_id, "board.png")
        shown = "".join(
            f"<hr><b>{post['username']}</b><p>{post['message']}</p>" for post in forum.posts[:-13:-1]
        )
        return self._answer(200, W("demo.topic", board=board, posts=shown))

    def do_POST(self) -> None:
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.server.write(W("page.newcomer"), form.get("text", ""))
        self._answer(303, "")

    def _answer(self, status: int, body: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Location", self.server.url)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def running(services: Services) -> Iterator[str]:
    """Run the demo forum and its match, and give the text to print. On exit the match stops following."""

    def by(caller: Caller) -> Attempt:
        return Attempt(caller, services.clock.now(), secrets.token_hex(16))

    nicks = [W("page.newcomer"), *W("page.bot_names").split()[:3]]
    teams = [{"players": [{"nick": nick} for nick in side]} for side in (nicks[:2], nicks[2:])]
    wanted = {"game": "snowball", "title": W("demo.title"), "teams": teams, "moves": "forum", "listed": True}
    wanted |= {"pace": "chat", "round_minutes": ROUND_MINUTES}
    done = creating.create_match(services, by(Caller("operator")), parse(NewMatch, wanted))
    match_id, master, demo = done.match.id, issuing.first_links(services, done).master, tokens.system("demo")
    assert master
    with _Forum(services, match_id) as forum:
        Thread(target=forum.serve_forever, args=[0.1], daemon=True).start()
        try:
            settings = parse(FollowingSettings, {"topics": [{"url": forum.url}]})
            following.follow(services, changes.load(services, match_id)[0], by(demo), settings)
            page = services.settings.site_url + site_path(match_id)
            yield Words("en")(
                "demo.followed", n=ROUND_MINUTES, topic=forum.url, master=master.link, page=page
            )
        finally:
            with suppress(Refused):
                following.stop(services, changes.load(services, match_id)[0], by(demo))
            forum.shutdown()
