"""The console's inbox, without JavaScript."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from unittest.mock import patch

import pytest

from roundkeeper.matches import posting
from roundkeeper.refusal import Refused
from tests.cli.command import roundkeeper
from tests.support import forum
from tests.support.forms import visit
from tests.support.forum import Forum
from tests.support.matches import ok
from tests.threads.evening import Evening, confirm, editor, said, tap, time
from tests.threads.followed import STORY, Watched

THROW = said("15:10", "Аня", "Кидаю снежок в Глеба.")
ANSWER = said("16:45", "Глеб", "Швыряю снежком в Борю.")
VAGUE = said("19:20", "Боря", "Женя и Зоя стоят рядом. Кто-нибудь из вас получит!")
LATE = said("22:03", "Зоя", "Кидаю в Вику!")


@pytest.fixture
def match(stack):
    return Evening(stack)


def targets(match):
    return [(nick, move.get("attack")) for nick, move in match.posts]


def test_confirming_enters_all_rolls_and_shows_the_report_also_on_a_double_tap(match):
    page = match.table(THROW, ANSWER)
    assert "Боря, Вика, Даня, Женя, Зоя, Илья" in page.text("absent")
    for _ in range(2):
        assert "/forum/1" in confirm(page, "roll").location
    assert (match.stored.current, match.posts) == ("2", [])
    assert [row["state"] for row in match.inbox(1)] == ["entered"] * 2


def test_two_taps_at_once_enter_each_row_once_and_roll_once(server):
    match = Evening(server)
    page = match.table(THROW, ANSWER, said("17:00", "Аня", "Уворачиваюсь."))
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: confirm(page, "roll"), range(2)))
    log = server.operator.matches.log(match.stored, "1")
    assert [entry.nick for entry in log if entry.standing] == ["Аня", "Глеб", "Аня"]
    assert match.stored.current == "2"


def test_a_failure_halfway_enters_none_twice(match, monkeypatch):
    real = posting.post_for

    def failing(turn, round_id, proxy, **more):
        if proxy.player == "Глеб" and turn.entropy:
            raise Refused("busy")
        real(turn, round_id, proxy, **more)

    page = match.table(THROW, ANSWER)
    with monkeypatch.context() as patch:
        patch.setattr(posting, "post_for", failing)
        failed = confirm(page, "roll")
    assert (failed.status, match.stored.current, targets(match)) == (429, "1", [("Аня", "Глеб")])
    confirm(failed)
    confirm(page)
    assert targets(match) == [("Аня", "Глеб"), ("Глеб", "Боря")]


def test_a_doubtful_row_needs_a_decision(match):
    page = match.table(THROW, VAGUE, LATE)
    assert (confirm(page, "roll").status, match.posts) == (422, [])
    confirm(tap(tap(page, 1, "skip"), 2, "enter"))
    assert targets(match) == [("Аня", "Глеб"), ("Зоя", "Вика")]


def test_a_post_skipped_by_day_stays_skipped_at_night_and_through_a_reload(stack):
    match = Evening(stack, now="17:00")
    tap(match.table(THROW), 0, "skip")
    assert "Left out" in match.page().text("row-" + match.inbox()[0]["key"])
    match.go_to("22:10")
    mended = said("15:10", "Аня", "Кидаю снежок в Глеба!", edited="18:00")
    assert [row["verdict"] for row in match.rows(THROW, ANSWER)] == ["skipped", "sure"]
    page = confirm(match.table(mended, ANSWER, layout=forum.phpbb_html))
    assert targets(match) == [("Глеб", "Боря")]
    confirm(tap(page, 1, "enter"))
    assert targets(match)[-1] == ("Аня", "Глеб")


def test_one_masters_correction_stands_when_another_confirms(match):
    other = ok(match.rule("masters", name="Мария"))["link"]
    late = match.table(THROW, LATE)
    hers = visit(match.stack, f"{other}/inbox")
    editor(hers).send("move", first="attack:Зоя")
    editor(hers, 1).send("move", first="attack:Даня")
    tap(late, 1, "enter")
    confirm(late)
    assert targets(match) == [("Аня", "Зоя"), ("Зоя", "Даня")]
    assert match.inbox()[0]["decided_by"] == "Мария"


def test_who_is_left_with_no_move_follows_each_skip_and_stops_a_stale_roll(stack):
    match = Evening(stack, size=1)
    page = match.table(THROW, said("16:00", "Глеб", "Кидаю в Аню."))
    assert page.text("absent") == "Everyone will have a move."
    assert tap(page, 1, "skip").text("absent") == "Left with no move: Глеб."
    assert (confirm(page, "roll").status, match.stored.current, match.posts) == (422, "1", [])


def test_a_row_is_filled_in_and_later_ones_build_on_it(match):
    form = editor(match.table(VAGUE, said("20:00", "Боря", "Уворачиваюсь.")))
    refused = form.send("move", first=None, text="Мои слова")
    assert (bool(refused.text("error")), refused.form("move")["fields"]["text"]) == (True, "Мои слова")
    confirm(form.send("move", first="attack:Зоя"))
    assert targets(match) == [("Боря", "Зоя")] * 2


def test_words_are_mended_and_read_again(match):
    post = said("15:00", "Аня", "Мешаю Зое.", signature="Кидаю в Глеба")
    confirm(editor(match.table(post, layout=forum.phpbb_text)).send("read_again", words="Мешаю Зое."))
    assert match.posts == [("Аня", {"hinder": "Зоя", "dodge": True})]
    assert match.rows(post, layout=forum.phpbb_text)[0]["verdict"] == "skipped"


def test_a_date_is_corrected(match):
    match.go_to("12 23:00")
    today = partial(forum.mybb_text, today=time("22:10"))
    form = editor(match.table(THROW, layout=today))
    assert form.send("read_again", day="вчера").status == 422
    confirm(form.send("read_again", day="2026-01-10", hour="14:00"))
    assert [(row["state"], row["written_at"]) for row in match.inbox()] == [
        ("entered", "2026-01-10T11:00:00Z")
    ]


def test_a_page_pasted_again_in_another_zone_gives_each_post_once(match):
    match.table(THROW, layout=forum.mybb_text, timezone="Asia/Yekaterinburg")
    confirm(match.table(THROW, layout=forum.mybb_text, timezone="Europe/Moscow"))
    assert [(row["state"], row["written_at"]) for row in match.inbox()] == [
        ("entered", "2026-01-10T12:10:00Z")
    ]


@pytest.mark.parametrize("again", [forum.phpbb_text, forum.phpbb_html])
@pytest.mark.parametrize("by_api", [True, False])
def test_an_unedited_post_does_not_come_again_once_its_signature_is_recognised(match, again, by_api):
    first, second = (
        said(at, "Аня", text, signature="Лечу") for at, text in (("15:00", THROW.text), ("16:00", "Уворот"))
    )
    if by_api:
        match.enter(match.rows(first, layout=forum.phpbb_text))
    else:
        confirm(tap(match.table(first, layout=forum.phpbb_text), 0, "enter"))
    assert match.rows(first, second, layout=again)[0]["verdict"] == "skipped"
    match.table(first, second, layout=again)
    assert match.states == ["entered", "waiting"]


def test_nothing_is_entered_that_the_master_has_not_seen(match):
    page = match.table(THROW)
    match.table(ANSWER)
    again = confirm(page, "roll")
    assert ("have changed" in again.text("error"), match.posts) == (True, [])
    confirm(again)
    assert targets(match) == [("Аня", "Глеб"), ("Глеб", "Боря")]


def test_leaving_out_on_an_older_page_takes_nothing_back(match):
    page = match.table(THROW)
    confirm(page)
    assert (tap(page, 0, "skip").status, match.states) == (409, ["entered"])


def test_the_masters_slip_is_amended_and_is_no_offence(match):
    editor(confirm(match.table(THROW, ANSWER))).send("move", first="attack:Зоя")
    assert (match.moves["Аня"]["attack"], match.states) == ("Зоя", ["entered"] * 2)
    assert match.stored.state["players"][0]["now"]["swap_rolled"] is False


def test_a_bystanders_posts_entered_by_mistake_are_taken_back(match):
    posts = [said("15:00", "Зритель", "Кидаю в Глеба"), said("16:00", "Зритель", "Мешаю Зое")]
    page = confirm(match.table(*posts).send("author-1", who="=Вика"))
    page = tap(tap(page, 1, "take_back"), 0, "take_back")
    assert (match.moves, match.states) == ({}, ["skipped"] * 2)
    assert "Мешаю" not in str(match.roll_and_verify())


def test_an_announcement_decides_who_gets_a_snowflake_and_can_be_taken_back(match):
    claims = [said(f"18:0{n}", nick, "❄") for n, nick in enumerate(["Боря", "Вика", "Глеб", "Зоя"], 1)]
    page = match.table(
        said("17:00", "Аня", "❄"), said("18:00", "Мастер", "Зачарованные снежки! Ловите."), *claims
    )
    assert (confirm(page).status, match.posts) == (422, []), "the master is asked about it"
    page = tap(page, 1, "rule:announce")
    done = [confirm(page) for _ in range(2)][-1]
    holders = [one["nick"] for one in match.stored.state["players"] if one["now"]["enchanted"]]
    assert holders == ["Боря", "Вика", "Глеб"]
    tap(done, 1, "take_back")
    assert (match.stored.state["announced"], match.states[1]) == (False, "skipped")


def test_an_author_is_named_once(match):
    posts = [said("15:00", "Snowqueen", "Кидаю в Глеба"), said("16:00", "Зоя Зимняя", "Кидаю в Аню")]
    confirm(tap(match.table(*posts).send("author-1", who="=Вика"), 1, "enter"))
    later = [said("21:00", post.author, "Уворачиваюсь") for post in posts]
    assert [(row["player"], row["verdict"]) for row in match.rows(*later)] == [
        ("Вика", "sure"),
        ("Зоя", "sure"),
    ]
    match.page().send("author-1", who="").send("author-2", who="-")
    assert [row["player"] for row in match.rows(*later)] == [None, None]


def test_a_post_of_an_earlier_round_can_be_taken_in_after_all(match):
    ok(match.rule("end-round"))
    confirm(tap(match.table(THROW), 0, "enter"))
    assert targets(match) == [("Аня", "Глеб")]


def test_a_late_post_that_was_left_out_is_offered_again_without_a_new_paste(match):
    confirm(tap(match.table(THROW, LATE), 1, "skip"), "roll")
    assert [(row["author"], row["state"]) for row in match.inbox()] == [("Зоя", "waiting")]


def test_a_page_of_a_round_that_has_closed_enters_nothing(match):
    page = match.table(THROW)
    ok(match.rule("end-round"))
    stale = [confirm(page, "roll"), tap(page, 0, "skip")]
    assert ([one.status for one in stale], match.stored.current, match.posts) == ([409, 409], "2", [])


def test_pages_add_up(match):
    confirm(match.table(THROW).send("hand-over", paste=forum.mybb_text([THROW, ANSWER])))
    assert targets(match) == [("Аня", "Глеб"), ("Глеб", "Боря")]


def test_the_address_and_the_zone_are_remembered_and_not_published(match):
    with Forum([THROW]) as site:
        visit(match.stack, f"{match.console}/thread").send("hand-over", paste=site.mybb, timezone="Asia/Omsk")
        page = visit(match.stack, f"{match.console}/thread").send("hand-over")
        assert len(ok(match.ask())["rows"]) == 1
    assert "18:10" in page.text()
    assert site.origin not in match.stack.request("GET", f"{match.api}/export").text + str(match.view())


def test_text_that_is_no_thread_is_kept_and_changes_nothing(match):
    version = match.stored.version
    refused = visit(match.stack, f"{match.console}/thread").send(
        "hand-over", paste="<b>Кидаю", timezone="Asia/Omsk"
    )
    assert "выделите всю страницу" in refused.text("error")
    assert (refused.form()["fields"]["paste"], match.stored.version) == ("<b>Кидаю", version)


def test_users_text_stays_text(match):
    page = match.table(
        said("15:00", '"><i>', "<script>1</script>"), said("16:00", "Аня", "Может, <i>кину в Глеба")
    )
    assert "<script>1" not in page.html
    assert "<i>" not in page.html + editor(page).html


def test_the_command_enters_the_sure_rows_after_asking(server, tmp_path):
    match, file = Evening(server), tmp_path / "thread.txt"
    file.write_text(forum.mybb_text([THROW, VAGUE, LATE]), encoding="cp1251")
    command = ("master", "thread", str(file), "--link", match.console)
    assert "--encoding windows-1251" in roundkeeper(*command)[2]
    command += ("--encoding", "windows-1251")
    assert (roundkeeper(*command, stdin="n\n")[0], match.posts, match.inbox()) == (1, [], [])
    assert "left out: 2, 3" in roundkeeper(*command, stdin="y\n")[1]
    assert "entered: 1" in roundkeeper(*command, "--also", "3", "--yes")[1]
    assert targets(match) == [("Аня", "Глеб"), ("Зоя", "Вика")]


def test_a_rows_form_shows_no_die_of_the_rehearsal(stack):
    match = Evening(stack, rules={"dice": "post"})
    form = editor(match.table(THROW, ANSWER, said("17:00", "Аня", "Уворачиваюсь.")), 2).form("move")
    assert form["fields"]["first"] == "attack:Глеб"
    assert "none" in form["choices"]["first"], "which a throw that is known would rule out"


def test_a_refusal_gives_its_cause_in_the_language_that_was_asked_for(stack, live):
    match = Watched(stack, live)
    match.say(("Зритель", "Атака: Глеб"))
    assert match.put(0).json()["detail"].endswith("The author is not among the players.")


def test_a_tap_reads_no_post_again(stack, live):
    match = Watched(stack, live, settings={"unattended": False})
    match.say(*[(nick, STORY.format(nick, "Глеба")) for nick in ("Аня", "Боря", "Вика")])
    page = match.page()
    with patch("roundkeeper.games.snowball.reader.proposal.words_of", side_effect=AssertionError):
        assert tap(page, 0, "skip").status == 200
    assert match.states == ["skipped", "waiting", "waiting"]
