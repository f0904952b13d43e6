"""The operator's routes for organisers."""

from roundkeeper.models import Model
from roundkeeper.usecases import organisers
from roundkeeper.usecases.organisers import Host, HostLink, NewHost
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.routing import Route


class Hosts(Model):
    hosts: list[Host]


def add(call: Call) -> HostLink:
    """Issue a link that creates matches without the operator's token."""
    return organisers.add_organiser(call.services, call.attempt, call.body(NewHost))


def show(call: Call) -> Hosts:
    """List the organisers."""
    return Hosts(hosts=organisers.all_organisers(call.services))


def remove(call: Call) -> Response:
    """Revoke an organiser's link. Their matches go on."""
    organisers.remove_organiser(call.services, call.params["host"])
    return Response(204)


ROUTES = [
    Route("POST", "/api/hosts", add, ("operator",), NewHost, 201),
    Route("GET", "/api/hosts", show, ("operator",)),
    Route("DELETE", "/api/hosts/{host}", remove, ("operator",), status=204),
]
