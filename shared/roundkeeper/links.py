"""The addresses that the product gives out."""

import re

from roundkeeper.matches.model import Match

FOLDERS = {"player": "p", "reserve": "p", "master": "c", "guest": "j"}
ID_LENGTH = 12
"""Of a season's id, and of a match's unless it is a season's."""
SEASON = "season-"


def site_path(match_id: str, name: str = "index.html") -> str:
    return f"/m/{match_id}/{name}"


def private_path(match: Match, role: str, token: str) -> str:
    """The path of a private link. A practice match has its own prefix, which the HTTP API throttles apart."""
    return f"/{'practice' if match.setup.practice else FOLDERS[role]}/{match.id}/{token}"


def season_folder(season_id: str) -> str:
    """The season's folder on the site, beside those of matches. It is also its partition of the table."""
    return SEASON + season_id


def season_in(folder: str) -> str:
    """The id in a `season_folder`, or nothing if it is a match's."""
    return folder.removeprefix(SEASON) if folder.startswith(SEASON) else ""


def season_link(season_id: str, token: str, *, is_master: bool = False) -> str:
    return f"/{'d' if is_master else 's'}/{season_id}/{token}"


def fixture_match_id(season_id: str, own: str) -> str:
    """The id of a fixture's match. It begins with the season's, so even an erased match names its season."""
    return season_id + own[:8]


def season_of(match_id: str) -> str:
    """The id of the season whose fixture made the match, or nothing."""
    return match_id[:ID_LENGTH] if len(match_id) > ID_LENGTH and match_id.isalnum() else ""


def match_in(address: str) -> str | None:
    """The match's id in any of its addresses."""
    found = re.search(rf"/(?:m|matches|{'|'.join(FOLDERS.values())})/([a-z0-9]{{1,100}})", address.lower())
    return found[1] if found else None


def season_at(address: str) -> str | None:
    """The season's id in any of its own addresses."""
    found = re.search(rf"/(?:m/{SEASON}|(?:seasons|s|d)/)([a-z0-9]{{1,100}})", address.lower())
    return found[1] if found else None
