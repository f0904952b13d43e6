"""Keeping a nick or a team's name that a match gives out apart from those of the season's other teams."""

from roundkeeper.matches import roster
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.turn import Turn
from roundkeeper.refusal import Refused
from roundkeeper.seasons.creation import team_name
from roundkeeper.seasons.model import Season, SeasonRefused


def check(season: Season, turn: Turn) -> None:
    """Refuses the turn's new nick or team name if a team that is not in its match has it."""
    own = next((played.teams for played in season.matches() if played.id == turn.match.id), [])
    others = {team: club for team, club in enumerate(season.teams) if team not in own}
    if turn.entry.kind is Kind.TEAM_RENAMED:
        team_name(turn.entry.data["name"], others.values())
        return
    for team, club in others.items():
        try:
            roster.new_nick(turn.entry.nick or "", season.members(team))
        except Refused as refused:
            raise SeasonRefused(
                "nick_taken", "other_team", nick=refused.details["other"], team=club.name
            ) from None
