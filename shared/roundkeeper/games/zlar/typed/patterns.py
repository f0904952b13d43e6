"""Patterns: regular expressions over words, by which the reader's stages ask about a text.

Each term of a pattern stands for one token:

    cell            of that kind            fly.me          in that form
    cell/ring       of either kind          cell@from       after that preposition (`@none`: after none)
    ball=zlar       with that value         'кроме|без'     written so, in small letters
    !cell           any token but that      any             any token

Features combine in the order `kind=value'word'.form@preposition`; `kinds.py` lists them. Between the terms
stand `( | ) ? * + ^ $` as usual. Square brackets cut the whole pattern in three: what comes before, the part
that counts, and what follows.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from roundkeeper.games.zlar.typed.kinds import FORMS, ungrouped, values_by_kind

LONGEST_RUN_TOKENS = 60
"""The most that `*` and `+` stand for, which keeps a search linear in the text's length."""

_BEGIN, _END = "\x10", "\x11"
"""They begin a token and end each of its features. `text.tidy` has removed any that were typed."""
_FEATURE = f"[^{_BEGIN}{_END}]*"
_TOKEN = f"{_BEGIN}[^{_BEGIN}]*+"
_NAMES = r"\w+(?:/\w+)*"
_PIECE = re.compile(
    rf"(?=!?[\w'])(?P<negated>!)?(?P<kind>{_NAMES})?(?:=(?P<value>{_NAMES}))?(?:'(?P<word>[^']+)')?"
    rf"(?:\.(?P<form>{_NAMES}))?(?:@(?P<preposition>{_NAMES}))?(?![\w'!])|(?P<sign>.)"
)
_SIGNS = {sign: sign for sign in "|)?^$"} | {
    " ": "",
    "(": "(?:",
    "*": f"{{0,{LONGEST_RUN_TOKENS}}}",
    "+": f"{{1,{LONGEST_RUN_TOKENS}}}",
}


class PatternError(ValueError):
    """A mistake in a pattern, which would otherwise only make it find nothing."""


@dataclass(frozen=True)
class Pattern:
    """A pattern whose terms are checked when it is made."""

    source: str
    example: str
    """A post in which the reader finds the pattern. A test reads each."""

    def __post_init__(self) -> None:
        _translated(self.source)


Sought = Pattern | str
"""A pattern, or only a choice of kinds such as `cell/ring` or `!SIGN`, which needs no name."""


def encoded(*features: str) -> str:
    """A token as patterns see it, from its kind, value, word, form and preposition."""
    return _BEGIN + "".join(feature + _END for feature in features)


@cache
def compiled(*sought: Sought) -> re.Pattern[str]:
    """A regular expression for encoded tokens. Group N is the part that counts of the Nth pattern."""
    for kinds in sought:
        if isinstance(kinds, str) and not re.fullmatch(f"!?{_NAMES}", kinds):
            raise PatternError(f"{kinds!r} is more than a choice of kinds: make it a Pattern with an example")
    return re.compile("|".join(_translated(one if isinstance(one, str) else one.source) for one in sought))


def _translated(source: str) -> str:
    parts, brackets, depth = [""], "", 0
    for piece in _PIECE.finditer(source):
        sign = piece["sign"]
        depth += (sign == "(") - (sign == ")")
        if depth < 0 or sign not in (None, *_SIGNS, *("" if depth else "[]")):
            raise PatternError(f"{source!r} has a stray {sign!r}")
        if sign in ("[", "]"):
            parts, brackets = [*parts, ""], brackets + sign
        else:
            parts[-1] += _SIGNS[sign] if sign else _term(piece)
    if depth or brackets not in ("", "[]"):
        raise PatternError(f"{source!r} has brackets that do not pair")
    return "(?:{})({})(?={})".format(*(parts if brackets else ["", *parts, ""]))


def _term(term: re.Match[str]) -> str:
    if term[0] == "any":
        return f"(?:{_TOKEN})"
    known = values_by_kind()
    kinds = ungrouped(term["kind"]) if term["kind"] not in (None, "any") else []

    def choice(feature: str, names: list[str], allowed: Collection[str]) -> str:
        if unknown := [name for name in names if name not in allowed]:
            raise PatternError(f"{term.string!r} names the unknown {feature} {unknown[0]!r}")
        return f"(?:{'|'.join(names)})" if names else _FEATURE

    def named(feature: str, allowed: Collection[str]) -> str:
        return choice(feature, term[feature].split("/") if term[feature] else [], allowed)

    token = encoded(
        choice("kind", kinds, known),
        named("value", {value for kind in kinds or known for value in known[kind]}),
        _word(term["word"]) if term["word"] else _FEATURE,
        named("form", FORMS),
        named("preposition", {*known["preposition"], "none"}),
    )
    return f"(?:(?!{token}){_TOKEN})" if term["negated"] else f"(?:{token})"


def _word(word: str) -> str:
    if re.search("[A-ZА-ЯЁё]", word):
        raise PatternError(f"{word!r} can match no word: they are in small letters, with е for ё")
    return f"(?:{word.replace('.*', _FEATURE).replace('(', '(?:')})"
