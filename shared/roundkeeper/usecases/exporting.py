"""A match's export, from which anyone can replay it."""

import json
import sys

from roundkeeper import changes, limits
from roundkeeper.audit.export import export
from roundkeeper.matches.model import Match
from roundkeeper.refusal import Refused
from roundkeeper.services import Services
from roundkeeper.store.ports import EXPORT, Page


def export_match(services: Services, match: Match) -> bytes | None:
    """The export's bytes, or None if it is too large for an answer and was put on the site as `EXPORT`."""
    body = _document(services, match)
    if len(body) <= limits.ANSWER_BYTES:
        return body
    while True:
        services.site.publish(match.id, match.version, Page(EXPORT, body))
        # The referee deletes the file when words are withdrawn, but may have done so before it was written.
        exported, match = match.version, _reloaded(services, match.id)
        news = services.matches.log(match)[exported:] if match.version > exported else []
        if not any(entry.withdraws_words for entry in news):
            return None
        body = _document(services, match)


def _document(services: Services, match: Match) -> bytes:
    document = export(match, services.matches.log(match))
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()


def _reloaded(services: Services, match_id: str) -> Match:
    """The match as it is now. If it has been erased, its export is emptied, since the api may not delete."""
    try:
        return changes.load(services, match_id)[1]
    except Refused:
        services.site.publish(match_id, sys.maxsize, Page(EXPORT, "{}"))
        raise
