"""Reads a move as a player writes it on a forum (§9.3), in stages:

1. `markup` blanks what is not the player's own plain words.
2. `words` gives each word its meaning, from `vocabulary`.
3. `phrases` joins words into heights, speeds, rings and labels.
4. `numbering` settles which labels number the tacts.
5. `layout` parts the text into the entry, the tacts and the sentences around them.
6. `clauses` sorts a tact's clauses into orders, denials and remarks.
7. `orders` and `tact` make the post's fields.

No stage gives up. It goes on with its best guess and adds to the `doubts`, as do the `questions`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from roundkeeper.games.zlar.rules.house import HouseRules
from roundkeeper.games.zlar.typed import layout, markup, numbering, orders, phrases, questions, words
from roundkeeper.games.zlar.typed.doubts import FOR_PEOPLE_ONLY, Doubts, Unsure
from roundkeeper.games.zlar.typed.scene import Scene
from roundkeeper.games.zlar.typed.tokens import has
from roundkeeper.models import Json
from roundkeeper.text import tidy

_INVISIBLE = str.maketrans("", "", "\u00ad\u200b\u2060")
"""Soft hyphens and zero-width spaces, which come with pasted text and would split a word."""


@dataclass(frozen=True)
class Proposal:
    """Sure if it has no doubts, and nothing was found if it has no fields. The move may still be illegal."""

    fields: Json
    description: str
    doubts: list[Unsure]
    text: str = ""
    orders: Sequence[tuple[int, int]] = ()
    is_numbered: bool = False


def propose(
    typed: str, *, rules: HouseRules, state: Json, nick: str, plans: Mapping[str, Sequence[str]] | None = None
) -> Proposal:
    """`state` is the public one, and `plans` are `Scene.plans`."""
    scene, text, doubts = (
        Scene(rules.pitch, state, nick, plans or {}),
        tidy(typed.translate(_INVISIBLE)),
        Doubts(),
    )
    masked, unpaired = markup.masked(text)
    if unpaired:
        doubts.found.append(Unsure("unclosed", unpaired))
    tokens = numbering.settle(phrases.join(words.tokenize(text, masked, scene), scene))
    parts = layout.arrange(tokens, scene, doubts)
    fields = orders.fields(parts, scene, doubts)
    if not fields:
        why = "penalty" if scene.penalty else "entry" if state["round"] == 0 else "no_tacts"
        return Proposal({}, text, doubts.found or [Unsure(why, text, rings=", ".join(scene.rings))])
    questions.about_the_rest(parts, fields, scene, doubts)
    description = markup.remainder(text, parts.not_description(tokens))
    return Proposal(fields, description, doubts.found, text, parts.orders(tokens), has(tokens, "label"))


def read_typed(typed: str, *, rules: HouseRules, state: Json, nick: str) -> tuple[Json, str]:
    """The post's fields and the description. Nobody confirms a program's move, so a doubt is a refusal."""
    proposal = propose(typed, rules=rules, state=state, nick=nick)
    for doubt in proposal.doubts:
        if doubt.why not in FOR_PEOPLE_ONLY:
            raise doubt
    return proposal.fields, proposal.description
