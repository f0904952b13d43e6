"""Codes that bind the personal bot, and the operator's check of it."""

from functools import partial

from roundkeeper.models import Input, Model
from roundkeeper.usecases.chatbot import binding
from roundkeeper.usecases.chatbot.binding import BotCode, BotHealth
from roundkeeper.web.call import Call
from roundkeeper.web.lanes import Lane
from roundkeeper.web.routing import Route


class Bots(Model):
    telegram: BotHealth | None
    vk: BotHealth | None


def code(call: Call) -> BotCode:
    """Get a code that binds a chat with the site's bot to this token.

    A season's token binds the whole season. `?lang=` chooses the bot's language.
    """
    call.body(Input)
    where = call.loaded_season or call.match
    return binding.issue(call.services, call.caller, where, call.attempt.key, call.asked_language)


def check(call: Call) -> Bots:
    """Set the bot up anew in each messenger, and say what is wrong. One that is off is null."""
    call.body(Input)
    services, w = call.services, call.words
    return Bots(telegram=binding.check(services, "telegram", w), vk=binding.check(services, "vk", w))


_CODE = partial(Route, "POST", handler=code, status=201, lane=Lane.FETCHES)
ROUTES = [
    _CODE("/api/matches/{match}/bot", who=("player", "reserve", "master")),
    _CODE("/api/seasons/{season}/bot", who=("player", "master", "director")),
    Route("POST", "/api/bot", check, ("operator",), lane=Lane.FETCHES),
]
