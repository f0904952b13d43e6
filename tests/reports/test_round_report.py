"""A round's report as people get it: on the forum, on its page and in the master's console."""

import re

import pytest

from roundkeeper.games import registry
from roundkeeper.reports import personal
from roundkeeper.usecases import reading
from roundkeeper.words import LANGUAGES, Words
from roundkeeper.workers.publishing import rebuild_match
from tests.support.forms import visit
from tests.support.matches import Played, ok, refusal, teams

POST = "rounds/1.bbcode.txt"
BOAST = "Замахиваюсь… и попадаю прямо в лоб!"


def lead(match, phase="1"):
    return reading.log_view(match.stack.operator, match.stored).phase_view(phase).lead


def outside_quotes(post):
    return re.sub(r"(?s)\[(quote|spoiler)\].*?\[/\1\]", "", post)


def enter(match, player, written_at=None, **post):
    ok(match.rule("rounds/1/post-for", player=player, post=post, written_at=written_at))


def assert_in_order(text, *parts):
    places = [text.index(part) for part in parts]
    assert places == sorted(places)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", ["snowball", "zlar"])
def test_a_post_has_headline_picture_commentary_standings_and_deadline_and_then_the_details(
    stack, game, language
):
    roster, w = teams(game, 5), Words(language)
    for player in (*roster[0]["players"], *roster[1]["players"]):
        player["nick"] += " из Долгого Ника"
    roster[0]["colour"] = "green"
    match = Played(
        stack, game, teams=roster, language=language, rules={"zlar_from": 30} if game == "zlar" else {}
    )
    for number in range(3):
        phase = match.stored.current
        match.play_round(number, text=BOAST * 10)
        post, own = match.published(f"rounds/{phase}.bbcode.txt"), lead(match, phase)
        deadline = w("report.deadline", time="").rstrip(".")
        team = "[color=#1d8a3a][b]Север[/b][/color]"
        assert_in_order(post, own.headline, "[img]", own.text, team, deadline, BOAST, w("lead.details"))
        assert len(outside_quotes(post)) < 2000 and post.count("[code]") == (game == "zlar")
        page = visit(stack, f"/m/{match.id}/rounds/{phase}.html")
        assert_in_order(
            page.text("lead"), own.headline, "Север", own.text, w("lead.next_deadline", time="")[:-1]
        )
    rebuild_match(stack.operator, match.id)
    assert match.published(f"rounds/{phase}.bbcode.txt") == post


def test_every_sum_is_in_the_details_and_words_stand_beside_their_outcome(stack):
    match = Played(stack, rules={"dice": "forum"})
    enter(match, "Аня", attack="Глеб", attack_die=2, text=BOAST)
    enter(match, "Глеб", attack="Аня", attack_die=6, dodge_die=4)
    assert "Бросок, цель — Аня (d6 = 6); уворот (d4 = 4)" in visit(stack, f"/m/{match.id}/").text()
    match.close_round()
    post, page = match.published(POST), visit(stack, f"/m/{match.id}/rounds/1.html")
    assert f"[i]Замысел.[/i] [b]Аня[/b]: {BOAST}\n[i]Что вышло:[/i] Снежок не попадает" in post
    assert "уворот 4 не меньше силы 2" in post and "не меньше силы" not in outside_quotes(post)
    assert "внесено мастером" in page.text() and "внесено мастером" not in post
    assert "Аня: уворот" in page.text("dice") and not re.search("(attack|dodge):", page.text())
    view = reading.log_view(stack.operator, match.stored).phase_view("1")
    mine, theirs, health = personal.lines(view, "Аня")
    assert "не попадает" in mine and "попадает Глеб" in theirs
    assert health == f"Здоровье: {match.view()['state']['players'][0]['hp']}."
    assert personal.lines(view, "Никто") == []


def test_words_from_the_topic_are_not_quoted_back_to_it(stack):
    match = Played(stack, moves="forum")
    stack.move_clock(stack.clock.now() + 600)
    written = "2026-01-10T09:05:00Z"
    enter(match, "Аня", attack="Глеб", text=BOAST, written_at=written)
    ok(match.post("Глеб", attack="Аня", text="По ссылке."))
    ok(match.rule("end-round"))
    stack.drain()
    assert BOAST not in match.published(POST) and "По ссылке." in match.published(POST)
    assert BOAST in match.published("rounds/1.html")


def test_zlars_idle_steals_share_one_line(stack):
    match = Played(stack, "zlar")
    match.close_round()
    for nick in ("Боря", "Вика", "Женя"):
        ok(match.post(nick, tacts=[{"steal": True}] * (3 if nick == "Боря" else 1)))
    match.close_round()
    post = match.published(POST)
    assert "с мячом: Боря (такты 1, 2, 3), Вика (такт 1), Женя (такт 1)." in post
    assert "идёт в отбор" not in post and "тбор" not in outside_quotes(post)


def test_every_die_of_either_game_has_a_name_in_words():
    keys = {
        "snowball": "attack:a:b attack-2:a:b dodge:a:b swap:a:b free:1:attack free:1:dodge",
        "zlar": "shot:1:a:b save:2:a:b fall:3:a:b catch:1:zlar:a:b steal:1:firt:a:b lot:1:blur bounce:1:blur "
        "loose:1:firt drop:blur:cell redrop:1:firt:heading penalty:shot penalty:save penalty:ring:a:b "
        "penalty:height:a:b",
    }
    for game, own in keys.items():
        for key in own.split():
            name = registry.face(game).name_roll(key, Words("ru", registry.folder(game)))
            assert ("a:b" in name) == ("a:b" in key) and not re.search("[a-z]", name.replace("a:b", ""))


def test_the_master_says_that_the_forum_has_spoilers(stack):
    match = Played(stack)
    match.play_round()
    page = visit(stack, f"{match.console}/forum/1").send("spoilers", spoilers="1")
    stack.drain()
    assert "[b]Подробности и расчёты[/b]\n[spoiler]" in page.text("post-1")
    assert page.text("post-1") == match.published(POST) and "[quote]" not in match.published(POST)
    assert "[spoiler]" not in page.send("spoilers", spoilers=None).text("post-1")


def test_a_program_says_that_the_forum_has_spoilers(stack):
    match = Played(stack)
    match.play_round()
    for wanted in (True, False):
        ok(match.rule("spoilers", "PUT", spoilers=wanted))
        stack.drain()
        assert ("[spoiler]" in match.published(POST)) is match.view(token=match.master)["spoilers"] is wanted


def test_a_zlar_rounds_page_calls_the_next_round_the_next(stack):
    match = Played(stack, "zlar")
    match.play_round()
    match.play_round()
    assert "впереди раунд 2 из" in visit(stack, f"/m/{match.id}/rounds/1.html").text("lead")


def test_the_commentary_is_the_masters_draft_to_keep_or_rewrite(stack):
    match = Played(stack)
    assert not visit(stack, f"{match.console}/words/1").has_form("commentary")
    assert (
        refusal(match.rule("rounds/1/narration", "PUT", part="commentary", text="Рано")) == "invalid_request"
    )
    match.play_round()
    usual, own = match.published(POST), lead(match)
    page = visit(stack, f"{match.console}/words/1?lang=en")
    assert page.form("commentary")["fields"]["text"] == f"{own.headline}\n\n{own.text}"
    page = page.send("commentary")
    assert own.text not in visit(stack, f"/m/{match.id}/en/rounds/1.html").text()

    page = page.send("commentary", text="Метель <века>\n\nСнег летел [b]стеной[/b].\nВсе живы.")
    stack.drain()
    post = match.published(POST)
    assert_in_order(post, "[b]Метель <века>[/b]", "[img]", "Снег летел [b]стеной[/b].\nВсе живы.", "Дедлайн")
    assert own.text not in post and own.headline not in post
    assert "Метель &lt;века&gt;" in match.published("rounds/1.html")
    assert "<b>стеной</b>.<br>Все живы." in match.published("rounds/1.html")

    page = page.send("commentary", text="Один абзац.")
    stack.drain()
    assert_in_order(match.published(POST), own.headline, "Один абзац.")
    page.send("commentary", text="")
    stack.drain()
    assert match.published(POST) == usual


@pytest.mark.parametrize(
    ("route", "body", "headline", "sentence"),
    [
        ("forfeit", {"team": "a"}, "Побеждает команда «Юг»!", "Команде «Север» засчитано поражение."),
        ("abandon", {}, "Матч прекращён без результата.", "Мастер прекращает матч без результата."),
    ],
)
@pytest.mark.parametrize("game", ["snowball", "zlar"])
def test_a_round_that_a_ruling_ends_tells_that_and_no_play(stack, game, route, body, headline, sentence):
    match = Played(stack, game)
    phase = match.stored.current
    ok(match.rule(route, **body))
    stack.drain()
    assert (lead(match, phase).headline, lead(match, phase).text) == (headline, sentence)
    assert match.published(f"rounds/{phase}.bbcode.txt").count(headline) == 1
