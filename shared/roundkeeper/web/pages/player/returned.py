"""A form that comes back to its player, and the way that it takes.

Back cannot show the answer to a form again: the browser puts its own error page there. So a browser is
redirected, with the form packed into the address. Nothing is stored, and the address is as private as the
link that it starts with.
"""

import hmac
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from roundkeeper.games.face import pressed
from roundkeeper.matches.model import Match
from roundkeeper.matches.posting import Unconfirmed
from roundkeeper.models import Model

LONGEST_PACK_CHARS = 3000
"""A proxy may allow 4 KB for all of an answer's headers."""


class Returned(Model):
    """A form on its way back to the player: the fields that were not taken, with any error or question."""

    fields: dict[str, str]
    status: int = 200
    error: str = ""
    question: Unconfirmed | None = None

    @property
    def button(self) -> str:
        return self.fields.get("page_act") or pressed(self.fields)


def _seal(match: Match, seat: int, packed: str) -> str:
    """The signature of a packed form. It stops fitting once the player has posted again."""
    latest = [used.digest for used in match.keys.get(str(seat), [])][-1:]
    return match.opaque("returned", seat, *latest, packed, length=16)


def pack(match: Match, seat: int, returned: Returned) -> str | None:
    """A returned form, packed and signed for an address. None if it is too long for one."""
    packed = urlsafe_b64encode(zlib.compress(returned.model_dump_json().encode())).decode().rstrip("=")
    return f"{packed}.{_seal(match, seat, packed)}" if len(packed) <= LONGEST_PACK_CHARS else None


def unpack(match: Match, seat: int, sealed: str) -> Returned | None:
    packed, _, seal = sealed.partition(".")
    if not (sealed.isascii() and hmac.compare_digest(seal, _seal(match, seat, packed))):
        return None
    return Returned.model_validate_json(zlib.decompress(urlsafe_b64decode(packed + "==")))
