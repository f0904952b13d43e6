"""Couriers that race, crash or meet a channel that hangs."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count, groupby

import pytest
from botocore.exceptions import ReadTimeoutError

from roundkeeper.store.leases import LEASE_SECONDS, Lease
from roundkeeper.store.ports import Hint
from roundkeeper.webhooks import transport
from roundkeeper.workers import courier
from tests.support.stack import manual_stack
from tests.webhooks.outbox import Outbox
from tests.webhooks.samples import notice


def test_of_many_couriers_at_once_one_sends(stack, receiver):
    outbox = Outbox(stack, {"url": receiver.url})
    outbox.store(*map(notice, range(1, 6)))
    with ThreadPoolExecutor(6) as pool:
        assert not any(pool.map(lambda _: outbox.serve(), range(6)))
    assert [call.id for call in receiver.calls] == [f"msg_{n}" for n in range(1, 6)]


def test_a_notice_whose_hint_meets_a_courier_at_work_is_sent_by_that_one(stack, receiver):
    outbox = Outbox(stack, {"url": receiver.url})
    receiver.script(lambda _: outbox.post(notice(2)))
    outbox.post(notice(1))
    assert ([call.id for call in receiver.calls], outbox.due) == (["msg_1", "msg_2"], None)


def test_a_dead_couriers_lease_runs_out(stack, receiver, monkeypatch):
    outbox = Outbox(stack, {"url": receiver.url})
    outbox.store(notice(1))
    wall = stack.clock.wall()
    dead = Lease(stack.operator.table, stack.clock, Hint(outbox.match.id, f"channel#{outbox.channel.id}"))
    assert dead.take()
    outbox.serve()
    assert receiver.calls == []
    monkeypatch.setattr(stack.clock, "wall", lambda: wall + LEASE_SECONDS + 1)
    outbox.serve()
    assert len(receiver.calls) == 1
    assert not outbox.deliveries.record(dead, outbox.progress.but(done=-1))


@pytest.mark.aws
def test_a_lease_outlasts_the_function_and_the_function_its_last_attempt(stack):
    longest = courier.WORK_SECONDS + transport.ATTEMPT_SECONDS
    assert longest < stack.functions["courier"].timeout < LEASE_SECONDS


@pytest.mark.aws
def test_a_channel_that_hangs_holds_up_no_other_of_its_batch(stack, listen):
    stuck, other = listen(), listen()
    others_done = threading.Event()
    other.script(None, lambda _: others_done.set())
    stuck.script(lambda _: 200 if others_done.wait(30) else 500)
    outboxes = [
        Outbox(stack, {"url": one.url}, match_id=name) for name, one in (("stuck", stuck), ("other", other))
    ]
    outboxes[0].serve(*outboxes[0].store(notice(1)), *outboxes[1].store(notice(1), notice(2)))
    assert [call.status for call in stuck.calls] == [200]
    assert len(other.accepted) == 2


@pytest.mark.aws
def test_a_courier_out_of_time_hints_itself_on_but_not_for_ever(stack, receiver, monkeypatch):
    outbox = Outbox(stack, {"url": receiver.url})
    monkeypatch.setattr(courier, "WORK_SECONDS", 0)
    outbox.post(notice(1))
    served = 0
    while batch := stack.queues["courier"].take():
        served += 1
        stack.queues["courier"].deliver(batch)
    assert (served, outbox.due) == (courier.HOPS, stack.clock.now())


@pytest.mark.aws
def test_an_early_retry_gets_a_delayed_hint_and_a_late_one_is_left_to_the_sweep(stack, receiver, monkeypatch):
    monkeypatch.setattr(stack.clock, "look_ahead", 120)
    receiver.status = 500
    outbox = Outbox(stack, {"url": receiver.url})
    outbox.post(notice(1))
    [hint] = stack.queues["courier"].messages
    assert 0 <= hint.not_before - outbox.due < 1
    for _ in range(4):
        outbox.wait()
    assert len(stack.queues["courier"].messages) in (2, 3)


def test_a_notice_that_breaks_the_code_backs_off_like_any_failure(stack, receiver, monkeypatch):
    outbox = Outbox(stack, {"url": receiver.url})
    monkeypatch.setattr(courier, "attempt", None)
    outbox.post(notice(1))
    assert outbox.progress.failure.cause == "internal" and outbox.due > stack.clock.now()


@pytest.mark.aws
@pytest.mark.parametrize("moment", ["before-call", "after-call"])
def test_whichever_aws_call_fails_every_notice_arrives_in_order_and_at_most_one_twice(listen, moment):
    left = [0]

    def fail(**_):
        left[0] -= 1
        if left[0] == 0:
            raise ReadTimeoutError(endpoint_url="moto")

    with manual_stack(prepare=lambda _, client: client.meta.events.register(moment, fail)) as stack:
        for failing in count(1):
            receiver = listen()
            outbox = Outbox(stack, {"url": receiver.url}, match_id=f"m{failing}")
            outbox.store(notice(1), notice(2))
            left[0] = failing
            if not outbox.serve():
                break
            assert not outbox.serve()
            assert [name for name, _ in groupby(call.id for call in receiver.calls)] == ["msg_1", "msg_2"]
            assert len(receiver.calls) <= 3 and outbox.due is None
    assert failing > 8


def test_nothing_is_sent_again_after_a_restart(tmp_path, receiver):
    with manual_stack(data=tmp_path) as stack:
        first = Outbox(stack, {"url": receiver.url})
        receiver.script(None, 500)
        first.post(notice(1), notice(2))
    with manual_stack(data=tmp_path) as stack:
        again = Outbox(stack, {"url": receiver.url})
        again.post(notice(1), notice(2))
        again.wait()
    assert [call.id for call in receiver.accepted] == ["msg_1", "msg_2"]
    assert len(receiver.events(first.channel.secret)) == 2
