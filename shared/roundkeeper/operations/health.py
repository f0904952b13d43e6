"""What is overdue or failing on a host. It names no secret, not even a channel's address."""

import shutil
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from roundkeeper.following import record as followed
from roundkeeper.limits import OVERDUE_SECONDS
from roundkeeper.links import season_in
from roundkeeper.logs import error_name
from roundkeeper.matches import waiting
from roundkeeper.matches.model import Match
from roundkeeper.models import Json
from roundkeeper.operations.restoring import FENCE
from roundkeeper.operations.snapshot import Snapshot
from roundkeeper.operations.target import Target
from roundkeeper.server.wiring import HELD
from roundkeeper.store.deliveries import CHANNEL, ChannelState
from roundkeeper.store.matches import Matches, Stored
from roundkeeper.store.packing import NewerFormat, unpack_model
from roundkeeper.store.ports import MATCH, Damaged, Item, Table
from roundkeeper.store.seasons import RESULT, SEASON, StoredSeason
from roundkeeper.times import stamp
from roundkeeper.usecases.attention import overdue_since
from roundkeeper.words import Words

LITTLE_ROOM_BYTES = 50_000_000


@dataclass
class Health:
    matches: Counter[str] = field(default_factory=Counter)
    seasons: Counter[str] = field(default_factory=Counter)
    """Both by status."""
    problems: list[Json] = field(default_factory=list)
    """The words of each are `status.PROBLEM`."""
    notes: list[Json] = field(default_factory=list)
    """What needs a master and not the operator. The words of each are `status.NOTE`."""


def examine(target: Target, now: float) -> Health:
    services, health = target.services, Health()
    for item in (one for one in services.table.scan() if one["sk"] in (MATCH, SEASON)):
        try:
            health.problems += (_of_item if item["sk"] == MATCH else _of_season)(target, item, now, health)
        except (Damaged, NewerFormat) as error:
            health.problems.append({"problem": "unreadable", "match": item["pk"], "error": error_name(error)})
    named = {one["match"] for one in health.problems if one["problem"] in ("unreadable", "half_restored")}
    health.problems += _damage(services.table, named)
    health.problems.sort(key=lambda problem: problem["match"])
    if target.folder and (free := shutil.disk_usage(target.folder.path).free) < LITTLE_ROOM_BYTES:
        health.problems.append({"problem": "disk_full", "megabytes": free // 1_000_000})
    if target.folder and not target.folder.database.is_sound():
        health.problems.append({"problem": "file_damaged"})
    for url, count in target.dead_letters().items():
        if count:
            health.problems.append({"problem": "dead_letters", "queue": url, "n": count})
    return health


def _damage(table: Table, named: set[str]) -> Iterator[Json]:
    """All that a backup would find damaged, such as a row of a log, but for the matches already `named`."""
    snapshot = Snapshot(table)
    with suppress(NewerFormat):
        deque(snapshot, maxlen=0)
    for match, found in snapshot.damaged.items():
        if match not in named:
            yield {"problem": "damaged", "match": match, "detail": Words("en").refusal(found)}


def _of_item(target: Target, item: Item, now: float, health: Health) -> Iterator[Json]:
    stored, about = Stored.read(item), {"match": item["pk"]}
    if (match := stored.match) is None:
        if _is_late(stored.due, now):
            yield {"problem": "not_wiped", **about}
        return
    health.matches["practice" if match.setup.practice else match.status] += 1
    about |= {"title": match.setup.title, "round": match.current}
    yield from (found | about for found in _of_match(stored, match, now))
    if match.deadline and _was_set_by_a_clock_ahead(target.services.matches, match, match.deadline, now):
        yield {"problem": "far_deadline", "deadline": stamp(match.deadline), **about}
    is_held = bool(target.folder and target.folder.settings(HELD + match.id))
    if waiting.days_waited(match, now):
        health.notes.append({"note": "dice_wait", "since": stamp(match.deadline or now), **about})
    if following := followed.key(match.id).read(target.services.table):
        if _is_late(following.next_visit, now):
            problem = "follower_held" if is_held else "follower_overdue"
            yield {"problem": problem, "since": stamp(following.next_visit or now), **about}
        if not match.over and (causes := following.problems(Words("en"))):
            health.notes.append({"note": "forum_failing", "detail": " ".join(causes), **about})
    for channel in match.channels:
        if record := target.services.table.get(match.id, CHANNEL + channel.id):
            named = about | {"channel": channel.id, "kind": channel.kind}
            yield from (
                found | named for found in _of_channel(record, now, is_over=match.over, is_held=is_held)
            )


def _of_season(target: Target, item: Item, now: float, health: Health) -> Iterator[Json]:
    """The problems of a season and its channels. In each, `match` is its folder and `season` its id."""
    table, folder, season = target.services.table, item["pk"], unpack_model(StoredSeason, item).season
    about = {"match": folder, "season": season_in(folder), "title": season.setup.title if season else ""}
    waiting = [
        record["due"] for record in (item, *table.query(folder, RESULT)) if _is_late(record.get("due"), now)
    ]
    if waiting:
        yield {"problem": "overdue", "since": stamp(min(waiting)), **about}
    if season is None:
        return
    health.seasons[season.status] += 1
    if season.contenders or any(fixture.waits for fixture in season.fixtures):
        health.notes.append({"note": "season_waits", **about})
    is_held = bool(target.folder and target.folder.settings(HELD + folder))
    for channel in season.channels:
        if record := table.get(folder, CHANNEL + channel.id):
            named = about | {"channel": channel.id, "kind": channel.kind}
            problems = _of_channel(record, now, is_over=season.champion is not None, is_held=is_held)
            yield from (found | named for found in problems)


def _was_set_by_a_clock_ahead(matches: Matches, match: Match, deadline: float, now: float) -> bool:
    """Whether a deadline was set while the server's clock ran ahead.

    The sign is something done in the round at a time still to come, since a master may set a far deadline
    too.
    """
    times = [match.phase.opened or 0] if match.phase else []
    with suppress(Damaged):
        times += [entry.at for entry in matches.log(match, match.current)]
    return any(now + OVERDUE_SECONDS < time <= deadline for time in times)


def _is_late(due: float | None, now: float) -> bool:
    return due is not None and due < now - OVERDUE_SECONDS


def _of_match(stored: Stored, match: Match, now: float) -> Iterator[Json]:
    if stored.version == FENCE:
        yield {"problem": "half_restored"}
    elif stored.failures:
        yield {
            "problem": "failing",
            "n": stored.failures,
            "error": stored.error,
            "next": stamp(stored.due or now),
        }
    elif since := overdue_since(stored, match, now):
        yield {"problem": "overdue", "since": stamp(since)}


def _of_channel(record: Item, now: float, *, is_over: bool, is_held: bool) -> Iterator[Json]:
    """A channel's problem, if it has one. Being switched off is none once its match or season is over."""
    progress = ChannelState.read(record).progress
    failure = progress.stopped or progress.failure
    why = {"cause": failure.cause, "code": failure.code} if failure else {}
    if _is_late(record.get("due"), now):
        yield {"problem": "channel_held" if is_held else "channel_overdue", "since": stamp(record["due"])}
    elif progress.stopped and not is_over:
        yield {"problem": "channel_off", **why}
    elif progress.attempts and not progress.stopped:
        yield {"problem": "channel_retrying", "n": progress.attempts, "next": stamp(progress.retry), **why}
