"""A topic's address taken apart: the forum, its engine and the topic's number."""

import re
from dataclasses import dataclass
from typing import Literal, Self
from urllib.parse import parse_qs, urlsplit

from roundkeeper.threads.posts import ThreadRefused

_PATH = re.compile(r"(?P<folder>.*?/)(?:viewtopic\.php|(?:app\.php/)?feed/topic/(?P<feed>[0-9]+)/?)")
_SESSION = re.compile(r"&sid=[^&]*|(?<=\?)sid=[^&]*&?")


def without_session(url: str) -> str:
    """The address without the id of the reader's own session, which phpBB may put into it."""
    return _SESSION.sub("", url)


@dataclass(frozen=True)
class TopicAddress:
    forum: str
    """The address of the forum's folder, with the slash."""
    engine: Literal["mybb", "phpbb"]
    number: int

    @classmethod
    def read(cls, url: str) -> Self:
        parts = urlsplit(url)
        query = {name: values[0] for name, values in parse_qs(parts.query).items()}
        path = _PATH.fullmatch(parts.path)
        number = path and (query.get("id") or query.get("t") or path["feed"])
        if not (path and number and re.fullmatch("[0-9]{1,10}", number)):
            raise ThreadRefused("bad_url", "post" if query.keys() & {"p", "pid"} else None)
        forum = f"{parts.scheme}://{parts.netloc.lower()}{path['folder']}"
        return cls(forum, "mybb" if "id" in query else "phpbb", int(number))

    @property
    def host(self) -> str:
        return urlsplit(self.forum).netloc

    @property
    def url(self) -> str:
        return f"{self.forum}viewtopic.php?{'id' if self.engine == 'mybb' else 't'}={self.number}"
