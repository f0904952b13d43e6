"""One reading of a followed forum: all its topics are fetched, and their posts go into the inbox together."""

from roundkeeper.following import letters, record, times
from roundkeeper.following.client import ForumClient, client_of
from roundkeeper.following.deadline import LONG_OUTAGE_SECONDS
from roundkeeper.following.record import Following, Outage, Problem, Topic
from roundkeeper.following.turns import Manners
from roundkeeper.logs import count, log_failure
from roundkeeper.matches import forum, tokens
from roundkeeper.matches.model import Match
from roundkeeper.refusal import Refused
from roundkeeper.services import Services
from roundkeeper.store.ports import StoreError
from roundkeeper.text import fold
from roundkeeper.threads.arrivals import Accounts, Batch
from roundkeeper.threads.posts import ThreadRefused
from roundkeeper.threads.span import Span
from roundkeeper.usecases import inbox
from roundkeeper.usecases.threads import zone_of

FOLLOWER = tokens.system("follower")


def read_topics(
    services: Services, match: Match, following: Following, manners: Manners, seconds: float
) -> None:
    """Fetch all topics and put their posts into the inbox. The caller holds the forum's turn.

    A topic counts as read only once its posts are in the inbox.
    """
    now, failing_since = services.clock.now(), following.failing_since
    reading = _Reading(match, following, now)
    try:
        with client_of(services, match.id, following, manners, seconds) as client:
            reading.fetch(client)
        if reading.batches and match.phase and not match.over:
            accounts = _accounts(match, following)
            inbox.take_in(
                services,
                match.id,
                FOLLOWER,
                reading.batches,
                unattended=following.unattended,
                accounts=accounts,
            )
    except StoreError:
        raise
    except Exception as error:
        if isinstance(error, Refused) and error.code in ("busy", "unavailable", "not_found"):
            raise
        # Counted as a failed reading, so that a post which breaks the code does not have its forum hammered.
        log_failure("a forum's posts were not taken in", error, match=match.id, round=match.current)
        count(Failures=1)
        reading.problems = {topic.url: Problem(key="following.internal") for topic in following.topics}
    for topic in following.topics:
        topic.problem = reading.problems.get(topic.url)
        if topic.problem is None:
            topic.read_at, topic.failing_since = now, None
        elif topic.failing_since is None:
            topic.failing_since = now
    if failing_since is not None and now - failing_since > LONG_OUTAGE_SECONDS:
        following.outage = Outage(failing_since, now)
    following.tried_at = now
    record.save_progress(services, match.id, following)


def _accounts(match: Match, following: Following) -> Accounts:
    """The forum names of the referee and the masters.

    If a master or a player has lent their own account, only its marked posts are the referee's.
    """
    login = following.account.login if following.account else ""
    is_lent = fold(login) in map(fold, following.masters) or forum.seat_of(match, login) is not None
    return Accounts(referee=[login] if login and not is_lent else [], masters=following.masters)


class _Reading:
    def __init__(self, match: Match, following: Following, now: float) -> None:
        self._match, self._following, self._now = match, following, now
        start = Span.of(match).start if match.phase else now
        self._since = start - start % 60
        """Some forums show no seconds."""
        self.batches: list[Batch] = []
        self.problems: dict[str, Problem] = {}
        """By the topic's address."""

    def fetch(self, client: ForumClient) -> None:
        following, zone = self._following, zone_of(self._match)
        following.outbox.marks = []
        if following.account and following.account.signed_in_at is None:
            self._try_password(client)
        for topic in following.topics:
            try:
                self._fetch(client, topic, zone)
            except ThreadRefused as refused:
                self.problems[topic.url] = Problem.of(refused)
        for topic in following.topics:
            if topic.team and topic.is_public is None and topic.url not in self.problems:
                topic.is_public = client.is_public(topic, zone)

    def _try_password(self, client: ForumClient) -> None:
        """Sign in to test a new password at once, though the topics may open without it."""
        try:
            client.sign_in()
        except ThreadRefused as refused:
            if self._following.reply:
                self._following.topics[0].unwritable = Problem.of(refused)

    def _fetch(self, client: ForumClient, topic: Topic, zone: str) -> None:
        outbox, account, sending = self._following.outbox, self._following.account, topic.sending
        thread = client.read(topic, min(self._since, sending.at - 120) if sending else self._since, zone)
        posts = []
        for post in thread.posts:
            if account and fold(post.author) == fold(account.login) and (mark := letters.mark_in(post.text)):
                outbox.marks.append(mark)
            else:
                posts.append(post)
        if sending and (sending.mark in outbox.marks or not thread.gaps):
            topic.sending = None
            if sending.mark in outbox.marks:
                outbox.note_done(sending.covers)
                topic.unwritable = None
        if thread.gaps:
            self.problems[topic.url] = Problem(key=f"thread.gap_{thread.gaps[0]}")
        topic.posts = sum((post.posted or self._now) >= self._since for post in posts)
        is_in_time = times.is_in_time(topic, self._match.deadline, self._now)
        self.batches.append(
            Batch(posts, self._now, topic.address.url, topic.team, whole=not thread.gaps, in_time=is_in_time)
        )
