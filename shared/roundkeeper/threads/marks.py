"""What the board shows of the posts that are not entered. It is public, so it holds no secret."""

from collections.abc import Sequence

from roundkeeper.games import registry
from roundkeeper.matches.model import Match
from roundkeeper.reports.board import Mark
from roundkeeper.threads import authors
from roundkeeper.threads.rows import Row
from roundkeeper.words import Language


def marks_of(match: Match, rows: Sequence[Row], language: Language | None = None) -> dict[str, Mark]:
    """The mark of each player's latest post that is not entered. `rows` are worded in `language`."""
    game, marks = registry.game(match.setup.game), dict[str, Mark]()
    for row in rows:
        if row.player is None or any(code in authors.DOUBTS for code in row.codes):
            continue
        is_public = not game.secret_moves and row.team is None
        why = {language or match.setup.language: row.why} if is_public and not row.counts else {}
        move, written = None if game.secret_moves else row.move, row.written or row.seen
        if row.counts and row.move is not None:
            marks[row.player] = Mark(kind="read", written=written, move=move)
        elif row.is_undecided:
            # As at the deadline, a later doubt with no first action does not hide an earlier one that has it.
            earlier = marks.get(row.player)
            if game.acts(move or {}) or not (earlier and game.acts(earlier.move or {})):
                kind = "refused" if row.is_refused else "guess"
                marks[row.player] = Mark(kind=kind, written=written, move=move, why=why)
        elif row.cause == "nothing" and is_public:
            marks.setdefault(row.player, Mark(kind="nothing", written=written, why=why))
    return marks
