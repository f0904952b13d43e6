"""A master sets a match to follow its forum, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits
from tests.support.live_forum import CLOSED, LOGIN, PASSWORD, LiveForum
from tests.support.matches import Played


@pytest.mark.parametrize("language", ["ru", "en"])
def test_a_master_names_the_topics_mends_a_wrong_password_and_sees_what_was_read(server, page, language):
    match = Played(server, "zlar", moves="forum")
    with LiveForum(server.clock) as forum:
        forum.closed.remove(CLOSED["b"])
        page.goto(f"{match.console}?lang={language}")
        page.click("#following a")
        for number, topic in enumerate(forum.topics(closed=True), 1):
            page.fill(f"[name=url-{number}]", topic["url"])
        page.fill("[name=login]", LOGIN)
        page.fill("[name=password]", "wrong")
        page.click("#follow > button")
        expect(page.locator("#refused")).to_contain_text(LOGIN)
        expect(page.locator("#topic-3 .note.warn")).to_be_visible()
        page.click("#more summary")
        assert_fits(page)
        assert_accessible(page)
        page.fill("[name=password]", PASSWORD)
        page.click("#follow > button")
        expect(page.locator("#readings .note.bad")).to_have_count(0)
        page.goto(f"{match.console}?lang={language}")
        expect(page.locator("#warnings a")).to_have_count(1)
        assert_fits(page)
        assert_accessible(page)
    assert forum.failed_logins == 1
