"""Who is asking, and by what right. A link's token is stored only as a hash."""

import base64
import hashlib
import hmac
from dataclasses import dataclass, replace
from typing import Literal

from roundkeeper.matches.log import Credential
from roundkeeper.matches.model import Match

Role = Literal["anyone", "player", "reserve", "guest", "master", "director", "host", "operator", "referee"]
"""A guest holds a match's invitation. An organiser, whose role is stored as `host`,
holds a link that creates matches. A director is one on a season's routes, and a master on its matches'."""


@dataclass(frozen=True)
class Caller:
    """A role, and the credential that gives it."""

    role: Role
    index: int = 0
    """The holder's place among the match's seats, reserves or masters."""
    token: str = ""
    """What tells this credential from every other: repeats are known by it, and links are derived from it."""
    credential: Credential = "link"
    link: str = ""
    """For a binding, the hash of the link with which it was made. It ends with that link."""

    @property
    def seat(self) -> int | None:
        return self.index if self.role == "player" else None


ANYONE = Caller("anyone")
REFEREE = Caller("referee")


def digest(*parts: str, size: int = 16) -> str:
    joined = "\0".join(parts).encode(errors="backslashreplace")
    return base64.urlsafe_b64encode(hashlib.sha256(joined).digest()[:size]).decode().rstrip("=")


def derive(secret: str, *parts: str, length: int = 26) -> str:
    """Lower-case letters and digits, five bits each, which no messenger takes for markup.

    Tokens are derived from the request that issues them, so that a double tap shows the same link
    although only its hash was stored.
    """
    mac = hmac.digest(secret.encode(), "\0".join(parts).encode(errors="backslashreplace"), "sha256")
    return base64.b32encode(mac).decode().lower()[:length]


def is_operator(token: str, sha256: str) -> bool:
    return bool(token) and hmac.compare_digest(hashlib.sha256(token.encode()).hexdigest(), sha256)


def system(job: str) -> Caller:
    """The caller for a worker that does a master's work. The log names it as the referee."""
    return Caller("master", token=f"system:{job}", credential="system")


def identify(match: Match, token: str) -> Caller | None:
    """The holder of a link of the match, or of its season."""
    holder = _holder(match, digest(token))
    return holder and replace(holder, token=token)


def bound(match: Match, link: str, binding: str) -> Caller | None:
    """The caller for a chat that was bound with the link of this hash. `binding` is the binding's secret."""
    holder = _holder(match, link)
    return holder and replace(holder, token=binding, credential="binding", link=link)


def current(match: Match, caller: Caller) -> Caller | None:
    """The caller as this version of the match knows them, or None if their credential has been revoked."""
    if caller.role == "operator" or caller.credential == "system":
        return caller
    is_bound = caller.credential == "binding"
    now = bound(match, caller.link, caller.token) if is_bound else identify(match, caller.token)
    return now if now and now.role == caller.role else None


def _holder(match: Match, hashed: str) -> Caller | None:
    groups: tuple[Role, ...] = ("player", "master", "reserve")
    for role, people in zip(groups, (match.seats, match.masters, match.reserve), strict=True):
        for index, person in enumerate(people):
            if hashed in person.tokens:
                return Caller(role, index, credential="season" if hashed == person.season_link else "link")
    return Caller("guest") if hashed == match.invitation else None
