"""What a master pastes: a page's plain text, or the HTML that a browser puts on the clipboard."""

import re
from datetime import datetime, timedelta

from roundkeeper.threads import engines, markup, plain
from roundkeeper.threads.dates import Calendar
from roundkeeper.threads.posts import Thread, ThreadRefused

_TAG = re.compile(r"<(?:div|article|html|body)[\s>]", re.IGNORECASE)


def read(text: str, calendar: Calendar) -> Thread:
    page = markup.parse(text) if _TAG.search(text) else None
    thread = Thread([]) if page is None else engines.read_page(page, calendar)
    if not thread.posts:
        thread = plain.read_text(text, calendar)
    if not thread.posts and page is not None:
        # A style whose markup is unknown may still read as its engine's text does.
        thread = plain.read_text(markup.text_of(page), calendar)
    if not thread.posts:
        raise ThreadRefused("no_thread")
    return thread


def read_for_round(text: str, calendar: Calendar, start: float, deadline: float) -> Thread:
    """Read a paste, choosing which day its "today" means.

    Past the deadline's day it is either that day, if the page was copied then, or a later one.
    """
    thread, now = read(text, calendar), calendar.copied
    if deadline > now.timestamp() or not any(post.days_ago == 0 for post in thread.posts):
        return thread
    last_day = datetime.fromtimestamp(deadline, now.tzinfo)
    # A forum writes a date in full only when it is before yesterday.
    dated = [post.posted for post in thread.posts if post.posted and post.days_ago is None]
    earliest = datetime.fromtimestamp(max(dated, default=0), now.tzinfo) + timedelta(days=2)
    if last_day.date() == now.date() or earliest.date() == now.date():
        return thread
    times = [post.posted for post in thread.posts if post.posted and post.days_ago is not None]
    is_ahead = max(times, default=0) > now.timestamp()
    if earliest.date() > last_day.date():
        copied = now - timedelta(days=1) if is_ahead else now
    else:
        copied = last_day if is_ahead or not any(start <= time < deadline for time in times) else now
    if copied != now:
        thread = read(text, Calendar(copied))
    for post in thread.posts:
        if post.days_ago == 0 or (copied != now and post.days_ago):
            post.flaws.append("other_day")
    return thread
