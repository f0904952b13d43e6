"""The mark of a letter or two that stands for a player on the text map."""

from collections import Counter
from itertools import chain, count

from roundkeeper.games.protocol import Sight


def of(sight: Sight) -> dict[str, str]:
    """Each nick's mark: its initial, and if several share that, a later letter that tells them apart."""
    letters = {nick: _letters(nick) or "n" for nick in sight.players}
    initials = Counter(spelled[0] for spelled in letters.values())
    marks: dict[str, str] = {}
    for nick, spelled in letters.items():
        seconds = chain(spelled[1:] if initials[spelled[0]] > 1 else [""], map(str, count(1)))
        options = ((spelled[0] + second).capitalize() for second in seconds)
        marks[nick] = next(mark for mark in options if mark not in marks.values())
    return marks


def _letters(nick: str) -> str:
    """A nick's Latin and Russian letters: they have two cases, and a fixed width on any forum."""
    return "".join(sign for sign in nick.lower() if "a" <= sign <= "z" or "а" <= sign <= "я" or sign == "ё")
