"""The operator's page. Their token travels in forms, so that no address, history or log holds it."""

import re
from collections.abc import Callable
from typing import Any

from roundkeeper import changes
from roundkeeper.links import match_in, season_at
from roundkeeper.matches import people, tokens
from roundkeeper.matches.tokens import Caller
from roundkeeper.models import parse
from roundkeeper.refusal import Refused
from roundkeeper.seasons.upkeep import SeasonReissue
from roundkeeper.text import one_line
from roundkeeper.usecases import organisers, rulings, seasons
from roundkeeper.usecases.issuing import new_link
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, redirect
from roundkeeper.web.pages import letters, overview
from roundkeeper.web.pages.common import page
from roundkeeper.web.pages.forms import Sent, explain, form_page
from roundkeeper.web.pages.season import setup as season_setup
from roundkeeper.web.pages.season.common import new_letters
from roundkeeper.web.pages.setup import creating
from roundkeeper.web.problems import status_of
from roundkeeper.web.routing import Route

Values = dict[str, Any]


def ask_token(call: Call, status: int = 200, error: str = "") -> Response:
    return page(call, "pages/setup/token.html", status, error=error)


def _add_organiser(call: Call) -> Values:
    wanted = parse(organisers.NewHost, {"name": one_line(call.request.form.get("name", ""))})
    new = organisers.add_organiser(call.services, call.attempt, wanted)
    message = call.words("setup.letter_organiser", link=new.link)
    return {"letter": letters.Letter("host", new.link, message, new.name or call.words("setup.unnamed"))}


def _ask_revoke(call: Call) -> Values:
    return {"revoking": call.request.form.get("host")}


def _revoke(call: Call) -> Values:
    """Revoke an organiser's link. One that is gone already is no error, so a double tap is harmless."""
    organiser_id = call.request.form.get("host", "")
    if any(one.id == organiser_id for one in organisers.all_organisers(call.services)):
        organisers.remove_organiser(call.services, organiser_id)
    return {"done": "revoked"}


def _rescue_director(call: Call, season_id: str) -> Values:
    if not call.request.form.get("sure"):
        return {
            "rescuing": seasons.load(call.services, season_id).setup.title,
            "sent": Sent(call.request.form),
        }
    season = seasons.reissue(call.services, season_id, call.attempt, SeasonReissue())
    return {"letter": next(iter(new_letters(call, season)), None)}


def _rescue(call: Call) -> Values:
    """A new link for a master or a director who has lost theirs."""
    form = call.request.form
    if season_id := season_at(form.get("match", "")):
        return _rescue_director(call, season_id)
    match_id = match_in(form.get("match", ""))
    if match_id is None:
        raise Refused("not_found", "match")
    call.stored, match = changes.load(call.services, match_id)
    if not form.get("sure"):
        return {"rescuing": match.setup.title, "sent": Sent(form)}
    done = call.run(rulings.reissue, people.Reissue())
    issued = new_link(call.services, done)
    return {
        "letter": issued and letters.to_co_master(letters.forum_wording(call, done.match), "", issued.link)
    }


ACTIONS = {"add_host": _add_organiser, "ask_revoke": _ask_revoke, "revoke": _revoke, "rescue": _rescue}
SET_UP: dict[str, Callable[..., Response]] = {
    "new": creating.show,
    "create": creating.create,
    "new_season": season_setup.show,
    "create_season": season_setup.create,
}


def send(call: Call) -> Response:
    form = call.request.form
    token = one_line(form.get("token", ""))
    if not tokens.is_operator(token, call.services.settings.operator_token_sha256):
        return _not_the_operator(call, token)
    call.caller = Caller("operator", token=token)
    action, status, values = form.get("do", ""), 200, {}
    if action in SET_UP:
        return SET_UP[action](call, token=token)
    try:
        call.request.check_fields("token|do|panel|name|host|match|sure|from")
        values = ACTIONS[action](call) if action in ACTIONS else {}
    except Refused as refused:
        status = status_of(refused)
        values = {"sent": Sent(form), "error": explain(refused, call.words, "setup.{}".format)}
    listed = sorted(organisers.all_organisers(call.services), key=lambda one: one.created, reverse=True)
    values |= overview.values(call, None, form.get("from", ""))
    return form_page(call, "pages/setup/operator.html", status, token=token, organisers=listed, **values)


def _not_the_operator(call: Call, typed: str) -> Response:
    """Answer a token that is not the operator's: an organiser is taken to their page, anyone else refused."""
    token = re.split("[?#]", typed)[0].rstrip("/").rpartition("/")[2].lower()
    if token and call.services.records.is_organiser(tokens.digest(token)):
        return redirect(call.keeping_language(f"/new/{token}"))
    return ask_token(call, 403, call.words("setup.wrong_token"))


ROUTES = [Route("GET", "/new", ask_token), Route("POST", "/new", send)]
