"""From starting the built api to its first accepted post, against a bare handler that writes one item."""

import time
from random import Random
from statistics import median

from infra import bundle
from roundkeeper.clock import Clock
from tests.bench.figures import Figure
from tests.bench.setting import GAMES, as_form, five_a_side, moves
from tests.infra.runtime import Runtime
from tests.infra.tools import run, tool
from tests.support.http import Request
from tests.support.stack import manual_stack

RUNS = 11
BARE = """
import os
import boto3

table = boto3.client("dynamodb")

def handler(event, context):
    table.put_item(TableName=os.environ["TABLE_NAME"], Item={"pk": {"S": "bare"}, "sk": {"S": "item"}})
    return {"statusCode": 201}
"""


def _post(stack, game, by_form):
    match = five_a_side(stack, game)
    nick, move = next(moves(match, Random(0)))
    if by_form:
        return Request.make("POST", match.links[nick], form=as_form(match, nick, move))
    return Request.make("POST", f"{match.api}/rounds/1/posts", json=move, token=match.tokens[nick])


def _start(stack, built, request, handler=None):
    """Seconds of processor time, and seconds on the clock."""
    with Runtime(stack, "api", built, handler) as runtime:
        event, began = stack.gateway.event(request), time.perf_counter()
        status = runtime(event)["statusCode"]
        spent = runtime.processor_time(), time.perf_counter() - began
    # A form that comes back with 200 has not been taken.
    assert status in ((200,) if request.method == "GET" else (201, 303)), (
        f"the request was answered with {status}"
    )
    return spent


def _bare_bundle(folder):
    """boto3, trimmed and compiled as in the product's bundle."""
    python = tool("lambda", "python")
    locked = ["--constraint", "infra/locks/product.txt"]
    run(tool("uv", "uv"), "pip", "install", "--python", python, "--target", folder, *locked, "boto3")
    bundle.trim(folder)
    (folder / "bare.py").write_text(BARE)
    run(python, "-m", "compileall", "-q", "--invalidation-mode", "unchecked-hash", folder)
    return folder


def _medians(runs):
    return [median(column) for column in zip(*runs, strict=True)]


def first_page_seconds(built, game):
    """Of processor time, from a cold start to a player's page."""
    with manual_stack(host="aws", clock=Clock()) as stack:
        request = Request.make("GET", five_a_side(stack, game).links["Аня"])
        return _medians(_start(stack, built, request) for _ in range(RUNS))[0]


def measure(setting):
    bare_bundle = _bare_bundle(setting.folder / "bare")
    cases = [(game, by_form) for game in GAMES for by_form in (False, True)]
    bare, ours = [], {case: [] for case in cases}
    with manual_stack(host="aws", clock=Clock()) as stack:
        requests = {case: _post(stack, *case) for case in cases}
        before = list(stack.operator.table.scan())
        for _ in range(RUNS):
            # In pairs, since the machine's speed drifts by more than the difference that is looked for.
            for case, request in requests.items():
                bare.append(_start(stack, bare_bundle, Request("POST", "/"), "bare.handler"))
                own = _start(stack, setting.bundle, request)
                ours[case].append([spent / base for spent, base in zip(own, bare[-1], strict=True)])
            for item in before:  # So that each post is new again, and no repeat.
                stack.operator.table.put(item)
    base = _medians(bare)
    yield Figure("Cold start of a bare boto3 handler, trimmed alike", f"{base[0]:.2f} s of processor time")
    for (game, by_form), runs in ours.items():
        processor, clock = _medians(runs)
        yield Figure(
            f"Cold start to an accepted {game} post, {'by the form' if by_form else 'by the API'}",
            f"{processor:.2f}× the bare handler ({clock:.2f}× on the clock)",
            "at most 1.5×",
            processor <= 1.5,
        )
