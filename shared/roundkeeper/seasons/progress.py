"""What a season does by itself: it counts results, names the champion, and gives due fixtures a match."""

from collections.abc import Iterable

from roundkeeper.games import registry
from roundkeeper.links import fixture_match_id
from roundkeeper.matches import tokens
from roundkeeper.matches.calendar import DAY_SECONDS
from roundkeeper.seasons import line_ups, standings, timetable
from roundkeeper.seasons.model import Fixture, Outcome, Played, Season, Wait
from roundkeeper.times import stamp

AHEAD_SECONDS = DAY_SECONDS
"""A match is created so long before it starts, so that its line-ups can be changed."""


def advance(season: Season, now: float) -> None:
    """Do all that is due. A second call at the same time changes nothing."""
    for fixture in season.fixtures:
        _take_winners(season, fixture, now)
        _decide(season, fixture, now)
    if season.champion is None and all(fixture.outcome for fixture in season.fixtures):
        _conclude(season, now)
    for fixture in season.fixtures:
        _arrange(season, fixture, now)


def next_due(season: Season) -> float | None:
    """When the next match is to be created. A fixture that waits is looked at after each change."""
    waiting = (one for one in season.fixtures if not (one.match or one.waits))
    starts = filter(None, (timetable.start_of(season, fixture) for fixture in waiting))
    return min((start - AHEAD_SECONDS for start in starts), default=None)


def annul(season: Season, fixture: Fixture, reason: str) -> None:
    """Set the fixture's match aside. The worker then ends it, or erases one that has not begun."""
    if played := fixture.match:
        played.annulled, fixture.match = reason, None
        season.revision = played.moved = season.revision + 1
        fixture.earlier.append(played)
    fixture.outcome = fixture.waits = None


def award(season: Season, fixture: Fixture, winner: int, reason: str, now: float) -> None:
    """Give the fixture to `winner`. An unfinished match is annulled; a finished one keeps its figures."""
    if fixture.match and not fixture.match.is_over:
        annul(season, fixture, reason)
    fixture.outcome, fixture.waits = Outcome(winner=winner, at=now), None


def crown(season: Season, team: int, now: float) -> None:
    season.champion, season.contenders = team, []
    season.tell("finished", now, champion=season.name(team))


def _take_winners(season: Season, fixture: Fixture, now: float) -> None:
    """Fill a cup's fixture with the winners that feed it, annulling its match if one has changed."""
    for side, number in enumerate(fixture.fed_by):
        outcome = season.fixture(number).outcome if number else None
        if number and fixture.teams[side] != (winner := outcome.winner if outcome else None):
            annul(season, fixture, "")
            fixture.teams[side], fixture.not_before = winner, now


def _decide(season: Season, fixture: Fixture, now: float) -> None:
    played, teams = fixture.match, fixture.known_teams
    if fixture.outcome or len(teams) < len(fixture.teams):
        return
    must_be_won = season.format == "cup" or fixture.is_play_off
    winner = fixture.team_on(played.result) if played else None
    staying = [team for team in teams if not season.teams[team].withdrawn]
    if played and played.result and (winner is not None or not must_be_won):
        fixture.outcome, fixture.waits = (
            Outcome(winner=winner, at=played.ended or now, score=played.score),
            None,
        )
        _tell_result(season, fixture, now)
    elif len(staying) < len(teams):
        award(season, fixture, (staying or teams)[0], "", now)
        season.tell(
            "result",
            now,
            fixture,
            match=None,
            winner=season.name((staying or teams)[0]),
            score=None,
            replay=False,
        )
    elif played and played.result and not any(one.annulled is None for one in fixture.earlier):
        _tell_result(season, fixture, now)
        fixture.earlier.append(played)
        fixture.match = fixture.moved_to = None
    elif played and played.is_over:
        cause: Wait = "draws" if played.result else "erased" if played.status == "erased" else "abandoned"
        _wait(season, fixture, cause, now)


def _tell_result(season: Season, fixture: Fixture, now: float) -> None:
    played, outcome = fixture.match, fixture.outcome
    season.tell(
        "result",
        now,
        fixture,
        match=played and played.id,
        winner=season.name(outcome.winner) if outcome else None,
        score=list(played.score) if played and played.score else None,
        replay=outcome is None,
    )


def _wait(season: Season, fixture: Fixture, cause: Wait, now: float) -> None:
    if fixture.waits != cause:
        fixture.waits = cause
        season.tell("waiting", now, fixture, cause=cause)


def _conclude(season: Season, now: float) -> None:
    last = season.fixtures[-1]
    if last.outcome and last.outcome.winner is not None and (season.format == "cup" or last.is_play_off):
        return crown(season, last.outcome.winner, now)
    match leaders := standings.leaders(season):
        case [team]:
            crown(season, team, now)
        case [first, second]:
            season.contenders = []
            play_off = Fixture(
                number=last.number + 1, stage=last.stage + 1, teams=[first, second], is_play_off=True
            )
            season.fixtures.append(play_off)
        case _ if season.contenders != leaders:
            season.contenders = leaders
            season.tell("waiting", now, cause="shared", teams=[season.name(team) for team in leaders])
    return None


def _arrange(season: Season, fixture: Fixture, now: float) -> None:
    if fixture.match or fixture.outcome:
        return
    start = timetable.start_of(season, fixture)
    if start is None and fixture.moved_to is not None and fixture.moved_to < now:
        fixture.moved_to = None
    if fixture.waits and start is not None and start < now and not _lack(season, fixture):
        fixture.not_before = now
        start = timetable.start_of(season, fixture)
    if start is None or now < start - AHEAD_SECONDS:
        fixture.waits = None
    elif cause := _lack(season, fixture):
        _wait(season, fixture, cause, now)
    else:
        own = tokens.derive(season.salt, "match", str(len(season.events)))
        fixture.match = Played(
            id=fixture_match_id(season.id, own),
            teams=fixture.known_teams,
            starts_at=max(start, int(now)),
            topic=_free_topic(season, fixture),
        )
        fixture.waits = None
        season.tell("fixture", now, fixture, match=fixture.match.id, starts_at=stamp(max(start, now)))


def _lack(season: Season, fixture: Fixture) -> Wait | None:
    """What keeps a fixture from getting its match."""
    teams = fixture.known_teams
    if line_ups.obstacle(season, teams):
        return "roster"
    if season.following is None:
        return None
    if without_closed_topic(season, teams):
        return "closed_topic"
    return None if _free_topic(season, fixture) else "open_topic"


def without_closed_topic(season: Season, teams: Iterable[int]) -> list[str]:
    """The names of those teams that need a closed topic and have none."""
    is_needed = season.following is not None and registry.game(season.setup.game).secret_moves
    return [season.teams[team].name for team in teams if is_needed and not season.teams[team].topic]


def _free_topic(season: Season, fixture: Fixture) -> str:
    """An open topic in which no other match is being played."""
    taken = {played.topic for played in season.matches() if not played.is_over}
    kept = {one.topic for one in season.fixtures if one.outcome is None}
    offered = [fixture.topic] if fixture.topic else [topic for topic in season.topics if topic not in kept]
    return next((topic for topic in offered if topic not in taken), "")
