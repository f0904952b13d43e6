"""People's prose for a page, a forum or a chat.

Balanced [b], [i] and [u] are kept, a forum's other tags are dropped for their words, and all else is text.
Only in a forum post does the master's narration keep every tag that is well-formed.
"""

import re
from collections.abc import Callable, Sequence

from markupsafe import Markup, escape

TAG = re.compile(r"\[(?P<slash>/?)(?P<name>[a-z][a-z0-9]{0,19}|\*)(?:=[^\[\]\n]{0,1000})?\]", re.I | re.A)
UNPAIRED = ("*", "hr", "br")
_STYLES = ("b", "i", "u")
_KNOWN = {
    *_STYLES,
    *UNPAIRED,
    *("s", "strike", "del", "sub", "sup", "mark", "color", "size", "font", "abbr", "url", "email"),
    *("align", "left", "right", "center", "justify", "indent", "list", "table", "tr", "td", "th"),
    *("quote", "code", "spoiler", "hide", "img", "video", "audio", "youtube", "media", "attachment"),
}
_LINK = re.compile(r'\[url="?([^\[\]\n"]{1,1000})"?\]((?:(?!\[/?url).){0,1000})\[/url\]', re.I | re.S)
# No forum has a portable way to escape a bracket.
_BRACKETS = str.maketrans("[]", "()")


def _paired(tags: Sequence[re.Match[str]]) -> set[int]:
    """Where the tags begin that open and close in proper nesting."""
    waiting: list[re.Match[str]] = []
    paired: set[int] = set()
    for tag in tags:
        if not tag["slash"]:
            waiting.append(tag)
        elif waiting and waiting[-1]["name"].lower() == tag["name"].lower() and "=" not in tag[0]:
            paired |= {waiting.pop().start(), tag.start()}
    return paired


def _rewrite(prose: str, text: Callable[[str], str], kept: Callable[[re.Match[str]], str | None]) -> str:
    """Rewrite prose: its text by `text`, and each tag by `kept`, which gives None for one that is text."""
    parts, end = [], 0
    for tag in TAG.finditer(prose):
        if (written := kept(tag)) is not None:
            parts += [text(prose[end : tag.start()]), written]
            end = tag.end()
    return "".join((*parts, text(prose[end:])))


def _with_styles(prose: str, text: Callable[[str], str], pattern: str) -> str:
    """Keep balanced styles, written by `pattern` with `{}` for `b` or `/b`, and drop other known tags."""
    paired = _paired([tag for tag in TAG.finditer(prose) if tag["name"].lower() in _STYLES])

    def kept(tag: re.Match[str]) -> str | None:
        name = tag["name"].lower()
        if tag.start() in paired:
            return pattern.format(tag["slash"] + name)
        return "" if name in _KNOWN else None

    return _rewrite(prose, text, kept)


def as_html(prose: str) -> Markup:
    return Markup(_with_styles(prose, lambda text: str(escape(text)).replace("\n", "<br>"), "<{}>"))


def as_bbcode(prose: str) -> str:
    return _with_styles(prose, without_brackets, "[{}]")


def as_plain(prose: str) -> str:
    return _with_styles(prose, str, "")


def as_masters_bbcode(prose: str) -> str:
    """The master's prose for a forum. Any closed tag is kept, since a forum may have tags of its own."""
    tags = list(TAG.finditer(prose))
    closed = {tag["name"].lower() for tag in tags if tag["slash"]}.difference(UNPAIRED)
    paired = _paired([tag for tag in tags if tag["name"].lower() in closed])

    def kept(tag: re.Match[str]) -> str | None:
        return tag[0] if tag.start() in paired or tag["name"].lower() in UNPAIRED else None

    return _rewrite(prose, without_brackets, kept)


def with_addresses(prose: str) -> str:
    """The prose with each link as "words (address)", for where a link's tag is dropped."""
    return _LINK.sub(lambda link: link[2] if link[1] == link[2] else f"{link[2]} ({link[1]})", prose)


def without_brackets(text: str) -> str:
    return text.translate(_BRACKETS)
