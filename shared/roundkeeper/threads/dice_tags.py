"""The dice of mybb.ru: `[dice=…]` tags, and the boxes that a page's script draws in their place.

A tag holds each face times a multiplier that is the forum's own.
"""

import re
from collections.abc import Sequence

# `[dice=5965-2386-2:6]` is two dice of six sides; a bonus and a comment may follow. Old scripts end in `-26`.
_TAG = re.compile(
    r"\[dice=(?P<faces>(?:[0-9]{1,9}-){1,20})(?P<count>[0-9]{1,2}(?=:)|[0-9]):?(?P<sides>[0-9]{1,3})"
    r"(?::(?P<bonus>[-+]?[0-9]{0,4})(?::(?P<comment>[^\]\n]{0,200}))?)?\]",
    re.IGNORECASE,
)
_BOX = re.compile(
    r"^(?:[^\n.!?]{0,40} )?(?:кинул|бросил|бросает|брошен)\S* 1 куб\w* с (?P<sides>\d{1,3}) гран\w+[.,]?"
    r"(?: моделируя событие:\s?(?P<comment>.{0,200}))?"
    r"\n+Результат\w*(?: броска)?: ?(?:\(\d+\) ?= ?)?(?P<face>\d{1,3})$",
    re.IGNORECASE | re.MULTILINE,
)


def boxes_as_lines(text: str) -> str:
    """The text with the words of each box of one die cut to a line such as «d6 = 5»."""
    return _BOX.sub(lambda box: _line(box["comment"], int(box["sides"]), [int(box["face"])]), text)


def _line(comment: str | None, sides: int, faces: Sequence[int]) -> str:
    roll = ", ".join(f"d{sides} = {face}" for face in faces)
    return f"{comment.strip()}: {roll}" if comment and comment.strip() else roll


def has_tag(text: str) -> bool:
    return bool(_TAG.search(text))


def multiplier_of(text: str, faces: Sequence[tuple[int, int]]) -> int | None:
    """The multiplier by which the text's tags show these `(sides, face)`, if there is just one."""
    dice = [(int(tag["sides"]), number) for tag in _TAG.finditer(text) for number in _numbers(tag)]
    fits = [{n // face for of, n in dice if of == sides and not n % face} for sides, face in faces]
    found = [one for one in set.intersection(*fits or [set()]) if not has_tag(shown(text, one))]
    return found.pop() if len(found) == 1 else None


def multiplier_by_first(text: str, face: int) -> int | None:
    """The multiplier by which the text's first die shows this face, if there is one."""
    tag = _TAG.search(text)
    multiplier = _numbers(tag)[0] // face if tag and face > 0 and not _numbers(tag)[0] % face else None
    return None if not tag or has_tag(shown(tag[0], multiplier)) else multiplier


def shown(text: str, multiplier: int | None) -> str:
    """The text with each tag as a line such as «Атака в Глеба: d6 = 5». A tag that does not fit is left."""

    def as_line(tag: re.Match[str]) -> str:
        numbers, sides = _numbers(tag), int(tag["sides"])
        faces = [number // multiplier for number in numbers if multiplier and not number % multiplier]
        if len(faces) != len(numbers) or not all(1 <= face <= sides for face in faces):
            return tag[0]
        before = "\n" if text[tag.start() - 1 : tag.start()].strip("\n") else ""
        after = "\n" if text[tag.end() : tag.end() + 1].strip("\n[") else ""
        return before + _line(tag["comment"], sides, faces) + after

    return _TAG.sub(as_line, text)


def _numbers(tag: re.Match[str]) -> list[int]:
    return [int(number) for number in tag["faces"].split("-")[:-1]]
