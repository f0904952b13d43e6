"""A post as words and clauses, and the deeds that are found in them."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field

from roundkeeper.games.morphology import Parse, parses
from roundkeeper.games.names import ANY_CASE, Cases, Names
from roundkeeper.games.protocol import Sight
from roundkeeper.games.snowball.reader.vocabulary import CUES, LABEL_SIGNS, WORDS, Cue

LONGEST_CLAUSE_WORDS = 24
"""What runs on for longer is cut, so that time is linear in a post's length."""
_TOKEN = re.compile(r"[^\W_]+(?:-(?:то|нибудь|за|под|ка)\b)?|[-.!?…\n;,:()—–→=+/]")
_ENGLISH = {
    "free": "бесплатная",
    "attack": "атака",
    "hinder": "помеха",
    "cover": "прикрытие",
    "dodge": "уворот",
}
_ENGLISH_LABEL = re.compile(r"^ *(?:(?:(?:free +)?attack|hinder|cover) *:(.*)|dodge[ .!]*$)", re.I | re.M)
"""All the English that is read: a line of a label and a name, such as "Attack: Bob"."""
_SPEECH = re.compile(
    r'«[^«»]*»|["“][^"“”]*["”]|~~[^~]*~~|^>.*|^ *[-—–][^\n—–]*?(?:[!?,…] *[-—–]|$)'
    r"|\[(?:quote|s)\b(?:[^\[]|\[(?!/?(?:quote|s)\b))*",
    re.MULTILINE | re.IGNORECASE,
)
_CASES = {"nomn": "nom", "gent": "gen", "datv": "dat", "accs": "acc", "ablt": "ins"}
_TERMS = frozenset().union(
    *(WORDS[name] for name in ("labels", "headings", "fillers", "snow", "free", "extra"))
)


@dataclass(eq=False)
class Word:
    plain: str
    start: int
    end: int
    parses: tuple[Parse, ...] = ()
    nicks: Mapping[str, Cases] = field(default_factory=dict)
    """Who may be meant, if it is a name."""
    is_loose: bool = False
    """Whether it is only like a name: a pet name, a misprint."""
    is_spoken: bool = False
    preposition: str = ""
    noun: str = ""
    """It hangs on a preposition, as in «в беднягу Глеба», or on a noun, as in «снежок Глеба»."""

    def __post_init__(self) -> None:
        self.tags = self.parses[0].tags if self.parses else frozenset()
        self.is_verb = bool(self.tags & {"VERB", "INFN", "GRND"})
        self.is_future = "futr" in self.tags and not self.may_be("pres")
        own = {_CASES[tag] for parse in self.parses for tag in parse.tags & _CASES.keys()}
        self.cases = own.union(*self.nicks.values())

    @property
    def is_thrower(self) -> bool:
        """Whether the name is that of someone who throws: «от Глеба», «снежок Глеба»."""
        return self.preposition == "от" or (self.noun in WORDS["snow"] and "gen" in self.cases)

    @property
    def is_term(self) -> bool:
        """Whether the word is typical of an order, and not of a story about others."""
        if self.is_verb:
            return "1per" in self.tags and self.among(CUES.keys())
        return not self.plain.isalpha() or self.among(_TERMS)

    def may_be(self, tag: str) -> bool:
        return any(tag in parse.tags for parse in self.parses)

    def among(self, lemmas: Set[str]) -> bool:
        return any(parse.lemma in lemmas for parse in self.parses)


@dataclass
class Deed:
    part: str
    """`attack`, `hinder`, `cover`, `dodge`, or "" for what was not understood."""
    clause: list[Word]
    word: Word | None = None
    """What names the target."""
    target: str | None = None
    doubt: str = ""
    """What keeps it from being sure: a name in `words/reader.toml`."""
    weight: float = 0
    """How likely it is to be the move that a story tells."""


@dataclass(frozen=True)
class Sides:
    """The players as the poster sees them."""

    me: str
    allies: frozenset[str]
    opponents: frozenset[str]
    active: frozenset[str]

    @classmethod
    def of(cls, sight: Sight) -> "Sides":
        me, players = sight.me or "", sight.players
        opponents = frozenset(nick for nick, one in players.items() if one["team"] != players[me]["team"])
        active = frozenset(nick for nick, one in players.items() if one["status"] == "active")
        return cls(me, frozenset(players) - opponents - {me}, opponents, active)

    def targets(self, part: str) -> frozenset[str]:
        return self.allies if part == "cover" else self.opponents

    def aim(self, part: str, clause: list[Word], word: Word) -> Deed:
        """The deed whose target the name is."""
        meant = [nick for nick in word.nicks if nick in self.targets(part)]
        if not (active := [nick for nick in meant if nick in self.active]):
            # A name that only resembles an ally's may be anyone's.
            doubt = "gone" if meant else "no_target" if word.is_loose else "wrong_side"
            return Deed(part, clause, word, doubt=doubt)
        return Deed(part, clause, word, active[0], "which" if len(meant) > 1 or word.is_loose else "")


def words_of(text: str, names: Names) -> Iterator[Word]:
    mentions = {at: found for found in names.find(text) for at in range(found.start, found.end)}
    spoken = {at for found in _SPEECH.finditer(text) for at in range(*found.span())}
    english = {
        at
        for found in _ENGLISH_LABEL.finditer(text)
        if all(at in mentions or not text[at].isalpha() for at in range(*found.span(1)))
        for at in range(*found.span())
    }
    last = Word("", 0, 0)
    for token in _TOKEN.finditer(text):
        if token.start() < last.end:
            continue
        plain = token[0].casefold().replace("ё", "е").removesuffix("-ка")
        plain = _ENGLISH.get(plain, plain) if token.start() in english else plain
        word = Word(plain, *token.span(), _parses(plain))
        as_target = last.plain in LABEL_SIGNS | {"в", "по"}
        is_object = as_target or (last.is_verb and bool(word.tags & {"Name", "UNKN"}))
        is_unknown_name = token[0].istitle() and is_object and not (word.is_term or word.is_verb)
        if name := mentions.get(token.start()):
            # A player may be called Снежок or Тень. In small letters that is a name only as a target.
            is_common = text[name.start].islower() and name.end <= word.end and "inan" in word.tags
            if not is_common or as_target or (last.among(CUES.keys()) and not word.among(WORDS["snow"])):
                as_title = names.find(text[name.start : name.end].title()) if name.loose else []
                word = Word("", name.start, name.end, (), name.nicks, any(one.loose for one in as_title))
        elif is_unknown_name and (guessed := names.resembling(plain)):
            word = Word("", *token.span(), (), dict.fromkeys(guessed, ANY_CASE), True)
        word.is_spoken = token.start() in spoken
        if "PREP" in last.tags:
            word.preposition = {"во": "в", "со": "с", "передо": "перед"}.get(last.plain, last.plain)
        elif last.tags & {"ADJF", "PRTF", "ADVB", "PRCL"} or last.among(WORDS["titles"]):
            word.preposition, word.noun = last.preposition, last.noun
        elif "NOUN" in last.tags:
            word.noun = "снежок" if last.plain.startswith("снежк") else last.parses[0].lemma
        yield (last := word)


def _parses(plain: str) -> tuple[Parse, ...]:
    """A word's parses, preferring the game's own words: «мечу» is no sword here, and «уворот» is a dodge."""
    found = parses(plain)
    meant = (one for one in found if plain.startswith(one.lemma) or one.tags & {"indc", "GRND"})
    cues = tuple(one for one in meant if one.lemma in CUES)
    return cues if cues and found[0].lemma not in CUES else found


def clauses_of(words: Sequence[Word]) -> list[list[Word]]:
    """Cut words into clauses, at a sign, a conjunction or a second verb. A label keeps what follows it."""
    clauses: list[list[Word]] = [[]]
    for word in words:
        last = clauses[-1]
        has_verb = any(one.is_verb for one in last)
        is_second = has_verb and word.is_verb and "INFN" not in word.tags and last[-1].plain != "не"
        if not (word.nicks or word.plain[0].isalnum()) or word.plain in WORDS["joiners"]:
            clauses += [] if word.plain in LABEL_SIGNS and not has_verb else [[]]
        elif word.plain.startswith(("уворот", "уклонени")) and len(last) > 1 and last[-1].plain == "без":
            clauses.append([last.pop(), word])
        elif is_second or word.plain in WORDS["subordinators"] or len(last) >= LONGEST_CLAUSE_WORDS:
            clauses.append([word])
        else:
            last.append(word)
    return [clause for clause in clauses if clause]


def cue_of(clause: list[Word]) -> tuple[Word, Cue] | tuple[None, None]:
    """The first word of the clause that tells of an action: a verb, or else a noun."""
    written = {word.plain for word in clause}
    for word in [] if has(clause, WORDS["figures"]) else sorted(clause, key=lambda word: not word.is_verb):
        for cue in CUES.get(word.parses[0].lemma, ()) if word.is_verb or "NOUN" in word.tags else ():
            if cue.companions <= written:
                return word, cue
    return None, None


def has(words: Sequence[Word], lemmas: Set[str]) -> bool:
    return any(word.among(lemmas) for word in words)


def has_tag(words: Sequence[Word], tag: str) -> bool:
    return any(tag in word.tags for word in words)


def says(words: Sequence[Word], written: Set[str]) -> bool:
    return any(word.plain in written for word in words)
