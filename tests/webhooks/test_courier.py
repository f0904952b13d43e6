"""What the courier sends and when, whatever a receiver answers."""

import pytest
from standardwebhooks.webhooks import WebhookVerificationError

from roundkeeper.matches import timing
from roundkeeper.times import stamp
from roundkeeper.webhooks import managing
from roundkeeper.webhooks.progress import DAY, HOUR, Failure, Progress
from tests.support.messengers import Discord, Telegram, Vk
from tests.support.receiver import Reply, hang, hang_up, without_end
from tests.webhooks.outbox import Outbox
from tests.webhooks.samples import notice


@pytest.fixture
def outbox(stack, receiver):
    return Outbox(stack, {"url": receiver.url})


def ids(calls):
    return [int(call.id.removeprefix("msg_")) for call in calls]


def test_notices_arrive_signed_in_order_and_once(outbox, receiver):
    outbox.post(notice(2), notice(1))
    outbox.post(notice(1), notice(2), notice(3))
    outbox.post(notice(2))
    assert [event["data"]["round"] for event in receiver.events(outbox.channel.secret)] == [1, 2, 3]
    assert outbox.due is None


def test_a_json_channel_gets_only_results_unless_it_asks_for_more(stack, listen):
    plain, curious = listen(), listen()
    outbox = Outbox(stack, {"url": plain.url}, {"url": curious.url, "all_events": True})
    outbox.post(notice(1, type="ruling"), notice(2))
    assert (ids(plain.calls), ids(curious.calls)) == ([2], [1, 2])


@pytest.mark.parametrize(
    "answer",
    [500, 404, 401, hang_up, hang, without_end(b"HTTP/1.1 200 OK\r\nX-Drip: ", b"a")],
    ids=["500", "404", "401", "hangs up", "hangs", "headers without end"],
)
def test_a_failure_holds_back_later_notices_and_is_retried_under_one_id(outbox, receiver, impatient, answer):
    receiver.script(answer)
    outbox.post(notice(1))
    outbox.post(notice(1, data={"rewritten": True}), notice(2))
    assert ids(receiver.calls) == [1]
    outbox.wait()
    assert ids(receiver.calls) == [1, 1, 2]
    assert receiver.calls[0].body == receiver.calls[1].body


def test_a_success_whose_body_never_ends_is_a_success(outbox, receiver):
    receiver.script(without_end(b"HTTP/1.1 200 OK\r\n\r\n", b"a"))
    outbox.post(notice(1), notice(2))
    assert (ids(receiver.calls), outbox.due) == ([1, 2], None)


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_a_failure_and_is_not_followed(outbox, receiver, listen, status):
    elsewhere = listen()
    receiver.script(Reply(status, headers={"Location": elsewhere.url}))
    outbox.post(notice(1))
    assert (elsewhere.calls, outbox.progress.failure) == ([], Failure(cause="redirect", code=status))


def test_retries_back_off_for_four_days_and_then_the_next_notice_has_its_turn(outbox, receiver):
    receiver.status = 503
    outbox.post(notice(1), notice(2))
    waits = []
    while not outbox.progress.lost:
        waits.append(outbox.wait())
    assert waits[0] <= 6 and waits[:9] == sorted(waits[:9]) and max(waits) < 8 * HOUR
    assert 4 * DAY <= sum(waits) < 5 * DAY
    assert ids(receiver.calls) == [1] * (len(waits) + 1) + [2]


def test_an_outage_of_the_stack_does_not_use_up_a_notices_retries(outbox, receiver):
    receiver.script(500, 500)
    outbox.post(notice(1))
    outbox.clock.move(outbox.clock.now() + 10 * DAY)
    outbox.serve()
    outbox.wait()
    assert ids(receiver.accepted) == [1]


@pytest.mark.parametrize(("asked", "waited"), [(900, 900), ("1e30", DAY), ("inf", DAY)])
def test_429_is_left_alone_for_as_long_as_it_asks_up_to_a_day(outbox, receiver, asked, waited):
    receiver.script(Reply(429, headers={"Retry-After": asked}))
    outbox.post(notice(1))
    outbox.clock.move(outbox.due - 1)
    outbox.post(notice(2))
    assert ids(receiver.calls) == [1]
    outbox.wait()
    assert (outbox.clock.now() - outbox.match.created, ids(receiver.accepted)) == (waited, [1, 2])


def test_410_switches_the_channel_off_and_keeps_its_notices_for_when_it_is_on_again(outbox, receiver):
    receiver.script(410)
    outbox.post(notice(1))
    outbox.clock.move(outbox.clock.now() + 30 * DAY)
    outbox.post(notice(2))
    assert (ids(receiver.calls), outbox.due, outbox.progress.stopped.cause) == ([1], None, "gone")
    outbox.serve(*outbox.deliveries.urge(outbox.match.id, outbox.channel.id, "once", outbox.clock.now()))
    assert ids(receiver.accepted) == [1, 2]


def test_a_channel_that_loses_three_notices_in_a_row_is_switched_off(stack, listen):
    discord = listen(Discord)
    refusal = Discord.error(400, 50035, "Invalid Form Body")
    discord.script(refusal, refusal, None, refusal, refusal, refusal)
    outbox = Outbox(stack, discord.spec)
    outbox.post(*map(notice, range(1, 9)))
    assert (list(outbox.progress.lost), outbox.progress.stopped.cause) == ([10, 20, 40, 50, 60], "dead")
    assert len(discord.calls) == 6


def test_a_replaced_secret_signs_beside_the_new_one_for_a_day(outbox, receiver):
    receiver.script(500)
    outbox.post(notice(1))
    outbox.change(lambda turn: managing.rotate_secret(turn, outbox.channel.id))
    old, new = outbox.channel.secret, outbox.match.channels[0].secret
    outbox.wait()
    outbox.clock.move(outbox.clock.now() + DAY)
    outbox.post(notice(2))
    during, after = receiver.accepted
    assert old != new and during.verified(old) == during.verified(new) and after.verified(new)
    with pytest.raises(WebhookVerificationError):
        after.verified(old)


@pytest.mark.parametrize(
    ("kind", "busy", "seconds"),
    [
        (Telegram, Telegram.error(429, "Too Many Requests: retry after 35", retry_after=35), 35),
        (Discord, Discord.rate_limit(64.57), 64.57),
        (Vk, Vk.error(6, "Too many requests per second"), 5),
    ],
)
@pytest.mark.slow
def test_a_long_notice_goes_on_from_the_part_that_a_busy_messenger_refused(
    stack, listen, kind, busy, seconds
):
    calm, crowded = listen(kind), listen(kind)
    crowded.script(None, busy)
    outbox = Outbox(stack, crowded.spec, calm.spec)
    outbox.post(notice(paragraphs=[f"{n} " + "снег " * 350 for n in range(6)]))
    assert len(crowded.messages) == 1
    assert seconds - 0.01 < outbox.wait() <= seconds + 1
    assert crowded.messages == calm.messages and len(calm.messages) > 2


def test_telegram_is_followed_to_a_groups_new_id(stack, listen):
    telegram = listen(Telegram)
    outbox = Outbox(stack, telegram.spec)
    telegram.chat = "-1004001"
    telegram.script(Telegram.error(400, "Bad Request: group chat was upgraded", migrate_to_chat_id=-1004001))
    outbox.post(notice(1))
    outbox.post(notice(2))
    assert [call.json["chat_id"] for call in telegram.calls] == ["-4001", "-1004001", "-1004001"]


@pytest.mark.parametrize("meanwhile", ["nothing", "passed", "moved", "paused"])
def test_a_reminder_that_had_to_wait_is_sent_only_while_its_deadline_holds(stack, listen, meanwhile):
    telegram = listen(Telegram)
    telegram.script(502)
    outbox = Outbox(stack, telegram.spec)
    deadline = outbox.match.deadline
    outbox.post(notice(1, type="reminder", title="Пора", data={"deadline": stamp(deadline)}), notice(2))
    later = timing.NewDeadline(deadline=stamp(deadline + DAY))
    if meanwhile == "moved":
        outbox.change(lambda turn: timing.move_deadline(turn, later))
    if meanwhile == "paused":
        outbox.change(lambda turn: timing.pause(turn, timing.Reopening()))
    outbox.clock.move(deadline if meanwhile == "passed" else outbox.due)
    outbox.serve()
    titles = [message.splitlines()[0] for message in telegram.messages]
    assert titles == (["Пора", "Раунд 2"] if meanwhile == "nothing" else ["Раунд 2"])


@pytest.mark.parametrize("gone", ["channel", "match"])
def test_nothing_more_goes_to_a_removed_channel_or_from_an_erased_match(outbox, receiver, gone):
    receiver.script(500)
    outbox.post(notice(1))
    if gone == "channel":
        outbox.change(lambda turn: managing.remove(turn, outbox.channel.id))
    else:
        outbox.stack.operator.matches.bury(outbox.match.id, outbox.clock.now())
    outbox.wait()
    assert (len(receiver.calls), outbox.due, outbox.progress) == (1, None, Progress())
