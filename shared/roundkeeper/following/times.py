"""When a followed forum is read."""

from roundkeeper.following.record import Following, Topic
from roundkeeper.matches.calendar import DAY_SECONDS
from roundkeeper.matches.model import Match

EVERY_SECONDS = 300
READINGS_PER_ROUND = 5
"""At least, so that in a short round a player sees how they were read while they can still mend it."""
SHORTEST_SECONDS = 20
RETRY_SECONDS = 60
"""While the dice wait for a topic that cannot be read, during the first `EAGER_SECONDS`."""
EAGER_SECONDS = 3600
FORSAKEN_AFTER_SECONDS = 4 * DAY_SECONDS
FORSAKEN_SECONDS = 3600
"""A match whose dice have waited for days is read only this often."""
DELAY_SECONDS = 120


def is_read_since(following: Following, time: float) -> bool:
    return all(topic.read_at is not None and topic.read_at >= time for topic in following.topics)


def owes_last_reading(following: Following, match: Match, now: float) -> bool:
    return (
        match.deadline is not None and match.dice_wait(now) and not is_read_since(following, match.deadline)
    )


def is_in_time(topic: Topic, deadline: float | None, now: float) -> bool:
    """Whether a reading now is the one at the deadline, and the forum has not delayed it by much."""
    if deadline is None or not (topic.read_at or 0) < deadline <= now:
        return False
    return topic.failing_since is None or now <= max(deadline, topic.failing_since) + DELAY_SECONDS


def next_reading(following: Following, match: Match, grace: float) -> float | None:
    """When the forum is next read, or None.

    Before the match only new settings are tried, and after it only a lost post is looked for.
    """
    tried, deadline = following.tried_at, match.deadline
    if match.over:
        sent = [topic.sending.at for topic in following.topics if topic.sending]
        return (tried or 0) + EVERY_SECONDS if sent and (tried or 0) < max(sent) + DAY_SECONDS else None
    if tried is None:
        return 0
    if match.phase is None:
        return None
    every: float = EVERY_SECONDS
    if match.setup.pace == "chat":
        every = min(every, max(SHORTEST_SECONDS, match.setup.round_minutes * 60 / READINGS_PER_ROUND))
    if deadline is None:
        return tried + every
    if tried < deadline:
        return min(tried + every, deadline + grace)
    if tried < deadline + EAGER_SECONDS and not is_read_since(following, deadline):
        return tried + min(every, RETRY_SECONDS)
    return tried + (FORSAKEN_SECONDS if tried > deadline + FORSAKEN_AFTER_SECONDS else every)
