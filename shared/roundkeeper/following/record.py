"""The record of a followed forum: the master's settings, and how far reading and writing have got.

Only the holder of the forum's turn (`turns.py`) changes the latter. Anyone may wake the follower.
"""

from typing import NamedTuple, Self

from pydantic import Field

from roundkeeper import changes
from roundkeeper.games.protocol import Team
from roundkeeper.matches.model import Match
from roundkeeper.models import Json, Model
from roundkeeper.refusal import Refused
from roundkeeper.services import Services
from roundkeeper.store.ports import Hint
from roundkeeper.store.versioned import Record, RecordKey
from roundkeeper.threads.topics import TopicAddress
from roundkeeper.words import Words

FOLLOWING = "following"
DONE_KEPT = 500
HOPS = 10
"""Lambda stops a chain of about 16 messages. After so many hints in a row the follower sends no more."""


class Problem(Model):
    """What went wrong, as a key and values that are yet to be worded."""

    key: str
    details: Json = Field(default_factory=dict)

    @classmethod
    def of(cls, refused: Refused) -> Self:
        return cls(key=refused.key, details=refused.details)

    def worded(self, w: Words) -> str:
        return w(self.key, **self.details)


class Sending(Model):
    """A post that was sent with no answer, so the forum may or may not have it."""

    mark: str
    covers: list[str]
    at: float


class Topic(Model):
    url: str
    team: Team | None = None
    read_at: float | None = None
    """When it was last read whole."""
    posts: int = 0
    """How many of the open round it had then."""
    bookmark: int = 0
    """Where the round began in it, as `fetching.TopicReader` counts."""
    section: int = 0
    problem: Problem | None = None
    failing_since: float | None = None
    is_public: bool | None = None
    """For a closed topic, whether a guest can read it. None until that has been tried."""
    unwritable: Problem | None = None
    refusals: int = 0
    """How many posts in a row the forum has refused."""
    write_after: float = 0
    sending: Sending | None = None

    @property
    def address(self) -> TopicAddress:
        return TopicAddress.read(self.url)


class Account(Model):
    login: str
    password: str = Field(repr=False)
    refused: Problem | None = None
    """Set once the forum has refused the password, which is then not sent again."""
    is_insisted: bool = False
    """Whether a master has just typed it, so that a refusal in another match does not hold."""
    signed_in_at: float | None = None
    was_in_vain: bool = False
    """Whether a topic stayed closed after the latest signing in."""


class Outbox(Model):
    told: int = 0
    """The entries of the log up to this one need no post any more."""
    told_round: int = 0
    """The round of that entry."""
    done: list[str] = Field(default_factory=list)
    """The keys of the latest reports, announcements and answers that were posted or given up."""
    marks: list[str] = Field(default_factory=list)
    """Of the referee's own posts in the latest reading."""

    def note_done(self, keys: list[str]) -> None:
        self.done = [*self.done, *keys][-DONE_KEPT:]


class Outage(NamedTuple):
    began: float
    ended: float


class Following(Record):
    revision: str
    """Changes with the settings, so that a visit which began before does not undo them."""
    topics: list[Topic]
    account: Account | None = None
    unattended: bool
    doubt_minutes: int | None
    reply: bool
    masters: list[str] = Field(default_factory=list)

    cookies: dict[str, str] = Field(default_factory=dict, repr=False)
    tried_at: float | None = None
    """When the topics were last asked for. None asks for a reading at once."""
    outage: Outage | None = None
    """The latest long time in which a topic could not be read."""
    outbox: Outbox = Field(default_factory=Outbox)

    next_visit: float | None = None
    wakings: int = 0
    published: int = 0
    """The match's version whose pages are out. The referee wakes the follower before it records that."""

    def due(self) -> float | None:
        return self.next_visit

    @property
    def address(self) -> TopicAddress:
        """The address of the first topic. All are on one forum."""
        return self.topics[0].address

    @property
    def failing_since(self) -> float | None:
        return min((one.failing_since for one in self.topics if one.failing_since is not None), default=None)

    def has_password_of(self, login: str, forum: str) -> bool:
        return self.account is not None and (self.account.login, self.address.forum) == (login, forum)

    def topic_for(self, team: str | None) -> str:
        """The address at which a player of this team writes moves, or nothing."""
        urls = {topic.team: topic.url for topic in reversed(self.topics)}
        return next((url for owner, url in urls.items() if owner == team), urls.get(None, ""))

    def problems_of(self, topic: Topic) -> list[Problem]:
        """A topic's problems.

        A refused password counts for each topic that needs it, or else for the first.
        """
        refused = self.account and self.account.refused
        in_need = [one for one in self.topics if one.team or one.problem or self.reply] or self.topics[:1]
        found = (topic.problem, refused if topic in in_need else None, topic.unwritable)
        return [problem for problem in found if problem]

    def problems(self, w: Words) -> list[str]:
        found = (problem for topic in self.topics for problem in self.problems_of(topic))
        return list(dict.fromkeys(problem.worded(w) for problem in found))


def key(match_id: str) -> RecordKey[Following]:
    return RecordKey(Following, match_id, FOLLOWING)


def wake(services: Services, match: Match, published: int = 0) -> None:
    """Have the follower look at a match that has changed. The forum is read only if that is due anyway."""

    def make_due(following: Following | None) -> Following | None:
        if following:
            following.wakings, following.published = (
                following.wakings + 1,
                max(following.published, published),
            )
            following.next_visit = min(services.clock.now(), following.next_visit or float("inf"))
        return following

    if match.forum.following and changes.change_record(services, key(match.id), make_due):
        # The follower may itself have caused this change, at the end of a chain of hints.
        services.hints.send(Hint(match.id, FOLLOWING, hops=HOPS))


def save_progress(services: Services, match_id: str, following: Following) -> bool:
    """Store how far reading and writing have got. False if the settings have changed meanwhile."""

    def merge(stored: Following | None) -> Following | None:
        if stored is None or stored.revision != following.revision:
            return None
        kept = stored.model_dump(include={"next_visit", "wakings", "published"})
        return following.model_copy(deep=True, update=kept)

    saved = changes.change_record(services, key(match_id), merge)
    return saved is not None and saved.revision == following.revision
