"""The director's care of a season's links, masters, chats and forum topics."""

from pydantic import Field

from roundkeeper import limits
from roundkeeper.matches.channels import ChannelRefused, ChannelSpec
from roundkeeper.matches.inputs import Name, Ruling
from roundkeeper.models import Input, Json
from roundkeeper.refusal import Refused
from roundkeeper.seasons import creation
from roundkeeper.seasons.model import Member, SeasonRefused
from roundkeeper.seasons.rulings import find_team
from roundkeeper.seasons.turn import SeasonTurn
from roundkeeper.text import find_name, one_line


class SeasonReissue(Ruling):
    """Which one link to replace. With none it is the director's."""

    player: str | None = None
    master: str | None = Field(None, description="A co-master's name.")


class SeasonMaster(Input):
    name: Name


class SeasonChannel(Input):
    id: str


class SeasonForum(Input):
    """The season's forum settings. What is left out stays as it is."""

    following: Json | None = Field(None, description="As `PUT …/following` of a match, without `topics`.")
    topics: list[creation.Address] | None = Field(None, max_length=limits.SEASON_TOPICS)
    closed: dict[Name, creation.Address] = Field(
        default_factory=dict, max_length=limits.SEASON_TEAMS, description="Closed topics, by team."
    )
    fixture: int | None = Field(None, description="With `topic`.")
    topic: creation.Address = Field("", description="That fixture's own open topic.")


def _find(people: list[Member], nick: str) -> Member:
    present = [one for one in people if not one.has_left]
    index = find_name([one.nick for one in present], nick)
    if index is None:
        raise Refused("unknown_player", nick=one_line(nick)[:60])
    return present[index]


def reissue(turn: SeasonTurn, ruling: SeasonReissue) -> None:
    season = turn.season
    if ruling.player is not None and ruling.master is not None:
        raise Refused("invalid_request", "one_link")
    if turn.caller.role == "operator" and ruling.player is not None:
        raise Refused("forbidden")
    member = (
        _find(season.masters, ruling.master or "")
        if ruling.player is None
        else _find(season.people, ruling.player)
    )
    if member.bot:
        raise Refused("no_link", nick=member.nick)
    season.revise(turn.with_link(member).team)
    season.tell("link", turn.now, reason=one_line(ruling.reason or ""), nick=member.nick)


def add_master(turn: SeasonTurn, wanted: SeasonMaster) -> None:
    creation.add_master(turn, wanted.name)


def remove_master(turn: SeasonTurn, wanted: SeasonMaster) -> None:
    season = turn.season
    season.masters.remove(_find(season.masters[1:], wanted.name))
    season.revise()


def add_channel(turn: SeasonTurn, spec: ChannelSpec) -> None:
    """Add a channel. A chat gets a test message; a program could not check one before it has the secret."""
    creation.add_channel(turn, spec)
    if spec.kind != "json":
        turn.season.tell("test", turn.now, channel=turn.season.channels[-1].id)


def remove_channel(turn: SeasonTurn, wanted: SeasonChannel) -> None:
    season = turn.season
    if not any(channel.id == wanted.id for channel in season.channels):
        raise ChannelRefused("unknown", "not_found")
    season.channels = [channel for channel in season.channels if channel.id != wanted.id]
    season.revise()


def set_forum(turn: SeasonTurn, wanted: SeasonForum) -> None:
    """Set how the season follows its forum, also for matches under way. The use case checks addresses."""
    season = turn.season
    if season.setup.moves != "forum":
        raise SeasonRefused("invalid_request", "no_forum")
    if wanted.following is not None or season.following is None:
        season.following = (season.following or {}) | (wanted.following or {})
    if wanted.topics is not None:
        season.topics = [topic for topic in map(one_line, wanted.topics) if topic]
    for name, topic in wanted.closed.items():
        season.teams[find_team(season, name)].topic = one_line(topic)
    if wanted.fixture is not None:
        fixture = season.fixture(wanted.fixture)
        if fixture.match and fixture.topic != one_line(wanted.topic):
            raise SeasonRefused("already_started", "topic")
        fixture.topic = one_line(wanted.topic)
    season.revise()
    season.forum_revised = season.revision
