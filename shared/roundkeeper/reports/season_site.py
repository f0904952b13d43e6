"""A season's public files: its page, and the same as a picture, as BBCode and as a calendar."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from roundkeeper.reports import image, subscriptions
from roundkeeper.reports.markup import without_brackets
from roundkeeper.reports.palette import SHADES
from roundkeeper.reports.render import render
from roundkeeper.reports.season_wording import SeasonWording
from roundkeeper.seasons import standings, timetable
from roundkeeper.seasons.model import Fixture, Season
from roundkeeper.seasons.results import Result, careers
from roundkeeper.settings import Settings
from roundkeeper.words import Language, other_language

INDEX, PICTURE, BBCODE, CALENDAR = "index.html", "standings.png", "standings.bbcode.txt", "calendar.ics"
NAMES = (PICTURE, BBCODE, CALENDAR, INDEX)
"""The index is last, so that it never links to a file that is not there yet."""
RECORD_SHOWN = 60
"""So many of the director's latest rulings are on the page. The API has them all."""
OWN_EVENTS = ("fixture", "result", "waiting", "finished")


@dataclass(frozen=True)
class Box:
    """A fixture's place in the bracket."""

    fixture: Fixture
    column: int
    row: float
    feeders: Sequence["Box"]


def bracket(season: Season) -> list[Box]:
    """Lay out a cup.

    A fixture that no other feeds takes the next free row; any other lies amid its feeders.
    """
    boxes: list[Box] = []
    depth = season.fixtures[0].stage

    def place(fixture: Fixture) -> Box:
        feeders = [place(season.fixture(number)) for number in fixture.fed_by if number]
        free = sum(not box.feeders for box in boxes)
        row = sum(box.row for box in feeders) / len(feeders) if feeders else free
        boxes.append(Box(fixture, depth - fixture.stage, row, feeders))
        return boxes[-1]

    place(season.fixtures[-1])
    return boxes


class Pages:
    def __init__(
        self, season: Season, results: Sequence[Result], settings: Settings, language: Language | None = None
    ) -> None:
        self._season = season
        self._site_name = settings.site_name
        self._wording = SeasonWording(season, settings.site_url, language)
        self._standings = standings.table(season)
        self._best = self._wording.best(careers(season, results).values())

    def make(self, name: str) -> str | bytes:
        """The content of the file with this name, which is one of `NAMES`."""
        makers: dict[str, Callable[[], str | bytes]] = {
            INDEX: self._index,
            PICTURE: self._picture,
            BBCODE: self._bbcode,
            CALENDAR: self._calendar,
        }
        return makers[name]()

    def _index(self) -> str:
        wording, other = self._wording, other_language(self._wording.w.language)
        return render(
            "pages/season/index.html",
            wording.w,
            s=wording,
            season=self._season,
            table=self._standings,
            best=self._best,
            record=[one for one in reversed(self._season.record) if one.kind not in OWN_EVENTS][
                :RECORD_SHOWN
            ],
            site_name=self._site_name,
            other_language=other,
            other_address=wording.path(INDEX, other),
        )

    def _picture(self) -> bytes:
        season, wording = self._season, self._wording
        boxes = bracket(season) if season.format == "cup" else []
        drawn = render(
            "pages/season/standings.svg",
            wording.w,
            s=wording,
            season=season,
            table=self._standings,
            boxes=boxes,
        )
        return image.as_png(drawn)

    def _team(self, team: int) -> str:
        club = self._season.teams[team]
        return f"[color={SHADES[club.colour].solid}][b]{without_brackets(club.name)}[/b][/color]"

    def _bbcode(self) -> str:
        """The season as a forum post. It uses only the tags that every forum has, so the table is a list."""
        wording, w = self._wording, self._wording.w
        parts = [
            f"[b]{without_brackets(wording.setup.title)}[/b]\n{without_brackets(wording.headline)}",
            f"[img]{wording.url(PICTURE)}[/img]",
        ]
        if self._season.format == "league":
            lines = (
                f"{line.place}. {self._team(line.team)} — {w('season.points', n=line.points)} "
                f"({w('season.tally', won=line.won, drawn=line.drawn, lost=line.lost)})"
                for line in self._standings
            )
            parts.append("\n".join([f"[b]{w('season.table')}[/b]", *lines]))
        for name, fixtures in wording.stages():
            parts.append("\n".join([f"[b]{name}[/b]", *map(self._fixture_line, fixtures)]))
        best = (
            f"{name}: " + ", ".join(f"{without_brackets(one.nick)} ({number})" for one, number in top)
            for name, top in self._best.items()
        )
        if self._best:
            parts.append("\n".join([f"[b]{w('season.best')}[/b]", *best]))
        return "\n\n".join([*parts, f"[url={wording.url()}]{w('season.page')}[/url]"]) + "\n"

    def _fixture_line(self, fixture: Fixture) -> str:
        wording, score = self._wording, self._wording.score(fixture)
        names = (
            name if team is None else self._team(team)
            for team, name in zip(fixture.teams, wording.names(fixture), strict=True)
        )
        number = (
            f"{wording.w('season.number', number=fixture.number)}. " if self._season.format == "cup" else ""
        )
        state = without_brackets(wording.state(fixture))
        if page := wording.page_of(fixture):
            state = f"[url={wording.url(match=page)}]{state}[/url]"
        return number + (f" {score[0]}:{score[1]} " if score else " — ").join(names) + f" · {state}"

    def _calendar(self) -> str:
        season = self._season
        changed = season.events[-1].at if season.events else season.created
        return subscriptions.icalendar(season.setup.title, self._dates(), changed, season.revision)

    def _dates(self) -> Iterator[subscriptions.Date]:
        """The calendar's dates: the fixtures' starts, and always the opening, since it may not be empty."""
        season, wording = self._season, self._wording
        title = f"{season.setup.title} — {wording.w('season.opening')}"
        held = (one for one in season.matches() if one.annulled is None or one.round is not None)
        first = min((one.starts_at for one in held if one.starts_at), default=None)
        yield subscriptions.Date(
            season.id,
            first or timetable.next_hour(season, season.starts_at),
            title,
            wording.url(),
            "CONFIRMED",
        )
        for fixture in season.fixtures:
            if not fixture.waits and (start := timetable.start_of(season, fixture)):
                title = f"{season.setup.title} — {wording.stage(fixture)}: {wording.pair(fixture)}"
                url = wording.url(match=wording.page_of(fixture) or "")
                yield subscriptions.Date(f"{season.id}-{fixture.number}", start, title, url, "CONFIRMED")
