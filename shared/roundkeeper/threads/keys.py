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
    """Who wrote in which minute, and then what they wrote: all that every layout of a forum shows alike."""
    minute = f"in {phase}" if post.posted is None else f"{(post.posted + shift) // 60:.0f}"
    author, words = fold(post.author), squeezed(post.text if text is None else text)
    return f"{tokens.digest(author, minute, size=6)}.{tokens.digest(author, words, size=4)}"


def keys_of(post: Post, phase: str) -> list[str]:
    """Its key, then those that it had when a release read it, or before its signature was recognised."""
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
    """The key itself, or if that has been entered, as when a player goes back to earlier words, a new one."""
    fresh, number = key, 1
    while entries.was_entered(match, fresh):
        number += 1
        fresh = f"{key}.{number}"
    return fresh
