"""The last step for a post of any layout: what the forum itself wrote into its text is taken out."""

import re

from roundkeeper.threads.dates import Calendar
from roundkeeper.threads.dice_tags import boxes_as_lines
from roundkeeper.threads.posts import LATEST_SECONDS, Added, Post
from roundkeeper.threads.script_tags import without_script_tags

_UNIT_SECONDS = {"с": 1, "s": 1, "м": 60, "m": 60, "ч": 3600, "h": 3600, "д": 86400, "d": 86400}
_AMOUNT = re.compile(r"(\d{1,4}) ?(сек|мин|час|д[не]|sec|min|hour|day|[смчд]\b)\w*\.?", re.IGNORECASE)
_ADDED_NOTE = re.compile(
    r"^[-–—\[ ]{0,9}(?:Добавлено|Added)"
    rf"(?: (?:спустя|через|after|in) (?P<after>(?:{_AMOUNT.pattern},? ?(?:и |and )?){{1,4}})"
    r"|:? ?\(?(?P<when>[^\n()]{0,30}\d:\d\d(?::\d\d)?(?: [ap]m)?)\)?"
    r"|(?: позже| позднее| спустя[^\n:]{0,30})?(?=:?$))"
    r"[-–—\]:. ]*(?:\n+[-–—_]{3,}$)?",
    re.IGNORECASE | re.MULTILINE,
)


def finish(post: Post, calendar: Calendar) -> None:
    """Take out masks and notes of added words, and shorten the forum's rolls."""
    former = post.text if post.former_text is None else post.former_text
    post.text = boxes_as_lines(without_script_tags(post.text))
    _time_added_words(post, calendar)
    if post.cut and not without_script_tags(post.cut):
        # A mask that ends each post of an author was taken for a signature.
        post.cut, post.flaws = "", [flaw for flaw in post.flaws if flaw != "signature"]
    post.italics = [words for words in map(without_script_tags, post.italics) if words and words in post.text]
    post.former_text = None if former == post.text else former


def _time_added_words(post: Post, calendar: Calendar) -> None:
    notes = list(_ADDED_NOTE.finditer(post.text))
    if not notes:
        return
    at = post.posted
    for note, end in zip(notes, [*(note.start() for note in notes[1:]), None], strict=True):
        if note["after"]:
            amounts = _AMOUNT.findall(note["after"])
            seconds = sum(int(number) * _UNIT_SECONDS[unit.casefold()[0]] for number, unit in amounts)
            at = at and min(at + seconds, LATEST_SECONDS)
        else:
            at = calendar.read(note["when"] or "")
        if words := post.text[note.end() : end].strip():
            post.added.append(Added(text=words, at=at))
    parts = [post.text[: notes[0].start()].strip(), *(part.text for part in post.added)]
    post.text = "\n".join(parts).strip()
    if post.added:
        times = [post.added[-1].at, *([post.edited] if post.is_edited else [])]
        post.is_edited, post.edited = True, None if None in times else max(filter(None, times), default=None)
