"""When the follower reads, what it asks for, and how matches share a forum."""

import json
import time
from itertools import pairwise
from threading import Event

import pytest

from roundkeeper.following import record
from roundkeeper.times import stamp
from tests.cli.command import roundkeeper
from tests.support.followed import DAY, HOUR, MINUTE, Followed
from tests.support.live_forum import ACCOUNT, LiveForum
from tests.support.matches import ok
from tests.support.stack import manual_stack


def readings(match, seconds, step):
    """How many of the clock's moves made a request to the forum."""
    count = 0
    for _ in range(seconds // step):
        match.forum.requests.clear()
        match.wait(step)
        count += bool(match.forum.requests)
    return count


def test_a_daily_match_is_read_every_five_minutes_and_a_short_round_five_times(stack, forum):
    daily = Followed(stack, forum)
    assert readings(daily, 20 * MINUTE, MINUTE) == 4
    ok(daily.rule("abandon"))
    assert readings(daily, 20 * MINUTE, 5 * MINUTE) == 0
    assert readings(Followed(stack, forum, pace="chat", round_minutes=5), 5 * MINUTE, 20) == 5


def test_a_jump_of_the_clock_makes_one_reading_which_changes_nothing(stack, forum):
    match = Followed(stack, forum)
    match.say(("Аня", "Атака: Глеб"))
    version, asked = match.stored.version, len(forum.requests)
    match.wait(3 * HOUR)
    assert (match.stored.version, len(forum.requests), match.moved) == (version, asked + 1, ["Аня"])


def test_only_the_open_rounds_pages_are_asked_for(stack, each_forum):
    for _ in range(1004):
        each_forum.write("Зритель", "Давно.", at=stack.clock.now() - 2 * DAY)
    match = Followed(stack, each_forum)
    match.say(*[("Зритель", f"Болею {n}") for n in range(12)], ("Аня", "Атака: Глеб"))
    each_forum.requests.clear()
    match.wait(5 * MINUTE)
    queries = [request.query for request in each_forum.requests]
    assert match.moved == ["Аня"]
    if each_forum.engine == "phpbb":
        assert queries == ["t=7&start=1000", "t=7&start=1010"]
    else:
        assert len(queries) == 1 and "limit=23" in queries[0]


def test_a_topic_that_has_lost_most_of_its_posts_is_still_read(stack, forum):
    old = [forum.write("Зритель", "Давно.", at=stack.clock.now() - 2 * DAY) for _ in range(45)]
    match = Followed(stack, forum)
    forum.posts = [post for post in forum.posts if post not in old]
    match.say(("Аня", "Атака: Глеб"))
    assert (match.moved, match.problems) == (["Аня"], [None])


def test_an_edit_is_found_with_or_without_the_forums_mark(stack, each_forum):
    match = Followed(stack, each_forum)
    (post,) = match.say(("Аня", "Уворот"))
    each_forum.edit(post, "Атака: Женя")
    match.wait(5 * MINUTE)
    assert match.view()["moves"]["Аня"]["attack"] == "Женя"


def test_a_guest_who_takes_a_players_name_makes_no_move(stack, each_forum):
    match = Followed(stack, each_forum)
    match.say(("Аня", "Атака: Глеб"), is_guest=True)
    assert match.moved == []


def test_a_masters_account_announces(stack, each_forum):
    match = Followed(stack, each_forum, settings={"masters": ["Ведущая"]})
    match.say(("Зритель", "Объявление: ❄"))
    assert not match.ask("forum")["announcements"]
    match.say(("Ведущая", "Объявление: ❄"))
    assert match.ask("forum")["announcements"]


def test_a_scheduled_match_is_tried_once_and_read_from_its_start(stack, forum):
    match = Followed(stack, forum, starts_at=stamp(stack.clock.now() + DAY))
    assert match.first_answer["topics"][0]["read_at"]
    assert readings(match, 20 * HOUR, 4 * HOUR) == 0
    match.wait(4 * HOUR)
    match.say(("Аня", "Атака: Глеб"))
    assert match.moved == ["Аня"]


@pytest.mark.parametrize("pace", [{}, {"pace": "chat", "round_minutes": 30}])
@pytest.mark.parametrize("hours", [3, 9, 15, 21, 27])
def test_a_move_written_just_before_the_start_is_a_doubt_and_is_played(stack, forum, pace, hours):
    match = Followed(stack, forum, starts_at=stamp(stack.clock.now() + hours * HOUR), **pace)
    match.wait((hours - 1) * HOUR)
    forum.write("Аня", "Атака: Глеб")
    match.wait(HOUR)
    match.say(("Глеб", "Уворот"))
    assert [row["state"] for row in match.ask("rounds/1/inbox")["rows"]] == ["waiting", "entered"]
    match.until_deadline()
    assert "Аня" in json.loads(match.published("rounds/1.json"))["moves"]


def test_a_post_that_breaks_the_code_is_a_failed_reading(stack, forum, monkeypatch):
    match = Followed(stack, forum)
    with monkeypatch.context() as patch:
        patch.setattr("roundkeeper.usecases.inbox.take_in", lambda *_, **__: 1 / 0)
        match.say(("Аня", "Атака: Глеб"))
        match.until_deadline()
    assert "An error occurred" in match.problems[0] and match.stored.current == "1"
    match.wait(MINUTE)
    assert (match.problems, match.moved) == ([None], ["Аня"])


def test_a_restored_copy_leaves_the_forum_alone(tmp_path):
    with manual_stack(data=tmp_path / "data") as stack, LiveForum(stack.clock) as forum:
        match = Followed(stack, forum, settings={"account": ACCOUNT, "reply": True})
        assert roundkeeper("backup", tmp_path / "saved.json", "--data", tmp_path / "data").code == 0
        assert roundkeeper("restore", tmp_path / "saved.json", "--data", tmp_path / "copy").code == 0
        forum.requests.clear()
        with manual_stack(data=tmp_path / "copy") as match.stack:
            match.until_deadline()
            ok(match.follow(topics=forum.topics()))
            assert not forum.requests and "restored from a backup" in match.problems[0]
        assert (
            roundkeeper("restore", tmp_path / "saved.json", "--data", tmp_path / "real", "--chats").code == 0
        )
        with manual_stack(data=tmp_path / "real") as match.stack:
            match.wait(5 * MINUTE)
            assert forum.requests


@pytest.mark.slow
def test_matches_take_turns_at_a_host_with_a_pause_and_the_deadlines_first(server):
    with LiveForum(server.clock, "phpbb") as forum:
        for topic in range(10, 15):
            forum.write("Мастер", "Тема.", topic, at=server.clock.now() - 2 * DAY)
        matches = [
            Followed(server, forum, settings={"topics": [{"url": forum.url(n)}]}) for n in range(10, 15)
        ]
        for match in matches[3:]:
            ok(match.rule("deadline", "PUT", deadline=stamp(server.clock.now() + 10 * MINUTE)))
        server.drain()
        forum.requests.clear()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("roundkeeper.threads.download.PAUSE_SECONDS", 0.5)
            matches[0].wait(10 * MINUTE)
    order = [request.query for request in forum.requests]
    assert sorted(order) == [f"t={n}" for n in range(10, 15)]
    assert {"t=13", "t=14"} < set(order[:3]), "only whoever found the forum free may come before them"
    assert all(later - earlier >= 0.5 for earlier, later in pairwise(forum.times[-5:]))


def test_a_forum_that_hangs_holds_one_visit_and_delays_no_other(server):
    hanging, released = Event(), Event()

    def hang(_, answer):
        hanging.set()
        released.wait(30)
        return answer()

    with LiveForum(server.clock) as slow, LiveForum(server.clock) as sound:
        stuck = [Followed(server, slow) for _ in range(3)]
        match = Followed(server, sound)
        sound.write("Аня", "Атака: Глеб")
        slow.requests.clear()
        slow.interfere = hang
        server.clock.move(match.stored.deadline)
        server.operator.hints.send(*(record.key(one.id).hint for one in (*stuck, match)))
        give_up = time.monotonic() + 8
        while match.stored.current == "1" and time.monotonic() < give_up:
            time.sleep(0.05)
        seen = hanging.wait(5), match.stored.current, len(slow.requests)
        released.set()
        server.drain()
    assert seen == (True, "2", 1)


def test_once_two_matches_have_timed_out_the_rest_do_not_wait_for_that_forum(stack, forum, monkeypatch):
    matches = [Followed(stack, forum) for _ in range(5)]
    monkeypatch.setattr("roundkeeper.threads.download.REQUEST_SECONDS", 0.3)
    released = Event()
    forum.requests.clear()
    forum.interfere = lambda _, answer: released.wait(5) and answer()
    matches[0].wait(5 * MINUTE)
    released.set()
    assert len(forum.requests) == 2 and all("in time" in match.problems[0] for match in matches)
    monkeypatch.undo()
    matches[0].wait(5 * MINUTE)
    assert all(match.problems == [None] for match in matches)
