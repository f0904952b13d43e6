"""A match as it is stored: one versioned item. Prose is in the log, not here."""

import hmac
import math
from typing import Literal, NamedTuple

from pydantic import Field

from roundkeeper.games.protocol import Team
from roundkeeper.matches.colours import USUAL, Colour
from roundkeeper.matches.log import Entry
from roundkeeper.models import Json, Model
from roundkeeper.words import Language

LOBBY = "lobby"
"""The phase under which entries are filed before the match starts."""
Pace = Literal["daily", "chat"]
Moves = Literal["links", "forum"]
Status = Literal["signup", "scheduled", "open", "paused", "finished"]
WaitCause = Literal["doubt", "unread", "nobody", "outage"]
"""Why the dice of an unattended match wait. `following/deadline.py` decides."""
WayOfFollowing = Literal["", "attended", "unattended"]
ChannelKind = Literal["json", "telegram", "vk", "discord"]


class Setup(Model):
    """What was chosen for the match. All of it is public."""

    game: str
    title: str
    teams: dict[str, str]
    rules: Json
    language: Language
    pace: Pace
    round_minutes: int
    hour: str
    timezone: str
    min_text: int
    wait_minutes: int
    remind_minutes: int
    auto_end: bool
    listed: bool
    practice: bool = False
    moves: Moves = "links"
    """Where the moves are made. In a forum match only the master ends a phase."""
    colours: dict[str, Colour] = USUAL
    """By team."""


class Person(Model):
    """A player, a reserve or a master."""

    nick: str
    names: list[str] = Field(default_factory=list)
    """Other names that posts call them by. Two people may share one."""
    tokens: list[str] = Field(default_factory=list)
    """Hashes. A reserve who comes on keeps the link with which they signed up, beside a new one."""
    season_link: str = ""
    """The one of `tokens` that is a season's link."""
    member: str = ""
    """Who they are in the season."""
    plays_for: Team | None = None
    """In a season, the only team for which they may come on."""
    team: Team | None = None
    role: str | None = None
    captain: bool = False
    seen: bool = False
    bot: bool = False
    withdrawn: bool = False
    asks_to_leave: bool = False


class NewNick(Model):
    """A player's change of nick, made by the entry `seq`."""

    seq: int
    seat: int
    old: str
    new: str


ChangeOfPerson = Literal["renamed", "reissued", "replaced", "withdrawn"]


class PersonChange(Model):
    """What the entry `seq` has done to a person of a season, with what they then had."""

    seq: int
    what: ChangeOfPerson
    member: str
    nick: str
    names: list[str] = Field(default_factory=list)
    link: str = ""
    bot: bool = False
    side: Team | None = None
    seat: int | None = None
    old_member: str = ""
    """Whom they have replaced."""
    old_nick: str = ""


class InSeason(Model):
    """All that a match knows of the season whose fixture it is."""

    id: str
    revision: int
    """The season's revision whose changes it was last given."""
    changes: list[PersonChange] = Field(default_factory=list)


class MastersEntry(Model):
    """A post that the master has entered for a player."""

    row: str
    post: str
    """A digest."""
    written: float | None
    arrived: float
    adds: bool
    amends: bool
    insists: bool
    edits: str = ""
    """As `Entry.edits`."""


class Written(Model):
    """When a seat's posts of one phase were written, as far as that is known."""

    latest: float = 0
    move: float | None = None
    is_own: bool = False
    """Whether the player sent the standing move by themselves."""
    entry: MastersEntry | None = None
    """The master's latest, unless the player has moved since."""
    earlier: list["Written"] = Field(default_factory=list)
    """How things stood before each of the master's last few entries, so that those can be taken back."""
    standing: Json | None = None
    """In one of `earlier`: the move that stood then."""


class Spent(NamedTuple):
    """What one actor has used of their allowance in a phase."""

    entries: int = 0
    prose_bytes: int = 0


class ClosedPhase(NamedTuple):
    """A phase that has closed, with the number and time of the entry that closed it."""

    id: str
    seq: int
    at: int


class UsedKey(NamedTuple):
    """A digest of a request's idempotency key, and the entry that the request made."""

    digest: str
    phase: str
    seq: int


class EntryPlace(NamedTuple):
    """Where an entry is in the log."""

    phase: str
    seq: int


class Phase(Model):
    """A round, or an interlude within one."""

    id: str
    round: int
    interlude: str | None = None
    seed: str
    deadline: float
    opened: float | None = None
    follows: float | None = None
    """The deadline of the round before, which may have waited for its dice long after that."""
    scheduled: float | None = None
    """Set when the phase was ended early: the deadline that it had."""
    reminded: bool = False
    wait_began: bool = False
    """Whether the referee has logged that the dice wait."""
    wait_cause: WaitCause | None = None
    wait_days: int = 0
    """For how many whole days they had waited when that was last logged."""
    final: list[int] = Field(default_factory=list)
    """Seats that have marked their move as final."""
    spent: dict[str, Spent] = Field(default_factory=dict)
    """By actor."""
    last_post: float = 0
    """When the latest post was written, which under contention is later than its arrival."""
    written: dict[str, Written] = Field(default_factory=dict)
    """By seat."""
    ruled: dict[str, float] = Field(default_factory=dict)
    """When each of the game's timed rulings was made."""


class Timed(Model):
    """A game's ruling that waits for its time."""

    at: float
    random: bool
    ruling: str
    body: Json
    reason: str = ""


class Forum(Model):
    """What the master has told of the match's thread. No public page shows it."""

    url: str = ""
    timezone: str = ""
    """In which the forum shows its times, if that is not the match's."""
    authors: dict[str, str] = Field(default_factory=dict)
    """By a digest of the name on the forum: a player's nick, or nothing for a bystander."""
    following: WayOfFollowing = ""
    """Whether the follower reads the forum, and whether it also rolls the dice. Its record has the rest."""
    spoilers: bool = False
    """Whether the forum has the [spoiler] tag, for a report's details."""


class Channel(Model):
    """A webhook or chat that gets notices. Everything but `id`, `kind` and `label` is secret."""

    id: str
    kind: ChannelKind
    label: str = ""
    url: str = ""
    secret: str = ""
    """The signing secret of a json channel, or a messenger's token."""
    chat: str = ""
    old_secret: str = ""
    old_secret_until: float = 0
    all_events: bool = False
    digest: bool = False
    """For a chat: one message a round, and one more for all that is not urgent."""
    since: int = 0
    """The channel gets the notices of this log entry and later ones."""


class Match(Model):
    id: str
    version: int = 0
    """Also the number of the latest entry."""
    created: float
    setup: Setup
    rules_version: int
    salt: str
    match_seed: str
    masters: list[Person]
    host: str | None = None
    """The hash of the organiser's link with which it was created, or the match that it follows was."""
    season: InSeason | None = None
    invitation: str | None = None
    starts_at: float | None = None
    """When the referee opens the first round, or did. None if that is left to the master."""
    missed_start: bool = False
    """Whether the teams could not play when that time came, and no other has been set."""
    seats: list[Person] = Field(default_factory=list)
    """In the order of the game's `players`. Empty until the match starts."""
    reserve: list[Person] = Field(default_factory=list)
    """Those who have no seat: before the start, everyone."""
    new_nicks: list[NewNick] = Field(default_factory=list)
    """They are here too because a round's log lacks those that were taken in its interludes."""
    state: Json | None = None
    phase: Phase | None = None
    held: Phase | None = None
    """The round that waits while an interlude is played."""
    first_round: int = 1
    interludes: list[str] = Field(default_factory=list)
    recent: list[ClosedPhase] = Field(default_factory=list)
    """The last few closed phases, oldest first."""
    paused: bool = False
    paused_at: float = 0
    abandoned: bool = False
    days_off: list[str] = Field(default_factory=list)
    weekdays_off: list[int] = Field(default_factory=list)
    """Monday is 1."""
    timed: list[Timed] = Field(default_factory=list)
    channels: list[Channel] = Field(default_factory=list)
    forum: Forum = Field(default_factory=Forum)
    keys: dict[str, list[UsedKey]] = Field(default_factory=dict)
    """By actor, the last few idempotency keys."""
    rows: list[str] = Field(default_factory=list)
    """Digests of the keys of the posts that the master has entered, oldest first."""
    outbox: list[EntryPlace] = Field(default_factory=list)
    """The entries whose pages and notices may still be owed."""
    news: dict[str, int] = Field(default_factory=dict)
    """By audience, how many entries have changed what it sees."""
    last: Entry | None = None
    """The latest entry. The next writer copies it to the log before replacing it."""

    def opaque(self, *parts: object, length: int) -> str:
        """A lasting name for an entry, in place of its number, which would tell what else the log holds."""
        return hmac.new(self.salt.encode(), " ".join(map(str, parts)).encode(), "sha256").hexdigest()[:length]

    def news_tag(self, team: str) -> str:
        """A tag that changes whenever the team's players have something new to see, and at no other time."""
        return self.opaque("news", team, self.news.get("all"), self.news.get(team), self.deadline, length=16)

    def receipt_number(self, entry: Entry) -> str:
        return self.opaque("receipt", entry.seq, length=10)

    def nick_since(self, nick: str, seq: int) -> str:
        """Today's nick of the player who was called `nick` at the entry `seq`."""
        for change in self.new_nicks:
            if change.seq > seq and change.old == nick:
                nick = change.new
        return nick

    @property
    def everyone(self) -> list[Person]:
        """The players and the reserves."""
        return [*self.seats, *self.reserve]

    @property
    def result(self) -> str | None:
        """The team that has won, or `draw`."""
        return self.state.get("result") if self.state else None

    @property
    def over(self) -> bool:
        return self.abandoned or bool(self.result)

    @property
    def status(self) -> Status:
        if self.over:
            return "finished"
        if self.state is None:
            return "signup" if self.starts_at is None else "scheduled"
        return "paused" if self.paused else "open"

    @property
    def in_lobby(self) -> bool:
        """Whether the first round is still to come."""
        return self.state is None and not self.over

    @property
    def picked(self) -> list[Person]:
        """Those who will have a seat when a scheduled match starts. Empty for any other match."""
        return [person for person in self.reserve if person.team and self.status == "scheduled"]

    @property
    def deadline(self) -> float | None:
        return self.phase.deadline if self.phase and self.status == "open" else None

    @property
    def wait_seconds(self) -> float:
        """For how long the dice wait for the master after a deadline."""
        return math.inf if self.setup.moves == "forum" else self.setup.wait_minutes * 60

    def dice_wait(self, now: float) -> bool:
        """Whether posting has closed, and the dice are waiting for the master."""
        phase = self.phase
        if phase is None or self.status != "open" or phase.scheduled is not None:
            return False
        return phase.deadline <= now < phase.deadline + self.wait_seconds

    @property
    def unresolved(self) -> list[str]:
        return [phase.id for phase in (self.held, self.phase) if phase]

    @property
    def resolved(self) -> list[str]:
        """Ids of the closed phases, in the order in which they closed."""
        rounds = range(self.first_round, self.state["round"] + 1) if self.state else ()
        ids, unresolved = [*map(str, rounds), *self.interludes], self.unresolved
        if self.interludes:
            ids.sort(key=lambda phase: (round_of(phase), phase.isdigit()))
        return [phase for phase in ids if phase not in unresolved]

    @property
    def current(self) -> str:
        """The phase under which a new entry is filed."""
        if self.phase:
            return self.phase.id
        return self.recent[-1].id if self.recent else LOBBY


def round_of(phase: str) -> int:
    """The round of a phase id such as `5` or `5-penalty-1`."""
    return int(phase.partition("-")[0])
