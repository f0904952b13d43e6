"""Carrying out a decision on a post of the inbox: entering, amending, taking back or guessing it."""

from collections.abc import Sequence
from functools import partial

from roundkeeper.games.dice import entered_faces
from roundkeeper.matches import forum, undoing
from roundkeeper.matches.entries import Origin
from roundkeeper.matches.posting import ProxyPost
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.threads import authors, dice_tags
from roundkeeper.threads.actions import Action
from roundkeeper.threads.posts import ThreadRefused
from roundkeeper.threads.rows import Row
from roundkeeper.usecases.open_inbox import OpenInbox
from roundkeeper.words import Language


def take(inbox: OpenInbox, key: str, *, at_once: bool, language: Language | None) -> None:
    """Store a person's choice to enter a row, or refuse it. With `at_once`, enter the row too."""
    found = inbox.rows(language=language)
    row = found.find(key)
    assert row and row.received.choice
    own = [one for one in found.rows[: found.rows.index(row)] if one.counts and one.seat == row.seat]
    only = {key, *(one.key for one in own if row.seat is not None)}
    row = (inbox.rows(only, language).find(key) or row) if at_once else row
    if not row.counts:
        raise row.refusal or ThreadRefused("cannot_enter", cause=row.why)
    if row.seat is not None and any(code in authors.DOUBTS for code in row.codes):
        authors.tie(inbox.inbox.facts, inbox.match, row.received, row.seat)
        named = partial(forum.remember, url=None, timezone=None, authors={row.author: row.player})
        inbox.run(named, "author")
    _learn_multiplier(inbox, row, row.events)
    inbox.save()
    if at_once and key not in inbox.enter(only):
        again = inbox.rows(only).find(key) if inbox.is_open else None
        if again is None or not again.is_entered:
            raise (again and again.refusal) or Refused("round_closed")


def amend(inbox: OpenInbox, row: Row, post: Json) -> None:
    if not (row.can_fill_in and row.player):
        raise Refused("nothing_to_amend", "not_latest", nick=row.player or row.author)
    post = {"text": (row.post or {}).get("text", "")} | post
    if post != row.post:
        proxy = ProxyPost(player=row.player, post=post, key=row.entry_keys[-1], amend=True)
        origin = Origin(is_rough=row.shown.is_rough, is_in_topic=bool(row.topic and not row.team))
        done = inbox.run(Action("post", inbox.phase, row.key, proxy, origin), "amend")
        _forget_refusals(inbox)
        _learn_multiplier(inbox, row, done.entry.events if done.entry else [])


def _learn_multiplier(inbox: OpenInbox, row: Row, events: Sequence[Json]) -> None:
    """Work out the forum's dice multiplier from the faces that the master gave for a post's tags."""
    faces = [(roll["sides"], roll["face"]) for roll in entered_faces(events)]
    if dice_tags.has_tag(row.text) and (multiplier := dice_tags.multiplier_of(row.shown.text, faces)):
        inbox.inbox.facts.multiplier = multiplier


def take_back(inbox: OpenInbox, row: Row) -> None:
    """Take back every entry of the post, or none."""
    if not row.can_take_back:
        raise Refused("nothing_to_amend", "not_latest", nick=row.player or row.author)
    if row.ruling:
        inbox.run(
            partial(undoing.take_back, wanted=undoing.TakeBack(ruling=row.ruling)), f"back {row.entry_key}"
        )
        return
    commands = [
        (key, partial(undoing.take_back, wanted=undoing.TakeBack(player=row.player, key=key)))
        for key in reversed(row.entry_keys)
    ]
    inbox.try_out([command for _, command in commands])
    for key, command in commands:
        inbox.run(command, f"back {key}")
    _forget_refusals(inbox)


def _forget_refusals(inbox: OpenInbox) -> None:
    """Have refused posts judged again, since the slip that was mended may be what stood in their way."""
    for received in inbox.inbox.posts:
        received.refused_as = ""


def settle(inbox: OpenInbox) -> None:
    """Enter the guesses one by one, remaking the rest each time: one may take the last place at a target."""
    tried: set[str] = set()
    while inbox.is_open and (
        row := next((r for r in inbox.rows().rows if r.guess and r.key not in tried), None)
    ):
        tried.add(row.key)
        assert row.guess
        inbox.run(row.guess, f"guess {row.entry_key}")
    if tried:
        inbox.finish()
