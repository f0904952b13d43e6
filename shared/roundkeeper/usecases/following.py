"""Following a forum: setting it, ending it, and one reading of its topics."""

import secrets
from functools import partial

from roundkeeper import changes
from roundkeeper.following import record
from roundkeeper.following.record import Account, Following, Outbox, Topic
from roundkeeper.following.settings import DOUBT_MINUTES, FollowingRefused, FollowingSettings, checked
from roundkeeper.following.turns import turn_at
from roundkeeper.idempotency import Attempt
from roundkeeper.matches import forum
from roundkeeper.matches.model import Match, WayOfFollowing
from roundkeeper.services import Services
from roundkeeper.store import inbox
from roundkeeper.store.inbox import FactsRecord
from roundkeeper.store.matches import Stored
from roundkeeper.threads.inbox import ForumFacts

TURN_SECONDS = 4
READING_SECONDS = 15
"""A master's request waits for the forum's turn and for the forum. Both end within the API's time limit."""
LEFT_TO_THE_REQUEST_SECONDS = 30


def current(services: Services, match_id: str) -> Following:
    if (following := record.key(match_id).read(services.table)) is None:
        raise FollowingRefused("not_found")
    return following


def offer(services: Services, match_id: str, finished: Match) -> None:
    """Let a new match start from a finished one's settings. The password is copied only if that is chosen."""

    def note(known: FactsRecord | None) -> FactsRecord:
        facts = known.facts if known else ForumFacts()
        facts.earlier_match = finished.id
        facts.earlier_end = max((closed.at for closed in finished.recent), default=0)
        return FactsRecord(facts=facts)

    changes.change_record(services, inbox.facts_key(match_id), note)


def offered(services: Services, match_id: str) -> Following | None:
    """What the finished match followed, unless that has been stopped or erased since."""
    earlier = inbox.facts(services.table, match_id).earlier_match
    return record.key(earlier).read(services.table) if earlier else None


def checked_for(services: Services, wanted: FollowingSettings) -> FollowingSettings:
    return checked(wanted, loopback=services.settings.loopback_webhooks)


def follow(services: Services, stored: Stored, attempt: Attempt, wanted: FollowingSettings) -> Following:
    """Store the settings. The follower then tries them."""
    match = _store(services, stored, attempt, wanted)
    record.wake(services, match)
    return current(services, match.id)


def follow_and_read(
    services: Services, stored: Stored, attempt: Attempt, wanted: FollowingSettings
) -> Following:
    """Store the settings and read the forum at once, so that the master sees what could be read."""
    return read_now(services, _store(services, stored, attempt, wanted))


def read_now(services: Services, match: Match) -> Following:
    """Read the forum now, or leave that to the follower if other matches keep the forum's turn."""
    from roundkeeper.usecases.forum_reading import read_topics  # It brings the parsers.

    host, clock = current(services, match.id).address.host, services.clock
    give_up = clock.wall() + TURN_SECONDS
    while match.id not in services.held and not match.over:
        with turn_at(services, host, match.id, is_urgent=True) as manners:
            if manners and (following := current(services, match.id)).address.host == host:
                manners.silent_to = []
                read_topics(services, match, following, manners, READING_SECONDS)
        if manners or clock.wall() > give_up:
            break
        clock.sleep(0.25)
    record.wake(services, match)
    return current(services, match.id)


def stop(services: Services, stored: Stored, attempt: Attempt) -> None:
    """Stop following, and delete the record with its password. What has been entered stays."""
    match = changes.change(services, stored, attempt, partial(forum.set_following, way="")).match
    services.table.delete(match.id, record.FOLLOWING)


def _store(services: Services, stored: Stored, attempt: Attempt, wanted: FollowingSettings) -> Match:
    assert stored.match
    wanted = checked_for(services, wanted)
    if stored.match.setup.moves != "forum":
        raise FollowingRefused("not_forum")
    address = next((topic.url for topic in wanted.topics if topic.team is None), None)
    way: WayOfFollowing = "unattended" if wanted.unattended else "attended"
    command = partial(forum.set_following, way=way, url=address, timezone=wanted.timezone)
    match = changes.change(services, stored, attempt, command).match
    given = "doubt_minutes" in wanted.model_fields_set
    new = Following(
        revision=secrets.token_hex(8),
        topics=[Topic(url=topic.url, team=topic.team) for topic in wanted.topics],
        unattended=wanted.unattended,
        doubt_minutes=wanted.doubt_minutes if given else DOUBT_MINUTES[match.setup.pace],
        reply=wanted.reply,
        masters=wanted.masters,
        outbox=Outbox(told=match.version, told_round=match.phase.round if match.phase else 0),
        next_visit=services.clock.now() + LEFT_TO_THE_REQUEST_SECONDS,
    )
    if wanted.account and wanted.account.password:
        is_master = attempt.caller.credential != "system"
        new.account = Account(
            login=wanted.account.login, password=wanted.account.password, is_insisted=is_master
        )
    login = wanted.account.login if wanted.account else None
    if login and not new.account and not stored.match.forum.following:
        earlier = offered(services, match.id)
        if earlier and earlier.account and earlier.has_password_of(login, new.address.forum):
            new.account = Account(**earlier.account.model_dump(include={"login", "password", "refused"}))
    changes.change_record(services, record.key(match.id), lambda old: _in_place_of(old, new, login))
    return match


def _in_place_of(old: Following | None, new: Following, login: str | None) -> Following:
    """The new settings, with the old ones' progress and a password not retyped, if the forum is the same."""
    new = new.model_copy(deep=True)
    if old is None or old.address.forum != new.address.forum:
        return new
    if old.revision == new.revision:
        return old
    if new.account is None and old.account and old.account.login == login:
        new.account, new.cookies = old.account.model_copy(update={"was_in_vain": False}), old.cookies
    known = {(topic.address, topic.team): topic for topic in old.topics}
    for place, topic in enumerate(new.topics):
        if same := known.get((topic.address, topic.team)):
            afresh = {
                "url": topic.url,
                "is_public": None,
                "unwritable": None,
                "refusals": 0,
                "write_after": 0,
            }
            new.topics[place] = same.model_copy(update=afresh)
    new.outage, new.published = old.outage, old.published
    if old.reply and new.reply:
        new.outbox = old.outbox
    return new
