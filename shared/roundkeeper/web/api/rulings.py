"""The master's rulings that issue no link."""

from typing import Any

from roundkeeper.matches import prose
from roundkeeper.usecases import narrating, rulings
from roundkeeper.web.api.answers import Receipt, receipt
from roundkeeper.web.call import Call
from roundkeeper.web.routing import Route


def _route(method: str, name: str, use_case: rulings.UseCase[Any], doc: str) -> Route:
    def handler(call: Call) -> Receipt:
        return receipt(call.run(use_case, call.body(use_case.wanted)))

    handler.__doc__ = doc
    return Route(method, f"/api/matches/{{match}}/{name}", handler, ("master",), use_case.wanted)


def narrate(call: Call) -> Receipt:
    """Write a round's opening or closing narration, before or after it is resolved."""
    ruling = call.body(prose.Narration)
    seen = None if ruling.was is None else prose.stamp(ruling.was)
    return receipt(call.run(narrating.narrate, call.params["round"], ruling, seen))


def amend(call: Call) -> Receipt:
    """Correct or hide a player's description in a round."""
    return receipt(call.run(narrating.amend, call.params["round"], call.body(prose.Description)))


def rule(call: Call) -> Receipt:
    """Make one of the game's own rulings."""
    return receipt(call.run(rulings.rule, call.params["ruling"], call.request.json))


ROUTES = [
    _route("PUT", "line-up", rulings.line_up, "Pick teams, roles and captains before the start."),
    _route("POST", "dismiss", rulings.dismiss, "Strike off someone who has no seat."),
    _route("POST", "start", rulings.start, "Open the first round now."),
    _route("PUT", "start", rulings.move_start, "Set or move the time at which the first round opens."),
    _route("POST", "cancel-start", rulings.cancel_start, "Take the start time back: the master will start."),
    _route("POST", "pause", rulings.pause, "Stop the clock. Players may go on posting."),
    _route("POST", "resume", rulings.resume, "Go on after a pause."),
    _route("PUT", "deadline", rulings.move_deadline, "Move the open round's deadline."),
    _route("PUT", "days-off", rulings.set_days_off, "Set the days on which no round closes."),
    _route("PUT", "wait", rulings.set_wait, "Set how long the dice wait for the master."),
    _route("POST", "end-round", rulings.end_round, "End the open round now."),
    _route("POST", "withdraw", rulings.withdraw, "Take a player out, with no substitute."),
    _route("POST", "rename", rulings.rename, "Rename a player, a team or the match."),
    _route("PUT", "names", rulings.set_names, "Set the other names that posts call a player by."),
    _route("PUT", "spoilers", rulings.set_spoilers, "Fold a forum post's details in a spoiler or a quote."),
    _route("POST", "remove-master", rulings.remove_master, "Remove a co-master."),
    _route("POST", "take-back", rulings.take_back, "Take back a player's latest entry, or an announcement."),
    _route("POST", "cancel-timed", rulings.cancel_timed, "Cancel the rulings that wait for a time."),
    _route("POST", "forfeit", rulings.forfeit, "Record that a team gives up."),
    _route("POST", "abandon", rulings.abandon, "End the match with no result."),
    Route("PUT", "/api/matches/{match}/rounds/{round}/narration", narrate, ("master",), prose.Narration),
    Route("PUT", "/api/matches/{match}/rounds/{round}/description", amend, ("master",), prose.Description),
    # Last, since it fits every name.
    Route("POST", "/api/matches/{match}/{ruling}", rule, ("master",)),
]
