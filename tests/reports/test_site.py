import gzip
import json
import re
from urllib.parse import urljoin

import pytest

from roundkeeper.games import registry
from roundkeeper.reports import assets, site
from tests.support.matches import Played, ok

PAGE_BYTES = 14 * 1024


def test_a_round_is_published_as_data(stack):
    match = Played(stack)
    promised = match.view()["commitment"]
    ok(match.post("Аня", attack="Глеб", text="Лови!"))
    match.close_round()
    report = json.loads(match.published("rounds/1.json"))
    assert report["moves"] == {"Аня": {"attack": "Глеб", "dodge": True, "text": "Лови!"}}
    assert [roll["key"] for roll in report["rolls"]] == ["attack:Аня"]
    assert report["state"] == match.view()["state"]
    assert report["commitment"] == promised
    assert report["next"]["commitment"] == match.view()["commitment"]


def test_a_round_that_is_still_open_has_no_page(stack):
    match = Played(stack)
    answer = stack.request("GET", f"/m/{match.id}/rounds/1.html")
    assert answer.status == 404
    assert "ещё не сыгран" in answer.text


def test_a_report_leads_on_to_the_next_one_or_to_the_open_round(stack):
    match = Played(stack)
    match.close_round()
    link = re.search(r'href="([^"]+)" rel="next"', match.published("rounds/1.html"))[1]
    onward = urljoin(f"/m/{match.id}/rounds/1.html", link)
    assert stack.request("GET", onward).headers["location"] == f"/m/{match.id}/index.html"
    match.close_round()
    assert stack.request("GET", onward).headers["location"] == f"/m/{match.id}/rounds/2.html"
    assert stack.request("GET", f"/m/{match.id}/rounds/3.next").status == 404


def test_the_match_page_opens_before_the_referee_has_published_it(stack):
    match = Played(stack, title="Кубок")
    assert match.published("index.html") is None
    assert "Кубок" in stack.request("GET", match.created["url"]).text


def test_the_rules_page_names_the_house_rules(stack):
    match = Played(stack, rules={"hp": 37}, language="en", pace="chat", round_minutes=1)
    stack.drain()
    assert "<b>37</b>" in match.published("rules.html")
    assert "A round lasts 1 minute<" in match.published("rules.html")


@pytest.mark.slow
@pytest.mark.parametrize("game", registry.names())
def test_pages_are_small_their_links_work_and_forum_posts_fit_windows_1251(stack, game):
    match = Played(stack, game, size=5)
    pages = {}
    while not match.stored.over:
        pages |= {link: stack.request("GET", link).text for link in match.links.values()}
        match.play_round(text="Коротко о главном: лечу, целюсь и бросаю.")
        if len(match.stored.resolved) == 3 and not match.stored.over:
            ok(match.rule("abandon"))
    stack.drain()
    texts = [name for name in site.names(match.stored) if not name.endswith(".png")]
    pages |= {f"/m/{match.id}/{name}": match.published(name) for name in texts}
    linked = set()
    for address, page in pages.items():
        assert len(gzip.compress(page.encode())) <= PAGE_BYTES, address
        linked |= {urljoin(address, link) for link in re.findall(r'(?:href|src)="([^"#]+)', page)}
        if address.endswith(".bbcode.txt"):
            page.encode("cp1251")
    for address in linked:
        answer = stack.request("GET", address)
        if address.endswith(".next"):
            answer = stack.request("GET", answer.headers["location"])
        assert answer.status == 200, address


@pytest.mark.parametrize(
    "folder", [assets.OWN, *(registry.folder(game) / "static" for game in registry.names())]
)
def test_styles_and_scripts_are_small(folder):
    assert max(len(gzip.compress(file.read_bytes())) for file in folder.iterdir()) <= PAGE_BYTES
