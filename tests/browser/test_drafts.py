"""A player's page on a poor connection, on two devices, and at the deadline."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits
from tests.support.line import Line
from tests.support.matches import Played, ok

expect.set_options(timeout=20_000)
TEXT = "[name=text]"


def choose(page, nick):
    page.check(f"[value='attack:{nick}']")


def send(page, button="#send"):
    with page.expect_navigation():
        page.click(button)


def send_in_vain(page):
    """Without JavaScript this ends on the browser's own page."""
    with page.expect_event("framenavigated"):
        page.click("#send", no_wait_after=True)
    page.wait_for_load_state()


def tap(page, *places):
    for place in places:
        page.locator(f'[data-place="{place}"] > rect').first.click()


def expect_no_draft(page):
    page.wait_for_function("() => localStorage.length === 0")
    expect(page.locator("#unsent")).to_be_hidden()


def next_round(match, page):
    match.close_round()
    page.reload()


@pytest.fixture
def match(server):
    return Played(server)


@pytest.fixture
def zlar(server):
    """Round 1. Боря is on Ж3 at height 2."""
    match = Played(server, "zlar", rules={"zlar_from": 30}, pace="chat")
    match.close_round()
    ok(match.rule("correct", players={"Боря": {"cell": "Ж3", "height": 2}}))
    return match


def test_another_target_and_back_is_no_draft(match, page):
    ok(match.post("Аня", attack="Глеб", text="Лови!"))
    page.goto(match.links["Аня"])
    choose(page, "Женя")
    expect(page.locator("#differs")).to_contain_text("пока в силе прежний ход")
    choose(page, "Глеб")
    expect(page.locator("#differs")).to_contain_text("тот же ход")
    next_round(match, page)
    expect_no_draft(page)


def test_another_cell_and_back_is_no_draft(zlar, page):
    ok(zlar.post("Боря", tacts=[{"to": "Ж2"}]))
    page.goto(zlar.links["Боря"])
    tap(page, "Ж1")
    expect(page.locator("#differs")).to_contain_text("пока в силе прежний ход")
    page.click(".undo")
    page.select_option("[name=action2]", "pass")
    tap(page, "Ж7")
    page.select_option("[name=action2]", "")
    expect(page.locator("#differs")).to_contain_text("тот же ход")
    next_round(zlar, page)
    expect_no_draft(page)


def test_a_move_whose_answer_was_lost_gets_its_receipt_even_after_the_deadline(match, page):
    line = Line(page, match.links["Аня"])
    page.goto(match.links["Аня"])
    choose(page, "Глеб")
    page.fill(TEXT, "Лови! ")
    line.cut(after_a_post=True)
    page.click("#send")
    expect(page.locator("#sending")).to_contain_text("неизвестно, дошло ли")
    expect(page.locator("#sending")).to_be_in_viewport()
    page.goto("about:blank")
    match.close_round()
    line.mend()
    page.goto(match.links["Аня"])
    expect(page.locator("#receipt")).to_contain_text("Ход принят. Бросок, цель — Глеб")
    expect_no_draft(page)
    expect(page.locator(TEXT)).to_have_value("")


def test_a_lost_request_stays_on_the_page_and_is_called_lost(match, page):
    line = Line(page, match.links["Аня"])
    page.goto(match.links["Аня"])
    choose(page, "Глеб")
    send(page)
    page.fill(TEXT, "Не дошло")
    line.cut()
    page.click("#send")
    expect(page.locator("#sending")).to_be_visible()
    expect(page.locator("#receipt")).to_have_count(0)
    line.mend()
    expect(page.locator("#sending")).to_contain_text("Не дошло до сервера")
    send(page)
    assert match.view()["moves"]["Аня"]["text"] == "Не дошло"


def test_a_free_attack_that_is_sent_again_after_a_lost_answer_counts_once(match, page):
    ok(match.rule("correct", team="a", free_attacks=2))
    line = Line(page, match.links["Аня"])
    page.goto(match.links["Аня"])
    page.check("[name=free_attack][value=Глеб]")
    for text in ("Пишу", "Пишу дальше"):
        page.fill(TEXT, text)
        line.cut(after_a_post=True)
        page.click("[value=free]")
        expect(page.locator("#sending")).to_be_visible()
    line.mend()
    expect(page.locator("#receipt")).to_contain_text("Бесплатная атака")
    expect(page.locator(TEXT)).to_have_value("Пишу дальше")
    assert len(match.view()["state"]["free_attacks"]) == 1


def test_a_winning_free_attack_is_not_called_unsent(server, page):
    match = Played(server, size=1, rules={"hp": 1, "wounded_at": 0})
    ok(match.rule("correct", team="a", free_attacks=9))
    page.goto(match.links["Аня"])
    while not match.stored.over:
        page.check("[name=free_attack]")
        page.fill("[name=free_text]", "Лови!")
        send(page, "[value=free]")
    expect(page.locator("#receipt")).to_contain_text("Бесплатная атака")
    expect_no_draft(page)


def test_sending_the_move_keeps_the_free_attack(match, page):
    ok(match.rule("correct", team="a", free_attacks=1))
    page.goto(match.links["Аня"])
    page.fill("[name=free_text]", "Лови!")
    choose(page, "Глеб")
    send(page)
    expect(page.locator("[name=free_text]")).to_have_value("Лови!")
    ok(match.post("Боря", free_attack="Глеб"))
    expect(page.locator("#unsent")).to_contain_text("Лови!")


def test_a_draft_that_missed_the_deadline_says_that_the_earlier_move_counted(match, page):
    ok(match.post("Аня", attack="Глеб"))
    page.goto(match.links["Аня"])
    choose(page, "Женя")
    page.fill(TEXT, "Передумала")
    next_round(match, page)
    expect(page.locator("#unsent")).to_contain_text("Раунд 1: засчитан ваш прежний ход. Бросок, цель — Глеб")
    expect(page.locator(TEXT)).to_have_value("Передумала")
    assert_accessible(page)
    assert_fits(page)
    send(page)
    expect_no_draft(page)


def test_an_old_draft_does_not_fill_the_form_over_a_newer_move(match, page):
    line = Line(page, match.links["Аня"])
    page.goto(match.links["Аня"])
    choose(page, "Глеб")
    page.fill(TEXT, "Старое")
    line.cut()
    page.click("#send")
    expect(page.locator("#differs")).to_contain_text("Пока неизвестно")
    ok(match.post("Аня", attack="Женя", text="Новое"))
    line.mend()
    expect(page.locator("#overtaken")).to_be_visible()
    expect(page.locator("#standing")).to_contain_text("Новое")
    page.reload()
    expect(page.locator("#unsent")).to_contain_text("Старое")
    expect(page.locator(TEXT)).to_have_value("Новое")
    page.fill(TEXT, "Третье")
    page.click("text=Вернуть в форму")
    expect(page.locator(TEXT)).to_have_value("Старое")
    expect(page.locator("[value='attack:Глеб']")).to_be_checked()
    expect(page.locator("#unsent")).to_contain_text("Третье")


def test_an_untouched_form_follows_another_device(match, page):
    page.goto(match.links["Аня"])
    ok(match.post("Аня", attack="Женя", text="Новое"))
    expect(page.locator(TEXT)).to_have_value("Новое")
    expect(page.locator("#differs")).to_contain_text("тот же ход")


def test_two_tabs_keep_a_draft_each(match, page):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(match.links["Аня"])
    page.fill(TEXT, "Первая")
    other.fill(TEXT, "Вторая")
    page.reload()
    expect(page.locator(TEXT)).to_have_value("Вторая")
    expect(page.locator("#unsent")).to_contain_text("Первая")


def test_a_draft_outlasts_a_new_link(match, page):
    page.goto(match.links["Аня"])
    page.fill(TEXT, "Пишу")
    ok(match.rule("reissue", player="Аня"))
    expect(page.locator("#kept-1")).to_have_value("Пишу")
    page.goto(match.links["Аня"])
    expect(page.locator(TEXT)).to_have_value("Пишу")


def test_without_storage_the_server_carries_the_draft_into_the_next_round(server, page):
    match = Played(server, pace="chat")
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.goto(match.links["Аня"])
    page.fill(TEXT, "Пишу")
    match.close_round()
    expect(page.locator("#missed")).to_be_visible()
    expect(page.locator(TEXT)).to_have_value("Пишу")


def test_an_unsent_note_goes_with_the_page_into_the_next_round(zlar, page):
    page.goto(zlar.links["Боря"])
    page.fill("[name=note]", "Лечу слева")
    zlar.close_round()
    expect(page.locator(".status b")).to_have_text("Раунд 2")
    expect(page.locator("[name=note]")).to_have_value("Лечу слева")
    tap(page, "Ж2")
    send(page)
    expect(page.locator("#receipt")).to_contain_text("Раунд 2")
    expect(page.locator("[name=note]")).to_have_value("Лечу слева")


def test_a_note_that_is_sent_offline_stays_in_its_box(zlar, page):
    line = Line(page, zlar.links["Боря"])
    page.goto(zlar.links["Боря"])
    page.fill("[name=note]", "Лечу слева")
    line.cut(after_a_post=True)
    page.click("#note button")
    expect(page.locator("#sending")).to_be_visible()
    expect(page.locator("[name=note]")).to_have_value("Лечу слева")
    line.mend()
    expect(page.locator("#note-list .voice")).to_have_count(1)
    expect(page.locator("[name=note]")).to_have_value("")
    expect(page.locator("#sending")).to_be_hidden()


def test_a_note_that_never_arrived_outlasts_its_round(zlar, page):
    line = Line(page, zlar.links["Боря"])
    page.goto(zlar.links["Боря"])
    page.fill("[name=note]", "Лечу слева")
    line.cut()
    page.click("#note button")
    expect(page.locator("#sending")).to_be_visible()
    zlar.close_round()
    line.mend()
    expect(page.locator(".status b")).to_have_text("Раунд 2")
    expect(page.locator("[name=note]")).to_have_value("Лечу слева")


def test_a_tapped_route_that_missed_the_deadline_is_offered_again(zlar, page):
    page.goto(zlar.links["Боря"])
    tap(page, "Ж2", "Ж1")
    next_round(zlar, page)
    expect(page.locator("#unsent")).to_contain_text("перенесён в форму")
    expect(page.get_by_text("Такт 3: нажмите, куда лететь.")).to_be_visible()
    send(page)
    assert zlar.view("Боря")["moves"]["Боря"] == {"tacts": [{"to": "Ж2"}, {"to": "Ж1"}]}


def test_a_tapped_route_that_is_no_longer_lawful_is_shown_in_words(zlar, page):
    ok(zlar.post("Боря", tacts=[{"to": "Ж4"}, {"to": "Ж5"}]))
    page.goto(zlar.links["Боря"])
    page.click('[data-tact="1"] .step')
    tap(page, "Ж2", "Ж1")
    zlar.close_round()
    for _ in range(2):
        page.reload()
        expect(page.locator("#unsent")).to_contain_text("В черновике: 1 такт — Ж2; 2 такт — Ж1")
        expect(page.locator("[name=to1]")).to_have_value("")
    page.click("text=Понятно")
    expect_no_draft(page)


def test_unconfirmed_words_that_missed_the_deadline_do_not_override_a_tapped_route(zlar, page):
    page.goto(zlar.links["Боря"])
    page.click("summary:has-text('словами')")
    page.fill("[name=typed]", "1 такт - Ж2, 2 такт - Ж1")
    send(page)
    next_round(zlar, page)
    expect(page.locator("#unsent")).to_contain_text("1 такт - Ж2, 2 такт - Ж1")
    page.click('[data-tact="1"] .step')
    tap(page, "Ж4", "Ж5")
    send(page)
    assert zlar.view("Боря")["moves"]["Боря"] == {"tacts": [{"to": "Ж4"}, {"to": "Ж5"}]}
    expect_no_draft(page)


@pytest.mark.parametrize("is_first", [True, False], ids=["a first move", "an edit"])
def test_without_javascript_back_returns_to_what_never_arrived_and_to_no_receipt(match, visitors, is_first):
    page = visitors(java_script_enabled=False)
    line = Line(page, match.links["Аня"])
    page.goto(match.links["Аня"])
    choose(page, "Глеб")
    if not is_first:
        page.fill(TEXT, "Дошло")
        send(page)
        expect(page.locator("#receipt")).to_be_visible()
    page.fill(TEXT, "Не дошло")
    line.cut()
    send_in_vain(page)
    line.mend()
    page.go_back()
    expect(page.locator(TEXT)).to_have_value("Не дошло")
    expect(page.locator("[value='attack:Глеб']")).to_be_checked()
    expect(page.locator("#receipt")).to_be_hidden()
    expect(page.locator("#standing")).to_contain_text("пока нет" if is_first else "Дошло")


@pytest.mark.parametrize("script", [True, False], ids=["with JavaScript", "without"])
def test_back_after_a_confirmation_ends_on_the_players_page(server, visitors, script):
    match = Played(server, rules={"post_limit": 10})
    page = visitors(java_script_enabled=script)
    page.goto(match.links["Аня"])
    choose(page, "Глеб")
    page.fill(TEXT, "Слишком длинно")
    send(page)
    send(page, "[name=confirmed]")
    page.go_back()
    expect(page.locator("#standing")).to_contain_text("Слишком длинно")


def test_without_javascript_back_keeps_the_target_though_others_have_gone(server, visitors):
    match = Played(server, size=3)
    ok(match.rule("correct", team="a", free_attacks=1))
    page = visitors(java_script_enabled=False)
    page.goto(match.links["Аня"])
    choose(page, "Женя")
    page.check("[name=free_attack][value=Женя]")
    page.click("nav >> text=Правила")
    ok(match.rule("correct", player="Глеб", status="frozen"))
    page.go_back(cached=False)
    expect(page.locator("[value='attack:Глеб']")).to_have_count(0)
    expect(page.locator("[name=first]:checked")).to_have_value("attack:Женя")
    expect(page.locator("[name=free_attack]:checked")).to_have_value("Женя")


def test_without_javascript_a_page_from_the_cache_says_its_time_and_can_be_checked(match, visitors):
    page = visitors(java_script_enabled=False)
    page.goto(match.links["Аня"])
    choose(page, "Глеб")
    page.fill(TEXT, "Пишу")
    page.click("nav >> text=Правила")
    match.stack.move_clock(match.stack.clock.now() + 600)
    ok(match.post("Аня", attack="Женя", text="Дошло"))
    page.go_back()
    expect(page.locator("#standing")).to_contain_text("пока нет")
    expect(page.locator("#as-of")).to_contain_text("12:00")
    send(page, "#as-of button")
    expect(page.locator("#standing")).to_contain_text("Дошло")
    expect(page.locator("#as-of")).to_contain_text("12:10")
    expect(page.locator(TEXT)).to_have_value("Пишу")
    expect(page.locator("[name=first]:checked")).to_have_value("attack:Глеб")


def test_back_from_a_refused_free_attack_leaves_the_send_button_its_own_meaning(server, page):
    match = Played(server, rules={"post_limit": 10})
    ok(match.rule("correct", team="a", free_attacks=1))
    page.goto(match.links["Аня"])
    page.fill("[name=free_text]", "Лови!")
    send(page, "[value=free]")
    expect(page.locator("#error")).to_be_visible()
    page.go_back()
    choose(page, "Глеб")
    page.fill(TEXT, "Слишком длинно")
    send(page)
    expect(page.locator("#question")).to_contain_text("цель — Глеб")
    expect(page.locator("[name=free_text]")).to_have_value("Лови!")


@pytest.mark.parametrize("has_arrived", [False, True], ids=["lost request", "lost answer"])
def test_without_javascript_reloading_the_error_page_sends_the_move_once(match, visitors, has_arrived):
    """This is the guide's advice, since Firefox empties the form on Back."""
    page = visitors(java_script_enabled=False)
    line = Line(page, match.links["Аня"])
    page.goto(match.links["Аня"])
    choose(page, "Глеб")
    page.fill(TEXT, "Пишу")
    line.cut(after_a_post=has_arrived)
    send_in_vain(page)
    line.mend()
    page.reload()
    expect(page.locator("#receipt")).to_be_visible()
    assert [entry["text"] for entry in match.view()["history"] if entry["type"] == "post"] == ["Пишу"]
