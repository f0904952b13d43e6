"""The bot's client of Telegram's Bot API."""

import json
from collections.abc import Callable
from typing import Any

from urllib3 import encode_multipart_formdata

from roundkeeper.chatbot.messenger import Button, CallFailed, Message, Messenger, Profile, Update, rows
from roundkeeper.matches.model import Channel
from roundkeeper.models import Json
from roundkeeper.webhooks import telegram
from roundkeeper.webhooks.calls import Outcome, Request, json_bytes, members
from roundkeeper.webhooks.chat_text import split, units
from roundkeeper.webhooks.direct import ANSWER_SECONDS, AnswerLost, Direct
from roundkeeper.webhooks.transport import NoAnswer
from roundkeeper.words import LANGUAGES

UPDATES = ["message", "edited_message", "callback_query", "my_chat_member"]
CAPTION_LIMIT = 1024
_ANY_CHAT = Channel(id="", kind="telegram")


class Telegram(Messenger):
    name = "telegram"
    calls_per_second = 30

    def set_up(self, keep: Callable[[Profile], None]) -> Profile:
        name = str(members(self._call("getMe")).get("username", ""))
        if not self._settings.bot.polls:
            self._call("setWebhook", url=self.address, secret_token=self.secret, allowed_updates=UPDATES)
        return Profile(name=name)

    def reaches_us(self, profile: Profile) -> bool:
        if self._settings.bot.polls:
            return True
        hook = members(self._call("getWebhookInfo"))
        is_stuck = hook.get("pending_update_count") and hook.get("last_error_date")
        return hook.get("url") == self.address and not is_stuck

    def link(self, profile: Profile, code: str) -> str:
        return f"https://t.me/{profile.name}" + (f"?start={code}" if code else "")

    def poll(self, offset: int | None, seconds: int) -> list[Json]:
        """The updates from `offset` on, which confirms the earlier ones. A webhook in the way is removed."""
        fields = {"timeout": seconds, "allowed_updates": UPDATES} | ({"offset": offset} if offset else {})
        try:
            found = self._post("getUpdates", fields, seconds=seconds + ANSWER_SECONDS)
        except CallFailed as failure:
            if failure.outcome.code == 409:
                self._call("deleteWebhook")
            raise
        return [members(one) for one in found] if isinstance(found, list) else []

    def read(self, update: Json) -> Update | None:
        press, member = members(update.get("callback_query")), members(update.get("my_chat_member"))
        message = members(press.get("message") or update.get("message") or update.get("edited_message"))
        chat, sender = members((member or message).get("chat")), members((press or message).get("from"))
        has_blocked = members(member.get("new_chat_member")).get("status") == "kicked"
        if press and not chat:
            chat = {"id": sender.get("id"), "type": "private"}
        if not isinstance(chat.get("id"), int) or (member and not has_blocked):
            return None
        spoken = str(sender.get("language_code", ""))[:2]
        return Update(
            self.name,
            str(update.get("update_id")),
            str(chat["id"]),
            is_private=chat.get("type") == "private",
            text="" if press else str(message.get("text") or message.get("caption") or ""),
            press=str(press.get("id", "")),
            data=str(press.get("data", "")),
            has_blocked=has_blocked,
            language=next((one for one in LANGUAGES if one == spoken), None),
        )

    def send(self, chat: str, message: Message, key: str, picture: bytes | None = None) -> None:
        fields: Json = {"chat_id": int(chat), "parse_mode": "HTML"}
        if message.buttons:
            keyboard = [[_button(one) for one in row] for row in rows(message.buttons)]
            fields["reply_markup"] = {"inline_keyboard": keyboard}
        if picture:
            try:
                self._post("sendPhoto", fields | {"caption": _text(message, CAPTION_LIMIT)}, picture)
                return
            except CallFailed as failure:
                if failure.outcome.code not in (400, 404, 413):
                    raise
        text = _text(message, telegram.LIMIT)
        self._call("sendMessage", **fields, text=text, link_preview_options={"is_disabled": True})

    def answer_press(self, chat: str, press: str, text: str) -> None:
        self._call("answerCallbackQuery", callback_query_id=press, **({"text": text} if text else {}))

    def is_gone(self, outcome: Outcome) -> bool:
        return outcome.code == 403 or outcome.cause == "no_chat"

    def _call(self, method: str, **fields: Any) -> Any:
        return self._post(method, fields)

    def _post(
        self, method: str, fields: Json, photo: bytes | None = None, seconds: float = ANSWER_SECONDS
    ) -> Any:
        """Call a method of the Bot API. A photo is uploaded, since Telegram may not reach the site."""
        bot = self._settings.bot
        url = f"{bot.telegram_api or telegram.API}/bot{self._token}/{method}"
        request = Request(url, json_bytes(fields))
        if photo:
            parts = {name: one if isinstance(one, str) else json.dumps(one) for name, one in fields.items()}
            body, kind = encode_multipart_formdata({**parts, "photo": ("round.png", photo, "image/png")})
            request = Request(url, body, content_type=kind)
        self._pace()
        try:
            answer = Direct(bot.telegram_proxy, seconds).post(request)
        except NoAnswer as error:
            is_lost = isinstance(error, AnswerLost)
            raise CallFailed(Outcome("retry", error.cause), may_have_arrived=is_lost) from None
        if (outcome := telegram.judge(_ANY_CHAT, answer)).verdict != "sent":
            raise CallFailed(outcome)
        if not answer.data.get("ok"):
            raise CallFailed(Outcome("retry", "status", answer.status))
        return answer.data.get("result")


def _text(message: Message, limit: int) -> str:
    room = limit - units(message.commands) - 2
    fitting = split(message.text, lambda piece: units(telegram.escape(piece)), room)[0]
    return f"{telegram.escape(fitting)}\n\n{message.commands}".strip()


def _button(button: Button) -> Json:
    return {"text": button.label, **({"url": button.url} if button.url else {"callback_data": button.data})}
