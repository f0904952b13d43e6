import re
from collections import Counter
from urllib.parse import urlsplit

from roundkeeper.games import registry
from roundkeeper.links import season_at, season_of
from roundkeeper.server import demo, demo_forum
from tests.support.forms import visit
from tests.support.stack import fetch


def test_the_demo_prints_working_links_to_a_match_of_each_game_under_way(stack):
    links = re.findall(r"http://\S+", "\n".join(demo.start(stack.host)))
    kinds = Counter(urlsplit(link).path[:3] for link in links)
    assert kinds == dict.fromkeys(["/p/", "/c/", "/m/"], len(registry.names())) | {
        "/m/": len(registry.names()) + 1,
        "/s/": 1,
        "/d/": 1,
        "/ne": 1,
        "": 1,
    }
    for link in links:
        assert visit(stack, link).status == 200, link
    season = stack.request(
        "GET", f"/api/seasons/{season_at(next(link for link in links if '/d/' in link))}"
    ).json()
    assert season["fixtures"][1]["score"]
    listed = [
        card for card in stack.request("GET", "/api/matches").json()["matches"] if not season_of(card["id"])
    ]
    assert sorted(card["game"] for card in listed) == registry.names()
    for card in listed:
        view = stack.request("GET", f"/api/matches/{card['id']}").json()
        assert view["status"] == "open"
        assert view["resolved"]
        assert view["deadline"] == "2026-01-11T19:00:00Z"
        assert set(view["expected"]) - set(view["moved"]) <= {"Новичок"}


def test_the_demos_forum_match_takes_the_visitors_post_and_plays_itself(stack):
    with demo_forum.running(stack.operator) as text:
        topic, console, page = re.findall(r"http://\S+", text)
        api = "/api/matches/" + urlsplit(page).path.split("/")[2]
        stack.drain()
        assert fetch("POST", topic, form={"text": "Уворот\n<b>Ура</b>"}).status == 303
        shown = fetch("GET", topic).text
        assert "board.png" in shown and "&lt;b&gt;Ура" in shown
        stack.move_clock(stack.clock.now() + 30)
        assert len(stack.request("GET", api).json()["moved"]) == 4
        for _ in range(6):
            stack.move_clock(stack.clock.now() + 60)
        assert stack.request("GET", api).json()["resolved"] == ["1", "2", "3"]
    assert "Указать тему" in stack.request("GET", console).text
