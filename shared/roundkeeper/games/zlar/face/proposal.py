"""A move in words as a proposal, which a person confirms: on the master's table, or in the move's form.

The form's reading goes into its own fields, where it is mended like any route. The words stay in the box
`typed`. The hidden field `read` says that they have been read, and `told` which paragraphs of the
description came from them.
"""

import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from roundkeeper.games.face import Form
from roundkeeper.games.protocol import Sight
from roundkeeper.games.reading import Doubt, FormReading, Reading
from roundkeeper.games.zlar import outlook
from roundkeeper.games.zlar.face import fields, wording
from roundkeeper.games.zlar.rules import case, posting
from roundkeeper.games.zlar.rules.move import Move
from roundkeeper.games.zlar.rules.reading import MAX_TYPED, check_length
from roundkeeper.refusal import Refused
from roundkeeper.text import tidy
from roundkeeper.words import Words

if TYPE_CHECKING:
    from roundkeeper.games.zlar.typed import Proposal

CONTEXT_LETTERS = 14
_OF_A_TACT = ("to", "height", "action", "toward", "speed", "catch")


@dataclass(frozen=True)
class Marked:
    """A reading as the form shows it."""

    move: str
    pieces: list[str]
    """An excerpt of the typed text, of which every second piece casts doubt."""
    doubts: list[tuple[int | None, str, str]]
    """Each with its tact (0 for the entry), its name and its message."""


def _propose(text: str, sight: Sight) -> "Proposal":
    # Imported here, so that other pages do not pay for the reader's dictionary on a cold start.
    from roundkeeper.games.zlar.typed import propose

    routes = {nick: outlook.planned_route(sight, sight.players[nick])[1:] for nick in sight.moves}
    plans = {nick: [leg.cell for leg in legs] for nick, legs in routes.items()}
    return propose(text, rules=sight.rules, state=sight.state, nick=sight.me or "", plans=plans)


def of_post(text: str, sight: Sight, w: Words) -> Reading:
    """What is too long for the reader stays in the description, which the rules then find too long."""
    proposal = _propose(text[:MAX_TYPED], sight)
    if not proposal.fields:
        return Reading(text=tidy(text))
    doubts = tuple(Doubt(w.refusal(one), one.written, one.why or "", one.details) for one in proposal.doubts)
    post = proposal.fields | {"text": proposal.description + text[MAX_TYPED:]}
    return Reading(post, doubts, proposal.text + text[MAX_TYPED:], proposal.orders, proposal.is_numbered)


def of_form(form: Form, sight: Sight) -> FormReading | None:
    if not fields.has_unread_words(form, sight):
        return None
    check_length(form["typed"])
    proposal = _propose(form["typed"], sight)
    if not proposal.fields:
        raise proposal.doubts[0]
    kept = {name: value for name, value in form.items() if name.rstrip("0123") not in _OF_A_TACT}
    filled = kept | fields.fill(proposal.fields, sight) | _described(form, proposal.description, sight)
    is_sure = not proposal.doubts and not _unlawful(proposal, sight)
    return FormReading(filled | {"read": fields.read_mark(form, sight)}, is_sure)


def _described(form: Form, prose: str, sight: Sight) -> dict[str, str]:
    """New prose replaces that of the standing move and of an earlier reading, and joins any other."""
    if not prose:
        return {}
    box, standing = tidy(form.get("text", "")), sight.moves.get(sight.me or "", {}).get("text", "")
    replaced = {*form.get("told", "").split(), *map(fields.checksum, standing.split("\n\n"))}
    own = [part for part in box.split("\n\n") if part and fields.checksum(part) not in replaced]
    return {"text": "\n\n".join([prose, *own]), "told": " ".join(map(fields.checksum, prose.split("\n\n")))}


def _unlawful(proposal: "Proposal", sight: Sight) -> list[Refused]:
    """The form cannot even hold some unlawful routes, so the player must hear of it with the reading."""
    if sight.state["penalty"]:
        return []
    state, seat = case.load(sight.rules, sight.state), list(sight.players).index(sight.me or "")
    try:
        posting.check(sight.rules, state, seat, Move.model_validate(proposal.fields))
    except Refused as refused:
        return [refused]
    return []


def _excerpt(pieces: list[str]) -> list[str]:
    """Of the text that casts no doubt, only what stands beside a doubt is left."""
    for index in range(0, len(pieces), 2):
        head = pieces[index][:CONTEXT_LETTERS] if index else ""
        tail = pieces[index][-CONTEXT_LETTERS:] if index < len(pieces) - 1 else ""
        if len(pieces[index]) > 3 * CONTEXT_LETTERS:
            pieces[index] = f"{head.rpartition(' ')[0]} … {tail.partition(' ')[2]}"
    return pieces


def marked(values: Form, sight: Sight, w: Words) -> Marked | None:
    """For a form whose words have been read. A tact that has been changed since is no longer in doubt."""
    typed = tidy(values.get("typed", ""))[:MAX_TYPED]
    if not typed or fields.has_unread_words(values, sight):
        return None
    proposal = _propose(typed, sight)
    proposed = fields.fill(proposal.fields, sight)

    def is_open(doubt: Refused) -> bool:
        names = [f"{name}{doubt.details.get('tact')}" for name in _OF_A_TACT]
        return all(values.get(name, "") == proposed.get(name, "") for name in names)

    proposal = replace(proposal, doubts=list(filter(is_open, proposal.doubts)))
    doubts = [*proposal.doubts, *filter(is_open, _unlawful(proposal, sight))]
    words = "|".join(re.escape(doubt.written) for doubt in proposal.doubts if doubt.written)
    return Marked(
        wording.describe(proposal.fields, w),
        _excerpt(re.split(f"({words})", typed)) if words else [],
        [(doubt.details.get("tact"), doubt.why or "", w.refusal(doubt)) for doubt in doubts],
    )
