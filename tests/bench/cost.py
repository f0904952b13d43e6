"""A month of ten daily five-a-side matches: one day of each game is played and metered, then multiplied."""

import math
from collections import Counter
from random import Random

from roundkeeper.following import record
from roundkeeper.following.times import EVERY_SECONDS
from roundkeeper.settings import BotSettings
from tests.bench import prices
from tests.bench.cold import first_page_seconds
from tests.bench.figures import Figure
from tests.bench.following import PAUSE_SECONDS, followed_topic
from tests.bench.meter import metered_stack
from tests.bench.setting import GAMES, as_form, five_a_side, moves, post_all
from tests.support.bots import VkBot
from tests.support.followed import in_words
from tests.support.live_forum import LiveForum
from tests.support.matches import ok
from tests.support.receiver import Receiver

MATCHES, DAYS = 10, 30
MINUTES = DAYS * 24 * 60
TEXT = 700
POLLS = 11
"""What live.js asks for in five minutes: after 3 s, and then 1.4 times later each time."""
READERS = 20
FORUM_WAIT = 0.5
"""Seconds for which a forum is taken to keep a request waiting."""
POLLERS = 5
"""For each queue, each asking every 20 s. Lambda keeps all five while a queue's concurrency is capped."""


def _day(meter, match, random):
    """Each player opens their page, keeps it open, posts by the form and sees the receipt."""
    stack, fetched = meter.stack, []

    def get(link):
        fetched.append(stack.request("GET", link, headers={"accept-encoding": "gzip"}))
        assert fetched[-1].status == 200

    def play():
        for nick, move in moves(match, random, TEXT):
            get(match.links[nick])
            for _ in range(POLLS):
                get(f"{match.links[nick]}?live=1")
            fetched.append(stack.request("POST", match.links[nick], form=as_form(match, nick, move)))
            if fetched[-1].status == 303:
                get(fetched[-1].headers["location"])
            else:  # The form asks first, and is sent again.
                ok(match.post(nick, **move))
            stack.drain()
        phase, deadline = match.stored.current, match.stored.deadline
        stack.move_clock(deadline - 2 * 3600)
        stack.move_clock(deadline)
        for _ in range(READERS):
            get(f"/m/{match.id}/rounds/{phase}.html")
            get(f"/m/{match.id}/")

    return meter.during(play), fetched


def _match_day(game, cold_seconds):
    """Each visit is taken to start the api and the referee cold, and the deadline both workers."""
    random = Random(0)
    with metered_stack() as meter, Receiver() as receiver:
        match = five_a_side(meter.stack, game, webhooks=[{"url": receiver.url}])
        post_all(match, random)
        match.close_round()
        invocations, fetched = _day(meter, match, random)
        bill = prices.of_invocations(invocations, meter.stack.template) + prices.of_requests(
            fetched, 2 * READERS
        )
        bill["Lambda"] += prices.of_cold_starts(2 * len(match.tokens) + 2, cold_seconds)
        return bill


def _following_month():
    """What the idle readings of one phpBB topic add to a match. The sweep hints at each reading twice."""
    with metered_stack() as meter, LiveForum(meter.stack.clock) as forum:
        stack, match = meter.stack, followed_topic(meter.stack, forum, 100, size=5)
        match.wait(EVERY_SECONDS)
        stack.move_clock(stack.clock.now() + EVERY_SECONDS, run=False)
        forum.requests.clear()
        invocations = []
        for _ in range(2):
            stack.operator.hints.send(record.key(match.id).hint)
            invocations += meter.during(stack.drain)
        assert forum.requests
        waits = len(forum.requests) * (FORUM_WAIT + PAUSE_SECONDS) - PAUSE_SECONDS
        bill = prices.of_invocations(invocations, stack.template, waits / len(invocations))
        bill["SQS"] += 2 * 3 * prices.SQS_REQUEST
    return _times(bill, MINUTES * 60 / EVERY_SECONDS)


def _bot_month():
    """What the bot adds to a match whose players are each reminded, move by message, and get the result."""
    with VkBot() as vk, metered_stack(bot=BotSettings(**vk.settings)) as meter:
        stack = vk.stack = meter.stack
        match = five_a_side(stack, "snowball")
        phones = {nick: vk.person().bind(match, token) for nick, token in match.tokens.items()}

        def play():
            stack.move_clock(match.stored.deadline - 3600)
            for nick, move in moves(match, Random(0)):
                phones[nick].move(in_words("snowball", move))
            match.close_round()

        invocations = [one for one in meter.during(play) if one.function in ("api", "courier")]
        return _times(prices.of_invocations(invocations, stack.template), DAYS)


def _idle_month():
    with metered_stack() as meter:
        meter.stack.run_schedules()
        sweep = meter.during(meter.stack.schedules[0].fire)
        bill = _times(prices.of_invocations(sweep, meter.stack.template), MINUTES + DAYS)
        queues = len(meter.stack.queues)
        alarms = meter.stack.template.resources("AWS::CloudWatch::Alarm").values()
    bill["Scheduler"] += DAYS * prices.SCHEDULE
    bill["idle polling of SQS"] += queues * POLLERS * 3 * MINUTES * prices.SQS_REQUEST
    metrics = sum(not alarm["Namespace"].startswith("AWS/") for alarm in alarms)
    return bill, len(alarms), metrics


def _times(bill, factor):
    return Counter({item: dollars * factor for item, dollars in bill.items()})


def measure(setting):
    bill, alarms, metrics = _idle_month()
    idle = bill.total()
    for game in GAMES:
        bill += _times(
            _match_day(game, first_page_seconds(setting.bundle, game)), DAYS * MATCHES / len(GAMES)
        )
    parts = ", ".join(f"{item} ${dollars:.2f}" for item, dollars in bill.most_common() if dollars >= 0.005)
    total = math.ceil(bill.total() * 100) / 100
    yield Figure("A month of ten daily five-a-side matches", f"${total:.2f}: {parts}", "under $1", total < 1)
    following = _following_month()
    parts = ", ".join(
        f"{item} ${dollars:.2f}" for item, dollars in following.most_common() if dollars >= 0.005
    )
    yield Figure("Of that, with no match at all", f"${idle:.2f}")
    yield Figure(
        "Following one topic for a month, apart, for each match", f"${following.total():.2f}: {parts}"
    )
    yield Figure(
        "The bot for a month, apart, for each match of ten who all use it", f"${_bot_month().total():.2f}"
    )
    yield Figure(
        "Alarms and metrics, apart",
        f"alarms ${alarms * prices.ALARM:.2f}, metrics ${metrics * prices.METRIC:.2f} at most",
    )
