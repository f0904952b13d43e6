"""Binding the personal bot on a phone. No link to a messenger is followed: the stand-in is given it."""

import pytest
from playwright.sync_api import expect

from tests.support.bots import with_bot
from tests.support.browser import assert_accessible, assert_fits
from tests.support.matches import Played
from tests.support.stack import served


@pytest.mark.parametrize("language", ["ru", "en"])
def test_a_master_gets_a_forum_players_message_and_the_player_binds_by_it(page, language):
    with with_bot("vk", served) as vk:
        match, anya = Played(vk.stack, moves="forum"), vk.person()
        page.goto(f"{match.console}?lang={language}")
        assert_fits(page)
        page.click("#bot a[href$='#players']")
        assert_fits(page)
        assert_accessible(page)
        page.click("#players button[value='Аня']")
        page.click("button[name=sure]")
        link = next(word for word in page.input_value("#letter-1").split() if word.endswith("/bot"))

        page.goto(f"{link.removesuffix('/bot')}?lang={language}")
        page.click("#bot a")
        assert_fits(page)
        assert_accessible(page)
        greeting = anya.do(vk.opened(anya, page.get_attribute("#open-vk", "href")))[0].text
        assert {"ru": "Готово, Аня", "en": "All set, Аня"}[language] in greeting
        page.reload()
        expect(page.locator(".note.good")).to_contain_text("/stop")
        page.goto(f"{match.console}/bot")
        expect(page.locator("#players .badge")).to_have_count(1)
