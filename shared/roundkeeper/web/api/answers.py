"""The answers that several routes share. A route's answer is its handler's return type.

An answer has the fields that its handler has set, null ones included, and no others.
"""

from typing import Any

from pydantic import Field

from roundkeeper.changes import Done
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.model import LOBBY, round_of
from roundkeeper.matches.payloads import DeadlineSet
from roundkeeper.models import Json, Model, Time
from roundkeeper.times import stamp


class Roll(Model):
    key: str
    sides: int
    face: int


class Receipt(Model):
    """What a caller gets for a change. A repeat of the request gets the same."""

    match: str
    receipt: str | None = Field(description="Null if all was already as the caller asked.")
    round: int | None = None
    at: Time = ""
    events: list[Json] = Field(default_factory=list)
    rolls: list[Roll] = Field(default_factory=list)
    move: Json | None = None
    text: str = ""
    deadline: Time = ""
    shortfalls: list[str] = Field(
        default_factory=list, description="For a post: how it did less than it asked for, in sentences."
    )


class Link(Model):
    token: str
    link: str


class NewWebhook(Model):
    id: str
    kind: str
    secret: str | None = Field(description="The signing secret of a json channel.")


def receipt_fields(done: Done) -> dict[str, Any]:
    entry = done.entry
    if entry is None:
        return {"match": done.match.id, "receipt": None}
    return {
        "match": done.match.id,
        "receipt": done.match.receipt_number(entry),
        "round": None if entry.phase == LOBBY else round_of(entry.phase),
        "at": stamp(entry.at),
        "events": entry.events,
        "rolls": entry.rolls,
        **({"move": entry.step.move, "text": entry.text} if entry.step and entry.kind is Kind.POST else {}),
        **({"deadline": deadline} if (deadline := DeadlineSet.of(entry).deadline) else {}),
    }


def receipt(done: Done) -> Receipt:
    return Receipt(**receipt_fields(done))
