"""One call to a channel: the request, the answer, and what the answer means."""

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from roundkeeper.models import Json

BODY_BYTES = 20_000
"""What a body is kept under: Standard Webhooks advises it, and some networks freeze a longer exchange."""

Verdict = Literal["sent", "retry", "drop", "stop"]
"""`drop` gives up one notice that can never be accepted; `stop` switches the channel off."""
Cause = Literal[
    "timeout",
    "unreachable",
    "no_such_host",
    "certificate",
    "not_public",
    "status",
    "redirect",
    "busy",
    "gone",
    "token",
    "no_chat",
    "no_access",
    "refused",
    "moved",
    "rejected",
    "outdated",
    "dead",
    "internal",
]
"""All that is kept or logged of a failure. What a receiver says is not: it may quote the address."""


@dataclass(frozen=True, repr=False)
class Request:
    url: str
    body: bytes
    headers: dict[str, str] = field(default_factory=dict)
    content_type: str = "application/json; charset=utf-8"
    reads_answer: bool = True
    """False if the status says it all, so that a body is not waited for."""


@dataclass(frozen=True, repr=False)
class Answer:
    status: int
    retry_after: float = 0
    body: bytes = b""

    @property
    def data(self) -> Json:
        try:
            return members(json.loads(self.body))
        except (ValueError, RecursionError):
            return {}


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    cause: Cause | None = None
    code: int = 0
    """The HTTP status, or VK's number for the error."""
    wait: float = 0
    """How long the receiver asked to be left alone."""
    chat: str = ""
    """Where to write from now on, if Telegram's answer shows that the channel's own chat is wrong."""


def json_bytes(data: Json) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def members(value: Any) -> Json:
    """The value if it is a JSON object, or else an empty one."""
    return value if isinstance(value, dict) else {}


def by_status(answer: Answer, asked_wait: Any = None) -> Outcome:
    """What HTTP alone says. `asked_wait` is the pause that a messenger's answer names, if it names one."""
    if 200 <= answer.status < 300:
        return Outcome("sent")
    if answer.status == 410:
        return Outcome("stop", "gone", answer.status)
    wait = max(answer.retry_after, asked_wait if isinstance(asked_wait, int | float) else 0)
    if answer.status == 429:
        return Outcome("retry", "busy", answer.status, wait)
    return Outcome("retry", "redirect" if 300 <= answer.status < 400 else "status", answer.status, wait)
