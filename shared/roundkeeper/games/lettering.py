"""People's text as an image can draw it. The images' font is in `reports/fonts/`, and has few scripts."""

import re

from roundkeeper.text import normalized

_NOT_IN_THE_FONT = re.compile("[^ -~\xa1-\xac\xae-\u017f\u0386-\u03ff\u0400-\u04ff\u2010-\u2027№←↑→↓−★☆♥⚡❄]")


def drawable(text: str) -> str:
    """The text in signs that the images' font has.

    Other scripts are spelled in Latin. Emoji are left out, or named if there is nothing else.
    """
    if not _NOT_IN_THE_FONT.search(text):
        return text
    from anyascii import anyascii  # Few names need it.

    def spelled(found: re.Match[str]) -> str:
        plain = normalized("NFKC", found[0])
        if not _NOT_IN_THE_FONT.search(plain):
            return plain
        return anyascii(plain) if plain.isalnum() else ""

    drawn = " ".join(_NOT_IN_THE_FONT.sub(spelled, text).split())
    return drawn or " ".join(re.findall("[^:_ ]+", anyascii(text))).capitalize() or "?"
