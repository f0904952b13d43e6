"""The json kind: a signed call as the Standard Webhooks specification describes it."""

from datetime import UTC, datetime

from standardwebhooks import Webhook

from roundkeeper.matches.model import Channel
from roundkeeper.matches.notice import Notice
from roundkeeper.webhooks.calls import BODY_BYTES, Request, json_bytes

_DISPENSABLE = ("events", "roster", "text")


def body(notice: Notice) -> bytes:
    """A notice's JSON body.

    One that is too big loses its long fields, named in `omitted`, but not `state`.
    """
    event = {"type": notice.type, "timestamp": notice.timestamp, "data": notice.data}
    omitted = [name for name in _DISPENSABLE if name in notice.data]
    if omitted and len(json_bytes(event)) >= BODY_BYTES:
        kept = {name: value for name, value in notice.data.items() if name not in omitted}
        event["data"] = kept | {"omitted": omitted}
    return json_bytes(event)


def request(channel: Channel, notice: Notice, now: float, wall: float) -> Request:
    """The signed request for a notice.

    It bears the real time, which the receiver checks against its clock.
    """
    secrets = [channel.secret]
    if now < channel.old_secret_until:
        secrets.append(channel.old_secret)
    payload = body(notice)
    moment = datetime.fromtimestamp(int(wall), UTC)
    signatures = [Webhook(secret).sign(notice.id, moment, payload.decode()) for secret in secrets]
    headers = {
        "webhook-id": notice.id,
        "webhook-timestamp": str(int(wall)),
        "webhook-signature": " ".join(signatures),
    }
    return Request(channel.url, payload, headers, reads_answer=False)
