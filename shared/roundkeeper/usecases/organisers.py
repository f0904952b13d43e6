"""Organisers: people whom the operator lets create matches.

The API calls them hosts, and so do the models here, whose names it publishes.
"""

from pydantic import Field

from roundkeeper.idempotency import Attempt
from roundkeeper.matches import tokens
from roundkeeper.matches.inputs import Name
from roundkeeper.models import Input, Model
from roundkeeper.refusal import Refused
from roundkeeper.services import Services
from roundkeeper.text import one_line
from roundkeeper.times import stamp

ID_LENGTH = 12


class NewHost(Input):
    name: Name = Field("", description="For the operator's own list.")


class Host(Model):
    id: str
    name: str
    created: str


class HostLink(Model):
    id: str
    name: str
    token: str
    link: str


def _id(digest: str) -> str:
    return tokens.derive(digest, "id", length=ID_LENGTH)


def add_organiser(services: Services, attempt: Attempt, wanted: NewHost) -> HostLink:
    token = tokens.derive(attempt.caller.token, "host", attempt.key, attempt.request)
    digest, name = tokens.digest(token), one_line(wanted.name)
    services.records.add_organiser(digest, {"name": name, "created": stamp(attempt.arrival)})
    return HostLink(id=_id(digest), name=name, token=token, link=f"{services.settings.site_url}/new/{token}")


def all_organisers(services: Services) -> list[Host]:
    return [Host(id=_id(digest), **about) for digest, about in services.records.organisers().items()]


def remove_organiser(services: Services, organiser_id: str) -> None:
    digest = next((digest for digest in services.records.organisers() if _id(digest) == organiser_id), None)
    if digest is None:
        raise Refused("not_found")
    services.records.remove_organiser(digest)
