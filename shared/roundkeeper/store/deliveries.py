"""A match's notices in the table, and for each channel one record of how far it has got.

A channel's record has two writers that never touch each other's attributes. Whoever has work for it raises
`owed` or sets `urged`, and makes it due. The courier, under a lease, writes `body`, and may put off or clear
the due time only while those two are as it read them, so that no wake-up is lost.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from roundkeeper.matches.channels import wants
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import Channel, Match
from roundkeeper.matches.notice import PER_ENTRY, Notice
from roundkeeper.matches.payloads import ChannelChanged
from roundkeeper.store.conditions import NEW, Has, Is, Lacks, Value
from roundkeeper.store.leases import Lease
from roundkeeper.store.packing import FORMAT, due_at, pack, pack_model, unpack_model
from roundkeeper.store.ports import Hint, Item, Table
from roundkeeper.webhooks.progress import Progress

NOTICE = "notice#"
CHANNEL = "channel#"
PAGE = 10


class SeasonChats(NamedTuple):
    """A season as the owner of channels. `id` is its folder, under which its notices lie."""

    id: str
    channels: list[Channel]


@dataclass(frozen=True)
class ChannelState:
    """A channel's record as it was read."""

    progress: Progress
    owed: int
    """The number of the latest notice that the channel wants."""
    urged: str

    @classmethod
    def read(cls, item: Item) -> "ChannelState":
        progress = unpack_model(Progress, item) if "body" in item else Progress()
        urged = item.get("urged", "")
        return cls(progress.urged_by(urged), item.get("owed", -1), urged)


def _position(number: int) -> str:
    return f"{number:09}"


def last_notice(match: Match) -> int:
    """The highest number that a notice of this version of the match can have."""
    return (match.version + 1) * PER_ENTRY - 1


def owing_no_more_than(channel: Item, match: Match) -> Item:
    """A channel's record, cut back to this version of its match, for a backup.

    A restored match numbers its notices on from there, and the channel must not take them for sent.
    """
    last = last_notice(match)
    if channel["owed"] <= last:
        return channel
    channel = channel | {"owed": last}
    if "body" in channel:
        progress = unpack_model(Progress, channel)
        progress.lost = {number: why for number, why in progress.lost.items() if number <= last}
        if progress.done >= last or (progress.current or 0) > last:
            progress = Progress(
                done=last, **progress.model_dump(include={"lost", "stopped", "chat", "urged"})
            )
        channel["body"] = pack_model(progress)
    return channel


class Deliveries:
    def __init__(self, table: Table) -> None:
        self._table = table

    def post(self, match: Match | SeasonChats, notices: Sequence[Notice], now: float) -> list[Hint]:
        """Store the notices and make the channels that want them due. Harmless to repeat or race.

        They are stored in rising order, so a courier that sees one sees all before it. The first text stays,
        so every retry sends the same.
        """
        wanted = [notice for notice in notices if any(wants(channel, notice) for channel in match.channels)]
        wanted.sort(key=lambda notice: notice.number)
        for notice in wanted:
            body = pack(notice.plain())
            record: dict[str, Value] = {"pk": match.id, "sk": NOTICE + _position(notice.number), "body": body}
            self._table.put(record, NEW)
        hints = []
        for channel in match.channels:
            if own := [notice for notice in wanted if wants(channel, notice)]:
                self._owe(match.id, channel.id, own, now)
                hints.append(Hint(match.id, CHANNEL + channel.id))
        return hints

    def _owe(self, match_id: str, channel_id: str, notices: list[Notice], now: float) -> None:
        owed = notices[-1].number
        changes = {"format": FORMAT, "owed": owed, **due_at(match_id, now)}
        # A master who sends a test or a copy is waiting for it, and has perhaps just mended the channel.
        if by_hand := [notice.number for notice in notices if notice.only]:
            changes["urged"] = str(by_hand[-1])
        self._table.update(match_id, CHANNEL + channel_id, changes, Lacks("owed") | Is("owed", "<", owed))

    def urge(self, match_id: str, channel_id: str, request: str, now: float) -> list[Hint]:
        """Have a channel that is switched off, or waits for a retry, tried at once. `request` is unique."""
        changes = {"urged": request, **due_at(match_id, now)}
        known = self._table.update(match_id, CHANNEL + channel_id, changes, Has("owed"))
        return [Hint(match_id, CHANNEL + channel_id)] if known else []

    def notice(self, match_id: str, number: int) -> Notice | None:
        item = self._table.get(match_id, NOTICE + _position(number))
        return unpack_model(Notice, item) if item else None

    def copy(self, match: Match, entry: Entry) -> Notice | None:
        """The notice that a `channel_resent` entry asks for: the same id and body, last in the line."""
        asked = ChannelChanged.of(entry)
        original = self.notice(match.id, asked.notice)
        place = {"number": entry.seq * PER_ENTRY, "only": asked.channel}
        return original.model_copy(update=place) if original else None

    def notices(
        self, match_id: str, channel: Channel, *, after: int = -1, newest_first: bool = False
    ) -> Iterator[Notice]:
        """Those that the channel wants, read as they are needed."""
        start = _position(max(after + 1, channel.since * PER_ENTRY))
        for item in self._table.query(match_id, NOTICE, start=start, newest_first=newest_first, page=PAGE):
            if wants(channel, notice := unpack_model(Notice, item)):
                yield notice

    def channel_state(self, match_id: str, channel_id: str) -> ChannelState:
        return ChannelState.read(self._table.get(match_id, CHANNEL + channel_id) or {})

    def record(self, lease: Lease, progress: Progress) -> bool:
        """Keep the lease, and the channel due. False if the lease, or the record, is gone."""
        return lease.renew({"body": pack_model(progress)})

    def finish(self, lease: Lease, seen: ChannelState, progress: Progress, due: float | None) -> bool:
        """Give the lease back and say when the channel is next due. False if new work came since `seen`."""
        unchanged = Is("owed", "=", seen.owed) & (Lacks("urged") | Is("urged", "=", seen.urged))
        return lease.release({"body": pack_model(progress), **due_at(lease.record.pk, due)}, unchanged)

    def forget(self, match_id: str, channel_id: str) -> None:
        self._table.delete(match_id, CHANNEL + channel_id)
