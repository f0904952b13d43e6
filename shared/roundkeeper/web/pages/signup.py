"""Signing up by an invitation."""

from dataclasses import replace

from roundkeeper.idempotency import Repeats
from roundkeeper.links import private_path
from roundkeeper.matches import lobby
from roundkeeper.models import parse
from roundkeeper.refusal import Refused
from roundkeeper.usecases import rulings
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, redirect
from roundkeeper.web.lanes import Lane
from roundkeeper.web.pages.forms import explain, form_page
from roundkeeper.web.problems import status_of
from roundkeeper.web.routing import Route


def show(call: Call, status: int = 200, error: str = "") -> Response:
    values = call.request.form if error else {}
    wording = call.log_view().wording
    return form_page(call, "pages/signup.html", status, t=wording, v=values, error=error)


def send(call: Call) -> Response:
    form = call.request.form
    # All guests share one list of keys, so a second tap is a repeat even if someone has signed up in between.
    call.attempt = replace(call.attempt, repeats=Repeats.RECENT)
    try:
        call.request.check_fields("nick|role")
        newcomer = parse(lobby.Newcomer, {"nick": form.get("nick", ""), "role": form.get("role")})
        done = call.run(rulings.join, newcomer)
    except Refused as refused:
        if refused.code in ("bad_token", "not_found"):
            raise
        hint = call.words("setup.signed_up_before") if refused.code == "nick_taken" else ""
        return show(call, status_of(refused), f"{explain(refused, call.words)} {hint}")
    assert done.entry
    token = done.token(f"player:{done.entry.nick}")
    return redirect(call.keeping_language(private_path(done.match, "player", token)))


ROUTES = [
    Route("GET", "/j/{match}/{token}", show, ("guest",), lane=Lane.SIGN_UP),
    Route("POST", "/j/{match}/{token}", send, ("guest",), lane=Lane.SIGN_UP),
]
