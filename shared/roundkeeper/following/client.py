"""One turn's talk with a followed forum. What it learns is written into the record that it was given."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from zoneinfo import ZoneInfo

from roundkeeper.following.record import Following, Problem, Topic
from roundkeeper.following.turns import Manners, RefusedPassword
from roundkeeper.matches import tokens
from roundkeeper.services import Services
from roundkeeper.threads import forms
from roundkeeper.threads.dates import Calendar
from roundkeeper.threads.download import Downloads, Visitor
from roundkeeper.threads.fetching import TopicReader
from roundkeeper.threads.forms import ForumRefused, ReplyForm
from roundkeeper.threads.posts import Thread, ThreadRefused
from roundkeeper.webhooks.transport import Transport

MOST_REQUESTS = 50
IN_VAIN_SECONDS = 3600
"""After signing in has not opened a topic, it is tried no more often than this."""
DOUBLE_TAP_SECONDS = 60
SILENT_MATCHES, SILENT_SECONDS = 2, 30
"""Once so many matches in a row have timed out at a host, the others fail at once for so long."""
PASSWORDS_KEPT = 20
TIMEOUT = "thread.no_answer_timeout"


class ForumClient:
    def __init__(self, following: Following, manners: Manners, downloads: Downloads, now: float) -> None:
        self._following, self._manners, self._downloads, self._now = following, manners, downloads, now
        self._has_tried_password = False
        self._sign_in_failure: ThreadRefused | None = None
        self.has_timed_out = False

    def read(self, topic: Topic, since: float, zone: str) -> Thread:
        """The posts from `since` on, and a few older ones. Signs in when the forum shows none."""
        try:
            return self._read(topic, since, zone)
        except ThreadRefused as refused:
            if refused.code != "closed":
                raise
        account = self._following.account
        if account is None:
            raise ForumRefused("closed", "guest")
        if self.sign_in():
            try:
                return self._read(topic, since, zone)
            except ThreadRefused as refused:
                if refused.code != "closed":
                    raise
        account.was_in_vain = True
        raise ForumRefused("closed", "refused" if account.refused else "member", login=account.login)

    def is_public(self, topic: Topic, zone: str) -> bool | None:
        """Whether a guest can read the topic. None if the forum has failed to say."""
        own, self._downloads.visitor = self._downloads.visitor, Visitor()
        try:
            return bool(self._read(topic.model_copy(), self._now, zone))
        except ThreadRefused as refused:
            return False if refused.code == "closed" else None
        finally:
            self._downloads.visitor = own

    def _read(self, topic: Topic, since: float, zone: str) -> Thread:
        reader = TopicReader(
            self._downloads, Calendar(datetime.fromtimestamp(self._now, ZoneInfo(zone))), since
        )
        with self._unless_silent():
            thread = reader.resume(topic.address, topic.bookmark)
        topic.bookmark, topic.section = reader.bookmark, reader.section or topic.section
        return thread

    def reply_form(self, topic: Topic) -> ReplyForm:
        with self._unless_silent():
            form = ReplyForm.open(self._downloads, topic.address, topic.section)
            if form is None and self.sign_in():
                form = ReplyForm.open(self._downloads, topic.address, topic.section)
        if form is None:
            if account := self._following.account:
                account.was_in_vain = True
            raise ForumRefused("not_signed_in")
        return form

    def sign_in(self) -> bool:
        """Sign in. False if the password is refused now or was before, or if that would change nothing."""
        account, refusals, now = self._following.account, self._manners.refused, self._now
        if self._sign_in_failure:
            raise self._sign_in_failure
        if account is None or account.refused or self._has_tried_password:
            return False
        if account.was_in_vain and now < (account.signed_in_at or 0) + IN_VAIN_SECONDS:
            return False
        digest = tokens.digest(self._following.address.forum, account.login, account.password, size=3)
        earlier = refusals.get(digest)
        if earlier and not (account.is_insisted and now >= earlier.at + DOUBLE_TAP_SECONDS):
            account.refused = earlier.problem
            return False
        self._has_tried_password = True
        try:
            with self._unless_silent():
                forms.sign_in(self._downloads, self._following.address, account.login, account.password)
        except ThreadRefused as refused:
            is_unclear = refused.code in ("no_session", "closed")
            if is_unclear and account.signed_in_at is not None:
                # A password that has worked is not given up over a page that says nothing of it.
                account.signed_in_at, account.was_in_vain = now, True
                return False
            if not is_unclear and refused.code != "wrong_password":
                self._sign_in_failure = refused
                raise
            account.refused = Problem.of(ForumRefused("wrong_password", login=account.login))
            refusals[digest] = RefusedPassword(now, account.refused)
            self._manners.refused = dict(list(refusals.items())[-PASSWORDS_KEPT:])
            return False
        refusals.pop(digest, None)
        account.signed_in_at, account.was_in_vain, account.is_insisted = now, False, False
        return True

    @contextmanager
    def _unless_silent(self) -> Iterator[None]:
        """Run the requests within, unless the forum has just timed out: it is then not asked again."""
        if self.has_timed_out:
            raise ThreadRefused("no_answer", "timeout")
        try:
            yield
        except ThreadRefused as refused:
            self.has_timed_out = refused.key == TIMEOUT and not self._downloads.has_answer
            raise


@contextmanager
def client_of(
    services: Services, match_id: str, following: Following, manners: Manners, seconds: float
) -> Iterator[ForumClient]:
    """A client for the holder of the forum's turn. All its requests end within `seconds`."""
    clock = services.clock
    transport = Transport(services.settings.loopback_webhooks)
    downloads = Downloads(transport, seconds, MOST_REQUESTS, clock.wall() - manners.answered)
    downloads.visitor = Visitor(following.address.forum, following.cookies)
    client = ForumClient(following, manners, downloads, clock.now())
    is_silent = len(manners.silent_to) >= SILENT_MATCHES and clock.now() < manners.silent_at + SILENT_SECONDS
    client.has_timed_out = is_silent
    try:
        yield client
    finally:
        manners.answered = max(0, clock.wall() - downloads.rested)
        if downloads.has_answer:
            manners.silent_to = []
        elif client.has_timed_out and not is_silent:
            manners.silent_to = sorted({*manners.silent_to[-1:], match_id})
            manners.silent_at = clock.now()
