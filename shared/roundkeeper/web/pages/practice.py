"""Starting a practice match: one person, and bots in all other seats."""

from dataclasses import replace

from roundkeeper.games import registry
from roundkeeper.links import private_path
from roundkeeper.matches import roster
from roundkeeper.matches.creation import NewMatch
from roundkeeper.models import parse
from roundkeeper.refusal import Refused
from roundkeeper.text import fold, one_line
from roundkeeper.usecases import creating
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, redirect
from roundkeeper.web.lanes import Lane
from roundkeeper.web.pages import player, unpublished
from roundkeeper.web.pages.common import PRACTICE_COOKIE
from roundkeeper.web.routing import Route


def start(call: Call) -> Response:
    form = call.request.form
    if not call.services.settings.practice_matches:
        raise Refused("practice_off")
    call.request.check_fields("game|nick|role")
    call.game = fold(form.get("game", ""))
    game, w = registry.game(call.game), call.words
    nick = one_line(form.get("nick", "")) or w("page.newcomer")
    wanted = {
        "game": call.game,
        "title": w("page.practice_title", game=w("game.name")),
        "language": w.language,
        "rules": game.practice_rules,
        "teams": roster.with_bots(
            game,
            nick,
            form.get("role") or registry.face(call.game).practice_role,
            w("page.bot_names").split(),
        ),
    }
    done = creating.create_match(call.services, call.attempt, parse(NewMatch, wanted), practice=True)
    link = private_path(done.match, "player", done.token(f"player:{nick}"))
    response = redirect(link)
    response.set_cookie(PRACTICE_COOKIE, link, "/")
    return response


_ROUTES = [
    Route("POST", "/practice", start),
    *player.routes("/practice"),
    *unpublished.routes("/practice/{match}/{token}/{language}", "player"),
]
ROUTES = [replace(route, lane=Lane.PRACTICE) for route in _ROUTES]
