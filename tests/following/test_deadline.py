"""What a followed match does at its deadline, line by line."""

import json
import re

import pytest

from roundkeeper.times import stamp
from tests.cli.command import roundkeeper
from tests.support.followed import DAY, HOUR, MINUTE, Followed
from tests.support.forms import visit
from tests.support.http import Response
from tests.support.live_forum import CLOSED, LiveForum
from tests.support.matches import Played, collide, ok
from tests.support.messengers import Telegram
from tests.support.stack import manual_stack

STORY = (
    "Боря долго лепил снежок, поглядывая по сторонам, и наконец, кажется, запустил его в Глеба. "
    "Попал или нет? Женя только смеялась, а день был славный."
)
ALL = [("Аня", "Атака: Глеб"), ("Боря", "Уворот"), ("Глеб", "Атака: Аня"), ("Женя", "Уворот")]


@pytest.fixture
def chat():
    with Telegram() as chat:
        yield chat


def waits(chat):
    return [message for message in chat.messages if "кубики ждут" in message.partition("\n")[0]]


def played(match, phase=1):
    return json.loads(match.published(f"rounds/{phase}.json"))["moves"]


def test_the_last_reading_takes_a_post_of_the_last_second_and_the_dice_are_rolled(stack, each_forum, chat):
    match = Followed(stack, each_forum, webhooks=[chat.spec])
    match.until_deadline(-1)
    each_forum.write("Аня", "Атака: Глеб")
    match.wait(1)
    assert (match.stored.current, played(match)["Аня"]["attack"], waits(chat)) == ("2", "Глеб", [])


def test_a_deadline_that_the_master_brings_forward_is_kept(stack, forum):
    match = Followed(stack, forum)
    match.say(ALL[0])
    ok(match.rule("deadline", "PUT", deadline=stamp(stack.clock.now() + 30)))
    match.wait(30)
    assert match.stored.current == "2"


def test_an_old_doubt_is_settled_by_its_best_reading(stack, forum):
    match = Followed(stack, forum)
    match.say(("Боря", STORY))
    assert match.moved == []
    match.until_deadline()
    assert played(match)["Боря"]["attack"] == "Глеб"


@pytest.mark.parametrize(("seen", "rolled"), [(-20 * MINUTE, 40 * MINUTE), (0, HOUR)])
def test_the_dice_wait_until_a_young_doubt_is_old_enough(stack, forum, chat, seen, rolled):
    match = Followed(stack, forum, webhooks=[chat.spec])
    forum.write("Боря", STORY, at=match.stored.deadline - 21 * MINUTE)
    match.until_deadline(seen)
    match.until_deadline(rolled - 1)
    assert match.stored.current == "1" and "по своей догадке" in "".join(waits(chat))
    match.wait(1)
    assert match.stored.current == "2"


def test_with_no_limit_a_doubt_waits_for_the_master_and_the_dice_follow_their_word(stack, forum):
    match = Followed(stack, forum, settings={"doubt_minutes": None})
    match.say(ALL[0], ("Боря", STORY))
    match.until_deadline(5 * HOUR)
    (doubt,) = [row for row in match.ask("rounds/1/inbox")["rows"] if row["state"] == "waiting"]
    ok(match.rule(f"rounds/1/inbox/{doubt['key']}", "PUT", state="skipped"))
    stack.drain()
    assert list(played(match)) == ["Аня"]


@pytest.mark.parametrize("failure", ["error", "no post", "a page"])
def test_the_dice_wait_for_a_topic_that_is_not_read_whole(stack, forum, chat, failure):
    match = Followed(stack, forum, webhooks=[chat.spec])
    match.say(*[("Зритель", f"Болею {n}") for n in range(10)], ALL[0])
    match.until_deadline(-MINUTE)
    forum.write(*ALL[2])
    forum.interfere = {
        "error": lambda *_: Response(503),
        "no post": lambda *_: Response(200, {}, b"<p>Nothing here</p>"),
        "a page": lambda sent, answer: Response(500) if "start=10" in sent.query else answer(),
    }[failure]
    match.until_deadline()
    match.until_deadline(10 * MINUTE - 1)
    assert (match.stored.current, waits(chat)) == ("1", [])
    match.wait(1)
    match.wait(10 * MINUTE)
    assert ["не может прочитать" in message for message in waits(chat)] == [True]
    forum.recover()
    match.wait(MINUTE)
    assert sorted(played(match)) == ["Аня", "Глеб"]


@pytest.mark.parametrize(("delay", "target"), [(0, "Женя"), (2 * MINUTE, "Женя"), (3 * MINUTE, None)])
def test_an_untimed_edit_is_in_time_unless_the_forum_delayed_the_last_reading(stack, forum, delay, target):
    match = Followed(stack, forum)
    (post,) = match.say(("Аня", "Уворот"))
    match.until_deadline(-1)
    forum.edit(post, "Атака: Женя")
    if delay:
        forum.fail()
        match.until_deadline()
        forum.recover()
    match.until_deadline(delay)
    assert played(match)["Аня"].get("attack") == target


def test_when_nobody_has_moved_the_master_decides(stack, forum, chat):
    match = Followed(stack, forum, webhooks=[chat.spec])
    match.until_deadline()
    match.wait(HOUR)
    assert match.stored.current == "1" and ["нет ни у кого" in message for message in waits(chat)] == [True]
    ok(match.rule("deadline", "PUT", deadline=stamp(stack.clock.now() + HOUR), reopen=True))
    match.say(ALL[0])
    match.until_deadline()
    assert match.stored.current == "2"


@pytest.mark.parametrize(
    ("posts", "failed", "recovered", "current"),
    [
        (ALL[:3], -2 * HOUR, 0, "1"),
        (ALL[:3], -2 * HOUR, -5 * MINUTE, "1"),
        (ALL, -2 * HOUR, 0, "2"),
        (ALL[:3], -50 * MINUTE, 30 * MINUTE, "2"),
        (ALL[:3], -5 * HOUR, -HOUR, "2"),
    ],
)
def test_after_a_long_outage_a_missing_move_is_the_masters_matter(
    stack, forum, posts, failed, recovered, current
):
    match = Followed(stack, forum)
    deadline = match.stored.deadline
    match.say(*posts)
    forum.fail()
    stack.move_clock(deadline + failed)
    forum.recover()
    for moment in (recovered, max(0, recovered), 2 * HOUR):
        stack.move_clock(deadline + moment)
    assert match.stored.current == current


def test_an_attended_match_gathers_posts_and_waits_for_its_master(stack, forum, chat):
    match = Followed(stack, forum, settings={"unattended": False}, webhooks=[chat.spec])
    match.say(*ALL)
    match.until_deadline(HOUR)
    assert [row["state"] for row in match.ask("rounds/1/inbox")["rows"]] == ["waiting"] * 4
    assert (match.stored.current, match.moved, len(waits(chat))) == ("1", [], 1)


def test_a_paused_match_is_read_and_not_rolled(stack, forum):
    match = Followed(stack, forum)
    ok(match.rule("pause"))
    match.say(ALL[0])
    match.wait(DAY)
    assert (match.stored.current, match.moved) == ("1", ["Аня"])


def test_a_penalty_shot_is_read_and_rolled_like_a_round(stack, forum):
    match = Followed(stack, forum, "zlar")
    collide(match)
    held = match.stored.current
    match.until_deadline()
    ok(match.rule("penalty", collision=1, team="a"))
    shot = match.stored.current
    for nick in match.view()["expected"]:
        team = next(person.team for person in match.stored.seats if person.nick == nick)
        match.say(
            (nick, "Бью в К2 на 3 высоте" if team == "a" else "Закрываю верхнее кольцо, высота 1"),
            topic=CLOSED[team],
        )
    match.until_deadline()
    assert "penalty" in shot and played(match, shot) and match.stored.current == held


def penalty_after(match, *posts):
    """The collision's penalty shot, awarded once these round moves stand."""
    collide(match)
    match.wait(HOUR)
    match.say(*posts, topic=CLOSED["a"])
    ok(match.rule("penalty", collision=1, team="a"))
    match.wait(HOUR)


def test_an_aim_by_someone_who_does_not_shoot_leaves_their_route_alone(stack, forum):
    match = Followed(stack, forum, "zlar")
    penalty_after(match, ("Вика", "1 такт: высота 3"), ("Даня", "1 такт: высота 3"))
    assert "Вика" not in match.view()["expected"]
    match.say(("Вика", "Бью в К4, высота 3"), ("Даня", "1 такт: высота 1"), topic=CLOSED["a"])
    match.until_deadline()
    ok(match.rule("end-round"))
    stack.drain()
    match.until_deadline()
    moves = played(match, 2)
    assert (moves["Вика"]["tacts"], moves["Даня"]["tacts"]) == ([{"height": 3}], [{"height": 1}])


@pytest.mark.parametrize(
    ("words", "is_chosen"),
    [
        ("На штрафной выходит Вика", True),
        ("выбираю Вику!", True),
        ("Штрафной бьёт Вика?", False),
        ("Штрафной бьёт не Вика", False),
    ],
)
def test_the_forum_calls_the_duellists_and_a_captain_names_one_there(stack, forum, words, is_chosen):
    match = Followed(stack, forum, "zlar", settings={"reply": True})
    penalty_after(match)
    assert "Сейчас ходят: Боря, " in forum.by_referee()[-1] and "22:00" in forum.by_referee()[-1]
    match.say(("Аня", words), ("Вика", "Бью в К4, высота 3"), topic=CLOSED["a"])
    assert (match.view()["state"]["penalty"]["attacker"], match.moved) == (
        ("Вика", ["Вика"]) if is_chosen else ("Боря", [])
    )


def test_a_wait_of_a_day_is_a_note_in_status_which_leaves_its_exit_code(tmp_path):
    with manual_stack(data=tmp_path) as stack, LiveForum(stack.clock) as forum:
        pasted, followed = Played(stack, moves="forum"), Followed(stack, forum)

        def notes(waited):
            followed.until_deadline(waited)
            ran = roundkeeper("status", "--data", tmp_path, "--clock", stamp(stack.clock.now()))
            assert ran.code == 0
            return [line for line in ran.out.splitlines() if line.startswith("NOTE")]

        assert notes(DAY - 10 * MINUTE) == []
        assert all(any(match.id in line for line in notes(DAY)) for match in (pasted, followed))
        forum.fail()
        assert any("error 503" in line for line in notes(DAY + HOUR))


@pytest.mark.parametrize("game", ["snowball", "zlar"])
def test_a_master_who_comes_back_after_days_can_open_every_page_of_the_console(stack, forum, chat, game):
    match = Followed(stack, forum, game, webhooks=[chat.spec])
    forum.fail()
    for waited in (0, 11 * MINUTE, DAY, 2 * DAY):
        match.until_deadline(waited)
    assert len(waits(chat)) == 3
    front = stack.request("GET", match.console)
    paths = set(re.findall(r'href="(/c/[^"#?]+)', front.text))
    assert front.status == 200 and len(paths) > 5
    assert {stack.request("GET", path).status for path in paths} == {200}


def test_an_outage_in_one_short_round_does_not_hold_up_the_next(stack, forum):
    match = Followed(stack, forum, pace="chat", round_minutes=10)
    match.say(ALL[0])
    forum.fail()
    match.until_deadline()
    match.wait(2 * HOUR)
    forum.recover()
    match.wait(5 * MINUTE)
    match.say(ALL[0])
    match.until_deadline()
    assert match.stored.current == "3"


@pytest.mark.parametrize("way", ["api", "console"])
def test_a_master_who_rolls_the_waiting_dice_loses_no_guess(stack, forum, way):
    match = Followed(stack, forum, settings={"doubt_minutes": None})
    match.say(ALL[0], ("Боря", STORY))
    match.until_deadline(HOUR)
    if way == "api":
        ok(match.rule("end-round"))
    else:
        question = visit(stack, f"{match.console}/time").send("end_round")
        assert "по своей догадке" in question.text("question") and match.moved == ["Аня"]
        question.confirm()
    stack.drain()
    assert played(match)["Боря"]["attack"] == "Глеб"


def test_a_timely_post_that_is_first_read_after_a_late_edit_counts_as_a_dodge(stack, each_forum):
    match = Followed(stack, each_forum)
    match.say(ALL[2])
    match.until_deadline(-100)
    each_forum.fail()
    post = each_forum.write("Аня", "Атака: Глеб")
    each_forum.write("Женя", "Уворот")
    match.wait(4 * MINUTE)
    each_forum.edit(post, "Атака: Женя")
    each_forum.recover()
    match.wait(MINUTE)
    match.wait(HOUR)
    assert (played(match)["Аня"]["dodge"], played(match)["Аня"].get("attack")) == (True, None)


def test_a_claim_does_not_make_a_post_from_between_two_rounds_sure(stack, forum):
    match = Followed(stack, forum, settings={"masters": ["Мастер"]})
    match.say(ALL[2])
    match.until_deadline()
    match.say(("Мастер", "Объявление: ❄"), ("Аня", "Опоздала! ❄\nАтака: Глеб"))
    match.say(ALL[3])
    rows = match.ask("rounds/2/inbox")["rows"]
    assert [(row["state"], row["codes"]) for row in rows if row["author"] == "Аня"] == [
        ("waiting", ["early"])
    ]


@pytest.mark.parametrize(
    ("added", "state"),
    [
        (", прикрываю Петю", "waiting"),
        ("\nНет, передумал, кидаю в Женю.", "waiting"),
        ("\nСнег идёт, и день славный.", "entered"),
    ],
)
def test_an_edit_that_adds_an_unclear_order_is_a_doubt(stack, forum, added, state):
    match = Followed(stack, forum)
    (post,) = match.say(ALL[0])
    forum.edit(post, post.text + added)
    match.wait(5 * MINUTE)
    assert [row["state"] for row in match.ask("rounds/1/inbox")["rows"]] == [state]
    match.until_deadline()
    assert (played(match)["Аня"]["attack"], played(match)["Аня"]["text"]) == ("Глеб", post.text)
