"""Handing over a forum thread. Its posts go to the inbox."""

from contextlib import suppress
from functools import partial

from roundkeeper import limits
from roundkeeper.threads.posts import ThreadRefused
from roundkeeper.usecases import inbox, threads
from roundkeeper.usecases.threads import Source
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response, redirect
from roundkeeper.web.lanes import Lane
from roundkeeper.web.pages.common import home
from roundkeeper.web.pages.console.section import Section, Values
from roundkeeper.web.pages.zones import ZONES


def hand_over_values(call: Call) -> Values:
    zone = threads.zone_of(call.match)
    zones = {one: call.words(f"setup.zone_{one.rpartition('/')[2]}") for one in ZONES}
    return {"zone": zone, "zones": {zone: zone.replace("_", " ")} | zones}


def hand_over(call: Call) -> Response:
    """Put a pasted or fetched thread into the inbox, and remember its address and zone.

    With JavaScript a paste also brings its HTML, which is tried first.
    """
    form = call.request.form
    text, url = form.get("paste", "").strip(), form["url"].strip() if "url" in form else None
    if text.startswith(("http://", "https://")) and len(text.split()) == 1:
        text, url = "", text
    if not text and not url:
        raise ThreadRefused("no_source")
    zone = threads.zone_of(call.match, form.get("timezone"))
    get, thread = partial(threads.get_thread, call.services, call.match), None
    if text and form.get("html"):
        with suppress(ThreadRefused):
            thread = get(Source(text=form["html"], timezone=zone))
    thread = thread or get(Source(text=text, timezone=zone) if text else Source(url=url, timezone=zone))
    call.stored = call.run(threads.remember, None if text and url else url, zone)
    call.run(inbox.hand_over, thread)
    return redirect(call.keeping_language(f"{home(call)}/inbox"))


SECTION = Section(
    "thread",
    ["/thread"],
    hand_over_values,
    {"hand_over": hand_over},
    fields="paste|html|url|timezone",
    body_bytes=limits.THREAD_BYTES,
    lane=Lane.FETCHES,
)
