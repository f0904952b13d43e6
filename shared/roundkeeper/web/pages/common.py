"""What the pages share."""

import re
import secrets
from typing import Any

from roundkeeper.links import private_path, season_link
from roundkeeper.reports.render import render
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.words import other_language

PRACTICE_COOKIE = "practice"
"""The link of the practice match that this browser has started, so that pages outside it can lead back."""


def _practice_link(call: Call) -> str:
    link = call.request.cookie(PRACTICE_COOKIE)
    is_elsewhere = call.stored is not None and not call.match.setup.practice
    return link if re.fullmatch(r"/practice/\w+/\w+", link) and not is_elsewhere else ""


def _own_season(call: Call) -> str:
    """The address of the caller's own season page, if they came to this match by a season's link."""
    if not (call.stored and call.match.season and call.caller.credential == "season"):
        return ""
    is_master = call.caller.role == "master"
    link = season_link(call.match.season.id, call.caller.token, is_master=is_master)
    return call.keeping_language(link, "" if is_master else "stay=1")


def home(call: Call) -> str:
    """The front page of the calling master's console."""
    return private_path(call.match, "master", call.caller.token)


def page(call: Call, template: str, status: int = 200, /, **values: Any) -> Response:
    """Render a template as an answer.

    Beside `values` it gets `w`, `address` (a path in the reader's language), `other_language`, and `key` for
    its forms. With `t`, a wording, it also gets `setup` and the game's templates and styles.
    """
    w, wording = call.words, values.get("t")
    shared = {
        "address": call.keeping_language,
        "other_language": other_language(w.language),
        "key": secrets.token_hex(16),
        "own_season": _own_season(call),
        "setup": wording and wording.setup,
        "site_name": call.services.settings.site_name,
        "messengers": call.services.settings.bot.messengers,
        "resume": "" if wording else _practice_link(call),
    }
    game = values.pop("game", wording and wording.setup.game)
    return Response(status, render(template, w, game, **shared | values))
