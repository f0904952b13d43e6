"""What is published from a zlar post, and what stays with the team."""

import pytest

from tests.support import forum
from tests.support.live_forum import CLOSED
from tests.threads.evening import Evening, confirm, said, tap
from tests.threads.followed import Watched

pytestmark = pytest.mark.slow

MOVE, PLAN, WORDS = "Выхожу на Д4, высота 2", "Потом все бьём через левый фланг", "Метла звенит."
POST = f"{MOVE}\n{PLAN}\nОписание: {WORDS}"


def all_that_is_public(match):
    pages = (
        "index.html",
        "en/index.html",
        "rounds/0.html",
        "rounds/0.json",
        "rounds/0.bbcode.txt",
        "feed.xml",
    )
    paths = [
        *(f"/m/{match.id}/{page}" for page in pages),
        match.api,
        f"{match.api}/export",
        match.links["Глеб"],
    ]
    return "".join(match.stack.request("GET", path).text for path in paths)


def test_a_plan_under_a_move_is_published_nowhere(stack, live):
    match = Watched(stack, live, "zlar")
    (post,) = match.say(("Аня", POST), topic=CLOSED["a"])
    match.edit(post, POST.replace("левый", "правый"))
    (row,) = match.inbox()
    assert (row["post"]["text"], "правый фланг" in row["held"]) == (WORDS, True)
    assert "фланг" not in all_that_is_public(match)
    assert match.play()["moves"]["Аня"]["text"] == WORDS
    assert "фланг" not in all_that_is_public(match) + str(stack.operator.matches.log(match.stored))
    assert "фланг" in match.inbox(0)[0]["held"]


@pytest.mark.parametrize(
    ("more", "is_held"),
    [
        ("План: я на левый фланг", True),
        ("План для команды: я на левый фланг.\nАня за зларом.", True),
        ("Секретно, не публиковать: левый фланг", True),
        ("(для своих, не для отчёта: левый фланг)", True),
        ("Планирую над полем и кричу: держите фланг!", False),
    ],
)
def test_a_line_that_is_headed_as_a_plan_ends_the_description(stack, live, more, is_held):
    match = Watched(stack, live, "zlar")
    match.say(("Аня", f"{MOVE}\n\nОписание: Лечу.\n\nВетер в лицо.\n\n{more}"), topic=CLOSED["a"])
    assert match.play()["moves"]["Аня"]["text"].startswith("Лечу.\n\nВетер в лицо.")
    assert ("фланг" in all_that_is_public(match)) != is_held


def test_a_paste_holds_too_and_thread_only_when_asked(stack):
    match, post = Evening(stack, "zlar"), said("15:00", "Аня", POST)
    assert [PLAN in match.rows(post, hold=hold)[0]["post"]["text"] for hold in (False, True)] == [True, False]
    page = match.table(post)
    assert f"Held back: “{PLAN}”" in page.text()
    confirm(page, "roll")
    assert (WORDS in all_that_is_public(match), PLAN in all_that_is_public(match)) == (True, False)


def test_words_that_were_entered_for_the_report_are_not_called_held(stack):
    match, post = Evening(stack, "zlar"), said("15:00", "Аня", POST)
    match.enter(match.rows(post))
    page = match.table(post)
    assert "Held back" not in page.text()
    confirm(page, "roll")
    assert PLAN in all_that_is_public(match)


def test_a_paragraph_in_italics_is_the_description(stack):
    match = Evening(stack, "zlar")
    page = forum.mybb_html([said("15:00", "Аня", f"{MOVE}\n\n{WORDS}\n\n{PLAN}")]).replace(
        WORDS, f"<em>{WORDS}</em>"
    )
    (row,) = match.ask(text=page, hold=True).json()["rows"]
    assert (row["post"]["text"], row["held"]) == (WORDS, PLAN)


@pytest.mark.parametrize("for_all", [True, False])
def test_the_master_releases_one_posts_words_or_all(stack, live, for_all):
    match = Watched(stack, live, "zlar")
    match.say(("Аня", POST), topic=CLOSED["a"])
    match.page().send("publishing", **{"as": "all"}) if for_all else tap(match.page(), 0, "release")
    match.say(("Боря", POST.replace("Д4", "Д5")), topic=CLOSED["a"])
    moves = match.play()["moves"]
    assert [PLAN in moves[nick]["text"] for nick in ("Аня", "Боря")] == [True, for_all]


def test_held_words_count_towards_the_least_length(stack, live):
    match = Watched(stack, live, "zlar", min_text=30)
    match.say(("Аня", POST), ("Боря", f"Выхожу на Д5, высота 2\nОписание: {WORDS}"), topic=CLOSED["a"])
    assert [(row["state"], row["codes"]) for row in match.inbox()] == [
        ("entered", []),
        ("waiting", ["too_short"]),
    ]
