"""Finds players in Russian prose: «в Глеба», «Морозову», «@Vesna», «Весну», «Gleb», «Дашку».

Nicks are invented words that no dictionary has, so they are declined by their endings.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache

from roundkeeper.text import normalized

Cases = frozenset[str]
"""Some of nom, gen, dat, acc, ins and loc."""
ANY_CASE = frozenset(["nom", "gen", "dat", "acc", "ins", "loc"])
SHORTEST_PART_LETTERS = 3

# How a name ends, and what takes the place of that ending in each case. The first row that fits is used.
_DECLENSIONS = {
    "[ая]я": "ой,ей:gen,dat,ins,loc ую,юю,аю:acc аи:gen ае:dat,loc аей:ins",
    "(?<=[оеи][вн])а": "ы:gen е:dat,loc у:acc ой:gen,dat,ins,loc",
    "[ая]": "ы,и:gen е,и:dat,loc у,ю:acc ой,ей:ins",
    "[ыои]й": "ого,его,ия,оя:gen,acc ому,ему,ию,ою:dat ым,им,ием,оем:ins ом,ем,ии:loc",
    "[ьй]": "я:gen,acc ю:dat ем,ью:ins е:loc и:gen,dat,loc ь:acc",
    "(?<=[^аеиоуыэю])": "а:gen,acc у:dat ом,ем,ым:ins е:loc",
    "[ое]": "а:gen у:dat ом,ем:ins",
}
_PET_ENDINGS = ("ка", "ька", "ечка", "очка", "енька", "уля", "юша", "ушка", "юшка", "ик", "чик")
_POSSESSIVE_ENDINGS = ("ин", "иного", "иным", "иной", "иных")
_LATIN = dict(zip("abcdefghijklmnopqrstuvwyz", "абкдефгхийклмнопкрстуввиз", strict=True)) | {
    "shch": "щ", "sch": "щ", "sh": "ш", "ch": "ч", "zh": "ж", "kh": "х", "ph": "ф", "th": "т", "ck": "к",
    "ya": "я", "yu": "ю", "yo": "е", "ye": "е", "ee": "и", "oo": "у", "ay": "ай", "ey": "ей", "oy": "ой",
    "iy": "ий", "ce": "се", "ci": "си", "qu": "кв", "x": "кс",
}  # fmt: skip
_LATIN_LETTERS = re.compile("|".join(sorted(_LATIN, key=len, reverse=True)))
_ALIKE = str.maketrans({"я": "а", "ю": "у", "э": "е", "ы": "и", "й": "и", "ц": "тс", "ь": "", "ъ": ""})
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?|\d+")
_HUMP = re.compile("(?<=[a-zа-яё])(?=[A-ZА-ЯЁ])")
_INSIDE_A_NAME = re.compile(r"[ _.\-]{0,2}")


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    """Its place in the text, with the `@` if it has one."""
    nicks: Mapping[str, Cases]
    """Who may be meant, with the cases that the words would be in. Those who are named in full come first."""
    loose: bool
    """It is a pet name, a possessive, or a part of a nick in small letters, which may be an ordinary word."""


@dataclass(frozen=True)
class _Form:
    """One way to write some of a nick's words."""

    nick: str
    parts: frozenset[str]
    cases: Cases
    pet: bool = False


class Names:
    """The players of a match, each known by their nick and by any `other` names, which are given by nick."""

    def __init__(self, nicks: Iterable[str], other: Mapping[str, Sequence[str]] | None = None) -> None:
        self._wholes: dict[str, set[frozenset[str]]] = defaultdict(set)
        self._written: dict[str, list[_Form]] = defaultdict(list)
        self._heard: dict[tuple[bool, str], list[_Form]] = defaultdict(list)
        self._sounds: dict[str, list[str]] = defaultdict(list)
        nicks = list(nicks)
        taken = set(map(_plain, nicks))
        for nick in nicks:
            # A name that is another player's nick means that player.
            own = [name for name in (other or {}).get(nick, ()) if _plain(name) not in taken]
            for name in (nick, *own):
                words = _WORD.findall(_HUMP.sub(" ", name))
                self._wholes[nick].add(frozenset(map(_plain, words)))
                for word in words:
                    self._sounds[_sound(cyrillic(_plain(word)))].append(nick)
                for word in {*_WORD.findall(name), *words}:
                    self._learn(nick, word)

    def find(self, text: str) -> list[Mention]:
        """Every mention, in the order of the text."""
        words = list(_WORD.finditer(text))
        mentions, first = [], 0
        while first < len(words):
            forms, last = self._forms_of(words[first][0]), first
            while longer := self._continued(forms, text, words[last : last + 2]):
                forms, last = longer, last + 1
            if mention := self._mention(forms, text, words[first].start(), words[last].end()):
                mentions.append(mention)
            first = last + 1
        return mentions

    def resembling(self, word: str) -> list[str]:
        """The nicks with a word that sounds most like this one, as a guess: «Федю», «Рейвен», a misprint."""
        sound = _sound(cyrillic(_plain(word)))
        nearest = get_close_matches(sound, self._sounds, n=1, cutoff=0.55)
        # A short form keeps only a few letters: «Ксюшу», «Улю», «Катю».
        nearest = nearest or [one for one in self._sounds if one[:2] == sound[:2] or sound[:3] in one]
        return list(dict.fromkeys(self._sounds[nearest[0]])) if nearest else []

    def _learn(self, nick: str, word: str) -> None:
        parts, name = frozenset(map(_plain, _HUMP.split(word))), _plain(word)
        if name.isascii():
            self._written[name].append(_Form(nick, parts, ANY_CASE))
        if name.isdecimal():
            return
        for spelling, sound, cases, pet in _sounded_spellings(name):
            self._written[spelling].append(form := _Form(nick, parts, cases, pet))
            if len(name) >= SHORTEST_PART_LETTERS:
                self._heard[name.isascii(), sound].append(form)
        if re.fullmatch("[^aeiouy]+a[^aeiouy]+", name):
            # Jack may be «Джек», and Sam «Сэм».
            for spelling, cases in _declined(cyrillic(name.replace("a", "e"))):
                self._heard[True, _sound(spelling)].append(_Form(nick, parts, cases, pet=True))

    def _forms_of(self, written: str) -> list[_Form]:
        """The forms of nicks that a word may be.

        A word in the other alphabet is matched by its sound, and in Latin letters it shows no case.
        """
        word = re.sub("(?<=[a-z]{3})[а-я]{1,2}$", "", _plain(written))
        latin = bool(re.search("[a-z]", word))
        forms = self._written.get(word) or self._heard.get((not latin, _sound(cyrillic(word))), [])
        forms = [form for form in forms if not form.pet] or forms
        return [_Form(form.nick, form.parts, ANY_CASE, form.pet) for form in forms] if latin else forms

    def _continued(self, forms: list[_Form], text: str, pair: list[re.Match[str]]) -> list[_Form]:
        """The forms that the second word of the pair goes on with, as «Морозова» does with «Глеба»."""
        if len(pair) < 2 or not forms or not _INSIDE_A_NAME.fullmatch(text, pair[0].end(), pair[1].start()):
            return []
        if " " in text[pair[0].end() : pair[1].start()] and any(_is_preposition(word[0]) for word in pair):
            return []
        return [
            _Form(one.nick, one.parts | two.parts, _agreed(one.cases, two.cases), one.pet and two.pet)
            for two in self._forms_of(pair[1][0])
            for one in forms
            if one.nick == two.nick and not one.parts & two.parts
        ]

    def _mention(self, forms: list[_Form], text: str, start: int, end: int) -> Mention | None:
        whole = [form for form in forms if any(one and one <= form.parts for one in self._wholes[form.nick])]
        telling = sum(sign.isalpha() for sign in text[start:end]) >= SHORTEST_PART_LETTERS
        nicks: dict[str, Cases] = {}
        for form in [*whole, *forms] if telling else whole:
            nicks[form.nick] = nicks.get(form.nick, frozenset()) | form.cases
        tagged = text[start - 1 : start] == "@"
        loose = all(form.pet for form in forms) or not (whole or tagged or text[start].isupper())
        return Mention(start - tagged, end, nicks, loose) if nicks else None


def _is_preposition(word: str) -> bool:
    """Whether the word is a one-letter preposition: in «в Глеба», «в» is no part of the nick «Глеб В»."""
    return word in ("в", "к", "с", "у", "о")


def _agreed(one: Cases, two: Cases) -> Cases:
    """The cases of a name of two words, one of which may stay undeclined, as in «Дашу Шмидт»."""
    return one & two or (one | two) - {"nom"}


@lru_cache(64)
def _sounded_spellings(name: str) -> list[tuple[str, str, Cases, bool]]:
    """A name's `_spellings`, each with its sound. Cached, since a thread's posts share one roster."""
    return [(form, _sound(form), cases, pet) for form, cases, pet in _spellings(cyrillic(name))]


def _spellings(name: str) -> Iterator[tuple[str, Cases, bool]]:
    """Each form of a name, with its cases and whether it is a pet name."""
    yield from ((form, cases, False) for form, cases in _declined(name))
    if len(name) >= SHORTEST_PART_LETTERS:
        pets = (name.rstrip("аяьй") + ending for ending in _PET_ENDINGS)
        yield from ((form, cases, True) for pet in pets for form, cases in _declined(pet))
    if len(name) >= SHORTEST_PART_LETTERS and name[-1] in "ая":
        yield from ((name[:-1] + ending, frozenset(["gen"]), True) for ending in _POSSESSIVE_ENDINGS)


def _declined(name: str) -> Iterator[tuple[str, Cases]]:
    yield name, ANY_CASE if name[-1] in "еиоуыэю" or len(name) == 1 else frozenset(["nom"])
    ending = next((ending for ending in _DECLENSIONS if re.search(f"{ending}$", name)), None)
    if ending is None:
        return
    stems = {re.sub(f"{ending}$", "", name)}
    if fleeting := re.fullmatch("(.+)[еоя]([квлнрцс])ь?", name):
        # Орёл, Орла; Лев, Льва; Заяц, Зайца.
        stems |= {fleeting[1] + soft + fleeting[2] for soft in ("", "ь", "й")}
    for row in _DECLENSIONS[ending].split():
        endings, cases = (half.split(",") for half in row.split(":"))
        yield from ((stem + end, frozenset(cases)) for stem in stems if len(stem) > 1 for end in endings)


def _plain(word: str) -> str:
    """Small letters with no accents or apostrophes, and «е» for «ё»."""
    letters = normalized("NFKD", word.casefold()).replace("и\u0306", "й")
    return "".join(filter(str.isalnum, letters)) or word


def cyrillic(word: str) -> str:
    return _LATIN_LETTERS.sub(lambda found: _LATIN[found[0]], word)


def _sound(word: str) -> str:
    """What is left when the ways to transliterate are set aside: Юля, Yulya and Julia are one."""
    alike = re.sub("[иы](?=[ауе])", "", word.replace("дж", "й").translate(_ALIKE))
    return re.sub(r"(.)\1+", r"\1", alike)
