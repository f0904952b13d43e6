"""Every season and match that the operator or an organiser is in charge of, with what needs them first."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from roundkeeper.matches.model import Match
from roundkeeper.seasons.model import Season
from roundkeeper.services import Services
from roundkeeper.store.overview import Need, Row
from roundkeeper.store.packing import NewerFormat
from roundkeeper.store.ports import Damaged
from roundkeeper.store.seasons import season_key
from roundkeeper.usecases import attention

FINISHED_AT_ONCE = 10
_UNREADABLE = Need(words="need.unreadable", is_failure=True)


@dataclass(frozen=True)
class Line:
    row: Row
    match: Match | None = None
    season: Season | None = None
    """One that is not over."""


@dataclass
class Listing:
    pressing: list[Line] = field(default_factory=list)
    under_way: list[Line] = field(default_factory=list)
    finished: list[Line] = field(default_factory=list)
    earlier: str = ""
    """The `start` of the next page of finished ones, if there is one."""

    def __len__(self) -> int:
        return len(self.pressing) + len(self.under_way) + len(self.finished)


def listing(services: Services, owner: str | None, start: str = "") -> Listing:
    """The overview's lines, grouped. `owner` is the hash of an organiser's link, or None to see all."""
    finished = services.overview.finished(FINISHED_AT_ONCE + 1, owner, start)
    found = Listing(earlier=finished.pop().place if len(finished) > FINISHED_AT_ONCE else "")
    rows = sorted(services.overview.under_way(owner), key=lambda row: (row.kind != "season", row.place))
    for line in filter(None, (_as_it_stands(services, row) for row in [*rows, *finished])):
        group = found.finished if line.row.status == "finished" else found.under_way
        (found.pressing if line.row.needs else group).append(line)
    found.pressing.sort(key=lambda line: not any(need.is_failure for need in line.row.needs))
    return found


def needs_of_match(services: Services, match_id: str) -> list[Need]:
    """What the overview says that this match needs."""
    try:
        return _match_with_needs(services, match_id)[1]
    except (Damaged, NewerFormat):
        return [_UNREADABLE]


def _as_it_stands(services: Services, row: Row) -> Line | None:
    """A row brought up to date, or None if its match or season is erased. An unreadable one is marked."""
    try:
        if row.kind == "season":
            return _season_as_it_stands(services, row)
        match, needs = _match_with_needs(services, row.id)
    except (Damaged, NewerFormat):
        return Line(row.model_copy(update={"needs": [_UNREADABLE]}))
    return Line(Row.of(match).model_copy(update={"needs": needs}), match) if match else None


def _match_with_needs(services: Services, match_id: str) -> tuple[Match | None, list[Need]]:
    """A match, or None if it is erased, and what it needs from a person."""
    stored = services.matches.load(match_id)
    if stored is None or stored.match is None:
        return None, []
    match, needs = stored.match, attention.needs(services, stored)
    # A finished match still matters while its pages or its last notices have yet to go out.
    lasting = [
        one for one in needs if not match.over or one.is_failure or one.words == "need.channel_failing"
    ]
    return match, [*lasting, *_waits_for_master(match, services.clock.now())]


def _season_as_it_stands(services: Services, row: Row) -> Line | None:
    if row.status == "finished":
        return Line(row)
    stored = season_key(row.id).read(services.table)
    if stored is None or stored.season is None:
        return None
    needs = [*attention.of_season(services, stored), *row.needs]
    return Line(row.model_copy(update={"needs": needs}), season=stored.season)


def _waits_for_master(match: Match, now: float) -> Iterator[Need]:
    """The needs of a match that is paused or whose dice wait.

    The console shows these as its main controls, so they are not among `attention.SOURCES`.
    """
    if match.status == "paused":
        yield Need(words="need.paused")
    elif (
        match.phase
        and match.dice_wait(now)
        and (match.phase.wait_began or match.forum.following != "unattended")
    ):
        yield Need(words="need.dice_wait", details={"round": match.phase.round})
