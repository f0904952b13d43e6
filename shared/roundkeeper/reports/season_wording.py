"""A season's facts in words: its fixtures, their state, and its public record. All of it is plain text."""

from collections.abc import Iterable
from itertools import groupby

from roundkeeper.games import registry
from roundkeeper.links import season_folder, site_path
from roundkeeper.matches import calendar
from roundkeeper.reports.time_wording import TimeWording
from roundkeeper.seasons import line_ups, progress, timetable
from roundkeeper.seasons.model import Event, Fixture, Played, Season
from roundkeeper.seasons.results import Career
from roundkeeper.times import read_time
from roundkeeper.words import Language

BEST = 3
"""So many players are named for each leading figure."""


class SeasonWording(TimeWording):
    """Puts one season's facts into the words of one language."""

    def __init__(self, season: Season, site_url: str, language: Language | None = None) -> None:
        super().__init__(season.setup, language)
        self.season, self.site_url = season, site_url

    def path(self, name: str = "index.html", language: Language | None = None, match: str = "") -> str:
        """The path of a page of the season, or of one of its matches, in the reader's language."""
        language = language or self.w.language
        folder = match or season_folder(self.season.id)
        return site_path(folder, name if language == self.setup.language else f"{language}/{name}")

    def url(self, name: str = "index.html", match: str = "") -> str:
        return self.site_url + site_path(match or season_folder(self.season.id), name)

    def stage_name(self, stage: int | None) -> str:
        """The name of a league's round or a cup's stage. None stands for a play-off."""
        if stage is None:
            return self.w("season.play_off")
        if self.season.format == "league":
            return self.w("season.league_round", number=stage)
        return self.w("season.cup_stages").split(", ")[stage]

    def stage(self, fixture: Fixture) -> str:
        return self.stage_name(None if fixture.is_play_off else fixture.stage)

    def stages(self) -> list[tuple[str, list[Fixture]]]:
        return [(name, list(fixtures)) for name, fixtures in groupby(self.season.fixtures, self.stage)]

    def names(self, fixture: Fixture) -> list[str]:
        """The two teams, or where they will come from."""
        return [
            self.season.name(team) or self.w("season.winner_of", number=number)
            for team, number in zip(fixture.teams, fixture.fed_by, strict=True)
        ]

    def pair(self, fixture: Fixture) -> str:
        return " — ".join(self.names(fixture))

    def match_title(self, played: Played) -> str:
        fixture = self.season.fixture_of(played.id)
        return (
            f"{self.setup.title} · {self.stage(fixture)}: {self.pair(fixture)}"
            if fixture
            else self.setup.title
        )

    def page_of(self, fixture: Fixture) -> str | None:
        """The id of its match, if that has a page."""
        played = fixture.match
        return played.id if played and played.status != "erased" else None

    def score(self, fixture: Fixture) -> tuple[int, int] | None:
        known = fixture.outcome or fixture.match
        return known.score if known else None

    def state(self, fixture: Fixture) -> str:
        """Where the fixture stands, in a few words."""
        w, played, outcome = self.w, fixture.match, fixture.outcome
        if outcome and outcome.winner is None:
            return w("report.draw")
        if outcome:
            how = "awarded" if not outcome.score else "given_up" if played and played.is_given_up else "won"
            return w(f"season.{how}", team=self.season.name(outcome.winner))
        if fixture.waits:
            return self.why_it_waits(fixture)
        if played and played.round is not None:
            return w("season.paused" if played.status == "paused" else "season.under_way", round=played.round)
        again = any(one.round is not None for one in fixture.earlier)
        if start := timetable.start_of(self.season, fixture):
            return w("season.replay_at" if again else "season.starts_at", time=self.time(start))
        if fixture.moved_to and not played:
            return w("season.not_before", time=self.time(fixture.moved_to))
        return w("season.master_starts" if played else "season.when_free")

    def why_it_waits(self, fixture: Fixture) -> str:
        if fixture.waits == "closed_topic":
            teams = progress.without_closed_topic(self.season, fixture.known_teams)
            return self.w("season.waits_closed_topic_of", teams=", ".join(teams))
        refused = line_ups.obstacle(self.season, fixture.known_teams) if fixture.waits == "roster" else None
        return " ".join(
            [self.w(f"season.waits_{fixture.waits}"), *([self.w.refusal(refused)] if refused else [])]
        )

    @property
    def headline(self) -> str:
        season = self.season
        if season.champion is not None:
            return self.w("season.champion", team=season.name(season.champion))
        if season.contenders:
            return self.w(
                "season.waits_shared", teams=", ".join(season.teams[one].name for one in season.contenders)
            )
        if season.status == "scheduled":
            starts = filter(None, (timetable.start_of(season, fixture) for fixture in season.fixtures))
            return self.w("season.starts_at", time=self.time(min(starts, default=season.starts_at)))
        done = sum(fixture.outcome is not None for fixture in season.fixtures)
        return self.w("season.progress", done=done, all=len(season.fixtures))

    @property
    def terms(self) -> list[str]:
        """How the season is played, a sentence each."""
        season, w = self.season, self.w
        hour = f"{calendar.local(self.setup, season.starts_at):%H:%M}"
        rest = w("season.rest", n=season.rest_days) if season.rest_days else w("season.no_rest")
        days = self.days(season.days_off, season.weekdays_off)
        return [
            w(f"season.format_{season.format}_hint"),
            w("season.hour", hour=hour, zone=self.zone, rest=rest),
            f"{self.pace}.",
            *([w("page.days_off", days=days)] if days else []),
        ]

    def best(self, careers: Iterable[Career]) -> dict[str, list[tuple[Career, int]]]:
        """By the name of each figure that the game leads with, those who have most of it."""
        people = list(careers)
        figures = (
            registry.face(self.setup.game).leading_figures
            or [name for one in people for name in one.totals][:1]
        )
        ranked = {
            self.w(f"figure.{name}"): sorted(
                ((one, one.totals[name]) for one in people if one.totals[name] > 0), key=lambda pair: -pair[1]
            )[:BEST]
            for name in figures
        }
        return {name: top for name, top in ranked.items() if top}

    def event(self, event: Event) -> str:
        """A line of the public record as a sentence, with the director's reason."""
        w, facts, key = self.w, dict(event.facts), f"season.event_{event.kind}"
        teams = facts.pop("teams", ())
        if event.fixture:
            if None in teams:
                fed_by = zip(teams, self.season.fixture(event.fixture).fed_by, strict=True)
                teams = [name or w("season.winner_of", number=number) for name, number in fed_by]
            facts["fixture"] = f"{self.stage_name(event.stage)}, {' — '.join(teams)}"
        if "starts_at" in facts:
            facts["time"] = self.time(read_time(facts["starts_at"]))
        match event.kind:
            case "result":
                key += (
                    "_replay"
                    if facts["replay"]
                    else "_drawn"
                    if not facts["winner"]
                    else ""
                    if facts["score"]
                    else "_awarded"
                )
                facts["score"] = ":".join(map(str, facts["score"] or ()))
            case "waiting":
                facts["cause"] = w(f"season.waits_{facts['cause']}", teams=", ".join(teams))
                key += "" if event.fixture else "_shared"
            case "roster":
                facts["players"] = ", ".join(facts["players"])
            case "link":
                facts["nick"] = facts["nick"] or w("season.director")
            case "days_off":
                facts["days"] = self.days(facts["days"], facts["weekdays"]) or w("season.none")
        return " ".join(
            [w(key, **facts), *([w("report.reason", reason=event.reason)] if event.reason else [])]
        )
