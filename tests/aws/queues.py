"""A queue with its worker: what SQS and Lambda's event source mapping do between them."""

import hashlib
import uuid
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from threading import Condition

from roundkeeper.logs import log_failure, logger
from roundkeeper.models import Json
from roundkeeper.store.ports import Hint
from tests.aws.functions import Function
from tests.aws.template import REGION

CHAIN_LIMIT = 16
"""Lambda stops a chain of invocations, each caused by the last one's message, at about this length."""
_chain: ContextVar[int] = ContextVar("chain", default=0)


@dataclass(eq=False)
class Message:
    body: str
    not_before: float | None = None
    """By the game's clock. None if the message has no delay."""
    chain: int = 0
    received: int = 0
    id: str = field(default_factory=lambda: str(uuid.uuid4()))

    @property
    def hint(self) -> Hint:
        return Hint.read(self.body)


class Queue:
    """`changed` guards all the queues of a stack. `reached` is the time up to which delays have run out."""

    def __init__(
        self, worker: Function, mapping: Json, queue: Json, changed: Condition, reached: Callable[[], float]
    ) -> None:
        self.worker = worker
        self.messages: list[Message] = []
        self.dead: list[Message] = []
        self._mapping = mapping
        self._queue = queue
        self._changed = changed
        self._reached = reached

    def put(self, body: str, delay: float = 0) -> None:
        if _chain.get() >= CHAIN_LIMIT:
            logger.warning("a chain of hints was stopped", match=Hint.read(body).pk)
            return
        with self._changed:
            self.messages.append(Message(body, self._after(delay) if delay else None, _chain.get()))
            self._changed.notify_all()

    def ready(self) -> list[Message]:
        reached = self._reached()
        with self._changed:
            return [one for one in self.messages if one.not_before is None or one.not_before <= reached]

    def take(self) -> list[Message]:
        """The next batch, as large as the template allows."""
        with self._changed:
            return self._remove(self.ready())

    def deliver(self, batch: Sequence[Message]) -> list[Message]:
        """Invoke the worker. What it fails on is returned, and comes back after the visibility timeout."""
        failed = list(batch)
        chain = _chain.set(max(message.chain for message in batch) + 1)
        try:
            for message in batch:
                message.received += 1
            answer = self.worker.invoke({"Records": [self.record(message) for message in batch]})
            named = {failure["itemIdentifier"] for failure in answer.get("batchItemFailures", [])}
            failed = [message for message in batch if message.id in named]
        except Exception as error:
            log_failure("a worker crashed", error, function=self.worker.name)
        finally:
            _chain.reset(chain)
            self._give_back(failed)
        return failed

    def record(self, message: Message) -> Json:
        sent = str(int(self.worker.services.clock.wall() * 1000))
        return {
            "messageId": message.id,
            "receiptHandle": f"{message.id}#{message.received}",
            "body": message.body,
            "attributes": {
                "ApproximateReceiveCount": str(message.received),
                "SentTimestamp": sent,
                "SenderId": "local",
                "ApproximateFirstReceiveTimestamp": sent,
            },
            "messageAttributes": {},
            "md5OfBody": hashlib.md5(message.body.encode(), usedforsecurity=False).hexdigest(),
            "eventSource": "aws:sqs",
            "eventSourceARN": self._mapping["Queue"],
            "awsRegion": REGION,
        }

    def _remove(self, candidates: list[Message]) -> list[Message]:
        batch = candidates[: self._mapping["BatchSize"]]
        for message in batch:
            self.messages.remove(message)
        return batch

    def _give_back(self, failed: list[Message]) -> None:
        with self._changed:
            for message in failed:
                message.not_before = self._after(self._queue["VisibilityTimeout"])
                spent = message.received >= self._queue["RedrivePolicy"]["maxReceiveCount"]
                (self.dead if spent else self.messages).append(message)

    def _after(self, seconds: float) -> float:
        return self.worker.services.clock.now() + seconds
