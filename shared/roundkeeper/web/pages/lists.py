"""A pasted list, cut into its lines and their pieces: without markup, numbers and bullets."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from roundkeeper.text import one_line, tidy
from roundkeeper.web.pages.forms import FormRefused

LONGEST = 5000
_TAGS = re.compile(r"\[/?(?:[biu]|list|color|size|font|url|quote)(?:=[^\]\n]{0,200})?\]", re.IGNORECASE)
# As VK writes them: [id123|Ann] and @id123 (Ann).
_MENTION = re.compile(r"\[(?:(?:id|club)\d+|https?://[^|\]\s]+)\|([^\]\n]+)\]|[@*]id\d+ ?\(([^()\n]+)\)")
_STRUCK = re.compile(r"\[/?(?:s|strike|del)\]|~~|[❌✖✗✘⛔🚫]\ufe0f?", re.IGNORECASE)
_LONG_GAP = re.compile(r"[^\S\n]{2,}")
_PIECE = re.compile(r'(?:«[^«»]*»|“[^“”]*”|"[^"]*"|\((?:«[^«»]*»|[^()«])*\)|[^,;])+')
_NUMBER = re.compile(r"[№#]?([0-9]{1,3})(?!-а?я\s)(\s*[.):–—-](?![0-9])\s*|\s+)")
_SURE_NUMBER = re.compile(r"(?:[0-9]{1,3}\s*[.)](?:\s+|$)|(?:[0-9]\ufe0f?\u20e3|[🔟①-⑳❶-❿])+[.)]?\s*)")
_NEXT_NUMBER = re.compile(r"\s(?=[0-9]{1,3}[.)]\s*[^\s0-9])")
_PLAIN = re.compile(r"[\w .-]+")
_TICK = re.compile("[✅✔✓☑]\ufe0f?$")
_BULLET = re.compile(r"[•·▪●►✅✔✓☑]\ufe0f?\s*|[-–—*+>](?:\s+|$)")
_LEADING_SIGN = re.compile(r"[^\w\s«“\"(\[№#]{1,4}\s*")


@dataclass
class Line:
    typed: str
    text: str
    """Without its number or bullet."""
    is_item: bool
    """Whether it had one."""
    is_struck: bool = False

    @property
    def number(self) -> int | None:
        """The number with which it was typed, whether or not that is its place in a list."""
        found = _NUMBER.match(self.typed if self.is_item else self.text)
        return int(found[1]) if found else None

    @property
    def pieces(self) -> list[str]:
        return pieces_of(self.text)


def pieces_of(text: str) -> list[str]:
    """The parts between commas or semicolons that stand outside quotation marks and brackets."""
    return [piece.strip() for piece in _PIECE.findall(text) if piece.strip()]


def read_names(text: str) -> list[str]:
    """A player's other names, as they are typed into one field."""
    return [name[1:-1] if is_quoted(name) else name for name in pieces_of(one_line(text))]


def write_names(names: Sequence[str]) -> str:
    return ", ".join(name if _PLAIN.fullmatch(name) else quoted(name) for name in names)


def quoted(text: str) -> str:
    return f'"{text}"' if "»" in text else f"«{text}»"


def is_quoted(text: str) -> bool:
    return len(text) > 2 and text[0] + text[-1] in ("«»", "“”", '""')


def read_lines(text: str) -> list[Line]:
    if len(text) > LONGEST:
        raise FormRefused("setup.too_long", "bad_roster", limit=LONGEST)
    lines = list(map(_line, _parts(text)))
    _strip_common_sign([line for line in lines if not line.is_item and not line.text.endswith(":")])
    _strip_counting_numbers([line for line in lines if line.number is not None and line.text[-1:] != ":"])
    _strip_full_stops(lines)
    return lines


def _parts(text: str) -> Iterator[str]:
    plain = _MENTION.sub(lambda found: found[1] or found[2], _TAGS.sub("", text))
    plain = _LONG_GAP.sub(lambda gap: "\t" if "\t" in gap[0] else " ", tidy(plain))
    for line in filter(None, map(str.strip, plain.replace("[*]", "\n• ").splitlines())):
        yield from _NEXT_NUMBER.split(line) if _NUMBER.match(line) else [line]


def _line(typed: str) -> Line:
    whole = text = _STRUCK.sub("", typed).strip()
    for mark in (_BULLET, _SURE_NUMBER, _BULLET):
        text = text[found.end() :] if (found := mark.match(text)) else text
    return Line(typed, _TICK.sub("", text).strip(), is_item=text != whole, is_struck=whole != typed.strip())


def _strip_common_sign(lines: Sequence[Line]) -> None:
    """Strip leading signs as bullets if most lines begin alike.

    A nick too may begin with a dash or an emoji.
    """
    found = [(line, _LEADING_SIGN.match(line.text)) for line in lines]
    signed = [(line, sign[0]) for line, sign in found if sign and not line.text.endswith(sign[0].strip())]
    are_alike = len({sign for _, sign in signed}) == 1 or all(sign[-1].isspace() for _, sign in signed)
    if are_alike and len(signed) >= max(2, len(lines) / 2):
        for line, sign in signed:
            line.text, line.is_item = line.text.removeprefix(sign), sign != "@"


def _strip_counting_numbers(lines: Sequence[Line]) -> None:
    """Strip the number from `2 Ann` or `2.Ann`, if it counts on from the line before, or on to the next."""
    for pair in pairwise(lines):
        if pair[1].number == (pair[0].number or 0) + 1:
            for line in pair:
                if not line.is_item and (found := _NUMBER.match(line.text)):
                    line.text, line.is_item = line.text[found.end() :], True


def _strip_full_stops(lines: Sequence[Line]) -> None:
    """Strip the full stop from a row of nicks, and from the end of a list with commas."""
    goes_on = False
    for line in lines:
        if goes_on or len(line.pieces) > 1:
            line.text = re.sub(r"(?<=[^.])\.$", "", line.text)
        goes_on = line.text.endswith((",", ";"))
