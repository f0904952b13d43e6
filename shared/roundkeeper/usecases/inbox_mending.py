"""What a master puts right in the inbox besides a move: a post's words, time and author, and held words."""

from collections.abc import Mapping
from functools import partial

from roundkeeper import limits
from roundkeeper.idempotency import Attempt
from roundkeeper.matches import forum
from roundkeeper.matches.entries import Origin
from roundkeeper.matches.posting import ProxyPost
from roundkeeper.services import Services
from roundkeeper.store.matches import Stored
from roundkeeper.threads import authors, dice_tags, keys
from roundkeeper.threads.actions import Action
from roundkeeper.threads.posts import ThreadRefused, tidied
from roundkeeper.usecases.inbox import after_change, find, opened
from roundkeeper.usecases.open_inbox import OpenInbox


def mend(
    services: Services, stored: Stored, attempt: Attempt, key: str, words: str, written: float | None
) -> Stored:
    """Have a post that is not yet entered read again, with these words and at this time."""
    inbox = opened(services, stored, attempt)
    row = find(inbox, key)
    if row.is_entered:
        raise ThreadRefused("not_editable")
    if written and written > attempt.arrival:
        raise ThreadRefused("future")
    row.shown.words, row.received.choice = tidied(words)[: limits.INBOX_POST_LENGTH], None
    if written and row.shown.edited:
        row.shown.edited = written
    elif written:
        row.received.corrected_time = written
    return after_change(services, inbox)


def name_authors(
    services: Services, stored: Stored, attempt: Attempt, named: Mapping[str, str | None]
) -> Stored:
    """Say who the forum's authors are, overruling any account's tie. `named` is as for `forum.remember`."""
    inbox = opened(services, stored, attempt)
    changed = {author for author, nick in named.items() if forum.named(inbox.match, author) != nick}
    inbox.run(partial(forum.remember, url=None, timezone=None, authors=named), "authors")
    for received in inbox.inbox.posts:
        if (author := received.latest.post.author) in changed:
            authors.untie(inbox.inbox.facts, received)
            if (seat := forum.seat_of(inbox.match, author)) is not None:
                authors.tie(inbox.inbox.facts, inbox.match, received, seat)
    return after_change(services, inbox)


def tell_die(services: Services, stored: Stored, attempt: Attempt, key: str, face: int) -> Stored:
    """Learn the forum's multiplier from what the first die of a post's first `[dice=…]` tag shows."""
    inbox = opened(services, stored, attempt)
    multiplier = dice_tags.multiplier_by_first(find(inbox, key).shown.text, face)
    if multiplier is None:
        raise ThreadRefused("no_such_face", face=face)
    inbox.inbox.facts.multiplier = multiplier
    return after_change(services, inbox)


def release(services: Services, stored: Stored, attempt: Attempt, key: str) -> Stored:
    """Publish the words of one post that were held back."""
    inbox = opened(services, stored, attempt)
    return _publish(services, inbox, [find(inbox, key).key])


def set_publishing(services: Services, stored: Stored, attempt: Attempt, *, all_words: bool) -> Stored:
    """Choose whether all words beside the orders are published, from this round on."""
    inbox = opened(services, stored, attempt)
    held = [row.key for row in inbox.rows().rows if row.held and row.is_entered and all_words]
    inbox.inbox.facts.publishes_all = all_words
    return _publish(services, inbox, held)


def _publish(services: Services, inbox: OpenInbox, post_keys: list[str]) -> Stored:
    for received in inbox.inbox.posts:
        received.is_released |= received.key in post_keys
    for row in inbox.rows().rows:
        is_withheld = row.is_entered and row.post and row.words not in (None, row.post["text"])
        if row.key in post_keys and row.player and is_withheld:
            key = keys.unused(inbox.match, row.shown.keys[0] + ".released")
            proxy = ProxyPost(player=row.player, post={"text": row.words}, key=key)
            inbox.run(Action("reword", inbox.phase, row.key, proxy, Origin(edits=row.entry_keys[-1])), key)
    return after_change(services, inbox)
