"""HTML as a tree, and a part of that tree as the text that a browser shows."""

import re
from functools import cache

from lxml import etree, html
from lxml.cssselect import CSSSelector

from roundkeeper.threads.posts import ThreadRefused, tidied

Element = html.HtmlElement
MOST_ELEMENTS = 60_000
MOST_ATTRIBUTES = 100
DEEPEST = 200
_BLOCKS = frozenset({"p", "div", "li", "tr", "blockquote", "pre", "hr", "h1", "h2", "h3", "h4", "dd", "dt"})
_BLOCK_EDGE, _BREAK = "\x01", "\x02"
_EDGES = re.compile(f"{_BREAK}? ?(?:{_BLOCK_EDGE} ?)+")


class _Gauge:
    """Takes the parser's events and builds nothing. Within these bounds a tree is built in linear time."""

    elements = depth = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.elements += 1
        self.depth += 1
        if self.elements > MOST_ELEMENTS or self.depth > DEEPEST or len(attributes) > MOST_ATTRIBUTES:
            raise ThreadRefused("too_tangled")

    def end(self, tag: str) -> None:
        self.depth -= 1

    def close(self) -> None:
        pass


def parse(text: str) -> Element:
    page = text.encode(errors="replace") + b" "
    try:
        etree.fromstring(page, etree.HTMLParser(encoding="utf-8", target=_Gauge()))  # type: ignore[call-overload]
    except (ValueError, etree.XMLSyntaxError):
        raise ThreadRefused("no_thread") from None
    root = etree.fromstring(page, html.HTMLParser(encoding="utf-8", remove_comments=True))
    return html.Element("html") if root is None else root


@cache
def _compiled(selector: str) -> CSSSelector:
    return CSSSelector(selector, translator="html")


def select(root: Element, selector: str) -> list[Element]:
    """The elements that match, alternative by alternative: libxml2 would join them in quadratic time."""
    return [found for one in selector.split(", ") if one for found in _compiled(one)(root)]


def first(root: Element, selector: str) -> Element | None:
    return next(iter(select(root, selector)), None)


def drop(root: Element, selector: str) -> None:
    """Empty what matches. It stays as a block, so that the words around it do not run together."""
    for element in select(root, selector):
        element.clear(keep_tail=True)
        element.tag = "div"


def text_of(root: Element | None) -> str:
    if root is None:
        return ""
    parts: list[str] = []
    for event, element in etree.iterwalk(root, events=("start", "end")):
        parts.append(_BLOCK_EDGE if element.tag in _BLOCKS else " " if element.tag == "td" else "")
        if event == "start":
            parts += _stand_in(element), element.text or ""
        elif element is not root:
            parts.append(element.tail or "")
    flat = _EDGES.sub(_BREAK, " ".join("".join(parts).split()))
    return tidied("\n".join(line.strip() for line in flat.split(_BREAK)))


def _stand_in(element: Element) -> str:
    """The text that a `br` or an image stands for. Forums draw an emoji as an image with it as `alt`."""
    if element.tag == "br":
        return _BREAK
    alt = element.get("alt", "") if element.tag == "img" else ""
    return "" if re.search(r"\w", alt) else alt
