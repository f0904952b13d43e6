"""A move in words as a proposal, which a person confirms: in the master's inbox, or in the move's form.

The form's reading goes into its own fields, where it is mended like any route. The words stay in the box
`typed`. The hidden field `read` says that they have been read, and `told` which paragraphs of the description
came from them. `picture` says whether the map was `turned` or `upright` while they were typed.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TYPE_CHECKING

from roundkeeper.games.face import Form
from roundkeeper.games.protocol import Sight
from roundkeeper.games.reading import Doubt, FormReading, Reading, Span
from roundkeeper.games.zlar import outlook
from roundkeeper.games.zlar.face import fields, wording
from roundkeeper.games.zlar.face.drawing import Pitch
from roundkeeper.games.zlar.face.scene import Scene, outlook_of
from roundkeeper.games.zlar.rules import case, posting
from roundkeeper.games.zlar.rules.move import TACTS, Move
from roundkeeper.games.zlar.rules.reading import MAX_TYPED, check_length
from roundkeeper.models import Json, parse
from roundkeeper.refusal import Refused
from roundkeeper.text import tidy
from roundkeeper.words import Words

if TYPE_CHECKING:
    from roundkeeper.games.zlar.typed import Picture, TypedReading

CONTEXT_LETTERS = 14
_CHOOSING = re.compile(
    "на|штрафной|бросок|вы(ходит|йдет)|(про)?бь[её]т|бросает|защищает|кольца|пусть|выбираю|назначаю"
    "|i|choose|takes|guards|the|penalty|shot|rings",
    re.IGNORECASE,
)
"""The words that may stand beside the name in a captain's choice."""
_OF_A_TACT = ("to", "height", "action", "toward", "speed", "catch")


@dataclass(frozen=True)
class Marked:
    """A reading as the form shows it."""

    move: str
    pieces: list[str]
    """An excerpt of the typed text, of which every second piece casts doubt."""
    doubts: list[Doubt]
    scene: Scene
    """The position with the move as far as it is possible, for a page without JavaScript."""


def _propose(text: str, sight: Sight, picture: "Picture" = "upright") -> "TypedReading":
    # Imported here, so that other pages do not pay for the reader's dictionary on a cold start.
    from roundkeeper.games.zlar.typed import propose

    routes = {nick: outlook.planned_route(sight, sight.players[nick])[1:] for nick in sight.moves}
    plans = {nick: [leg.cell for leg in legs] for nick, legs in routes.items()}
    return propose(
        text,
        rules=sight.rules,
        state=sight.state,
        nick=sight.me or "",
        plans=plans,
        names=sight.names,
        picture=picture,
    )


def _refusal(doubt: Doubt) -> Refused:
    from roundkeeper.games.zlar.typed import as_refusal

    return as_refusal(doubt)


def _worded(doubts: Sequence[Doubt], w: Words) -> tuple[Doubt, ...]:
    return tuple(replace(doubt, why=w.refusal(_refusal(doubt))) for doubt in doubts)


def of_post(text: str, sight: Sight, w: Words) -> Reading:
    """Reads a forum post. What is too long for the reader stays in the description, to be refused there."""
    reading, excess = _propose(text[:MAX_TYPED], sight), text[MAX_TYPED:]
    if not reading.post and (nick := _captains_choice(text, sight)):
        return Reading(
            {"choose": nick, "text": ""}, (), tidy(text), [(0, len(tidy(text)))], has_order_line=True
        )
    if not reading.post:
        # An order line of which nothing is understood is no chatter.
        return Reading(None, _worded(reading.doubts[:1], w) if reading.has_order_line else (), tidy(text))
    post = reading.post | {"text": reading.post["text"] + excess}
    return Reading(
        post, _worded(reading.doubts, w), reading.text + excess, reading.orders, reading.has_order_line
    )


def _captains_choice(text: str, sight: Sight) -> str | None:
    """The player whom a captain sends out for a penalty shot, if the post says that and nothing else."""
    from roundkeeper.games.names import Names

    if not (candidates := sight.extras.get("may_choose")):
        return None
    match Names(sight.players, sight.names).find(text):
        case [name] if not name.loose and len(name.nicks) == 1 and set(name.nicks) <= set(candidates):
            rest = re.findall(r"\w+|\?", f"{text[: name.start]} {text[name.end :]}")
            return next(iter(name.nicks)) if rest and all(map(_CHOOSING.fullmatch, rest)) else None
    return None


def _picture(form: Form, sight: Sight) -> "Picture":
    """How the map lay while the words were typed. A page without JavaScript cannot tell."""
    if form.get("picture") == "upright" or not Pitch(sight.rules.pitch).turns:
        return "upright"
    return "turned" if form.get("picture") == "turned" else "unknown"


def of_form(form: Form, sight: Sight) -> FormReading | None:
    """Reads the form's typed words into its fields, if they are new."""
    if not fields.has_unread_words(form, sight):
        return None
    check_length(form["typed"])
    reading = _propose(form["typed"], sight, _picture(form, sight))
    if not reading.post:
        raise _refusal(reading.doubts[0])
    kept = {name: value for name, value in form.items() if name.rstrip("0123") not in _OF_A_TACT}
    filled = kept | fields.fill(reading.move, sight) | _described(form, reading.post["text"], sight)
    is_sure = not reading.doubts and not _first_impossible(reading.move, sight)
    return FormReading(filled | {"read": fields.read_mark(form, sight)}, is_sure)


def _described(form: Form, prose: str, sight: Sight) -> dict[str, str]:
    """The fields `text` and `told`, after a reading has found this prose.

    It replaces the prose of the standing move and of an earlier reading, and joins any other.
    """
    if not prose:
        return {}
    box, standing = tidy(form.get("text", "")), sight.moves.get(sight.me or "", {}).get("text", "")
    replaced = {*form.get("told", "").split(), *map(fields.checksum, standing.split("\n\n"))}
    own = [part for part in box.split("\n\n") if part and fields.checksum(part) not in replaced]
    return {"text": "\n\n".join([prose, *own]), "told": " ".join(map(fields.checksum, prose.split("\n\n")))}


def _first_impossible(move: Json, sight: Sight) -> tuple[int, Refused] | None:
    """The first tact that the rules refuse (0 for the entry or the aim), and their reason."""
    state, seat = case.load(sight.rules, sight.state), list(sight.players).index(sight.me or "")
    tacts = move.get("tacts", [])
    for count in () if state.penalty else range(len(tacts) + 1):
        try:
            posting.check(sight.rules, state, seat, Move.model_validate(move | {"tacts": tacts[:count]}))
        except Refused as refused:
            return count, refused
    return None


def _impossible(reading: "TypedReading", sight: Sight, w: Words) -> list[Doubt]:
    """A doubt for an impossible tact and for each after it, since the form may not be able to hold them."""
    if not (found := _first_impossible(reading.move, sight)):
        return []
    first, refused = found
    doubts = [
        Doubt("", reading.text[slice(*at)], "after_impossible", {"tact": tact}, at)
        for tact, at in reading.tacts.items()
        if tact > first and reading.move["tacts"][tact - 1]
    ]
    reason = Doubt(w.refusal(refused), "", refused.why or "", {"tact": first}, reading.tacts.get(first))
    return [reason, *_worded(doubts, w)]


def _pieces(text: str, spans: list[Span]) -> list[str]:
    """The text cut so that every second piece is within the spans."""
    edges = [0]
    for start, end in sorted(spans):
        if start > edges[-1] or len(edges) == 1:
            edges += [start, end]
        edges[-1] = max(edges[-1], end)
    return [text[start:end] for start, end in pairwise([*edges, len(text)])]


def _excerpt(pieces: list[str]) -> list[str]:
    """Of the text that casts no doubt, only what stands beside a doubt is left."""
    for index in range(0, len(pieces), 2):
        head = pieces[index][:CONTEXT_LETTERS] if index else ""
        tail = pieces[index][-CONTEXT_LETTERS:] if index < len(pieces) - 1 else ""
        if len(pieces[index]) > 3 * CONTEXT_LETTERS:
            pieces[index] = f"{head.rpartition(' ')[0]} … {tail.partition(' ')[2]}"
    return pieces


def _scene(values: Form, sight: Sight) -> Scene:
    moves = {nick: move for nick, move in sight.moves.items() if nick != sight.me}
    with suppress(Refused):
        move = parse(Move, fields.read(values, sight) | {"text": None}).plain()
        first, _ = _first_impossible(move, sight) or (TACTS + 1, None)
        if first:
            moves[sight.me or ""] = move | {"tacts": move.get("tacts", [])[: first - 1]}
    return outlook_of(replace(sight, moves=moves))


def marked(values: Form, sight: Sight, w: Words) -> Marked | None:
    """For a form whose words have been read. A tact that has been changed since is no longer in doubt."""
    typed = tidy(values.get("typed", ""))[:MAX_TYPED]
    if not typed or fields.has_unread_words(values, sight):
        return None
    reading = _propose(typed, sight, _picture(values, sight))
    proposed = fields.fill(reading.move, sight)

    def is_open(doubt: Doubt) -> bool:
        names = [f"{name}{doubt.details['tact']}" for name in _OF_A_TACT]
        return all(values.get(name, "") == proposed.get(name, "") for name in names)

    doubts = list(filter(is_open, [*_worded(reading.doubts, w), *_impossible(reading, sight, w)]))
    spans = [doubt.at for doubt in doubts if doubt.at]
    pieces = _excerpt(_pieces(reading.text, spans)) if spans else []
    return Marked(wording.describe(reading.move, w), pieces, doubts, _scene(values, sight))
