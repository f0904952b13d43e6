"""The last check of the orders: each cell, ring and height in them is used, or is marked as a doubt."""

from roundkeeper.games.zlar.typed import clauses, measures
from roundkeeper.games.zlar.typed.doubts import Doubts, span_of
from roundkeeper.games.zlar.typed.patterns import Pattern
from roundkeeper.games.zlar.typed.scene import Scene, Step
from roundkeeper.games.zlar.typed.tokens import Token, Tokens, has, joined, only

_RING_AS_A_LANDMARK = Pattern("ring@toward/by/at/from", "1) Б8, ближе к К2")
_RING_THAT_IS_WATCHED = Pattern("IDLE/fly/enter/stay !THROW* [ring]", "1) защищаю К3")
_WAITS_FOR_A_PASS_FROM = Pattern("wait any* [cell@from]", "1) стою, жду пас с З8")
_ABOUT_OTHERS = Pattern("nick/role/they/ball | VERB.you", "1) Б8 (Барс на Д5)")


def mark(words: Tokens, step: Step, scene: Scene, doubts: Doubts) -> None:
    """Adds a doubt for those cells, rings and heights of the words that the step lacks.

    What the player denies («не в К1»), steers by («ближе к К2») or says of others counts as understood.
    """
    said = clauses.sort(words)
    landmarks = (_RING_AS_A_LANDMARK, _RING_THAT_IS_WATCHED, _WAITS_FOR_A_PASS_FROM)
    understood = joined(
        [
            *said.denials,
            *(only(clause, landmark) for clause in said.orders for landmark in landmarks),
            *(clause for clause in said.remarks if has(clause, _ABOUT_OTHERS)),
        ]
    )
    lost = [
        word
        for word in only(words, "cell/column/ring/level")
        if word not in understood and not is_used(word, step, scene) and not doubts.cover(word)
    ]
    if lost:
        in_orders = any(word in said.words for word in lost)
        doubts.mark("unused" if in_orders else "unused_remark", span_of(lost))


def is_used(word: Token, step: Step, scene: Scene) -> bool:
    """Whether the step starts from, passes or ends at the cell or the height, or aims at the ring."""
    if word.kind == "level":
        return word.value in (str(step.start.height), str(step.end.height))
    if word.kind == "ring":
        return step.ring in measures.rings_meant(word, scene, step.start.cell)
    field, start, end = scene.field, step.start.cell, step.end.cell

    def way_to(cell: str | None) -> str | None:
        return field.direction(start, cell) if cell and cell in field.cells else None

    return any(
        cell in (start, end, step.orders.get("to"), step.orders.get("cell"), step.toward)
        or (way_to(cell) and way_to(cell) == way_to(step.toward))
        or (way_to(cell) and way_to(cell) == field.direction(cell, end))
        for cell in word.value.split()
    )
