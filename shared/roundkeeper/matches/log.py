"""The entries of a match's append-only log. Each change of a match makes exactly one."""

from typing import Literal

from pydantic import Field

from roundkeeper.games.protocol import Entered
from roundkeeper.games.steps import Step
from roundkeeper.matches.kinds import TRAITS, Kind, Traits
from roundkeeper.models import Json, Model

Author = Literal["player", "master", "operator", "referee", "bot"]
Credential = Literal["link", "season", "binding", "system"]
"""By what right someone acts: a link of the match, a link of its season, a messenger's chat that was bound
with one of those, or as one of the product's own workers."""
Audience = Literal["all", "a", "b", "master"]


class Opening(Model):
    phase: str
    commitment: str
    deadline: float


class Closing(Model):
    """A phase's result, as the public sees it."""

    seed: str
    before: Json
    """`state`, `extras` and `moves` just before the deadline's steps."""
    state: Json
    extras: Json
    last: bool = False
    match_seed: str | None = None
    """Revealed by the match's last closing."""


class Entry(Model):
    seq: int
    at: float
    kind: Kind | None = None
    """None until its command has logged it."""
    phase: str
    """The phase that the entry is about, which for a narration or a corrected description may be past."""
    by: Author
    via: Credential = "link"
    audience: Audience = "master"
    opens_up: bool = False
    """Whether everyone may see it once its phase is closed."""
    nick: str | None = None
    text: str = ""
    reason: str = ""
    data: Json = Field(default_factory=dict)
    """`payloads.py` says what each kind holds here."""
    step: Step | None = None
    standing: bool = False
    events: list[Json] = Field(default_factory=list)
    rolls: list[Json] = Field(default_factory=list)
    secret_rolls: list[Json] = Field(default_factory=list)
    opened: Opening | None = None
    closed: Closing | None = None
    row: str = ""
    """The key of the forum post that the master has entered with this."""
    edits: str = ""
    """The `row` of an earlier version of that post, whose words this entry replaces."""
    key: str = ""
    request: str = ""
    """Digests of the idempotency key and of the request, to tell a repeat from another use of the key."""

    @property
    def traits(self) -> Traits:
        assert self.kind
        return TRAITS[self.kind]

    @property
    def entered(self) -> Entered | None:
        """How the master entered this post, or None if the master did not."""
        return self.step.entered if self.step else None

    @property
    def adds(self) -> bool:
        """Whether it is a post from a forum, which leaves its player's earlier description standing."""
        return bool(self.entered and self.entered.adds)

    @property
    def withdraws_words(self) -> bool:
        """Whether it can take back words that were public."""
        return self.traits.republishes in ("report", "site")
