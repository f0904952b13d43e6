"""A season's forum account and topics, as each of its matches follows them."""

from roundkeeper.following.settings import FollowingSettings, checked
from roundkeeper.games.protocol import TEAMS
from roundkeeper.models import Json, parse
from roundkeeper.seasons.model import Played, Season, SeasonRefused
from roundkeeper.threads.topics import TopicAddress


def _settings(season: Season, topics: list[Json]) -> FollowingSettings:
    return parse(FollowingSettings, (season.following or {}) | {"topics": topics}, under="following")


def settings_of(season: Season, played: Played) -> FollowingSettings:
    closed = [
        {"url": season.teams[team].topic, "team": side}
        for team, side in zip(played.teams, TEAMS, strict=True)
    ]
    return _settings(season, [{"url": played.topic}, *(topic for topic in closed if topic["url"])])


def _addresses(season: Season) -> list[str]:
    """The addresses of all the season's topics. An open topic that several fixtures share is given once."""
    shared = dict.fromkeys([*season.topics, *(fixture.topic for fixture in season.fixtures)])
    return [url for url in (*shared, *(club.topic for club in season.teams)) if url]


def check(season: Season, before: Season | None, *, loopback: bool) -> None:
    """Refuses what a match could not follow, and keeps a password that was not typed again.

    That is kept only for the same login on the same forum, so it never goes to another host.
    """
    urls, following = _addresses(season), season.following or {}
    account, old = following.get("account"), (before.following or {}).get("account") if before else None
    if not urls:
        _settings(season, [{"url": ""}])
        if account:
            raise SeasonRefused("invalid_request", "no_topic")
        return
    wanted = _settings(season, [{"url": urls[0]}])
    topics = [wanted.topics[0].model_copy(update={"url": url}) for url in urls]
    checked(wanted.model_copy(update={"topics": topics}), loopback=loopback)
    if account and old and before and account.get("password") in (None, old.get("password")):
        forums = {TopicAddress.read(url).forum for url in (urls[0], *_addresses(before))}
        is_same = len(forums) == 1 and account["login"] == old["login"]
        if is_same or account.get("password") is None or account == old:
            account["password"] = old.get("password") if is_same else None
