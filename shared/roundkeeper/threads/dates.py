"""Times as forums write them, in Russian or English."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from typing import Any

from dateutil import parser

from roundkeeper.threads.posts import Post
from roundkeeper.times import YEARS

LONGEST_DATE = 60
_MONTHS = "январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь"
_WEEKDAYS = "пн понедельник|вт вторник|ср среда|чт четверг|пт пятница|сб суббота|вс воскресенье"
_FILLERS = ["в", "г", "года"]
_DAYS_AGO = {"сегодня": 0, "today": 0, "вчера": 1, "yesterday": 1}
_NAMED_DAY = re.compile("|".join(_DAYS_AGO), re.IGNORECASE)
_MINUTES_AGO = re.compile(r"(\d{1,2})? ?(?:минут\w* назад|minutes? ago)|только что", re.IGNORECASE)
_CLOCK = re.compile(r"\d:\d\d")
_YEAR_FIRST = re.compile(r"\d{4}-")
_FOOTER_ZONE = re.compile(
    r"(?:Часовой пояс:|All times are) UTC(?:(?P<sign>[-+])(?P<hours>[01]\d):(?P<minutes>[0-5]\d))?$",
    re.MULTILINE,
)
_EDIT_NOTE = re.compile(
    r"(?:Отредактировано|Edited by) .{1,80}\((?P<mybb>[^()]{5,60})\)\.?"
    r"|(?:Последний раз редактировалось|Last edited by) (?P<phpbb>.{1,160}), "
    r"(?:всего редактировалось|edited) \d.*"
)


def _month_forms(name: str) -> tuple[str, ...]:
    genitive = name[:-1] + "я" if name[-1] in "ьй" else name + "а"
    return name, genitive, name[:3], name[:4], genitive[:5]


def _beside(english: Sequence[Any], russian: Iterable[Sequence[str]]) -> list[Any]:
    return [(*one, *other) for one, other in zip(english, russian, strict=True)]


class _Names(parser.parserinfo):
    JUMP = parser.parserinfo.JUMP + _FILLERS
    MONTHS = _beside(parser.parserinfo.MONTHS, map(_month_forms, _MONTHS.split()))
    WEEKDAYS = _beside(parser.parserinfo.WEEKDAYS, map(str.split, _WEEKDAYS.split("|")))


_PARSER = parser.parser(_Names())


def is_edit_note(line: str) -> bool:
    return bool(_EDIT_NOTE.fullmatch(line))


@dataclass(frozen=True)
class Calendar:
    copied: datetime
    """When the page was copied, in the zone in which the forum showed its times."""

    def read(self, text: str) -> float | None:
        """The time that the text names. None unless it is a whole date with a time of day."""
        if len(text) > LONGEST_DATE:
            return None
        if ago := _MINUTES_AGO.search(text):
            return self.copied.timestamp() - 60 * int(ago[1] or 0)
        text = _NAMED_DAY.sub(lambda day: f"{self._days_back(day[0]):%Y-%m-%d} ", text.strip())
        if not _CLOCK.search(text) or _is_two_faced(text):
            return None
        # What the text leaves out is taken from a default, so two defaults must give the same.
        defaults = (datetime(2000 + n, n, n, tzinfo=self.copied.tzinfo) for n in (1, 3))
        day_first = not _YEAR_FIRST.search(text)
        try:
            (moment,) = {_PARSER.parse(text, default=one, dayfirst=day_first) for one in defaults}
            return max(0, moment.timestamp()) if moment.year in YEARS else None
        except (ValueError, ArithmeticError):
            return None

    def in_zone_of_footer(self, footer: str) -> "Calendar":
        """The calendar in the zone that the foot of a phpBB page names, if it names one."""
        if not (found := _FOOTER_ZONE.search(footer)):
            return self
        offset = timedelta(hours=int(found["hours"] or 0), minutes=int(found["minutes"] or 0))
        return Calendar(self.copied.astimezone(timezone(-offset if found["sign"] == "-" else offset)))

    def in_zone_of_heading(self, exact: float, shown: str) -> "Calendar":
        """The calendar in the zone in which the time `exact` reads as `shown`, if that has a time of day."""
        as_utc = Calendar(self.copied.astimezone(UTC)).read(shown) if _CLOCK.search(shown) else None
        if as_utc is None:
            return self
        # «Сегодня» may be a day off, so only the time of day counts: from 11 hours west to 13 east.
        quarters = (round((as_utc - exact) / 900) + 44) % 96 - 44
        return Calendar(self.copied.astimezone(timezone(timedelta(minutes=15 * quarters))))

    def _days_back(self, word: str) -> datetime:
        return self.copied - timedelta(days=_DAYS_AGO.get(word.lower(), 0))

    def post(self, author: str, text: str, when: str) -> Post:
        day = _NAMED_DAY.search(when)
        return Post(
            author=author,
            text=text,
            posted=self.read(when),
            days_ago=day and _DAYS_AGO.get(day[0].lower()),
            flaws=["rough_time"] if _MINUTES_AGO.search(when) else [],
        )

    def note_edit(self, post: Post, note: str) -> None:
        """Mark the post as edited, at the time that the forum's note gives, if any."""
        post.is_edited = True
        if found := _EDIT_NOTE.match(note):
            # Nothing parts phpBB's editor from the date, so the date is the longest ending that reads as one.
            words = (found["mybb"] or found["phpbb"].removeprefix(post.author)).split()
            times = (self.read(" ".join(words[start:])) for start in range(len(words)))
            post.edited = next(filter(None, times), None)


def _is_two_faced(text: str) -> bool:
    """Whether a date is ambiguous: 01/02/2027 is in January or February, as the forum was set up."""
    found = re.search(r"\b(\d\d?)/(\d\d?)/", text)
    return bool(found and int(found[1]) != int(found[2]) and max(int(found[1]), int(found[2])) <= 12)
