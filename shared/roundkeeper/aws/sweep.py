"""The clock's function: sends a worker a hint for each record that is due before its next run."""

from itertools import islice

from roundkeeper.aws.queues import BATCH
from roundkeeper.limits import OVERDUE_SECONDS
from roundkeeper.logs import count, logger
from roundkeeper.models import Json
from roundkeeper.services import Services
from roundkeeper.store.ports import Hint


def handle(event: Json, services: Services) -> Json:
    clock, found, overdue = services.clock, 0, 0
    due = services.table.due(clock.now() + clock.look_ahead)
    while items := list(islice(due, BATCH)):
        now = clock.now()
        hints = [Hint(item["pk"], item["sk"], item["due"] - now) for item in items]
        services.hints.send(*hints)
        found += len(hints)
        for hint in hints:
            if hint.delay < -OVERDUE_SECONDS:
                overdue += 1
                logger.warning("overdue", extra={**hint.log_keys, "seconds": int(-hint.delay)})
    count(Sweeps=1, Overdue=overdue)
    return {"hints": found, "overdue": overdue}
