"""A match's inbox in the table: a record for each forum post, filed by round, and one for the forum."""

from roundkeeper.store.ports import Table
from roundkeeper.store.versioned import Record, RecordKey, read_all
from roundkeeper.threads.inbox import ForumFacts, Inbox, Received
from roundkeeper.threads.span import Span

POSTS, FACTS = "inbox#", "inbox"


class PostRecord(Record):
    post: Received


class FactsRecord(Record):
    facts: ForumFacts


def post_key(match_id: str, round_: int, key: str) -> RecordKey[PostRecord]:
    return RecordKey(PostRecord, match_id, f"{POSTS}{round_}#{key}")


def facts_key(match_id: str) -> RecordKey[FactsRecord]:
    return RecordKey(FactsRecord, match_id, FACTS)


def facts(table: Table, match_id: str) -> ForumFacts:
    record = facts_key(match_id).read(table)
    return record.facts if record else ForumFacts()


def posts(table: Table, match_id: str, round_: int) -> list[Received]:
    return [record.post for record in read_all(table, PostRecord, match_id, f"{POSTS}{round_}#")]


def load(table: Table, match_id: str, round_: int, span: Span) -> Inbox:
    """The round's posts, with those that came too late for the round before."""
    late = (one for one in posts(table, match_id, round_ - 1) if span.may_hold(one.posted or 0))
    found = {one.key: one for one in (*late, *posts(table, match_id, round_))}
    return Inbox(sorted(found.values(), key=lambda one: one.place), facts(table, match_id))
