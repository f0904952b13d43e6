"""A bound person's place in one match, and the pieces of what the bot tells them about it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from roundkeeper.chatbot.messenger import Button, Message
from roundkeeper.chatbot.records import Binding
from roundkeeper.following import record as following
from roundkeeper.games.protocol import Sight
from roundkeeper.links import private_path
from roundkeeper.matches import tokens
from roundkeeper.matches.model import Match, Person
from roundkeeper.matches.tokens import Caller
from roundkeeper.matches.visibility import match_sight, with_texts
from roundkeeper.models import Json
from roundkeeper.reports.phase_view import LogView
from roundkeeper.reports.wording import Wording
from roundkeeper.services import Services
from roundkeeper.store.matches import Stored
from roundkeeper.text import counted_length
from roundkeeper.usecases import reading
from roundkeeper.words import Words


@dataclass
class Seat:
    """A bound player, reserve or master in one match."""

    services: Services
    binding: Binding
    stored: Stored
    match: Match
    caller: Caller

    @cached_property
    def log_view(self) -> LogView:
        return reading.log_view(self.services, self.match, self.caller, self.binding.language)

    @property
    def wording(self) -> Wording:
        return self.log_view.wording

    @property
    def w(self) -> Words:
        return self.wording.w

    @property
    def person(self) -> Person:
        match = self.match
        people = {"player": match.seats, "master": match.masters}.get(self.caller.role, match.reserve)
        return people[self.caller.index]

    @cached_property
    def sight(self) -> Sight | None:
        """What the player sees while a phase is open. None for anyone else, or at any other time."""
        is_playing = self.caller.role == "player" and self.match.phase and not self.match.over
        return match_sight(self.match, self.caller) if is_playing else None

    @property
    def can_post(self) -> bool:
        """Whether the game lets them post. The deadline is judged by the post itself."""
        return self.sight is not None and self.wording.face.can_post(self.sight)

    @property
    def standing(self) -> Json | None:
        return self.sight.moves.get(self.person.nick) if self.sight else None

    @property
    def described(self) -> Json:
        """The standing move with its description, or nothing."""
        if self.sight is None or self.standing is None:
            return {}
        return with_texts(self.sight, self.log_view.shown(self.match.current)).moves[self.person.nick]

    def key(self, *parts: object) -> str:
        """A short name for something in this seat, which tells an outsider nothing."""
        return self.match.opaque("bot", self.binding.id, *parts, length=10)

    @property
    def past_keys(self) -> list[str]:
        """The keys of the letters on what has happened by now."""
        started = [self.key("start")] if self.match.state else []
        return [*started, *(self.key("result", closed.id) for closed in self.match.recent[-1:])]

    def data(self, action: str, detail: object) -> str:
        """A button's data, which works only in this seat and in the open phase."""
        phase = self.match.current
        return (
            f"{action}:{self.key()}:{self.key(phase)}:{self.key(phase, json.dumps(detail, sort_keys=True))}"
        )

    def is_of_open_phase(self, data: str) -> bool:
        return self.sight is not None and self.key(self.match.current) in data

    def events(self) -> Iterator[Json]:
        """Those of the open phase that they may see."""
        for entry in self.log_view.shown(self.match.current):
            yield from entry.events

    def say(self, *lines: str, buttons: list[Button] | None = None, phase: str | None = None) -> Message:
        """A message of these lines, headed by the match's title and the phase's name."""
        phase = phase or (self.match.phase.id if self.match.phase else None)
        title = " · ".join([self.match.setup.title, *([self.wording.phase_name(phase)] if phase else [])])
        text = "\n".join(filter(None, (f"{self.w('game.icon')} {title}", *lines)))
        return Message(text=text, buttons=buttons or [])

    @property
    def what_stands(self) -> str:
        if self.sight is None:
            return ""
        if self.standing is None:
            return self.w("bot.no_move") if self.person.nick in self.sight.expected else ""
        return self.w("bot.stands", move=self.wording.face.describe(self.standing, self.w))

    @property
    def start_ahead(self) -> str:
        """For a player whose match is yet to start, a line that says when it does."""
        match, now = self.match, self.services.clock.now()
        if not (
            match.status == "scheduled" and match.starts_at and now < match.starts_at and self.person.team
        ):
            return ""
        teams = " — ".join(match.setup.teams.values())
        return self.w("bot.starts", teams=teams, time=self.wording.time(match.starts_at))

    @property
    def example(self) -> str:
        """A move in words, at an opponent, for choice one who is still in play."""
        match, w = self.match, self.w
        rivals = [one.nick for one in match.everyone if one.team not in (None, self.person.team)]
        rivals.sort(key=lambda nick: self.sight is None or nick not in self.sight.expected)
        return example(w, rivals, is_first=not (match.phase and match.phase.round))

    def page(self, section: str = "") -> str:
        """The address of their own page or console."""
        path, _, anchor = section.partition("#")
        if self.binding.language != self.match.setup.language:
            path += f"{'&' if '?' in path else '?'}lang={self.binding.language}"
        own = private_path(self.match, self.caller.role, self.caller.token)
        return self.services.settings.site_url + own + path + (f"#{anchor}" if anchor else "")

    @property
    def way_to_move(self) -> Button:
        """A button to their topic in a forum match that has one, and else to their form."""
        match, topic = self.match, ""
        if match.setup.moves == "forum":
            followed = following.key(match.id).read(self.services.table) if match.forum.following else None
            topic = followed.topic_for(self.person.team) if followed else match.forum.url
        return Button(label=self.w("bot.to_topic" if topic else "bot.to_form"), url=topic or self.page())

    def quick_moves(self, post: Json) -> dict[str, tuple[str, Json]]:
        """By a button's data, its label and what it makes of the post."""
        if self.sight is None or not self.can_post:
            return {}
        found = self.wording.face.quick_moves(post, self.sight, self.w)
        return {self.data("pick", label): (label, changed) for label, changed in found}

    def quick_buttons(self, post: Json) -> list[Button]:
        """The buttons for quick moves.

        There are none if a move would be refused for too short a description.
        """
        if counted_length(post.get("text", "")) < self.match.setup.min_text:
            return []
        found = self.quick_moves(post).items()
        return [Button(label=label, data=data) for data, (label, changed) in found if changed != post]


def example(w: Words, rivals: Sequence[str] = (), *, is_first: bool = True) -> str:
    """The game's example of a move in words."""
    key = "bot.first_example" if is_first and w.has("bot.first_example") else "bot.example"
    return w(key, nick=rivals[0] if rivals else w("bot.some_nick"))


def seats_of(services: Services, binding: Binding) -> list[Seat]:
    """The binding's seats: one in each of its matches in which its link still counts."""
    seats = []
    for match_id in binding.matches:
        stored = services.matches.load(match_id)
        match = stored and stored.match
        if stored and match and (caller := tokens.bound(match, binding.link, binding.secret(services))):
            seats.append(Seat(services, binding, stored, match, caller))
    return seats
