"""Telegram's Bot API: `sendMessage` in HTML mode."""

import html
import re

from roundkeeper.matches.channels import PERHAPS
from roundkeeper.matches.model import Channel
from roundkeeper.matches.notice import Notice
from roundkeeper.models import Json
from roundkeeper.webhooks.calls import Answer, Outcome, Request, by_status, json_bytes, members
from roundkeeper.webhooks.chat_text import JOINER, compose, outside_links, shows_image, units

API = "https://api.telegram.org"
LIMIT = 4096
_COMMAND = re.compile(r"/(?<![\w/:]/)(?=[A-Za-z])")
_NO_CHAT = re.compile("not found|peer_id_invalid|deactivated|topic_deleted", re.IGNORECASE)
_NO_ACCESS = re.compile("rights|forbidden|restricted|topic_closed|private|admin|banned", re.IGNORECASE)
_REJECTED = re.compile(
    "too.long|entit|(text|message).(is.|must be non-)?empty|utf-8|url|web.?page", re.IGNORECASE
)
"""What concerns the message alone. Any other 400 would meet the next message too."""


def escape(text: str) -> str:
    """Escape text as HTML, and defuse @names and /commands, which Telegram would turn into links."""
    return html.escape(outside_links(text, _defuse, "@"), quote=False)


def _defuse(text: str) -> str:
    return _COMMAND.sub("/" + JOINER, text).replace("@", "@" + JOINER)


def requests(channel: Channel, notice: Notice) -> list[Request]:
    url = f"{channel.url.rstrip('/') or API}/bot{channel.secret}/sendMessage"
    chat, _, topic = channel.chat.removesuffix(PERHAPS).partition("/")
    fields: Json = {"chat_id": chat, "parse_mode": "HTML"}
    # Links call the General topic 1, but the API knows it only as the absence of a topic.
    if topic not in ("", "1"):
        fields["message_thread_id"] = int(topic)
    texts = compose(notice, escape, units, LIMIT, "<b>{}</b>")
    messages = [{**fields, "text": text, "link_preview_options": _preview(notice, text)} for text in texts]
    return [Request(url, json_bytes(message)) for message in messages]


def _preview(notice: Notice, text: str) -> Json:
    return (
        {"url": notice.url, "prefer_large_media": True}
        if shows_image(notice, text)
        else {"is_disabled": True}
    )


def judge(channel: Channel, answer: Answer) -> Outcome:
    parameters = members(answer.data.get("parameters"))
    description = str(answer.data.get("description"))
    if isinstance(moved := parameters.get("migrate_to_chat_id"), int):
        return Outcome("retry", "moved", answer.status, chat=str(moved))
    if channel.chat.endswith(PERHAPS) and "thread not found" in description:
        return Outcome("retry", "no_chat", answer.status, chat=channel.chat.partition("/")[0])
    if answer.status in (401, 404):
        return Outcome("stop", "token", answer.status)
    if answer.status == 403:
        return Outcome("stop", "no_access", answer.status)
    if answer.status == 400 and "description" in answer.data:
        return _judge_bad_request(description)
    return by_status(answer, parameters.get("retry_after"))


def _judge_bad_request(description: str) -> Outcome:
    if _REJECTED.search(description):
        return Outcome("drop", "rejected", 400)
    if _NO_CHAT.search(description):
        return Outcome("stop", "no_chat", 400)
    return Outcome("stop", "no_access" if _NO_ACCESS.search(description) else "refused", 400)
