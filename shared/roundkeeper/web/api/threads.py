"""Reading a forum thread."""

from pydantic import Field

from roundkeeper import limits
from roundkeeper.games import registry
from roundkeeper.models import Json, Model, Time
from roundkeeper.threads.drafts import drafts_of
from roundkeeper.threads.rows import Row, Verdict
from roundkeeper.times import stamp
from roundkeeper.usecases import threads
from roundkeeper.web.call import Call
from roundkeeper.web.lanes import Lane
from roundkeeper.web.routing import Route


class ThreadRow(Model):
    key: str = Field(description="For `post-for`. The same whenever this post is read, until it is edited.")
    author: str
    written_at: Time | None = Field(description="For an edited post, the time of the edit.")
    text: str = Field(description="The author's own words.")
    player: str | None
    post: Json | None = Field(description="For `post-for`. It builds on the rows before it.")
    reading: str = Field(description="The post in words.")
    verdict: Verdict
    can_enter: bool = Field(description="Whether the rules take `post`; one that came late needs `late`.")
    why: str | None
    effects: list[str] = Field(description="What entering it would cause, as far as no die decides.")


class ThreadRows(Model):
    rows: list[ThreadRow]
    missing: list[str] = Field(description="Why posts may be missing, if they may.")
    absent: list[str] = Field(description="The players whom these rows leave with no move.")


def thread(call: Call) -> ThreadRows:
    """Read a forum thread, and propose a post for each of its posts, oldest first. Changes nothing."""
    source, match = call.body(threads.Source), call.match
    threads.check_round(match, call.params["round"])
    found = threads.get_thread(call.services, match, source)
    table = threads.table(call.services, match, drafts_of(found.posts, match.current), call.asked_language)
    return ThreadRows(
        rows=[_answer(call, row) for row in table.rows],
        missing=[call.words(f"thread.gap_{gap}") for gap in found.gaps],
        absent=table.absent,
    )


def _answer(call: Call, row: Row) -> ThreadRow:
    return ThreadRow(
        key=row.draft.key,
        author=row.draft.post.author,
        written_at=stamp(row.written) if row.written else None,
        text=row.draft.post.text,
        player=row.player,
        post=None if row.skipped else row.post,
        reading=""
        if row.move is None
        else registry.face(call.match.setup.game).describe(row.move, call.words),
        verdict=row.verdict,
        can_enter=row.proxy is not None and not row.skipped,
        why=row.why or None,
        effects=[] if row.skipped else row.effects,
    )


PATH = "/api/matches/{match}/rounds/{round}/thread"
ROUTES = [
    Route(
        "POST", PATH, thread, ("master",), threads.Source, body_bytes=limits.THREAD_BYTES, lane=Lane.FETCHES
    )
]
