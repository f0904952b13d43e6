"""Days, times and the pace of play in words, by the zone and language of a match or a season."""

from collections.abc import Iterable, Sequence
from datetime import date

from roundkeeper.games import registry
from roundkeeper.matches import calendar
from roundkeeper.matches.model import Setup
from roundkeeper.words import Language, Words


class TimeWording:
    def __init__(self, setup: Setup, language: Language | None = None) -> None:
        self.setup = setup
        self.w = Words(language or setup.language, registry.folder(setup.game))

    def day(self, day: date) -> str:
        return self.w("time.day", day=day.day, month=self.w("time.months").split()[day.month - 1])

    def range(self, days: Sequence[date]) -> str:
        first, last = days[0], days[-1]
        if first == last:
            return self.day(first)
        if first.replace(day=1) == last.replace(day=1):
            return f"{first.day}–{self.day(last)}"
        return f"{self.day(first)} – {self.day(last)}"

    def days(self, days: Iterable[str], weekdays: Iterable[int] = ()) -> str:
        weekly = [self.w("time.every_week").split(", ")[weekday - 1] for weekday in weekdays]
        return ", ".join([*weekly, *map(self.range, calendar.ranges(days))])

    def clock(self, moment: float) -> str:
        there = calendar.local(self.setup, moment)
        return f"{there:%H:%M:%S}" if self.setup.pace == "chat" and there.second else f"{there:%H:%M}"

    def time(self, moment: float) -> str:
        """Day, clock time and zone, as in `10 January, 22:00 Moscow time`."""
        day = self.day(calendar.local(self.setup, moment).date())
        return self.w("time.moment", day=day, clock=self.clock(moment), zone=self.zone)

    @property
    def zone(self) -> str:
        zone = self.setup.timezone
        return self.w("time.moscow") if zone == calendar.MOSCOW else f"({zone.replace('_', ' ')})"

    @property
    def pace(self) -> str:
        if self.setup.practice:
            return self.w("report.pace_practice")
        if self.setup.pace == "chat":
            return self.w("report.pace_chat", n=self.setup.round_minutes)
        return self.w("report.pace_daily", hour=self.setup.hour, zone=self.zone)
