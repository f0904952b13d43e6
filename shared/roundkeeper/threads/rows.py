"""A row of the inbox: a post, its reading, and what entering it would cause."""

import json
from dataclasses import dataclass, field
from typing import Literal

from roundkeeper.games.protocol import Sight, Team
from roundkeeper.games.reading import Doubt
from roundkeeper.matches import tokens
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.threads import authors
from roundkeeper.threads.actions import Action
from roundkeeper.threads.inbox import Choice, Outcome, Received, State, Version
from roundkeeper.threads.keys import without_suffix

Verdict = Literal["sure", "doubtful", "skipped"]
REFUSALS = ("refused", "too_short")
"""The codes of the doubts which say that the rules do not take a post."""
FOR_THE_MASTER = (*authors.DOUBTS, "late", "edited_late", "future", "no_time", "edit_untimed", "old_edited")
"""The codes of the doubts that neither the player nor the deadline can settle."""


@dataclass
class Row:
    received: Received
    shown: Version
    """The version that the row is about: the latest, unless that came late."""
    written: float | None
    choice: Choice | None = None
    seat: int | None = None
    player: str | None = None
    text: str = ""
    """The author's own words, with the forum's dice spelled out."""
    post: Json | None = None
    """Its text holds only what is published."""
    held: str = ""
    words: str | None = None
    """What its reading publishes, whatever the master has made of that."""
    ruling: str = ""
    """The name of the ruling that it announces."""
    move: Json | None = None
    """What the game makes of `post`, unless that is only words."""
    names: dict[str, str] = field(default_factory=dict)
    """As `Reading.names`."""
    doubts: list[Doubt] = field(default_factory=list)
    cause: str = ""
    """Why it is not to be entered unless the master says so. It is worded as `thread.CAUSE`."""
    cause_in_words: str = ""
    refusal: Refused | None = None
    """Why the rules do not take `post`."""
    told: list[Json] = field(default_factory=list)
    """What entering it would cause, as far as no die decides."""
    effects: list[str] = field(default_factory=list)
    """The same in sentences."""
    events: list[Json] = field(default_factory=list)
    """Those of its rehearsal, whose dice are dummies."""
    offences: list[Json] = field(default_factory=list)
    """The events by which its entry told of an offence, or other news."""
    action: Action | None = None
    """What entering it does, if it can be entered."""
    guess: Action | None = None
    """What the deadline would enter for it, if nobody has settled it."""
    entry_key: str = ""
    """For `post-for`. Unlike `key` it changes with an edit."""
    entry_keys: list[str] = field(default_factory=list)
    """Those of its entries that stand, oldest first."""
    sight: Sight | None = None
    """The game as its player saw it, for the move's form. Only a row that is being filled in has one."""
    can_fill_in: bool = False
    can_take_back: bool = False
    is_unconfirmed: bool = False
    is_old: bool = False
    may_announce: bool = False

    @property
    def key(self) -> str:
        return self.received.key

    @property
    def version(self) -> int:
        return self.shown.number

    @property
    def topic(self) -> str:
        return self.received.topic

    @property
    def team(self) -> Team | None:
        return self.received.team

    @property
    def post_id(self) -> str:
        return self.shown.post.id.partition("+")[0]

    @property
    def author(self) -> str:
        return self.shown.post.author

    @property
    def seen(self) -> float:
        return self.shown.seen

    @property
    def is_vanished(self) -> bool:
        return self.received.is_vanished

    @property
    def has_late_edit(self) -> bool:
        return self.shown is not self.received.latest

    @property
    def codes(self) -> list[str]:
        return list(dict.fromkeys(doubt.code for doubt in self.doubts))

    @property
    def is_entered(self) -> bool:
        return self.cause == "entered"

    @property
    def is_chosen(self) -> bool:
        return self.choice is not None and self.choice.state == "entered"

    @property
    def counts(self) -> bool:
        """Whether it is ready to be entered."""
        return self.action is not None and not self.is_entered and (self.is_chosen or self.verdict == "sure")

    @property
    def is_undecided(self) -> bool:
        return (self.verdict == "doubtful" and not self.counts) or self.may_announce

    @property
    def is_refused(self) -> bool:
        """Whether it was understood, and the rules do not take it."""
        return self.verdict == "doubtful" and all(code in REFUSALS for code in self.codes)

    def occasion(self, phase: str) -> str:
        """Names this version of the post in this phase."""
        return f"{phase} {self.version}"

    @property
    def needs_master(self) -> bool:
        return self.may_announce or any(code in FOR_THE_MASTER for code in self.codes)

    @property
    def verdict(self) -> Verdict:
        return "skipped" if self.cause else "doubtful" if self.doubts else "sure"

    @property
    def state(self) -> State:
        return "entered" if self.is_entered else "waiting" if self.counts or self.is_undecided else "skipped"

    @property
    def why(self) -> str:
        return self.cause_in_words or " ".join(dict.fromkeys(doubt.why for doubt in self.doubts))

    @property
    def stamp(self) -> str:
        """A digest of all that the master agrees to by confirming the row."""
        return tokens.digest(
            json.dumps([self.key, self.player, self.post, [one["type"] for one in self.told]]), size=4
        )

    def is_named(self, key: str) -> bool:
        """Whether this is the key of any version of the row's post."""
        return without_suffix(key) in self.received.keys

    @property
    def outcome(self) -> Outcome:
        fields = {name: getattr(self, name) for name in Outcome.model_fields}
        return Outcome(**fields)


@dataclass
class Rows:
    """The open phase's inbox, read and rehearsed."""

    rows: list[Row]
    absent: list[str]
    """The players who would be left with no move."""
    plan: list[Action]
    """All that is ready to be entered, in the order in which it was written."""

    def find(self, key: str) -> Row | None:
        return next((row for row in self.rows if row.is_named(key)), None)
