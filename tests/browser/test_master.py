"""A master with a phone, from an empty stack to the finished match's forum report."""

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, assert_fits
from tests.support.matches import Played, ok
from tests.support.stack import EVENING, at


def sound(page):
    """Folded forms are opened, since axe skips what is hidden."""
    page.evaluate(
        "document.querySelectorAll('details:not([open])').forEach(d => d.open = d.dataset.was = true)"
    )
    assert_fits(page)
    assert_accessible(page)
    page.evaluate("for (const one of document.querySelectorAll('details[data-was]')) one.open = false")


def unfold(page, title):
    page.get_by_role("heading", name=title, exact=True).click()
    return page.locator("details[open]", has=page.get_by_role("heading", name=title, exact=True))


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def open_section(page, name):
    page.get_by_role("link", name="Пульт", exact=True).click()
    page.locator(".menu").get_by_role("link", name=name).first.click()
    expect(page.locator("h1")).to_contain_text(name)


def copied(card, index=0):
    card.locator("[data-copy]").nth(index).click()
    expect(card.locator("[data-copy]").nth(index)).to_have_text("Скопировано ✓")
    return card.page.evaluate("navigator.clipboard.readText()")


def throw(player, link, target, text):
    player.goto(link)
    player.locator(f"label:has([value='attack:{target}'])").click()
    player.locator("[name=text]").fill(text)
    player.locator("#send").click()
    expect(player.locator("#receipt")).to_be_visible()


def test_a_master_runs_a_match_from_a_phone(server, visitors):
    page = visitors(permissions=["clipboard-read", "clipboard-write"], has_touch=True)
    player = visitors(java_script_enabled=False)

    # The operator lets the master create matches.
    page.goto(server.url)
    page.get_by_role("link", name="Создать матч").click()
    page.get_by_label("Токен оператора").fill(server.operator_token)
    sound(page)
    press(page, "Матчи и организаторы")
    page.get_by_label("Для кого").fill("Ольга")
    press(page, "Выдать ссылку")
    host_link = copied(page.locator(".letter")).splitlines()[1]
    sound(page)

    page.goto(host_link)
    page.get_by_role("radio", name="Снежки").check()
    page.get_by_label("Название матча").fill("Зимний кубок")
    page.get_by_label("Сначала набор").check()
    sound(page)
    press(page, "Дальше: проверить составы")
    sound(page)
    press(page, "Создать матч")
    invitation, call = (copied(page.locator(".invitation"), index) for index in (0, 1))
    assert f"[url={invitation}]" in call
    sound(page)

    links = {}
    for nick in ("Аня", "Глеб", "Фея"):
        player.goto(invitation)
        player.get_by_label("Ваш ник").fill(nick)
        press(player, "Записаться")
        expect(player.get_by_text("Вы в списке")).to_be_visible()
        links[nick] = player.url

    page.get_by_role("link", name="Открыть пульт").click()
    page.get_by_role("group", name="Аня").get_by_label("Север").check()
    page.get_by_role("group", name="Глеб").get_by_label("Юг").check()
    expect(page.locator("#tally")).to_have_text("Север: 1 · Юг: 1 · Запас: 1")
    sound(page)
    press(page, "Начать матч")
    expect(page.locator("#question")).to_contain_text("Юг: Глеб")
    sound(page)
    press(page, "Да, подтверждаю")
    expect(page.locator("#moves")).to_contain_text("Ходов: 0 из 2")
    throw(player, links["Аня"], "Глеб", "Леплю и бросаю.")
    expect(page.locator("#moves")).to_contain_text("Ходов: 1 из 2", timeout=30_000)
    sound(page)

    # A pause over the deadline costs nobody a round.
    open_section(page, "Время")
    sound(page)
    pause = unfold(page, "Пауза")
    pause.get_by_label("Причина").fill("Форум лежит")
    press(pause, "Поставить на паузу")
    expect(page.locator("#done")).to_have_text("Матч на паузе.")
    server.move_clock(at(EVENING) + 3600)
    page.get_by_role("link", name="Пульт", exact=True).click()
    press(page, "Продолжить матч")
    page.locator("#sure").click()
    expect(page.locator(".status")).to_contain_text("Раунд 1 до 11 января, 22:00")

    open_section(page, "Игроки")
    sound(page)
    change = unfold(page, "Замена")
    change.get_by_label("Кто уходит").select_option("Глеб")
    change.get_by_label("Кто выходит из запаса").select_option("Фея")
    press(change, "Заменить")
    press(page, "Да, подтверждаю")
    message = copied(page.locator(".letter"))
    assert player.goto(links["Глеб"]).status == 401
    throw(player, message.splitlines()[2], "Аня", "Грубое слово!")

    open_section(page, "Судейство")
    sound(page)
    correction = unfold(page, "Поправить игрока")
    correction.get_by_label("Игрок", exact=False).first.select_option("Фея")
    correction.locator("[name=hp]").fill("1")
    correction.get_by_label("Причина").fill("Опоздание")
    press(correction, "Внести поправку")
    press(page, "Да, подтверждаю")
    expect(page.locator("#done")).to_be_visible()

    open_section(page, "Тексты")
    sound(page)
    page.locator("#descriptions li", has_text="Фея").get_by_role("link").click()
    page.get_by_role("textbox", name="Описание хода").fill("Вежливое слово!")
    sound(page)
    press(page, "Сохранить описание")
    expect(page.locator("#descriptions")).to_contain_text("исправлено мастером")

    # At 22:00 the master does nothing. Фея posts no more, so is hit or freezes within four rounds.
    state = f"/api/matches/{links['Аня'].split('/')[-2]}"
    for _ in range(4):
        server.move_clock(at(ok(server.request("GET", state))["deadline"]))
        if (view := ok(server.request("GET", state)))["status"] == "finished":
            break
        throw(player, links["Аня"], "Фея", "Ещё снежок.")
    assert view["state"]["result"] == "a"

    open_section(page, "Для форума")
    assert "Побеждает команда «Север»!" in copied(page.locator(".summary"))
    assert "Побеждает команда «Север»!" in copied(page.locator(".report"))
    sound(page)
    page.locator(".rounds").get_by_role("link", name="1", exact=True).click()
    report = copied(page.locator(".report"))
    for told in ("Зимний кубок — Раунд 1", "Форум лежит", "Глеб уходит, Фея", "Опоздание", "Вежливое слово!"):
        assert told in report
    assert "Грубое" not in report


def test_the_other_pages_are_accessible(server, visitors):
    played, page = Played(server, "zlar", signup=True, preset="goals"), visitors(color_scheme="dark")

    def look(*links):
        for link in links:
            page.goto(f"{link}?lang=en")
            sound(page)

    look(played.created["invitation"]["link"], played.console)
    ok(played.rule("start"))
    played.close_round()
    look(*(played.console + path for path in ("/move", "/move/1", "/game", "/links", "/end")))
    press(unfold(page, "Erase the match"), "Erase the match")
    press(page, "Yes, go ahead")
    expect(page.locator("h1")).to_contain_text("The match is erased")
    sound(page)
