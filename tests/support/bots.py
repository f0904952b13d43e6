"""Loopback stand-ins for the personal bot's messengers, and the people who write in them.

Each request and each update is held to `bot_schemas`. One that breaks them fails the test at its end.
"""

import html
import json
import re
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from email import message_from_bytes
from itertools import count
from urllib.parse import parse_qs, parse_qsl, urlsplit

from jsonschema import ValidationError

from roundkeeper.settings import BotSettings
from tests.support import bot_schemas as schemas
from tests.support.matches import ok
from tests.support.messengers import Telegram, Vk, utf16_length
from tests.support.receiver import Receiver, Reply
from tests.support.stack import manual_stack

PNG = b"\x89PNG"


@dataclass
class Shown:
    """A message as its reader sees it. A button is its label with its data or its address."""

    text: str
    buttons: list = field(default_factory=list)
    picture: bytes | None = None

    @property
    def labels(self):
        return [label for label, _ in self.buttons]


def _parts(call):
    head = f"Content-Type: {call.headers['content-type']}\r\n\r\n".encode()
    parts = message_from_bytes(head + call.body).get_payload()
    return {
        one.get_param("name", header="content-disposition"): one.get_payload(decode=True) for one in parts
    }


class _Service(Receiver):
    stack = None

    def __init__(self):
        super().__init__()
        self.chats, self.blocked, self.broken = defaultdict(list), set(), []
        self.failing = {}
        """By chat, what its messages are answered with."""
        self.presses = {}
        """By id, the text with which each was answered, or None."""
        self._ids = count(1000)

    def usual_reply(self, call):
        try:
            return self.answer(call)
        except (ValidationError, KeyError, AssertionError) as error:
            self.broken.append(f"{call.path}: {error!r}")
            return Reply(400)

    def person(self, **options):
        return Person(self, 70_000_000 + next(self._ids), **options)


class TelegramBot(_Service):
    name, token = "telegram", Telegram.token

    def __init__(self):
        super().__init__()
        self.webhook, self.waiting = None, []
        self.settings = {"telegram_token": self.token, "telegram_api": self.origin}

    def answer(self, call):
        token, _, method = urlsplit(call.path).path.removeprefix("/bot").partition("/")
        if token != self.token:
            return Telegram.error(401, "Unauthorized")
        if call.headers["content-type"].startswith("multipart/"):
            read = {"chat_id": json.loads, "reply_markup": json.loads, "photo": bytes}
            given = {name: read.get(name, bytes.decode)(value) for name, value in _parts(call).items()}
        else:
            given = call.json
        schemas.check(schemas.TELEGRAM_METHODS[method], given)
        result = getattr(self, f"_{re.sub('[A-Z]', lambda found: '_' + found[0].lower(), method)}")(**given)
        return result if isinstance(result, Reply) else Reply(200, {"ok": True, "result": result})

    def _get_me(self):
        return {"id": 123456, "is_bot": True, "first_name": "Судья", "username": "sudya_bot"}

    def _set_webhook(self, **given):
        self.webhook = given
        return True

    def _delete_webhook(self):
        self.webhook = None
        return True

    def _get_webhook_info(self):
        return {
            "url": (self.webhook or {}).get("url", ""),
            "has_custom_certificate": False,
            "pending_update_count": 0,
        }

    def _get_updates(self, offset=0, **_):
        if self.webhook:
            return Telegram.error(409, "Conflict: can't use getUpdates method while webhook is active")
        self.waiting[:] = [one for one in self.waiting if one["update_id"] >= offset]
        return self.waiting[:100]

    def _send_photo(self, photo, caption, **given):
        assert photo.startswith(PNG) and len(photo) < 10_000_000
        return self._send_message(text=caption, photo=photo, **given)

    def _send_message(self, chat_id, text, reply_markup=None, photo=None, **_):
        if chat_id in self.blocked:
            return Telegram.error(403, "Forbidden: bot was blocked by the user")
        if chat_id in self.failing:
            return self.failing[chat_id]
        bare = re.sub("</?b>", "", text)
        assert not re.search(r"[<>]|&(?!(lt|gt|amp|quot);)", bare)
        assert 0 < utf16_length(html.unescape(bare)) <= (1024 if photo else 4096)
        rows = reply_markup["inline_keyboard"] if reply_markup else []
        buttons = [(one["text"], one.get("url") or one["callback_data"]) for row in rows for one in row]
        self.chats[chat_id].append(Shown(html.unescape(bare), buttons, photo))
        return {"message_id": next(self._ids), "date": 0, "chat": {"id": int(chat_id), "type": "private"}}

    def _answer_callback_query(self, callback_query_id, text=""):
        assert callback_query_id in self.presses
        self.presses[callback_query_id] = text
        return True

    def _from(self, person, group=False):
        user = {"id": person.id, "is_bot": False, "first_name": "Кто-то"}
        user |= {"language_code": person.language} if person.language else {}
        chat = {"id": -100, "type": "supergroup"} if group else {"id": person.id, "type": "private"}
        return {"from": user, "chat": chat, "date": int(self.stack.clock.now()) if self.stack else 0}

    def written(self, person, text, group=False):
        message = self._from(person, group) | {"message_id": next(self._ids), "text": text}
        return {"update_id": next(self._ids), "message": message}

    def edited(self, person, text):
        update = self.written(person, text)
        return {"update_id": update["update_id"], "edited_message": update["message"]}

    def opened(self, person, link):
        return self.written(person, f"/start {parse_qs(urlsplit(link).query)['start'][0]}")

    def pressed(self, person, data):
        about, press = self._from(person), str(next(self._ids))
        self.presses[press] = None
        query = {"id": press, "from": about.pop("from"), "chat_instance": "1", "data": data}
        return {
            "update_id": next(self._ids),
            "callback_query": query | {"message": about | {"message_id": 1}},
        }

    def blocking(self, person):
        bot = {"user": {"id": 123456, "is_bot": True, "first_name": "Судья"}}
        old, new = bot | {"status": "member"}, bot | {"status": "kicked", "until_date": 0}
        change = self._from(person) | {"old_chat_member": old, "new_chat_member": new}
        return {"update_id": next(self._ids), "my_chat_member": change}

    def deliver(self, update, secret=None):
        """By the webhook if there is one. A server that does not run by itself is made to ask."""
        schemas.check(schemas.TELEGRAM_UPDATE, update)
        if self.webhook:
            headers = {"x-telegram-bot-api-secret-token": secret or self.webhook["secret_token"]}
            return self.stack.request("POST", self.webhook["url"], json=update, headers=headers).status
        self.waiting.append(update)
        while not self.stack._is_started and self.stack.host.poller.poll():
            pass
        return 200


class VkBot(_Service):
    name, token, group = "vk", Vk.token, 777

    def __init__(self):
        super().__init__()
        self.servers, self.events, self.has_keyboards = [], set(), False
        self._random_ids, self._photos = set(), {}
        self.settings = {"vk_token": self.token, "vk_api": self.origin}

    def answer(self, call):
        if call.path == "/upload":
            photo = _parts(call)["photo"]
            assert photo.startswith(PNG)
            self._photos[name := next(self._ids)] = photo
            return Reply(200, {"server": 1, "photo": f"[{name}]", "hash": "signed"})
        method, given = call.path.removeprefix("/method/"), dict(parse_qsl(call.body.decode()))
        if given.pop("access_token") != self.token:
            return Vk.error(5, "User authorization failed")
        assert given.pop("v") == "5.199"
        kinds = schemas.VK_METHODS[method]["properties"]
        given = {
            name: one if kinds[name].get("type") == "string" else int(one) for name, one in given.items()
        }
        schemas.check(schemas.VK_METHODS[method], given)
        assert given.pop("group_id", self.group) == self.group
        name = re.sub("[A-Z]", lambda found: "_" + found[0].lower(), method.partition(".")[2])
        result = getattr(self, f"_{name}")(**given)
        return result if isinstance(result, Reply) else Reply(200, {"response": result})

    def _get_by_id(self):
        return {"groups": [{"id": self.group, "screen_name": "sudya"}], "profiles": []}

    def _get_callback_confirmation_code(self):
        return {"code": "a1b2c3d4"}

    def _set_settings(self, bots_capabilities, **_):
        self.has_keyboards = bool(bots_capabilities)
        return 1

    def _get_callback_servers(self):
        return {"count": len(self.servers), "items": self.servers}

    def _add_callback_server(self, **given):
        self.servers.append({"id": len(self.servers) + 1, "creator_id": 1})
        self._edit_callback_server(len(self.servers), **given)
        return {"server_id": len(self.servers)}

    def _edit_callback_server(self, server_id, **given):
        self.servers[server_id - 1] |= given | {"status": "wait"}
        return 1

    def confirm(self):
        """What VK does a moment after a server is added or changed."""
        for server in (one for one in self.servers if one["status"] == "wait"):
            answer = self._call(server, self._event("confirmation"))
            server["status"] = "ok" if answer.text == "a1b2c3d4" else "failed"

    def _set_callback_settings(self, server_id, api_version, **events):
        self.events = {name for name, is_on in events.items() if is_on}
        return 1

    def _get_messages_upload_server(self, peer_id):
        return {"album_id": -3, "upload_url": f"{self.origin}/upload"}

    def _save_messages_photo(self, photo, server, hash):
        return [{"id": json.loads(photo)[0], "owner_id": -self.group, "album_id": -3, "date": 0}]

    def _send(self, peer_id, random_id, message, keyboard=None, attachment="", **_):
        if peer_id in self.blocked:
            return Vk.error(901, "Can't send messages for users without permission")
        if peer_id in self.failing:
            return self.failing[peer_id]
        if keyboard and not self.has_keyboards:
            return Vk.error(912, "This is a chat bot feature, change this status in settings")
        if keyboard:
            schemas.check(schemas.VK_KEYBOARD, json.loads(keyboard))
        actions = [one["action"] for row in json.loads(keyboard or "{}").get("buttons", []) for one in row]
        assert len(actions) <= schemas.VK_BUTTONS
        if (peer_id, random_id) not in self._random_ids:
            self._random_ids.add((peer_id, random_id))
            buttons = [(one["label"], one.get("link") or one["payload"]) for one in actions]
            picture = self._photos[int(attachment.rpartition("_")[2])] if attachment else None
            self.chats[peer_id].append(Shown(message, buttons, picture))
        return next(self._ids)

    def _send_message_event_answer(self, event_id, user_id, peer_id, event_data="{}"):
        assert event_id in self.presses
        self.presses[event_id] = json.loads(event_data).get("text", "")
        return 1

    def _event(self, kind, **about):
        event = {"type": kind, "group_id": self.group, "event_id": f"e{next(self._ids)}", "v": "5.199"}
        return event | ({"object": about} if about else {})

    def written(self, person, text, group=False, **more):
        message = dict.fromkeys(("id", "conversation_message_id", "version"), next(self._ids))
        message |= {"from_id": person.id, "peer_id": 2_000_000_001 if group else person.id, "out": 0}
        return self._event(
            "message_new",
            message=message
            | {"date": int(self.stack.clock.now()) if self.stack else 0, "text": text, **more},
        )

    def edited(self, person, text):
        return self._event("message_edit", **self.written(person, text)["object"]["message"])

    def opened(self, person, link):
        return self.written(person, "Начать", ref=parse_qs(urlsplit(link).query)["ref"][0])

    def pressed(self, person, data):
        self.presses[press := f"p{next(self._ids)}"] = None
        return self._event(
            "message_event", user_id=person.id, peer_id=person.id, event_id=press, payload=data
        )

    def blocking(self, person):
        return self._event("message_deny", user_id=person.id)

    def _call(self, server, event, secret=None):
        event = event | {"secret": secret or server["secret_key"]}
        schemas.check(schemas.VK_UPDATE, event)
        return self.stack.request("POST", server["url"], json=event)

    def deliver(self, update, secret=None):
        self.confirm()
        assert self.servers[-1]["status"] == "ok" and update["type"] in self.events
        answer = self._call(self.servers[-1], update, secret)
        assert answer.status != 200 or answer.text == "ok"
        return answer.status


class Person:
    """Someone's phone. What they do gives the one message that answers it."""

    def __init__(self, service, chat, language=None):
        self.service, self.id, self.language = service, chat, language
        self._read = 0

    def news(self):
        """The messages that have come since they last looked."""
        found = self.service.chats[self.id][self._read :]
        self._read += len(found)
        return found

    def do(self, update):
        """All the messages that follow."""
        self.news()
        self.last_update = update
        assert self.service.deliver(update) == 200
        self.service.stack.drain()
        return self.news()

    def bind(self, where, token, query=""):
        """Follows the link that the API gives for a match or a season."""
        issued = ok(self.service.stack.request("POST", f"{where.api}/bot{query}", token=token))
        self.greeting, *self.more = self.do(self.service.opened(self, issued[self.service.name]))
        return self

    def write(self, text):
        return self.do(self.service.written(self, text))[0]

    def press(self, message, label=""):
        """The first button whose label holds these words."""
        data = next(data for shown, data in message.buttons if label in shown)
        return self.do(self.service.pressed(self, data))[0]

    def move(self, text):
        return self.press(self.write(text))


SERVICES = {"telegram": TelegramBot, "vk": VkBot}


@contextmanager
def with_bot(name, make_stack=manual_stack, **options):
    """The stand-in, whose `stack` is a host that has its bot."""
    with SERVICES[name]() as service, make_stack(bot=BotSettings(**service.settings), **options) as stack:
        service.stack = stack
        yield service
        assert service.broken == []
