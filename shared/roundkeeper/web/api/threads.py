"""Reading a forum thread, and the inbox of a round."""

from collections.abc import Callable

from pydantic import Field

from roundkeeper import limits
from roundkeeper.games import registry
from roundkeeper.models import Json, Model, Time
from roundkeeper.threads.inbox import State
from roundkeeper.threads.posts import MOST_POSTS
from roundkeeper.threads.rows import Row, Verdict
from roundkeeper.times import stamp
from roundkeeper.usecases import inbox, threads
from roundkeeper.web.call import Call
from roundkeeper.web.lanes import Lane
from roundkeeper.web.routing import Route


class ThreadToRead(threads.Source):
    hold: bool = Field(False, description="In a game of secret moves, publish only the marked description.")


class ThreadToStore(threads.Source):
    enter: list[str] = Field(
        default_factory=list, max_length=MOST_POSTS, description="Keys of rows from `thread`, to enter now."
    )


class ThreadRow(Model):
    key: str = Field(description="For `post-for`. The same whenever this post is read, until it is edited.")
    author: str
    written_at: Time | None = Field(description="For an edited post, the time of the edit.")
    text: str = Field(description="The author's own words.")
    player: str | None
    post: Json | None = Field(description="For `post-for`. It builds on the rows before it.")
    held: str = Field(description="The words that are left out of `post`, and so are not published.")
    reading: str = Field(description="The post in words.")
    verdict: Verdict
    can_enter: bool = Field(description="Whether the rules take `post`; one that came late needs `late`.")
    why: str | None
    effects: list[str] = Field(description="What entering it would cause, as far as no die decides.")


class ThreadRows(Model):
    rows: list[ThreadRow]
    missing: list[str] = Field(description="Why posts may be missing, if they may.")
    absent: list[str] = Field(description="The players whom these rows leave with no move.")


class InboxRow(ThreadRow):
    key: str = Field(description="It stays the same through edits.")
    state: State
    version: int = Field(description="It grows with each edit.")
    codes: list[str] = Field(description="The kinds of its doubts, or why it is skipped.")
    decided_by: str | None = Field(description="Null if nobody has; empty for a master with no name.")
    unconfirmed: bool = Field(description="Whether it was entered as a guess at the deadline.")
    vanished: bool = Field(description="Whether the forum no longer shows it.")


class InboxRows(Model):
    rows: list[InboxRow]


class StoredThread(InboxRows):
    entered: int = Field(description="How many posts this request has entered.")


def thread(call: Call) -> ThreadRows:
    """Read a forum thread, and propose a post for each of its posts, oldest first. Changes nothing."""
    wanted, match = call.body(ThreadToRead), call.match
    threads.check_round(match, call.params["round"])
    found = threads.get_thread(call.services, match, wanted)
    read = inbox.preview(call.services, match, found, call.asked_language, hold=wanted.hold)
    return ThreadRows(
        rows=[ThreadRow(**_fields(call, row)) for row in read.rows],
        missing=[call.words(f"thread.gap_{gap}") for gap in found.gaps],
        absent=read.absent,
    )


def list_inbox(call: Call) -> InboxRows:
    """The forum posts of a round that were pasted or fetched, oldest first, each with its state."""
    found = inbox.rows(call.services, call.match, call.params["round"], call.asked_language)
    return InboxRows(rows=[_inbox_row(call, row) for row in found])


def store_thread(call: Call) -> StoredThread:
    """Put a thread's posts into the inbox, and enter those named in `enter`, in the order written."""
    wanted = call.body(ThreadToStore)
    threads.check_round(call.match, call.params["round"])
    found = threads.get_thread(call.services, call.match, wanted)
    call.stored, entered = call.run(inbox.hand_over_and_confirm, found, wanted.enter)
    return StoredThread(rows=list_inbox(call).rows, entered=entered)


def decide(call: Call) -> InboxRow:
    """Enter a post of the inbox, as it was read or as another `post`; or skip it, which takes it back."""
    key = call.params["key"]
    call.stored = call.run(inbox.decide, key, call.body(inbox.Decision), language=call.asked_language)
    found = inbox.rows(call.services, call.match, call.params["round"], call.asked_language)
    return _inbox_row(call, next(row for row in found if row.is_named(key)))


def _fields(call: Call, row: Row) -> Json:
    face = registry.face(call.match.setup.game)
    return {
        "key": row.entry_key,
        "author": row.author,
        "written_at": stamp(row.written) if row.written else None,
        "text": row.text,
        "player": None if row.cause == "guest" else row.player,
        "post": None if row.cause else row.post,
        "held": row.held,
        "reading": "" if row.move is None else face.describe(row.move, call.words),
        "verdict": row.verdict,
        "can_enter": row.action is not None and not row.cause and not row.ruling,
        "why": row.why or None,
        "effects": [] if row.cause else row.effects,
    } | ({"verdict": "skipped", "why": call.words("inbox.is_announcement")} if row.ruling else {})


def _inbox_row(call: Call, row: Row) -> InboxRow:
    fields = _fields(call, row) | {"key": row.key}
    if row.is_entered:
        fields |= {"post": row.post, "verdict": "doubtful" if row.is_unconfirmed else "sure", "why": None}
    choice = row.received.choice
    return InboxRow(
        **fields,
        state=row.state,
        version=row.version,
        codes=[] if row.is_entered else [row.cause] if row.cause else row.codes,
        decided_by=choice and choice.by,
        unconfirmed=row.is_unconfirmed,
        vanished=row.is_vanished,
    )


def _with_a_thread(name: str, handler: Callable[[Call], Model], body: type[Model]) -> Route:
    size = limits.THREAD_BYTES
    return Route("POST", f"{PATH}/{name}", handler, ("master",), body, body_bytes=size, lane=Lane.FETCHES)


PATH = "/api/matches/{match}/rounds/{round}"
ROUTES = [
    _with_a_thread("thread", thread, ThreadToRead),
    Route("GET", f"{PATH}/inbox", list_inbox, ("master",)),
    _with_a_thread("inbox", store_thread, ThreadToStore),
    Route("PUT", PATH + "/inbox/{key}", decide, ("master",), inbox.Decision),
]
