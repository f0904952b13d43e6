"""VK's `messages.send`, with a community's token."""

import hashlib
import re
from urllib.parse import quote_plus, urlencode

from roundkeeper.matches.model import Channel
from roundkeeper.matches.notice import Notice
from roundkeeper.webhooks.calls import BODY_BYTES, Answer, Cause, Outcome, Request, by_status, members
from roundkeeper.webhooks.chat_text import JOINER, compose, outside_links, shows_image, units

API = "https://api.vk.ru"
VERSION = "5.199"
LIMIT = 4096
"""VK's schema allows 9,000, but its client libraries cut here."""
FORM = "application/x-www-form-urlencoded"
_OTHER_FIELDS_BYTES = 1000
# `disable_mentions` only silences a mention: @all, *id1 and [id1|x] would still become links.
# VK also reads character references and <br>, which could spell any of these.
_HARMLESS = str.maketrans({"@": "＠", "*": "∗", "[": "［", "]": "］", "<": "<" + JOINER})
_REFERENCE = re.compile(r"&(?=#|\w+;)")
_LINK = r"://|\w\.\w"
"""VK takes a bare domain for a link too."""

_BUSY = (6, 9, 29)
_PASSING = (1, 10, 13, 36, 43)
"""Faults of VK's own. An error that is in none of these lists lasts, and waits for the master."""
_REJECTED = (914,)
_STOPS: dict[Cause, tuple[int, ...]] = {
    "token": (5, 27, 28, 1116, 1117),
    "no_chat": (100, 104, 113, 927, 936, 946),
    "no_access": (7, 15, 900, 901, 902, 912, 917, 922, 925, 932, 945, 962, 985, 987, 988, 1012),
}


def escape(text: str) -> str:
    return _REFERENCE.sub("&" + JOINER, outside_links(text, lambda piece: piece.translate(_HARMLESS), "@*[]"))


def _size(text: str) -> int:
    """A text's size against VK's limit, or against the request body's if that is nearer.

    A Russian letter takes six bytes in a form, so the body's limit is usually met first.
    """
    return max(units(text), len(quote_plus(text)) * LIMIT // (BODY_BYTES - _OTHER_FIELDS_BYTES))


def _random_id(notice: Notice, part: int) -> int:
    """The id by which VK drops a duplicate message: the same on a retry, and new on a resend."""
    digest = hashlib.sha256(f"{notice.id} {notice.number} {part}".encode()).digest()
    return int.from_bytes(digest[:4]) % (2**31 - 1) + 1


def requests(channel: Channel, notice: Notice) -> list[Request]:
    url = f"{channel.url.rstrip('/') or API}/method/messages.send"
    fields = {
        "access_token": channel.secret,
        "v": VERSION,
        "peer_id": channel.chat,
        "disable_mentions": 1,
    }
    texts = compose(notice, escape, _size, LIMIT)
    forms = [
        {
            **fields,
            "dont_parse_links": int(not shows_image(notice, text, _LINK)),
            "random_id": _random_id(notice, part),
            "message": text,
        }
        for part, text in enumerate(texts)
    ]
    return [Request(url, urlencode(form).encode(), content_type=FORM) for form in forms]


def judge(channel: Channel, answer: Answer) -> Outcome:
    """What VK's answer means for the delivery. VK reports its errors inside a 200."""
    if answer.status != 200 or "response" in answer.data:
        return by_status(answer)
    code = members(answer.data.get("error")).get("error_code")
    if not isinstance(code, int):
        return Outcome("retry", "status", answer.status)
    if code in _BUSY or code in _PASSING:
        return Outcome("retry", "busy" if code in _BUSY else "status", code)
    if code in _REJECTED:
        return Outcome("drop", "rejected", code)
    return Outcome("stop", next((cause for cause, codes in _STOPS.items() if code in codes), "refused"), code)
