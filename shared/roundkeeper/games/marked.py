"""Finds the words of a post that its author marked as the description.

A team's closed topic also holds its plans, so only these are published from one.
"""

import re
from typing import NamedTuple

from roundkeeper.games.reading import Reading

_TAG = re.compile(r"\[/?\w{1,10}(?:=[^\[\]\n]{0,200})?\]")
_STYLE = r"(?:\[/?[biu]\]|[*_ \t]){0,12}"
_LABEL = re.compile(
    rf"(?:^|(?<=[.!?…] ))[ .,;]{{0,3}}{_STYLE}(?:описание(?: хода)?|description){_STYLE}[:—–-]"
    r"(?:\[/[biu]\]|[*_]){0,6}",
    re.IGNORECASE | re.MULTILINE,
)
_ASIDE = re.compile(
    rf"\n{_STYLE}[(\[/]{{0,2}}(?:планы?|тактика|стратегия|команде|своим|(?:по )?секрет(?:но|у)?|офф?(?:топ)?"
    r"|для (?:своих|команды)|не (?:для|в|публиковать)|plans?|tactics|team|secret|ooc|for the team|not for)\b"
    r"[^\n:.!?]{0,40}:",
    re.IGNORECASE,
)
"""A line that is headed as meant for the team, such as «План на завтра:»."""
_ENCLOSED = re.compile(
    r"""^[ \t]*(
        «(?:[^«»]|«[^«»]*»)+» | „[^„“”]+[“”] | “[^“”]+” | "[^"]+"
      | \[i\](?:(?!\[/?i\]).)+\[/i\] | (\*{1,3})[^*\s][^*]*(?<!\s)\2 | _[^_]+_
    )[.!?…]*[ \t]*$""",
    re.IGNORECASE | re.MULTILINE | re.DOTALL | re.VERBOSE,
)


class Description(NamedTuple):
    marked: str
    """The words after «Описание:», and each paragraph in quotation marks, italics or asterisks."""
    held: str
    """All other words that are not orders."""


def description_of(reading: Reading) -> Description:
    """The post's words besides its orders: those marked as the description, and those held back.

    An order, or a line that is headed as meant for the team, ends what «Описание:» began.
    """
    marked, held = [], []
    for run in reading.rest:
        unlabelled, *labelled = _LABEL.split(run)
        done = 0
        for paragraph in _ENCLOSED.finditer(unlabelled):
            held.append(unlabelled[done : paragraph.start()])
            marked.append(paragraph[0])
            done = paragraph.end()
        held.append(unlabelled[done:])
        for words in labelled:
            end = aside.start() if (aside := _ASIDE.search(words)) else len(words)
            marked.append(words[:end])
            held.append(words[end:])
    return Description(_joined(marked), _joined(held))


def _joined(pieces: list[str]) -> str:
    worded = (piece for piece in pieces if any(map(str.isalnum, _TAG.sub("", piece))))
    return "\n\n".join(piece.strip() for piece in worded)
