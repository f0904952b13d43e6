"""Posts that are edited, joined to or deleted after the inbox has seen them."""

import pytest

from tests.support import forum
from tests.support.forms import visit
from tests.support.live_forum import LiveForum
from tests.support.matches import ok, refusal
from tests.threads.evening import Evening, confirm, said, tap
from tests.threads.followed import STORY, Watched

pytestmark = pytest.mark.slow

LONG = "Атака: Глеб\n" + "Ух. " * 30


def test_a_mended_typo_replaces_the_words_and_keeps_the_key(stack, live):
    match = Watched(stack, live)
    post, _ = match.say(("Аня", "Атака: Глеб\nВот тебе снижок"), ("Зоя", "Уворот"))
    keys = [row["key"] for row in match.inbox()]
    match.edit(post, "Атака: Глеб\nВот тебе снежок")
    assert ({row["key"] for row in match.inbox()}, match.states) == (set(keys), ["entered"] * 2)
    played = match.play()
    assert (played["moves"]["Аня"]["text"], "снижок" in str(played)) == (post.text, False)


def test_a_comma_in_an_old_post_brings_back_no_target(stack, live):
    match = Watched(stack, live)
    old, *_ = match.say(("Аня", "Атака: Глеб\nНу держись"), ("Аня", "Атака: Зоя"), ("Илья", "Уворот"))
    match.edit(old, "Атака: Глеб\nНу, держись")
    assert (match.moves["Аня"]["attack"], match.events) == ("Зоя", [])
    assert match.play()["moves"]["Аня"]["text"] == "Атака: Глеб\nНу, держись\n\nАтака: Зоя"


def test_the_same_holds_for_pastes_and_for_post_for(stack):
    match = Evening(stack)
    later = said("16:00", "Аня", "Атака: Зоя"), said("17:00", "Илья", "Уворот")
    confirm(match.table(said("15:00", "Аня", "Атака: Глеб\nНу держись"), *later))
    mended = said("15:00", "Аня", "Атака: Глеб\nНу, держись", edited="18:00")
    row = match.rows(mended, *later)[-1]
    assert (row["post"]["attack"], row["effects"]) == ("Зоя", [])
    confirm(match.table(mended, *later))
    assert (match.moves["Аня"]["attack"], match.moves["Аня"]["text"].count("держись")) == ("Зоя", 1)


@pytest.mark.parametrize("engine", ["mybb", "phpbb"])
def test_another_target_in_the_latest_post_is_a_swap_marked_or_not(stack, engine):
    with LiveForum(stack.clock, engine) as site:
        match = Watched(stack, site)
        (post,) = match.say(("Аня", "Атака: Глеб"))
        ok(match.post("Зоя", dodge=True))
        match.edit(post, "Атака: Зоя")
        assert (match.moves["Аня"], match.events[0]) == (
            {"attack": "Зоя", "dodge": True, "text": "Атака: Зоя"},
            "swap",
        )
        match.edit(post, "Атака: Глеб")
        assert match.play()["moves"]["Аня"] == {"attack": "Глеб", "dodge": True, "text": "Атака: Глеб"}


def test_an_edit_that_drops_the_throw_drops_it(stack, live):
    match = Watched(stack, live)
    (post,) = match.say(("Аня", "Атака: Глеб"))
    match.edit(post, "Уворот")
    assert match.moves["Аня"] == {"dodge": True, "text": "Уворот"}


def test_another_move_in_an_older_post_is_a_doubt_whose_words_count_at_once(stack, live):
    match = Watched(stack, live)
    old, _ = match.say(("Аня", "Атака: Глеб"), ("Аня", "Атака: Зоя"))
    match.edit(old, "Атака: Илья")
    assert (match.inbox()[-1]["codes"], match.states) == (["older_edit"], ["entered", "waiting"])
    assert match.play()["moves"]["Аня"] == {
        "attack": "Зоя",
        "dodge": True,
        "text": "Атака: Илья\n\nАтака: Зоя",
    }


def test_the_masters_amendment_of_a_reworded_post_keeps_its_own_words(stack, live):
    match = Watched(stack, live)
    (post,) = match.say(("Аня", "Атака: Глеб"))
    match.edit(post, "Атака: Глеб!")
    ok(match.put(0, post={"attack": "Зоя", "text": "Слова мастера"}))
    match.wait(300)
    assert (match.moves["Аня"]["text"], match.states) == ("Слова мастера", ["entered"])


def test_the_length_is_judged_again(stack, live):
    match = Watched(stack, live, rules={"post_limit": 50})
    (post,) = match.say(("Аня", "Атака: Глеб"))
    match.edit(post, LONG)
    assert match.events == ["long_post", "right_granted"]
    ok(match.put(0, "skipped"))
    assert (match.moves, match.view()["state"]["free_attacks"]) == ({}, [])
    match.say(("Зоя", "Уворот"))
    assert "Ух" not in str(match.play())


def test_a_post_first_seen_edited_after_others_moved_is_a_doubt(stack):
    edited = said("15:00", "Аня", "Атака: Глеб", edited="18:00")
    match = Evening(stack)
    assert match.rows(edited, said("16:00", "Зоя", "Уворот"))[-1]["verdict"] == "doubtful"
    assert match.rows(edited, said("16:00", "Зритель", "Ура"))[-1]["verdict"] == "sure"


def test_an_unmarked_edit_that_the_deadlines_reading_shows_is_in_time(stack):
    with LiveForum(stack.clock, "phpbb") as site:
        match = Watched(stack, site)
        (post,) = match.say(("Аня", "Атака: Глеб"))
        match.until_deadline(-10)
        site.edit(post, "Атака: Зоя")
        assert match.play()["moves"]["Аня"]["attack"] == "Зоя"


def test_after_a_late_edit_the_last_timely_version_stands_even_if_it_was_not_entered(stack, live):
    match = Watched(stack, live, settings={"unattended": False})
    (post,) = match.say(("Аня", "Атака: Глеб"))
    match.until_deadline(60)
    match.edit(post, "Атака: Зоя")
    page = confirm(match.page())
    assert (match.moves["Аня"]["attack"], match.states) == ("Глеб", ["entered"])
    confirm(tap(page, 0, "late_edit"))
    assert match.moves["Аня"] == {"attack": "Зоя", "dodge": True, "text": "Атака: Зоя"}


def test_a_tap_on_a_post_that_was_edited_since_is_refused(stack, live):
    match = Watched(stack, live)
    (post,) = match.say(("Аня", STORY.format("Аня", "Глеба")))
    page = match.page()
    match.edit(post, STORY.format("Аня", "Зою"))
    assert (tap(page, 0, "enter").status, refusal(match.put(0, version=1)), match.moves) == (
        409,
        "outdated",
        {},
    )


def test_a_snowflake_claims_at_once_and_keeps_its_time(stack, live):
    match = Watched(stack, live, settings={"masters": ["Мастер"]})
    early, plain, _, _ = match.say(
        ("Боря", "❄"),
        ("Вика", "Уворот"),
        ("Мастер", "Объявление: ❄"),
        ("Аня", "❄ " + STORY.format("Аня", "Глеба")),
    )
    assert (match.holders, "Аня" in match.moves) == (["Аня"], False)
    match.edit(early, "❄\nАтака: Зоя")
    match.edit(plain, "Уворот\n❄")
    assert (match.holders, match.moves["Боря"]["attack"]) == (["Аня", "Вика"], "Зоя")
    assert match.play()["moves"]["Аня"]["text"].count("❄") == 1


def test_text_joined_to_last_rounds_post_is_a_post_of_this_round(stack):
    match = Evening(stack)
    confirm(match.table(said("15:00", "Аня", "Атака: Глеб")), "roll")
    match.go_to("11 22:10")
    joined = said("15:00", "Аня", "Атака: Глеб\n\nДобавлено (11.01.2026, 09:00)\n-----------\nАтака: Зоя")
    confirm(match.table(joined, layout=forum.phpbb_html))
    assert match.moves["Аня"] == {"attack": "Зоя", "dodge": True, "text": "Атака: Зоя"}


def test_a_post_that_vanishes_stays_entered_and_the_master_is_told(stack, live):
    match = Watched(stack, live)
    for post in match.say(("Аня", "Атака: Глеб"), ("Боря", STORY.format("Боря", "Глеба"))):
        live.posts.remove(post)
    match.wait(300)
    assert [(row["state"], row["vanished"]) for row in match.inbox()] == [
        ("entered", True),
        ("skipped", True),
    ]
    assert "has vanished from the forum: Аня" in visit(stack, f"{match.console}?lang=en").text()
    assert list(match.play()["moves"]) == ["Аня"]


def test_what_a_release_entered_is_not_entered_again(stack, live):
    """The key is spelled out, since stored matches hold it."""
    match = Evening(stack, now="16:00")
    live.write("Аня", "Атака: Глеб", at=1768046400)
    match.enter([{"player": "Аня", "post": {"attack": "Глеб"}, "key": "dGuTV95W._lAMRA", "written_at": None}])
    ok(match.rule("following", "PUT", topics=live.topics()))
    stack.drain()
    assert (match.states, len(match.posts)) == (["entered"], 1)


def test_two_posts_of_one_minute_are_two_posts(stack, live):
    match = Watched(stack, live)
    first = live.write("Аня", "Атака: Глеб")
    match.wait(300)
    live.write("Аня", "Ход: прикрываю Борю", at=first.at)
    match.wait(300)
    assert (match.states, match.moves["Аня"]["attack"], match.moves["Аня"]["cover"]) == (
        ["entered"] * 2,
        "Глеб",
        "Боря",
    )


def test_endless_edits_of_a_huge_post_fit_its_record(stack, live):
    match = Watched(stack, live)
    (post,) = match.say(("Аня", "Атака: Глеб"))
    for n in range(6):
        match.edit(post, f"{n} " + "я" * 100_000)
    (row,) = match.inbox()
    assert (row["version"], len(row["text"]), match.moves["Аня"]["text"]) == (7, 21_000, "Атака: Глеб")


def test_an_edit_of_words_leaves_a_row_at_its_place_and_time(stack, live):
    match = Watched(stack, live)
    old, _ = match.say(("Аня", "Атака: Глеб"), ("Аня", "Атака: Зоя"))
    before = [(row["key"], row["written_at"]) for row in match.inbox()]
    match.edit(old, "Атака: Глеб!")
    assert [(row["key"], row["written_at"]) for row in match.inbox()] == before


def test_a_closed_round_shows_the_words_that_were_played_and_why_a_post_was_not(stack, live):
    match = Watched(stack, live, settings={"doubt_minutes": None})
    post, gone, _ = match.say(*[(nick, STORY.format(nick, "Глеба")) for nick in ("Аня", "Боря", "Вика")])
    ok(match.put(0))
    match.until_deadline(60)
    live.posts.remove(gone)
    match.edit(post, "Атака: Зоя")
    ok(match.rule("end-round"))
    stack.drain()
    played, vanished, _ = match.inbox(1)
    assert (played["text"], "vanished" in vanished["why"]) == (STORY.format("Аня", "Глеба"), True)
