"""A cup on a phone: from the organiser's form to the title, on one link."""

import re

from playwright.sync_api import expect

from roundkeeper.links import season_at
from tests.browser.test_master import press, sound
from tests.support.matches import ok
from tests.support.seasons import Run
from tests.support.stack import at

TEAMS = {
    "a": ("Львы", "red", "Аня"),
    "b": ("Змеи", "green", "Глеб"),
    "c": ("Вороны", "blue", "Женя"),
    "d": ("Барсуки", "yellow", "Илья"),
}


def test_a_player_goes_from_the_semi_final_to_the_title_on_one_link(server, visitors):
    organiser, player = visitors(), visitors()
    organiser.goto(ok(server.request("POST", "/api/hosts", token=server.operator_token))["link"])
    organiser.locator("#new-season").click()
    organiser.get_by_label("Название сезона").fill("Кубок домов")
    organiser.get_by_role("radio", name="Кубок").check()
    organiser.locator("[name=start_day]").fill("2026-01-10")
    organiser.locator("[name=start_hour]").fill("12:30")
    for slot, (name, colour, nick) in TEAMS.items():
        organiser.locator(f"[name=name_{slot}]").fill(name)
        organiser.locator(f"details:has(> .colours [name=colour_{slot}]) > summary").click()
        organiser.locator(f"label:has([name=colour_{slot}][value={colour}])").click()
        organiser.locator(f"[name=players_{slot}]").fill(nick)
    sound(organiser)
    organiser.locator("#next").click()
    expect(organiser.locator("#schedule")).to_be_visible()
    organiser.go_back(cached=False)
    expect(organiser.locator("[name=players_d]")).to_have_value("Илья")
    organiser.locator("#next").click()
    expect(organiser.locator("#fixtures")).to_contain_text("Начало 10 января, 12:30")
    sound(organiser)
    press(organiser, "Создать сезон")
    link = re.search(r"http://\S+", organiser.locator("#letter-1").input_value())[0]
    sound(organiser)
    organiser.locator("#to-director").click()
    api = f"/api/seasons/{season_at(link)}"

    def play(number, target):
        """Nobody else comes, so the player is the last one standing."""
        server.move_clock(at(ok(server.request("GET", api))["fixtures"][number - 1]["starts_at"]))
        while not (fixture := ok(server.request("GET", api))["fixtures"][number - 1])["decided"]:
            player.goto(link)
            player.locator(f"label:has([value='attack:{target}'])").click()
            player.locator("#send").click()
            expect(player.locator("#receipt")).to_be_visible()
            server.move_clock(at(ok(server.request("GET", f"/api/matches/{fixture['match']}"))["deadline"]))

    player.goto(link)
    expect(player.locator("#next")).to_contain_text("Полуфинал")
    sound(player)
    organiser.locator("#fixtures .fixture").nth(1).click()
    sound(organiser)
    organiser.get_by_role("heading", name="Присудить победу").click()
    organiser.get_by_label("Барсуки").check()
    press(organiser, "Присудить")
    press(organiser, "Да, подтверждаю")
    expect(organiser.locator("#done")).to_be_visible()

    play(1, "Глеб")
    player.reload()
    player.get_by_role("link", name="Мой сезон").click()
    expect(player.locator("#next")).to_contain_text("Барсуки")
    play(3, "Илья")
    player.goto(link)
    expect(player.locator("#outcome")).to_contain_text("чемпион")
    player.get_by_role("link", name="Страница сезона").click()
    expect(player.locator("#champion")).to_contain_text("Львы")
    expect(player.locator("#best")).to_contain_text("Аня")
    sound(player)


def test_a_league_of_sixteen_fits_a_phone(server, page):
    league = Run(server, 16, format="league")
    league.win(1, "Львы")
    for link in (league.created["url"], league.desk, f"{league.desk}/teams/1", f"{league.desk}/settings"):
        page.goto(link)
        sound(page)
