"""A match's and a season's public pages follow the play."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits
from tests.support.matches import Played, ok
from tests.support.seasons import Run

expect.set_options(timeout=30_000)


def test_a_watcher_follows_a_match_from_the_front_page_to_its_end_on_the_published_file(server, visitors):
    match, page, english = Played(server, pace="chat", listed=True), visitors(), visitors()
    server.drain()
    published, asked = f"{server.url}/m/{match.id}/index.html", []
    page.goto(server.url)
    assert_accessible(page)
    assert_fits(page)
    page.click("#under-way a")
    english.goto(f"{server.url}/m/{match.id}/en/index.html")
    for one in (page, english):
        one.on("request", lambda request: asked.append(request.url))
    for _ in range(2):
        english.wait_for_event("requestfinished")
    assert {address for address in asked if "/static/" not in address} == {published}

    ok(match.post("Аня", attack="Глеб", text="Лови!"))
    for one in (page, english):
        expect(one.locator("#posts")).to_contain_text("Лови!")
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    match.close_round()
    page.context.set_offline(False)
    expect(page.locator(".status b")).to_have_text("Раунд 2")
    expect(page.locator("#latest")).to_contain_text("Раунд 1: отчёт")
    expect(english.locator(".status b")).to_have_text("Round 2")
    assert_accessible(page)
    ok(match.rule("forfeit", team="b"))
    expect(page.locator(".status")).to_contain_text("Север")
    expect(page.locator("#live")).to_have_attribute("data-pace", "none")


def test_a_seasons_page_shows_its_champion_without_a_reload(server, page):
    season = Run(server, 2, match={"pace": "chat"})
    page.goto(f"{server.url}/m/season-{season.id}/")
    season.win(1, "Змеи")
    expect(page.locator("#champion")).to_contain_text("Змеи")
