"""Tying a chat to a link by a code, and knowing its holder afterwards."""

import hmac
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass

from pydantic import Field

from roundkeeper import changes
from roundkeeper.chatbot import clients, records
from roundkeeper.chatbot.messenger import CallFailed, Update
from roundkeeper.chatbot.records import Binding, Code
from roundkeeper.links import season_folder, season_in
from roundkeeper.matches import tokens
from roundkeeper.matches.model import Match, Setup
from roundkeeper.matches.tokens import Caller
from roundkeeper.models import Model, Time
from roundkeeper.seasons import access
from roundkeeper.seasons.model import Season
from roundkeeper.services import Services
from roundkeeper.settings import MessengerName
from roundkeeper.store.seasons import season_key
from roundkeeper.times import stamp
from roundkeeper.usecases.chatbot.seat import Seat, seats_of
from roundkeeper.words import Language, Words

CODE_LENGTH, CODE_MINUTES = 10, 15
_CODE = re.compile(rf"[2-7][a-z2-7]{{{CODE_LENGTH - 1}}}")
"""It begins with a digit, so that no word is taken for one."""


class BotCode(Model):
    code: str = Field(description="For one use. `/start CODE`, or the code alone, binds the chat.")
    expires_at: Time
    telegram: str | None = Field(description="Opens the bot with the code. Null if that bot is off.")
    vk: str | None


class BotHealth(Model):
    link: str | None
    problem: str | None


@dataclass(frozen=True)
class Holder:
    """The person who holds a link, and the matches in which it counts."""

    nick: str
    is_master: bool
    setup: Setup
    """With the title of the season, if the link is a season's."""
    matches: list[str]
    """Those under way in which the link counts."""
    is_over: bool


def owner_of(caller: Caller, where: Match | Season) -> tuple[str, str]:
    """Where the caller's bindings lie, and the hash of their link. A season's link binds the season."""
    link = caller.link or tokens.digest(caller.token)
    if isinstance(where, Season):
        return season_folder(where.id), link
    if where.season and any(one.season_link == link for one in (*where.everyone, *where.masters)):
        return season_folder(where.season.id), link
    return where.id, link


def issue(
    services: Services, caller: Caller, where: Match | Season, key: str, language: Language | None
) -> BotCode:
    """Issue a code for binding a chat, with a link for each messenger that can be reached.

    A repeat with the same key gives the same code.
    """
    owner, link = owner_of(caller, where)
    derived = tokens.derive(where.salt, caller.token, "bot", key, length=CODE_LENGTH)
    code = str(2 + ord(derived[0]) % 6) + derived[1:]
    new = Code(owner=owner, link=link, language=language, expires=services.clock.now() + CODE_MINUTES * 60)
    links: dict[MessengerName, str] = {}
    for name in services.settings.bot.messengers:
        with suppress(CallFailed):
            messenger = clients.client(services, name)
            links[name] = messenger.link(clients.set_up(services, messenger), code)
    if services.settings.bot.messengers:
        new = changes.change_record(services, records.code_key(code), lambda old: old or new) or new
    return BotCode(
        code=code, expires_at=stamp(new.expires), telegram=links.get("telegram"), vk=links.get("vk")
    )


def code_in(text: str) -> str | None:
    """A code has no 0 or 1, so those stand for the letters that they look like."""
    code = text.strip().lower().translate(str.maketrans("01", "ol"))
    return code if _CODE.fullmatch(code) else None


def spend(services: Services, code: str, update: Update) -> Code | None:
    """Use a code up.

    None if it is unknown, used or too old, but a repeat of the same update gets it again.
    """
    user = tokens.digest(update.messenger, update.chat, update.id)

    def use(found: Code | None) -> Code | None:
        if found and not found.used_by and services.clock.now() < found.expires:
            found.used_by = user
        return found

    spent = changes.change_record(services, records.code_key(code), use)
    return spent if spent and spent.used_by == user else None


def holder_of(services: Services, owner: str, link: str) -> Holder | None:
    """Who holds the link of this hash, or None once the link is void."""
    if season_id := season_in(owner):
        stored = season_key(season_id).read(services.table)
        return _in_season(stored.season, link) if stored and stored.season else None
    found = services.matches.load(owner)
    if found is None or (match := found.match) is None:
        return None
    person = next((one for one in (*match.everyone, *match.masters) if link in one.tokens), None)
    is_master = any(person is one for one in match.masters)
    return Holder(person.nick, is_master, match.setup, [match.id], match.over) if person else None


def _in_season(season: Season, link: str) -> Holder | None:
    member = next((one for one in (*season.people, *season.masters) if one.link == link), None)
    if member is None:
        return None
    matches = [one.id for one in season.matches() if not one.is_over and member.team in (None, *one.teams)]
    is_master = any(member is one for one in season.masters)
    return Holder(member.nick, is_master, season.setup, matches, season.status == "finished")


def bind(services: Services, code: Code, holder: Holder, update: Update) -> tuple[Binding, list[Seat]]:
    """Bind the chat, in place of the link's earlier one in this messenger. Past events are not told."""
    new = Binding(
        messenger=update.messenger,
        chat=update.chat,
        owner=code.owner,
        link=code.link,
        salt=secrets.token_hex(16),
        language=code.language or update.language or holder.setup.language,
        matches=holder.matches,
        next_visit=services.clock.now(),
    )
    seats = seats_of(services, new)
    new.told = [key for seat in seats for key in seat.past_keys]
    if (old := new.key.read(services.table)) and old.chat == new.chat:
        new.salt, new.told = old.salt, list(dict.fromkeys([*old.told, *new.told]))
    elif old:
        records.unlist(services, old)
    records.list_in_chat(services, new)
    changes.change_record(services, new.key, lambda _: new)
    return new, seats


def bound_in(services: Services, owner: str) -> dict[str, list[MessengerName]]:
    """By the hash of a link, the messengers in which it is bound."""
    found: dict[str, list[MessengerName]] = {}
    for binding in records.bindings(services, owner):
        found.setdefault(binding.link, []).append(binding.messenger)
    return found


def identify(services: Services, where: Match | Season, secret: str) -> Caller | None:
    """The caller whose binding has this secret, as when they follow a bot's button to their own page."""
    binding_id = secret[: records.ID_LENGTH]
    owners = [season_folder(where.id)] if isinstance(where, Season) else records.owners(where)
    for owner in owners if secret.isascii() and secret.isalnum() else ():
        binding = records.binding_key(owner, binding_id).read(services.table)
        is_on = binding and binding.messenger in services.settings.bot.messengers
        if binding and is_on and hmac.compare_digest(binding.secret(services), secret):
            if isinstance(where, Season):
                return access.bound(where, binding.link, secret)
            return tokens.bound(where, binding.link, secret)
    return None


def check(services: Services, name: MessengerName, w: Words) -> BotHealth | None:
    """Set the messenger up anew, and say what is wrong. None if it has no token."""
    if not services.settings.bot.token(name):
        return None
    if services.settings.bot.is_held:
        return BotHealth(link=None, problem=w("bot.check_held"))
    messenger = clients.client(services, name)
    try:
        profile = clients.set_up(services, messenger, anew=True)
        problem = None if messenger.reaches_us(profile) else w("bot.check_no_calls", url=messenger.address)
    except CallFailed as failure:
        cause, code = failure.outcome.cause, failure.outcome.code
        kind = "token" if cause == "token" else "refused" if code else f"unreachable_{name}"
        return BotHealth(link=None, problem=w(f"bot.check_{kind}", code=code))
    return BotHealth(link=messenger.link(profile, ""), problem=problem)
