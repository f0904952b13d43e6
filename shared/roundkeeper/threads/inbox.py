"""A match's inbox as it is stored: each forum post that was seen, and what is known of the forum."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pydantic import Field

from roundkeeper.games.protocol import Team
from roundkeeper.games.reading import Reading
from roundkeeper.models import Json, Model
from roundkeeper.threads.posts import Flaw, Gap, Post

State = Literal["entered", "waiting", "skipped"]
FLAWS_OF_WORDS: tuple[Flaw, ...] = ("quote", "signature", "profile", "struck")


class Version(Model):
    """A post as one reading or paste showed it."""

    number: int
    keys: list[str]
    post: Post
    seen: float
    edited: float | None = None
    """When it replaced the version before. None for the first one that was seen."""
    words: str | None = None
    """The post's text as the master has mended it."""

    @property
    def text(self) -> str:
        return self.post.text if self.words is None else self.words

    @property
    def is_rough(self) -> bool:
        """Whether its text may hold words that are not the author's own, or lack some that are."""
        return self.words is None and any(flaw in FLAWS_OF_WORDS for flaw in self.post.flaws)


class Choice(Model):
    """What a person has decided about one version of a post, in one phase."""

    phase: str
    version: int
    state: Literal["entered", "skipped"]
    post: Json | None = None
    """The game's post, if the master has filled it in."""
    ruling: str = ""
    """The name of the ruling that the post announces."""
    by: str
    """The nick of a player or of a master, which the first master lacks."""
    since: int
    """The match's version at that time."""


class Outcome(Model):
    """How a post was last read. It is what the inbox of a closed round shows."""

    state: State
    cause: str = ""
    player: str | None = None
    post: Json | None = None
    move: Json | None = None
    held: str = ""
    written: float | None = None
    needs_master: bool = False


class Received(Model):
    """A forum post in the inbox."""

    key: str
    """That of the first version. It stays through edits."""
    place: int
    """In the order in which the posts were first seen."""
    topic: str = ""
    """The followed topic that it was read from. Empty for a post that a master handed over."""
    team: Team | None = None
    """Whose closed topic that is."""
    versions: list[Version]
    corrected_time: float | None = None
    """When it was written, if the master has put that right, or its minute began before its round."""
    choice: Choice | None = None
    is_released: bool = False
    """Whether the master has let its held words be published."""
    is_vanished: bool = False
    refused_as: str = ""
    """The `Row.occasion` at which the rules refused it, in a match with no master."""
    outcome: Outcome | None = None

    @property
    def latest(self) -> Version:
        return self.versions[-1]

    @property
    def posted(self) -> float | None:
        return self.corrected_time or self.latest.post.posted

    @property
    def keys(self) -> set[str]:
        return {self.key, *(key for version in self.versions for key in version.keys)}


class Tie(NamedTuple):
    """The player whose forum account it is, by the nick that they had at this version of the match."""

    nick: str
    since: int


class ForumFacts(Model):
    """What the inbox knows of a match's forum, whatever the round."""

    ties: dict[str, Tie] = Field(default_factory=dict)
    """By `HOST/USER_ID`."""
    referee: list[str] = Field(default_factory=list)
    masters: list[str] = Field(default_factory=list)
    """Names on the forum."""
    multiplier: int | None = None
    """Of its `[dice=…]` tags."""
    publishes_all: bool = False
    """Whether all words beside the orders are published from a closed topic."""
    earlier_match: str = ""
    """The id of the finished match whose topics and account are offered to this one."""
    earlier_end: float = 0
    """When its last round closed. What a followed topic had by then belongs to that match."""
    gaps: list[Gap] = Field(default_factory=list)
    gaps_in: str = ""
    """What the master's pastes in this phase may have missed."""
    last_reading: str = ""
    """A digest of the latest reading that left nothing to do, and of the match's version then."""


@dataclass
class Inbox:
    posts: list[Received]
    """Those of the open round and of the round before."""
    facts: ForumFacts
    readings: dict[str, Reading | None] = field(default_factory=dict)
    """What the game's reader has answered, by all that it was asked. One request rehearses several times."""
