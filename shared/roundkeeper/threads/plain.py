"""Posts in the plain text of a mybb.ru or phpBB page. Each starts at a heading with its time."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from roundkeeper.threads import own_words
from roundkeeper.threads.dates import Calendar, is_edit_note
from roundkeeper.threads.finishing import finish
from roundkeeper.threads.posts import GUEST_RANKS, Gap, Post, Thread, check_count, tidied

Lines = list[str]
LONGEST_HEADING = 200
LONGEST_PROFILE_LINES = 60
RANK_LINES = 5
"""How many lines may stand between a nick and the first line of its profile."""

# The post's number runs into the date.
_MYBB_HEADING = re.compile(
    r"(?:Поделиться|Share) ?#?(?P<number>\d{0,6}?) ?"
    r"(?P<when>(?:\d{4}-\d\d-|\d\d[-./]\d\d[-./]|\d\d (?!Сег|Вче)[^\W\d]{3}|[^\W\d]{2}).*\d:\d\d.{0,6})",
    re.IGNORECASE,
)
_MYBB_COUNTER = re.compile(r"Сообщений \d+ страница (\d{1,6}) из (\d{1,6})")
_MYBB_END = re.compile(
    r"Цитировать(?: Сообщение \d+| выделенное)?|Страница:[\d «»….]*|Быстрый ответ|Quote"
    r"|(?:(?:Профиль|ЛС|E-mail|Вебсайт|Редактировать|Удалить|Пожаловаться|Цитировать) ?){2,}|Профиль",
    re.IGNORECASE,
)
_RATING = re.compile(r"[-+−]?\d{1,3}")
_PHPBB_HEADING = re.compile(
    r"(?:#\d+ ?)?(?:(?:Непрочитанное с|С)ообщение|(?:Unread post|Post)? ?by\b|Автор:) ?"
    r"(?P<author>[^»]{1,60}?) ?» ?"
    r"(?P<when>.{0,40}(?:\d:\d\d|назад|ago|только что).{0,8})",
    re.IGNORECASE,
)
# A narrow window and the table style (subsilver2) put the nick above the subject, and not in the heading.
_PHPBB_BARE_HEADING = re.compile(
    r"(?:(?:Непрочитанное с|С)ообщение|Unread post|Post(?!ed))? ?(?P<table>Добавлено:|Posted:)? ?(?P<when>.*)"
)
_PHPBB_SUBJECT = re.compile(r"(?P<author>.*?) ?(?:Заголовок сообщения|Post subject):.*")
_TABLE_POST_END = re.compile(f"Вернуться .*|Top|{_PHPBB_SUBJECT.pattern}")
_PHPBB_END = re.compile(
    r"Вернуться (?:к началу|наверх)|Top|Аватара пользователя|User avatar|Ответить|Post Reply"
    r"|(?:Показать сообщения за|Display posts from).*|(?:Сообщений: \d+|\d+ (?:сообщени\w|posts?)) •.*",
    re.IGNORECASE,
)
_PHPBB_CONTROLS = re.compile(
    r"(?:(?:Цитата|Цитировать|Ответить с цитатой|Reply with quote"
    r"|Пожаловаться на это сообщение|Quote|#\d+) ?)*",
    re.IGNORECASE,
)
_PHPBB_BUTTON = re.compile(f"Re: .*|{_PHPBB_CONTROLS.pattern}", re.IGNORECASE)
_PROFILE = re.compile(
    r"(?:Зарегистрирован\w?|Приглашений|Сообщени[йя]|Уважение|Позитив|Пол|Возраст|Откуда|Награды|Репутация"
    r"|Пров[её]л\w? на форуме|Последний визит|Контактная информация|Благодарил \(а\)|Поблагодарили"
    r"|Registered|Joined|Posts|Location|Contact) ?:.{0,80}|Активен(?: \d.{0,30})?|Неактивен|Offline|Online",
    re.IGNORECASE,
)
_FIELD = re.compile(r"([^\d:]{2,25}):.{0,60}")
_MYBB_SIGNATURE = "Подпись автора"
_SIGNATURE_RULE = re.compile(f"_____+|--|{_MYBB_SIGNATURE}")


@dataclass
class _Part:
    """A heading, and the lines from it to the next."""

    heading: re.Match[str]
    lines: Lines


def read_text(text: str, calendar: Calendar) -> Thread:
    lines = [" ".join(line.split()) for line in tidied(text).split("\n")]
    mybb, phpbb = _parts(lines, _MYBB_HEADING), _parts(lines, _PHPBB_HEADING)
    if not (mybb or phpbb):
        phpbb = _parts(_with_full_headings(lines, calendar), _PHPBB_HEADING)
    if len(mybb) >= len(phpbb):
        thread = _read_mybb(mybb, lines, calendar)
    else:
        last = phpbb[-1].lines
        calendar = calendar.in_zone_of_footer("\n".join(last[len(_until(last, _PHPBB_END)) :]))
        thread = _read_phpbb(phpbb, calendar)
    for post in thread.posts:
        finish(post, calendar)
    return thread


def _with_full_headings(lines: Lines, calendar: Calendar) -> Lines:
    """The lines, with each nick, subject and bare heading of phpBB made into one heading."""
    done: Lines = []
    profile_end = 0
    for index, line in enumerate(lines):
        found = _PHPBB_BARE_HEADING.fullmatch(line)
        if not (found and found.start("when") and calendar.read(found["when"])):
            done += [line] if index >= profile_end else []
            continue
        above = [at for at in range(len(done))[-2 * RANK_LINES :] if not _PHPBB_CONTROLS.fullmatch(done[at])]
        subject = _PHPBB_SUBJECT.fullmatch(done[above[-1]]) if above else None
        nick_at = above[-1:] if subject and subject["author"] else above[-2:-1]
        if not nick_at or (found["table"] and not subject):
            done.append(line)
            continue
        author = (subject and subject["author"]) or done[nick_at[0]]
        done[nick_at[0] :] = [f"Сообщение {author} » {found['when']}"]
        if subject:
            below = _until(lines[index + 1 : index + LONGEST_PROFILE_LINES], _TABLE_POST_END)
            profile_end = index + 1 + _profile_length(below, 3 * RANK_LINES)
    return done


def _parts(lines: Lines, heading: re.Pattern[str]) -> list[_Part]:
    parts: list[_Part] = []
    for line in lines:
        if len(line) <= LONGEST_HEADING and (found := heading.fullmatch(line)):
            parts.append(_Part(found, []))
        elif parts and (line or parts[-1].lines):
            parts[-1].lines.append(line)
    check_count(len(parts))
    return parts


def _until(lines: Lines, end: re.Pattern[str]) -> Lines:
    return lines[: next((i for i, line in enumerate(lines) if end.fullmatch(line)), None)]


def _fill(post: Post, lines: Lines, calendar: Calendar) -> bool:
    """Give the post its lines up to an edit note or a signature's rule. True if either showed its end."""
    note = next((i for i, line in enumerate(lines) if is_edit_note(line)), None)
    if note is not None:
        calendar.note_edit(post, lines[note])
    own = _until(lines[:note], _SIGNATURE_RULE)
    post.text = "\n".join(own).strip()
    return len(own) < len(lines)


def _read_mybb(parts: list[_Part], lines: Lines, calendar: Calendar) -> Thread:
    thread, open_ended = Thread([]), []
    for part in parts:
        author, *rest = part.lines or [""]
        author = author.removeprefix("Автор:").strip() or (rest.pop(0) if rest else "")
        if not author:
            thread.gaps = ["cut"]
            continue
        post = calendar.post(author, "", part.heading["when"])
        post.is_guest = next(filter(None, rest), "") in GUEST_RANKS
        start = _profile_length(rest)
        body = "\n".join(_until(rest[start:], _MYBB_END)).strip().split("\n")
        if not start:
            post.flaws.append("profile")
        if not _fill(post, body[:-1] if len(body) > 1 and _RATING.fullmatch(body[-1]) else body, calendar):
            open_ended.append(post)
        thread.posts.append(post)
    _doubt_custom_fields(thread.posts)
    # Some styles hide this heading of a signature from a selection.
    if _MYBB_SIGNATURE not in lines:
        own_words.cut_signatures(open_ended)
        for post in open_ended:
            post.is_open_ended = True
    own_words.cut_quotes(thread.posts)
    thread.gaps += _mybb_gaps(parts, lines)
    return thread


def _profile_length(lines: Lines, rank_lines: int = RANK_LINES) -> int:
    """How many lines the profile takes: a rank, then `Label: value` lines up to the engine's last one."""
    length = 0
    for index, line in enumerate(lines):
        is_value = length and lines[length - 1].endswith(":")
        if _PROFILE.fullmatch(line) or (is_value and re.search(r"\d", line) and len(line) < 40):
            length = index + 1
        elif line and not _FIELD.fullmatch(line) and (length or index >= rank_lines):
            break
    return length


def _doubt_custom_fields(posts: list[Post]) -> None:
    """Mark the posts that start with the same label as most others: it may be a line of the profile."""
    labels = [(found := _FIELD.match(post.text)) and "\n" in post.text and found[1] for post in posts]
    counts = Counter(filter(None, labels))
    for post, label in zip(posts, labels, strict=True):
        if label and counts[label] > max(1, len(posts) / 2) and not own_words.QUOTE.match(post.text):
            post.flaws.append("profile")


def _mybb_gaps(parts: list[_Part], lines: Lines) -> list[Gap]:
    """Where posts are missing, by their numbers. The first does not count: it may top every page."""
    numbers = sorted({int(part.heading["number"] or 1) for part in parts} - {1})
    gaps: list[Gap] = ["between"] if any(b - a > 1 for a, b in pairwise(numbers)) else []
    gaps += ["earlier"] if numbers and numbers[0] > 2 else []
    counters = [found for line in lines if (found := _MYBB_COUNTER.fullmatch(line))]
    return [*gaps, "later"] if counters and int(counters[-1][1]) < int(counters[-1][2]) else gaps


def _read_phpbb(parts: list[_Part], calendar: Calendar) -> Thread:
    posts, open_ended = [], []
    authors = [part.heading["author"] for part in parts]
    for part, following in zip(parts, [*authors[1:], None], strict=True):
        post = calendar.post(part.heading["author"], "", part.heading["when"])
        body = _before_profile(_until(part.lines, _PHPBB_END), {post.author, following})
        if not _fill(post, body, calendar):
            open_ended.append(post)
        posts.append(post)
    own_words.cut_signatures(open_ended)
    own_words.cut_quotes(posts)
    for post in open_ended:
        if "\n" in post.text and "signature" not in post.flaws:
            post.flaws.append("signature")
    return Thread(posts)


def _before_profile(lines: Lines, nicks: set[str | None]) -> Lines:
    """A post's lines without the profile after them: its author's in old styles, the next one's in new."""
    end = len(lines)
    profile = next((index for index, line in enumerate(lines) if _PROFILE.fullmatch(line)), end)
    named = [index for index in range(max(0, profile - RANK_LINES), profile) if lines[index] in nicks]
    if named:
        return lines[: named[-1]]
    while end and (not (line := lines[end - 1]) or _PROFILE.fullmatch(line) or _PHPBB_BUTTON.fullmatch(line)):
        end -= 1
    return lines[:end]
