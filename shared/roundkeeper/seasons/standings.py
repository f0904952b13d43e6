"""A season's table, derived from its fixtures' outcomes."""

from collections.abc import Iterable
from dataclasses import dataclass

from roundkeeper.seasons.model import Fixture, Season

WIN, DRAW = 3, 1


@dataclass
class Line:
    team: int
    place: int = 0
    """Teams that nothing parts have the same one."""
    won: int = 0
    drawn: int = 0
    lost: int = 0
    margin: int = 0
    """The game's own measure, such as health left or points scored, less the opponents'."""

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points(self) -> int:
        return WIN * self.won + DRAW * self.drawn


def _tally(season: Season, fixtures: Iterable[Fixture]) -> list[Line]:
    lines = [Line(team) for team in range(len(season.teams))]
    for fixture in fixtures:
        if (outcome := fixture.outcome) is None or fixture.is_play_off:
            continue
        first, second = outcome.score or (0, 0)
        if outcome.winner == fixture.teams[first > second]:
            first = second  # A team that gives up while it leads gains nothing by that.
        for team, margin in zip(fixture.known_teams, (first - second, second - first), strict=True):
            line = lines[team]
            line.margin += margin
            line.won += outcome.winner == team
            line.drawn += outcome.winner is None
            line.lost += outcome.winner not in (team, None)
    return lines


def _league_rank(season: Season, lines: list[Line], line: Line) -> tuple[int, ...]:
    """A team's rank in a league: points, then points among the teams that are level, then the margin."""
    level = {other.team for other in lines if other.points == line.points}
    between = _tally(season, (one for one in season.fixtures if level.issuperset(one.known_teams)))
    return line.points, between[line.team].points, line.margin


def _cup_rank(season: Season, line: Line) -> tuple[int, ...]:
    """A team's rank in a cup: how near the final it has come, and whether it is still in."""
    return -min(one.stage for one in season.fixtures if line.team in one.teams), -line.lost


def table(season: Season, *, champion_first: bool = True) -> list[Line]:
    """The season's standings, best first. A play-off decides the champion, and adds to no figure."""
    lines = _tally(season, season.fixtures)

    def rank(line: Line) -> tuple[int, ...]:
        own = _league_rank(season, lines, line) if season.format == "league" else _cup_rank(season, line)
        return champion_first and line.team == season.champion, *own

    ranks = [rank(line) for line in lines]
    for line in lines:
        line.place = 1 + sum(other > ranks[line.team] for other in ranks)
    return sorted(lines, key=lambda line: line.place)


def leaders(season: Season) -> list[int]:
    """The teams that share the highest place. One that has withdrawn cannot win."""
    lines = [line for line in table(season, champion_first=False) if not season.teams[line.team].withdrawn]
    return [line.team for line in lines if line.place == lines[0].place]
