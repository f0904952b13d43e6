"""The console's page of chats and webhooks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from roundkeeper.changes import Done
from roundkeeper.matches.channels import ChannelSpec, Destination
from roundkeeper.matches.payloads import ChannelChanged
from roundkeeper.models import parse
from roundkeeper.refusal import Refused
from roundkeeper.times import read_time
from roundkeeper.usecases import channels
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, redirect
from roundkeeper.web.pages.common import home, page
from roundkeeper.web.pages.forms import explain
from roundkeeper.web.problems import status_of
from roundkeeper.web.routing import Route
from roundkeeper.webhooks import managing
from roundkeeper.webhooks.status import Webhook

FIELDS = {"telegram": ("token", "chat"), "vk": ("token", "chat"), "discord": ("url",), "json": ("url",)}
COMMANDS: dict[str, channels.ChannelCommand] = {
    "test": managing.send_test,
    "switch_on": managing.switch_on,
    "rotate": managing.rotate_secret,
    "remove": managing.remove,
    "digest_on": partial(managing.set_digest, digest=True),
    "digest_off": partial(managing.set_digest, digest=False),
}
TOLD = ("add", "mend", "test", "switch_on", "resend", "remove", "digest_on", "digest_off")


def _cards(call: Call) -> Iterator[tuple[str, Webhook]]:
    """Each channel's name and status. The one that `history` names shows more of its deliveries."""
    seen: Counter[str] = Counter()
    for channel in call.match.channels:
        name = channel.label or call.words(f"channel.kind_{channel.kind}")
        seen[name] += 1
        is_opened = call.request.query.get("history") == channel.id
        span = (call.request.number("skip"), channels.PAGE) if is_opened else ()
        status = channels.report(call.services, call.match.id, channel, *span)
        yield f"{name} ({seen[name]})" if seen[name] > 1 else name, status


def show(call: Call, status: int = 200, **sent: Any) -> Response:
    """Draw the page. `sent` has a form's `values` with an `error`, or the channel that was `issued`."""
    query = call.request.query
    return page(
        call,
        "pages/channels.html",
        status,
        t=call.log_view().wording,
        console=home(call),
        cards=list(_cards(call)),
        fields=FIELDS,
        fleeting=channels.FLEETING,
        read_time=read_time,
        done=query.get("done") if query.get("done") in TOLD else None,
        about=query.get("channel"),
        history=query.get("history"),
        skip=call.request.number("skip"),
        **{"values": {}, **sent},
    )


def _carry_out(call: Call, action: str) -> Done:
    form = call.request.form
    call.request.check_fields("|".join(["do|channel|delivery", *ChannelSpec.model_fields]))
    typed = {name: form[name] for name in Destination.model_fields if name in form}
    if action == "mend":
        return call.run(channels.mend, form.get("channel", ""), parse(Destination, typed))
    if action == "add":
        ticks = {name: name in form for name in ("all_events", "digest")}
        spec = parse(ChannelSpec, typed | {"kind": form.get("kind"), **ticks})
        # A program cannot check a test before it has the secret.
        return call.run(channels.add, spec, test=spec.kind != "json")
    if action == "resend":
        return call.run(channels.send_again, form.get("channel", ""), form.get("delivery", ""))
    if action not in COMMANDS:
        raise Refused("not_found")
    return call.run(channels.act, COMMANDS[action], form.get("channel", ""))


def _explain(call: Call, refused: Refused) -> str:
    """A refusal in words, with each field called by its label for this kind of channel."""
    form = call.request.form
    kind = next((one.kind for one in call.match.channels if one.id == form.get("channel")), form.get("kind"))
    return explain(refused, call.words, lambda name: f"channel.{kind}_{name}", "channel.{}".format)


def send(call: Call) -> Response:
    form = call.request.form
    action = form.get("do", "")
    try:
        done = _carry_out(call, action)
    except Refused as refused:
        if refused.code == "bad_token":
            raise
        return show(call, status_of(refused), values=form, error=_explain(call, refused))
    assert done.entry and call.stored
    if action in ("add", "rotate") and (issued := channels.introduced(done))["secret"]:
        call.stored = replace(call.stored, match=done.match)
        return show(call, issued=issued)
    channel = ChannelChanged.of(done.entry).channel
    address = call.keeping_language(f"{home(call)}/channels", f"done={action}&channel={channel}")
    return redirect(address if action == "remove" else f"{address}#channel-{channel}")


ROUTES = [
    Route("GET", "/c/{match}/{token}/channels", show, ("master",)),
    Route("POST", "/c/{match}/{token}/channels", send, ("master",)),
]
