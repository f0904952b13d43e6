"""Records that belong to no one match: the front page's list, organisers, and a day's practice."""

from contextlib import suppress
from itertools import chain, islice

from roundkeeper.games import registry
from roundkeeper.matches.model import Match
from roundkeeper.models import Json
from roundkeeper.store.conditions import NEW, Is, Value
from roundkeeper.store.packing import pack, unpack
from roundkeeper.store.ports import MATCH, Damaged, Table

LISTED, FINISHED, ORGANISERS, PRACTICE = "listed", "finished", "hosts", "practice"
DAY = 24 * 3600


def _place(match_id: str, created: float) -> str:
    """The sort key of a finished match's card."""
    return f"{int(created):012}#{match_id}"


def card_of(match: Match) -> Json:
    """A listed match, for the API and the front page. Only the page reads `front`, which older cards lack."""
    from roundkeeper.matches.visibility import match_sight  # A post does not need it.

    seen = match_sight(match)
    return {
        **match.setup.model_dump(include={"game", "title", "teams"}),
        "id": match.id,
        "created": match.created,
        "status": match.status,
        "result": match.result,
        "round": match.phase and match.phase.round,
        "front": {
            "setup": match.setup.model_dump(exclude={"rules"}),
            "score": seen and registry.face(match.setup.game).measure(seen.state),
            "time": match.starts_at if match.status == "scheduled" else match.deadline,
            "dice_wait": bool(match.wait_seconds),
        },
    }


class Records:
    def __init__(self, table: Table) -> None:
        self._table = table

    def list_match(self, match: Match) -> None:
        """A finished match's card moves to a list in order of time, of which the front page reads the end."""
        place = _place(match.id, match.created)
        pk, sk = (FINISHED, place) if match.over else (LISTED, match.id)
        record: dict[str, Value] = {
            "pk": pk,
            "sk": sk,
            "version": match.version,
            "body": pack(card_of(match)),
        }
        self._table.put(record, NEW | Is("version", "<=", match.version))
        # A slow worker may have written an earlier version's card after it had moved.
        if match.over or self._table.get(FINISHED, place):
            self._table.delete(LISTED, match.id)

    def unlist(self, match_id: str) -> None:
        self._table.delete(LISTED, match_id)
        if created := (self._table.get(match_id, MATCH) or {}).get("created"):
            self._table.delete(FINISHED, _place(match_id, created))
            return
        for item in self._table.query(FINISHED):
            if item["sk"].endswith(f"#{match_id}"):
                self._table.delete(FINISHED, item["sk"])

    def listed(self, finished: int | None = None) -> list[Json]:
        """The cards of all matches under way, and of so many of the latest finished ones, in order of id."""
        latest = self._table.query(FINISHED, newest_first=True, page=finished)
        cards = {}
        for item in chain(self._table.query(LISTED), islice(latest, finished)):
            with suppress(Damaged):
                card = unpack(item)
                cards[card["id"]] = card
        return [cards[match_id] for match_id in sorted(cards)]

    def add_organiser(self, digest: str, about: Json) -> None:
        self._table.put({"pk": ORGANISERS, "sk": digest, "body": pack(about)}, NEW)

    def is_organiser(self, digest: str) -> bool:
        return self._table.get(ORGANISERS, digest) is not None

    def organisers(self) -> dict[str, Json]:
        """Every organiser's record, by the hash of their token."""
        return {item["sk"]: unpack(item) for item in self._table.query(ORGANISERS)}

    def remove_organiser(self, digest: str) -> None:
        self._table.delete(ORGANISERS, digest)

    def count_practice(self, now: float, cap: int) -> bool:
        """Take one of the UTC day's practice matches. False if none is left."""
        day = int(now // DAY)
        while True:
            seen = self._table.get(PRACTICE, "today") or {"day": 0, "count": 0}
            count = seen["count"] if seen["day"] >= day else 0
            if count >= cap:
                return False
            record = {"pk": PRACTICE, "sk": "today", "day": max(day, seen["day"]), "count": count + 1}
            unchanged = Is("day", "=", seen["day"]) & Is("count", "=", seen["count"])
            if self._table.put(record, NEW | unchanged):
                return True
