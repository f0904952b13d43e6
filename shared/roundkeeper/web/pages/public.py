"""Pages for anyone: the front page, and a game's rules."""

from contextlib import suppress

from roundkeeper.games import registry
from roundkeeper.matches.model import Setup
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.reports.time_wording import TimeWording
from roundkeeper.store.ports import Damaged
from roundkeeper.store.records import card_of
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.pages.common import page
from roundkeeper.web.routing import Route
from roundkeeper.words import Words

LISTED = 60
FINISHED = 10
"""So many finished matches are shown until the reader asks for more."""


def front(call: Call) -> Response:
    games = {name: Words(call.words.language, registry.folder(name)) for name in registry.names()}
    shown = LISTED if "more" in call.request.query else FINISHED
    cards = [card for card in call.services.records.listed(shown + 1) if card["game"] in games]
    cards.sort(key=lambda card: -card["created"])
    playing = [card for card in cards if card["status"] != "finished"]
    playing.sort(key=lambda card: card["round"] is None)
    finished = [card for card in cards if card["status"] == "finished"]
    return page(
        call,
        "pages/front.html",
        games=games,
        playing=[_shown(call, card) for card in playing[:LISTED]],
        finished=[_shown(call, card) for card in finished[:shown]],
        seasons=[row for row in call.services.overview.listed_seasons(shown) if row.game in games],
        has_more=shown == FINISHED < len(finished),
        practice=call.services.settings.practice_matches > 0,
        now=call.services.clock.now(),
    )


def _shown(call: Call, card: Json) -> Json:
    """A card with its `front` unfolded, and `t` to word its time.

    An earlier release's card is made anew if it lacks the score of a match under way, or the winner.
    """
    if "result" not in card or ("front" not in card and card["status"] != "finished"):
        with suppress(Damaged):
            stored = call.services.matches.load(card["id"])
            card = card_of(stored.match) if stored and stored.match else card
    if "front" not in card:
        return card
    front: Json = card["front"]
    setup = Setup.model_validate(front["setup"] | {"rules": {}})
    return card | front | {"t": TimeWording(setup, call.words.language)}


def rules(call: Call) -> Response:
    game = call.game = call.params["game"].lower()
    if game not in registry.names():
        raise Refused("not_found")
    practice = call.services.settings.practice_matches > 0
    usual = registry.game(game).house_rules()
    return page(call, "pages/rules.html", game=game, rules=usual, practice=practice)


ROUTES = [
    Route("GET", "/", front),
    Route("GET", "/rules/{game}", rules),
]
