"""Forum posts that announce one of the game's rulings, such as enchanted snowballs."""

import re
from collections.abc import Sequence

from roundkeeper.games import registry
from roundkeeper.games.face import RulingForm
from roundkeeper.matches.visibility import match_sight
from roundkeeper.reports.wording import Wording
from roundkeeper.text import find_name
from roundkeeper.threads.inbox import ForumFacts
from roundkeeper.threads.rows import Row

_LINE = re.compile(
    r"^[^\w\n]{0,9}(?:объявление|announcement)[^\w\n:]{0,9}:(.*)$", re.IGNORECASE | re.MULTILINE
)


def forms(wording: Wording) -> dict[str, RulingForm]:
    """The game's rulings that a post can stand for, by their names."""
    timed, seen = registry.game(wording.setup.game).timed_rulings, match_sight(wording.match)
    offered = wording.face.ruling_forms(seen, wording.w) if seen and timed else []
    return {form.ruling: form for form in offered if form.ruling in timed and not form.fields}


def announced_by(row: Row, facts: ForumFacts, rulings: dict[str, RulingForm]) -> str:
    """The ruling that the master has marked the post as, or that their account names in «Объявление: …»."""
    if row.choice:
        return row.choice.ruling
    post = row.shown.post
    if post.is_guest or post.is_masked or find_name(facts.masters, post.author) is None:
        return ""
    lines = " ".join(_LINE.findall(row.text))
    return next((name for name, form in rulings.items() if form.cue and re.search(form.cue, lines)), "")


def point_out(rows: Sequence[Row], form: RulingForm, wording: Wording) -> None:
    """Ask about a bystander's post that a player seems to answer, as a ❄ answers an announcement."""
    is_answered = False
    for row in reversed(rows):
        if row.is_old or not (form.cue and re.search(form.cue, row.text)):
            continue
        if row.player:
            is_answered |= row.is_entered or not row.cause
        elif is_answered and row.cause == "not_a_player" and not row.choice:
            row.may_announce, row.cause = True, "may_announce"
            row.cause_in_words = wording.w("thread.may_announce", title=form.title)
