"""One change of a season: what a command works on."""

from dataclasses import dataclass

from roundkeeper.matches import tokens
from roundkeeper.matches.tokens import Caller
from roundkeeper.seasons.access import token_for
from roundkeeper.seasons.model import Member, Season


@dataclass(frozen=True)
class SeasonTurn:
    season: Season
    caller: Caller
    now: float
    key: str
    """The request's idempotency key, from which the links that it issues are derived."""

    def with_link(self, member: Member) -> Member:
        """Issue a new link, in place of any that they had."""
        member.link = tokens.digest(token_for(self.season, self.caller, self.key, member))
        return member
