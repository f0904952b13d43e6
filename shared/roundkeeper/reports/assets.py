"""Style sheets, scripts and icons: the referee's own, and each game's under its name."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from roundkeeper.games import registry
from roundkeeper.reports import palette

OWN = Path(__file__).parents[1] / "static"
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


@dataclass(frozen=True)
class Asset:
    content: bytes
    content_type: str
    version: str


@cache
def _folder(game: str) -> dict[str, Asset]:
    folder = registry.folder(game) / "static" if game else OWN
    files = (file for file in folder.glob("*") if file.suffix in CONTENT_TYPES)
    return {file.name: _asset(file.read_bytes(), file.suffix) for file in files}


def _asset(content: bytes, suffix: str) -> Asset:
    return Asset(content, CONTENT_TYPES[suffix], hashlib.sha256(content).hexdigest()[:8])


def find(name: str, game: str = "") -> Asset | None:
    if not game and (sheet := palette.sheet(name)):
        return _asset(sheet.encode(), ".css")
    return _folder(game).get(name) if not game or game in registry.names() else None


@cache
def address(name: str, game: str = "") -> str:
    """A static file's address. It changes with the content, so browsers may keep the file for good."""
    asset = find(name, game)
    assert asset, name
    return f"/static/{game}{'/' * bool(game)}{name}?v={asset.version}"
