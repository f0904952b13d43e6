"""What a Russian word may be. The dictionary takes over 20 MB of memory, so it is imported late."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, lru_cache

from pymorphy3 import MorphAnalyzer

_RUSSIAN_WORD = re.compile("[а-яё][а-яё-]{0,30}", re.IGNORECASE)
REMEMBERED_WORDS = 2048


@dataclass(frozen=True)
class Parse:
    lemma: str
    """The dictionary form, with «е» for «ё»."""
    tags: frozenset[str]
    """OpenCorpora's grammemes, such as VERB, 1per, past, femn and accs."""


@cache
def _analyzer() -> MorphAnalyzer:
    return MorphAnalyzer()


@lru_cache(REMEMBERED_WORDS)
def parses(word: str) -> tuple[Parse, ...]:
    """The ways to read a word, likeliest first. There is always one: UNKN for what is no Russian word."""
    if not _RUSSIAN_WORD.fullmatch(word):
        return (Parse(word.casefold(), frozenset(["UNKN"])),)
    found = _analyzer().parse(word)
    return tuple(Parse(one.normal_form.replace("ё", "е"), frozenset(one.tag.grammemes)) for one in found)


def in_dictionary(word: str) -> bool:
    """Whether the dictionary has the word. `parses` guesses at any other from its ending."""
    return bool(_analyzer().word_is_known(word))


@dataclass(frozen=True)
class Declension:
    tags: frozenset[str]
    forms: tuple[str, ...]


def declensions(word: str, cases: Collection[str]) -> list[Declension]:
    """The word in these cases, for each singular noun that the dictionary has it as. Nothing is guessed."""
    found = []
    for one in _analyzer().parse(word) if in_dictionary(word.lower()) else ():
        if {"NOUN", "sing", "nomn"} <= one.tag.grammemes:
            forms = (one.inflect({case, "sing"}) or one for case in cases)
            found.append(Declension(frozenset(one.tag.grammemes), tuple(form.word for form in forms)))
    return found
