"""How people's text and nicks are tidied, counted and compared."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import filterfalse, groupby, product
from typing import Literal

_LINE_BREAKS = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
# Control characters, direction overrides, the BOM and the two code points that XML forbids.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")
# Combining marks are outside these two ranges, which hold the Latin and Cyrillic letters.
_MAYBE_MANY_MARKS = re.compile("[^\x00-\u02ff\u0400-\u045f]{32,}")
EMOJI_STYLE = "\ufe0f"
LONGEST_NAME = 1000


def normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """The text in a Unicode normal form.

    Python orders a run of combining marks in quadratic time, so a long run is put in order beforehand.
    """
    decomposed: Literal["NFD", "NFKD"] = "NFD" if form == "NFC" else "NFKD"

    def in_order(run: re.Match[str]) -> str:
        signs = "".join(unicodedata.normalize(decomposed, sign) for sign in run[0])
        groups = groupby(signs, key=lambda sign: unicodedata.combining(sign) > 0)
        return "".join("".join(sorted(group, key=unicodedata.combining)) for _, group in groups)

    return unicodedata.normalize(form, _MAYBE_MANY_MARKS.sub(in_order, text))


def tidy(text: str) -> str:
    """The text as it is stored: NFC, one kind of line break, nothing unprintable, the ends trimmed."""
    return normalized("NFC", _UNPRINTABLE.sub("", _LINE_BREAKS.sub("\n", text))).strip()


def one_line(text: str) -> str:
    return " ".join(tidy(text).split())


def counted_length(text: str) -> int:
    """Characters as the rules count them: code points of the tidy text, without U+FE0F."""
    return len(tidy(text).replace(EMOJI_STYLE, "").strip())


def _is_ignorable(sign: str) -> bool:
    """Unicode's Default_Ignorable_Code_Point. Its library is slow to import, and most names never need it."""
    if unicodedata.category(sign) not in ("Cf", "Cn", "Lo", "Mn"):
        return False
    import regex

    return regex.match(r"\p{Default_Ignorable_Code_Point}", sign) is not None


def visible_signs(text: str) -> str:
    return "".join(filterfalse(_is_ignorable, text))


def _caseless(name: str) -> str:
    plain = normalized("NFKC", normalized("NFKC", name).casefold())
    return "".join(
        sign
        for sign in plain
        if not sign.isspace() and sign not in "\ufe0e\ufe0f" and unicodedata.category(sign) != "Cf"
    )


def fold(name: str) -> str:
    """What is left of a name when letter case, spacing, invisible signs and Unicode form are set aside.

    What is far too long for a name is left as it is, and so equals no name.
    """
    return name if len(name) > LONGEST_NAME else _folded(name)


@lru_cache(maxsize=1024)
def _folded(name: str) -> str:
    """The work of `fold`, cached: the same few nicks and cells are folded many times in each request."""
    return normalized("NFKC", visible_signs(_caseless(name)))


def find_name(names: Sequence[str], wanted: str) -> int | None:
    """The index of the name that `wanted` means, with or without an @, or None if it means none or several.

    The strictest comparison that finds a name decides, since a stored match may hold nicks that differ only
    in invisible signs.
    """
    if wanted in names:
        return names.index(wanted)
    if len(wanted) > LONGEST_NAME:
        return None
    comparisons: list[Callable[[str], str]] = [str, _caseless, fold]
    for typed, same in product((wanted, wanted.strip().removeprefix("@")), comparisons):
        key = same(typed)
        if key and (found := [index for index, name in enumerate(names) if same(name) == key]):
            return found[0] if len(found) == 1 else None
    return None
