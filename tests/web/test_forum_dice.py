"""The house rule `dice` and the master's amendments, through the pages."""

import json

import pytest
from typer.testing import CliRunner

from roundkeeper.audit.replay import verify
from roundkeeper.cli.commands import app
from roundkeeper.web.pages.setup import house
from tests.support.forms import visit
from tests.support.matches import Played, ok
from tests.support.stack import at


def page(played, path):
    return visit(played.stack, played.console + path)


@pytest.fixture
def forum(stack):
    return Played(stack, rules={"dice": "forum"}, language="en", wait_minutes=60)


def test_the_master_enters_faces_and_is_warned_and_the_checks_set_them_apart(forum, tmp_path):
    assert "attack_die" not in visit(forum.stack, forum.links["Аня"]).form("move")["fields"]
    asked = page(forum, "/move/0").send("move", first="attack:Глеб", attack_die="5")
    assert "(d6 = 5)" in asked.text("question")
    assert "cannot tell a face that was rolled" in asked.text("question")
    asked.confirm()
    ok(forum.post("Глеб"))
    forum.stack.move_clock(at(forum.view()["deadline"]) + 3600)
    report = visit(forum.stack, f"/m/{forum.id}/rounds/1.html")
    assert "Аня: the throw" in report.text("entered-faces")
    assert "5 (the forum's die)" in forum.published("rounds/1.bbcode.txt")
    assert [roll["key"] for roll in json.loads(forum.published("rounds/1.json"))["rolls"]] == ["dodge:Глеб"]

    export, file = ok(forum.stack.request("GET", f"{forum.api}/export")), tmp_path / "export.json"
    file.write_text(json.dumps(export))
    checked = CliRunner().invoke(app, ["verify", str(file)])
    assert checked.exit_code == 0
    assert "Cannot be checked. Round 1: the die attack:Аня (d6)" in checked.output
    export["rounds"][0]["history"][0]["move"]["attack_die"] = 6
    assert verify(export).faults


def test_the_master_is_told_beforehand_that_a_second_face_will_not_count(forum):
    page(forum, "/move/0").send("move", first="attack:Глеб", attack_die="2").confirm()
    assert "d6 = 5 does not count" in page(forum, "/move/0").send("move", attack_die="5").text("question")


def test_the_master_mends_a_slip(forum):
    assert page(forum, "/move/0").text("amend") is None
    page(forum, "/move/0").send("move", first="attack:Глеб", attack_die="2", text="Бросок").confirm()
    ok(forum.post("Женя"))
    form = visit(forum.stack, next(link for link in page(forum, "/move/0").links if "amend" in link))
    assert (form.form("move")["fields"]["attack_die"], form.form("move")["fields"]["text"]) == ("2", "Бросок")
    refused = form.send("move", first="hinder:Женя")
    assert "no throw" in refused.text("error")
    asked = refused.send("move", first="attack:Женя", attack_die="6")
    assert "swap" not in asked.text("question")
    asked.confirm()
    view = forum.view()
    assert (view["moves"]["Аня"]["attack"], view["extras"]["faces"]["Аня"]["attack"]) == ("Женя", 6)
    assert view["state"]["free_attacks"] == []


def test_the_console_takes_an_announcement_from_the_forum_while_the_dice_wait(forum):
    forum.stack.move_clock(at(forum.view()["deadline"]) + 600)
    form = page(forum, "/game")
    assert "when this was announced" in form.send("announce").text("error")
    assert "another option" in form.send("announce", written_hour="21:30").text("error")
    asked = form.send("announce", when="written", written_hour="21:30")
    assert "21:30" in asked.text("question")
    asked.confirm()
    page(forum, "/game").send("correct", player="Боря", enchanted="yes").confirm()
    assert forum.view()["extras"]["enchanted"] == ["Боря"]


def test_a_shown_d6_is_on_the_page_and_the_form_no_longer_offers_to_give_up_the_throw(stack):
    played = Played(stack, rules={"dice": "post"}, language="en")
    form = visit(stack, played.links["Аня"])
    assert "rolled as soon as you send" in form.text("move")
    sent = form.send("move", first="attack:Глеб")
    face = played.view()["extras"]["faces"]["Аня"]["attack"]
    assert f"its d6 shows {face}" in sent.text("move")
    assert sent.form("move")["choices"]["first"] == [None, "attack:Глеб", "attack:Женя"]
    assert f"strength {face}" in visit(stack, played.links["Глеб"]).text()
    assert "cannot be given up" in form.send("move", first="hinder:Глеб", text="Слова").text()


@pytest.mark.parametrize(
    ("dice", "words"),
    [
        ("deadline", "at the deadline, all at once"),
        ("post", "with your move"),
        ("forum", "on the forum, with"),
    ],
)
def test_the_rules_page_says_which_holds(stack, dice, words):
    played = Played(stack, rules={"dice": dice}, language="en")
    assert words in visit(stack, f"/m/{played.id}/rules.html").text()


@pytest.mark.parametrize("game", ["snowball", "zlar"])
def test_setting_up_offers_the_three_and_keeps_the_default(stack, game):
    host = ok(stack.request("POST", "/api/hosts", json={"name": "Клуб"}, token=stack.operator_token))
    form = visit(stack, host["link"]).form("new")
    assert form["choices"]["snowball.dice"] == [None, "deadline", "post", "forum"]
    chosen = form["fields"] | {"snowball.dice": "post"}
    assert house.read(game, chosen) == ({"dice": "post"} if game == "snowball" else {})
    assert form["fields"]["snowball.dice"] == Played(stack).view()["rules"]["dice"] == "deadline"
