"""A round's page checks its own dice at one tap."""

import hashlib
import json

import pytest
from playwright.sync_api import expect

from roundkeeper.words import Words
from tests.support.browser import assert_accessible, assert_fits
from tests.support.matches import Played, teams

W = Words("ru")
AWKWARD = "<b>Ёж</b> & $& 🦔"


@pytest.fixture
def match(server):
    roster = teams(size=1)
    roster[0]["players"][0]["nick"] = AWKWARD
    match = Played(server, teams=roster, rules={"hp": 100})
    match.play_round()
    match.play_round()
    return match


def test_an_honest_page_holds_and_a_tampered_one_does_not(match, page):
    report = json.loads(match.published("rounds/2.json"))
    verdict = page.locator("#dice-verdict")

    def check(tampering="", round_=2):
        page.goto(f"{match.stack.url}/m/{match.id}/rounds/{round_}.html")
        page.evaluate(tampering)
        page.click("#check-dice")
        return expect(verdict)

    check(round_=1).to_have_class("note good")
    check().to_have_text(W("page.dice_good").replace("%", str(len(report["rolls"]))))
    assert_fits(page)
    assert_accessible(page)

    row = next(index for index, roll in enumerate(report["rolls"]) if roll["key"] == f"attack:{AWKWARD}")
    wrong_face = f"document.querySelectorAll('#dice tbody tr')[{row}].cells[2].textContent += '1'"
    check(wrong_face).to_have_text(W("page.dice_bad_roll").replace("%", f"{AWKWARD}: сила броска"))

    for seed in ("ab" * 32, "", "не число"):
        check(f"seed.textContent = '{seed}'").to_have_text(W("page.dice_bad_seed"))
    # A seed with a commitment of its own is not the one that round 1's report promised.
    fitting = hashlib.sha256(bytes(32)).hexdigest()
    forged = f"seed.textContent = '{'00' * 32}'; commitment.textContent = '{fitting}'"
    check(forged).to_have_text(W("page.dice_bad_seed"))

    check("document.querySelector('#dice tbody tr').cells[1].textContent = '0'").to_have_class("note bad")
    check("void (window.fetch = () => Promise.reject(new Error()))").to_have_text(W("page.dice_unable"))


def test_the_forums_dice_are_set_apart_from_the_check(server, page):
    match = Played(server, rules={"dice": "forum"})
    page.goto(f"{match.console}/move/0")
    page.check("[value='attack:Глеб']")
    page.select_option("[name=attack_die]", "5")
    assert_fits(page)
    assert_accessible(page)
    page.click("#send")
    page.click("#sure")
    match.play_round()
    page.goto(f"{server.url}/m/{match.id}/rounds/1.html")
    page.click("#check-dice")
    expect(page.locator("#dice-verdict")).to_have_class("note good")
    expect(page.locator("#dice-verdict")).to_contain_text(W("entry.faces_unchecked"))
    expect(page.locator("#entered-faces")).to_contain_text("Аня: сила броска")
    assert_fits(page)
