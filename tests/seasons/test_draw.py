"""Who plays whom, and how a table is ranked."""

from collections import Counter
from itertools import combinations

import pytest

from roundkeeper.seasons import draw, standings
from roundkeeper.seasons.model import Club, Outcome, Season


@pytest.mark.parametrize("teams", range(2, 17))
def test_in_a_league_everyone_plays_everyone_once_and_nobody_twice_on_one_match_day(teams):
    fixtures = draw.fixtures("league", teams)
    assert sorted(tuple(sorted(one.teams)) for one in fixtures) == list(combinations(range(teams), 2))
    assert max(Counter((one.stage, team) for one in fixtures for team in one.teams).values()) == 1
    assert fixtures[-1].stage == teams - 1 + teams % 2


@pytest.mark.parametrize("teams", range(2, 17))
def test_a_cup_takes_the_teams_in_order_and_gives_nobody_two_byes(teams):
    fixtures = draw.fixtures("cup", teams)
    assert [team for one in fixtures for team in one.known_teams] == list(range(teams))
    assert sorted(number for one in fixtures for number in one.fed_by if number) == list(range(1, teams - 1))
    entering = {one.stage for one in fixtures if one.known_teams}
    assert max(entering) - min(entering) <= 1
    assert [one.stage for one in fixtures] == sorted((one.stage for one in fixtures), reverse=True)


def places(scores):
    """The places of teams A, B, ... after results such as `AB 3:1`."""
    count = len({team for pair in scores for team in pair})
    clubs = [Club(name=chr(65 + team), colour="blue") for team in range(count)]
    season = Season.model_construct(format="league", teams=clubs, fixtures=draw.fixtures("league", count))
    for fixture in season.fixtures:
        first, second = fixture.teams
        pair = clubs[first].name + clubs[second].name
        score = scores.get(pair) or scores[pair[::-1]][::-1]
        winner = None if score[0] == score[1] else first if score[0] > score[1] else second
        fixture.outcome = Outcome(winner=winner, at=0, score=score)
    return " ".join(f"{line.place}{clubs[line.team].name}" for line in standings.table(season))


def test_the_match_between_two_level_teams_comes_before_their_margins():
    scores = {"AB": (0, 1), "AC": (9, 0), "AD": (9, 0), "BC": (1, 0), "BD": (0, 1), "CD": (1, 0)}
    assert places(scores) == "1B 2A 3C 4D"


def test_the_margin_parts_teams_that_beat_each_other_in_a_ring():
    assert places({"AB": (1, 0), "BC": (5, 0), "CA": (2, 0)}) == "1B 2A 3C"


def test_teams_that_nothing_parts_share_a_place():
    assert places({"AB": (1, 1), "AC": (2, 0), "BC": (2, 0)}) == "1A 1B 3C"
