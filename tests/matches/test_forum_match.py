"""A match whose moves are made on a forum: only the master ends a phase."""

from random import Random

from tests.support.forms import visit
from tests.support.matches import Played, collide, ok, refusal
from tests.support.messengers import Telegram
from tests.support.stack import EVENING, at

DAY = 24 * 3600


def test_a_match_is_played_by_links_unless_it_says_otherwise(stack):
    assert Played(stack).view()["moves_by"] == "links"
    assert Played(stack, moves=" Forum ").view()["moves_by"] == "forum"


def test_posting_closes_at_the_deadline_and_the_dice_wait_without_limit(stack):
    match = Played(stack, moves="forum", wait_minutes=30)
    ok(match.post("Аня", attack="Глеб"))
    assert not match.view()["dice_wait"]
    stack.move_clock(at(EVENING) + 40 * DAY)
    assert match.view()["dice_wait"]
    assert refusal(match.post("Боря", attack="Глеб")) == "round_closed"
    ok(match.rule("rounds/1/post-for", player="Боря", post={"attack": "Глеб"}))
    assert match.view()["moved"] == ["Аня", "Боря"]
    ok(match.rule("end-round", round=1))
    assert (match.view()["phase"], match.view()["dice_wait"]) == ("2", False)


def test_final_moves_end_no_round(stack):
    match = Played(stack, size=1, moves="forum", auto_end=True)
    for nick in match.tokens:
        ok(match.post(nick, final=True))
    stack.move_clock(at(EVENING) + DAY)
    assert match.view()["phase"] == "1"


def test_a_penalty_shot_waits_for_the_master_too(stack):
    match = Played(stack, "zlar", moves="forum")
    collide(match)
    ok(match.rule("penalty", collision=1, team="a"))
    for nick in match.view()["expected"]:
        ok(match.post(nick, **match.bot_post(nick, Random(1))))
    stack.move_clock(at(EVENING) + 5 * DAY)
    assert (match.view()["phase"], match.view()["dice_wait"]) == ("2-penalty-1", True)
    ok(match.rule("end-round"))
    assert (match.view()["phase"], match.view()["dice_wait"]) == ("2", False)


def test_the_wait_is_due_for_nobody(stack):
    match = Played(stack, moves="forum")
    stack.move_clock(at(EVENING) + 60)
    ok(match.rule("rounds/1/post-for", player="Боря", post={"attack": "Глеб"}))
    stack.move_clock(at(EVENING) + DAY)
    assert stack.operator.matches.load(match.id).due is None


def test_the_chat_sends_players_to_the_forum_and_reminds_the_master_for_three_days(stack):
    with Telegram() as chat:
        Played(stack, moves="forum", webhooks=[chat.spec])
        for time in (-3600, 60, 600, DAY, DAY + 60, 2 * DAY, 3 * DAY, 4 * DAY, 9 * DAY):
            stack.move_clock(at(EVENING) + time)
    started, reminder, wait, *repeats = chat.messages
    for days, repeat in zip(("1 день", "2 дня", "3 дня"), repeats, strict=True):
        assert f"ждут уже {days}" in repeat and "Мастер, внесите ходы" in repeat
    assert "ссылка не нужна" in started
    assert "в теме на форуме" in reminder and "Аня" not in reminder
    assert "Мастер, внесите ходы" in wait


def test_no_page_asks_for_a_link_or_says_that_the_round_plays_itself(stack):
    match = Played(stack, moves="forum")
    stack.drain()
    opening = ok(stack.request("GET", f"{match.api}/forum"))["opening"]
    for text in (opening, match.published("index.html")):
        assert "ссылка не нужна" in text and "личной ссылке" not in text
    assert "на форуме" in match.published("rules.html")
    console = visit(stack, match.console).text()
    assert "не открыта" not in console and "сыграется сам" not in console
    assert "не открыта" not in visit(stack, match.console + "/people").text()


def test_a_players_page_says_where_to_post_and_who_is_awaited(stack):
    match = Played(stack, moves="forum")
    assert "ссылка не нужна" in visit(stack, match.links["Аня"]).text("timetable")
    stack.move_clock(at(EVENING) + 60)
    assert "Мастер вносит ходы" in visit(stack, match.links["Аня"]).text()
