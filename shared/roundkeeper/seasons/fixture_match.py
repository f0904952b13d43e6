"""Making a fixture's match, and giving it what the season has changed since."""

from roundkeeper import limits
from roundkeeper.games.protocol import TEAMS
from roundkeeper.matches import colours, creation, lobby, rulings
from roundkeeper.matches.creation import NewMatch
from roundkeeper.matches.inputs import Ruling
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.model import Channel, InSeason, Match, Person, Setup
from roundkeeper.matches.tokens import Caller
from roundkeeper.matches.turn import Turn
from roundkeeper.models import Json
from roundkeeper.seasons import line_ups
from roundkeeper.seasons.model import Played, Season
from roundkeeper.times import stamp

CHANNEL_MARK = "season-"
"""Begins the id of a match's copy of one of the season's channels."""


def _teams(season: Season, played: Played) -> dict[str, object]:
    clubs = [season.teams[team] for team in played.teams]
    first, second = (club.colour for club in clubs)
    return {
        "teams": {side: club.name for side, club in zip(TEAMS, clubs, strict=True)},
        "colours": {"a": first, "b": colours.unlike(first, second)},
    }


def _days_off(season: Season) -> Json:
    """The days off for a fixture's match: the season's at daily pace, and none at chat pace."""
    is_daily = season.setup.pace == "daily"
    return {"days_off": season.days_off * is_daily, "weekdays_off": season.weekdays_off * is_daily}


def _copy(channel: Channel, since: int) -> Channel:
    return channel.model_copy(update={"id": CHANNEL_MARK + channel.id, "since": since})


def create(season: Season, played: Played, title: str, caller: Caller, now: float, entropy: bytes) -> Match:
    """The first version of the match. Its seats hold the hashes of the season's links."""
    setup: Setup = season.setup.model_copy(
        update={"title": title[: limits.TITLE_LENGTH], **_teams(season, played)}
    )
    wanted = NewMatch(
        game=setup.game, teams=[creation.NewTeam()] * 2, starts_at=stamp(played.starts_at or now)
    )
    match = creation.create(
        played.id,
        wanted,
        setup,
        caller,
        "",
        now,
        entropy,
        host=season.host,
        season=InSeason(id=season.id, revision=season.revision),
        reserve=line_ups.people_of(season, played.teams),
        channels=[_copy(channel, 0) for channel in season.channels],
        **_days_off(season),
    )
    match.masters = [line_ups.as_person(master) for master in season.masters]
    return match


def predecessors(season: Season, played: Played) -> list[str]:
    """The id of the latest match that each of the two teams has begun."""
    begun = sorted(
        (one for one in season.matches() if one.round is not None), key=lambda one: one.starts_at or 0
    )
    latest = {team: one.id for one in begun for team in one.teams if team in played.teams}
    return list(dict.fromkeys(latest.values()))


def end_annulled(turn: Turn, season: Season, played: Played) -> None:
    """End a match that was set aside: by a forfeit if its fixture was awarded, or else with no result."""
    if turn.match.over:
        return
    fixture = season.fixture_of(played.id)
    winner = fixture.outcome.winner if fixture and fixture.outcome and not fixture.match else None
    if winner in played.teams and turn.match.phase:
        loser = TEAMS[1 - played.teams.index(winner)]
        rulings.forfeit(turn, rulings.Forfeit(team=loser, reason=played.annulled))
    else:
        rulings.abandon(turn, Ruling(reason=played.annulled))


def bring_up_to_date(turn: Turn, season: Season, played: Played) -> None:
    """Give the match the season's links, masters and chats, and before its start its rosters and days off."""
    match, since = turn.match, _given(turn.match, played)
    if since >= season.revision:
        return
    before = match.model_copy(deep=True)
    if match.in_lobby:
        match.days_off, match.weekdays_off = _days_off(season).values()
        clubs = zip(TEAMS, (season.teams[team] for team in played.teams), strict=True)
        changed = [side for side, club in clubs if club.lined_up > since]
        if changed and not line_ups.obstacle(season, played.teams):
            match.setup = match.setup.model_copy(update=_teams(season, played))
            match.reserve = line_ups.renewed(match, line_ups.people_of(season, played.teams), changed)
    _renew_links(match, season, played)
    known = {master.member for master in match.masters}
    match.masters += [
        line_ups.as_person(one) for one in season.masters if one.joined > since and one.id not in known
    ]
    _renew_channels(turn, season, since)
    if match.season and (match != before or played.moved > since):
        match.season.revision = season.revision
        turn.log(Kind.SEASON_CHANGED)


def _given(match: Match, played: Played) -> int:
    """The season's revision that the match has. A slow worker must not give it an older one."""
    return max(match.season.revision if match.season else 0, played.synced or 0)


def _renew_links(match: Match, season: Season, played: Played) -> None:
    """Give the match's people their links of the season, and drop reserves and masters who have left.

    Someone whom the match itself has changed is left alone until the season has heard of it.
    """
    assert match.season
    unheard = {change.member for change in match.season.changes if change.seq > played.version}

    def stays(person: Person) -> bool:
        """Renews their link, and says whether they still have to do with this match."""
        member = season.person(person.member)
        if not person.member or person.member in unheard or person.withdrawn:
            return True
        is_ours = member is not None and not member.has_left and member.team in (None, *played.teams)
        link = member.link if member and (is_ours or person in match.seats) else ""
        if link != person.season_link:
            person.tokens, person.season_link, person.seen = [link] if link else [], link, False
        return is_ours or person.team is not None

    for person in match.seats:
        stays(person)
    match.reserve, match.masters = list(filter(stays, match.reserve)), list(filter(stays, match.masters))


def _renew_channels(turn: Turn, season: Season, since: int) -> None:
    match, ours = turn.match, {CHANNEL_MARK + channel.id: channel for channel in season.channels}
    match.channels = [one for one in match.channels if one.id in ours or not one.id.startswith(CHANNEL_MARK)]
    known = {channel.id for channel in match.channels}
    for name, channel in ours.items():
        if int(channel.id) > since and name not in known and not match.over:
            match.channels.append(_copy(channel, turn.entry.seq))


def move_start(turn: Turn, played: Played) -> None:
    """Carry out the director's new time, unless the match has begun meanwhile."""
    if not turn.match.in_lobby or played.starts_at is None or played.moved <= _given(turn.match, played):
        return
    if played.starts_at > turn.now:
        lobby.move_start(turn, lobby.NewStart(starts_at=stamp(played.starts_at), reason=played.why_moved))
    else:
        lobby.start_on_time(turn)
