"""A season's people as the people of a fixture's match."""

from collections.abc import Sequence

from roundkeeper import limits
from roundkeeper.games import registry
from roundkeeper.games.protocol import TEAMS, Team
from roundkeeper.matches import roster
from roundkeeper.matches.model import Person
from roundkeeper.refusal import Refused
from roundkeeper.seasons.model import Member, Season, SeasonRefused


def as_person(member: Member, side: Team | None = None) -> Person:
    """A member as a person of a match, in which their team is `side`."""
    return Person(
        **member.model_dump(include={"nick", "names", "role", "captain", "bot"}),
        tokens=[member.link] if member.link else [],
        season_link=member.link,
        member=member.id,
        team=None if member.is_reserve else side,
        plays_for=side,
    )


def people_of(season: Season, teams: Sequence[int]) -> list[Person]:
    """Both teams with their reserves, and the reserves whom any team may call up."""
    sides: list[tuple[int | None, Team | None]] = [*zip(teams, TEAMS, strict=True), (None, None)]
    return [as_person(member, side) for team, side in sides for member in season.members(team)]


def check_can_play(season: Season, teams: Sequence[int]) -> None:
    """Refuses two teams that could not start a match, and names the cause."""
    people, (first, second) = people_of(season, teams), (season.teams[team].name for team in teams)
    if len(people) > limits.PEOPLE:
        raise Refused("too_many", "people", limit=limits.PEOPLE)
    for index, person in enumerate(people):
        roster.new_nick(person.nick, people[:index])
    try:
        roster.check_teams(registry.game(season.setup.game), people, {"a": first, "b": second})
    except Refused as refused:
        if refused.why == "unequal":
            raise SeasonRefused(
                "bad_roster", "unequal", first=first, second=second, **refused.details
            ) from None
        raise


def obstacle(season: Season, teams: Sequence[int]) -> Refused | None:
    try:
        check_can_play(season, teams)
    except Refused as refused:
        return refused
    return None
