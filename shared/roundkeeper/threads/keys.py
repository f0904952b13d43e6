"""The key of a forum post's version: `SLOT.WORDS`, and perhaps a suffix. Stored matches hold these keys."""

from roundkeeper.matches import entries, tokens
from roundkeeper.matches.model import Match
from roundkeeper.text import EMOJI_STYLE, fold
from roundkeeper.threads.posts import Post

CLAIM, WORDS = ".claim", ".words"
"""Suffixes for the parts of a post that are entered while its move is in doubt."""


def squeezed(text: str) -> str:
    return "".join(text.replace(EMOJI_STYLE, "").split())


def key_of(post: Post, phase: str, shift: float = 0, text: str | None = None) -> str:
    """A post's key: digests of its author with its minute, and of its words. All layouts show those alike."""
    minute = f"in {phase}" if post.posted is None else f"{(post.posted + shift) // 60:.0f}"
    author, words = fold(post.author), squeezed(post.text if text is None else text)
    return f"{tokens.digest(author, minute, size=6)}.{tokens.digest(author, words, size=4)}"


def keys_of(post: Post, phase: str) -> list[str]:
    """A post's key, then those that it had when a release read it, or before its signature was known."""
    texts = (post.text, post.former_text or post.text, post.text + post.cut)
    return list(dict.fromkeys(key_of(post, phase, text=text) for text in texts))


def slot_of(key: str) -> str:
    """The part of a key that an edit leaves alone."""
    return key.partition(".")[0]


def words_of(key: str) -> str:
    """The part of a key that another zone or day leaves alone."""
    return key.partition(".")[2].partition(".")[0]


def without_suffix(key: str) -> str:
    return f"{slot_of(key)}.{words_of(key)}"


def unused(match: Match, key: str) -> str:
    """A key that has not been entered: this one, or with a number if a player went back to earlier words."""
    fresh, number = key, 1
    while entries.was_entered(match, fresh):
        number += 1
        fresh = f"{key}.{number}"
    return fresh
