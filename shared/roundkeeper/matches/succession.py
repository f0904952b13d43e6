"""What the next match takes over from a finished one."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from roundkeeper import limits
from roundkeeper.games.protocol import TEAMS
from roundkeeper.matches.channels import ChannelRefused
from roundkeeper.matches.creation import NewMatch, NewTeam
from roundkeeper.matches.inputs import Sloppy
from roundkeeper.matches.model import Match
from roundkeeper.models import Json, parse


class NextMatch(NewMatch):
    """A field that is left out is as in the finished match, whatever its default."""

    game: Annotated[str, Sloppy] = ""
    teams: list[NewTeam] = Field(default_factory=list, min_length=2, max_length=2)
    keep_webhooks: list[str] | None = Field(
        None, max_length=limits.CHANNELS, description="Ids of the channels to take over. Left out: all."
    )


def the_same(match: Match) -> Json:
    """The request that creates a match like this one, with those who held the seats at its end."""

    def newcomers(team: str | None) -> list[Json]:
        members = (person for person in match.everyone if person.team == team)
        return [person.model_dump(include={"nick", "names", "role", "captain", "bot"}) for person in members]

    return match.setup.model_dump(include=set(NewMatch.model_fields)) | {
        "teams": [
            {"name": match.setup.teams[team], "colour": match.setup.colours[team], "players": newcomers(team)}
            for team in TEAMS
        ],
        "reserve": newcomers(None),
        "signup": not match.seats,
    }


def with_changes(match: Match, changes: NextMatch) -> NewMatch:
    """`rules` change the old ones one by one, unless a preset or another game puts those aside."""
    same, given = the_same(match), changes.model_dump(exclude_unset=True, exclude={"keep_webhooks"})
    is_anew = "preset" in given or given.get("game", match.setup.game) != match.setup.game
    rules = ({} if is_anew else same["rules"]) | changes.rules
    return parse(NewMatch, same | given | {"rules": rules})


def inherited(match: Match, wanted: NewMatch, kept_channels: Sequence[str] | None) -> Json:
    """The fields of the next match that no request sets. Channels bring their secrets along unseen."""
    if not {channel.id for channel in match.channels}.issuperset(kept_channels or ()):
        raise ChannelRefused("unknown", "not_found")
    kept = [channel for channel in match.channels if kept_channels is None or channel.id in kept_channels]
    if len(kept) + len(wanted.webhooks) > limits.CHANNELS:
        raise ChannelRefused("too_many", "too_many", n=limits.CHANNELS)
    return {
        "host": match.host,
        "channels": [
            channel.model_copy(update={"id": f"0-{number}", "since": 0})
            for number, channel in enumerate(kept, 1)
        ],
        "weekdays_off": match.weekdays_off if wanted.pace == "daily" else [],
        "forum": match.forum.model_copy(update={"url": ""}),
    }
