"""The bot's records.

A binding lies with its match or season, and is saved and erased with that. A chat's record lists the chat's
bindings, so `rebuild` can make it anew, and holds the conversation's passing state.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pydantic import Field

from roundkeeper import changes
from roundkeeper.chatbot.messenger import Message
from roundkeeper.links import season_folder
from roundkeeper.matches import tokens
from roundkeeper.matches.model import Match
from roundkeeper.models import Json, Model
from roundkeeper.services import Services
from roundkeeper.settings import MessengerName
from roundkeeper.store.packing import unpack_model
from roundkeeper.store.ports import Damaged
from roundkeeper.store.seasons import season_key
from roundkeeper.store.versioned import Record, RecordKey
from roundkeeper.words import Language

BINDING, CHAT, CODE = "binding#", "chat#", "code#"
CHATS, CODES, PROFILES = "bot chat#", "bot codes", "bot profiles"
ID_LENGTH = 12
IDLE_SECONDS = 24 * 3600
"""For so long a chat with no binding is remembered, since a messenger may repeat an update until then."""


class Code(Record):
    """A one-time code that binds a chat to a link. It is stored under its hash."""

    owner: str
    """The id of a match, or the folder of a season."""
    link: str
    language: Language | None
    expires: float
    used_by: str = ""

    def due(self) -> float:
        return self.expires


class Sender(Record):
    """A record whose job writes to one chat."""

    messenger: MessengerName
    chat: str = Field(repr=False)
    claim: str = ""
    """Names the attempt that took the latest message, so that no other sends it."""
    failures: int = 0
    retry_at: float = 0


class Binding(Sender):
    """One link's tie to a chat. Each link has one at most in each messenger."""

    owner: str
    link: str
    """Its hash."""
    salt: str
    language: Language
    matches: list[str] = Field(default_factory=list)
    """Those of which there may be something to tell."""
    told: list[str] = Field(default_factory=list)
    """The keys of the latest messages."""
    next_visit: float | None = None
    wakings: int = 0

    def due(self) -> float | None:
        return None if self.next_visit is None else max(self.next_visit, self.retry_at)

    @property
    def id(self) -> str:
        return tokens.derive(self.link, self.messenger, length=ID_LENGTH)

    @property
    def key(self) -> RecordKey["Binding"]:
        return binding_key(self.owner, self.id)

    def secret(self, services: Services) -> str:
        """A token that opens the holder's pages as their link does. The table alone cannot make it."""
        return self.id + tokens.derive(services.settings.bot.token(self.messenger), self.salt)


class Place(NamedTuple):
    """Where a binding is."""

    owner: str
    id: str


class Draft(Model):
    """The latest move that a player has written and not confirmed."""

    id: str
    text: str = ""
    """The message, while its match is yet to be chosen. Then the words that go with any other target."""
    match: str = ""
    phase: str = ""
    post: Json | None = None
    stamp: str = ""
    """Of the reading and the warnings that were shown."""
    reading: str = ""
    """The move as it was shown. Empty if there is nothing to confirm."""
    source: str = Field("", repr=False)
    """That of the update which brought the words."""
    base: str = ""
    """Of the move that stood then."""


class Reply(Model):
    id: str
    at: float
    message: Message | None = None
    press: str = ""
    toast: str = ""


class Chat(Sender):
    bindings: list[Place] = Field(default_factory=list)
    seen: list[str] = Field(default_factory=list)
    """The ids of the latest updates."""
    draft: Draft | None = None
    replies: list[Reply] = Field(default_factory=list)
    idle_until: float = 0

    def due(self) -> float | None:
        if self.replies:
            return max(self.replies[0].at, self.retry_at)
        return None if self.bindings else self.idle_until


def code_key(code: str) -> RecordKey[Code]:
    return RecordKey(Code, CODES, CODE + tokens.digest(code))


def binding_key(owner: str, binding_id: str) -> RecordKey[Binding]:
    return RecordKey(Binding, owner, BINDING + binding_id)


def chat_key(messenger: MessengerName, chat: str) -> RecordKey[Chat]:
    """The key of a chat's record. A key may be logged, so it holds only a digest of the chat's id."""
    return RecordKey(Chat, CHATS + tokens.digest(messenger, chat), CHAT)


def owners(match: Match) -> list[str]:
    """The partitions that may hold bindings of a match's people: its own, and its season's."""
    return [match.id, *([season_folder(match.season.id)] if match.season else [])]


def bindings(services: Services, owner: str) -> Iterator[Binding]:
    """The bindings of a match or a season. A damaged one is skipped."""
    for item in services.table.query(owner, BINDING):
        with suppress(Damaged):
            yield unpack_model(Binding, item)


def wake(services: Services, match: Match, *, masters_only: bool = False) -> None:
    """Have the bot look at a match that has changed, for each of its people who is bound."""
    if not services.settings.bot.is_on:
        return
    links = {
        link for one in (*match.masters, *(() if masters_only else match.everyone)) for link in one.tokens
    }
    keys = [
        binding.key
        for owner in owners(match)
        for binding in bindings(services, owner)
        if binding.link in links or (match.id in binding.matches and not masters_only)
    ]
    _make_due(services, keys, [match.id])


def wake_season(services: Services, season_id: str) -> None:
    """Have the bot look at a season that has changed, for its director and for bindings that have ended."""
    stored = season_key(season_id).read(services.table) if services.settings.bot.is_on else None
    if stored and (season := stored.season):
        going_on = () if season.status == "finished" else (*season.people, *season.masters[1:])
        left_alone, found = {one.link for one in going_on}, bindings(services, season_folder(season.id))
        _make_due(services, [one.key for one in found if one.link not in left_alone], [])


def _make_due(services: Services, keys: list[RecordKey[Binding]], matches: list[str]) -> None:
    def make_due(binding: Binding | None) -> Binding | None:
        if binding:
            binding.wakings, binding.next_visit = binding.wakings + 1, services.clock.now()
            binding.matches = list(dict.fromkeys([*binding.matches, *matches]))
        return binding

    for key in keys:
        changes.change_record(services, key, make_due)
    services.hints.send(*(key.hint for key in keys))


def list_in_chat(services: Services, binding: Binding) -> None:
    def add(found: Chat | None) -> Chat:
        chat = found or Chat(messenger=binding.messenger, chat=binding.chat)
        chat.bindings = list(dict.fromkeys([*chat.bindings, Place(binding.owner, binding.id)]))
        return chat

    changes.change_record(services, chat_key(binding.messenger, binding.chat), add)


def unlist(services: Services, binding: Binding, idle_seconds: float = IDLE_SECONDS) -> None:
    """Take a binding off its chat's list. A chat that is left with none goes after `idle_seconds`."""

    def remove(place: Place, chat: Chat | None) -> Chat | None:
        if chat and place in chat.bindings:
            chat.bindings.remove(place)
            chat.idle_until = services.clock.now() + idle_seconds
            chat.draft = None if chat.draft and chat.draft.match in binding.matches else chat.draft
        return chat

    key = chat_key(binding.messenger, binding.chat)
    left = changes.change_record(services, key, partial(remove, Place(binding.owner, binding.id)))
    if left and not (left.bindings or idle_seconds):
        services.hints.send(key.hint)


def end(services: Services, binding: Binding) -> None:
    services.table.delete(binding.owner, BINDING + binding.id)
    unlist(services, binding)


def of_chat(services: Services, chat: Chat | None) -> list[Binding]:
    """A chat's bindings, oldest first, without any that another chat has taken over."""
    if chat is None:
        return []
    found = (binding_key(*place).read(services.table) for place in chat.bindings)
    return [one for one in found if one and one.chat == chat.chat]


def end_all(services: Services, messenger: MessengerName, chat: str) -> None:
    for binding in of_chat(services, chat_key(messenger, chat).read(services.table)):
        end(services, binding)


def rebuild(services: Services, owner: str) -> None:
    for binding in bindings(services, owner):
        list_in_chat(services, binding)


def forget(services: Services, owner: str) -> None:
    """Take an erased match's or season's bindings off their chats. A chat with no other goes too."""
    for binding in bindings(services, owner):
        unlist(services, binding, idle_seconds=0)
