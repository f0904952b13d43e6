"""The bot's client of VK's API, with a community's token."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from urllib3 import encode_multipart_formdata

from roundkeeper.chatbot.messenger import Button, CallFailed, Message, Messenger, Profile, Update, rows
from roundkeeper.matches.channels import ChannelRefused
from roundkeeper.matches.model import Channel
from roundkeeper.models import Json
from roundkeeper.webhooks import vk
from roundkeeper.webhooks.calls import Outcome, Request, members
from roundkeeper.webhooks.chat_text import split, units
from roundkeeper.webhooks.direct import Direct
from roundkeeper.webhooks.transport import NoAnswer, Transport

EVENTS = ("message_new", "message_edit", "message_event", "message_deny")
FIRST_GROUP_CHAT = 2_000_000_000
_GONE = (18, 900, 901, 902)
_BAD_PARAMETER = 100
_ANY_CHAT = Channel(id="", kind="vk")


class Vk(Messenger):
    name = "vk"
    calls_per_second = 20

    def set_up(self, keep: Callable[[Profile], None]) -> Profile:
        community = _first(members(self._call("groups.getById")).get("groups"))
        group = community.get("id", 0)
        code = members(self._call("groups.getCallbackConfirmationCode", group_id=group)).get("code")
        profile = Profile(
            name=community.get("screen_name") or f"club{group}", group=group, confirmation=str(code)
        )
        keep(profile)
        self._call("groups.setSettings", group_id=group, messages=1, bots_capabilities=1, bots_start_button=1)
        wanted = {"group_id": group, "url": self.address, "title": "roundkeeper", "secret_key": self.secret}
        known = self._server(profile)
        server = known.get("id") or members(self._call("groups.addCallbackServer", **wanted)).get("server_id")
        if known and (known.get("status"), known.get("secret_key")) != ("ok", self.secret):
            self._call("groups.editCallbackServer", **wanted, server_id=server)
        events = dict.fromkeys(EVENTS, 1)
        self._call(
            "groups.setCallbackSettings", group_id=group, server_id=server, api_version=vk.VERSION, **events
        )
        return profile

    def _server(self, profile: Profile) -> Json:
        found = members(self._call("groups.getCallbackServers", group_id=profile.group)).get("items")
        return next((one for one in map(members, found or ()) if one.get("url") == self.address), {})

    def reaches_us(self, profile: Profile) -> bool:
        return self._server(profile).get("status") == "ok"

    def link(self, profile: Profile, code: str) -> str:
        return f"https://vk.me/{profile.name}" + (f"?ref={code}" if code else "")

    def read(self, update: Json) -> Update | None:
        kind, about = update.get("type"), members(update.get("object"))
        message = about if kind == "message_edit" else members(about.get("message"))
        sender = message.get("from_id", about.get("user_id"))
        peer = message.get("peer_id", about.get("peer_id", sender))
        if kind not in EVENTS or not isinstance(peer, int) or message.get("out"):
            return None
        payload = about.get("payload")
        if isinstance(payload, str):
            # The schema has it as a string, and the documentation as the object itself.
            with suppress(ValueError, RecursionError):
                payload = json.loads(payload)
        return Update(
            self.name,
            str(update.get("event_id")),
            str(peer),
            is_private=peer == sender and peer < FIRST_GROUP_CHAT,
            text=str(message.get("text") or ""),
            code=str(message.get("ref") or ""),
            source=_source(update.get("group_id"), peer, message.get("conversation_message_id")),
            press=str(about.get("event_id", "")) if kind == "message_event" else "",
            data=str(members(payload).get("do", "")),
            has_blocked=kind == "message_deny",
        )

    def send(self, chat: str, message: Message, key: str, picture: bytes | None = None) -> None:
        room = vk.LIMIT - units(message.commands) - 2
        fitting = split(message.text, lambda piece: units(vk.escape(piece)), room)[0]
        fields: Json = {"message": f"{vk.escape(fitting)}\n\n{message.commands}".strip()}
        if message.buttons:
            buttons = [[_button(one) for one in row] for row in rows(message.buttons)]
            keyboard = {"inline": True, "one_time": False, "buttons": buttons}
            fields["keyboard"] = json.dumps(keyboard, ensure_ascii=False)
        if picture:
            with suppress(CallFailed, NoAnswer, ChannelRefused, KeyError):
                fields["attachment"] = self._upload(chat, picture)
        number = int.from_bytes(hashlib.sha256(key.encode()).digest()[:4]) % (2**31 - 1) + 1
        fields |= {"peer_id": chat, "random_id": number, "disable_mentions": 1, "dont_parse_links": 1}
        if message.source:
            try:
                self._call("messages.send", **fields, content_source=message.source)
                return
            except CallFailed as failure:
                if failure.outcome.code != _BAD_PARAMETER:
                    raise
        self._call("messages.send", **fields)

    def _upload(self, chat: str, picture: bytes) -> str:
        """Upload a picture, and give its attachment id. VK's upload address is checked like a stranger's."""
        url = str(members(self._call("photos.getMessagesUploadServer", peer_id=chat))["upload_url"])
        body, kind = encode_multipart_formdata({"photo": ("round.png", picture, "image/png")})
        taken = Transport(self._settings.loopback_webhooks).post(Request(url, body, content_type=kind)).data
        fields = {name: taken[name] for name in ("photo", "server", "hash")}
        photo = _first(self._call("photos.saveMessagesPhoto", **fields))
        access = f"_{photo['access_key']}" if photo.get("access_key") else ""
        return f"photo{photo['owner_id']}_{photo['id']}{access}"

    def answer_press(self, chat: str, press: str, text: str) -> None:
        shown = {"event_data": json.dumps({"type": "show_snackbar", "text": text})} if text else {}
        self._call("messages.sendMessageEventAnswer", event_id=press, user_id=chat, peer_id=chat, **shown)

    def is_gone(self, outcome: Outcome) -> bool:
        return outcome.verdict == "stop" and outcome.code in _GONE

    def _call(self, method: str, **fields: Any) -> Any:
        url = f"{self._settings.bot.vk_api or vk.API}/method/{method}"
        body = urlencode({**fields, "access_token": self._token, "v": vk.VERSION}).encode()
        self._pace()
        try:
            answer = Direct().post(Request(url, body, content_type=vk.FORM))
        except NoAnswer as error:
            raise CallFailed(Outcome("retry", error.cause)) from None
        if (outcome := vk.judge(_ANY_CHAT, answer)).verdict != "sent":
            raise CallFailed(outcome)
        return answer.data.get("response")


def _source(group: object, peer: int, number: object) -> str:
    """The `content_source` that names a person's message to the community."""
    if not (isinstance(group, int) and isinstance(number, int)):
        return ""
    return json.dumps(
        {"type": "message", "owner_id": -group, "peer_id": peer, "conversation_message_id": number}
    )


def _first(found: Any) -> Json:
    return members(found[0]) if isinstance(found, list) and found else {}


def _button(button: Button) -> Json:
    if button.url:
        return {"action": {"type": "open_link", "label": button.label, "link": button.url}}
    return {"action": {"type": "callback", "label": button.label, "payload": json.dumps({"do": button.data})}}
