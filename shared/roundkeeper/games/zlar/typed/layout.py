"""Stage 5: parts the text into the entry, the tacts, and the sentences around them (§9.3)."""

from dataclasses import dataclass, field
from itertools import groupby

from roundkeeper.games.reading import Span
from roundkeeper.games.zlar.rules.move import TACTS
from roundkeeper.games.zlar.typed.doubts import Doubts, span_of
from roundkeeper.games.zlar.typed.patterns import Pattern
from roundkeeper.games.zlar.typed.scene import Scene
from roundkeeper.games.zlar.typed.sentences import (
    EMPTY_LINE,
    STORY,
    is_heading,
    is_plain,
    of_a_place,
    of_a_tact,
    sentences,
)
from roundkeeper.games.zlar.typed.tokens import Token, Tokens, cut, has, joined, only, part, spans, values
from roundkeeper.games.zlar.typed.unnumbered import MOST_TACT_TOKENS, route_in, steps_of

STORY_WORDS = 3
"""So many words that the vocabulary lacks make a move a story too."""

_DESCRIPTION_LABEL = Pattern("heading=prose SIGN", "1) Б8\nОписание: ветер стих")
_DESCRIPTION_WORD = Pattern("heading=prose", "Описание:\n1) Б8")
_LABEL_WITH_ITS_SIGN = Pattern("label dash/colon/close?", "1 такт - Б8")
_AND_AFTER_ENTERING = Pattern("enter !SIGN* [and]", "Выхожу на З4 и весь раунд стою")
_TOLD_PLACE = Pattern("cell/ring@to/in/along", "Гриф юркнул на Б8, во втором такте на Б7")
_ENTERS_AT_A_CELL = Pattern("enter any* cell", "Выхожу на З4\n1) Ж4")
_STEP_AFTER_THE_ENTRY = Pattern("cell any*? [fly/then/THROW/GRAB]", "Выхожу на З4, потом лечу на Ж4")
_THEN_ANOTHER_ORDER = Pattern("TARGET/stay/wait/level any*? [then] SIGN* !SIGN", "1 такт - Б8, потом Б7")
_START_OF_A_CHAIN = Pattern("^ !VERB/cell* [cell] dash/arrow", "В8 - Б8 - Б7 - Б6")
_WAITS_AND_THEN_ACTS = Pattern("wait/skip any* comma any* cell/THROW", "Пропускаю фирт, Б8")


@dataclass
class Layout:
    """The tokens of a post, by their part in it."""

    place: list[Token] = field(default_factory=list)
    """The words of the entry, or of the aim in a penalty shot."""
    tacts: dict[int, list[Token]] = field(default_factory=dict)
    labels: list[Token] = field(default_factory=list)
    above: list[list[Token]] = field(default_factory=list)
    below: list[list[Token]] = field(default_factory=list)
    """The other sentences, before the move's first word and after it."""

    @property
    def move(self) -> list[Token]:
        return joined([self.place, *self.tacts.values()])

    def tact_around(self, sentence: Tokens) -> int | None:
        """The tact that a sentence follows, if another tact follows the sentence."""
        earlier = [tact for tact, words in self.tacts.items() if words[0].start < sentence[0].start]
        return earlier[-1] if 0 < len(earlier) < len(self.tacts) else None

    def not_description(self, tokens: Tokens) -> list[Span]:
        """Where the move and its headings are. A move that is told as a story is description as well."""
        story = self._story()
        if len(only(self.move, "UNKNOWN")) >= STORY_WORDS:
            story = _without(
                tokens, joined([one for one in self.above if is_heading(one) and has(one, "line")])
            )
        return _spans_besides(tokens, _without(story, only(story, _DESCRIPTION_LABEL)))

    def orders(self, tokens: Tokens) -> list[Span]:
        """Where the move and its headings are."""
        titles = [one for one in self.above if has(one, _DESCRIPTION_WORD)]
        return _spans_besides(tokens, self._story() + joined(titles))

    def _story(self) -> list[Token]:
        end = max(token.start for token in self.move)
        return joined([one for one in self.above + self.below if one[0].start > end or not is_heading(one)])


def _spans_besides(tokens: Tokens, others: Tokens) -> list[Span]:
    starts = {token.start for token in others}
    runs = groupby(sorted(tokens, key=lambda token: token.start), lambda token: token.start in starts)
    taken = [list(run) for is_other, run in runs if not is_other]
    return [(run[0].start, run[-1].end) for run in taken]


def arrange(tokens: Tokens, scene: Scene, doubts: Doubts) -> Layout:
    """Finds the move among the tokens, and cuts all the rest into sentences."""
    layout = _find_move(tokens, scene, doubts)
    for words in (layout.place, *layout.tacts.values()):
        if len(words) > MOST_TACT_TOKENS:
            doubts.add("words", words[MOST_TACT_TOKENS:])
            del words[MOST_TACT_TOKENS:]
    taken = layout.move + layout.labels
    first = min((token.start for token in taken), default=0)
    for run in cut(_without(tokens, _without(taken, only(taken, "label"))), "label"):
        for sentence in sentences(only(run, "!label")):
            (layout.below if sentence[0].start > first else layout.above).append(sentence)
    return layout


def _find_move(tokens: Tokens, scene: Scene, doubts: Doubts) -> Layout:
    layout = Layout(labels=only(tokens, _LABEL_WITH_ITS_SIGN))
    if scene.penalty or scene.state["round"] == 0:
        layout.place = of_a_place(sentences(only(tokens, "!label")), "ring" if scene.penalty else "cell")
        return layout
    shared = _for_every_tact(tokens)
    (_numbered if layout.labels else _unnumbered)(layout, _without(tokens, shared), scene, doubts)
    if shared:
        layout.tacts = {tact: layout.tacts.get(tact, []) + shared for tact in range(1, TACTS + 1)}
    return layout


def _without(tokens: Tokens, others: Tokens) -> list[Token]:
    starts = {token.start for token in others}
    return [token for token in tokens if token.start not in starts]


def _for_every_tact(tokens: Tokens) -> list[Token]:
    """The orders that hold for all tacts: «высота везде 3», «весь раунд стою». An empty line ends them."""
    last = max((start for _, start, _ in spans(tokens, "label")), default=len(tokens))
    move = [*tokens[:last], *part(tokens[last:], EMPTY_LINE)[0]]
    clauses = [
        one for one in cut(move, "comma/colon/stop/line/label", _AND_AFTER_ENTERING) if has(one, "all")
    ]
    orders = [one for one in clauses if has(one, "level/stay/IDLE/GRAB/compass")]
    return joined([one for one in orders if not has(one, STORY) and not has(one, "UNKNOWN/label")])


def _numbered(layout: Layout, tokens: Tokens, scene: Scene, doubts: Doubts) -> None:
    lead, rest = part(tokens, "label")
    above, runs = sentences(lead), cut(rest, "label")
    layout.place = _entry(above, sentences(runs[-1])[1:], scene)
    reserved = set("".join(label.value for label in layout.labels))
    for label, *words in runs:
        own = of_a_tact(_without(words, layout.place))
        if scene.entering and not layout.place and (label.value == "0" or has(own, "enter")):
            layout.place, own = _split_entry(own)
            if not own:
                continue
        _share_out(layout, label, own, reserved, doubts)
    if 1 not in layout.tacts and not layout.place:
        layout.tacts = _first_tact(above, doubts) | layout.tacts


def _first_tact(above: list[list[Token]], doubts: Doubts) -> dict[int, list[Token]]:
    """Find a first tact that lacks its number: «Лечу на Б8, во втором такте на Б7».

    In a story it is only a guess.
    """
    if above and is_plain(above[-1]):
        return {1: above[-1]}
    told = [one for one in above if has(one, _TOLD_PLACE)]
    if told:
        doubts.about(1).add("told", told[-1])
    return {1: told[-1]} if told else {}


def _entry(above: list[list[Token]], below: list[list[Token]], scene: Scene) -> list[Token]:
    """The words of the entry.

    Above the tacts any named cell is one; below, or on the field, it takes a verb.
    """
    near = below if scene.entering else above
    said = [one for one in near if has(one, _ENTERS_AT_A_CELL) and is_plain(one)]
    if scene.entering:
        return of_a_place(above, "cell") or joined(said)
    return joined([one for one in said if scene.start.cell not in values(one, "cell")])


def _split_entry(words: Tokens) -> tuple[list[Token], list[Token]]:
    """Part the entry, «выхожу на З4, высота 1», from what follows it: «потом лечу на Ж4»."""
    return part(words, _STEP_AFTER_THE_ENTRY)


def _share_out(layout: Layout, label: Token, words: Tokens, reserved: set[str], doubts: Doubts) -> None:
    """Give a label's words to its tacts, and what follows «потом» to the next tacts that have no label."""
    tacts = _tacts_of(label, max(layout.tacts, default=0))
    if not tacts or not set(tacts) <= set(range(1, TACTS + 1)):
        doubts.mark("many_tacts", span_of([label, *words]))
    elif twice := layout.tacts.keys() & tacts:
        doubts.about(min(twice)).mark("twice", span_of([label, *words]))
    else:
        own, later = part(words, _THEN_ANOTHER_ORDER)
        if tacts[-1] == TACTS or str(tacts[-1] + 1) in reserved or (tacts[1:] and has(own, "cell")):
            own, later = own + later, []
        shares = _shares(own or [label], len(tacts), doubts.about(tacts[0]))
        layout.tacts |= dict(enumerate(shares + steps_of(later), tacts[0]))


def _tacts_of(label: Token, last: int) -> list[int]:
    """The numbers of a label's tacts. «Остальные такты» and «два такта» count on from the `last` one."""
    if label.value.startswith("+"):
        return list(range(last + 1, last + 1 + int(label.value[1:] or TACTS - last)))
    return [int(digit) for digit in label.value]


def _shares(words: list[Token], count: int, doubts: Doubts) -> list[list[Token]]:
    """Share words among `count` tacts: «2 и 3 такты — стою» holds for each; «Б8, Б7» has a step for each."""
    if count > 1 and len(steps := steps_of(words)) == count:
        return steps
    if count > 1 and (
        has(words, "THROW/distance") or (has(words, "cell") and not has(words, "stay/IDLE/GRAB"))
    ):
        doubts.add("unnumbered", words)
    return [words] * count


def _unnumbered(layout: Layout, tokens: Tokens, scene: Scene, doubts: Doubts) -> None:
    route = route_in(sentences(tokens), doubts)
    if scene.entering and (has(route, "enter") or len(only(route, "cell")) == 1):
        layout.place, route = _split_entry(route)
    steps = steps_of(route)
    # «В8-Б8-Б7» may begin where the player is, or with a tact of hovering.
    from_start = len(steps) >= TACTS and values(route, _START_OF_A_CHAIN) == [scene.start.cell]
    waits = any(has(step, _WAITS_AND_THEN_ACTS) for step in steps)
    if len(steps) > TACTS + from_start or (from_start and len(steps) == TACTS) or waits:
        doubts.add("unnumbered", route)
    layout.labels += joined(steps[:from_start])
    layout.tacts = dict(enumerate(steps[from_start:][:TACTS], 1))
