"""Setting a season up and directing it through its forms, without JavaScript."""

import pytest

from tests.support.forms import visit
from tests.support.matches import ok
from tests.support.seasons import Run, clubs

TEAMS = {
    **{"name_a": "Львы", "players_a": "1. Аня\n2. Боря\nЗапасные:\nВера", "colour_a": "red"},
    **{"name_b": "Змеи", "players_b": "Глеб, Даша"},
    **{"name_f": "Вороны", "players_f": "- Женя\n- Зоя"},
}
START = {"start_day": "2026-01-10", "start_hour": "18:00"}


def form_of(stack, query=""):
    link = ok(stack.request("POST", "/api/hosts", token=stack.operator_token))["link"]
    return visit(stack, f"{link}/season{query}")


def test_the_review_shows_the_schedule_and_creates_nothing(stack):
    review = form_of(stack).send(
        "new", title="Кубок домов", format="cup", co_masters="Мира", **TEAMS, **START
    )
    assert "Начало 10 января, 18:00" in review.text("fixtures")
    assert "Победитель матча №1" in review.text("fixtures")
    assert not [one for one in stack.operator.table.scan() if one["sk"] == "season"]
    links = review.send("review")
    assert "Вера, вы участвуете в сезоне «Кубок домов» (команда «Львы», запас)" in links.text()
    assert "/d/" in links.text("master-2")
    stack.drain()
    assert "Львы" in visit(stack, links.private_link("master-1")).text("fixtures")


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ({"players_f": "Женя"}, "Вороны"),
        ({"players_f": "Женя, аня"}, "Аня"),
        ({"game": "zlar"}, "Аня, Боря. В команде «Львы»"),
    ],
)
def test_a_roster_that_cannot_play_is_named_beside_its_rows(stack, typed, named):
    review = form_of(stack).send("new", **TEAMS | START | typed)
    assert named in review.text("error")
    assert "Даша" in review.html


def test_closed_topics_with_no_account_are_warned_of(stack):
    line_up = "{0}1 ловец\n{0}2 нападающий\n{0}3 нападающий\n{0}4 защитник\n{0}5 защитник"
    teams = {"players_a": line_up.format("Эльф"), "players_b": line_up.format("Гном")}
    topics = {
        "topics": "http://127.0.0.1:1/viewtopic.php?t=7",
        "topic_a": "http://127.0.0.1:1/viewtopic.php?t=8",
    }
    review = form_of(stack).send("new", game="zlar", moves="forum", **teams, **topics, **START)
    assert "не прочитает закрытые темы" in review.text("no-account")
    assert "Введите пароль" in review.send("review", login="Судья").text("error")


def test_a_form_that_lacks_its_start_is_kept(stack):
    shown = form_of(stack).send("new", **TEAMS)
    assert "день" in shown.text("error")
    assert shown.send("new", **START).has_form("review")


def test_a_new_season_starts_from_the_teams_of_one_of_the_other_game(stack):
    cup = Run(stack, 2, "zlar")
    review = visit(stack, f"{cup.desk}/next?game=snowball").send("new", start_day="2026-02-01")
    assert review.text("error") is None
    assert "Начало 1 февраля, 18:00" in review.text("fixtures")
    assert "Аня, вы участвуете" in review.send("review").text()
    assert "уже создан" in visit(stack, f"{cup.desk}/next").text()


def test_the_director_decides_an_abandoned_match_from_the_first_screen(stack):
    cup = Run(stack, 2)
    assert visit(stack, cup.desk).text("calm")
    ok(cup.begin(1).rule("abandon"))
    stack.drain()
    assert "прерван" in visit(stack, cup.desk).text("waits-1")
    operator = visit(stack, "/new").send(token=stack.operator_token)
    assert "Слово за директором" in operator.text("pressing")
    fixture = visit(stack, f"{cup.desk}/fixtures/1")
    assert fixture.send("award", team="Змеи", reason="Неявка").confirm().text("done")
    assert cup.view()["champion"] == "Змеи"


def test_a_form_from_before_a_replay_does_not_end_the_new_match(stack):
    cup = Run(stack, 2)
    cup.begin(1)
    stale = visit(stack, f"{cup.desk}/fixtures/1")
    assert stale.send("replay").confirm().text("done")
    second = cup.begin(1)
    assert "изменился" in stale.send("replay").confirm().text("error")
    assert second.view()["status"] == "open"


def test_a_mended_nick_is_the_same_player_and_an_erased_one_leaves(stack):
    cup = Run(stack)
    question = visit(stack, f"{cup.desk}/teams/1").send(
        "roster", **{"nick-a1": "Анна", "nick-a2": "", "nick-a3": "Вера"}
    )
    assert "Боря" in question.text("question")
    assert "Вера, вы участвуете" in question.confirm().text()
    assert "Анна" in visit(stack, cup.links["Аня"]).text("me")
    assert stack.request("GET", cup.links["Боря"]).status == 401


def test_a_refused_roster_comes_back_as_it_was_typed(stack):
    cup = Run(stack)
    refused = visit(stack, f"{cup.desk}/teams/1").send("roster", **{"nick-a3": "Глеб"})
    assert "Змеи" in refused.text("error")
    assert refused.send("roster", **{"nick-a3": "Глеб Второй"}).text("letter-1")


def test_the_operator_gives_a_director_a_new_link(stack):
    cup = Run(stack)
    operator = visit(stack, "/new").send(token=stack.operator_token)
    link = operator.send("rescue", match=cup.created["url"]).send("question").private_link("letter")
    assert (stack.request("GET", link).status, stack.request("GET", cup.desk).status) == (200, 401)


@pytest.mark.parametrize("language", ["ru", "en"])
def test_names_stay_text_on_every_page_and_in_every_file(stack, language):
    teams = clubs(2)
    teams[0]["name"], teams[0]["players"][0]["nick"] = "<b>[url=x]&", "<i>[img]"
    cup = Run(stack, teams=teams, title="<u>[b],;", match={"language": language})
    ok(cup.rule("move", fixture=1, reason="<s>[s]"))
    cup.match(1).play_round()
    cup.win(1, "<b>[url=x]&")
    other = "en" if language == "ru" else "ru"
    private = [cup.desk + path for path in ("", "/fixtures/1", "/teams/1", "/settings", "/next")]
    for link in (
        cup.created["url"],
        f"/m/season-{cup.id}/{other}/index.html",
        cup.links["<i>[img]"],
        *private,
    ):
        answer = stack.request("GET", link)
        assert answer.status == 200
        assert not [raw for raw in ("<b>[", "<i>[", "<u>[", "<s>[") if raw in answer.text], link
    assert not [
        raw for raw in ("[url=x]", ">[img]", "<u>[b]") if raw in cup.published("standings.bbcode.txt")
    ]
    assert "X-WR-CALNAME:<u>[b]\\,\\;" in cup.published("calendar.ics")


def with_a_reserve(stack):
    teams = clubs(3)
    teams[0]["reserve"] = [{"nick": "Вера"}]
    return Run(stack, teams=teams)


def test_a_player_is_promised_a_form_only_if_one_is_coming(stack):
    cup = with_a_reserve(stack)

    def own_page(nick):
        return visit(stack, cup.links[nick]).text("me")

    ok(cup.match(1).rule("line-up", "PUT", players=[{"nick": "Вера", "team": "a"}, {"nick": "Аня"}]))
    assert "вы не в составе" in own_page("Аня")
    assert "Когда матч начнётся" in own_page("Вера")
    ok(cup.begin(1).rule("abandon"))
    stack.drain()
    assert ("Слово за директором" in own_page("Боря"), "откроет форму" in own_page("Боря")) == (True, False)
    ok(cup.rule("withdraw", team="Львы"))
    assert "снялась с сезона" in own_page("Боря")


def test_the_director_is_told_of_a_fixture_whose_start_was_cancelled(stack):
    cup = Run(stack, 2)
    ok(cup.match(1).rule("cancel-start"))
    stack.drain()
    assert "Время начала отменено" in visit(stack, cup.desk).text("waits-1")
    assert visit(stack, f"{cup.desk}/fixtures/1").send("start").confirm().text("done")
    stack.drain()
    assert visit(stack, cup.desk).text("calm")


def test_a_fixtures_console_hands_out_no_second_link_and_offers_no_match_of_its_own(stack):
    cup = with_a_reserve(stack)
    console = f"/c/{cup.begin(1).id}/{cup.director}"
    people = visit(stack, f"{console}/people")
    assert "покидает сезон" in people.text("for-the-season")
    came_on = people.send("substitute", player="Аня", reserve="Вера").confirm()
    assert came_on.text("done")
    assert "Вера, вы" not in came_on.text()
    assert "/s/" in came_on.send("substitute", player="Боря", nick="Тим").confirm().private_link()
    cup.win(1, "Львы")
    assert "создаются сами" in visit(stack, console).text("next-match")


def test_teams_pasted_into_one_field_under_their_bare_names_are_told_apart(stack):
    pasted = "Львы:\n1. Аня\nЗапасные:\nВера\n\nЗмеи:\nГлеб\n\nВороны:\nЖеня"
    review = form_of(stack).send("new", players_a=pasted, **START)
    assert all(name in review.text("fixtures") for name in ("Львы", "Змеи", "Вороны"))
    assert "верно ли прочитано" not in review.text()


def test_set_up_and_the_waiting_fixture_name_the_topics_that_are_lacking(stack):
    roles = "Ловец: {0}1\nНападающие: {0}2, {0}3\nЗащитники: {0}4, {0}5"
    teams = {
        "name_a": "Львы",
        "players_a": roles.format("Л"),
        "name_b": "Змеи",
        "players_b": roles.format("З"),
    }
    review = form_of(stack).send("new", game="zlar", moves="forum", **teams, **START)
    assert review.text("no-open-topic")
    assert "Львы, Змеи" in review.text("no-closed-topic")
    desk = review.send("review").private_link("master-1")
    assert "нет закрытой темы на форуме (Львы, Змеи)" in visit(stack, desk).text("waits-1")


def test_a_large_league_unfolds_no_stage_beside_the_matches_that_are_on(stack):
    def unfolded(**options):
        return Run(stack, 6, format="league", **options).published("index.html").count('class="card" open')

    assert (unfolded(starts_at="2026-01-20T15:00:00Z"), unfolded()) == (1, 0)


def test_a_next_season_that_was_erased_makes_way_for_another(stack):
    cup = Run(stack, 2)

    def start_next():
        review = visit(stack, f"{cup.desk}/next").send("new", start_day="2026-02-01")
        return review.send("review").private_link("master-1")

    mistaken = start_next()
    assert "уже создан" in stack.request("GET", f"{cup.desk}/next").text
    visit(stack, f"{mistaken}/settings").send("erase").confirm()
    assert "Львы" in visit(stack, start_next()).text("fixtures")
