"""The faces of the forum's dice, as players write them: `d6 = 5`, «2 (1d6)», «выпало 5», «уворот: 3»."""

import re

from roundkeeper.games.snowball.reader.prose import Deed
from roundkeeper.games.snowball.rules.model import ATTACK_DIE, DODGE_DIE

_NUMERALS = (
    "один|единиц",
    "два|двойк",
    "три|тройк",
    "четыре|четв[её]рк",
    "пять|пят[её]рк",
    "шесть|шест[её]рк",
)
_RESULT = r"выпа[лд]\w{0,4}|результат\w?(?: броска)?|показал"
ROLL = re.compile(
    r"\[dice=[\d-]+(?::(?P<tagged>\d{1,3}))?[\d:+-]*"
    rf"|(?:(?:{_RESULT}):? )?\b(?P<first>\d) ?(?:на |\((?=1?[dдк]\d\)))1?[dдк](?P<of>\d{{1,3}})\)?"
    rf"|(?:(?:{_RESULT}):? |(?:бросок )?(?:куб|кост|дайс)\w* )?"
    rf"(?:(?:\b1?[dдк]|\bс (?=\d+ гран))(?P<sides>\d{{1,3}})(?: гран\w+)?(?!\d)"
    rf"|{_RESULT}|кубик\w?|дайс\w?|🎲)"
    rf"(?:\([^\d()]{{1,30}}\)|[\s=:()\]—–→>,-]|{_RESULT}|на атаку|на уворот){{0,8}}"
    rf"(?P<face>\d{{1,3}}(?![\ddдк]| ?(?:с[ма]|куб|гран))|(?:{'|'.join(_NUMERALS)})[аиу]?\b)"
    r"(?P<more> ?(?:[-−+=,/]|и) ?\d(?![dдк.)]| ?\(| на ))?"
    r"|(?:(?<=атака)|(?<=(?P<dodge>уворот))|(?<=(?P<evasion>уклонение))|\bсила(?: броска)?)"
    r"[ :=(—–-]{1,4}(?P<labelled>\d{1,3})\b(?![dдк]| ?[-+/] ?\d)",
    re.IGNORECASE,
)
UNREAD = re.compile(r"(?i)\b\d*[dд]\d+\b|\[/?(?:dice|roll)|🎲|[⚀-⚅]|\d гран\w*|гранник|результат\w* броск\w*")
"""What is left of a roll that was not read."""
HINT = re.compile(
    r"(?im)\b(?:куб(?:ик\w*)?|дайс\w*|выпал[аои]?)\b"
    r"|(?<!раунд )(?<!круг )(?<!ход )(?<!действие )(?<!^)\b[1-6]\b(?![.)] ?\w| ?хп)|\([1-6]\)"
)
"""What may be a roll beside an order, though in a story it would not."""
_SIDES = {"attack_die": ATTACK_DIE, "dodge_die": DODGE_DIE}


def field_of(roll: re.Match[str]) -> str | None:
    """The post's field for the die that the roll names: "" if it names none, and None for a strange one."""
    if sides := roll["of"] or roll["sides"] or roll["tagged"]:
        return next((field for field, most in _SIDES.items() if most == int(sides)), None)
    return "dodge_die" if roll["dodge"] or roll["evasion"] else "attack_die" if roll["labelled"] else ""


def read_faces(rolls: list[re.Match[str]], deeds: list[Deed]) -> tuple[dict[str, int], list[str]]:
    """The post's fields, and the words of each roll that is not sure."""
    faces: dict[str, int] = {}
    unsure, guessed, kinds = [], [], {deed.part == "dodge" for deed in deeds}
    for roll in rolls:
        written = roll["first"] or roll["face"] or roll["labelled"] or "0"
        numerals = (face for face, one in enumerate(_NUMERALS, 1) if re.match(one, written, re.IGNORECASE))
        face, field = next(numerals, 0) or int(written), field_of(roll)
        if field == "":
            # A face with no die named goes with the action before it. That is sure if there is no other.
            last = ([deed for deed in deeds if deed.clause[0].start < roll.start()] or deeds[:1])[-1:]
            is_dodge = last and last[0].part == "dodge" and (face <= DODGE_DIE or kinds == {True})
            field = "dodge_die" if is_dodge else "attack_die"
            guessed += [roll[0]] if len(kinds) != 1 and face <= DODGE_DIE else []
        if (
            not field
            or not 1 <= face <= _SIDES[field]
            or faces.setdefault(field, face) != face
            or roll["more"]
        ):
            unsure.append(roll[0].strip())
    # A face after the throw and another after the dodge confirm each other.
    return faces, unsure + (guessed if len(faces) < len(_SIDES) else [])
