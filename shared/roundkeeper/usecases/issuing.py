"""The private links that a change has issued. Only a repeat of its request can show them again."""

from dataclasses import dataclass

from roundkeeper.changes import Done
from roundkeeper.links import private_path, season_link
from roundkeeper.matches import tokens
from roundkeeper.services import Services


@dataclass(frozen=True)
class Issued:
    token: str
    link: str


@dataclass(frozen=True)
class FirstLinks:
    master: Issued | None
    masters: dict[str, Issued]
    """The masters other than the caller, by name."""
    players: dict[str, Issued]
    invitation: Issued | None


def issued(services: Services, done: Done, role: str, nick: str = "") -> Issued | None:
    """The link that a change issued to a `player`, a `master` or a `guest`.

    None for a bot, and for a link that was replaced since.
    """
    return _link(services, done, role, {"player": f"player:{nick}", "guest": "invitation"}.get(role, role))


def _link(services: Services, done: Done, role: str, purpose: str) -> Issued | None:
    """A token that the change issued, with its address, or None if it is void.

    A token that holds for a whole season gets the season's address, which leads on to each match.
    """
    match, token = done.match, done.token(purpose)
    holder = tokens.identify(match, token)
    if holder is None:
        return None
    path = private_path(match, role, token)
    if match.season and holder.credential == "season":
        path = season_link(match.season.id, token, is_master=role == "master")
    return Issued(token, services.settings.site_url + path)


def new_link(services: Services, done: Done) -> Issued | None:
    """The one link of a change that issues one."""
    assert done.entry
    return issued(services, done, done.entry.traits.issues, done.entry.nick or "")


def first_links(services: Services, done: Done) -> FirstLinks:
    """What creating a match has issued."""
    players = {person.nick: issued(services, done, "player", person.nick) for person in done.match.everyone}
    masters = {one.nick: _link(services, done, "master", f"master:{one.nick}") for one in done.match.masters}
    return FirstLinks(
        master=issued(services, done, "master"),
        masters={name: link for name, link in masters.items() if link},
        players={nick: link for nick, link in players.items() if link},
        invitation=issued(services, done, "guest"),
    )
