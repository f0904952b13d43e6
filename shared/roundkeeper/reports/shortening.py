"""Keeping a flooded round within a Lambda response. Its report in the bucket, and the export, stay whole."""

from collections.abc import Sequence

from roundkeeper import limits
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.payloads import Narrated

_ESCAPED = "&<>\"'\\\n\t"
"""In HTML or in JSON each of these takes up to five bytes."""


def within_an_answer(entries: Sequence[Entry]) -> Sequence[Entry]:
    """The entries as they are if they fit an answer, or else the newest, with their prose cut evenly."""
    if len(entries) > limits.ENTRIES_PER_ANSWER:
        in_force = _in_force(entries)
        older, newer = entries[: -limits.ENTRIES_PER_ANSWER], entries[-limits.ENTRIES_PER_ANSWER :]
        entries = [*(entry for entry in older if entry.seq in in_force), *newer]
    texts = [text for entry in entries for text in (entry.text, entry.reason) if text]
    if sum(map(_size, texts)) <= limits.PROSE_BYTES_PER_ANSWER:
        return entries
    share = limits.PROSE_BYTES_PER_ANSWER // len(texts)
    return [
        entry.model_copy(update={"text": _cut(entry.text, share), "reason": _cut(entry.reason, share)})
        for entry in entries
    ]


def _in_force(entries: Sequence[Entry]) -> set[int]:
    """Each player's latest move, the latest narrations, and the result."""
    latest = {
        (entry.kind, entry.nick, Narrated.of(entry).part): entry.seq
        for entry in entries
        if entry.standing or entry.closed or entry.kind is Kind.NARRATED
    }
    return set(latest.values())


def _size(text: str) -> int:
    return len(text.encode()) + 4 * sum(map(text.count, _ESCAPED))


def _cut(text: str, share: int) -> str:
    kept = text
    while (size := _size(kept)) > share:
        kept = kept[: len(kept) * share // size]
    return text if kept == text else f"{kept}…"
