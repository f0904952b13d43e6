"""The rows that the API gives for a thread."""

from functools import partial
from random import Random

import pytest

from roundkeeper import limits
from roundkeeper.games import registry
from tests.support import forum
from tests.support.forum import Forum
from tests.support.matches import ok, refusal
from tests.threads.evening import Evening, editor, said, time

THROW = said("15:10", "Аня", "Кидаю снежок в Глеба.")
POSTS = [
    said("12:00", "Мастер Зимы", "Круг открыт! Кидаю в Аню."),
    THROW,
    said("16:45", "Глеб", "Швыряю снежком в Борю.", quote=("Аня", "снежок в Глеба")),
    said("19:20", "Боря", "Женя и Зоя стоят рядом. Кто-нибудь из вас получит!"),
    said("20:05", "аня", "Уворачиваюсь."),
    said("22:03", "Зоя", "Кидаю в Вику!"),
]


@pytest.fixture
def match(stack):
    return Evening(stack)


def verdicts(rows):
    return [row["verdict"] for row in rows]


def test_every_layout_gives_the_same_rows_and_changes_nothing(match):
    version = match.stored.version
    layouts = [forum.mybb_html, forum.mybb_text, forum.phpbb_html, forum.phpbb_text, forum.xenforo_html]
    rows, *others = (match.rows(*POSTS, layout=layout) for layout in layouts)
    with Forum(POSTS) as site:
        others += [ok(match.ask(url=url))["rows"] for url in (site.mybb, site.phpbb, site.feed)]
    assert others == [rows] * 7
    assert verdicts(rows) == ["skipped", "sure", "sure", "doubtful", "sure", "doubtful"]
    assert [row["post"]["attack"] for row in rows if row["verdict"] == "sure"] == ["Глеб", "Боря", "Глеб"]
    assert (rows[4]["player"], rows[4]["written_at"]) == ("Аня", "2026-01-10T17:05:00Z")
    assert "after the deadline" in rows[5]["why"]
    assert match.stored.version == version


def test_pasting_again_offers_only_what_is_new_or_edited(match):
    first = match.rows(THROW, POSTS[2])
    match.enter(first)
    edited = said("15:10", "Аня", "Кидаю снежок в Зою.", edited="21:00")
    old, new, edit = match.rows(edited, POSTS[2], said("17:00", "Вика", "Уворачиваюсь"))
    assert (old["verdict"], old["key"], old["post"]) == ("skipped", first[1]["key"], None)
    assert (new["verdict"], edit["verdict"], edit["written_at"]) == ("sure", "sure", "2026-01-10T18:00:00Z")
    assert edit["effects"], "a swap"
    match.enter([edit])
    undone = said("15:10", "Аня", THROW.text, edited="21:30")
    match.enter(match.rows(undone))
    assert (match.posts[-1][1]["attack"], verdicts(match.rows(undone))) == ("Глеб", ["skipped"])


@pytest.mark.parametrize(
    ("edited", "why"), [("22:05", "edited after the deadline"), (None, "not known when")]
)
def test_an_edit_that_is_late_or_untimed_is_doubtful(match, edited, why):
    match.enter(match.rows(THROW))
    (row,) = match.rows(said("15:10", "Аня", "Кидаю снежок в Зою.", edited=edited))
    assert row["verdict"] == "doubtful"
    assert why in row["why"]


@pytest.mark.parametrize(("edited", "other", "counts_from"), [("15:13", "16:00", 10), ("15:13", "15:12", 13)])
def test_a_typo_mended_before_anyone_else_wrote_keeps_its_time(match, edited, other, counts_from):
    rows = match.rows(said("15:10", "Аня", THROW.text, edited), said(other, "Вика", "Уворачиваюсь"))
    assert {row["author"]: row["written_at"] for row in rows}["Аня"] == f"2026-01-10T12:{counts_from}:00Z"


def test_a_late_post_that_was_left_out_is_offered_in_the_next_round(match):
    late, taken = said("22:03", "Зоя", "Кидаю в Вику!"), said("22:04", "Илья", "Кидаю в Вику!")
    match.enter(match.rows(taken), late=True)
    ok(match.rule("end-round"))
    match.go_to("11 22:10")
    rows = match.rows(THROW, late, taken, said("11 15:10", "Аня", THROW.text))
    assert verdicts(rows) == ["skipped", "doubtful", "skipped", "sure"]


@pytest.mark.parametrize("pasted", ["11 00:20", "11 23:00", "14 12:00"])
def test_today_pasted_on_a_later_day_is_doubtful(match, pasted):
    layout = partial(forum.mybb_text, today=time("22:10"))
    (fresh,) = match.rows(THROW, layout=layout)
    match.go_to(pasted)
    (stale,) = match.rows(THROW, layout=layout)
    assert verdicts([fresh, stale]) == ["sure", "doubtful"]
    assert (stale["key"], stale["written_at"]) == (fresh["key"], fresh["written_at"])


def test_yesterday_copied_after_midnight_is_sure(match):
    match.go_to("11 00:20")
    rows = match.rows(
        THROW,
        said("11 00:05", "Зоя", "Кидаю в Вику"),
        layout=partial(forum.mybb_text, today=time("11 00:20")),
    )
    assert verdicts(rows) == ["sure", "doubtful"]


def test_the_last_evenings_paste_is_doubtful_on_the_next(match):
    layout = partial(forum.mybb_text, today=time("22:10"))
    match.enter(match.rows(THROW, layout=layout))
    ok(match.rule("end-round"))
    match.go_to("11 22:10")
    assert verdicts(match.rows(THROW, layout=layout)) == ["doubtful"]


def test_times_are_in_the_forums_zone_and_another_zone_enters_nothing_twice(match):
    (row,) = match.rows(THROW, layout=forum.mybb_text, timezone="Asia/Yekaterinburg")
    assert row["written_at"] == "2026-01-10T10:10:00Z"
    match.enter([row])
    assert verdicts(match.rows(THROW, layout=forum.mybb_text)) == ["doubtful"]


def test_a_fourth_snowball_and_a_long_post_are_foreseen(match):
    throws = [
        said(f"15:1{n}", nick, "Кидаю в Глеба.") for n, nick in enumerate(["Аня", "Боря", "Вика", "Даня"])
    ]
    answer = ok(
        match.ask(text=forum.mybb_html([*throws, said("16:00", "Зоя", "Уворачиваюсь." + " Ух." * 400)]))
    )
    *_, fourth, long = answer["rows"]
    assert (fourth["verdict"], fourth["can_enter"], long["verdict"]) == ("doubtful", False, "sure")
    assert "1500" in long["effects"][0]
    assert answer["absent"] == ["Даня", "Глеб", "Женя", "Илья"]


def test_a_row_that_adds_to_a_doubtful_one_is_doubtful(match):
    rows = match.rows(
        said("15:00", "Аня", "Если выйдет, кину в Глеба."), said("16:00", "Аня", "Уворачиваюсь.")
    )
    assert (rows[1]["post"]["attack"], verdicts(rows)) == ("Глеб", ["doubtful", "doubtful"])


def test_a_post_older_than_the_players_own_move_is_skipped(stack):
    match = Evening(stack, now="18:00")
    ok(match.post("Аня", attack="Зоя"))
    old, future = match.rows(THROW, said("19:00", "Боря", "Уворачиваюсь"))
    assert verdicts([old, future]) == ["skipped", "doubtful"]


def test_an_author_who_is_like_a_silent_player_is_only_a_guess(match):
    rows = match.rows(
        said("15:00", "Глеб Морозов", "Кидаю в Аню"), THROW, said("16:00", "Аня2", "Кидаю в Зою")
    )
    assert [(row["player"], row["verdict"]) for row in rows] == [
        ("Глеб", "doubtful"),
        ("Аня", "sure"),
        (None, "skipped"),
    ]


def test_no_row_depends_on_a_die(stack):
    posts = [
        THROW,
        POSTS[2],
        said("17:00", "Аня", "Кидаю в Зою."),
        said("18:00", "Женя", "Бесплатная атака: кидаю в Аню."),
    ]
    matches = [Evening(stack, now="12:00", rules={"dice": "post"}) for _ in range(4)]
    matches[0].go_to("22:10")
    first, *others = (match.rows(*posts) for match in matches)
    assert others == [first] * 3
    assert first[-1]["verdict"] == "doubtful"


def test_no_row_shows_a_secret_move(stack):
    plain, secretive = (Evening(stack, "zlar", now="12:00") for _ in range(2))
    ok(secretive.post("Аня", **secretive.bot_post("Аня", Random(1)), text="тайна"))
    plain.go_to("22:10")
    post = said("15:00", "Аня", "Скоро напишу ход")
    answers = [editor(match.table(post)) for match in (plain, secretive)]
    fields = [{k: v for k, v in one.form("move")["fields"].items() if k != "key"} for one in answers]
    assert fields[0] == fields[1]


def test_a_game_without_a_reader_gets_rows_to_fill_in(match, monkeypatch):
    monkeypatch.setattr(type(registry.face("snowball")), "read_text", lambda *_: None)
    (row,) = match.rows(THROW)
    assert (row["verdict"], row["player"], row["post"]) == ("doubtful", "Аня", None)


def test_fifty_long_posts_fit_and_more_than_the_limit_does_not(match):
    posts = [said(f"15:{n:02}", "Зритель", "я" * 10_000) for n in range(50)]
    assert len(match.rows(*posts)) == 50
    assert match.table(*posts).status == 200
    assert refusal(match.ask(text="a" * limits.THREAD_BYTES)) == "too_large"


def test_what_is_no_thread_is_refused(match):
    assert refusal(match.ask(text="Кидаю в Глеба")) == "no_thread"
    assert refusal(match.ask()) == "no_source"
    assert refusal(match.ask(text="a", url="b")) == "two_sources"
    assert refusal(match.ask(text="a", timezone="Марс")) == "bad_time"
    assert refusal(match.rule("rounds/2/thread", text=forum.mybb_html(POSTS))) == "round_closed"


@pytest.mark.parametrize(("last", "verdict"), [("Кидаю в Глеба", "doubtful"), ("Какой вечер!", "sure")])
def test_a_move_that_hangs_on_what_may_be_a_signature_is_doubtful(match, last, verdict):
    post = said("15:00", "Аня", f"Уворачиваюсь.\n\n{last}")
    assert verdicts(match.rows(post, layout=forum.mybb_text)) == [verdict]
    assert verdicts(match.rows(post)) == ["sure"]


def test_a_page_that_does_not_reach_back_to_the_round_says_so(match):
    link, old = '<a rel="prev" href="#">1</a>', said("08 12:00", "Мастер", "Набор")
    assert ok(match.ask(text=link + forum.phpbb_html([old, THROW])))["missing"]
    assert not ok(match.ask(text=link + forum.phpbb_html([old, old, THROW])))["missing"]
