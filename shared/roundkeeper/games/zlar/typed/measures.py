"""The one cell, ring, height or speed that some words name."""

from roundkeeper.games.zlar.rules.field import MIDDLE_HEIGHT
from roundkeeper.games.zlar.typed.clauses import Clauses
from roundkeeper.games.zlar.typed.doubts import Doubts
from roundkeeper.games.zlar.typed.patterns import Pattern
from roundkeeper.games.zlar.typed.scene import Scene
from roundkeeper.games.zlar.typed.tokens import Token, Tokens, has, joined, only, values

_CLIMBS = {"up": 1, "down": -1}
_RING_SIDES = {"3": "up", "1": "down", "left": "left", "right": "right"}

_NUMBER_OF_A_HEIGHT = Pattern("number=1/2/3.digit/nth/she", "1) Б8/3")
_FROM_ONE_TO_ANOTHER = Pattern("preposition=from | arrow", "1) со 2 на 3 высоту")
_UP_TO_A_CELL = Pattern("vertical SIGN? preposition cell", "1) вверх на В7")


def cell(word: Token, allowed: list[str], doubts: Doubts) -> str:
    """The cell that a token names. A Latin B is Б or В, whichever is `allowed`."""
    names = word.value.split()
    fitting = [name for name in names if name in allowed] or names
    if len(fitting) > 1:
        doubts.add("letter", [word], first=fitting[0], second=fitting[1])
    return fitting[0]


def ring(words: Tokens, scene: Scene, cell: str | None, doubts: Doubts) -> str:
    """The ring that a player in `cell` aims at: the last that the words name."""
    named = only(words, "ring")
    named = [word for word in named if word.value.startswith("К")] or named
    meant = [rings_meant(word, scene, cell) for word in named]
    for word, rings in zip(named, meant, strict=True):
        if rings[1:]:
            by_picture = word.value in _RING_SIDES and scene.picture != "upright"
            doubts.add("turned_ring" if by_picture else "ring", [word], rings=", ".join(scene.rings))
    if len({rings[0] for rings in meant}) > 1:
        doubts.add("two_rings", named)
    return meant[-1][0]


def rings_meant(word: Token, scene: Scene, cell: str | None) -> list[str]:
    """The rings that a word may mean, the likeliest first."""
    rings = scene.rings
    if word.value in ("near", "far"):
        far = {ring: scene.field.distance(cell, ring) if cell else 0 for ring in rings}
        best = (max if word.value == "far" else min)(far.values())
        return [ring for ring in rings if far[ring] == best]
    if word.value in ("N", "S"):
        return [rings[0 if word.value == "N" else -1]]
    if side := _RING_SIDES.get(word.value):
        # The rings stand one above the other in an upright picture, and side by side in a turned one.
        rings = rings if side in ("up", "left") else rings[::-1]
        return rings[:1] if scene.picture != "unknown" and scene.sides[side] in "NS" else rings
    # «Второе кольцо» may be К2, or the second of the two that can be shot at.
    if word.value in ("К1", "К2") and word.value not in rings and word.form not in ("none", "object"):
        return [rings[0 if word.value == "К1" else -1], word.value]
    return [word.value]


def height(clauses: Clauses, start: int | None, sides: list[str], passes: bool, doubts: Doubts) -> int | None:
    """The height at which the words end, if they name or change it.

    `start` is None for one who enters. `sides` are those of the picture that the flight may lead to.
    """
    levels = _levels(clauses, start, passes, doubts)
    climbs = values(_climbing(clauses, sides, passes, bool(levels), doubts), "climb/vertical")
    changes = [_CLIMBS[climb] for climb in climbs]
    # «Поднимаюсь на 1 высоту».
    against = any((level - start) * change <= 0 for level in levels for change in changes if start)
    if len(levels) > 1 or len(changes) > 1 or against:
        doubts.add("two_heights", clauses.words)
    return levels[-1] if levels else _climbed(clauses.words, start, changes[:1], doubts)


def _climbed(words: Tokens, start: int | None, changes: list[int], doubts: Doubts) -> int | None:
    """The height after a climb or a descent that names no level, or None.

    It is a doubt for one who enters, who has none to climb from, and for a mere hint such as «под облаками».
    """
    hints = has(words, "sky/height/notch/step") and not has(words, "keep/stay/skip/same")
    if not start if changes else hints:
        doubts.add("height", words)
    return (start or MIDDLE_HEIGHT) + changes[0] if changes else None


def _levels(clauses: Clauses, start: int | None, passes: bool, doubts: Doubts) -> list[int]:
    """The heights that are named. A bare number is one, except in a pass, where it may be the speed."""
    bare = only(clauses.having("climb") if passes else clauses.words, "number")
    if strange := [number for number in bare if not number.fits(_NUMBER_OF_A_HEIGHT)]:
        doubts.add("number", strange)
    named = sorted([*only(clauses.words, "level"), *bare], key=lambda word: word.start)
    levels = list(dict.fromkeys(int(word.value) for word in named if word not in strange))
    # «Со 2 на 3 высоту» and «2 → 3» name the height that is left, too.
    leaves = len(levels) > 1 and levels[0] == start and has(clauses.words, _FROM_ONE_TO_ANOTHER)
    return levels[1:] if leaves else levels


def _climbing(clauses: Clauses, sides: list[str], passes: bool, named: bool, doubts: Doubts) -> list[Token]:
    """The words that may change the height.

    «Вверх» does, unless it is where the pass goes or, in «вверх на Б7», where that cell lies.
    """
    if passes:
        return clauses.having("climb")
    across = clauses.having(_UP_TO_A_CELL, "climb")
    across = across if {*values(across, "vertical")} & {*sides} else []
    if across and not named:
        doubts.add("up", across)
    return [word for word in clauses.words if word not in across]


def speed(clauses: Clauses, doubts: Doubts) -> int | None:
    """The speed of a pass, if the words give one."""
    words = clauses.words + joined(clauses.remarks)
    bare = values(clauses.having("number", "climb"), "number")
    speeds = values(words, "pace/distance") or values(clauses.words, "haste") or bare
    unnamed = not speeds and has(clauses.words, "speed")
    if len(speeds) > 1 or "any" in speeds or bare or unnamed:
        doubts.add("speed", clauses.words)
    return None if not speeds else 2 if speeds[0] == "any" else int(speeds[0])
