"""The master's routes for webhooks and messengers."""

from roundkeeper.changes import Done
from roundkeeper.matches.channels import ChannelSpec, Destination
from roundkeeper.matches.model import Channel
from roundkeeper.models import Input, Model
from roundkeeper.usecases import channels
from roundkeeper.web.api.answers import NewWebhook, Receipt, receipt, receipt_fields
from roundkeeper.web.call import Call
from roundkeeper.web.routing import Route
from roundkeeper.webhooks import managing
from roundkeeper.webhooks.status import Webhook


class Webhooks(Model):
    webhooks: list[Webhook]


class WebhookReceipt(Receipt, NewWebhook):
    pass


def _status(call: Call, channel: Channel, *span: int) -> Webhook:
    """A channel's status, without the fields that it lacks, such as a failure."""
    found = channels.report(call.services, call.match.id, channel, *span)
    return Webhook.model_validate(found.plain())


def _with_secret(done: Done) -> WebhookReceipt:
    return WebhookReceipt(**receipt_fields(done), **channels.introduced(done))


def list_all(call: Call) -> Webhooks:
    """List the channels, each with its state and its latest deliveries."""
    return Webhooks(webhooks=[_status(call, channel) for channel in call.match.channels])


def view(call: Call) -> Webhook:
    """Get a channel with 50 of its deliveries. `?skip=N` leaves out the N newest."""
    channel = managing.find_channel(call.match, call.params["webhook"])
    return _status(call, channel, call.request.number("skip"), channels.PAGE)


def add(call: Call) -> WebhookReceipt:
    """Add a channel, which gets what happens from now on. A json channel's secret is shown once."""
    return _with_secret(call.run(channels.add, call.body(ChannelSpec)))


def mend(call: Call) -> Receipt:
    """Give a channel a new address, or token and chat, and try at once what waits for it."""
    return receipt(call.run(channels.mend, call.params["webhook"], call.body(Destination)))


def rotate_secret(call: Call) -> WebhookReceipt:
    """Replace a json channel's secret. For a day its calls are signed with the old one too."""
    call.body(Input)
    return _with_secret(call.run(channels.act, managing.rotate_secret, call.params["webhook"]))


def resend(call: Call) -> Receipt:
    """Send a delivery again, under its old id, after those that wait."""
    call.body(Input)
    return receipt(call.run(channels.send_again, call.params["webhook"], call.params["delivery"]))


ALL = "/api/matches/{match}/webhooks"
ONE = ALL + "/{webhook}"


def _route(method: str, path: str, command: channels.ChannelCommand, doc: str) -> Route:
    def handler(call: Call) -> Receipt:
        call.body(Input)
        return receipt(call.run(channels.act, command, call.params["webhook"]))

    handler.__doc__ = doc
    return Route(method, path, handler, ("master",))


ROUTES = [
    Route("GET", ALL, list_all, ("master",)),
    Route("POST", ALL, add, ("master",), ChannelSpec, 201),
    Route("GET", ONE, view, ("master",)),
    Route("PUT", ONE, mend, ("master",), Destination),
    _route("DELETE", ONE, managing.remove, "Remove a channel, with all that waits for it."),
    _route("POST", f"{ONE}/test", managing.send_test, "Send a test event. It also switches the channel on."),
    _route("POST", f"{ONE}/switch-on", managing.switch_on, "Try a channel that is off or failing at once."),
    Route("POST", f"{ONE}/rotate-secret", rotate_secret, ("master",)),
    Route("POST", f"{ONE}/deliveries/{{delivery}}/resend", resend, ("master",)),
]
