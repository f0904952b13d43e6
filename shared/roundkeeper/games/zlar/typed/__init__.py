"""Reads a move as a player writes it on a forum (§9.3), in stages:

1. `markup` blanks what is not the player's own plain words.
2. `words` cuts the text into `tokens`, and gives each its meaning from `vocabulary`.
3. `phrases` joins words into heights, speeds, rings and labels.
4. `numbering` settles which labels number the tacts.
5. `layout` parts the text into the entry, the tacts and the `sentences` around them. If the tacts have no
   numbers, `unnumbered` finds them.
6. `clauses` sorts a tact's clauses into orders, denials and remarks.
7. `orders` makes the post's fields, with `tact`, `measures` and `grabs`.
8. `unused` marks what the orders name and the fields lack, and `strays` an order outside the tacts.

No stage gives up. It goes on with its best guess and adds to the `doubts`, as do the `questions`.
The stages ask about tokens with named `patterns`, which stand at the top of each file with an example.
`scene` is all that they know of the match.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from roundkeeper.games.reading import Reading, Span
from roundkeeper.games.zlar.rules.house import HouseRules
from roundkeeper.games.zlar.typed import layout, markup, numbering, orders, phrases, questions, strays, words
from roundkeeper.games.zlar.typed.doubts import FOR_PEOPLE_ONLY, Doubts, as_refusal, span_of
from roundkeeper.games.zlar.typed.scene import Picture, Scene
from roundkeeper.games.zlar.typed.tokens import has
from roundkeeper.models import Json
from roundkeeper.text import tidy

__all__ = ["Picture", "TypedReading", "as_refusal", "propose", "read_typed"]

_INVISIBLE = str.maketrans("", "", "\u00ad\u200b\u2060")
"""Soft hyphens and zero-width spaces, which come with pasted text and would split a word."""


@dataclass(frozen=True)
class TypedReading(Reading):
    """A reading whose doubts `as_refusal` puts into words. With no post, the first says what is missing."""

    tacts: Mapping[int, Span] = field(default_factory=dict)
    """Where each tact's orders are, with 0 for the entry."""

    @property
    def move(self) -> Json:
        """The post without its description. It may still be illegal."""
        return {name: value for name, value in (self.post or {}).items() if name != "text"}


def propose(
    typed: str,
    *,
    rules: HouseRules,
    state: Json,
    nick: str,
    plans: Mapping[str, Sequence[str]] | None = None,
    names: Mapping[str, Sequence[str]] | None = None,
    picture: Picture = "upright",
) -> TypedReading:
    """Reads the words of `nick` in the public `state`. `Scene` explains the other arguments."""
    scene = Scene(rules.pitch, state, nick, plans or {}, names or {}, picture)
    text = tidy(typed.translate(_INVISIBLE))
    doubts = Doubts(text)
    masked, unpaired = markup.masked(text)
    if unpaired:
        doubts.mark("unclosed", unpaired)
    tokens = numbering.settle(phrases.join(words.tokenize(text, masked, scene), scene))
    parts = layout.arrange(tokens, scene, doubts)
    steps = orders.steps(parts, scene, doubts)
    if not steps:
        code = "penalty" if scene.penalty else "entry" if state["round"] == 0 else "no_tacts"
        doubts.mark(code, (0, len(text)), rings=", ".join(scene.rings))
        is_attempted = has(tokens, "label") or (has(tokens, "enter") and has(tokens, "column"))
        return TypedReading(None, doubts.found, text, has_order_line=is_attempted)
    questions.about_the_rest(parts, scene, doubts)
    strays.mark(parts, steps, scene, doubts)
    return TypedReading(
        orders.fields(steps, scene) | {"text": markup.remainder(text, parts.not_description(tokens))},
        doubts.found,
        text,
        orders=parts.orders(tokens),
        has_order_line=has(tokens, "label"),
        tacts={tact: span_of(own) for tact, own in ({0: parts.place} | parts.tacts).items() if own},
    )


def read_typed(typed: str, *, rules: HouseRules, state: Json, nick: str) -> tuple[Json, str]:
    """The post's fields and the description. Nobody confirms a program's move, so a doubt is a refusal."""
    reading = propose(typed, rules=rules, state=state, nick=nick)
    for doubt in reading.doubts:
        if doubt.code not in FOR_PEOPLE_ONLY:
            raise as_refusal(doubt)
    return reading.move, (reading.post or {})["text"]
