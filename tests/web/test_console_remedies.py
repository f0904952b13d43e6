"""Frozen seats, requests to be replaced, co-masters, narration, and double taps."""

import pytest

from roundkeeper.idempotency import Attempt
from roundkeeper.matches import prose
from roundkeeper.matches.tokens import Caller
from roundkeeper.refusal import Refused
from roundkeeper.reports.notices import notices
from roundkeeper.usecases import narrating, reading
from tests.support.forms import visit
from tests.support.matches import Played, ok, refusal


@pytest.fixture
def played(stack):
    return Played(stack)


def page(played, path=""):
    return visit(played.stack, played.console + path)


def let_borya_miss(played, rounds):
    for _ in range(rounds):
        for nick in ("Аня", "Глеб", "Женя"):
            ok(played.post(nick, dodge=True))
        played.close_round()


def second_seat(played):
    return played.view()["state"]["players"][1]


def test_a_substitute_inherits_no_absences(played):
    let_borya_miss(played, 2)
    page(played, "/people").send("substitute", player="Боря", nick="Вера").confirm()
    let_borya_miss(played, 1)
    assert second_seat(played).items() >= {"nick": "Вера", "status": "active", "missed": 1}.items()


@pytest.mark.parametrize(("answer", "status"), [("thaw", "active"), ("stay_frozen", "frozen")])
def test_the_console_asks_about_thawing_a_frozen_seat(played, answer, status):
    let_borya_miss(played, 2)
    asked_too_early = page(played, "/people").send("substitute", player="Боря", nick="Вера")
    let_borya_miss(played, 1)
    assert asked_too_early.confirm().text("error")
    asked = page(played, "/people").send("substitute", player="Боря", nick="Вера")
    assert "заморожено" in asked.text("question")
    link = asked.send("question", sure=answer).private_link()
    assert second_seat(played)["status"] == status
    assert visit(played.stack, link).has_form("move") == (status == "active")


def test_the_api_thaws_only_when_it_is_told_to(played):
    let_borya_miss(played, 3)
    assert played.view(token=played.master)["frozen"] == ["Боря"]
    assert "заморожено" in ok(played.rule("substitute", **{"out": "Боря", "in": "Вера"}))["shortfalls"][0]
    assert refusal(played.post("Вера", attack="Глеб")) == "not_active"
    ok(played.rule("substitute", **{"out": "Вера", "in": "Даша", "thaw": True}))
    ok(played.post("Даша", attack="Глеб"))


def leave(played, **body):
    return played.stack.request("POST", f"{played.api}/leave", json=body, token=played.tokens["Боря"])


def test_a_players_request_to_be_replaced_reaches_the_console_and_the_chats(stack, played):
    asked = visit(stack, played.links["Боря"]).send("leaving", reason="Сессия")
    assert "Вы попросили замену" in asked.text("leaving")
    assert "Нужна замена: Боря" in page(played).text("warnings")
    assert "Nothing is needed" not in page(played, "?lang=en").text()
    match = played.stored
    [notice] = notices(reading.log_view(stack.operator, match), match.last)
    assert notice.title.endswith("просьба игрока")
    assert notice.paragraphs == ["Боря просит мастера о замене.", "Причина: Сессия"]
    page(played, "/people").send("substitute", nick="Вера").confirm()
    assert played.stored.seats[1].nick == "Вера"
    assert "Нужна замена" not in page(played).text()


def test_the_request_is_taken_back_and_cannot_flood_the_chats(stack, played):
    assert ok(leave(played))["receipt"] and not ok(leave(played))["receipt"]
    assert played.view(token=played.master)["seats"][1]["asks_to_leave"]
    visit(stack, played.links["Боря"]).send("leaving", stay="1")
    assert "Нужна замена" not in page(played).text()
    ok(leave(played))
    ok(leave(played, wanted=False))
    assert refusal(leave(played)) == "too_many_posts"
    ok(played.post("Боря", dodge=True))


def test_a_co_master_is_removed_and_the_creator_is_not(stack, played):
    olga, ivan = (ok(played.rule("masters", name=name))["link"] for name in ("Ольга", "Иван"))
    assert visit(stack, olga + "/links").form("remove_master")["choices"]["master"] == ["", "Иван"]
    asked = page(played, "/links").send("remove_master", master="Ольга")
    assert asked.confirm().text("done") == asked.confirm().text("done") == "Помощник убран."
    assert (visit(stack, olga).status, visit(stack, ivan).status) == (401, 200)
    assert refusal(played.rule("remove-master", name="")) == "invalid_request"
    ok(played.rule("remove-master", name="@иван"))
    assert played.view(token=played.master)["masters"] == [""]


def opening(played):
    return [one["text"] for one in played.view()["history"] if one.get("text")]


def test_a_narration_does_not_overwrite_one_that_its_master_has_not_seen(stack, played):
    other = visit(stack, ok(played.rule("masters", name="Ольга"))["link"] + "/words/1")
    mine = page(played, "/words/1")
    other.send("opening", text="Метель.")
    back = mine.send("opening", text="Солнце.")
    assert (back.status, opening(played)) == (409, ["Метель."])
    assert "Метель." in back.text("other-opening")
    assert back.form("opening")["fields"]["text"] == "Солнце."
    assert back.send("opening").text("done") == back.send("opening").text("done")
    assert opening(played) == ["Солнце."]


def test_a_program_says_which_narration_it_replaces(played):
    def narrate(text, **more):
        return played.rule("rounds/1/narration", "PUT", part="opening", text=text, **more)

    ok(narrate("Метель.", was=""))
    assert refusal(narrate("Солнце.", was="")) == "outdated"
    ok(narrate("Солнце.", was="Метель.\r\n"))
    ok(narrate("Туман."))
    assert opening(played) == ["Туман."]


def test_a_narration_that_loses_a_race_is_not_written_over_the_winner(stack, played):
    read_before = stack.operator.matches.load(played.id)
    ok(played.rule("rounds/1/narration", "PUT", part="opening", text="Метель."))
    attempt = Attempt(Caller("master", token=played.master), stack.clock.now(), "late")
    ruling = prose.Narration(part="opening", text="Солнце.")
    with pytest.raises(Refused, match="outdated"):
        narrating.narrate(stack.operator, read_before, attempt, "1", ruling, prose.stamp(""))


def test_a_double_tap_on_erasing_says_erased_twice(stack, played):
    asked = page(played, "/end").send("erase")
    for answer in (asked.confirm(), asked.confirm()):
        assert (answer.status, "Матч удалён" in answer.text()) == (200, True)
    assert page(played, "/end").status == 404


def test_erasing_is_repeated_with_its_key(stack, played):
    def erase(**headers):
        return stack.request("DELETE", played.api, token=played.master, headers=headers).status

    assert [erase(**{"idempotency-key": "1"}) for _ in range(2)] == [204, 204]
    assert erase() == 404


def test_replacing_ones_own_link_leads_to_the_new_address(played):
    shown = page(played, "/links?lang=en").send("reissue_own").confirm()
    assert shown.private_link().endswith(shown.location.partition("?")[0])
    assert played.master not in shown.location
    assert "you are at the new address" in shown.text("done")
