"""What the deadline enters for the doubts that nobody has settled. A guess never harms its author."""

from collections.abc import Sequence
from dataclasses import replace

from roundkeeper.games.protocol import Entered
from roundkeeper.refusal import Refused
from roundkeeper.threads.actions import Action
from roundkeeper.threads.match_copy import MatchCopy
from roundkeeper.threads.rows import FOR_THE_MASTER, REFUSALS, Row


def add_guesses(rows: Sequence[Row], drafts: dict[str, Action], copy: MatchCopy) -> None:
    """Give at most one row of each player its `guess`, and enter that into the copy.

    `drafts` hold each undecided row's key, time and words, whether or not the rules take its reading.
    """
    game, chosen = copy.game, dict[int, Row]()

    def weight(row: Row) -> tuple[bool, bool, bool]:
        return not row.needs_master, not row.is_refused, row.post is not None and game.acts(row.post)

    open_rows = [row for row in rows if row.is_undecided and _may_be_guessed(row) and row.key in drafts]
    for row in sorted(open_rows, key=weight):
        assert row.seat is not None
        chosen[row.seat] = row
    for row in open_rows:
        assert row.seat is not None
        standing = copy.standing(row.seat)
        if chosen[row.seat] is row and (standing is None or not game.acts(standing)):
            row.guess = _guess(row, row.seat, drafts[row.key], copy)


def _may_be_guessed(row: Row) -> bool:
    """A timely post that was first seen after a late edit shows at least that its author came."""
    return not row.may_announce and set(row.codes) & set(FOR_THE_MASTER) <= {"edited_late"}


def _guess(row: Row, seat: int, draft: Action, copy: MatchCopy) -> Action | None:
    game, posts = copy.game, []
    is_lawful = row.action and row.post is not None and not any(code in REFUSALS for code in row.codes)
    if is_lawful and row.post and not row.needs_master and _is_harmless(row, seat, copy):
        posts.append(row.post)
    if copy.standing(seat) is None and game.idle_post is not None:
        posts += [game.idle_post | {"text": draft.proxy.post["text"]}, game.idle_post]
    for post in posts:
        proxy = draft.proxy.model_copy(update={"post": post, "late": True})
        action = replace(draft, proxy=proxy, origin=replace(draft.origin, is_unconfirmed=True))
        try:
            turn, _ = copy.attempt(action)
        except Refused:
            continue
        if turn.entry.standing:
            copy.keep(turn, action)
            return action
    return None


def _is_harmless(row: Row, seat: int, copy: MatchCopy) -> bool:
    entered = Entered(rough=row.shown.is_rough)
    try:
        return not copy.game.harms(copy.rules, copy.state, seat, row.post or {}, entered)
    except Refused:
        return False
