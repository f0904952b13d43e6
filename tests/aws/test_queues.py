"""The queues and schedules behave as the template says that SQS, Lambda and the scheduler do."""

from roundkeeper.store.ports import Hint
from roundkeeper.times import stamp
from tests.aws.queues import CHAIN_LIMIT
from tests.aws.stand_ins import matches_in, stand_in
from tests.support.stack import START, at


def referee(stack, handle=lambda event: {}):
    stand_in(stack, "clock", lambda event: {})
    return stand_in(stack, "referee", handle)


def test_hints_come_in_batches_of_the_templates_size(stack):
    events = referee(stack)
    stack.operator.hints.send(*(Hint(f"m{number}") for number in range(12)))
    stack.drain()
    assert [len(event["Records"]) for event in events] == [10, 2]


def test_a_delay_runs_out_by_the_games_clock(stack):
    events = referee(stack)
    stack.operator.hints.send(Hint("a", delay=30))
    stack.move_clock(at(START) + 29)
    assert not events
    stack.move_clock(at(START) + 30)
    assert [matches_in(event) for event in events] == [["a"]]


def test_only_what_failed_comes_back_and_in_the_end_it_is_a_dead_letter(stack):
    def fail_on_bad(event):
        bad = [record for record in event["Records"] if "bad" in record["body"]]
        return {"batchItemFailures": [{"itemIdentifier": record["messageId"]} for record in bad]}

    events = referee(stack, fail_on_bad)
    stack.operator.hints.send(Hint("good"), Hint("bad"))
    for hour in range(7):
        stack.move_clock(at(START) + 3600 * hour)
    assert [matches_in(event) for event in events] == [["good", "bad"]] + [["bad"]] * 4
    assert [message.hint.pk for message in stack.queues["referee"].dead] == ["bad"]


def test_a_chain_of_hints_is_stopped_as_lambda_stops_it(stack):
    events = referee(stack, lambda event: stack.services["referee"].hints.send(Hint("a")) or {})
    stack.operator.hints.send(Hint("a"))
    stack.drain()
    assert len(events) == CHAIN_LIMIT


def test_the_schedules_are_22_00_in_moscow_and_each_minute(stack):
    def after(time):
        return sorted(stamp(schedule.next_after(at(time))) for schedule in stack.schedules)

    assert after("2026-07-10T09:00:00Z") == ["2026-07-10T09:01:00Z", "2026-07-10T19:00:00Z"]
    assert after("2026-01-10T19:00:00Z") == ["2026-01-10T19:01:00Z", "2026-01-11T19:00:00Z"]
