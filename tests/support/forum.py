"""A forum topic as each engine shows it, and a stand-in on loopback that serves it."""

import json
import threading
from dataclasses import dataclass
from datetime import UTC, datetime
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit
from zoneinfo import ZoneInfo

MOSCOW = ZoneInfo("Europe/Moscow")
MONTHS = ["янв", "фев", "мар", "апр", "май", "июн", "июл", "авг", "сен", "окт", "ноя", "дек"]
PAGE = 10


def moscow(text):
    return datetime.fromisoformat(text).replace(tzinfo=MOSCOW)


@dataclass
class Said:
    author: str
    at: datetime
    text: str
    quote: tuple[str, str] | None = None
    signature: str = ""
    edited: datetime | None = None

    @property
    def html(self):
        return escape(self.text).replace("\n", "<br>")


def _phpbb_time(at):
    return f"{at:%d} {MONTHS[at.month - 1]} {at:%Y, %H:%M}"


def mybb_text(posts, today=None):
    def time(at):
        named = {0: "Сегодня", 1: "Вчера"}.get(today and (today.date() - at.date()).days)
        return f"{named or at.date()} {at:%H:%M:%S}"

    lines = ["Снежный бой", "Страница: 1"]
    for number, post in enumerate(posts, 1):
        lines += [f"Поделиться{number}{time(post.at)}", f"Автор: {post.author}", "Ученик"]
        lines += ["Зарегистрирован: 2025-09-01", "Сообщений: 47", "Провел на форуме:", "2 дня 3 часа"]
        lines += [f"{post.quote[0]} написал(а):", post.quote[1], ""] if post.quote else []
        lines.append(post.text)
        lines += [f"Отредактировано {post.author} ({time(post.edited)})"] if post.edited else []
        lines += ["Подпись автора", post.signature] if post.signature else []
        lines += ["0", "Цитировать"]
    return "\n".join([*lines, "Страница: 1", "Быстрый ответ"])


def _mybb_message(post):
    quote = post.quote and (
        f'<div class="quote-box answer-box"><cite>{post.quote[0]} написал(а):</cite>'
        f"<blockquote><p>{post.quote[1]}</p></blockquote></div>"
    )
    edit = post.edited and (
        f'<p class="lastedit">Отредактировано {post.author} ({post.edited:%Y-%m-%d %H:%M:%S})</p>'
    )
    return f"{quote or ''}<p>{post.html}</p>{edit or ''}"


def mybb_html(posts):
    return "".join(
        f'<div id="p{number}" class="post" data-posted="{post.at.timestamp():.0f}"><ul><li class="pa-author">'
        f'<span>Автор: </span><a href="/profile.php">{escape(post.author)}</a></li><li>Сообщений: 4</li></ul>'
        f'<div class="post-content">{_mybb_message(post)}'
        f'<dl class="post-sig"><dt>Подпись автора</dt><dd>{post.signature}</dd></dl></div></div>'
        for number, post in enumerate(posts, 1)
    )


def _phpbb_edit(post):
    when = _phpbb_time(post.edited)
    return f"Последний раз редактировалось {post.author} {when}, всего редактировалось 1 раз."


def phpbb_text(posts):
    lines = []
    for post in posts:
        lines += [post.author, "Ученик", "Сообщения: 47", "Зарегистрирован: 01 сен 2025, 10:00", "Re: Бой"]
        lines += [f"Сообщение {post.author} » {_phpbb_time(post.at)}", ""]
        lines += [f"{post.quote[0]} писал(а):", post.quote[1]] if post.quote else []
        lines += filter(None, (post.text, post.edited and _phpbb_edit(post), post.signature))
    return "\n".join(lines)


def _phpbb_content(post):
    quote = post.quote and f"<blockquote><cite>{post.quote[0]} писал(а):</cite>{post.quote[1]}</blockquote>"
    return (quote or "") + post.html


def phpbb_html(posts, first=1):
    return "".join(
        f'<div id="p{number}" class="post bg2"><div class="postbody"><h3>Re: Бой</h3><p class="author">'
        f'Сообщение <strong><a class="username">{escape(post.author)}</a></strong> » {_phpbb_time(post.at)}'
        f'</p><div class="content">{_phpbb_content(post)}</div>'
        + (f'<div class="notice">{_phpbb_edit(post)}</div>' if post.edited else "")
        + f'<div class="signature">{post.signature}</div></div></div>'
        for number, post in enumerate(posts, first)
    )


def xenforo_html(posts):
    def time(at):
        return f'<time datetime="{at.astimezone(UTC):%Y-%m-%dT%H:%M:%S%z}">5 минут назад</time>'

    return "".join(
        f'<article class="message message--post" data-author="{escape(post.author)}">'
        f'<header class="message-attribution">{time(post.at)}</header>'
        f'<article class="message-body"><div class="bbWrapper">{_phpbb_content(post)}</div></article>'
        + (f'<div class="message-lastEdit">Изменено: {time(post.edited)}</div>' if post.edited else "")
        + f'<aside class="message-signature"><div class="bbWrapper">{post.signature}</div></aside></article>'
        for post in posts
    )


def atom(posts):
    entries = "".join(
        f"<entry><author><name><![CDATA[{post.author}]]></name></author>"
        f"<updated>{(post.edited or post.at).isoformat()}</updated>"
        f"<published>{post.at.isoformat()}</published>"
        f'<content type="html"><![CDATA[{_phpbb_content(post)}<p>Статистика: Добавлено <a>{post.author}</a>'
        f" — {_phpbb_time(post.at)}</p><hr />]]></content></entry>"
        for post in posts[:-16:-1]
    )
    return f'<?xml version="1.0" encoding="UTF-8"?><feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>'


class Forum:
    """Topic 7 is at `mybb`, `phpbb` and `feed`. `special` maps a part of an address to another answer."""

    def __init__(self, posts=()):
        self.posts, self.asked, self.special = list(posts), [], {}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.forum = self
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.mybb, self.phpbb = f"{self.origin}/viewtopic.php?id=7", f"{self.origin}/viewtopic.php?t=7"
        self.feed = f"{self.origin}/feed/topic/7"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def __enter__(self):
        self._unhurried = patch("roundkeeper.threads.download.PAUSE_SECONDS", 0)
        self._unhurried.start()
        return self

    def __exit__(self, *_):
        self._unhurried.stop()
        self._server.shutdown()
        self._server.server_close()

    def answer(self, address):
        """A status, headers and a body."""
        self.asked.append(address)
        if special := next((answer for part, answer in self.special.items() if part in address), None):
            return special
        path, query = urlsplit(address).path, dict(parse_qsl(urlsplit(address).query))
        if path == "/api.php":
            return 200, {"Content-Type": "application/json"}, self._api(query).encode()
        if path == "/feed/topic/7":
            return 200, {}, atom(self.posts).encode()
        if path != "/viewtopic.php":
            return 404, {}, b""
        start = int(query.get("start", 0))
        page = mybb_html(self.posts[-PAGE:]) if "pid" in query else self._phpbb_page(start)
        return (
            200,
            {"Content-Type": "text/html; charset=windows-1251"},
            page.encode("cp1251", "xmlcharrefreplace"),
        )

    def _api(self, query):
        rows = [
            {
                "id": str(n),
                "username": p.author,
                "message": _mybb_message(p),
                "posted": f"{p.at.timestamp():.0f}",
            }
            for n, p in enumerate(self.posts, 1)
        ]
        rows = rows[:: -1 if query.get("sort_dir") == "desc" else 1][int(query["skip"]) :]
        return json.dumps({"response": rows[: int(query["limit"])]}, ensure_ascii=False)

    def _phpbb_page(self, start):
        starts = range(0, len(self.posts), PAGE)
        near = {one for one in starts if abs(one - start) <= PAGE} | {*starts[:1], *starts[-1:]}
        links = "".join(f'<a href="./viewtopic.php?t=7&amp;start={one}">·</a>' for one in near - {start})
        return (
            f'<div class="pagination">{links}</div>{phpbb_html(self.posts[start : start + PAGE], start + 1)}'
        )


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = self.server.forum.answer(self.path)
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
