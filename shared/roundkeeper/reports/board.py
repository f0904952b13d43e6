"""The board: how each player's post of the open round was read, in words and as `board.png`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from markupsafe import Markup
from pydantic import Field

from roundkeeper.games import registry
from roundkeeper.games.protocol import Sight
from roundkeeper.matches.visibility import match_sight
from roundkeeper.models import Json, Model
from roundkeeper.reports.render import render
from roundkeeper.reports.wording import Wording
from roundkeeper.words import Language

PICTURE = "board.png"
Kind = Literal["read", "guess", "refused", "nothing"]


class Mark(Model):
    """A player's forum post that is not entered."""

    kind: Kind
    """`read` is sure, and waits for the master."""
    written: float
    move: Json | None = None
    """None in a game of secret moves."""
    why: dict[Language, str] = Field(default_factory=dict)
    """Empty where the reason could tell a secret."""


@dataclass(frozen=True)
class Line:
    nick: str
    team: str
    look: Literal["moved", "doubt", "none"]
    text: str
    why: str = ""


def lines(wording: Wording, marks: Mapping[str, Mark]) -> list[Line]:
    """The board's lines: one for each player from whom a move is expected."""
    seen = match_sight(wording.match)
    people = enumerate(wording.match.seats) if seen else ()
    return [
        Line(person.nick, person.team or "a", *_told(wording, seen, seat, marks.get(person.nick)))
        for seat, person in people
        if seen and person.nick in seen.expected
    ]


def _told(
    wording: Wording, seen: Sight, seat: int, mark: Mark | None
) -> tuple[Literal["moved", "doubt", "none"], str, str]:
    w, match, game = wording.w, wording.match, registry.game(wording.setup.game)
    nick, standing = match.seats[seat].nick, ""
    if nick in seen.moved:
        standing = (
            w("reading.understood")
            if game.secret_moves
            else wording.face.describe(game.with_faces(seen, nick), w)
        )
    acts = bool(standing) and game.acts(seen.moves.get(nick, {}))
    written = match.phase and match.phase.written.get(str(seat))
    is_overtaken = mark and acts and written and (written.move or 0) > mark.written
    if mark is None or is_overtaken or (standing and mark.kind == "nothing"):
        return "moved" if standing else "none", standing or w("reading.no_move"), ""
    move, why = wording.face.describe(mark.move, w) if mark.move else "", mark.why.get(w.language, "")
    if mark.kind == "nothing":
        return "none", w("reading.no_move"), why
    if mark.kind == "read":
        return "moved", move or w("reading.understood"), ""
    if mark.kind == "refused":
        refused = w("reading.refused", move=move) if move else w("reading.refused_unnamed")
        return "doubt", w("reading.stands", move=standing, note=refused) if standing else refused, why
    if acts:
        return "doubt", w("reading.stands", move=standing, note=w("reading.new_post")), why
    return "doubt", w("reading.guess", move=move) if move else w("reading.guess_unnamed"), why


def drawing(wording: Wording, marks: Mapping[str, Mark]) -> str:
    """The picture as SVG: the game's own image of the position, if it has one, above the moves."""
    w, game, seen = wording.w, wording.setup.game, match_sight(wording.match)
    heading = {"title": wording.setup.title, "subtitle": _subtitle(wording)}
    position = (
        render("image.svg", w, game, sight=seen, **heading) if seen and wording.face.image_styles else ""
    )
    size = re.search(r'<svg [^>]*width="([\d.]+)" height="([\d.]+)"', position)
    return render(
        "board.svg",
        w,
        game,
        **heading,
        position=Markup(position if size else ""),
        size=(float(size[1]), float(size[2])) if size else (536, 48),
        standings=wording.face.standings(seen, w) if seen and not size else [],
        lines=lines(wording, marks),
    )


def _subtitle(wording: Wording) -> str:
    match, w = wording.match, wording.w
    if match.over:
        return wording.result(match.state)
    if match.in_lobby:
        return (
            w("reading.starts", time=wording.time(match.starts_at)) if match.starts_at else w("report.lobby")
        )
    when = w("reading.until", time=wording.time(match.deadline)) if match.deadline else w("reading.paused")
    return f"{wording.phase_name(match.current)} · {when}"
