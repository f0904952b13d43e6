"""Posting letters to a phpBB forum: one at a time, and never again before looking whether it is there."""

from collections.abc import Sequence

from roundkeeper.following import record
from roundkeeper.following.client import client_of
from roundkeeper.following.letters import Letter
from roundkeeper.following.record import Following, Problem, Sending, Topic
from roundkeeper.following.turns import Manners
from roundkeeper.logs import logger
from roundkeeper.matches.calendar import DAY_SECONDS
from roundkeeper.matches.model import Match
from roundkeeper.services import Services
from roundkeeper.threads.forms import ForumRefused
from roundkeeper.threads.posts import ThreadRefused

FLOOD_SECONDS = 16
"""A new board's interval between one member's posts is 15 seconds. A longer one shows as a refusal."""
LONGEST_PAUSE_SECONDS = 3600
MOST_REFUSALS = 10
"""Then a letter is given up, after about three hours, so that those behind it get their turn."""
SECONDS = 15


def _open_to_write(following: Following, match: Match, owed: Sequence[Letter]) -> list[tuple[Letter, Topic]]:
    """The letters that may be sent, with their topics. A day after the match, a failing forum is given up."""
    last = match.last.at + DAY_SECONDS if match.over and match.last else float("inf")
    pairs = ((letter, following.topics[letter.topic]) for letter in owed)
    return [(letter, topic) for letter, topic in pairs if not topic.sending and topic.write_after < last]


def next_letter_at(following: Following, match: Match, owed: Sequence[Letter]) -> float | None:
    return min((topic.write_after for _, topic in _open_to_write(following, match, owed)), default=None)


def post_one(
    services: Services, match: Match, following: Following, manners: Manners, owed: Sequence[Letter]
) -> float | None:
    """Post one letter, and give the time at which the next may go. The caller holds the forum's turn."""
    now = services.clock.now()
    ready = [pair for pair in _open_to_write(following, match, owed) if pair[1].write_after <= now]
    if ready and now >= manners.posted + FLOOD_SECONDS:
        letter, topic = ready[0]
        try:
            _post(services, match.id, following, manners, letter, topic)
        except ThreadRefused as refused:
            _note_failure(following, letter, topic, refused, now)
            logger.warning("a forum did not take a post", match=match.id, cause=refused.key)
        record.save_progress(services, match.id, following)
    left = [letter for letter in owed if letter.covers[0] not in following.outbox.done]
    due = next_letter_at(following, match, left)
    return None if due is None else max(due, manners.posted + FLOOD_SECONDS)


def _post(
    services: Services, match_id: str, following: Following, manners: Manners, letter: Letter, topic: Topic
) -> None:
    with client_of(services, match_id, following, manners, SECONDS) as client:
        form = client.reply_form(topic)
        topic.sending = Sending(mark=letter.mark, covers=letter.covers, at=services.clock.now())
        if not record.save_progress(services, match_id, following):
            return
        try:
            is_shown = form.send(letter.text)
        finally:
            manners.posted = services.clock.now()
    topic.sending, topic.refusals = None, 0
    topic.unwritable = None if is_shown else Problem(key="following.moderated")
    following.outbox.note_done(letter.covers)


def _note_failure(
    following: Following, letter: Letter, topic: Topic, refused: ThreadRefused, now: float
) -> None:
    """Note a failed post, and put off the next try.

    With no clear answer `topic.sending` stays, until a reading has looked for the post.
    """
    topic.unwritable, topic.refusals = Problem.of(refused), topic.refusals + 1
    is_clear = isinstance(refused, ForumRefused)
    longest = LONGEST_PAUSE_SECONDS if is_clear else LONGEST_PAUSE_SECONDS / 12
    topic.write_after = now + min(longest, FLOOD_SECONDS * 2 ** min(topic.refusals, MOST_REFUSALS))
    if is_clear:
        topic.sending = None
        if topic.refusals >= MOST_REFUSALS:
            following.outbox.note_done(letter.covers)
            topic.refusals = 0
