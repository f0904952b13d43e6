"""What the bot's part of the two APIs takes and gives.

The facts are from Telegram's Bot API 10.1 (as PaulSonOfLars/telegram-bot-api-spec has it) and from
VKCOM/vk-api-schema 5.199. Only the fields that the bot or the stand-ins use are here, with all that are
required, so any other field fails. VK's limits on a keyboard are from its documentation.
"""

from jsonschema import Draft202012Validator

NUMBER, TEXT, FLAG = {"type": "integer"}, {"type": "string"}, {"type": "boolean"}
URL = {"type": "string", "pattern": "^https?://"}


def fields(required=None, **optional):
    required = required or {}
    return {
        "type": "object",
        "properties": required | optional,
        "required": list(required),
        "additionalProperties": False,
    }


def text(most, least=1):
    return TEXT | {"minLength": least, "maxLength": most}


def many(item, most=100):
    return {"type": "array", "items": item, "minItems": 1, "maxItems": most}


def one_of(*values):
    return {"enum": list(values)}


def check(schema, value):
    Draft202012Validator(schema).validate(value)


# Telegram. The lengths of a text and a caption count after the markup is read, so the stand-in checks them.
_DATA = TEXT | {"pattern": "^[ -~]{1,64}$"}
_BUTTON = {"oneOf": [fields({"text": TEXT, "url": URL}), fields({"text": TEXT, "callback_data": _DATA})]}
_SENT = {"parse_mode": one_of("HTML"), "reply_markup": fields({"inline_keyboard": many(many(_BUTTON))})}
_KINDS = many(one_of("message", "edited_message", "callback_query", "my_chat_member"))
TELEGRAM_METHODS = {
    "getMe": fields(),
    "getWebhookInfo": fields(),
    "deleteWebhook": fields(),
    "setWebhook": fields(
        {"url": URL}, secret_token=TEXT | {"pattern": "^[A-Za-z0-9_-]{1,256}$"}, allowed_updates=_KINDS
    ),
    "getUpdates": fields(offset=NUMBER, timeout=NUMBER | {"maximum": 50}, allowed_updates=_KINDS),
    "sendMessage": fields(
        {"chat_id": {"type": ["integer", "string"]}, "text": TEXT},
        link_preview_options=fields(is_disabled=FLAG, url=URL, prefer_large_media=FLAG),
        **_SENT,
    ),
    "sendPhoto": fields({"chat_id": NUMBER, "photo": {}}, caption=TEXT, **_SENT),
    "answerCallbackQuery": fields({"callback_query_id": TEXT}, text=text(200, 0)),
}
_USER = fields({"id": NUMBER, "is_bot": FLAG, "first_name": TEXT}, language_code=TEXT)
_CHAT = fields({"id": NUMBER, "type": one_of("private", "group", "supergroup", "channel")})
_MESSAGE = fields({"message_id": NUMBER, "date": NUMBER, "chat": _CHAT}, text=TEXT, **{"from": _USER})
_MEMBER = {
    "oneOf": [
        fields({"status": one_of("member"), "user": _USER}),
        fields({"status": one_of("kicked"), "user": _USER, "until_date": NUMBER}),
    ]
}
TELEGRAM_UPDATE = fields(
    {"update_id": NUMBER},
    message=_MESSAGE,
    edited_message=_MESSAGE,
    callback_query=fields({"id": TEXT, "from": _USER, "chat_instance": TEXT}, message=_MESSAGE, data=_DATA),
    my_chat_member=fields(
        {"chat": _CHAT, "from": _USER, "date": NUMBER, "old_chat_member": _MEMBER, "new_chat_member": _MEMBER}
    ),
) | {"maxProperties": 2}

# VK. A community's token may call each of these.
_SWITCH, _GROUP = one_of(0, 1), {"group_id": NUMBER | {"minimum": 1}}
_SERVER = _GROUP | {"url": URL, "title": text(14)}
_ACTION = {
    "oneOf": [
        fields({"type": one_of("callback"), "label": text(40)}, payload=text(255)),
        fields({"type": one_of("open_link"), "label": text(40), "link": URL}),
    ]
}
VK_BUTTONS = 10
VK_KEYBOARD = fields(
    {"one_time": FLAG, "buttons": many(many(fields({"action": _ACTION}), 5), 6)}, inline=FLAG
)
VK_METHODS = {
    "groups.getById": fields(),
    "groups.getCallbackConfirmationCode": fields(_GROUP),
    "groups.getCallbackServers": fields(_GROUP),
    "groups.addCallbackServer": fields(_SERVER, secret_key=text(50)),
    "groups.editCallbackServer": fields(_SERVER | {"server_id": NUMBER}, secret_key=text(50)),
    "groups.setCallbackSettings": fields(
        _GROUP,
        server_id=NUMBER,
        api_version=TEXT,
        message_new=_SWITCH,
        message_edit=_SWITCH,
        message_event=_SWITCH,
        message_deny=_SWITCH,
    ),
    "groups.setSettings": fields(
        _GROUP, messages=_SWITCH, bots_capabilities=_SWITCH, bots_start_button=_SWITCH
    ),
    "messages.send": fields(
        peer_id=NUMBER,
        random_id=NUMBER | {"maximum": 2**31 - 1},
        message=text(9000),
        attachment=TEXT | {"pattern": r"^photo-?\d+_\d+(_\w+)?$"},
        keyboard=TEXT,
        content_source=TEXT,
        disable_mentions=_SWITCH,
        dont_parse_links=_SWITCH,
    ),
    "messages.sendMessageEventAnswer": fields(
        {"event_id": TEXT, "user_id": NUMBER, "peer_id": NUMBER}, event_data=text(1000)
    ),
    "photos.getMessagesUploadServer": fields(peer_id=NUMBER),
    "photos.saveMessagesPhoto": fields({"photo": TEXT}, server=NUMBER, hash=TEXT),
}
_VK_MESSAGE = fields(
    dict.fromkeys(("id", "conversation_message_id", "date", "from_id", "peer_id", "out", "version"), NUMBER)
    | {"text": TEXT},
    ref=TEXT,
)
_VK_OBJECTS = {
    "message_new": fields({"message": _VK_MESSAGE}, client_info={"type": "object"}),
    "message_event": fields({"user_id": NUMBER, "peer_id": NUMBER, "event_id": TEXT, "payload": TEXT}),
    "message_edit": _VK_MESSAGE,
    "message_deny": fields({"user_id": NUMBER}),
}
_EVENT = {"group_id": NUMBER, "event_id": TEXT, "v": TEXT}
VK_UPDATE = {
    "oneOf": [
        fields(_EVENT | {"type": one_of("confirmation")}, secret=TEXT),
        *(
            fields(_EVENT | {"type": one_of(kind), "object": about}, secret=TEXT)
            for kind, about in _VK_OBJECTS.items()
        ),
    ]
}
