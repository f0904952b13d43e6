"""Who holds a link of a season."""

from roundkeeper.matches import tokens
from roundkeeper.matches.tokens import Caller, Role
from roundkeeper.seasons.model import Member, Season


def identify(season: Season, token: str) -> Caller | None:
    """Who holds a token: a `director`, `master` or `player`, with their `index` among masters or people."""
    hashed = tokens.digest(token)
    for index, master in enumerate(season.masters):
        if master.link == hashed:
            role: Role = "master" if index else "director"
            return Caller(role, index, token, "season")
    index = next((index for index, member in enumerate(season.people) if member.link == hashed), -1)
    return Caller("player", index, token, "season") if index >= 0 else None


def bound(season: Season, link: str, binding: str) -> Caller | None:
    """The director, if they bound a chat with the link of this hash. `binding` is the binding's secret."""
    return Caller("director", 0, binding, "binding", link) if season.masters[0].link == link else None


def current(season: Season, caller: Caller) -> Caller | None:
    """The caller as this version of the season knows them, or None if their credential has been revoked."""
    is_bound = caller.credential == "binding"
    return bound(season, caller.link, caller.token) if is_bound else identify(season, caller.token)


def member_of(season: Season, caller: Caller) -> Member:
    return (season.people if caller.role == "player" else season.masters)[caller.index]


def token_for(season: Season, caller: Caller, key: str, member: Member) -> str:
    """The token that a request issues. It is derived, so that a repeat shows the same link."""
    return tokens.derive(season.salt, caller.token, key, member.id)
