"""The kinds of work that nobody asks for. Both hosts find a due record's worker here.

A new kind is a module in `workers/` with `serve(services, hint)`, and a row in `JOBS`.
"""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Literal

from roundkeeper.store.ports import MATCH, Hint

if TYPE_CHECKING:
    from roundkeeper.services import Services

Queue = Literal["referee", "courier"]


@dataclass(frozen=True)
class Job:
    worker: str
    """The module in `workers/`. It is imported when its first record is due."""
    record: str
    """The sort key of the records that it serves, up to any `#`."""
    queue: Queue
    """`referee` for work that computes and publishes, and `courier` for work that waits for other servers.

    On AWS that is the queue and the function. One server runs the former one at a time, and a restored copy
    runs none of the latter until it may write to its chats.
    """
    at_once: int
    """How many visits one server has under way at most."""

    @property
    def reaches_out(self) -> bool:
        return self.queue == "courier"


JOBS = (
    Job("referee", MATCH, "referee", at_once=16),
    Job("courier", "channel", "courier", at_once=64),
    Job("follower", "following", "courier", at_once=64),
    Job("season", "season", "referee", at_once=4),
    Job("season", "result", "referee", at_once=4),
    Job("chatbot", "binding", "courier", at_once=32),
    Job("chatbot", "chat", "courier", at_once=32),
    Job("chatbot", "code", "courier", at_once=4),
)
_BY_RECORD = {job.record: job for job in JOBS}


def job_of(hint: Hint) -> Job | None:
    """The job that serves a record, or None. Such a record stays due, and so is reported as overdue."""
    return _BY_RECORD.get(hint.sk.partition("#")[0])


def serve(services: "Services", hint: Hint) -> None:
    if job := job_of(hint):
        import_module(f"roundkeeper.workers.{job.worker}").serve(services, hint)
