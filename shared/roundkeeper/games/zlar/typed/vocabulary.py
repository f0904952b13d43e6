"""What a word means: as `vocabulary.toml` lists it, in another form, in Latin letters, or with one slip."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from roundkeeper.games.morphology import Parse, in_dictionary, parses
from roundkeeper.games.names import cyrillic

MENDED_LETTERS = range(3, 17)
_LETTERS = "абвгдежзийклмнопрстуфхцчшщъыьэюя"
_VOWELS = "аеиоуюя"
_PREFIX = re.compile("^(?:пере|при|под|про|по|до|за|от|у|в)")
_NEVER_MENDED_TO = {"filler", "gesture", "hearsay", "amend", "heading", "sky", "remark", "speech", "they"}
# By OpenCorpora's grammemes. The first that a word has decides.
_FORMS = {
    "excl": "you",
    "2per": "you",
    "1per": "me",
    "futr": "will",
    "3per": "he",
    "past": "past",
    "INFN": "infinitive",
}
_CASES = {"nomn": "subject", "accs": "object"}
_PARTS_OF_SPEECH = {
    **dict.fromkeys(("VERB", "INFN", "GRND"), "verb"),
    **dict.fromkeys(("PRED", "ADJS", "PRTS"), "predicate"),
    **dict.fromkeys(("ADJF", "PRTF"), "adjective"),
    "NOUN": "noun",
}


class Meaning(NamedTuple):
    kind: str
    value: str = "any"
    form: str = "none"


@cache
def listed() -> dict[str, Meaning]:
    """Each entry of `vocabulary.toml`, with its meaning."""
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        "".join(parts): Meaning(kind, value)
        for kind, table in tables.items()
        for value, entries in table.items()
        for entry in entries.split()
        for parts in product(*(part.split(",") for part in re.split("[{}]", entry)))
    }


def _form(parse: Parse) -> str:
    if "GRND" in parse.tags:
        return "gerund"
    if {"VERB", "plur"} <= parse.tags and not parse.tags & {"1per", "futr"}:
        return "you"
    forms = _FORMS if parse.tags & {"VERB", "INFN"} else _CASES
    return next((form for tag, form in forms.items() if tag in parse.tags), "none")


def _by_lemma(parse: Parse) -> Meaning | None:
    """A word's meaning by its dictionary form. A participle has none: «летящий» is not about the player."""
    if parse.tags & {"PRTF", "PRTS", "ADJS"}:
        return None
    flight = listed().get(_PREFIX.sub("", parse.lemma)) if parse.tags & {"VERB", "INFN", "GRND"} else None
    return listed().get(parse.lemma) or (flight if flight and flight.kind == "fly" else None)


@lru_cache(2048)
def known(word: str) -> Meaning | None:
    """The meaning of a listed word, or of another form of one."""
    readings = parses(word) if in_dictionary(word) else ()
    found = ((meaning, parse) for parse in readings if (meaning := _by_lemma(parse)))
    if word in listed():
        mine = next((parse for parse in readings if "1per" in parse.tags or parse.lemma == word), None)
        parse = mine or next(iter(readings), None)
        return listed()[word]._replace(form=_form(parse) if parse else "none")
    return next((meaning._replace(form=_form(parse)) for meaning, parse in found), None)


def by_grammar(word: str) -> Meaning:
    """All that can be said of a word that the vocabulary lacks: its part of speech and its form."""
    readings = parses(word)
    parse = next((one for one in readings if {"VERB", "1per"} <= one.tags), readings[0])
    kind = next((kind for tag, kind in _PARTS_OF_SPEECH.items() if tag in parse.tags), "adverb")
    if word.endswith("нько"):
        return Meaning("adverb")
    if not in_dictionary(word) and not word.endswith(("аю", "яю", "юсь")):
        return Meaning("strange")
    return Meaning("preposition", "by") if "PREP" in parse.tags else Meaning(kind, "any", _form(parse))


def _slips(word: str) -> Iterator[set[str]]:
    """The words that a mistyped one may stand for, in sets, the likelier slips first."""
    cuts = [(word[:index], word[index:]) for index in range(len(word) + 1)]
    yield {re.sub(r"(.)\1+", r"\1", word)}
    swapped = {head + tail[1] + tail[0] + tail[2:] for head, tail in cuts[1:-2]}
    vowels = {head + other + tail[1:] for head, tail in cuts[:-1] if tail[0] in _VOWELS for other in _VOWELS}
    yield swapped | vowels
    yield {head + tail[1:] for head, tail in cuts[1:-1]} | {
        head + letter + rest for head, tail in cuts[1:] for letter in _LETTERS for rest in (tail, tail[1:])
    }


def _from_latin(word: str) -> Meaning | None:
    """The meaning of a word in Latin letters, as «brosayu», which lack «ь» and have one for «й» and «ы»."""
    heard = cyrillic(word.replace("yu", "ю").replace("ju", "ю").replace("ya", "я").replace("ja", "я"))
    spellings = (heard, f"{heard}ь", heard.replace("и", "ы"))
    return next(filter(None, map(known, spellings)), None)


@lru_cache(256)
def mended(word: str) -> Meaning | None:
    """The one meaning that is a slip of the finger away. Of a verb, only the forms of an order count."""
    if word.isascii():
        return _from_latin(word)
    if len(word) not in MENDED_LETTERS or in_dictionary(word):
        return None
    for slips in _slips(word):
        real = sorted(slip for slip in slips if slip in listed() or in_dictionary(slip))
        meanings = [one for one in map(known, real) if one and one.kind not in _NEVER_MENDED_TO]
        meanings = [one for one in meanings if one.form not in ("you", "he", "past", "gerund")]
        if meanings:
            return meanings[0] if len({one[:2] for one in meanings}) == 1 else None
    return None
