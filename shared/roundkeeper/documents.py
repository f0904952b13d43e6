"""The JSON documents that the product writes and later reads back: exports and backups."""

from typing import Any

from roundkeeper.models import Json
from roundkeeper.refusal import Refused


class Unusable(Refused):
    """The refusal of a document that cannot be used. Its words are in document.toml."""

    section = "document"


def heading(kind: str, version: int) -> Json:
    return {"kind": f"roundkeeper {kind}", "format": version}


def opened(data: Any, kind: str, version: int) -> Json:
    """The document, if it is of this kind and format."""
    if not isinstance(data, dict) or data.get("kind") != heading(kind, version)["kind"]:
        raise Unusable(f"not_{kind}")
    if type(found := data.get("format")) is not int:
        raise Unusable("no_format")
    if found != version:
        raise Unusable("other_format", found=found, known=version)
    return data
