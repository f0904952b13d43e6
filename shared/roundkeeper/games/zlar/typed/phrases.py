"""Stage 3: joins words into phrases, so that «на 3-ю высоту» is one level and «1-2 такты» one label."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from roundkeeper.games.zlar.rules.field import STRAIGHT
from roundkeeper.games.zlar.typed.scene import Scene
from roundkeeper.games.zlar.typed.tokens import Token, Tokens, has, only, spans, values


def _named(tokens: Tokens) -> str:
    return (values(tokens, "number/side/which/level/pace/vertical/climb/step") or ["any"])[0]


class Phrase(NamedTuple):
    example: str
    pattern: str
    kind: str
    value: str | Callable[[Tokens], str] = _named


def _each(tokens: Tokens) -> str:
    """A label's value is its tacts' digits, with 9 for any number that is too large."""
    return "".join(number if len(number) == 1 else "9" for number in values(tokens, "number"))


def _through(tokens: Tokens) -> str:
    first, last = map(int, (_each(tokens) + "3")[:2])
    return "".join(map(str, range(first, last + 1))) or "9"


def _some(tokens: Tokens) -> str:
    count = int(_named(only(tokens, "number.count/digit")) if has(tokens, "number") else 1)
    return "123"[-count:] if has(tokens, "last") else "123"[:count]


_LINK = "(dash/colon/filler/stay/enter | preposition=to)*"
_NTH = "number.digit/nth/in"

# Each list is one pass over the text, from left to right. Where two phrases begin alike, the first wins.
_BEFORE_LABELS = [
    Phrase("Раунд №5", "round (colon/filler? number.digit (preposition'из' number)?)", "round"),
    Phrase("Пятый раунд", "number.digit/nth round'раунд|round' | number.nth/in round", "round"),
    Phrase("Ход 5", "^ [turn number'[4-9]|\\d\\d']", "round"),
    Phrase("2 клетки в такт", "[preposition'в|за' tact | slash tact] !number.digit/nth|$", "filler", "any"),
    Phrase("перед первым тактом", "preposition=at number tact", "filler"),
    Phrase("на 3 такте прошлого раунда", "number tact elsewhen", "elsewhen", "old"),
    Phrase("первый так", "^ number.nth ['так']", "tact"),
    Phrase("1 ход -", "number'[1-4].*|[птв]\\w+' [turn] SIGN", "tact"),
    Phrase("Шаг 1: Б8", "[turn] number=1/2/3/4.digit SIGN !number", "tact"),
    Phrase("все три такта", "all (number=3? tact/round/turn | filler round)", "all"),
    Phrase("Б8, да?", "[and] stop=question", "doubt"),
    Phrase("ловлю всё", "GRAB [all'все']", "ball"),
]
_NUMBER_FIRST = [
    Phrase(
        "последние два такта",
        "last number.count/digit? tact | number=1.nth number.count/digit tact",
        "label",
        _some,
    ),
    Phrase("остальные такты", "rest number? tact/round?", "label", "+"),
    Phrase("со второго такта", f"preposition=from {_NTH} tact", "label", _through),
    Phrase(
        "два такта", "number=2/3.count/digit tact'такта|tacts'", "label", lambda words: "+" + _named(words)
    ),
    Phrase("С 1 по 2 такт", f"{_NTH} (dash'-|–' | 'по') number=2/3 tact", "label", _through),
    Phrase("1, 2 и 3 такты", "number ((comma',' | and) preposition? number)+ tact", "label", _each),
    Phrase("1-й такт", "number (dash/close/stop)? filler? tact", "label", _each),
]
_NUMBER_LAST = [
    Phrase(
        "2 и 3 - стою",
        "(^|SIGN) [number.digit (comma/and | dash'-') number=2/3.digit] dash stay/wait",
        "label",
        _each,
    ),
    Phrase("такты 2-3", "tact number=1/2 dash'-|–' number=2/3", "label", _through),
    Phrase("такты 1 и 2", "tact number (and number)+", "label", _each),
    Phrase("Такт: 1", "tact colon/filler? number", "label", _each),
]
_MEASURES = [
    Phrase("на один уровень", "number=1.count height | number=1 height'уровень'", "notch"),
    Phrase(
        "на 1 высоту выше",
        "number=1.count/digit height climb'(по)?(выше|ниже)'",
        "climb",
        lambda words: words[-1].value,
    ),
    Phrase("на 3-ю высоту", "number/side/level height", "level"),
    Phrase("высота - 3", f"height {_LINK} number/side/level", "level"),
    Phrase("высота везде 3", "height all [number]", "level"),
    Phrase("по 8 ряду", "number map", "map"),
    Phrase("фирт мой", "ball ['мой']", "take"),
    Phrase("высота +1", "height step", "climb"),
    Phrase("Б8 3в", "[number=1/2/3.digit 'в'] SIGN/label/GRAB|$", "level"),
    Phrase("Б8, в. 3", "SIGN ['в' number=1/2/3.digit] SIGN/label|$", "level"),
    Phrase("скорость максимальная", f"speed {_LINK} level=3 | level=3 speed", "pace", "2"),
    Phrase("скорость 2 клетки", f"speed {_LINK} number/pace square? | number/pace speed", "pace"),
    Phrase("на две клетки", "number.count/digit square", "distance"),
    Phrase(
        "во второе кольцо", "number hoop | hoop filler? number", "ring", lambda words: "К" + _named(words)
    ),
    Phrase("the lower ring", "climb'lower' hoop", "ring", "1"),
    Phrase("в нижнее кольцо", "side/which hoop | side'.*(ее|ому|ое)' | which", "ring"),
    Phrase("ловлю блур и фирт", "ball=blur/firt and'и|and' ball=blur/firt", "ball"),
    Phrase("кроме блура", "['кроме|except'] ball", "not"),
    Phrase("без лишних слов", "'без' adjective? noun", "adverb"),
    Phrase("без мяча лечу", "['без' ball] !SIGN", "doubt"),
]
_DIRECTIONS = [
    Phrase("на клетку вверх", "square/distance/map [vertical | climb'(по)?(выше|ниже)']", "compass"),
    Phrase("вверх по полю", "[vertical] map | preposition=to (distance | square !cell)", "compass"),
    Phrase("по высокой дуге", "[level'.*(ий|ой|ая|ую|ом|ей)'] noun", "adjective"),
    Phrase("набираю ход", "climb'наб.*' turn/speed/fly", "filler"),
    Phrase("на верхней", "[side] SIGN/label/and|$", "level"),
    Phrase("Б8 +1", "step=up", "climb"),
    Phrase("вниз на 1", "vertical/climb preposition=to [number=1.digit/count] !cell|$", "notch"),
    Phrase("на один ниже", "[number=1] vertical/climb'(по)?(выше|ниже)|вверх|вниз'", "notch"),
    Phrase("2 такт - ничего", "label SIGN* ['ничего'] comma/stop/line|$", "stay"),
    Phrase("2 такт - —", "label dash/colon [dash] comma/stop/line|$", "stay"),
    Phrase("Пропускаю ход", "skip filler? turn/round/tact", "stay"),
    Phrase(
        "лечу на В, высота 2",
        "preposition=to/in/toward square? ['[авиж]'] SIGN/label/preposition|$",
        "column",
        lambda words: words[0].word.upper(),
    ),
    Phrase(
        "Г, высота 2",
        "UNKNOWN/preposition/then/doubt/filler'[бгдезлм]'",
        "column",
        lambda words: words[0].word.upper(),
    ),
    Phrase("пока не ловлю", "['пока'] not/GRAB/stay/skip", "filler"),
]
PHRASES = _BEFORE_LABELS + _NUMBER_FIRST + _NUMBER_LAST + _MEASURES + _DIRECTIONS


def join(tokens: Tokens, scene: Scene) -> list[Token]:
    tokens = _labels(_fold(tokens, _BEFORE_LABELS))
    tokens = _fold(_fold(_short_heights(tokens, scene), _MEASURES), _DIRECTIONS)
    return _with_prepositions(tokens)


def _fold(tokens: Tokens, phrases: list[Phrase]) -> list[Token]:
    result: list[Token] = []
    done = 0
    for which, start, end in spans(tokens, *(phrase.pattern for phrase in phrases)):
        _, _, kind, value = phrases[which]
        words = tokens[start:end]
        said = value if isinstance(value, str) else value(words)
        result += [*tokens[done:start], replace(words[0], kind=kind, value=said, end=words[-1].end)]
        done = end
    return [*result, *tokens[done:]]


def _labels(tokens: Tokens) -> list[Token]:
    """The first label tells whether «высота 2 такт 3» has the label «2 такт» or «такт 3»."""
    number_last = has(only(tokens, "(number (dash/close/stop)? filler?)? tact")[:1], "tact")
    for phrases in (_NUMBER_LAST, _NUMBER_FIRST) if number_last else (_NUMBER_FIRST, _NUMBER_LAST):
        tokens = _fold(_without_false_lists(tokens), phrases)
    return list(tokens)


def _without_false_lists(tokens: Tokens) -> list[Token]:
    """In «высота 1, 2 такт» and «на 1, 2 такт» the 1 is no tact, so the comma parts them like a semicolon."""
    measured = "(height/speed/slash/cell/climb/filler/stay/enter | preposition=to) dash/colon? number"
    pattern = f"({measured} | cell comma number=1) [comma] preposition? number tact'такт|такт(е|ом)|т|t|tact'"
    commas = {start for _, start, _ in spans(tokens, pattern)}
    return [replace(token, word=";") if index in commas else token for index, token in enumerate(tokens)]


def _short_heights(tokens: Tokens, scene: Scene) -> list[Token]:
    """In «Б7 в3» the «в3» is short for a height, since no flight leads from Б7 to the cell В3."""
    result = list(tokens)
    for _, start, end in spans(tokens, "cell/ring comma/open/slash? cell'в-?[123]'"):
        place, short = tokens[start].value, tokens[end - 1]
        near = [scene.field.step(place, way) for way in STRAIGHT] if place in scene.field.cells else []
        if short.value not in (place, *near):
            result[end - 1] = replace(short, kind="level", value=short.value[1])
    return result


def _with_prepositions(tokens: Tokens) -> list[Token]:
    """A preposition reaches over the words that lead up to its noun: «в сторону соседней клетки Ж8»."""
    result, preposition = [], "none"
    for token in tokens:
        result.append(replace(token, preposition=preposition))
        if token.kind == "preposition":
            preposition = token.value
        elif token.kind not in ("filler", "adjective", "square", "hoop", "role", "heading"):
            preposition = "none"
    return result
