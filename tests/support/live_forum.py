"""A forum on loopback that people write to while a match runs: mybb.ru's API, or phpBB's pages and forms."""

import json
import re
import time
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import UTC, datetime
from html import escape
from itertools import count
from secrets import token_hex
from threading import Lock
from unittest.mock import patch
from urllib.parse import parse_qsl

from tests.support.http import Response
from tests.support.stand_in import StandIn

OPEN, CLOSED = 7, {"a": 8, "b": 9}
LOGIN, PASSWORD = "Судья", "пароль-of-the-referee-71"
ACCOUNT = {"login": LOGIN, "password": PASSWORD}
PAGE = 10
FLOOD_SECONDS = 15
LOGIN_ATTEMPTS = 3


@dataclass
class Written:
    id: int
    topic: int
    author: str
    text: str
    at: float
    edited: float | None = None
    is_guest: bool = False

    @property
    def html(self):
        return escape(self.text).replace("\n", "<br>")


class LiveForum:
    """Each topic starts with an old post. Those of `CLOSED` are shown only to the referee's account.

    `interfere(request, answer)` may stand in for `answer()`. Unless `paced`, the product makes no pauses.
    """

    def __init__(self, clock, engine="phpbb", paced=False):
        self.clock, self.engine, self.paced = clock, engine, paced
        self.posts, self.requests, self.times, self.sessions = [], [], [], set()
        self.closed, self.locked, self.is_moderated = set(CLOSED.values()), set(), False
        self.password, self.failed_logins, self.interfere = PASSWORD, 0, None
        self.rewrites_addresses = False
        self.arrange = lambda page: page
        """May repeat or reorder the posts of a page."""
        self._ids, self._users, self._forms, self._flood, self._lock = count(1), {}, {}, 0, Lock()
        self._server, self._held = StandIn(), ExitStack()
        for topic in (OPEN, *self.closed):
            self.write("Мастер", "Тема матча.", topic, at=clock.now() - 3 * 24 * 3600)

    def __enter__(self):
        self._held.enter_context(self._server).start(self._answer)
        for name in () if self.paced else ("download.PAUSE_SECONDS", "forms.FORM_AGE_SECONDS"):
            self._held.enter_context(patch(f"roundkeeper.threads.{name}", 0))
        return self

    def __exit__(self, *_):
        self._held.close()

    def url(self, topic=OPEN):
        return f"{self._server.url}/viewtopic.php?{'id' if self.engine == 'mybb' else 't'}={topic}"

    def topics(self, closed=False):
        teams = [{"url": self.url(topic), "team": team} for team, topic in CLOSED.items() if closed]
        return [{"url": self.url()}, *teams]

    def write(self, author, text, topic=OPEN, at=None, is_guest=False):
        post = Written(next(self._ids), topic, author, text, at or self.clock.now(), is_guest=is_guest)
        self.posts.append(post)
        return post

    def edit(self, post, text):
        """phpBB leaves no trace of an edit to a topic's last post."""
        is_last = self.of(post.topic)[-1] is post
        post.text, post.edited = text, None if is_last and self.engine == "phpbb" else self.clock.now()

    def of(self, topic):
        return [post for post in self.posts if post.topic == topic]

    def by_referee(self, topic=OPEN):
        return [post.text for post in self.of(topic) if post.author == LOGIN]

    def fail(self, status=503):
        self.interfere = lambda *_: Response(status)

    def recover(self):
        self.interfere = None

    def _answer(self, request):
        self.requests.append(request)
        self.times.append(time.monotonic())

        def answer():
            with self._lock:
                return self._route(request)

        interfere = self.interfere
        return interfere(request, answer) if interfere else answer()

    def _route(self, request):
        query, encoding = dict(parse_qsl(request.query)), "cp1251" if self.engine == "mybb" else "utf-8"
        form = dict(parse_qsl(request.body.decode(), encoding=encoding))
        if rewritten := re.fullmatch(r"/topic(\d+)-(\d+)\.html", request.path):
            return self._topic(self.of(int(rewritten[1])), rewritten[1], int(rewritten[2]))
        is_member = any(session in request.headers.get("cookie", "") for session in list(self.sessions))
        topic = int(query.get("t") or query.get("topic_id") or 0)
        shown = self.of(topic) if is_member or topic not in self.closed else []
        match self.engine, request.path:
            case "mybb", "/api.php":
                return self._api(shown, query)
            case "mybb", "/login.php":
                wrong = _page("Неверное имя и/или пароль.", "windows-1251")
                return self._sign_in(form.get("req_username"), form.get("req_password"), "mybb_ru") or wrong
            case "phpbb", "/viewtopic.php" if shown:
                return self._topic(shown, topic, int(query.get("start", 0)))
            case "phpbb", "/posting.php" if is_member:
                return self._posting(topic, form)
            case "phpbb", "/ucp.php" if form:
                let_in = self._is_fresh(form) and self._sign_in(
                    form["username"], form["password"], "phpbb3_sid"
                )
                return let_in or self._login_form('<div class="error">Вы ввели неверный пароль.</div>')
            case "phpbb", "/ucp.php" | "/viewtopic.php" | "/posting.php":
                return self._login_form()
        return Response(404)

    def _user(self, post):
        return 1 if post.is_guest else self._users.setdefault(post.author, len(self._users) + 2)

    def _sign_in(self, login, password, cookie):
        if (login, password) != (LOGIN, self.password) or self.failed_logins >= LOGIN_ATTEMPTS:
            self.failed_logins += 1
            return None
        self.sessions.add(session := f"session{token_hex(8)}")
        return Response(
            302, {"location": "/index.php", "set-cookie": f"{cookie}={session}; path=/; HttpOnly"}
        )

    def _api(self, posts, query):
        window = posts[:: -1 if query.get("sort_dir") == "desc" else 1][int(query["skip"]) :]
        rows = [
            {
                "id": str(post.id),
                "user_id": str(self._user(post)),
                "username": post.author,
                "message": f"<p>{post.html}</p>",
                "posted": f"{post.at:.0f}",
                "edited": post.edited and f"{post.edited:.0f}",
            }
            for post in self.arrange(window[: min(100, int(query["limit"]))])
        ]
        asked = [{name: row[name] for name in query["fields"].split(",") if name in row} for row in rows]
        return Response(200, {"content-type": "application/json"}, json.dumps({"response": asked}).encode())

    def _topic(self, posts, topic, start):
        last = (len(posts) - 1) // PAGE * PAGE
        start = min(start, last)
        near = {one for one in (0, start - PAGE, start + PAGE, last) if 0 <= one <= last} - {start}
        links = "".join(f'<a href="./viewtopic.php?t={topic}&amp;start={one}">·</a>' for one in sorted(near))
        if self.rewrites_addresses:
            links = "".join(f'<a href="/topic{topic}-{one}.html">{one // PAGE + 1}</a>' for one in near)
        boxes = "".join(map(self._box, self.arrange(posts[start : start + PAGE])))
        return _page(f'<div class="pagination">{links}</div>{boxes}')

    def _box(self, post):
        name, at = escape(post.author), datetime.fromtimestamp(int(post.at), UTC)
        profile = f"./memberlist.php?mode=viewprofile&amp;u={self._user(post)}"
        author = f'<span class="username">{name}</span>'
        author = author if post.is_guest else f'<a href="{profile}" class="username">{name}</a>'
        note = post.edited and (
            f'<div class="notice">Last edited by {name} on '
            f"{datetime.fromtimestamp(post.edited, UTC):%a %b %d, %Y %H:%M}, edited 1 time in total.</div>"
        )
        return (
            f'<div id="p{post.id}" class="post"><dl class="postprofile"></dl>'
            f'<div class="postbody"><p class="author">by <strong>{author}'
            f'</strong> » <time datetime="{at.isoformat()}">{at:%a %b %d, %Y %H:%M}</time></p>'
            f'<div class="content">{post.html}</div>{note or ""}</div></div>'
        )

    def _token(self):
        self._forms[token := token_hex(8)] = int(time.time())
        return f'<input type="hidden" name="form_token" value="{token}">'

    def _is_fresh(self, form):
        made = self._forms.get(form.get("form_token"))
        return made is not None and not (self.paced and made == int(time.time()))

    def _login_form(self, error=""):
        fields = '<input name="username"><input type="password" name="password">'
        return _page(f'<form id="login" method="post">{error}{fields}{self._token()}</form>')

    def _posting(self, topic, form):
        latest, error = self.of(topic)[-1].id, ""
        if topic in self.locked:
            return _page('<div id="message"><p>Эта тема закрыта.</p></div>')
        if form and not self._is_fresh(form):
            error = '<p class="error">Ошибка отправки формы.</p>'
        elif form and self.clock.now() < self._flood:
            error = '<p class="error">Вы не можете отправить следующее сообщение сразу.</p>'
        elif form and form["topic_cur_post_id"] == str(latest):
            self._flood = self.clock.now() + FLOOD_SECONDS
            if self.is_moderated:
                return _page('<div id="message"><p>Сообщение требует одобрения модератора.</p></div>')
            post = self.write(LOGIN, form["message"], topic)
            return Response(302, {"location": f"/viewtopic.php?p={post.id}"})
        return _page(
            f'<form id="postform" method="post">{error}<input name="subject" value="Re: Матч">{self._token()}'
            f'<input type="hidden" name="topic_cur_post_id" value="{latest}">'
            '<textarea name="message"></textarea></form>'
        )


def _page(body, charset="utf-8"):
    return Response(200, {"content-type": f"text/html; charset={charset}"}, body.encode(charset))
