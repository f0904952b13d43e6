"""The families of records in the table, and how each is checked, saved, restored and erased.

A new kind of record is a row in `FAMILIES`. `backup` names a record that is of no family.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from roundkeeper.chatbot import records as bot
from roundkeeper.chatbot.messenger import Profile
from roundkeeper.following.record import FOLLOWING, Following
from roundkeeper.following.turns import FORUMS, ForumHost
from roundkeeper.links import season_of
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import Match
from roundkeeper.matches.notice import Notice
from roundkeeper.models import Model
from roundkeeper.seasons.results import Result
from roundkeeper.services import Services
from roundkeeper.store import board, inbox
from roundkeeper.store.deliveries import CHANNEL, NOTICE, ChannelState, last_notice, owing_no_more_than
from roundkeeper.store.matches import LOG, Stored, log_key, number_of
from roundkeeper.store.overview import LIST, OVERVIEW, ROW, Row
from roundkeeper.store.packing import unpack, unpack_model
from roundkeeper.store.ports import MATCH, Damaged, Item
from roundkeeper.store.records import FINISHED, LISTED, ORGANISERS, PRACTICE
from roundkeeper.store.seasons import RESULT, SEASON, Results, StoredSeason


class Kept(Enum):
    """How a family's records get through a backup and a restore."""

    WITH_MATCH = auto()
    """They lie under a match's id, and are saved, replaced and erased together with that match."""
    WITH_SEASON = auto()
    """The same under a season's folder, where its notices, channels and bindings lie too."""
    IF_LATER = auto()
    """Each is restored unless the site has it at the same `version` or a later one."""
    IN_NEW_SITE = auto()
    """Each lets someone in, and a site in use may have revoked it. There it takes `--overwrite`."""
    NOT_SAVED = auto()
    """`rebuild` makes them anew, or they are of no lasting use."""


@dataclass(frozen=True)
class Family:
    name: str
    kept: Kept
    check: Callable[[Item], object]
    """Raises `Damaged` if the record cannot be read."""
    pk: str = ""
    """The partition key of its records, or how it starts if it ends in `#`. Empty for any."""
    sk: str = ""
    """The same for the sort key."""
    as_of: Callable[[Item, Match], Item | None] = lambda record, _: record
    """The record as a backup holds it beside this version of its match. None if it came later."""
    forget_match: Callable[[Services, str], None] | None = None
    """For records that tell of a match from outside its partition: removes an erased match from them."""

    def has(self, record: Item) -> bool:
        return _fits(record["pk"], self.pk) and _fits(record["sk"], self.sk)


def _fits(key: str, pattern: str) -> bool:
    return key.startswith(pattern) if pattern.endswith("#") else pattern in ("", key)


def holds(model: type[Model]) -> Callable[[Item], object]:
    """The check of a family whose body is one model."""
    return partial(unpack_model, model)


def _check_entry(record: Item) -> None:
    entry = unpack_model(Entry, record)
    if record["sk"] != log_key(entry.phase, entry.seq):
        raise Damaged


def _check_channel(record: Item) -> None:
    if ChannelState.read(record).owed < 0:
        raise Damaged


def _forget_result(services: Services, match_id: str) -> None:
    """Mark a match's result record as gone. Its season then finds out whether the match was erased."""
    if season_id := season_of(match_id):
        services.hints.send(Results(services.table, season_id).forget(match_id, services.clock.now()))


def _check_result(record: Item) -> None:
    if "body" in record:
        unpack_model(Result, record)


FAMILIES = (
    Family("season", Kept.WITH_SEASON, holds(StoredSeason), sk=SEASON),
    Family("result", Kept.WITH_SEASON, _check_result, sk=RESULT, forget_match=_forget_result),
    Family("organiser", Kept.IN_NEW_SITE, unpack, pk=ORGANISERS),
    Family("card", Kept.NOT_SAVED, unpack, pk=LISTED, forget_match=lambda s, match: s.records.unlist(match)),
    Family("finished card", Kept.NOT_SAVED, unpack, pk=FINISHED),
    Family(
        "overview row",
        Kept.NOT_SAVED,
        holds(Row),
        pk=OVERVIEW,
        sk=ROW,
        forget_match=lambda services, match: services.overview.forget(match),
    ),
    Family("overview key", Kept.NOT_SAVED, lambda _: None, pk=OVERVIEW, sk=LIST),
    Family("practice count", Kept.NOT_SAVED, lambda _: None, pk=PRACTICE),
    Family("match", Kept.WITH_MATCH, Stored.read, sk=MATCH),
    Family(
        "log entry",
        Kept.WITH_MATCH,
        _check_entry,
        sk=LOG,
        as_of=lambda record, match: record if number_of(record) < match.version else None,
    ),
    Family(
        "notice",
        Kept.WITH_MATCH,
        holds(Notice),
        sk=NOTICE,
        as_of=lambda record, match: record if number_of(record) <= last_notice(match) else None,
    ),
    Family("channel", Kept.WITH_MATCH, _check_channel, sk=CHANNEL, as_of=owing_no_more_than),
    Family("inbox post", Kept.WITH_MATCH, holds(inbox.PostRecord), sk=inbox.POSTS),
    Family("forum facts", Kept.WITH_MATCH, holds(inbox.FactsRecord), sk=inbox.FACTS),
    Family("board", Kept.WITH_MATCH, holds(board.Marks), sk=board.MARKS),
    Family("board picture", Kept.NOT_SAVED, board.check_picture, sk=board.PICTURE),
    Family("following", Kept.WITH_MATCH, holds(Following), sk=FOLLOWING),
    Family("forum host", Kept.NOT_SAVED, holds(ForumHost), pk=FORUMS),
    Family("binding", Kept.WITH_MATCH, holds(bot.Binding), sk=bot.BINDING),
    Family("bot chat", Kept.NOT_SAVED, holds(bot.Chat), pk=bot.CHATS, forget_match=bot.forget),
    Family("bot code", Kept.NOT_SAVED, holds(bot.Code), pk=bot.CODES),
    Family("bot profile", Kept.NOT_SAVED, holds(Profile), pk=bot.PROFILES),
)


def family_of(record: Item) -> Family | None:
    return next((family for family in FAMILIES if family.has(record)), None)


def is_readable(record: Item) -> bool:
    """Whether the record passes its family's check. True also for a record of no family."""
    try:
        if family := family_of(record):
            family.check(record)
    except Damaged:
        return False
    return True


def forget_match(services: Services, match_id: str) -> None:
    """Remove all that tells of a match from outside its partition: its pages, and its place in any list."""
    services.site.erase(match_id)
    for family in FAMILIES:
        if family.forget_match:
            family.forget_match(services, match_id)
