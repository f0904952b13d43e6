"""A player's request to be replaced. Its form is a part of the player's page."""

from roundkeeper.links import private_path
from roundkeeper.matches import people
from roundkeeper.usecases import rulings
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, redirect
from roundkeeper.web.pages.forms import with_reason
from roundkeeper.web.routing import Route


def send(call: Call) -> Response:
    call.request.check_fields("reason|stay")
    request = with_reason(people.Leaving, call.request.form, wanted="stay" not in call.request.form)
    call.run(rulings.ask_to_leave, request)
    return redirect(call.keeping_language(private_path(call.match, "player", call.caller.token)) + "#leaving")


ROUTES = [Route("POST", "/p/{match}/{token}/leave", send, ("player",))]
