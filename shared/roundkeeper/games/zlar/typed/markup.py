"""Stage 1: forum markup, quotations and smileys: what is not the player's own plain words.

Masking keeps every character's place, so tokens point into the text as it was typed.
"""

import html
import re
from collections import Counter

from roundkeeper.games.reading import Span

QUOTED = "\x01"
"""Stands for each character in quotation marks. `text.tidy` has removed any that were typed."""
ITEM = "\x02"
"""Stands for a list's bullet."""

_VOID = {"quote", "q", "blockquote", "цитата", "s", "strike", "del", "img", "off", "offtop"}
_STYLES = "b|i|u|em|strong|color|colour|size|font|url|center|left|right|align|indent|spoiler|hide|code|list"
_MORE_STYLES = (
    "glow|shadow|move|marquee|pre|tt|h[1-6]|small|big|justify|highlight|bgcolor|user|member|mention|th"
)
_TAG = re.compile(
    rf"[\[<](/?)({'|'.join(sorted(_VOID))}|{_STYLES}|{_MORE_STYLES}"
    r"|ol|ul|li|p|br|hr|div|span|sup|sub|mark|table|tr|td|\*)"
    r"(?:[= :][^\[\]<>\n]{0,200})?/?[\]>]",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:nbsp|[mn]dash|quot|[lr]aquo|gt|rarr);")
_KEPT = ("b", "i", "u")
_QUOTED_LINE = re.compile(r"^[ \t]{0,8}>(?![_.]<).*", re.MULTILINE)
_STRUCK = re.compile(r"(?<!~)~~[^~]+~~|~~~[^~\s][^~]*~~|(?<![\w~])~[^~\s][^~\n]{0,200}~|.[\u0335-\u0338]")
_ACTED = re.compile(r"(?<=\S )\*([^\W\d][^*\n\d]{0,200})(?<! )\*(?!\*)")
"""A role-player's *ducks*, which is an aside like one in brackets."""
_QUOTATION = re.compile(
    r"""«[^«»]*»|„[^„“”"]*[“”"]|“[^“”]*”|(?<!\w)"(?!\s)[^"]*"|"[^"\n]*"|(?<!\w)['‘][^'‘’\n]*['’](?!\w)"""
)
_NOISE = re.compile(
    r"https?://\S+|:[a-z_]{2,20}:|(?<![\w)])[:;=]-?(?:[DPpРрДOoОо]|(?<= :)3(?= *$))(?![\w-])|[:;=]-?[()]+"
    r"|(?:§ ?|\bп\. ?|\bпункт[ау]? )\d{1,2}(?:\.\d){1,2}(?: правил)?"
    r"|(?<!\d)\d{1,3} ?%|\){2,}|\({2,}|<3|(?<= )[8B]-\)"
    r"|\b(?:[xх][dд]+|[oо0tт]_[oо0tт])\b|[>^-][_.]{1,3}[<^-]",
    re.IGNORECASE | re.MULTILINE,
)


def masked(text: str) -> tuple[str, Span | None]:
    """The text with markup, smileys, quoted blocks and struck-out words blanked, and quotations marked.

    With it comes the place of a tag of a quote or a strike that has no pair, if there is one.
    """
    text, unpaired = _blank_void(text)
    text = _TAG.sub(_blank_tag, text)
    text = _ENTITY.sub(lambda found: html.unescape(found[0]).ljust(len(found[0])), text)
    for pattern in (_QUOTED_LINE, _STRUCK, _NOISE):
        text = pattern.sub(lambda found: " " * len(found[0]), text)
    text = _ACTED.sub(lambda found: f"({found[1]})", text)
    return _QUOTATION.sub(_mark_quotation, text), unpaired


def _mark_quotation(found: re.Match[str]) -> str:
    """Mask a quotation, but not a lone "Б8", which stays in its marks and so is doubtful."""
    return found[0] if re.fullmatch(r".\w\d\d?.", found[0]) else QUOTED * len(found[0])


def _blank_tag(tag: re.Match[str]) -> str:
    name = tag[2].lower()
    sign = ITEM if name in ("*", "li") and not tag[1] else "\n" if name in ("br", "p", "tr", "hr") else ""
    return sign.ljust(len(tag[0]))


def _blank_void(text: str) -> tuple[str, Span | None]:
    """Blank the outermost quoted and struck-out blocks."""
    letters, opener, depth = list(text), None, 0
    for tag in _TAG.finditer(text):
        name = tag[2].lower()
        if opener is None and (name in _VOID or "line-through" in tag[0]):
            opener = tag
        if opener and name == opener[2].lower():
            depth += -1 if tag[1] else 1
            if not depth:
                letters[opener.start() : tag.end()] = " " * (tag.end() - opener.start())
                opener = None
    return "".join(letters), opener.span() if opener else None


def without_tags(text: str) -> str:
    return _TAG.sub("", text)


def remainder(text: str, taken: list[Span]) -> str:
    """The description: what is left of the text without the `taken` spans, with its styles still paired."""
    pieces, done = [], 0
    for start, end in [*sorted(taken), (len(text), len(text))]:
        if start >= done:
            piece = text[done:start]
            says_something = any(sign.isalpha() for sign in without_tags(_NOISE.sub("", piece)))
            pieces.append(piece.lstrip(" ,;.") if says_something else _tags_of(piece))
        pieces.append(_tags_of(text[max(start, done) : end]))
        done = max(done, end)
    lines = [line.strip() for line in _paired("".join(pieces)).split("\n")]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line if line.strip("*_#`") else "" for line in lines)).strip()


def _tags_of(text: str) -> str:
    """The tags in removed text that may have their pair in the description."""
    return "".join(tag[0] for tag in _TAG.finditer(text) if tag[2].lower() in _KEPT)


def _paired(text: str) -> str:
    """Drop layout tags, styles that enclose nothing, and closing tags that close nothing."""
    pieces: list[str] = []
    opened: Counter[str] = Counter()
    done = 0
    for tag in _TAG.finditer(text):
        name, between = tag[2].lower(), text[done : tag.start()]
        done = tag.end()
        if name in _KEPT and tag[1] and pieces and pieces[-1] == f"[{name}]" and not between.strip():
            opened[name] -= 1
            pieces.pop()
            if between:
                pieces.append(between)
            continue
        if between:
            pieces.append(between)
        if name in _VOID:
            pieces.append(tag[0])
        elif name in _KEPT and (opened[name] or not tag[1]):
            opened[name] += -1 if tag[1] else 1
            pieces.append(f"[{tag[1]}{name}]")
    return "".join(pieces) + text[done:]
