"""The shape of an export. docs/dice.md describes it.

Each fact stands in it once, so that no copy can be altered unnoticed. Fields that no result depends on,
such as times and reasons, are passed over.
"""

from typing import Annotated, Any

from pydantic import ConfigDict, Field

from roundkeeper.documents import opened
from roundkeeper.games.protocol import MAX_TEAM, Entered, Entrant
from roundkeeper.matches.model import Status
from roundkeeper.models import Input, Json, parse

KIND = "export"
FORMAT = 1
CLOSED = "closed"
"""The type of the act that ends a phase."""
Digest = Annotated[str, Field(pattern="^[0-9a-fA-F]{64}$")]


class Part(Input):
    model_config = ConfigDict(extra="ignore")


class Act(Part):
    """A post, a ruling, or the closing of the phase."""

    type: str
    nick: str | None = None
    out: str | None = None
    thaw: bool | None = None
    team: str | None = None
    move: Json | None = None
    facts: Json | None = None
    entered: Entered | None = None
    text: str | None = None
    amended: bool = False
    edited: bool = False
    ruling: str | None = None
    body: Json | None = None
    events: list[Json] = Field(default_factory=list)


class Roll(Input):
    key: str
    sides: int = Field(ge=1, le=2**32)
    face: int


class Phase(Part):
    """A round or an interlude. One that is still open has no seed and no state."""

    phase: str
    round: int
    commitment: Digest
    seed: Digest | None = None
    history: list[Act]
    rolls: list[Roll]
    secret_rolls: list[Roll] = Field(default_factory=list)
    state: Json | None = None


class Export(Part):
    """A whole export. Phases and the match's seed are checked later, so that a fault names its round."""

    match: str
    game: str
    rules_version: int = Field(ge=1)
    rules: Json
    status: Status
    starts_at: str | None = None
    lobby: list[Act]
    roster: list[Entrant] = Field(max_length=2 * MAX_TEAM)
    match_commitment: Any
    match_seed: Any
    rounds: list[Json]
    open: list[Json]


def read(data: Any) -> Export:
    return parse(Export, opened(data, KIND, FORMAT))
