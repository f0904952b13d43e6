"""An organiser with a phone sets a match up for later, with slips on the way, and the operator sees it."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_master import press, sound
from tests.support.matches import Played, ok
from tests.support.stack import at

TYPED = {
    "title": "Зимний кубок",
    "name_a": "Пингвины",
    "players_a": "1. Аня (также: Анюта)\n2.Боря",
    "players_b": "Моржи\n- Глеб\n- Женя",
    "start_day": "2026-01-11",
    "start_hour": "12:00",
    "hour": "21:30",
    "wait_minutes": "45",
}


def fill_in(page):
    page.get_by_label("Начать в назначенное время").check()
    page.locator("#more summary").click()
    for name, value in TYPED.items():
        page.locator(f"[name={name}]").fill(value)
    press(page, "Дальше: проверить составы")
    expect(page.locator("#settings")).to_contain_text("21:30")


def assert_kept(page):
    for name, value in TYPED.items():
        expect(page.locator(f"[name={name}]")).to_have_value(value)


def organisers_link(server):
    return ok(server.request("POST", "/api/hosts", json={"name": "Ольга"}, token=server.operator_token))[
        "link"
    ]


@pytest.mark.parametrize("scripts", [True, False])
def test_back_keeps_the_form_and_enter_creates_nothing(server, visitors, scripts):
    page = visitors(java_script_enabled=scripts)
    page.goto(organisers_link(server))
    fill_in(page)
    page.go_back(cached=False)
    assert_kept(page)
    press(page, "Дальше: проверить составы")
    page.locator("[name=nick-a1]").press("Enter")
    page.locator("[name=nick-a1]").fill("Анна")
    press(page, "Назад к настройкам")
    expect(page.locator("[name=players_a]")).to_have_value("1. Анна (также: Анюта)\n2. Боря")
    assert not server.operator.overview.under_way()
    if scripts:
        page.locator("[name=hour]").fill("20:00")
        press(page, "Дальше: проверить составы")
        expect(page.locator("#settings")).to_contain_text("20:00")
        page.go_back()
        expect(page.locator("[name=hour]")).to_have_value("20:00")
        expect(page.locator("[name=players_a]")).to_have_value("1. Анна (также: Анюта)\n2. Боря")


def test_a_teams_frame_takes_the_colour_that_is_chosen(server, visitors):
    page = visitors(java_script_enabled=False)
    page.goto(organisers_link(server))
    side = page.locator(".side.team-b")
    side.locator("summary").click()
    side.locator("[value=green]").check()
    expect(side).to_have_css("border-left-color", "rgb(23, 112, 47)")


def test_a_match_is_set_for_later_and_begins_on_the_players_open_page(server, visitors):
    page, player, link = visitors(), visitors(), organisers_link(server)
    page.goto(link)
    fill_in(page)
    expect(page.locator("#unsure-b")).to_contain_text("Моржи")
    sound(page)
    press(page, "Создать матч")
    player.goto(page.locator("#letter-2").input_value().splitlines()[2])
    expect(player.locator(".status")).to_contain_text("через")
    sound(player)
    page.get_by_role("link", name="Открыть пульт").click()
    sound(page)
    page.get_by_role("link", name="Перенести начало").click()
    page.locator("#move_start [name=hour]").fill("18:00")
    sound(page)
    press(page, "Назначить начало")
    expect(player.locator(".status")).to_contain_text("18:00", timeout=30_000)
    server.move_clock(at("2026-01-11T15:00:00Z"))
    expect(player.locator("#move")).to_be_visible(timeout=30_000)

    page.goto(link)
    expect(page.locator("[name=title]")).to_have_value("")
    expect(page.locator("#overview")).to_contain_text("Зимний кубок")
    sound(page)
    ok(Played(server, "zlar", title="На паузе").rule("pause"))
    page.goto(f"{server.url}/new")
    page.get_by_label("Токен оператора").fill(server.operator_token)
    press(page, "Матчи и организаторы")
    expect(page.locator("#pressing")).to_contain_text("На паузе")
    expect(page.locator("#under_way")).to_contain_text("организатор: Ольга")
    sound(page)
