"""What zlar's pages tell of a penalty shot and of a fall."""

import re

import pytest

from tests.support.forms import Shown, visit
from tests.support.matches import NICKS, Played, ok, teams

WHY = "Штрафной: Женя и Боря сталкиваются на Е4, и мастер видит в этом умысел"


@pytest.fixture
def penalty(stack):
    """Боря, the captain, stands to take the shot."""
    line_up = teams("zlar")
    line_up[0]["players"][1]["captain"] = True
    match = Played(stack, "zlar", preset="goals", teams=line_up)
    match.close_round()
    ok(match.rule("correct", players={"Боря": {"cell": "Е4"}, "Женя": {"cell": "Е4"}}))
    match.close_round()
    ok(match.rule("penalty", collision=1, team="a", reason="Таран в спину"))
    return match


def report(match):
    match.stack.drain()
    return visit(match.stack, f"/m/{match.id}/rounds/2-penalty-1.html").text()


def test_everyone_is_told_why_a_penalty_shot_was_given(penalty):
    for nick in (NICKS[0][1], NICKS[1][4]):
        page = visit(penalty.stack, penalty.links[nick])
        assert WHY in page.text("board") and "Причина: Таран в спину" in page.text("posts")
    penalty.close_round()
    assert WHY in report(penalty) and "Причина: Таран в спину" in report(penalty)


def test_a_captain_who_only_confirms_herself_has_not_aimed(penalty):
    ok(penalty.post("Илья", ring="К3", height=1))
    page = visit(penalty.stack, penalty.links["Боря"]).send("move", choose="Боря", text="Бью сам.")
    assert penalty.stored.current == "2-penalty-1"
    page.send("move", ring="К4", height="3")
    assert "Боря целится в К4 на высоте 3." in report(penalty) and "Бью сам." in report(penalty)


def test_a_captain_who_hands_the_shot_over_is_asked_and_keeps_her_description(penalty):
    page = visit(penalty.stack, penalty.links["Боря"])
    asked = page.send("move", choose="Вика", ring="К4", height="3", text="Давай, Вика!")
    assert "Ваши кольцо и высота не в счёт" in asked.text("question")
    assert asked.form("move")["fields"].items() >= {"ring": "К4", "text": "Давай, Вика!"}.items()
    form, stamp = asked.form("move"), re.search(r'name="confirmed" value="([^"]+)"', asked.html)[1]
    penalty.stack.request("POST", form["action"], form=form["fields"] | {"confirmed": stamp})
    assert penalty.view()["state"]["penalty"]["attacker"] == "Вика"
    penalty.close_round()
    assert "Давай, Вика!" in report(penalty)


def test_practice_shows_the_tact_in_which_the_newcomer_left_the_field(stack):
    link = stack.request("POST", "/practice", form={"game": "zlar", "role": "attacker"}).headers["location"]
    # Nobody else can be at А1 and А2 so early, so only the zone in tact 3 takes the newcomer off.
    for number, fields in enumerate([{"to0": "А1"}, {"to2": "А2", "to3": "А3"}]):
        form = {"round": str(number), **fields}
        answer = stack.request("POST", link, form=form)
        if asked := re.search(r'name="confirmed" value="([^"]+)"', answer.text):
            answer = stack.request("POST", link, form=form | {"confirmed": asked[1]})
    page = Shown(stack, answer)
    assert re.search(r'checked><label for="act\d">Такт 3', page.html)
    assert "Вы покинули поле в такте 3 раунда 1. Причина — в отчёте" in visit(stack, link).text("alerts")
