"""The short names under the pieces on the map, made as a person would shorten a nick."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain, count, groupby, pairwise

from roundkeeper.games.lettering import drawable

LONGEST = 7
VOWELS = frozenset("аеёиоуыэюяьъйіїєaeiouy")
FILLERS = frozenset({"the", "von", "van", "der", "mrs", "miss", "xxx", "фон", "ван", "мисс", "сэр"})
_TAG = re.compile(r"\[.*?\]|\(.*?\)|<.*?>|\{.*?\}")
"""A rank or a clan, which is not the name: `[ADM] Вася`."""


@lru_cache(maxsize=64)
def short_names(nicks: tuple[str, ...]) -> Mapping[str, str]:
    """Each nick's short name: one that fits no other nick as well, or else its start and end: `Алекс-а`."""
    spelled = {nick: drawable(nick) for nick in nicks}
    options = {nick: _options(spelled[nick]) for nick in nicks}
    wanted = Counter(name for own in options.values() for name in set(map(str.lower, own)))

    def choices(nick: str) -> Iterable[str]:
        clear = [name for name in options[nick] if wanted[name.lower()] == 1 or name == nick]
        start = _cut(_main_words(spelled[nick])[0], LONGEST - 1).rstrip(".")[: LONGEST - 2]
        return chain(clear, (f"{start}-{end}"[-LONGEST:] for end in _ends(spelled[nick][len(start) :])))

    return _first_free({nick: choices(nick) for nick in nicks})


@lru_cache(maxsize=64)
def three_letters(nicks: tuple[str, ...]) -> Mapping[str, str]:
    """By nick, the start of its short name, for a cell that two share."""
    names = {nick: re.sub(r"[\W_]", "", name) or name for nick, name in short_names(nicks).items()}
    starts = Counter(name[:3].lower() for name in names.values())

    def choices(name: str) -> Iterable[str]:
        is_clear = starts[name[:3].lower()] == 1 or len(name) <= 3
        return chain([name[:3]] * is_clear, (name[: 3 - len(end)] + end for end in _ends(name[2:])))

    return _first_free({nick: choices(name) for nick, name in names.items()})


def _first_free(choices: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Give each nick the first of its choices that is free. Shorter nicks choose first."""
    names: dict[str, str] = {}
    for nick in sorted(choices, key=len):
        taken = set(map(str.lower, names.values()))
        names[nick] = next(name for name in choices[nick] if name.lower() not in taken)
    return names


def _ends(rest: str) -> Iterable[str]:
    """What tells apart names that start alike: a last letter, and when those run out a number."""
    return chain(filter(str.isalnum, reversed(rest)), map(str, count(1)))


def _options(nick: str) -> list[str]:
    """Best first: the whole nick, one whole word, a word with an initial, and a word cut short."""
    words = _main_words(nick)
    initials = [
        f"{words[0]} {word[0]}." for word in _words(nick) if word != words[0] and word.lower() not in FILLERS
    ]
    whole = [re.sub(r"^[\W_]+|[\W_]+$", "", nick) or nick, *words, *initials, nick]
    return [name for name in whole if len(name) <= LONGEST] + [_cut(word, LONGEST) for word in words]


def _main_words(nick: str) -> list[str]:
    words = _words(_TAG.sub(" ", nick)) or _words(nick)
    return [word for word in words if len(word) > 2 and word.lower() not in FILLERS] or words or [nick]


def _words(nick: str) -> list[str]:
    """Its runs of letters, also cut where a capital follows a small letter."""
    spaced = "".join(" " * (last.islower() and sign.isupper()) + sign for last, sign in pairwise(" " + nick))
    return ["".join(run) for is_letter, run in groupby(spaced, str.isalpha) if is_letter]


def _cut(word: str, length: int) -> str:
    """Shorten a word that is too long, to end on a consonant and a full stop: `Екатер.`"""
    if len(word) <= length:
        return word
    ends = [end for end in range(3, length) if word[end - 1].lower() not in VOWELS]
    before_a_vowel = [end for end in ends if word[end].lower() in VOWELS]
    return word[: (before_a_vowel or ends or [length - 1])[-1]] + "."
