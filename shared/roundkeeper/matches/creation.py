"""Creating a match."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from roundkeeper import limits
from roundkeeper.games import registry
from roundkeeper.games.protocol import MAX_TEXT, TEAMS
from roundkeeper.matches import calendar, colours, lobby, roster
from roundkeeper.matches.channels import ChannelSpec, new_channel
from roundkeeper.matches.inputs import Name, Sloppy, Title
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.model import Match, Moves, Pace, Person, Setup
from roundkeeper.matches.timing import WaitMinutes, Weekdays, future_time, read_weekdays
from roundkeeper.matches.tokens import Caller
from roundkeeper.matches.turn import Turn
from roundkeeper.models import Input, Json, Time, parse
from roundkeeper.refusal import Refused
from roundkeeper.text import fold, one_line
from roundkeeper.times import read_time
from roundkeeper.words import Language

DAILY_REMINDER_MINUTES = 120
JUST_NOW_SECONDS = 60
"""A start time that has passed by no more than this means now."""


class NewTeam(Input):
    name: Name | None = None
    colour: Annotated[colours.Colour | None, Sloppy] = None
    players: list[lobby.Newcomer] = Field(default_factory=list, max_length=limits.PEOPLE)


class NewMatch(Input):
    game: Annotated[str, Sloppy]
    teams: list[NewTeam] = Field(min_length=2, max_length=2)
    reserve: list[lobby.Newcomer] = Field(default_factory=list, max_length=limits.PEOPLE)
    title: Title | None = None
    pace: Annotated[Pace, Sloppy] = "daily"
    moves: Annotated[Moves, Sloppy] = Field(
        "links",
        description="In a forum match the dice wait until the master's `end-round`, "
        "so `wait_minutes` and `auto_end` do not apply.",
    )
    language: Annotated[Language, Sloppy] = "ru"
    preset: Annotated[str | None, Sloppy] = Field(None, description="Named house rules, under `rules`.")
    rules: Json = Field(default_factory=dict, description="House rules.")
    webhooks: list[ChannelSpec] = Field(default_factory=list, max_length=limits.CHANNELS)
    signup: bool = Field(False, description="Issue an invitation and wait for the master to start.")
    starts_at: Time | None = Field(None, description="When the first round opens. The links work at once.")
    hour: str = Field("22:00", description="When a daily round closes.")
    timezone: str = calendar.MOSCOW
    weekdays_off: Weekdays = Field(
        default_factory=list, description="No daily round closes on them; Monday is 1."
    )
    round_minutes: int = Field(5, ge=1, le=1440, description="The length of a round at chat pace.")
    min_text: int = Field(0, ge=0, le=MAX_TEXT, description="The least length of a move's description.")
    wait_minutes: WaitMinutes = 0
    remind_minutes: int | None = Field(None, ge=0, le=1440, description="Before the deadline; 0 for never.")
    auto_end: bool = Field(False, description="End a round once every move is marked as final.")
    listed: bool = Field(False, description="Show the match on the front page.")


def house_rules(game_name: str, preset: str | None, chosen: Json) -> Json:
    """The checked house rules. Defaults are written out, so that they stay as they were published."""
    game = registry.game(game_name)
    presets: dict[str, Json] = {"default": {}, **game.presets}
    if preset and preset not in presets:
        raise Refused("bad_rules", "preset", preset=preset[:40], presets=", ".join(presets))
    rules = parse(game.house_rules, presets[preset or "default"] | chosen, "bad_rules", "rules")
    game.check_rules(rules)
    written: Json = rules.model_dump(mode="json", by_alias=True)
    return written


def _named(typed: str | None, what: str, default_names: Mapping[str, str]) -> str:
    return one_line(typed) if typed and not roster.is_blank(typed) else default_names[what]


def read_setup(wanted: NewMatch, default_names: Mapping[str, str], *, practice: bool = False) -> Setup:
    """The checked settings of a new match.

    `default_names` holds a `title`, and a name for `a` and for `b`, in the match's language.
    """
    teams: dict[str, str] = {
        team: _named(given.name, team, default_names) for team, given in zip(TEAMS, wanted.teams, strict=True)
    }
    if fold(teams["a"]) == fold(teams["b"]):
        raise Refused("bad_roster", "names")
    usual_reminder = DAILY_REMINDER_MINUTES if wanted.pace == "daily" else 0
    as_given = {"game", "language", "pace", "round_minutes", "min_text", "listed", "moves"}
    by_links = wanted.moves == "links"
    return Setup(
        **wanted.model_dump(include=as_given),
        title=_named(wanted.title, "title", default_names),
        teams=teams,
        colours=colours.of_match([team.colour for team in wanted.teams]),
        rules=house_rules(wanted.game, wanted.preset, wanted.rules),
        hour=calendar.read_hour(wanted.hour),
        timezone=calendar.read_zone(wanted.timezone),
        remind_minutes=usual_reminder if wanted.remind_minutes is None else wanted.remind_minutes,
        wait_minutes=wanted.wait_minutes if by_links else 0,
        auto_end=wanted.auto_end and by_links,
        practice=practice,
    )


def create(
    match_id: str,
    wanted: NewMatch,
    setup: Setup,
    caller: Caller,
    key: str,
    now: float,
    entropy: bytes,
    master_names: Sequence[str] = ("",),
    own_name: str = "",
    **inherited: Any,
) -> Match:
    """Build the first version of a new match.

    `own_name` is the caller's name among the masters. `inherited` are fields that no request sets.
    """
    version = registry.game(setup.game).version
    match = Match(
        id=match_id,
        created=now,
        setup=setup,
        rules_version=version,
        salt="",
        match_seed="",
        masters=[],
        **inherited,
    )
    turn = Turn(match, caller, now, entropy, key)
    match.salt, match.match_seed = turn.fresh("salt")[:16].hex(), turn.fresh("match seed").hex()
    if not setup.practice:
        match.masters += [
            Person(nick=name, tokens=[turn.issue("master" if name == own_name else f"master:{name}")])
            for name in master_names
        ]
    if wanted.weekdays_off:
        match.weekdays_off = read_weekdays(setup, wanted.weekdays_off)
    for team, given in zip(TEAMS, wanted.teams, strict=True):
        for newcomer in given.players:
            lobby.enrol(turn, newcomer, team)
    for newcomer in wanted.reserve:
        lobby.enrol(turn, newcomer)
    for index, spec in enumerate(wanted.webhooks):
        name = f"1-{index + 1}"
        match.channels.append(
            new_channel(spec, channel_id=name, entropy=turn.fresh(f"channel {name}"), since=1)
        )
    if wanted.signup:
        match.invitation = turn.issue("invitation")
    lobby.schedule(turn, _start_time(turn, wanted.starts_at))
    if wanted.signup or match.starts_at:
        turn.log(Kind.CREATED)
    else:
        lobby.start(turn)
    return turn.finish(published=0)


def _start_time(turn: Turn, typed: str | None) -> float | None:
    """When a new match is to start, or None for at once.

    A time well in the past is refused as a person's typing slip, but not from a worker, which may be late.
    """
    if typed is None:
        return None
    late = turn.now - int(read_time(typed))
    if late >= 0 and (late <= JUST_NOW_SECONDS or turn.caller.credential == "system"):
        return None
    return future_time(turn, typed)
