"""Three evenings of each game from threads alone, on a phone."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.support import forum
from tests.support.browser import assert_accessible, assert_fits
from tests.support.forum import Forum, Said
from tests.threads.evening import Evening, said, time

MOST_TAPS = 5
SNOWBALL = [
    {
        "Аня": "Леплю снежок и кидаю в Глеба.",
        "Глеб": "Швыряю снежком в Борю.",
        "Женя": "Толкаю Аню под локоть.",
    },
    {"Боря": "Кидаю в Женю!", "Аня": "Закрываю собой Борю.", "Женя": "Кидаю снежок в Борю."},
    {"Глеб": "Бросаю снежок в Аню.", "Аня": "Уворачиваюсь.", "Боря": "Кидаю в Глеба."},
]
ZLAR = [
    {
        "Аня": "Выхожу на Д4, высота 2\nОписание: Метла звенит.",
        "Глеб": "Выхожу на Ж4, высота 1\nОписание: Ветер в лицо.",
    },
    {
        "Аня": "1 такт - Д5, 2 такт - Д6\nОписание: Трибуны шумят.",
        "Глеб": "1 такт - Ж3\nОписание: Солнце слепит.",
    },
    {
        "Глеб": "1 такт - Ж2, 2 такт - З2\nОписание: Облака всё ближе.",
        "Аня": "1 такт - Д7\nОписание: Какой денёк!",
    },
]


class Master:
    """Counts the taps of an evening."""

    def __init__(self, page, match):
        self.page, self.match, self.taps = page, match, 0

    def tap(self, target):
        self.taps += 1
        (
            self.page.get_by_role("button", name=target, exact=True) if isinstance(target, str) else target
        ).tap()

    def paste(self, text="", html=None):
        """With `html`, the page is really selected and copied. Pasting counts as a tap."""
        if html:
            source = self.page.context.new_page()
            source.set_content(html)
            source.keyboard.press("Control+A")
            source.keyboard.press("Control+C")
            source.close()
        else:
            self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.tap(self.page.locator("[name=paste]"))
        self.page.keyboard.press("Control+V")
        self.taps += 1

    def finish(self):
        """Glance, confirm, copy. Gives the report."""
        expect(self.page.locator("#summary")).to_have_class(re.compile("good"))
        assert_fits(self.page)
        self.tap("Внести и бросить кубики")
        button = self.page.locator(".report [data-copy]")
        self.tap(button)
        expect(button).to_have_text("Скопировано ✓")
        assert self.taps <= MOST_TAPS
        return self.page.evaluate("navigator.clipboard.readText()")


@pytest.fixture
def phone(visitors):
    return visitors(permissions=["clipboard-read", "clipboard-write"], has_touch=True)


@pytest.mark.parametrize(("game", "evenings"), [("snowball", SNOWBALL), ("zlar", ZLAR)])
def test_three_evenings_from_threads_alone(server, phone, game, evenings):
    match = Evening(server, game, size=2)
    with Forum() as site:
        for day, words in enumerate(evenings):
            match.go_to(f"{10 + day} 22:10")
            noon = time(f"{10 + day} 12:00")
            site.posts.append(Said("Мастер", noon, "Круг открыт!"))
            for hour, (nick, text) in enumerate(words.items(), 1):
                site.posts.append(
                    Said(nick, noon + timedelta(hours=hour), text, ("Мастер", "Круг открыт!"), "Лечу")
                )
            phone.goto(match.console)
            master, round_id = Master(phone, match), match.stored.current
            if day == 0:
                master.paste(forum.mybb_text(site.posts, today=noon))
            elif day == 1:
                master.paste(html=forum.phpbb_html(site.posts))
            else:
                master.paste(site.mybb)
            report = master.finish()
            log = server.operator.matches.log(match.stored, round_id)
            assert [entry.nick for entry in log if entry.standing] == list(words)
            told = match.published(f"rounds/{round_id}.html")
            assert all(text.rpartition(": ")[2] in told for text in words.values())
            assert (f"rounds/{round_id}.html" in report, "Лечу" in told) == (True, False)
        phone.goto(match.console)
        expect(phone.get_by_role("button", name="Забрать посты с форума")).to_be_visible()
    assert len(match.stored.resolved) == 3


@pytest.mark.parametrize("scripts", [True, False])
def test_doubts_are_settled_through_reloads_and_back(server, visitors, scripts):
    match, page = Evening(server, size=2), visitors(java_script_enabled=scripts)
    posts = [
        said("15:00", "Snowqueen", "Кидаю в Глеба."),
        said("19:20", "Боря", "Женя и Глеб стоят рядом. Кто-нибудь из вас получит!"),
        said("22:03", "Женя", "Кидаю в Борю!"),
    ]
    rows = page.locator(".posts > li")
    page.goto(match.console)
    page.locator("[name=paste]").fill(forum.mybb_text(posts))
    page.get_by_role("button", name="Прочитать").click()
    page.get_by_label("Snowqueen").select_option("Аня")
    if not scripts:
        page.get_by_role("button", name="Запомнить").click()
    expect(rows.nth(0)).to_contain_text("Бросок")
    if scripts:
        assert_fits(page)
        assert_accessible(page)
    rows.nth(2).get_by_role("button", name="Пропустить").click()
    expect(page.locator("#absent")).to_contain_text("Женя")
    page.reload()
    expect(rows.nth(2).locator(".badge")).to_have_text("Пропущен")
    rows.nth(1).get_by_role("link").click()
    page.get_by_role("button", name="Готово").click()
    expect(page.locator("#error")).to_be_in_viewport()
    page.locator("label:has([value='attack:Женя'])").click()
    if scripts:
        assert_fits(page)
        assert_accessible(page)
    page.get_by_role("button", name="Готово").click()
    expect(rows.nth(1)).to_be_in_viewport()
    page.get_by_role("button", name="Только внести").click()
    expect(page.locator("#done")).to_have_text("Внесено постов: 2.")
    if scripts:
        page.evaluate("history.back()")
        expect(page.locator("#done")).to_have_count(0)
        expect(rows.nth(1).locator(".badge")).to_have_text("Внесён")
    assert [(nick, move["attack"]) for nick, move in match.posts] == [("Аня", "Глеб"), ("Боря", "Женя")]


def test_a_zlar_row_is_changed_on_the_map(server, page):
    match = Evening(server, "zlar")
    page.goto(match.console)
    page.locator("[name=paste]").fill(forum.mybb_text([said("15:00", "Глеб", "Выхожу на Ж4, высота 1")]))
    page.get_by_role("button", name="Прочитать").click()
    page.get_by_role("link", name="Изменить").click()
    expect(page.locator(".editor .pad svg").first).to_be_visible()
    assert_fits(page)
    page.locator(".editor [name=to0]").select_option("Ж5", force=True)
    page.get_by_role("button", name="Готово").click()
    page.get_by_role("button", name="Только внести").click()
    expect(page.locator("#done")).to_be_visible()
    assert match.posts == [("Глеб", {"enter": {"cell": "Ж5", "height": 1}})]
