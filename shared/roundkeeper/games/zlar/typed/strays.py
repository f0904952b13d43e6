"""Looks for an order in the sentences around the move: one that the move lacks, or another move."""

from collections.abc import Mapping

from roundkeeper.games.zlar.rules.move import TACTS
from roundkeeper.games.zlar.typed import clauses
from roundkeeper.games.zlar.typed.doubts import Doubts, span_of
from roundkeeper.games.zlar.typed.layout import Layout
from roundkeeper.games.zlar.typed.scene import Scene, Step
from roundkeeper.games.zlar.typed.sentences import is_plain
from roundkeeper.games.zlar.typed.tokens import Token, Tokens, cut, has, joined, only, values
from roundkeeper.games.zlar.typed.unused import is_used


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
    """A lone order would add to the tact above it. Anything else may tell of the whole move."""
    above = [tact for tact, own in layout.tacts.items() if own[0].start < words[0].start]
    is_lone = len(only(words, "cell/ring")) <= 1 and not has(words, "all")
    is_told = has(words, "VERB.me/he/past | then") and (TACTS in above or not is_plain(words))
    return [steps[above[-1]]] if above and is_lone and not is_told else [*steps.values()]


def _orders(words: Tokens, sentence: Tokens, is_near: bool) -> list[Token]:
    """Those of the words that are said as an order. `is_near` says that they belong with one tact."""
    names_a_height = has(words, "level'выс(от.*)?|\\d.*' | height !SIGN* number.digit")
    if names_a_height and not has(words, "VERB/verb.me/he/past/will/you | nick/they/elsewhen"):
        return list(words)
    if is_plain(words) and not has(words, "gesture"):
        return [] if has(words, "'как' level") else list(words)
    mine = has(sentence, "VERB.me | ^ then | me climb any* level") or (is_near and has(words, "VERB"))
    if not mine or has(sentence, "nick.subject@none | they/elsewhen | VERB.you"):
        return []
    colour = "wait/gesture | throw/pass/catch/take (preposition filler)? adjective? noun"
    said = clauses.sort(words)
    found = joined([one for one in said.orders + said.remarks if not has(one, colour)])
    return found if is_near else only(found, "!compass/climb/vertical/steal/pass/pace/stay")


def _adds_an_order(words: Tokens, steps: list[Step], is_for_a_tact: bool, scene: Scene) -> bool:
    fields = {name for step in steps for name in step.orders}
    wanted = {*(token.kind for token in only(words, "steal/pass"))}
    if has(words, "catch/take") and has(words, "ball=blur/firt"):
        wanted.add("steal" if "steal" in fields else "catch")
    places = only(words, "cell/column/ring@none/to/in/via/along")
    route = {steps[0].start.cell, *(step.end.cell for step in steps)}
    return (
        bool(wanted - fields)
        or has(words, "compass/vertical/pace")
        or any(route.isdisjoint(one.value.split()) for one in only(words, "fly preposition [cell@to/in]"))
        or (has(words, "^ SIGN* cell SIGN* $") and values(words, "cell") != [steps[-1].end.cell])
        or (has(words, "climb") and not has(words, "level"))
        or (is_for_a_tact and has(words, "stay") and any(step.is_active for step in steps))
        or not all(any(is_used(place, step, scene) for step in steps) for place in places)
    )


def _adds_a_height(words: Tokens, steps: list[Step]) -> bool:
    """A height is in the move if a step ends at it. Alone, as «Высота 2», it must hold to the move's end."""
    heights = [str(step.end.height) for step in steps]
    if has(words, "cell"):
        heights.append(str(steps[0].start.height))
    elif has(words, "all"):
        heights = heights[:1] if len(set(heights)) == 1 else []
    elif not has(words, "VERB"):
        heights = heights[-1:]
    return bool({*values(words, "level"), *values(words, "height !SIGN* [number.digit]")} - {*heights})


def _tells_another_move(words: Tokens, steps: list[Step], scene: Scene) -> bool:
    """«Гриф бьёт в К1» under tacts that shoot at К2."""
    deed = "me.subject adverb/filler* fly/THROW.he/past ball? preposition [cell/ring@to/in]"
    places = [] if has(words, "elsewhen/doubt/hearsay") else only(words, deed)
    return not all(any(is_used(place, step, scene) for step in steps) for place in places)
