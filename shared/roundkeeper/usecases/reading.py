"""Reading a match as one viewer may."""

from functools import partial

from roundkeeper.matches import descriptions, prose
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.model import Match
from roundkeeper.matches.tokens import ANYONE, Caller
from roundkeeper.reports.phase_view import LogView
from roundkeeper.reports.wording import Wording
from roundkeeper.services import Services
from roundkeeper.words import Language


def log_view(
    services: Services, match: Match, viewer: Caller = ANYONE, language: Language | None = None
) -> LogView:
    wording = Wording(match, services.settings.site_url, language)
    return LogView(wording, partial(services.matches.log, match), viewer)


def authors(services: Services, match: Match, phase: str) -> tuple[list[str], dict[str, str]]:
    """The nicks whose descriptions in the phase are public, and so can be corrected.

    With them comes a map from any nick that those players have taken since to the one that the phase shows.
    """
    prose.check_phase(match, phase)
    posts = [entry for entry in log_view(services, match).shown(phase) if entry.kind is Kind.POST]
    later = {}
    for post in posts:
        seat, nick = descriptions.author(post)
        for new in match.new_nicks:
            if new.seq > post.seq and (new.seat, new.old) == (seat, nick):
                nick, later[new.new] = new.new, post.nick or ""
    return [post.nick for post in posts if post.nick], later
