"""What a post costs, and whether a post and a resolution cost more as a match grows old."""

from collections import Counter, defaultdict
from random import Random
from statistics import median
from time import process_time
from unittest.mock import patch
from uuid import uuid4

from roundkeeper import limits
from roundkeeper.games import registry
from roundkeeper.reports import site
from roundkeeper.reports.notices import notices
from roundkeeper.usecases import reading
from tests.bench.figures import Figure
from tests.bench.meter import calls_of, metered_stack
from tests.bench.setting import GAMES, five_a_side, moves, post_all
from tests.support.matches import ok
from tests.support.stack import manual_stack

OLD = 100
SAMPLES = 9
KINDS = {
    "GetItem": "read",
    "Query": "read",
    "PutItem": "write",
    "UpdateItem": "write",
    "SendMessageBatch": "message",
}
ALLOWED = Counter(read=1, write=2, message=1)


def _post(match, nick, move):
    ok(match.post(nick, key=uuid4().hex, **move))


def calls_of_a_post(game):
    """The most of each kind that any post makes, over more rounds than keys are kept."""
    most = Counter()
    with metered_stack() as meter:
        match = five_a_side(meter.stack, game)
        for _ in range(limits.KEYS_KEPT + 2):
            for nick, move in moves(match, Random(0)):
                calls = calls_of(meter.during(_post, match, nick, move))
                most |= Counter(KINDS.get(call.operation, call.operation) for call in calls)
            match.close_round()
    return most


def _totals(invocations, count=1):
    calls = calls_of(invocations)
    sums = len(calls), sum(call.size for call in calls), sum(one.seconds for one in invocations)
    return [total / count for total in sums]


def _play_round(meter, match, random):
    """Calls, bytes and seconds of each kind of work."""
    posts, publications = [], []
    for nick, move in moves(match, random):
        posts += meter.during(_post, match, nick, move)
        publications += meter.during(meter.stack.drain)
    deadline = match.stored.deadline
    return {
        "A post": _totals(posts, len(posts)),
        "Publishing a post": _totals(publications, len(posts)),
        "A resolution": _totals(meter.during(meter.stack.move_clock, deadline)),
    }


def _reach_ordinary_round(match, random, least):
    """Interludes, such as a penalty shot, are played through."""
    while not (match.stored.current.isdecimal() and int(match.stored.current) >= least):
        post_all(match, random)
        match.close_round()


def ageing(game):
    """First rounds of new matches and rounds of an old one take turns, so the machine's mood hits both."""
    random, young, old = Random(0), defaultdict(list), defaultdict(list)
    with metered_stack() as aged:
        match = five_a_side(aged.stack, game)
        for _ in range(SAMPLES):
            _reach_ordinary_round(match, random, OLD)
            for work, totals in _play_round(aged, match, random).items():
                old[work].append(totals)
            with metered_stack() as new:
                first = five_a_side(new.stack, game)
                # A stack makes each client at its first call, which is no part of a round.
                for services in new.stack.services.values():
                    assert all(
                        (
                            services.table._clients.dynamodb,
                            services.site._clients.s3,
                            services.hints._clients.sqs,
                        )
                    )
                for work, totals in _play_round(new, first, random).items():
                    young[work].append(totals)
    return {
        work: [median(run[i] for run in old[work]) / median(run[i] for run in young[work]) for i in range(3)]
        for work in old
    }


def _publishing_seconds(stack, match):
    """Of making the pages and notices of the round that has just closed."""
    began, log_view = process_time(), reading.log_view(stack.operator, match)
    pages = site.Pages(log_view, practice=False)
    for name in site.outdated(match, [match.last]):
        pages.make(name)
    notices(log_view, match.last)
    return process_time() - began


def commentary(game):
    """How much longer a round takes to publish than it would with the plain report."""
    ratios = []
    with manual_stack() as stack:
        match, random = five_a_side(stack, game), Random(0)
        for _ in range(SAMPLES):
            post_all(match, random)
            match.close_round()
            with patch.object(registry.face(game), "highlights", return_value=None):
                plain = _publishing_seconds(stack, match.stored)
            ratios.append(_publishing_seconds(stack, match.stored) / plain)
    return median(ratios)


def measure(setting):
    most = Counter()
    for game in GAMES:
        most |= calls_of_a_post(game)
    measured = ", ".join(f"{count} {kind}{'s' * (count > 1)}" for kind, count in most.items())
    yield Figure(
        "AWS calls for an uncontended post", measured, "at most 1 read, 2 writes, 1 message", most <= ALLOWED
    )
    for game in GAMES:
        for work, ratios in ageing(game).items():
            yield Figure(
                f"{work} in round {OLD} of {game}, against round 1",
                "{:.2f}× the calls, {:.2f}× the bytes, {:.2f}× the time".format(*ratios),
                "at most 1.2×",
                max(ratios) <= 1.2,
            )
        ratio = commentary(game)
        what = f"Publishing a {game} round, against the report with no commentary"
        yield Figure(what, f"{ratio:.2f}× the time", "at most 1.2×", ratio <= 1.2)
