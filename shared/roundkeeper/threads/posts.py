"""What a thread is made into."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from roundkeeper.models import Json, Model
from roundkeeper.refusal import Refused
from roundkeeper.text import tidy

Flaw = Literal["quote", "signature", "profile", "struck", "rough_time", "other_day"]
"""Why a post's words or time may not be what they seem. Each is worded as `thread.flaw_NAME`."""
Gap = Literal["between", "later", "earlier", "cut", "feed"]
"""Why posts may be missing. Each is worded as `thread.gap_NAME`."""
LATEST_SECONDS = 3e11
MOST_POSTS = 1000
GUEST_RANKS = ("Гость", "Guest")
_RUN_OF_SIGNS = re.compile(r"[^\w\s]{100,}")


class ThreadRefused(Refused):
    section = "thread"


class Added(Model):
    """Words that the forum joined to a post under the note «Добавлено …»."""

    text: str
    at: float | None = Field(None, ge=0, le=LATEST_SECONDS)


class Post(Model):
    author: str
    text: str
    """The author's own words, added ones included: no quote, signature, profile line, mask or note."""
    id: str = ""
    """The forum's number of the post. Plain text shows none."""
    user_id: str = ""
    """The forum's number of the author's account, where it shows one."""
    is_guest: bool = False
    is_masked: bool = False
    """Whether `author` is a mask's name, drawn over the account's. A mask's tags alone do not make it so."""
    posted: float | None = Field(None, ge=0, le=LATEST_SECONDS)
    is_edited: bool = False
    edited: float | None = Field(None, ge=0, le=LATEST_SECONDS)
    days_ago: int | None = None
    """0 or 1 if the forum wrote "today" or "yesterday" in place of a date."""
    is_open_ended: bool = False
    """Whether its last paragraph could be a signature, though the forum most likely shows none."""
    flaws: list[Flaw] = Field(default_factory=list)
    cut: str = ""
    """What was left out of `text` on a guess, for the master to see."""
    added: list[Added] = Field(default_factory=list)
    """The parts with which `text` ends. The last one's time counts as an edit's."""
    italics: list[str] = Field(default_factory=list)
    """The stretches of `text` that were in italics."""
    former_text: str | None = None
    """`text` as the second release read it, if that differs. The keys which it stored were made of this."""

    def before(self, time: float) -> "Post":
        """The post without the parts that were added from `time` on, or at no known time."""
        text, added = self.text, list(self.added)
        while added and (added[-1].at is None or added[-1].at >= time):
            text = text.removesuffix(added.pop().text).rstrip()
        if added == self.added:
            return self
        changes: Json = {"text": text, "added": added, "former_text": None}
        if self.edited == self.added[-1].at:
            changes |= {"is_edited": bool(added), "edited": added[-1].at if added else None}
        return self.model_copy(update=changes)


@dataclass
class Thread:
    posts: list[Post]
    gaps: list[Gap] = field(default_factory=list)


def tidied(text: str) -> str:
    """`tidy` for a forum's text. Heaps of accents go first, since normalising them takes quadratic time."""

    def without_accents(run: re.Match[str]) -> str:
        return "".join(sign for sign in run[0] if not unicodedata.combining(sign))

    return tidy(_RUN_OF_SIGNS.sub(without_accents, text))


def check_count(posts: int) -> None:
    if posts > MOST_POSTS:
        raise ThreadRefused("too_many", limit=MOST_POSTS)
