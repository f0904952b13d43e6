"""The worker loop and the watchdog, in threads."""

import json
import time
from contextlib import suppress
from threading import Event, Thread
from types import SimpleNamespace

import pytest

from roundkeeper import changes
from roundkeeper.games import registry
from roundkeeper.server import watchdog, worker
from roundkeeper.server.clock import ServerClock
from roundkeeper.times import stamp
from roundkeeper.usecases import posting
from roundkeeper.workers import referee
from tests.server.test_listener import wait_until
from tests.support.matches import Played, ok
from tests.support.receiver import Receiver
from tests.support.stack import EVENING, at, fetch, served

BROKEN = {"hp": 13}


@pytest.fixture
def before_resolving(monkeypatch):
    """Call it with what a match with the house rules BROKEN then does first. The watchdog is in a hurry."""
    monkeypatch.setattr(watchdog, "TICK_SECONDS", 0.02)
    game = registry.game("snowball")
    resolve = game.resolve
    return lambda act: monkeypatch.setattr(
        game, "resolve", lambda play: (play.rules.hp == BROKEN["hp"] and act(), resolve(play))
    )


def spin():
    while True:
        pass


@pytest.mark.parametrize("hang", ["computes", "blocks"])
def test_a_hung_match_is_stopped_and_put_off_and_delays_no_other(before_resolving, monkeypatch, hang):
    never = Event()
    with served() as stack:
        broken, sound = Played(stack, rules=BROKEN), Played(stack)
        stack.drain()
        before_resolving(spin if hang == "computes" else never.wait)
        stack.clock.move(at(EVENING))
        stack.operator.hints.send(*(referee.Hint(match.id) for match in (broken, sound)))
        wait_until(lambda: sound.published("index.html") and sound.published("rounds/1.html"))
        with monkeypatch.context() as hurry:
            hurry.setattr(
                watchdog, *(("PROCESSOR_SECONDS", 0) if hang == "computes" else ("STILL_TICKS", 50))
            )
            wait_until(lambda: stack.operator.matches.load(broken.id).failures)
        stack.drain()
        stored = stack.operator.matches.load(broken.id)
        assert (stored.error, stored.due) == ("TimeoutError", at(EVENING) + referee.FIRST_RETRY)
        ok(broken.rule("abandon"))
        wait_until(lambda: broken.published("summary.html"))
    never.set()


def test_a_request_that_hangs_is_stopped_too(before_resolving, monkeypatch):
    with served() as stack:
        match = Played(stack, rules=BROKEN)
        stack.drain()
        before_resolving(spin)
        monkeypatch.setattr(watchdog, "PROCESSOR_SECONDS", 0.5)
        ok(match.rule("end-round"))
        wait_until(lambda: stack.operator.matches.load(match.id).failures)


def test_a_hang_is_stopped_even_in_code_that_catches_every_error(monkeypatch):
    def stubborn(*_):
        while True:
            with suppress(Exception):
                spin()

    monkeypatch.setattr(watchdog, "TICK_SECONDS", 0.02)
    with served() as stack:
        match = Played(stack)
        stack.drain()
        monkeypatch.setattr("roundkeeper.matches.posting.post", stubborn)
        monkeypatch.setattr(watchdog, "PROCESSOR_SECONDS", 0.5)
        assert match.post("Аня", attack="Глеб").status == 503


def test_a_match_that_gets_little_of_the_processor_is_not_failing(before_resolving, monkeypatch):
    """It takes several times as many ticks as one that stands still is allowed."""

    def crawl():
        for _ in range(20):
            time.sleep(0.025)
            time.sleep(0.025)

    monkeypatch.setattr(watchdog, "STILL_TICKS", 20)
    with served() as stack:
        match = Played(stack, rules=BROKEN)
        before_resolving(crawl)
        stack.move_clock(at(EVENING))
        assert (match.view()["resolved"], stack.operator.matches.load(match.id).failures) == (["1"], 0)


@pytest.mark.slow
def test_on_the_real_clock_a_round_closes_and_is_told_with_nobody_asking():
    with served(clock=ServerClock()) as stack, Receiver() as receiver:
        match = Played(stack, webhooks=[{"url": receiver.url}], remind_minutes=0)
        ok(match.rule("deadline", "PUT", deadline=stamp(time.time() + 3)))
        wait_until(lambda: receiver.calls)
        assert receiver.calls[0].json["type"] == "round.resolved" and match.published("rounds/1.html")


def test_a_post_that_arrives_in_time_while_the_referee_is_already_at_work_counts(monkeypatch):
    """The referee has looked for posts in flight and found none. Then one comes, and then the deadline."""
    at_work, arrived, closing = Event(), Event(), Event()
    advance, change = changes.advance, posting.change

    def slow_referee(*arguments):
        at_work.set()
        assert arrived.wait(30)
        return advance(*arguments)

    def slow_post(*arguments):
        stack.clock.move(at(EVENING))
        arrived.set()
        assert closing.wait(30)
        return change(*arguments)

    with served() as stack:
        match, await_posts = Played(stack), stack.listener.await_posts
        stack.drain()
        monkeypatch.setattr(changes, "advance", slow_referee)
        monkeypatch.setattr(stack.listener, "await_posts", lambda id: (closing.set(), await_posts(id)))
        ok(match.post("Боря", attack="Глеб"))
        assert at_work.wait(30)
        monkeypatch.setattr(posting, "change", slow_post)
        link = f"{stack.url}{match.api}/rounds/1/posts"
        ok(fetch("POST", link, json={"attack": "Глеб"}, token=match.tokens["Аня"]))
        wait_until(lambda: match.published("rounds/1.json"))
        assert json.loads(match.published("rounds/1.json"))["moves"].keys() == {"Аня", "Боря"}


@pytest.mark.slow
def test_a_post_in_the_last_second_does_not_put_the_deadline_off(monkeypatch):
    monkeypatch.setattr(worker, "GAP_SECONDS", 0)
    with served(clock=ServerClock()) as stack:
        match = Played(stack)
        ok(match.rule("deadline", "PUT", deadline=stamp(deadline := int(time.time()) + 4)))
        wait_until(lambda: stack.host.worker._coming)
        monkeypatch.setattr(worker, "GAP_SECONDS", 3600)
        ok(match.post("Аня", attack="Глеб"))
        wait_until(lambda: match.published("rounds/1.html"))
        assert time.time() >= deadline


def test_many_due_records_are_each_served_once_with_few_readings_of_the_index():
    due, served_hints, readings, stopped = dict.fromkeys(range(500), 0), [], [], Event()

    def read(_):
        readings.append(1)
        return [{"pk": str(key), "sk": "binding#", "due": 0} for key in list(due)]

    def serve(hint):
        time.sleep(0.002)
        served_hints.append(hint.pk)
        del due[int(hint.pk)]

    loop = worker.Worker(SimpleNamespace(due=read), ServerClock(), serve, lambda _: False)
    Thread(target=loop.run, args=[stopped], daemon=True).start()
    wait_until(lambda: not due)
    stopped.set()
    loop.finish(5)
    assert sorted(map(int, served_hints)) == list(range(500))
    assert len(readings) <= 40
