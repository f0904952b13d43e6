"""Letting a request in: its match, who holds its token, and whether the route is for them."""

from dataclasses import replace

from roundkeeper import changes
from roundkeeper.idempotency import made_with_key
from roundkeeper.matches import tokens
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.tokens import ANYONE, Caller
from roundkeeper.matches.turn import not_started
from roundkeeper.refusal import Refused
from roundkeeper.web.call import Call
from roundkeeper.web.routing import Route

REPEAT_SECONDS = 60


def admit(call: Call, route: Route) -> None:
    if "match" in call.params:
        call.stored, match = changes.load(call.services, call.params["match"].lower())
        call.game, call.usual_language = match.setup.game, match.setup.language
    if "season" in call.params:
        from roundkeeper.usecases import seasons  # Imported late, since a post does not need it.

        call.loaded_season = season = seasons.load(call.services, call.params["season"].lower())
        call.game, call.usual_language = season.setup.game, season.setup.language
    token = call.params["token"].lower() if "token" in call.params else call.request.bearer
    call.caller = _identify(call, route, token) if token else ANYONE
    if "anyone" not in route.who and call.caller.role not in route.who:
        if call.caller.role == "reserve" and "player" in route.who and call.match.status == "scheduled":
            raise not_started(call.match)
        raise Refused("forbidden") if token else Refused("bad_token", "missing")
    # Practice is throttled by its path, so it may take no other, and no real match may take its own.
    is_player = (
        call.stored and call.caller.role == "player" and (call.request.method != "GET" or not call.is_api)
    )
    if is_player and call.match.setup.practice != route.path.startswith("/practice/"):
        raise Refused("forbidden")


def _identify(call: Call, route: Route, token: str) -> Caller:
    if call.stored and (caller := tokens.identify(call.match, token)):
        return caller
    if tokens.is_operator(token, call.services.settings.operator_token_sha256):
        return Caller("operator", token=token)
    if (call.stored or call.loaded_season) and call.services.settings.bot.messengers:
        from roundkeeper.usecases.chatbot import binding  # Imported late: few come by the bot's buttons.

        if caller := binding.identify(call.services, call.loaded_season or call.match, token):
            return caller
    if call.loaded_season:
        return _holder_in_season(call, route, token)
    if not call.stored and call.services.records.is_organiser(tokens.digest(token)):
        return Caller("host", token=token)
    if route.replaces_link and _has_just_replaced(call, master := Caller("master", token=token)):
        return master
    raise Refused("bad_token")


def _holder_in_season(call: Call, route: Route, token: str) -> Caller:
    """The caller who holds this token of the season, or a refusal.

    A director who has just replaced their own link is let in for a repeat, which changes nothing.
    """
    from roundkeeper.seasons.access import identify
    from roundkeeper.usecases.fixtures import hear_of_link
    from roundkeeper.usecases.seasons import is_repeat

    if identify(call.season, token) is None:
        call.loaded_season = hear_of_link(call.services, call.season, token) or call.season
    if caller := identify(call.season, token):
        return caller
    former = Caller("director", token=token, credential="season")
    is_recent = any(
        one.kind == "link" and call.arrival < one.at + REPEAT_SECONDS for one in call.season.events
    )
    if route.replaces_link and is_recent and is_repeat(call.season, replace(call, caller=former).attempt):
        return former
    raise Refused("bad_token")


def _has_just_replaced(call: Call, master: Caller) -> bool:
    """Whether this is a repeat of the master's "replace my link", which must show the new link again."""
    entry = made_with_key(call.services.matches, call.match, replace(call, caller=master).attempt)
    return bool(entry and entry.kind is Kind.MASTER_REISSUED and call.arrival < entry.at + REPEAT_SECONDS)
