"""The board's records: how the open phase's posts were read, and the picture as it was last drawn."""

from pydantic import Field

from roundkeeper.matches.model import Match
from roundkeeper.reports.board import Mark
from roundkeeper.store.ports import Damaged, Item, Table
from roundkeeper.store.versioned import Record, RecordKey

MARKS, PICTURE = "marks", "picture"


class Marks(Record):
    phase: str
    marks: dict[str, Mark] = Field(default_factory=dict)
    """By nick."""


def marks_key(match_id: str) -> RecordKey[Marks]:
    return RecordKey(Marks, match_id, MARKS)


def marks(table: Table, match: Match) -> dict[str, Mark]:
    """How the open phase's forum posts were read, by player. Empty unless it is a forum match."""
    record = marks_key(match.id).read(table) if match.setup.moves == "forum" and not match.over else None
    return record.marks if record and record.phase == match.current else {}


def picture(table: Table, match_id: str, digest: str) -> bytes | None:
    """The stored picture, if it was drawn from what has this digest."""
    item = table.get(match_id, PICTURE)
    return bytes(item["body"]) if item and item.get("digest") == digest else None


def check_picture(record: Item) -> None:
    if not bytes(record.get("body", b"")).startswith(b"\x89PNG"):
        raise Damaged


def keep_picture(table: Table, match_id: str, digest: str, png: bytes) -> None:
    table.put({"pk": match_id, "sk": PICTURE, "digest": digest, "body": png}, durable=False)
