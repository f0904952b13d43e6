"""A season's people as the people of a fixture's match."""

from collections.abc import Sequence
from contextlib import suppress

from roundkeeper import limits
from roundkeeper.games import registry
from roundkeeper.games.protocol import TEAMS, Team
from roundkeeper.matches import roster
from roundkeeper.matches.model import Match, Person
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


def renewed(match: Match, listed: list[Person], changed: Sequence[Team]) -> list[Person]:
    """The people of a match that has not begun, once the `changed` sides have the rosters in `listed`.

    The other side keeps the line-up that its master has made, if the two can still play.
    """
    nicks = {person.nick for person in listed}
    guests = [one for one in match.reserve if not (one.member or one.team or one.nick in nicks)]
    kept = [one for one in match.reserve if one.plays_for not in changed and one.team not in changed]
    new = [person for person in listed if all(person.member != one.member for one in kept)]
    with suppress(Refused):
        _check_people(match.setup.game, both := [*new, *kept], match.setup.teams)
        return both
    return listed + guests


def _check_people(game: str, people: Sequence[Person], names: dict[str, str]) -> None:
    if len(people) > limits.PEOPLE:
        raise Refused("too_many", "people", limit=limits.PEOPLE)
    for index, person in enumerate(people):
        roster.new_nick(person.nick, people[:index])
    roster.check_teams(registry.game(game), people, names)


def check_can_play(season: Season, teams: Sequence[int]) -> None:
    """Refuses two teams that could not start a match, and names the cause."""
    people, (first, second) = people_of(season, teams), (season.teams[team].name for team in teams)
    try:
        _check_people(season.setup.game, people, {"a": first, "b": second})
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
