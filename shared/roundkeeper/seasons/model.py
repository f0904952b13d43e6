"""A season as it is stored. A team is named by its place in `Season.teams`."""

from collections.abc import Iterator
from itertools import chain
from typing import Literal

from pydantic import Field

from roundkeeper.games.protocol import TEAMS
from roundkeeper.matches.colours import Colour
from roundkeeper.matches.model import Channel, Setup, Status
from roundkeeper.models import Json, Model
from roundkeeper.refusal import Refused

Format = Literal["league", "cup"]
SeasonStatus = Literal["scheduled", "open", "finished"]
Wait = Literal["abandoned", "erased", "draws", "roster", "open_topic", "closed_topic"]
"""Why a fixture waits for the director. Each is worded as `season.waits_NAME`."""
EventKind = Literal[
    "fixture",
    "result",
    "waiting",
    "finished",
    "test",
    "moved",
    "awarded",
    "replayed",
    "withdrawn",
    "roster",
    "link",
    "days_off",
    "crowned",
]
"""Each is worded as `season.event_NAME`. All from `moved` on are the director's rulings.
A `test` is for one new chat alone."""


class SeasonRefused(Refused):
    section = "season"


class Member(Model):
    """A person of the season, who stays the same through a new nick or a new link."""

    id: str
    nick: str
    names: list[str] = Field(default_factory=list)
    link: str = ""
    """The hash of their token. Empty for a bot, and for someone who has left."""
    team: int | None = None
    """None for a master, and for a reserve whom any team may call up."""
    role: str | None = None
    captain: bool = False
    bot: bool = False
    is_reserve: bool = False
    has_left: bool = False
    joined: int = 0
    """The season's `revision` at which they came."""


class Club(Model):
    """A team of the season."""

    name: str
    colour: Colour
    topic: str = ""
    """The address of its closed topic, which only the director and its own players are shown."""
    withdrawn: bool = False
    revised: int = 0
    """The season's `revision` at which one of its people or links last changed."""
    lined_up: int = 0
    """The same for the director's last change of its roster."""


class Played(Model):
    """A match that a fixture has made, as the season last heard of it."""

    id: str
    teams: list[int]
    starts_at: float | None
    topic: str = ""
    synced: int | None = None
    """The season's `revision` that the match has been given. None until the match is there."""
    version: int = 0
    status: Status | Literal["erased"] = "scheduled"
    round: int | None = None
    score: tuple[int, int] | None = None
    result: str | None = None
    is_given_up: bool = False
    ended: float | None = None
    moved: int = 0
    """The season's `revision` at which the director last moved its start."""
    why_moved: str = ""
    annulled: str | None = None
    """The director's reason for setting it aside. It then counts for nothing, and is ended."""

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "erased")

    def has_begun(self, now: float) -> bool:
        """Whether the match has started, by the clock too, since the news of its start may be on its way."""
        return self.round is not None or (not self.is_over and (self.starts_at or now + 1) <= now)


class Outcome(Model):
    winner: int | None
    """None for a draw."""
    at: float
    score: tuple[int, int] | None = None
    """None if it was awarded."""


class Fixture(Model):
    number: int
    stage: int
    """In a league the round of fixtures, from 1. In a cup the steps to the final, which is 0."""
    teams: list[int | None]
    fed_by: list[int | None] = Field([None, None])
    """The fixtures whose winners play in this one."""
    is_play_off: bool = False
    match: Played | None = None
    earlier: list[Played] = Field(default_factory=list)
    """Matches that were drawn and replayed, or annulled."""
    outcome: Outcome | None = None
    waits: Wait | None = None
    moved_to: float | None = None
    not_before: float = 0
    """When it was last held up, or ordered to be replayed."""
    topic: str = ""
    """An open topic that the director has given it, in place of one of the season's."""

    @property
    def known_teams(self) -> list[int]:
        return [team for team in self.teams if team is not None]

    @property
    def matches(self) -> list[Played]:
        return [*self.earlier, *([self.match] if self.match else [])]

    def team_on(self, side: str | None) -> int | None:
        """The team that played as `a` or `b`."""
        return next((team for one, team in zip(TEAMS, self.teams, strict=True) if one == side), None)


class Event(Model):
    """One line of the season's public record. It keeps the names that were true then."""

    kind: EventKind
    at: float
    fixture: int | None = None
    stage: int | None = None
    """The fixture's, or None for a play-off."""
    facts: Json = Field(default_factory=dict)
    reason: str = ""


class Season(Model):
    id: str
    created: float
    salt: str
    host: str | None = None
    """The hash of the organiser's link with which it was created."""
    format: Format
    setup: Setup
    """That of every match, but with the season's title and no teams."""
    starts_at: float
    rest_days: int
    days_off: list[str] = Field(default_factory=list)
    weekdays_off: list[int] = Field(default_factory=list)
    teams: list[Club]
    people: list[Member]
    masters: list[Member]
    """The director is the first."""
    channels: list[Channel] = Field(default_factory=list)
    """A channel's `since` counts events."""
    following: Json | None = None
    """How its matches follow a forum, without their topics. It may hold a password."""
    topics: list[str] = Field(default_factory=list)
    """Open topics, each lent to one fixture at a time."""
    fixtures: list[Fixture] = Field(default_factory=list)
    dropped: list[Played] = Field(default_factory=list)
    """The annulled matches of a play-off that is no longer needed."""
    champion: int | None = None
    contenders: list[int] = Field(default_factory=list)
    """Three or more teams that share first place, among which the director has to choose."""
    events: list[Event] = Field(default_factory=list)
    revision: int = 1
    """Rises with each change that its pages or its matches have to be given."""
    revised: int = 0
    """The `revision` at which something last changed that concerns every match, such as a master."""
    forum_revised: int = 0
    """The same for how its matches follow the forum."""
    keys: list[str] = Field(default_factory=list)
    """Digests of the last few requests, by which a repeat is known."""

    @property
    def status(self) -> SeasonStatus:
        if self.champion is not None:
            return "finished"
        has_begun = any(one.round is not None for one in self.matches()) or any(
            fixture.outcome for fixture in self.fixtures
        )
        return "open" if has_begun else "scheduled"

    @property
    def record(self) -> list[Event]:
        """The public events."""
        return [event for event in self.events if event.kind != "test"]

    def matches(self) -> Iterator[Played]:
        return chain(*(fixture.matches for fixture in self.fixtures), self.dropped)

    def current_match(self, team: int | None) -> Played | None:
        """The team's match that is under way, or waits for its start."""
        own = (one.match for one in self.fixtures if one.match and team in one.match.teams)
        return next((played for played in own if not played.is_over), None)

    def fixture(self, number: int) -> Fixture:
        if not 1 <= number <= len(self.fixtures):
            raise SeasonRefused("not_found", "fixture")
        return self.fixtures[number - 1]

    def fixture_of(self, match_id: str) -> Fixture | None:
        return next((one for one in self.fixtures if any(match_id == m.id for m in one.matches)), None)

    def members(self, team: int | None) -> list[Member]:
        return [one for one in self.people if one.team == team and not one.has_left]

    def person(self, member_id: str) -> Member | None:
        return next((one for one in (*self.people, *self.masters) if one.id == member_id), None)

    def name(self, team: int | None) -> str | None:
        return None if team is None else self.teams[team].name

    def tell(
        self, kind: EventKind, at: float, fixture: Fixture | None = None, reason: str = "", **facts: object
    ) -> None:
        """Add a line to the public record."""
        event = Event(kind=kind, at=at, facts=facts, reason=reason)
        if fixture:
            event.fixture, event.stage = fixture.number, None if fixture.is_play_off else fixture.stage
            event.facts["teams"] = [self.name(team) for team in fixture.teams]
        self.events.append(event)

    def revise(self, team: int | None = None) -> None:
        """Note a change that one team's matches have to be given, or with None every match."""
        self.revision += 1
        if team is None:
            self.revised = self.revision
        else:
            self.teams[team].revised = self.revision

    def is_behind(self, played: Played) -> bool:
        """Whether the match has yet to be created, or to be given a change."""
        if played.status == "erased":
            return False
        latest = max(self.revised, played.moved, *(self.teams[team].revised for team in played.teams))
        return played.synced is None or played.synced < latest
