import json

import pytest

from roundkeeper.aws import sweep
from roundkeeper.games import registry
from roundkeeper.store.packing import due_at
from roundkeeper.times import stamp
from tests.cli.command import roundkeeper
from tests.cli.deployed import NAME, deploy
from tests.support.matches import Played, ok
from tests.support.receiver import Receiver
from tests.support.stack import EVENING, START, at, manual_stack


@pytest.fixture(autouse=True)
def outputs(stack, monkeypatch):
    return deploy(stack, monkeypatch)


def status(stack, later=0):
    """The kinds of problem, and the text, which has a line for each."""
    command = ("status", "--stack", NAME, "--clock", stamp(stack.clock.now() + later))
    ran, found = roundkeeper(*command), json.loads(roundkeeper(*command, "--json").out)
    problems = found["problems"]
    assert (ran.code, len(ran.out.splitlines())) == (bool(problems), len(problems + found["notes"]) + 2), ran
    return [one["problem"] for one in problems], ran.out


def test_a_folder_is_read_while_it_is_served(tmp_path):
    with manual_stack(data=tmp_path) as local:
        Played(local)
        ok(Played(local).rule("pause"))
        local.drain()
        ran = roundkeeper("status", "--data", tmp_path, "--clock", START)
    assert ran.code == 0
    assert ran.out.startswith("Matches: 1 open, 1 paused, 0 signing up")
    assert "Nothing is overdue or failing." in ran.out


@pytest.mark.parametrize("in_index", [True, False])
def test_a_round_that_is_not_resolved_is_overdue(stack, in_index):
    match = Played(stack, title="Финал")
    stack.drain()
    stack.move_clock(at(EVENING), run=False)
    if not in_index:
        stack.operator.table.update(match.id, "match", due_at(match.id, None))
    assert status(stack, later=60)[0] == []
    kinds, text = status(stack, later=600)
    assert kinds == ["overdue"]
    assert f"match {match.id} “Финал”, round 1. It has waited for the referee since {EVENING}" in text


def test_dice_that_wait_for_the_master_of_a_forum_match_are_not_overdue(stack):
    Played(stack, moves="forum")
    stack.move_clock(at(EVENING) + 60)
    stack.move_clock(at(EVENING) + 86400, run=False)
    kinds, text = status(stack)
    assert kinds == [] and "have waited for the master" in text
    assert sweep.handle({}, stack.operator) == {"hints": 0, "overdue": 0}


def test_a_match_that_crashes_the_referee_is_failing(stack, monkeypatch):
    match = Played(stack)
    monkeypatch.setattr(type(registry.game("snowball")), "resolve", lambda *_: 1 / 0)
    match.close_round()
    kinds, text = status(stack)
    assert kinds == ["failing"]
    assert "ZeroDivisionError" in text


@pytest.mark.parametrize(
    ("answer", "later", "kind"),
    [(500, 0, "channel_retrying"), (500, 600, "channel_overdue"), (410, 0, "channel_off")],
)
def test_a_failing_channel_is_shown_without_its_address(stack, answer, later, kind):
    with Receiver(answer) as receiver:
        Played(stack, webhooks=[{"url": receiver.url}]).close_round()
    kinds, text = status(stack, later)
    assert kinds == [kind]
    assert "channel 1-1 (json)" in text
    assert "127.0.0.1" not in text


def test_dead_letters_broken_records_and_unfinished_work(stack, outputs):
    erased, fenced = Played(stack), Played(stack)
    stack.drain()
    ok(stack.request("DELETE", erased.api, token=erased.master))
    stack.operator.table.update(fenced.id, "match", {"version": -2})
    stack.operator.table.put({"pk": "broken", "sk": "match", "version": 1, "body": b"?"})
    stack.cloud.clients.sqs.send_message(QueueUrl=outputs["CourierDeadLettersUrl"], MessageBody="{}")
    assert sorted(status(stack, later=600)[0]) == ["dead_letters", "half_restored", "not_wiped", "unreadable"]
