"""Stage 7: from the words of a move to a post's fields: a penalty shot's aim, or the entry and the tacts."""

from dataclasses import replace

from roundkeeper.games.zlar.rules.field import MIDDLE_HEIGHT
from roundkeeper.games.zlar.typed import clauses, measures, questions, unused
from roundkeeper.games.zlar.typed.clauses import Clauses
from roundkeeper.games.zlar.typed.doubts import Doubts
from roundkeeper.games.zlar.typed.layout import Layout
from roundkeeper.games.zlar.typed.patterns import Pattern
from roundkeeper.games.zlar.typed.scene import Scene, Spot, Step
from roundkeeper.games.zlar.typed.tact import Tact
from roundkeeper.games.zlar.typed.tokens import Token, Tokens, has, joined, only
from roundkeeper.models import Json

_NOT_REPEATABLE = Pattern("cell | ^ $", "1) Б8 2) то же самое")
_THROW_OR_DASH = Pattern("throw any* cell@to", "1) бросок на Г8")
_REFLEXIVE_FLIGHT = Pattern("fly'.*[ую]сь'", "1) плетусь на Б8")
_GUESSED_FLIGHT = Pattern("fly=guessed", "1) откатываю на Г8")
_LEFT_OR_RIGHT = Pattern("compass=left/right", "1) влево 2) вверх")
_TAKES_A_PLACE = Pattern("enter/stay/guard/shoot/throw/catch.me/he/past", "Выхожу на З4")
_HANGS_ON_AN_UNKNOWN_VERB = Pattern("verb VERB.infinitive", "Стою и отказываюсь выходить на З4")
_VAGUE_ENTRY = Pattern("compass/skip | cell@toward/via | fly=guessed.past", "Выхожу ближе к З4")
_ACTION_AT_THE_ENTRY = Pattern("THROW/steal/catch.me/none/subject", "Выхожу и ловлю фирт на З4")
_INTO_A_RING = Pattern("ring@in", "Целюсь в К1")
_VAGUE_AIM = Pattern("ring@by | skip", "Пропускаю К1")


def steps(layout: Layout, scene: Scene, doubts: Doubts) -> dict[int, Step]:
    """The move by tact, with 0 for the entry or the aim. Each tact starts where the one before it ends."""
    spot, words, found = scene.start, dict(layout.tacts), {}
    place_doubts = doubts if scene.penalty else doubts.about(0)
    if layout.place and (place := (_aim if scene.penalty else _entry)(layout.place, scene, place_doubts)):
        cell = place["cell"] if place.get("cell") in scene.field.cells else spot.cell
        # An aim that names no height has none yet: it is rolled.
        spot = Spot(cell, place.get("height", 0 if scene.penalty else MIDDLE_HEIGHT))
        found[0] = Step(spot, spot, place)
        unused.mark(layout.place, found[0], scene, place_doubts)
    for number in range(1, max(words, default=0) + 1):
        if _is_ditto(words.get(number, [])) and not has(words.get(number - 1, []), _NOT_REPEATABLE):
            words[number] = words[number - 1]
        own, later = words.get(number, []), joined([words[tact] for tact in words if tact > number])
        orders = _tact(number, own, later, spot, scene, doubts.about(number)) if own else {}
        found[number] = Step(spot, spot := _after(spot, orders, has(own, "GRAB"), scene), orders)
        unused.mark(own, found[number], scene, doubts.about(number))
    _check_up_and_left(words, doubts)
    return found


def fields(found: dict[int, Step], scene: Scene) -> Json:
    """The steps as a post."""
    place = found[0].orders if 0 in found else {}
    if scene.penalty:
        return place
    parts = {"enter": place, "tacts": [step.orders for tact, step in found.items() if tact]}
    return {name: part for name, part in parts.items() if part}


def _is_ditto(words: Tokens) -> bool:
    return has(words, "same") and not has(words, "!same/SIGN/filler/preposition/and")


def _tact(number: int, words: Tokens, later: Tokens, spot: Spot, scene: Scene, doubts: Doubts) -> Json:
    said = clauses.sort(words)
    questions.about_clauses(said, doubts)
    # «Бросок на Е4» is a flight for one who has no ball, or who throws it later.
    dash = said.having(_THROW_OR_DASH, unless="ball/nick/pace")
    if dash and (not spot.ball or (has(later, "THROW") and not has(later, "GRAB"))):
        doubts.add("fly_or_pass", dash)
        said = clauses.sort([replace(one, kind="fly") if one.kind == "throw" else one for one in words])
    # With a ball in hand, «откатываю на Г8» may be a pass. A later cell or throw shows that it was none.
    guessed = said.having(_GUESSED_FLIGHT, unless=_REFLEXIVE_FLIGHT)
    if guessed and spot.ball and not has(later, "cell/ring/THROW"):
        doubts.add("fly_or_pass", guessed)
    return Tact(number, words, said, spot, scene, doubts).orders()


def _after(spot: Spot, orders: Json, grabs: bool, scene: Scene) -> Spot:
    cell = orders["to"] if orders.get("to") in scene.field.cells else spot.cell
    ball = spot.ball or ("any" if grabs and scene.me["role"] != "seeker" else None)
    thrown = "pass" in orders or "shoot" in orders
    return Spot(
        cell,
        orders.get("height", spot.height),
        scene.field.direction(spot.cell, cell),
        None if thrown else ball,
    )


def _check_up_and_left(words: dict[int, list[Token]], doubts: Doubts) -> None:
    """Add a doubt for a bare «вверх» in a move that also says «влево»: it may mean up the map too."""
    if has(joined([*words.values()]), _LEFT_OR_RIGHT):
        for number, tact in words.items():
            if has(tact, "vertical") and not has(tact, "cell/ring/climb/level/notch/height/pass/throw"):
                doubts.about(number).add("up_or_north", tact)


def _chosen(words: Tokens, doubts: Doubts) -> Clauses:
    """The clauses of an entry or an aim. A place that is plainly taken counts, whatever else is told."""
    said = clauses.sort(words)
    mine = has(words, _TAKES_A_PLACE)
    if mine and not has(words, _HANGS_ON_AN_UNKNOWN_VERB):
        said.orders = [only(clause, "!UNKNOWN") for clause in said.orders]
    said.remarks = [one for one in said.remarks if not has(said.words, "cell/ring")]
    questions.about_clauses(said, doubts)
    return said


def _height(said: Clauses, doubts: Doubts) -> Json:
    height = measures.height(said, None, [], False, doubts)
    return {"height": height} if height else {}


def _entry(words: Tokens, scene: Scene, doubts: Doubts) -> Json:
    """The cell and height at which the player enters the field (§3.1)."""
    said, field = _chosen(words, doubts), scene.field
    allowed = [cell for cell in field.cells if field.half(cell) == scene.team]
    cells = [measures.cell(word, allowed, doubts) for word in only(said.words, "cell")]
    if len(set(cells)) > 1:
        doubts.add("two_cells", words)
    if not cells or has(said.words, _VAGUE_ENTRY):
        doubts.add("entry", words)
    if has(said.words, _ACTION_AT_THE_ENTRY):
        doubts.add("stray", words)
    return {"cell": cells[-1]} | _height(said, doubts) if cells else {}


def _aim(words: Tokens, scene: Scene, doubts: Doubts) -> Json:
    """The ring and the height of the one who shoots or the one who defends (§7.2)."""
    said = _chosen(words, doubts)
    meant = said.having("ring", unless="wait/gesture") or said.having(_INTO_A_RING, unless="gesture")
    aim = ({"ring": measures.ring(meant, scene, None, doubts)} if meant else {}) | _height(said, doubts)
    if has(words, "ring") != bool(meant) or has(meant, _VAGUE_AIM) or has(said.words, "cell/compass"):
        doubts.add("penalty", words, rings=", ".join(scene.rings))
    return aim
