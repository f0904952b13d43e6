"""What the referee writes to a phpBB forum."""

import pytest

from roundkeeper.following import record
from roundkeeper.store.matches import Matches
from roundkeeper.times import stamp
from roundkeeper.workers import follower
from tests.following.test_deadline import ALL, STORY
from tests.support.followed import HOUR, MINUTE, Followed
from tests.support.http import Response
from tests.support.live_forum import ACCOUNT, CLOSED, LiveForum
from tests.support.matches import ok

REPLY = {"account": ACCOUNT, "reply": True}


def test_nothing_is_written_unless_the_master_asks(stack, forum):
    match = Followed(stack, forum, settings={"account": ACCOUNT})
    match.say(("Боря", STORY))
    match.until_deadline()
    assert match.stored.current == "2" and not forum.by_referee()


def test_announcements_and_reports_are_posted_once_each_a_flood_interval_apart(stack, forum):
    match = Followed(stack, forum, settings=REPLY)
    match.say(*ALL)
    ok(match.rule("announce", announce="enchanted"))
    match.until_deadline()
    assert len(forum.by_referee()) == 1
    for seconds in (16, 5 * MINUTE, HOUR):
        match.wait(seconds)
    announcement, report = forum.by_referee()
    assert "ачарованн" in announcement and report.startswith(match.published("rounds/1.bbcode.txt").strip())
    assert sum(one.method == "POST" and one.path == "/posting.php" for one in forum.requests) == 2
    assert match.ask("rounds/2/inbox")["rows"] == []


@pytest.mark.slow
def test_the_forms_are_not_sent_within_their_own_second(stack):
    with LiveForum(stack.clock, paced=True) as forum:
        match = Followed(stack, forum, settings=REPLY)
        ok(match.rule("pause"))
        stack.drain()
    assert len(forum.by_referee()) == 1


def test_doubts_are_answered_together_and_a_players_once_a_round(stack, forum):
    match = Followed(stack, forum, settings=REPLY)
    match.say(("Боря", STORY), ("Аня", STORY.replace("Боря", "Аня")), ("Зритель", STORY), ALL[2])
    match.say(("Боря", STORY + " И снова в Глеба."))
    (answer,) = forum.by_referee()
    assert answer.count("не наверняка") == 2 and "[b]Боря[/b]" in answer and "[b]Аня[/b]" in answer
    match.until_deadline()
    match.wait(HOUR)
    match.say(("Боря", STORY))
    assert "[b]Боря[/b], ваш ход понят не наверняка" in forum.by_referee()[-1]


def test_a_refusal_and_an_offence_are_answered(stack, forum):
    match = Followed(stack, forum, settings=REPLY, size=4)
    match.say(*[(nick, "Атака: Глеб") for nick in ("Аня", "Боря", "Вика", "Даня")])
    match.say(("Аня", "Атака: Женя"))
    refusal, offence = forum.by_referee()
    assert "[b]Даня[/b], такой ход правила не допускают" in refusal
    assert "[b]Аня[/b], ход принят, но в нём нарушение" in offence


def test_a_free_attack_is_not_called_an_offence(stack, forum):
    match = Followed(stack, forum, settings=REPLY)
    match.say(("Аня", "Атака: Глеб\n" + "Снег идёт. " * 200))
    match.say(("Глеб", "Бесплатная атака: Боря"))
    assert [row["state"] for row in match.ask("rounds/1/inbox")["rows"]] == ["entered"] * 2
    assert not [post for post in forum.by_referee() if "[b]Глеб[/b], ход принят" in post]


@pytest.mark.parametrize("is_closed", [True, False])
def test_a_secret_moves_doubt_is_explained_only_where_no_guest_can_read(stack, forum, is_closed):
    if not is_closed:
        forum.closed.clear()
    match = Followed(stack, forum, "zlar", REPLY)
    match.say(("Боря", "Вылетаю на Д3 или Д4, высота 1"), topic=CLOSED["a"])
    (answer,) = forum.by_referee(CLOSED["a"])
    assert ("Д3" in answer or "Д4" in answer) == is_closed
    assert not forum.by_referee() and not forum.by_referee(CLOSED["b"])


@pytest.mark.parametrize("has_landed", [True, False])
def test_a_post_whose_answer_was_lost_is_looked_for_before_it_is_repeated(stack, forum, has_landed):
    def lose(request, answer):
        if request.method != "POST":
            return answer()
        if has_landed:
            answer()
        return Response(502)

    match = Followed(stack, forum, settings=REPLY)
    forum.interfere = lose
    ok(match.rule("abandon"))
    stack.drain()
    forum.recover()
    for _ in range(3):
        match.wait(5 * MINUTE)
    assert len(forum.by_referee()) == 1 and match.problems == [None] and match.record.next_visit is None


def test_a_form_that_comes_back_for_review_is_sent_again(stack, forum):
    def write_meanwhile(request, answer):
        if request.method == "POST":
            forum.recover()
            forum.write("Зритель", "Успел!")
        return answer()

    match = Followed(stack, forum, settings=REPLY)
    forum.interfere = write_meanwhile
    ok(match.rule("pause"))
    stack.drain()
    assert len(forum.by_referee()) == 1


def test_a_locked_topic_is_reported_and_holds_up_neither_the_match_nor_other_topics(stack, forum):
    match = Followed(stack, forum, "zlar", REPLY)
    forum.locked.add(7)
    ok(match.rule("pause"))
    match.say(("Боря", "Вылетаю на Д3 или Д4, высота 1"), topic=CLOSED["a"])
    assert "Эта тема закрыта" in match.problems[0] and forum.by_referee(CLOSED["a"])
    forum.locked.clear()
    match.wait(5 * MINUTE)
    assert len(forum.by_referee()) == 1 and match.problems == [None] * 3


def test_a_post_that_waits_for_a_moderator_is_not_repeated(stack, forum):
    forum.is_moderated = True
    match = Followed(stack, forum, settings=REPLY)
    ok(match.rule("pause"))
    for _ in range(3):
        match.wait(5 * MINUTE)
    assert sum(one.method == "POST" and one.path == "/posting.php" for one in forum.requests) == 1
    assert "moderator" in match.problems[0]


def test_the_last_report_is_posted_if_the_follower_overtakes_the_referee(stack, forum, monkeypatch):
    match, settle = Followed(stack, forum, settings=REPLY), Matches.settle

    def overtaken(*arguments):
        follower.serve(stack.operator, record.key(match.id).hint)
        return settle(*arguments)

    monkeypatch.setattr(Matches, "settle", overtaken)
    ok(match.rule("abandon"))
    stack.drain()
    assert len(forum.by_referee()) == 1


def test_a_match_that_starts_later_is_opened_by_the_referee(stack, forum):
    match = Followed(stack, forum, settings=REPLY, starts_at=stamp(stack.clock.now() + HOUR))
    assert not forum.by_referee()
    for _ in range(2):
        match.wait(HOUR)
    (opening,) = forum.by_referee()
    assert "board.png" in opening and match.moved == []
