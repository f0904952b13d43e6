"""The front page's lists, and the name that the operator gives the site."""

from urllib.parse import quote

import pytest

from roundkeeper.store.packing import pack, unpack
from tests.support.forms import visit
from tests.support.matches import Played, ok, teams
from tests.support.seasons import Run
from tests.support.stack import OPERATOR, fetch, manual_stack, serve_command

NAME = "Хогвартс <&> 100%"
ESCAPED = "Хогвартс &lt;&amp;&gt; 100%"


def said(stack, section, path="/"):
    return " ".join(visit(stack, path).text(section).split())


def test_it_opens_with_the_matches_under_way_each_with_its_score_and_deadline(stack):
    over = Played(stack, title="Прошлый", listed=True)
    ok(over.rule("forfeit", team="a"))
    match = Played(stack, title="Нынешний", listed=True, timezone="Asia/Omsk")
    ok(match.rule("correct", player="Глеб", hp=7))
    Played(stack, "zlar", title="Будущий", listed=True, starts_at="2026-01-20T15:00:00Z")
    Played(stack, title="Тайный")
    stack.drain()
    under_way, html = said(stack, "under-way"), visit(stack, "/").html
    assert "Нынешний раунд 1 Север 40:27" in under_way and "Ходы до 10 января, 22:00 (Asia/Omsk)" in under_way
    assert under_way.endswith("Будущий скоро начнётся Север — Юг Начало: 20 января, 18:00 по Москве")
    assert html.index("Нынешний") < html.index("/rules/snowball") < html.index("Прошлый")
    assert "Тайный" not in html and "Moves until 10 January" in said(stack, "under-way", "/?lang=en")
    assert "front" not in ok(stack.request("GET", "/api/matches"))["matches"][0]


def test_a_match_that_an_earlier_release_listed_has_its_score_too(stack):
    match, table = Played(stack, listed=True), stack.operator.table
    stack.drain()
    item = table.get("listed", match.id)
    table.put(item | {"body": pack({name: one for name, one in unpack(item).items() if name != "front"})})
    assert "Север 40:40" in said(stack, "under-way")


def test_a_listed_season_is_there_until_it_is_erased(stack):
    Run(stack, 2, title="Тайный")
    season = Run(stack, 2, match={"listed": True})
    assert "Зимний кубок сезон скоро начнётся" in said(stack, "under-way")
    assert f"/m/season-{season.id}/en/index.html" in visit(stack, "/?lang=en").links
    season.win(1, "Змеи")
    assert "Зимний кубок сезон окончен 🏆 Змеи" in said(stack, "finished")
    ok(stack.request("DELETE", season.api, token=stack.operator_token))
    stack.drain()
    assert "season-" not in visit(stack, "/").html


@pytest.mark.aws
def test_the_templates_parameter_names_the_site_in_titles_headers_and_feeds():
    with manual_stack(parameters={"SiteName": quote(NAME)}) as stack:
        match, season = Played(stack, title="Матч"), Run(stack, 2)
        front = stack.request("GET", "/").text
        assert f"<title>{ESCAPED}</title>" in front and f"<h1>{ESCAPED}</h1>" in front
        private = stack.request("GET", match.links["Аня"]).text
        for page in (
            private,
            match.published("index.html"),
            stack.page(f"season-{season.id}", "index.html").decode(),
        ):
            assert f" · {ESCAPED}</title>" in page and f'"site-name">{ESCAPED}<' in page
        assert f"<name>{ESCAPED}</name>" in match.published("feed.xml")


@pytest.mark.slow
def test_a_server_that_gets_another_name_shows_it_on_pages_that_were_published_before(tmp_path):
    with serve_command(tmp_path / "data", environment={"ROUNDKEEPER_NAME": " Старое   имя "}) as server:
        wanted = {"game": "snowball", "teams": teams()}
        page = ok(fetch("POST", f"{server.url}/api/matches", json=wanted, token=OPERATOR))["url"]
        while "etag" not in (published := fetch("GET", page)).headers:
            pass
        assert "· Старое имя</title>" in published.text
    with serve_command(tmp_path / "data", "--name", NAME, "--port", server.url.rpartition(":")[2]):
        assert f"· {ESCAPED}</title>" in fetch("GET", page).text
