"""Private links. A token is stored only as a hash, and says who its holder is."""

import base64
import hashlib
import hmac
from dataclasses import dataclass
from typing import Literal

from roundkeeper.matches.model import Match

Role = Literal["anyone", "player", "reserve", "guest", "master", "host", "operator", "referee"]
"""A guest holds a match's invitation. An organiser, whose role is stored as `host`,
holds a link that creates matches."""


@dataclass(frozen=True)
class Caller:
    role: Role
    index: int = 0
    """The holder's place among the match's seats, reserves or masters."""
    token: str = ""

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


def identify(match: Match, token: str) -> Caller | None:
    hashed = digest(token)
    groups: tuple[Role, ...] = ("player", "master", "reserve")
    for role, people in zip(groups, (match.seats, match.masters, match.reserve), strict=True):
        for index, person in enumerate(people):
            if hashed in person.tokens:
                return Caller(role, index, token)
    return Caller("guest", 0, token) if hashed == match.invitation else None
