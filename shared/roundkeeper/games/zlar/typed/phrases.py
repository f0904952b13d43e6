"""Stage 3: joins words into phrases, so that «на 3-ю высоту» is one level and «1-2 такты» one label."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from roundkeeper.games.zlar.rules.field import STRAIGHT
from roundkeeper.games.zlar.typed.patterns import Pattern
from roundkeeper.games.zlar.typed.scene import Scene
from roundkeeper.games.zlar.typed.tokens import Token, Tokens, has, only, spans, values

_COUNT = Pattern("number.count/digit", "Последние два такта стою")
_TACT_WITH_ITS_NUMBER = Pattern("(number (dash/close/stop)? filler?)? tact", "1 такт - Б8")
_COMMA_AFTER_A_MEASURE = Pattern(
    "((height/speed/slash/cell/climb/filler/stay/enter | preposition=to) dash/colon? number"
    " | cell comma number=1) [comma] preposition? number tact'такт|такт(е|ом)|т|t|tact'",
    "1 такт Б8 высота 1, 2 такт Б7",
)
_SHORT_HEIGHT = Pattern("cell/ring comma/open/slash? cell'в-?[123]'", "1) Б8 в3")


def _named(tokens: Tokens) -> str:
    return (values(tokens, "number/side/which/level/pace/vertical/climb/step") or ["any"])[0]


class Phrase(NamedTuple):
    """Words that `pattern` finds become one token of this `kind` and `value`."""

    pattern: Pattern
    kind: str
    value: str | Callable[[Tokens], str] = _named


def _each(tokens: Tokens) -> str:
    """A label's value: its tacts' digits, with 9 for any number that is too large."""
    return "".join(number if len(number) == 1 else "9" for number in values(tokens, "number"))


def _through(tokens: Tokens) -> str:
    first, last = map(int, (_each(tokens) + "3")[:2])
    return "".join(map(str, range(first, last + 1))) or "9"


def _some(tokens: Tokens) -> str:
    count = int(_named(only(tokens, _COUNT)) if has(tokens, "number") else 1)
    return "123"[-count:] if has(tokens, "last") else "123"[:count]


_LINK = "(dash/colon/filler/stay/enter | preposition=to)*"
_NTH = "number.digit/nth/in"

# Each table is one pass over the text, from left to right. Where two phrases begin alike, the first wins.
_BEFORE_LABELS = {
    "round_and_number": Phrase(
        Pattern("round (colon/filler? number.digit (preposition'из' number)?)", "Раунд №5"), "round"
    ),
    "number_and_round": Phrase(
        Pattern("number.digit/nth round'раунд|round' | number.nth/in round", "Пятый раунд"), "round"
    ),
    "turn_as_a_round": Phrase(Pattern("^ [turn number'[4-9]|\\d\\d']", "Ход 5"), "round"),
    "speed_in_a_tact": Phrase(
        Pattern("[preposition'в|за' tact | slash tact] !number.digit/nth|$", "2 клетки в такт"),
        "filler",
        "any",
    ),
    "before_a_tact": Phrase(Pattern("preposition=at number tact", "перед первым тактом"), "filler"),
    "tact_of_another_round": Phrase(
        Pattern("number tact elsewhen", "на 3 такте прошлого раунда"), "elsewhen", "old"
    ),
    "tact_cut_short": Phrase(Pattern("^ number.nth ['так']", "первый так"), "tact"),
    "number_and_turn": Phrase(Pattern("number'[1-4].*|[птв]\\w+' [turn] SIGN", "1 ход -"), "tact"),
    "turn_and_number": Phrase(Pattern("[turn] number=1/2/3/4.digit SIGN !number", "Шаг 1: Б8"), "tact"),
    "all_the_tacts": Phrase(
        Pattern("all (number=3? tact/round/turn | filler round)", "все три такта"), "all"
    ),
    "tag_question": Phrase(Pattern("[and] stop=question", "Б8, да?"), "doubt"),
    "catches_everything": Phrase(Pattern("GRAB [all'все']", "ловлю всё"), "ball"),
}
_NUMBER_FIRST = {
    "first_or_last_tacts": Phrase(
        Pattern(
            "last number.count/digit? tact | number=1.nth number.count/digit tact", "последние два такта"
        ),
        "label",
        _some,
    ),
    "remaining_tacts": Phrase(Pattern("rest number? tact/round?", "остальные такты"), "label", "+"),
    "from_a_tact_on": Phrase(Pattern(f"preposition=from {_NTH} tact", "со второго такта"), "label", _through),
    "count_of_tacts": Phrase(
        Pattern("number=2/3.count/digit tact'такта|tacts'", "два такта"),
        "label",
        lambda words: "+" + _named(words),
    ),
    "range_and_tact": Phrase(
        Pattern(f"{_NTH} (dash'-|–' | 'по') number=2/3 tact", "С 1 по 2 такт"), "label", _through
    ),
    "list_and_tact": Phrase(
        Pattern("number ((comma',' | and) preposition? number)+ tact", "1, 2 и 3 такты"), "label", _each
    ),
    "number_and_tact": Phrase(Pattern("number (dash/close/stop)? filler? tact", "1-й такт"), "label", _each),
}
_NUMBER_LAST = {
    "two_bare_numbers": Phrase(
        Pattern(
            "(^|SIGN) [number.digit (comma/and | dash'-') number=2/3.digit] dash stay/wait", "2 и 3 - стою"
        ),
        "label",
        _each,
    ),
    "tact_and_range": Phrase(Pattern("tact number=1/2 dash'-|–' number=2/3", "такты 2-3"), "label", _through),
    "tact_and_list": Phrase(Pattern("tact number (and number)+", "такты 1 и 2"), "label", _each),
    "tact_and_number": Phrase(Pattern("tact colon/filler? number", "Такт: 1"), "label", _each),
}
_MEASURES = {
    "one_level": Phrase(
        Pattern("number=1.count height | number=1 height'уровень'", "на один уровень"), "notch"
    ),
    "one_level_higher": Phrase(
        Pattern("number=1.count/digit height climb'(по)?(выше|ниже)'", "на 1 высоту выше"),
        "climb",
        lambda words: words[-1].value,
    ),
    "number_and_height": Phrase(Pattern("number/side/level height", "на 3-ю высоту"), "level"),
    "height_and_number": Phrase(Pattern(f"height {_LINK} number/side/level", "высота - 3"), "level"),
    "height_throughout": Phrase(Pattern("height all [number]", "высота везде 3"), "level"),
    "numbered_row": Phrase(Pattern("number map", "по 8 ряду"), "map"),
    "ball_is_mine": Phrase(Pattern("ball ['мой']", "фирт мой"), "take"),
    "height_and_step": Phrase(Pattern("height step", "высота +1"), "climb"),
    "digit_and_letter": Phrase(Pattern("[number=1/2/3.digit 'в'] SIGN/label/GRAB|$", "Б8 3в"), "level"),
    "letter_and_digit": Phrase(Pattern("SIGN ['в' number=1/2/3.digit] SIGN/label|$", "Б8, в. 3"), "level"),
    "top_speed": Phrase(
        Pattern(f"speed {_LINK} level=3 | level=3 speed", "скорость максимальная"), "pace", "2"
    ),
    "speed_and_number": Phrase(
        Pattern(f"speed {_LINK} number/pace square? | number/pace speed", "скорость 2 клетки"), "pace"
    ),
    "count_of_cells": Phrase(Pattern("number.count/digit square", "на две клетки"), "distance"),
    "numbered_ring": Phrase(
        Pattern("number hoop | hoop filler? number", "во второе кольцо"),
        "ring",
        lambda words: "К" + _named(words),
    ),
    "lower_ring": Phrase(Pattern("climb'lower' hoop", "the lower ring"), "ring", "1"),
    "ring_by_its_side": Phrase(
        Pattern("side/which hoop | side'.*(ее|ому|ое)' | which", "в нижнее кольцо"), "ring"
    ),
    "both_balls": Phrase(Pattern("ball=blur/firt and'и|and' ball=blur/firt", "ловлю блур и фирт"), "ball"),
    "except_a_ball": Phrase(Pattern("['кроме|except'] ball", "кроме блура"), "not"),
    "without_something": Phrase(Pattern("'без' adjective? noun", "без лишних слов"), "adverb"),
    "without_a_ball": Phrase(Pattern("['без' ball] !SIGN", "без мяча лечу"), "doubt"),
}
_DIRECTIONS = {
    "one_cell_up": Phrase(
        Pattern("square/distance/map [vertical | climb'(по)?(выше|ниже)']", "на клетку вверх"), "compass"
    ),
    "up_the_field": Phrase(
        Pattern("[vertical] map | preposition=to (distance | square !cell)", "вверх по полю"), "compass"
    ),
    "high_as_an_epithet": Phrase(
        Pattern("[level'.*(ий|ой|ая|ую|ом|ей)'] noun", "по высокой дуге"), "adjective"
    ),
    "gathers_speed": Phrase(Pattern("climb'наб.*' turn/speed/fly", "набираю ход"), "filler"),
    "bare_side": Phrase(Pattern("[side] SIGN/label/and|$", "на верхней"), "level"),
    "plus_one": Phrase(Pattern("step=up", "Б8 +1"), "climb"),
    "down_by_one": Phrase(
        Pattern("vertical/climb preposition=to [number=1.digit/count] !cell|$", "вниз на 1"), "notch"
    ),
    "one_lower": Phrase(
        Pattern("[number=1] vertical/climb'(по)?(выше|ниже)|вверх|вниз'", "на один ниже"), "notch"
    ),
    "nothing": Phrase(Pattern("label SIGN* ['ничего'] comma/stop/line|$", "2 такт - ничего"), "stay"),
    "dash_for_nothing": Phrase(Pattern("label dash/colon [dash] comma/stop/line|$", "2 такт - —"), "stay"),
    "skips_the_turn": Phrase(Pattern("skip filler? turn/round/tact", "Пропускаю ход"), "stay"),
    "column_that_is_a_word": Phrase(
        Pattern(
            "preposition=to/in/toward square? ['[авиж]'] SIGN/label/preposition|$", "лечу на В, высота 2"
        ),
        "column",
        lambda words: words[0].word.upper(),
    ),
    "bare_column": Phrase(
        Pattern("(^ | !tact) [UNKNOWN/preposition/then/doubt/filler'[бгдезлм]'] !UNKNOWN|$", "Г, высота 2"),
        "column",
        lambda words: words[0].word.upper(),
    ),
    "for_now": Phrase(Pattern("['пока'] not/GRAB/stay/skip", "пока не ловлю"), "filler"),
}
PHRASES = _BEFORE_LABELS | _NUMBER_FIRST | _NUMBER_LAST | _MEASURES | _DIRECTIONS


def join(tokens: Tokens, scene: Scene) -> list[Token]:
    """The tokens with each phrase as one, and each with the preposition that governs it."""
    tokens = _labels(_fold(tokens, _BEFORE_LABELS))
    tokens = _fold(_fold(_short_heights(tokens, scene), _MEASURES), _DIRECTIONS)
    return _with_prepositions(tokens)


def _fold(tokens: Tokens, table: dict[str, Phrase]) -> list[Token]:
    """Replaces each phrase of the table by its token."""
    phrases = list(table.values())
    result: list[Token] = []
    done = 0
    for which, start, end in spans(tokens, *(phrase.pattern for phrase in phrases)):
        _, kind, value = phrases[which]
        words = tokens[start:end]
        said = value if isinstance(value, str) else value(words)
        result += [*tokens[done:start], replace(words[0], kind=kind, value=said, end=words[-1].end)]
        done = end
    return [*result, *tokens[done:]]


def _labels(tokens: Tokens) -> list[Token]:
    """Join the tacts' labels. The first shows whether «высота 2 такт 3» has «2 такт» or «такт 3»."""
    number_last = has(only(tokens, _TACT_WITH_ITS_NUMBER)[:1], "tact")
    for phrases in (_NUMBER_LAST, _NUMBER_FIRST) if number_last else (_NUMBER_FIRST, _NUMBER_LAST):
        tokens = _fold(_without_false_lists(tokens), phrases)
    return list(tokens)


def _without_false_lists(tokens: Tokens) -> list[Token]:
    """Turn the comma of «высота 1, 2 такт» into a semicolon, so that the 1 is not taken for a tact."""
    commas = {start for _, start, _ in spans(tokens, _COMMA_AFTER_A_MEASURE)}
    return [replace(token, word=";") if index in commas else token for index, token in enumerate(tokens)]


def _short_heights(tokens: Tokens, scene: Scene) -> list[Token]:
    """Read the «в3» of «Б7 в3» as a height, since no flight leads from Б7 to the cell В3."""
    result = list(tokens)
    for _, start, end in spans(tokens, _SHORT_HEIGHT):
        place, short = tokens[start].value, tokens[end - 1]
        near = [scene.field.step(place, way) for way in STRAIGHT] if place in scene.field.cells else []
        if short.value not in (place, *near):
            result[end - 1] = replace(short, kind="level", value=short.value[1])
    return result


def _with_prepositions(tokens: Tokens) -> list[Token]:
    """Give each token its preposition, which reaches up to the noun: «в сторону соседней клетки Ж8»."""
    result, preposition = [], "none"
    for token in tokens:
        result.append(replace(token, preposition=preposition))
        if token.kind == "preposition":
            preposition = token.value
        elif token.kind not in ("filler", "adjective", "square", "hoop", "role", "heading"):
            preposition = "none"
    return result
