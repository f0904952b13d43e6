"""Looks for an order in the sentences around the move: one that the move lacks, or another move."""

from collections.abc import Mapping

from roundkeeper.games.zlar.rules.move import TACTS
from roundkeeper.games.zlar.typed import clauses
from roundkeeper.games.zlar.typed.doubts import Doubts, span_of
from roundkeeper.games.zlar.typed.grabs import NAMED_BALL
from roundkeeper.games.zlar.typed.layout import Layout
from roundkeeper.games.zlar.typed.patterns import Pattern
from roundkeeper.games.zlar.typed.scene import Scene, Step
from roundkeeper.games.zlar.typed.sentences import is_plain
from roundkeeper.games.zlar.typed.tokens import Token, Tokens, cut, has, joined, only, values
from roundkeeper.games.zlar.typed.unused import is_used

_NARRATED = Pattern("VERB.me/he/past | then", "1) Б8\n\nЛечу на Б8")
_HEIGHT_IN_SO_MANY_WORDS = Pattern(
    "level'выс(от.*)?|\\d.*' | height !SIGN* number.digit", "1) Б8\n\nЖелательно высота 3"
)
_STATEMENT = Pattern("VERB/verb.me/he/past/will/you | nick/they/elsewhen", "1) Б8\n\nБарс висит на высоте 3")
_HOW_HIGH = Pattern("'как' level", "1) Б8\n\nКак высоко!")
_OWN_DEED = Pattern("VERB.me | ^ then | me climb any* level", "1) Б8\n\nС песней бью в К1")
_NOT_THE_POSTERS = Pattern(
    "nick.subject@none | they/elsewhen | VERB.you", "1) Б8\n\nБью в К1, пока Барс спит"
)
_COLOUR = Pattern(
    "wait/gesture | throw/pass/catch/take/climb (preposition filler)? adjective? noun | noun.subject verb",
    "1) Б8\n\nБросаю взгляд на К1",
)
_PLACE = Pattern("cell/column/ring@none/to/in/via/along", "1) Б8\n\nЛечу на Г8")
_FLIGHT_TO_A_CELL = Pattern("fly preposition [cell@to/in]", "1) Б8\n\nЛечу на Г8")
_LONE_CELL = Pattern("^ SIGN* cell SIGN* $", "1) Б8 2) Б7\n\nБ8")
_NUMBER_AFTER_HEIGHT = Pattern("height !SIGN* [number.digit]", "1) Б8\n\nВысота полёта 3")
_POSTERS_TOLD_DEED = Pattern(
    "me.subject adverb/filler* fly/THROW.he/past ball? preposition [cell/ring@to/in]",
    "1) бью в К2\n\nГриф бьёт в К1",
)


def mark(layout: Layout, steps: Mapping[int, Step], scene: Scene, doubts: Doubts) -> None:
    """Adds a doubt for each such sentence. `steps` are by tact, with 0 for the entry or the aim."""
    for sentence in layout.above + layout.below:
        tact = layout.tact_around(sentence)
        for words in cut(sentence, "retold"):
            named = [steps[int(one)] for one in "".join(values(words, "retold")) if int(one) in steps]
            meant = named or _steps_meant(words, layout, steps)
            orders = _orders(words, sentence, is_near=bool(tact or named))
            if _adds_an_order(orders, meant, bool(named), scene) or _adds_a_height(orders, meant):
                if not all(map(doubts.cover, only(orders, "!SIGN/and/preposition"))):
                    doubts.about(tact).mark("stray", span_of(sentence))
            elif _tells_another_move(words, meant, scene):
                doubts.about(tact).add("told_otherwise", sentence)


def _steps_meant(words: Tokens, layout: Layout, steps: Mapping[int, Step]) -> list[Step]:
    """The steps that these words may be about: the tact above for a lone order, or else the whole move."""
    above = [tact for tact, own in layout.tacts.items() if own[0].start < words[0].start]
    is_lone = len(only(words, "cell/ring")) <= 1 and not has(words, "all")
    is_told = has(words, _NARRATED) and (TACTS in above or not is_plain(words))
    return [steps[above[-1]]] if above and is_lone and not is_told else [*steps.values()]


def _orders(words: Tokens, sentence: Tokens, is_near: bool) -> list[Token]:
    """Those of the words that are said as an order. `is_near` says that they belong with one tact."""
    names_a_height = has(words, _HEIGHT_IN_SO_MANY_WORDS)
    if names_a_height and not has(words, _STATEMENT):
        return list(words)
    if is_plain(words) and not has(words, "gesture"):
        return [] if has(words, _HOW_HIGH) else list(words)
    mine = has(sentence, _OWN_DEED) or (is_near and has(words, "VERB"))
    if not mine or has(sentence, _NOT_THE_POSTERS):
        return []
    said = clauses.sort(words)
    found = joined([one for one in said.orders + said.remarks if not has(one, _COLOUR)])
    return found if is_near else only(found, "!compass/climb/vertical/steal/pass/pace/stay")


def _adds_an_order(words: Tokens, steps: list[Step], is_for_a_tact: bool, scene: Scene) -> bool:
    fields = {name for step in steps for name in step.orders}
    wanted = {*(token.kind for token in only(words, "steal/pass"))}
    if has(words, "catch/take") and has(words, NAMED_BALL):
        wanted.add("steal" if "steal" in fields else "catch")
    places = only(words, _PLACE)
    route = {steps[0].start.cell, *(step.end.cell for step in steps)}
    return (
        bool(wanted - fields)
        or has(words, "compass/vertical/pace")
        or any(route.isdisjoint(one.value.split()) for one in only(words, _FLIGHT_TO_A_CELL))
        or (has(words, _LONE_CELL) and values(words, "cell") != [steps[-1].end.cell])
        or (has(words, "climb") and not has(words, "level"))
        or (is_for_a_tact and has(words, "stay") and any(step.is_active for step in steps))
        or not all(any(is_used(place, step, scene) for step in steps) for place in places)
    )


def _adds_a_height(words: Tokens, steps: list[Step]) -> bool:
    """Whether the words name a height that the steps lack.

    A height is in the move if a step ends at it. Alone, as «Высота 2», it must hold to the move's end.
    """
    heights = [str(step.end.height) for step in steps]
    if has(words, "cell"):
        heights.append(str(steps[0].start.height))
    elif has(words, "all"):
        heights = heights[:1] if len(set(heights)) == 1 else []
    elif not has(words, "VERB"):
        heights = heights[-1:]
    return bool({*values(words, "level"), *values(words, _NUMBER_AFTER_HEIGHT)} - {*heights})


def _tells_another_move(words: Tokens, steps: list[Step], scene: Scene) -> bool:
    """Whether the words tell of a place that the steps lack: «Гриф бьёт в К1» under a shot at К2."""
    places = [] if has(words, "elsewhen/doubt/hearsay") else only(words, _POSTERS_TOLD_DEED)
    return not all(any(is_used(place, step, scene) for step in steps) for place in places)
