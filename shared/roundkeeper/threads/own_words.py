"""Plain text marks neither where a quote ends nor where a signature starts. Other posts may show it."""

import re
from collections import defaultdict
from itertools import takewhile

from roundkeeper.text import fold
from roundkeeper.threads.posts import Post

QUOTE = re.compile(
    r"(?:#p\d+,)?(?P<author>.{0,60}?) ?(?:(?:на)?писала?(?: ?\(а\))?|wrote|сказал\(а\)):(?P<rest>.*)|Цитата:",
    re.IGNORECASE,
)
_QUOTE_DATE = re.compile(
    r" ?(?:↑ ?)?(?:.{0,25}\d{4},? \d\d?:\d\d(?: [ap]m)?|(?:Сегодня|Вчера),? \d\d?:\d\d)?"
)
TELLING_CHARACTERS = 60
"""Two people hardly write the same line of this length by chance."""
REMEMBERED_CHARACTERS = 20_000
"""How much of an author's latest writing is searched for a quote."""


def cut_quotes(posts: list[Post]) -> None:
    """Cut quotes out of the posts. One ends where its lines stop repeating what the quoted author wrote."""
    written: dict[str, str] = defaultdict(str)
    for post in posts:
        whole = " ".join(post.text.split())
        _cut_quotes(post, written)
        for author in (fold(post.author), ""):
            written[author] = f"{written[author]} {whole}"[-REMEMBERED_CHARACTERS:]


def _cut_quotes(post: Post, written: dict[str, str]) -> None:
    own: list[str] = []
    guessed: list[str] = []
    lines = post.text.split("\n")[::-1]
    while lines:
        line = lines.pop()
        heading = QUOTE.fullmatch(line)
        if not heading:
            # A quote may have no heading, or leave out a part of what it quotes.
            is_borrowed = lines and len(line) >= TELLING_CHARACTERS and line in written[""]
            (guessed if is_borrowed else own).append(line)
            continue
        lines.append(heading["rest"] or "")
        _skip_date(lines)
        source = written[fold(heading["author"] or "")]
        if not _take_known(lines, source) or (len(lines) > 1 and lines[-1] in source):
            guessed += _take_paragraph(lines)
    post.text = "\n".join(own).strip()
    if guessed:
        post.flaws.append("quote")
        post.cut = "\n".join([*guessed, post.cut]).strip()


def _skip_date(lines: list[str]) -> None:
    """Drop the quoted post's time, which phpBB puts after the heading or under it. `lines` are reversed."""
    while lines:
        date = _QUOTE_DATE.match(lines[-1])
        lines[-1] = lines[-1][date.end() if date else 0 :].strip()
        if lines[-1]:
            return
        lines.pop()


def _take_known(lines: list[str], source: str) -> bool:
    """Take off the lines that follow one another in `source`. True if there was one."""
    position = source.rfind(lines[-1]) if lines else -1
    if position < 0:
        return False
    while lines and source.startswith(lines[-1], position):
        line = lines.pop()
        position += len(line) + bool(line)
    return True


def _take_paragraph(lines: list[str]) -> list[str]:
    """Take off the likely lines of a quote: up to a blank line or another quote, but never all of several."""
    taken: list[str] = []
    while lines and lines[-1] and not QUOTE.fullmatch(lines[-1]) and (not taken or len(lines) > 1):
        taken.append(lines.pop())
    return taken


def cut_signatures(posts: list[Post]) -> None:
    """Cut off the lines that end every post of an author. They may be a habit, so each post notes it."""
    by_author = defaultdict(list)
    for post in posts:
        by_author[post.author].append(post)
    for own in by_author.values():
        if len({post.text for post in own}) < 2:
            continue
        from_the_end = zip(*(post.text.split("\n")[:0:-1] for post in own), strict=False)
        ending = [lines[0] for lines in takewhile(lambda lines: len(set(lines)) == 1, from_the_end)]
        signature = "\n".join(reversed(ending)).strip()
        for post in own if signature else ():
            post.text, post.cut = post.text.removesuffix(signature).strip(), signature
            post.flaws.append("signature")
