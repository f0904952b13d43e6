"""The page that leads to the personal bot, and the addresses that the messengers call."""

import hmac
import secrets
from functools import partial

from roundkeeper.chatbot import clients, records
from roundkeeper.chatbot.messenger import Messenger
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.settings import MessengerName
from roundkeeper.usecases.chatbot import binding
from roundkeeper.usecases.chatbot.conversation import hear
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, redirect
from roundkeeper.web.lanes import Lane
from roundkeeper.web.pages.common import page
from roundkeeper.web.routing import Route

TEXT = "text/plain; charset=utf-8"


def offer(call: Call) -> Response:
    """Issue a code, and show how to open the bot with it.

    `?in=telegram` leads straight on. VK may lose a link's code, so its users are shown the code first.
    """
    services, where = call.services, call.loaded_season or call.match
    if not (names := services.settings.bot.messengers):
        raise Refused("not_found")
    issued = binding.issue(services, call.caller, where, secrets.token_hex(16), call.words.language)
    chosen = call.request.query.get("in")
    if chosen == "telegram" and issued.telegram:
        return redirect(issued.telegram)
    owner, link = binding.owner_of(call.caller, where)
    return page(
        call,
        "pages/bot.html",
        game=where.setup.game,
        setup=where.setup,
        links={name: getattr(issued, name) for name in ([chosen] if chosen in names else names)},
        code=issued.code,
        minutes=binding.CODE_MINUTES,
        bound=binding.bound_in(services, owner).get(link, []),
        is_master=call.caller.role in ("master", "director"),
        back=call.request.path.rstrip("/").removesuffix("/bot"),
        players=_players(call),
    )


def _players(call: Call) -> list[tuple[str, list[MessengerName]]]:
    """For a match's master: each player, with the messengers in which they are bound."""
    if not call.stored or call.caller.role != "master":
        return []
    bound: dict[str, list[MessengerName]] = {}
    for owner in records.owners(call.match):
        bound |= binding.bound_in(call.services, owner)
    people = (one for one in call.match.seats or call.match.reserve if not (one.bot or one.withdrawn))
    return [(one.nick, [name for link in one.tokens for name in bound.get(link, [])]) for one in people]


def _messenger(call: Call, name: MessengerName) -> Messenger:
    bot = call.services.settings.bot
    if name not in bot.messengers or (name == "telegram" and bot.polls):
        raise Refused("not_found")
    return clients.client(call.services, name)


def _check(messenger: Messenger, secret: object) -> None:
    if not hmac.compare_digest(ascii(secret), ascii(messenger.secret)):
        raise Refused("forbidden")


def _take(call: Call, messenger: Messenger, body: Json) -> Response:
    if update := messenger.read(body):
        hear(call.services, update, call.arrival)
    return Response(200, "ok" if messenger.name == "vk" else "", TEXT)


def from_telegram(call: Call) -> Response:
    messenger = _messenger(call, "telegram")
    _check(messenger, call.request.headers.get("x-telegram-bot-api-secret-token"))
    return _take(call, messenger, call.request.json)


def from_vk(call: Call) -> Response:
    """Take a call from VK. Its request for the confirmation may lack the secret, as VK documents it."""
    messenger, body = _messenger(call, "vk"), call.request.json
    if body.get("type") != "confirmation":
        _check(messenger, body.get("secret"))
        return _take(call, messenger, body)
    _check(messenger, body.get("secret", messenger.secret))
    profile = clients.profile_key("vk").read(call.services.table)
    if profile is None or body.get("group_id") != profile.group:
        raise Refused("forbidden")
    return Response(200, profile.confirmation, TEXT)


_OFFER = partial(Route, "GET", handler=offer, lane=Lane.FETCHES)
ROUTES = [
    Route("POST", "/bot/telegram", from_telegram, lane=Lane.POSTS),
    Route("POST", "/bot/vk", from_vk, lane=Lane.POSTS),
    _OFFER("/p/{match}/{token}/bot", who=("player", "reserve")),
    _OFFER("/c/{match}/{token}/bot", who=("master",)),
    _OFFER("/s/{season}/{token}/bot", who=("player",)),
    _OFFER("/d/{season}/{token}/bot", who=("director", "master")),
]
