"""The six promises, held against the table, the site, the receiver and the logs after a run."""

import hashlib
import hmac
import json
import re
from collections import Counter
from functools import partial
from itertools import count

from roundkeeper.audit.replay import verify
from roundkeeper.reports import site
from roundkeeper.reports.phase_view import LogView
from roundkeeper.reports.wording import Wording
from roundkeeper.store import board
from tests.promises.wire import FAILURES
from tests.support.kinds import assert_all_is_of_a_known_kind

STORE_ERROR = re.compile(
    "ReadTimeoutError|EndpointConnectionError|.*Throughput.*|.*Throttled|SlowDown|503|SQLITE_.*"
)


def _log(world, played):
    return world.stack.operator.matches.log(played.stored)


def _documents(played):
    pages = {phase: played.published(f"rounds/{phase}.json") for phase in played.stored.resolved}
    return {phase: json.loads(page) for phase, page in pages.items() if page}


def posts_count(world, played, hold):
    entries = [entry for entry in _log(world, played) if entry.kind == "post"]
    for post in world.witness.posts.values():
        if post.match == played.id:
            found = [(entry.phase, entry.nick) for entry in entries if entry.text.endswith(post.words)]
            once = [(post.phase, post.nick)]
            allowed = {"acknowledged": [once], "refused": [[]], "unknown": [once, []]}[post.outcome]
            hold(found in allowed, f"the log has {post} as {found}")
    documents = _documents(played)
    for (phase, nick), entry in {(one.phase, one.nick): one for one in entries if one.standing}.items():
        events = documents.get(phase, {}).get("events", [])
        if phase in documents and not any(
            one["type"] == "move_void" and one["player"] == nick for one in events
        ):
            hold(
                documents[phase]["moves"].get(nick, {}).get("text") == entry.text,
                f"{phase} lacks {entry.text}",
            )


def rounds_resolve_once(world, played, hold):
    match, log = played.stored, _log(world, played)
    hold(match.status == "finished", "the match did not end")
    hold([entry.seq for entry in log] == list(range(1, match.version + 1)), "the log has a gap or a twin")
    hold([entry.phase for entry in log if entry.closed] == match.resolved, "closings differ from rounds")


def all_is_published(world, played, hold):
    match, stack = played.stored, world.stack
    pages = site.Pages(
        LogView(Wording(match, stack.url), partial(stack.operator.matches.log, match)),
        practice=True,
        marks=board.marks(stack.operator.table, match),
    )
    timeless = partial(re.sub, r"DTSTAMP:\w+", "")
    for name in site.names(match):
        hold(
            timeless(str(played.published(name))) == timeless(str(pages.make(name))),
            f"{name} is missing or stale",
        )
    first = {}
    for call in _calls(world, played):
        hold(first.setdefault(call.id, call).body == call.body, f"{call.id} came with two bodies")
    events = [call.json for call in first.values()]
    told = [event["data"].get("phase", str(event["data"]["round"])) for event in events[:-1]]
    hold(told == match.resolved and events[-1]["type"] == "match.finished", f"the webhook got {told}")
    hold(
        first.keys() == {call.id for call in _calls(world, played) if call.status == 200}, "one was given up"
    )
    documents = _documents(played)
    for phase, event in zip(told, events, strict=False):
        hold(event["data"]["state"] == documents.get(phase, {}).get("state"), f"{phase} is told in two ways")
    accepted = Counter(call.id for call in world.receiver.accepted)
    excuses = sum(world.injected["courier", fault] for fault in FAILURES)
    hold(accepted.total() - len(accepted) <= excuses, "a notice came twice with no crash or lost answer")


def _calls(world, played):
    calls = world.receiver.calls
    return [call for call in calls if call.path.endswith("live") and call.json["data"]["match"] == played.id]


def others_are_not_delayed(world, played, hold):
    """The lulls of the run have checked the delays. Here: who fails, and is anyone told?"""
    nothing_is_left_or_crashed(world, played, hold, world.broken.id)
    hold(
        world.broken.view(token=world.broken.master)["failures"] > 0, "the broken match's master is not told"
    )


def nothing_is_left_or_crashed(world, played, hold, broken=""):
    hold(not world.waiting(1e12), "work is left")
    assert_all_is_of_a_known_kind(world.stack.operator.table)
    for record in map(json.loads, world.logs.lines):
        if "error" in record and record.get("match") != broken:
            hold(STORE_ERROR.fullmatch(record["error"]), f"a crash: {record}")


def logs_hold_no_secret(world, played, hold):
    """The witness has searched pages, answers and webhooks as they went out. Logs may never hold a seed."""
    logs, log = "\n".join(world.logs.lines), _log(world, played)
    seeds = [entry.closed.seed for entry in log if entry.closed]
    for secret in (*world.witness.lasting_secrets, *world.witness.posts, *seeds, played.stored.match_seed):
        hold(secret not in logs, f"the logs hold {secret}")


def secrets_are_kept(world, played, hold):
    logs_hold_no_secret(world, played, hold)
    doomed, stack = world.doomed, world.stack
    left = [item["sk"] for item in stack.operator.table.query(doomed.id)]
    hold(left == ["match"] and not list(stack.operator.records.listed()), f"an erased match left {left}")
    hold(not stack.page_names(doomed.id), "an erased match left pages")


def anyone_can_check(world, played, hold):
    faults = verify(world.stack.request("GET", f"{played.api}/export").json()).faults
    hold(not faults, f"the export does not verify: {faults}")
    for phase, document in _documents(played).items():
        seed = bytes.fromhex(document["seed"])
        promised = world.witness.commitments[played.id, phase]
        hold(hashlib.sha256(seed).hexdigest() == promised, f"{phase} has another seed than was promised")
        for roll in document["rolls"]:
            hold(
                _face(seed, f"{played.id}\n{phase}\n{roll['key']}", roll["sides"]) == roll["face"], f"{roll}"
            )


def _face(seed, subject, sides):
    """The recipe of docs/dice.md, apart from the product's own code."""
    digests = (hmac.new(seed, f"{subject}\n{attempt}".encode(), "sha256").hexdigest() for attempt in count())
    return next(int(one[:8], 16) % sides + 1 for one in digests if int(one[:8], 16) < 2**32 // sides * sides)


PROMISES = {
    1: posts_count,
    2: rounds_resolve_once,
    3: all_is_published,
    4: others_are_not_delayed,
    5: secrets_are_kept,
    6: anyone_can_check,
}


def breaches(world, promises=PROMISES, checks=PROMISES):
    """Those seen during the run, and those that show after it."""
    for promise in promises:
        for played in world.healthy:
            checks[promise](world, played, partial(world.witness.hold, promise))
    return [breach for breach in world.witness.breaches if breach[0] in promises]
