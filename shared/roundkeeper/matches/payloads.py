"""What each kind of entry holds in its `data`. Read it with `Payload.of(entry)`.

The fields are stored and exported under these names. A kind that is not in `PAYLOADS` has no data.
"""

from typing import Self, cast

from pydantic import ConfigDict, Field

from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.models import Json, Model


class Payload(Model):
    model_config = ConfigDict(extra="ignore")

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cast(Self, cls.model_construct(**entry.data))

    def add_to(self, entry: Entry) -> None:
        """Add the fields that were given to what the entry holds."""
        entry.data = entry.data | {name: value for name, value in self if name in self.model_fields_set}


class Started(Payload):
    roster: list[Json]
    commitment: str
    """The hash of the match's seed."""


class StartMoved(Payload):
    starts_at: str | None
    """None if the start is now left to the master."""


class Posted(Payload):
    written_at: str | None = None
    """When it was written on the forum."""
    unconfirmed: bool = False
    """Whether it is a guess at a forum post, which was entered at the deadline as nobody had settled it."""
    in_topic: bool = False
    """Whether it was read from the match's open topic, where everyone has seen its words."""
    slip: bool = False
    """Whether the master has since put it right. This and what follows are set on a viewer's copy only."""
    taken_back: bool = False
    edited: bool = False
    """Whether its words are those of a later version of the forum post."""
    amended: bool = False
    """Whether the master has corrected or hidden its description."""


class DeadlineSet(Payload):
    """The data of any entry that may set a deadline."""

    deadline: str | None = None
    reopened: bool = False


class DaysOff(DeadlineSet):
    days: list[str]
    weekdays: list[int] = Field(default_factory=list)
    stays_closed: bool = False


class Reminded(Payload):
    waiting: list[str]
    deadline: str


class WaitBegan(Payload):
    missing: list[str]
    deadline: str
    until: str | None
    """None if only the master ends the wait."""
    cause: str | None = None
    days: int = 0


class WaitChanged(Payload):
    wait_minutes: int


class RoundEnded(Payload):
    early: bool = False


class Ruled(Payload):
    """One of the game's own rulings: made, waiting for its time `at`, or refused then with `code`."""

    ruling: str = ""
    written_at: str | None = None
    at: str | None = None
    code: str | None = None


class Replaced(Payload):
    """A substitution, or a change of nick."""

    out: str
    bot: bool = False


class Named(Payload):
    """A team, or a new name for it or for the match."""

    team: str = ""
    name: str = ""


class Narrated(Payload):
    part: str = ""


class Amended(Payload):
    hidden: bool = False


class ChannelChanged(Payload):
    channel: str
    test: bool = False
    notice: int = 0
    """The number of the notice to send again."""


PAYLOADS: dict[Kind, type[Payload]] = {
    Kind.START_MOVED: StartMoved,
    Kind.STARTED: Started,
    Kind.POST: Posted,
    Kind.REMINDED: Reminded,
    Kind.WAIT_BEGAN: WaitBegan,
    Kind.CLOSED: DeadlineSet,
    Kind.PAUSED: DeadlineSet,
    Kind.RESUMED: DeadlineSet,
    Kind.DEADLINE_MOVED: DeadlineSet,
    Kind.DAYS_OFF: DaysOff,
    Kind.WAIT_CHANGED: WaitChanged,
    Kind.ROUND_ENDED: RoundEnded,
    Kind.TAKEN_BACK: Ruled,
    Kind.RULED: Ruled,
    Kind.TIMED: Ruled,
    Kind.TIMED_FAILED: Ruled,
    Kind.FORFEITED: Named,
    Kind.SUBSTITUTED: Replaced,
    Kind.RENAMED: Replaced,
    Kind.TEAM_RENAMED: Named,
    Kind.MATCH_RENAMED: Named,
    Kind.NARRATED: Narrated,
    Kind.AMENDED: Amended,
    **{kind: ChannelChanged for kind in Kind if kind.startswith("channel_")},
}
