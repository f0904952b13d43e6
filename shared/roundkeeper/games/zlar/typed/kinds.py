"""Every kind, value and form that a token can have. A pattern that names any other does not compile."""

from collections import defaultdict
from functools import cache

from roundkeeper.games.zlar.typed.vocabulary import listed

GROUPS = {
    "SIGN": "comma/dash/colon/slash/arrow/open/close/stop/line",
    "TARGET": "cell/ring/compass",
    "THROW": "pass/shoot/throw",
    "GRAB": "catch/take/steal",
    "IDLE": "wait/guard/gesture",
    "VERB": "fly/enter/climb/stay/skip/keep/THROW/GRAB/IDLE",
    "UNKNOWN": "verb/noun/predicate/adjective/adverb/strange",
}
"""Names for several kinds at once."""

_NOT_LISTED = {
    # Signs.
    **dict.fromkeys(("comma", "dash", "colon", "slash", "arrow", "open", "close"), ""),
    "stop": "any question cry",
    "line": "line paragraph",
    "quote": "",  # Words in quotation marks.
    # Words that the vocabulary lacks, by their part of speech. No dictionary has a strange one.
    **dict.fromkeys(("verb", "noun", "predicate", "adjective", "adverb", "strange"), ""),
    "fly": "guessed",  # An unknown verb before «на Б8».
    "shoot": "guessed",  # An unknown verb before «в К2».
    # Names.
    "cell": "",
    "column": "",  # A cell without its row.
    "ring": "",
    "me": "",  # The poster's nick.
    "nick": "",  # Another player's.
    # Measures.
    "compass": "up down",  # «На клетку вверх».
    "step": "up down",  # «+1».
    "notch": "",  # «На один уровень».
    "distance": "",  # «На две клетки».
    # What later stages make of words.
    "label": "",  # The number of the tacts whose orders follow.
    "retold": "",  # «В первом такте», in a story of tacts that are numbered elsewhere.
    "mention": "pass shoot throw catch take steal fly enter",  # An action that is named and not ordered.
}
"""The kinds that `vocabulary.toml` lacks, and the values that it lacks of those that it has."""

FORMS = {
    *("me", "he", "past", "will", "you", "infinitive", "gerund"),  # Of a verb.
    *("subject", "object"),  # Of a noun or a nick.
    *("digit", "count", "nth", "she", "in"),  # Of a number: 2, «два», «второй», «вторую», «втором».
    "none",
}


@cache
def values_by_kind() -> dict[str, set[str]]:
    """The values that a pattern may ask for. Those of cells, rings and nicks depend on the match."""
    found = defaultdict(set, {kind: set(values.split()) for kind, values in _NOT_LISTED.items()})
    for meaning in listed().values():
        found[meaning.kind].add(meaning.value)
    return dict(found)


def ungrouped(names: str) -> list[str]:
    """The kinds that a choice such as `cell/THROW` stands for."""
    return [
        kind for name in names.split("/") for kind in (ungrouped(GROUPS[name]) if name in GROUPS else [name])
    ]
