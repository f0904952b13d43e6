"""What speaks against a post itself, whatever move it describes."""

import re
from collections.abc import Sequence

from roundkeeper.games.reading import Doubt
from roundkeeper.matches import entries
from roundkeeper.reports.wording import Wording
from roundkeeper.threads.drafts import DAY_SECONDS, Span, key_of, slot_of, words_of
from roundkeeper.threads.rows import Row

_HIDDEN_TEXT = re.compile("Для просмотра скрытого текста|Скрытое содержимое|to view hidden", re.IGNORECASE)


def doubts_about(row: Row, wording: Wording, span: Span, unpasted: Sequence[str], now: float) -> list[Doubt]:
    """`unpasted` are the keys of this round's entries whose posts are not in the thread as they were."""
    post, key, time, match = row.draft.post, row.draft.key, row.written, wording.match
    is_edit = slot_of(key) in map(slot_of, unpasted)
    is_retimed = not is_edit and words_of(key) in map(words_of, unpasted)
    yesterdays = key_of(post, match.current, -DAY_SECONDS)
    is_yesterdays = post.days_ago is not None and entries.was_entered(match, yesterdays)
    reasons = {
        "guess": row.is_guess,
        "no_time": post.posted is None,
        "edit_untimed": (is_edit or post.is_edited) and post.edited is None,
        "future": time and time > now,
        "late": time and time >= span.deadline and (post.posted or time) >= span.deadline,
        "edited_late": time and time >= span.deadline > (post.posted or time),
        "other_round": row.is_old,
        "early": time and span.start <= time < span.opened,
        "old_edited": post.posted and post.posted < span.start and not row.is_old,
        "again": is_retimed or is_yesterdays,
        "hidden": _HIDDEN_TEXT.search(post.text),
        **{f"flaw_{flaw}": True for flaw in post.flaws},
    }
    return [Doubt(wording.w(f"thread.{name}", nick=row.player)) for name, holds in reasons.items() if holds]
