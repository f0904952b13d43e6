"""A notice as one or more chat messages that each fit a messenger's limit."""

import re
import unicodedata
from collections.abc import Callable

from roundkeeper.matches.notice import Notice

JOINER = "\u2060"
"""Invisible, and enough to keep a messenger from reading the signs around it as one mention or command."""
_BREAKS = [re.compile(pattern) for pattern in (r"\n\n", r"\n", r"[.!?…][»”\")]?\s", r"\s")]
"""Where to cut, best first."""
_CLUSTER = 32
_LINK = re.compile(r"""((?<!\w)https?://[\w-]+\.[^\s<>]*[^\s<>.,:;!?"'»”)\]])""")


def units(text: str) -> int:
    """Length in UTF-16, where most emoji count twice. No messenger counts more than this."""
    return len(text.encode("utf-16-le")) // 2


def outside_links(text: str, escape: Callable[[str], str], unsafe: str) -> str:
    """Escape the text outside its links. In a link, the `unsafe` signs get their percent codes instead."""
    codes = str.maketrans({sign: f"%{ord(sign):02X}" for sign in unsafe})
    pieces = _LINK.split(text)
    return "".join(piece.translate(codes) if n % 2 else escape(piece) for n, piece in enumerate(pieces))


def compose(
    notice: Notice, escape: Callable[[str], str], size: Callable[[str], int], limit: int, bold: str = "{}"
) -> list[str]:
    """The title opens the first message and the link ends the last.

    Text is cut before it is escaped, so that no cut falls inside an escape. A digest is one message, and
    leaves what does not fit to its link.
    """
    link = f"\n\n{notice.url}" if notice.url else ""
    text = "\n\n".join(filter(None, (part.strip() for part in (notice.title, *notice.paragraphs))))
    more = " …" if notice.digest else ""
    pieces = split(text, lambda piece: size(escape(piece)), limit - size(bold.format("") + more + link))
    if more and pieces[1:]:
        pieces = [pieces[0] + more]
    messages = [escape(piece) for piece in pieces]
    title, line_break, rest = messages[0].partition("\n")
    messages[0] = bold.format(title) + line_break + rest
    messages[-1] += link
    return messages


def shows_image(notice: Notice, message: str, other_link: str | None = None) -> bool:
    """Whether this message is the one whose link gets a preview.

    A messenger that cannot be told which link to preview gives the pattern of what it takes for one. A
    message with a player's link then has no preview, or the player would choose what the chat is shown.
    """
    if not (notice.has_image and message.endswith(notice.url)):
        return False
    return not (other_link and re.search(other_link, message.removesuffix(notice.url)))


def split(text: str, size: Callable[[str], int], limit: int) -> list[str]:
    pieces = []
    while (room := _room(text, size, limit)) < len(text):
        cut = _best_cut(text, room)
        pieces.append(text[:cut].rstrip())
        text = text[cut:].lstrip()
    return [*pieces, text]


def _room(text: str, size: Callable[[str], int], limit: int) -> int:
    """The length of a beginning that fits. Shrinking by the excess finds one in a few steps."""
    length = min(len(text), limit)
    while length > 1 and (taken := size(text[:length])) > limit:
        length = max(1, length * limit // taken)
    return length


def _best_cut(text: str, room: int) -> int:
    """Where to cut the text within `room`: at the best break that leaves the message a quarter full."""
    for pattern in _BREAKS:
        if cuts := [found.end() for found in pattern.finditer(text, room // 4, room)]:
            return cuts[-1]
    nearby = range(room, max(0, room - _CLUSTER), -1)
    return next((cut for cut in nearby if not _joined(text[cut - 1], text[cut])), room)


def _joined(before: str, after: str) -> bool:
    """Whether the two are parts of one sign: a letter and its accent, or pieces of an emoji."""
    skin_tone = "\U0001f3fb" <= after <= "\U0001f3ff"
    return "\u200d" in (before, after) or skin_tone or unicodedata.category(after).startswith("M")
