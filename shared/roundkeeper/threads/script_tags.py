"""Markup that a forum leaves in a post's text for the page's scripts: masks, layout and embedded HTML."""

import re
from collections.abc import Iterator

_TAG = re.compile(r"\[(?P<end>/?)(?P<name>[a-z][a-z0-9_]{0,15})(?:=[^\]\[\n]{0,200})?\]", re.IGNORECASE)
_MASK = re.compile(r"mask|nick?|sta(?:tus)?|icon|ava(?:tar)?|sign|sgn|pers|info|lz|fld\d*|html")
_OWN_WORDS = re.compile(r"[bius]|dice\w*|roll|quote|spoiler|hide|colou?r|size|font|url")
_LAYOUT = re.compile(
    r"\[/?(?:indent|justify|float|hideprofile|align|center)(?:=[^\]\[\n]{0,40})?\] ?|^Код: Выделить вс[её]$",
    re.IGNORECASE | re.MULTILINE,
)


def without_script_tags(text: str) -> str:
    """The text without masks, with all that they hold, and without tags of layout, whose words stay."""
    kept, position = [], 0
    for start, end in _masks(text):
        kept.append(text[position:start])
        position = end
    return _LAYOUT.sub("", "".join([*kept, text[position:]])).strip()


def _masks(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each mask: a whole run of tags of which one is known, as forums add their own."""
    run: list[tuple[int, int, str]] = []
    for pair in [*sorted(_pairs(text)), (len(text) + 1, 0, "")]:
        start, _, name = pair
        if run and (not name or text[run[-1][1] : start].strip()):
            if any(_MASK.fullmatch(one) for _, _, one in run):
                yield run[0][0], run[-1][1]
            run = []
        if not run or start >= run[-1][1]:
            run.append(pair)


def _pairs(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and name of each `[name]…[/name]` that may be a part of a mask."""
    opened: dict[str, int] = {}
    for tag in _TAG.finditer(text):
        name = tag["name"].lower()
        if not tag["end"]:
            opened[name] = tag.start()
        elif name in opened and not _OWN_WORDS.fullmatch(name) and not _LAYOUT.match(tag[0]):
            yield opened.pop(name), tag.end(), name
