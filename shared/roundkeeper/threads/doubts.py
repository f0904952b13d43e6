"""What speaks against a post itself, whatever move it describes."""

import re

from roundkeeper.matches import entries
from roundkeeper.matches.calendar import DAY_SECONDS
from roundkeeper.matches.model import Match
from roundkeeper.threads import dice_tags
from roundkeeper.threads.history import History
from roundkeeper.threads.inbox import FLAWS_OF_WORDS
from roundkeeper.threads.keys import key_of, words_of
from roundkeeper.threads.rows import Row
from roundkeeper.threads.span import Span

EITHER_ROUND_SECONDS = 30 * 60
"""For so long after a daily deadline, a post in a followed topic may still be meant for the closed round."""
_HIDDEN_TEXT = re.compile("Для просмотра скрытого текста|Скрытое содержимое|to view hidden", re.IGNORECASE)


def about_time(row: Row, match: Match, history: History, span: Span, now: float) -> list[str]:
    """The codes of the doubts whether the post belongs to this round. Each is worded as `thread.CODE`."""
    post, posted, time = row.shown.post, row.received.posted, row.written
    is_corrected, is_edit = bool(row.received.corrected_time), bool(history.entered(row.received))
    is_retimed = not is_edit and words_of(row.shown.keys[0]) in map(words_of, history.unowned)
    yesterdays = key_of(post, match.current, -DAY_SECONDS)
    is_yesterdays = post.days_ago is not None and entries.was_entered(match, yesterdays)
    is_untimed = post.is_edited and not (post.edited or row.shown.edited or is_edit or is_corrected)
    follows = match.phase and match.phase.follows
    is_daily = row.topic and follows and match.setup.pace == "daily"
    clear_from = max(span.opened, span.start + EITHER_ROUND_SECONDS) if is_daily else span.opened
    reasons = {
        "no_time": posted is None,
        "edit_untimed": is_untimed or (posted and time is None),
        "future": time and time > now,
        "late": time and time >= span.deadline and (posted or time) >= span.deadline,
        "edited_late": time and time >= span.deadline > (posted or time),
        "other_round": row.is_old,
        "early": time
        and (span.start <= time < clear_from or time == span.start != post.posted)
        and not is_edit,
        "old_edited": posted and posted < span.start and not row.is_old,
        "again": is_retimed or (is_yesterdays and not is_corrected),
        **{f"flaw_{flaw}": not is_corrected for flaw in post.flaws if flaw not in FLAWS_OF_WORDS},
    }
    return [code for code, holds in reasons.items() if holds]


def about_words(row: Row) -> list[str]:
    """The codes of the doubts whether the text is all that the player wrote."""
    reasons = {
        "hidden": _HIDDEN_TEXT.search(row.text),
        "dice_tag": dice_tags.has_tag(row.text),
        **{f"flaw_{flaw}": row.shown.is_rough for flaw in row.shown.post.flaws if flaw in FLAWS_OF_WORDS},
    }
    return [code for code, holds in reasons.items() if holds]


def is_edited_unseen(row: Row, match: Match) -> bool:
    """Whether the post was first seen already edited, after another player had moved."""
    posted, time = row.received.posted, row.written
    if row.shown.edited or not (posted and time and match.phase):
        return False
    others = (one.move for seat, one in match.phase.written.items() if seat != str(row.seat))
    return any(move and posted < move <= time for move in others)
