"""Times as programs write them: RFC 3339. Inside the product a time is seconds since the epoch."""

from datetime import UTC, datetime

from roundkeeper.refusal import Refused

YEARS = range(1970, 9000)
"""Beyond these, a time may not survive the change to another zone."""


def stamp(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def read_time(text: str) -> float:
    """Read an RFC 3339 time. One with no offset is refused, not guessed."""
    try:
        moment = datetime.fromisoformat(text.strip().upper())
    except ValueError:
        raise Refused("bad_time", typed=text[:40]) from None
    if moment.year not in YEARS:
        raise Refused("bad_time", typed=text[:40])
    if moment.tzinfo is None:
        raise Refused("bad_time", "zone", typed=text[:40])
    return moment.timestamp()
