"""Backups taken and restored while matches go on, and restores that are cut short."""

from contextlib import contextmanager
from itertools import count
from types import SimpleNamespace

import pytest

from roundkeeper.audit.replay import verify
from roundkeeper.operations.restoring import Restoring, restore_outside_matches
from roundkeeper.operations.snapshot import Snapshot
from roundkeeper.reports import site
from tests.support.matches import Played, ok, refusal
from tests.support.receiver import Receiver
from tests.support.stack import manual_stack

ELSEWHERE = "https://games.example"


class Killed(BaseException):
    pass


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def match(stack, receiver):
    match = Played(stack, size=1, rules={"hp": 100}, listed=True, webhooks=[{"url": receiver.url}])
    go_on(match)
    return match


@pytest.fixture
def other(stack):
    with manual_stack(url=ELSEWHERE, clock=stack.clock) as other:
        yield other


def go_on(match, stack=None):
    match.stack = stack or match.stack
    ok(match.post("Аня", attack="Глеб"))
    ok(match.post("Глеб", attack="Аня"))
    ok(match.rule("end-round"))
    match.stack.move_clock(match.stack.clock.now() + 1)


def take(stack):
    snapshot = Snapshot(stack.operator.table)
    records = list(snapshot)
    assert snapshot.damaged == {}
    return records


def restore(backup, stack, overwrite=False):
    return Restoring(stack.operator, {record["sk"]: record for record in backup}, overwrite).run()


def told(receiver):
    return [call.json["data"]["round"] for call in receiver.accepted]


def assert_sound(match):
    stored = match.stored
    log = match.stack.operator.matches.log(stored)
    assert [entry.seq for entry in log] == list(range(1, stored.version + 1))
    assert all(match.published(name) for name in site.names(stored))
    assert not verify(ok(match.stack.request("GET", f"{match.api}/export"))).faults


@contextmanager
def before_call(stack, number, act, operations=""):
    """`act` comes before the operator's DynamoDB call of this number. Yields a list that it has come to."""
    calls, came = count(1), []

    def hook(model, **_):
        if not came and model.name.startswith(operations) and next(calls) == number:
            came.append(number)
            act()

    events = stack.cloud.clients.dynamodb.meta.events
    events.register("before-call", hook)
    try:
        yield came
    finally:
        events.unregister("before-call", hook)


@pytest.mark.aws
@pytest.mark.parametrize("call", [2, 3, 4])
def test_a_round_that_is_played_during_the_backup(stack, match, other, receiver, call):
    """Before the match's item is read, before its other records are, and after them."""
    with before_call(stack, call, lambda: go_on(match)) as came:
        backup = take(stack)
    assert came
    assert restore(backup, other) == "restored"
    match.stack, receiver.calls[:] = other, []
    open_round = match.stored.phase.round
    assert open_round == (3 if call == 2 else 2)
    go_on(match)
    assert told(receiver) == [open_round]
    assert_sound(match)


@pytest.mark.aws
def test_a_match_that_is_erased_during_the_backup_is_not_half_saved(stack, match):
    def erase():
        ok(stack.request("DELETE", match.api, token=match.master))
        stack.drain()

    with before_call(stack, 3, erase):
        (record,) = take(stack)
    assert "erased" in record


def test_a_notice_that_was_still_owed_is_sent_once_with_the_new_address(stack, match, other, receiver):
    receiver.script(500)
    go_on(match)
    backup = take(stack)
    for outcome in ("restored", "same"):
        assert restore(backup, other) == outcome
        other.move_clock(other.clock.now() + 60)
    assert told(receiver) == [1, 2]
    assert receiver.calls[-1].id == receiver.calls[-2].id
    assert receiver.calls[-1].json["data"]["url"].startswith(ELSEWHERE)


def test_what_the_stack_itself_has_sent_since_is_not_sent_again(stack, match, other, receiver):
    receiver.script(500)
    go_on(match)
    restore(take(stack), other)
    ok(match.post("Аня"))
    later = take(stack)
    other.move_clock(other.clock.now() + 60)
    assert restore(later, other) == "restored"
    other.move_clock(other.clock.now() + 60)
    assert told(receiver) == [1, 2]


def test_a_match_that_has_gone_on_goes_back_only_when_asked(stack, match):
    backup = take(stack)
    index, cards = match.published("index.html"), list(stack.operator.records.listed())
    go_on(match)
    assert restore(backup, stack) == "newer"
    assert match.stored.phase.round == 3
    assert restore(backup, stack, overwrite=True) == "restored"
    assert (match.published("index.html"), match.published("rounds/2.html")) == (index, None)
    assert list(stack.operator.records.listed()) == cards
    stack.move_clock(stack.clock.now())
    assert_sound(match)


@pytest.mark.parametrize("posts", [(1, 2), (1, 1), (2, 1)])
def test_a_match_that_went_on_in_two_places_is_left_alone(stack, match, other, posts):
    restore(take(stack), other)
    for match.stack, number in zip((stack, other), posts, strict=True):
        for _ in range(number):
            ok(match.post("Аня", text=match.stack.url))
    before = match.stored
    assert restore(take(stack), other) == "diverged"
    assert match.stored == before


def test_an_erased_match_stays_erased_everywhere(stack, match, other):
    earlier = take(stack)
    restore(earlier, other)
    ok(stack.request("DELETE", match.api, token=match.master))
    assert restore(earlier, stack, overwrite=True) == "stays_erased"
    assert restore(later := take(stack), other) == "erased"
    with manual_stack() as third:
        assert [restore(later, third), restore(earlier, third)] == ["stays_erased"] * 2
    match.stack = other
    other.move_clock(other.clock.now())
    assert refusal(other.request("GET", match.api)) == "not_found"
    assert match.published("index.html") is None
    assert [item["sk"] for item in other.operator.table.scan()] == ["match"]


def test_an_erasure_does_not_reach_a_match_that_was_played_on_after_it(stack, match, other):
    restore(take(stack), other)
    ok(stack.request("DELETE", match.api, token=match.master))
    other.move_clock(other.clock.now() + 1)
    go_on(match, other)
    assert restore(take(stack), other) == "diverged"


@pytest.mark.aws
def test_a_post_that_lands_just_before_the_restore_is_not_overwritten(stack, match, other):
    restore(take(stack), other)
    ok(match.post("Глеб"))
    match.stack = other
    with before_call(other, 1, lambda: ok(match.post("Аня", text="Успеваю")), "Update"):
        assert restore(take(stack), other) == "diverged"
    assert match.view()["moves"]["Аня"]["text"] == "Успеваю"


@pytest.mark.aws
@pytest.mark.parametrize("is_there", [False, True])
def test_a_restore_that_is_killed_at_any_write_is_finished_by_a_repeat(stack, receiver, is_there):
    def kill():
        raise Killed

    match = Played(stack, size=1, webhooks=[{"url": receiver.url}])
    earlier = take(stack)
    match.close_round()
    receiver.script(500)
    ok(match.rule("end-round"))
    stack.drain()
    backup = take(stack)
    for write in count(1):
        receiver.calls[:] = []
        with manual_stack() as match.stack:
            if is_there:
                restore(earlier, match.stack)
            try:
                with before_call(match.stack, write, kill, ("Put", "Update", "Delete")):
                    restore(backup, match.stack)
                break
            except Killed:
                restore(backup, match.stack)
            match.stack.move_clock(stack.clock.now() + 60)
            assert told(receiver) == [2], write
            assert_sound(match)
    assert write > 6


def test_organisers_links_move_to_a_new_stack_but_a_revoked_one_does_not_return(stack, match, other):
    host = ok(stack.request("POST", "/api/hosts", json={"name": "Форум"}, token=stack.operator_token))
    saved = take(stack)
    backup = SimpleNamespace(scan=lambda: saved)
    assert restore_outside_matches(other.operator, backup, overwrite=False) == 0
    assert other.operator.records.organisers() == stack.operator.records.organisers() != {}
    ok(stack.request("DELETE", f"/api/hosts/{host['id']}", token=stack.operator_token))
    assert restore_outside_matches(stack.operator, backup, overwrite=False) == 1
    assert stack.operator.records.organisers() == {}
