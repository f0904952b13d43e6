"""Setting a match up for a later time, and the console while it waits."""

import pytest

from tests.support.forms import visit
from tests.support.matches import Played, ok, refusal
from tests.support.stack import at

NOON = "2026-01-11T09:00:00Z"
LISTS = {"players_a": "Аня (также: Анюта)\nБоря", "players_b": "Глеб\nЖеня"}


@pytest.fixture
def form(stack):
    return visit(stack, ok(stack.request("POST", "/api/hosts", token=stack.operator_token))["link"])


def match_of(stack, created):
    return stack.operator.matches.load(created.private_link().split("/")[-2]).match


def test_the_form_sets_a_start_in_the_matchs_zone_and_the_review_shows_the_settings(stack, form):
    chosen = {"timezone": "Asia/Omsk", "hour": "21:30", "wait_minutes": 45, "snowball.hp": 30}
    review = form.send("new", start="later", start_day="2026-01-11", start_hour="15:00", **LISTS, **chosen)
    for fact in ("11 января, 15:00 (Asia/Omsk)", "21:30", "45", "30"):
        assert fact in review.text("settings")
    created = review.send(**{"names-a2": "Борис, Боб"})
    match = match_of(stack, created)
    assert (match.status, match.starts_at) == ("scheduled", at(NOON))
    assert [person.names for person in match.reserve[:2]] == [["Анюта"], ["Борис", "Боб"]]
    assert "Матч начнётся 11 января, 15:00" in created.text("letter-2")


@pytest.mark.parametrize(("day", "cause"), [("", "и день, и время"), ("2026-01-09", "прошло")])
def test_a_start_that_cannot_be_is_refused_with_the_form_kept(form, day, cause):
    back = form.send("new", start="later", start_day=day, start_hour="15:00", **LISTS)
    assert cause in back.text("error")
    assert "Анюта" in back.form("new")["fields"]["players_a"]


def test_both_teams_can_be_pasted_into_the_first_field(stack, form):
    review = form.send("new", players_a="Команда Лёд:\nАня\nЗапасные:\nБоря\nКоманда Снег:\nГлеб")
    match = match_of(stack, review.send())
    assert match.setup.teams == {"a": "Лёд", "b": "Снег"}
    assert [(one.nick, one.team) for one in match.everyone] == [("Аня", "a"), ("Глеб", "b"), ("Боря", None)]


def test_the_console_moves_the_start_and_starts_now(stack):
    played = Played(stack, starts_at=NOON)
    assert "11 января, 12:00" in visit(stack, played.console).text("scheduled")
    visit(stack, played.console + "/time").send("move_start", hour="18:30")
    assert "11 января, 18:30" in visit(stack, played.links["Аня"]).text()
    visit(stack, played.console).send("line_up", do="start").confirm()
    assert visit(stack, played.links["Аня"]).has_form("move")


def test_a_substitute_comes_on_before_the_start(stack):
    played = Played(stack, "zlar", starts_at=NOON)
    assert refusal(played.rule("substitute", **{"out": "Боря", "in": "Глеб"})) == "nick_taken"
    link = visit(stack, played.console + "/people").send("substitute", player="Боря", nick="Вера").confirm()
    assert played.view()["line_up"]["a"][:2] == ["Аня", "Вера"]
    stack.move_clock(at(NOON))
    assert visit(stack, link.private_link()).has_form("move")
    assert visit(stack, played.links["Боря"]).status == 401


def test_other_names_are_changed_on_the_console_and_by_a_program(stack):
    played = Played(stack)
    page = visit(stack, played.console + "/people").send("names-2", names=" Борис,боря, «Боб, мл.»")
    assert page.form("names-2")["fields"]["names"] == "Борис, «Боб, мл.»"
    ok(played.rule("names", "PUT", player="боря", add=["Бо", "борис"]))
    assert played.view()["names"] == {"Боря": ["Борис", "Боб, мл.", "Бо"]}
    too_long = page.send("names-2", names="я" * 50)
    assert too_long.text("error") and too_long.form("names-2")["fields"]["names"] == "я" * 50
    ok(played.rule("names", "PUT", player="Боря", names=[]))
    assert played.view()["names"] == {}
