"""What the next match takes over from a finished one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from roundkeeper import limits
from roundkeeper.games.protocol import TEAMS
from roundkeeper.matches.channels import ChannelRefused
from roundkeeper.matches.creation import NewMatch, NewTeam
from roundkeeper.matches.inputs import Sloppy
from roundkeeper.matches.model import Match, Person
from roundkeeper.matches.turn import find_person
from roundkeeper.models import Json, parse


class NextMatch(NewMatch):
    """The next match. A field that is left out is as in the finished match, whatever its default."""

    game: Annotated[str, Sloppy] = ""
    teams: list[NewTeam] = Field(default_factory=list, min_length=2, max_length=2)
    keep_webhooks: list[str] | None = Field(
        None, max_length=limits.CHANNELS, description="Ids of the channels to take over. Left out: all."
    )
    keep_masters: list[str] | None = Field(
        None, max_length=limits.MASTERS, description="Names of the co-masters to take over. Left out: all."
    )

    @property
    def kept(self) -> "Kept":
        return Kept(self.keep_webhooks, self.keep_masters)


@dataclass(frozen=True)
class Kept:
    """The channels' ids and the co-masters' names to take over. None stands for all."""

    channels: Sequence[str] | None
    masters: Sequence[str] | None


def staying(match: Match) -> list[Person]:
    return [person for person in match.everyone if not person.withdrawn]


def the_same(match: Match) -> Json:
    """The request that creates a match like this one, with those who held the seats at its end."""

    def newcomers(team: str | None) -> list[Json]:
        members = (person for person in staying(match) if person.team == team)
        return [person.model_dump(include={"nick", "names", "role", "captain", "bot"}) for person in members]

    return match.setup.model_dump(include=set(NewMatch.model_fields)) | {
        "teams": [
            {"name": match.setup.teams[team], "colour": match.setup.colours[team], "players": newcomers(team)}
            for team in TEAMS
        ],
        "reserve": newcomers(None),
        "weekdays_off": match.weekdays_off,
        "signup": not match.seats,
    }


def with_changes(match: Match, changes: NextMatch) -> NewMatch:
    """The request for the next match: the finished one with the master's changes.

    `rules` change the old ones one by one, unless a preset or another game puts those aside. If a player has
    withdrawn and no teams are given, the match waits for its master to complete them.
    """
    same, given = (
        the_same(match),
        changes.model_dump(exclude_unset=True, exclude={"keep_webhooks", "keep_masters"}),
    )
    if "teams" not in given and any(person.withdrawn for person in match.seats):
        same["signup"] = True
    if given.get("pace") == "chat":
        same["weekdays_off"] = []
    is_anew = "preset" in given or given.get("game", match.setup.game) != match.setup.game
    rules = ({} if is_anew else same["rules"]) | changes.rules
    return parse(NewMatch, same | given | {"rules": rules})


def inherited(match: Match, wanted: NewMatch, wishes: Kept, caller: int) -> Json:
    """What the next match gets that no request sets. Channels bring their secrets along unseen.

    `caller` is the place of the master who asks. They and the match's creator are always taken over.
    """
    kept_channels, masters = wishes.channels, match.masters
    names = [master.nick for master in masters] if wishes.masters is None else wishes.masters
    places = sorted({0, caller, *(find_person(masters, name) for name in names if name)})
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
        "master_names": [masters[place].nick for place in places],
        "own_name": masters[caller].nick,
        "forum": match.forum.model_copy(update={"url": "", "following": ""}),
    }
