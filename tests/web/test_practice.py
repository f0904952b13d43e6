import re
from urllib.parse import urljoin

import pytest

from roundkeeper.games import registry
from tests.support.forms import Shown, cookie_of, visit
from tests.support.matches import Played, refusal
from tests.support.stack import manual_stack


def start(stack, **form):
    return stack.request("POST", "/practice", form={"game": "snowball", **form})


def begun(stack, **form):
    link = start(stack, **form).headers["location"]
    return link, *link.split("/")[2:]


def test_a_round_is_played_as_soon_as_the_newcomer_moves(stack):
    link, match_id, _ = begun(stack)
    sent = stack.request("POST", link, form={"round": "1", "first": "none", "dodge": "on"})
    assert "Раунд 1: отчёт" in stack.request("GET", sent.headers["location"]).text
    report = stack.request("GET", f"/m/{match_id}/rounds/1.json").json()
    assert len(report["moves"]) == 6


@pytest.mark.parametrize("role", dict.fromkeys(registry.game("zlar").roles))
def test_the_newcomer_takes_the_role_that_they_chose(stack, role):
    _, match_id, token = begun(stack, game="zlar", role=role, nick="винтик")
    view = stack.request("GET", f"/api/matches/{match_id}", token=token).json()
    assert [player["role"] for player in view["state"]["players"] if player["nick"] == view["me"]] == [role]
    assert len(view["bots"]) == 9


def test_a_bot_cannot_catch_the_zlar_before_the_newcomer_has_flown_three_rounds(stack):
    _, match_id, _ = begun(stack, game="zlar")
    assert stack.request("GET", f"/api/matches/{match_id}").json()["rules"]["zlar_from"] == 4


def test_a_newcomer_who_is_sent_off_gets_the_receipt_and_sees_why(stack):
    link, _, _ = begun(stack, game="zlar", role="attacker")
    for number, typed in enumerate(("Выхожу на В6 на 1 высоту", "1 такт - Б6")):
        form = {"round": str(number), "typed": typed}
        asked = stack.request("POST", link, form=form).text
        form["confirmed"] = re.search(r'name="confirmed" value="([^"]+)"', asked)[1]
        page = Shown(stack, stack.request("POST", link, form=form))
    assert "Ход принят" in page.text("receipt")
    assert "Новичок влетает в штрафную зону" in page.text("last")
    assert "Раунд 4" in page.text("deadline") and "Раунд 3: отчёт" in page.text("live")


@pytest.mark.aws
def test_practice_is_capped_by_the_day():
    with manual_stack(parameters={"PracticeMatches": 2}) as stack:
        assert [start(stack).status for _ in range(3)] == [303, 303, 429]
        stack.move_clock(stack.clock.now() + 24 * 3600)
        assert start(stack).status == 303


@pytest.mark.aws
def test_the_operator_can_switch_practice_off():
    with manual_stack(parameters={"PracticeMatches": 0}) as stack:
        assert start(stack).status == 403
        assert 'action="/practice' not in stack.request("GET", "/rules/snowball").text


def test_a_practice_match_is_unlisted_and_expires(stack):
    link, match_id, _ = begun(stack)
    stack.drain()
    assert match_id not in stack.request("GET", "/").text
    stack.move_clock(stack.clock.now() + 24 * 3600)
    assert stack.request("GET", link).status == 404


def test_practice_and_real_matches_keep_to_their_own_throttles(stack):
    link, match_id, token = begun(stack)
    assert stack.request("GET", link.replace("/practice/", "/p/")).status == 403
    post = stack.request("POST", f"/api/matches/{match_id}/rounds/1/posts", json={}, token=token)
    assert refusal(post) == "forbidden"
    assert stack.request("GET", Played(stack).links["Аня"].replace("/p/", "/practice/")).status == 403


def test_a_newcomer_to_zlar_starts_as_an_attacker(stack):
    assert visit(stack, "/rules/zlar").form()["fields"]["role"] == "attacker"
    assert "нападающий" in Shown(stack, start(stack, game="zlar")).text()


@pytest.mark.parametrize("role", dict.fromkeys(registry.game("zlar").roles))
def test_every_round_of_zlar_has_its_advice(stack, role):
    page, advice = Shown(stack, start(stack, game="zlar", role=role)), []
    while page.has_form("move") and len(advice) < 5:
        advice.append(page.text("advice"))
        page = page.send("move")
    assert all(advice) and len(set(advice)) > 1


def test_every_page_of_practice_leads_back_to_the_game(stack):
    started = start(stack, game="zlar")
    link, cookie = started.headers["location"], cookie_of(started)
    waiting, seen = [link], {link}
    visit(stack, link).send("move")
    while waiting:
        address = waiting.pop()
        answer = stack.request("GET", address, headers={"cookie": cookie})
        assert answer.status < 400, address
        if answer.headers.get("content-type", "").startswith("text/html"):
            links = {urljoin(address, one).partition("#")[0] for one in Shown(stack, answer).links}
            assert link in {one.partition("?")[0] for one in links}, address
            waiting += [one for one in links - seen if not one.startswith("/api/")]
            seen |= links
    assert {"/", "/rules/zlar", f"{link}/ru/rules.html", f"{link}/en/rounds/0.html"} <= seen


def test_the_teams_of_zlar_are_named_for_the_halves_that_they_defend(stack):
    text = Shown(stack, start(stack, game="zlar")).text()
    assert "команда «Запад», её кольца на западе" in text and "«Восток», её кольца на востоке" in text
