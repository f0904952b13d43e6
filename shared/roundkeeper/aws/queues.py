"""Hints as messages of SQS. The sweep makes up for any that is lost."""

import math
from collections.abc import Sequence

from roundkeeper.aws.clients import Clients, own_errors
from roundkeeper.jobs import job_of
from roundkeeper.logs import log_failure, logger
from roundkeeper.store.ports import Hint, Hints, StoreError

MAX_DELAY_SECONDS = 900
BATCH = 10


class Queues(Hints):
    def __init__(self, clients: Clients, referee_url: str, courier_url: str) -> None:
        self._clients = clients
        self._urls = {"referee": referee_url, "courier": courier_url}

    def send(self, *hints: Hint) -> None:
        for queue, url in self._urls.items():
            chosen = [hint for hint in hints if (job := job_of(hint)) and job.queue == queue]
            for start in range(0, len(chosen), BATCH):
                self._send_batch(url, chosen[start : start + BATCH])

    def _send_batch(self, url: str, hints: Sequence[Hint]) -> None:
        try:
            with own_errors():
                answer = self._clients.sqs.send_message_batch(
                    QueueUrl=url,
                    Entries=[
                        {
                            "Id": str(index),
                            "MessageBody": hint.body,
                            "DelaySeconds": min(MAX_DELAY_SECONDS, max(0, math.ceil(hint.delay))),
                        }
                        for index, hint in enumerate(hints)
                    ],
                )
        except StoreError as error:
            log_failure("hints were not sent", error, match=hints[0].pk)
            return
        for failed in answer.get("Failed", []):
            logger.warning("a hint was not sent", match=hints[int(failed["Id"])].pk)
