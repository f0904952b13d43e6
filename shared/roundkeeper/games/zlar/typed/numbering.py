"""Stage 4: settles which words number the tacts, and puts each label before the words of its tact."""

from dataclasses import replace
from itertools import pairwise

from roundkeeper.games.zlar.rules.move import TACTS
from roundkeeper.games.zlar.typed.patterns import LONGEST_RUN_TOKENS, Pattern
from roundkeeper.games.zlar.typed.tokens import (
    Token,
    Tokens,
    has,
    joined,
    only,
    spans,
    values,
)

_LOOK_AHEAD_TOKENS = 12

_ORDINAL_LABEL = Pattern("label'[а-я]+'.nth/in", "1) Б8\nВ первом такте лечу на Б8")
_BARE_ORDINAL = Pattern("SIGN/and preposition=in [number'[а-я]+'.in]", "В первом такте Б8, во втором Б7")
_LABEL_IN_WORDS = Pattern("label'[а-я]+'.count/nth/in/she", "В третьем такте стою. Первым лечу на Б8")
_ORDERS_AHEAD = Pattern(
    "^ SIGN* (!stop/line/label/number !stop/line/label*)?"
    " TARGET/column/level/stay/wait/steal/catch/THROW/climb/vertical",
    "1. лечу на Б8",
)
_DIGIT_OPENS_A_LINE = Pattern("line [number.digit]", "1 Б8\n2 Б7")
_PLAINLY_A_LABEL = Pattern(
    "^ (number.in | number close/stop/dash/colon) preposition? cell/ring/THROW/fly/stay", "1) Б8 3) Б7"
)
_HEIGHT_AFTER_A_PLACE = Pattern("(cell/ring !stop/line? | preposition) number.digit/she/count $", "Б8/1 Б7/2")
_COUNT_OF_SOMETHING = Pattern("^ number.count !SIGN", "Один раз лечу на Б8")
_NUMBER_AND_BRACKET = Pattern("^ number close any", "1) Б8")
_BRACKET_AND_NUMBER = Pattern("open number $", "(1) Б8 (2) Б7")
_WORDS_AFTER_A_DIGIT = Pattern(
    "^ (dash/colon/close/stop/comma/slash/arrow SIGN?)? !SIGN/number/label", "1) Б8 2) Б7"
)
_SIGN_OF_A_LABEL = Pattern("^ dash/colon/close", "1 такт - Б8, 2 - Б7")
_AT_A_LINES_START = Pattern("line $", "1 такт - Б8\n2 Б7")
_ORDINAL_OF_A_NOUN = Pattern("^ any noun/number", "1) Б8, вторая радость за матч")
_ORDINAL_ENDS_A_SENTENCE = Pattern("^ any.nth stop", "1 такт Б8. Б7 - второй.")
_AFTER_A_DASH = Pattern("dash $", "1 такт Б8. Б7 - второй.")
_WORDS_AFTER_AN_ORDINAL = Pattern(
    "^ any dash/colon/close/stop/comma? !SIGN/number/label", "Первый такт Б8, второй Б7"
)
_AFTER_A_BREAK = Pattern("comma/stop/line/and filler? preposition? $", "1 такт - Б8, 2 - Б7")
_TOLD_IN_THE_THIRD_PERSON = Pattern(
    "^ !SIGN !stop/line* VERB/verb.he/past", "1 такт - Б8\nНа 1 такте Гриф зажмурился"
)
_PLACE_BEFORE_THE_LABEL = Pattern("cell/ring !comma/stop/line/colon/cell/ring* $", "Б8 в первом такте")
_PLACE_AFTER_THE_LABEL = Pattern("^ !comma/stop/line/and* cell/ring", "Б8 1 такт Б7 2 такт")
_LABEL_IN_BRACKETS = Pattern("open preposition? $", "Б8 (1 такт), Б7 (2 такт)")


def settle(tokens: Tokens) -> list[Token]:
    """The tokens, with a `label` before the words of each numbered tact and nowhere else."""
    return _labels_first(_without_story_labels(_with_retelling(tokens) or _with_bare_labels(tokens)))


def _with_retelling(tokens: Tokens) -> list[Token]:
    """Label the tacts of a move that numbers them in digits and then retells them as «в первом такте…».

    Gives nothing for any other move.
    """
    ordinals = (_ORDINAL_LABEL, _BARE_ORDINAL)
    places = {start for _, start, _ in spans(tokens, *ordinals)}
    if not has([tokens[place] for place in places], "label"):
        return []
    result = _with_bare_labels(
        [replace(token, kind="retold") if index in places else token for index, token in enumerate(tokens)]
    )
    listed = [at for _, at, _ in spans(result, "label") if not result[at].fits(_LABEL_IN_WORDS)]
    numbered = {*"".join(result[at].value for at in listed if _orders_follow(result, at))}
    return result if {*"".join(values(result, "retold"))} <= numbered else []


def _orders_follow(tokens: Tokens, index: int) -> bool:
    ahead = tokens[index + 1 : index + 1 + _LOOK_AHEAD_TOKENS]
    return has(ahead, _ORDERS_AHEAD)


def _with_bare_labels(tokens: Tokens) -> list[Token]:
    """Make labels of the numbers without the word «такт» that are next in turn and stand as labels do."""
    result = list(tokens)
    on_own_line = set(values(tokens, _DIGIT_OPENS_A_LINE))
    last: int | None = None
    for index, token in enumerate(tokens):
        due = token.kind in ("number", "last") and _is_due(result, last, index)
        if due and (
            _opens_list(tokens, index) if last is None else _goes_on(tokens, last, index, on_own_line)
        ):
            result[index] = replace(token, kind="label", value=token.value.replace("any", "3"))
        last = index if result[index].kind == "label" else last
    return result


def _is_due(tokens: Tokens, last: int | None, index: int) -> bool:
    """Whether a number is next in turn as a label.

    A tact may be left out only before a number that is plainly no height: «1) Б8 3) Б7».
    """
    number, ahead = tokens[index], tokens[index : index + 4]
    previous = "0" if last is None else tokens[last].value[-1]
    if number.kind == "last" or not previous.isdigit():
        return number.kind == "last" and last is not None
    if int(number.value) == int(previous) + 1 or (last is None and number.value == "0"):
        return True
    if number.form == "in" and number.value == "1":
        return "1" not in "".join(values(tokens[max(index - LONGEST_RUN_TOKENS, 0) : index], "label"))
    plain = has(ahead, _PLAINLY_A_LABEL)
    return (
        previous < number.value <= str(TACTS) and plain and not has(tokens[index - 1 : index], "open/slash")
    )


def _opens_list(tokens: Tokens, index: int) -> bool:
    """Whether a number is the first label, as in «1) Б8» or «Первым — на Б8», and no height as in «Б8/1»."""
    before, here = tokens[max(index - 2, 0) : index + 1], tokens[index : index + 3]
    height = has(before, _HEIGHT_AFTER_A_PLACE)
    if has(here, _COUNT_OF_SOMETHING):
        return False
    bracketed = has(here, _NUMBER_AND_BRACKET) and not has(before, _BRACKET_AND_NUMBER)
    return bracketed or (_orders_follow(tokens, index) and not height)


def _goes_on(tokens: Tokens, last: int, index: int, on_own_line: set[str]) -> bool:
    """Whether a number is the label after the one at `last`."""
    if tokens[index].form != "digit":
        return _ordinal_goes_on(tokens, index)
    before, after = tokens[max(index - 3, 0) : index], tokens[index + 1 : index + 4]
    if not has(after, _WORDS_AFTER_A_DIGIT):
        return False
    if tokens[last].kind == "label":
        return has(before, _AT_A_LINES_START) or (
            has(before, _AFTER_A_BREAK) and has(after, _SIGN_OF_A_LABEL)
        )
    if tokens[index].value in on_own_line and (not last or tokens[last - 1].kind == "line"):
        return has(before, _AT_A_LINES_START)
    return _signs_around(tokens, index) == _signs_around(tokens, last)


def _ordinal_goes_on(tokens: Tokens, index: int) -> bool:
    """Whether an ordinal is a label: «во втором — на Б7», but not «на Б7 на второй» or «второй раз»."""
    before, here = tokens[max(index - 3, 0) : index], tokens[index : index + 4]
    if has(here, _ORDINAL_OF_A_NOUN) and not _orders_follow(tokens, index):
        return False
    trails = has(before, _AFTER_A_DASH) and has(here, _ORDINAL_ENDS_A_SENTENCE)
    leads = has(before, _AFTER_A_BREAK) and has(here, _WORDS_AFTER_AN_ORDINAL)
    return tokens[index].form == "in" or trails or leads


def _signs_around(tokens: Tokens, index: int) -> tuple[bool, list[str]]:
    """How a number is set off: «(1)» gives the same as «(2)», and «1.» the same as «2.»"""
    signs = only(tokens[index + 1 : index + 2], "SIGN")
    return has(tokens[index - 1 : index], "open/preposition"), [sign.kind for sign in signs]


def _without_story_labels(tokens: Tokens) -> list[Token]:
    """Drop the labels that only tell a story.

    «На третьем такте Гриф зажмурился» is description, if tact 3 has its orders elsewhere.
    """
    places = [start for _, start, _ in spans(tokens, "label")]
    ordering = {place for place in places if _orders_follow(tokens, place)}
    ordered = set("".join(tokens[place].value for place in ordering))
    result, seen = list(tokens), set[str]()
    for place in places:
        tacts, ahead = set(tokens[place].value), tokens[place + 1 : place + _LOOK_AHEAD_TOKENS]
        retold = tacts <= seen and has(ahead, _TOLD_IN_THE_THIRD_PERSON)
        if retold or (place not in ordering and (len(ordered) >= TACTS or tacts <= ordered)):
            result[place] = replace(tokens[place], kind="tact")
        seen |= tacts
    return result


def _labels_first(tokens: Tokens) -> list[Token]:
    """Move labels before their orders: «Б8 в первом такте» becomes «в первом такте Б8»."""
    places = [start for _, start, _ in spans(tokens, "label")]
    if not places or not _trails(tokens[: places[0]], tokens[places[0] + 1 :]):
        return list(tokens)
    starts = [max((end for _, _, end in spans(tokens[: places[0]], "stop/line")), default=0)]
    for place, following in pairwise(places):
        between = tokens[place + 1 : following]
        end = next((end for _, _, end in spans(between, "stop/line")), None)
        trails = _trails(between, tokens[following + 1 : following + _LOOK_AHEAD_TOKENS])
        starts.append(place + 1 + (end or (0 if trails else len(between))))
    runs = zip(starts, places, [*starts[1:], len(tokens)], strict=True)
    moved = [[tokens[place], *tokens[start:place], *tokens[place + 1 : end]] for start, place, end in runs]
    return [*tokens[: starts[0]], *joined(moved)]


def _trails(before: Tokens, after: Tokens) -> bool:
    """Whether the orders of a label's own clause stand before it."""
    if not has(before, _PLACE_BEFORE_THE_LABEL):
        return False
    return has(before, _LABEL_IN_BRACKETS) or not has(after, _PLACE_AFTER_THE_LABEL)
