"""The map in Chromium, in the positions that are hardest to draw. No server takes part."""

import re

import pytest
from playwright.sync_api import expect

from tests.games.zlar.worst_positions import pages, show
from tests.support.browser import DESKTOP, PHONE, assert_accessible, assert_fits


@pytest.fixture(scope="module")
def mains():
    return pages()


def box(page, selector):
    return page.locator(f"{selector} >> visible=true").bounding_box()


@pytest.mark.parametrize(("viewport", "scheme", "cell_px"), [(PHONE, "light", 36), (DESKTOP, "dark", 46)])
def test_one_map_with_large_cells(mains, visitors, viewport, scheme, cell_px):
    page = visitors(viewport=viewport, color_scheme=scheme, reduced_motion="reduce")
    for name, main in mains.items():
        show(page, main)
        expect(page.locator(".zlar-map:visible")).to_have_count(1)
        scale = "(grass) => Math.hypot(grass.getScreenCTM().a, grass.getScreenCTM().b)"
        assert round(40 * page.locator(".zlar-map:visible .grass").evaluate(scale), 1) >= cell_px, name
        frame = page.locator(".zlar-frame:visible")
        assert frame.evaluate("(one) => one.scrollWidth > one.clientWidth") == (
            name == "largest" and viewport == PHONE
        )
        assert_fits(page)
        if name in ("crowded", "largest", "report"):
            assert_accessible(page)


@pytest.mark.parametrize(
    ("viewport", "north", "east"), [(PHONE, (-1, 0), (0, -1)), (DESKTOP, (0, -1), (1, 0))]
)
def test_the_compass_and_the_arrow_keys_agree_with_the_picture(mains, visitors, viewport, north, east):
    page = visitors(viewport=viewport)
    show(page, mains["crowded"])
    keys = {(-1, 0): "ArrowLeft", (0, -1): "ArrowUp", (1, 0): "ArrowRight"}
    for word, way, cell in (("север", north, "Ж3"), ("восток", east, "З4")):
        start = box(page, '[data-place="Ж4"] > rect')
        for there in (
            box(page, f":is(.compass, .zlar-ways b):has-text('{word}')"),
            box(page, f'[data-place="{cell}"] > rect'),
        ):
            assert (there["x"] - start["x"]) * way[0] + (there["y"] - start["y"]) * way[1] > 30
        page.press(".pad", keys[way])
        expect(page.locator('[name="to1"]')).to_have_value(cell)
        page.press(".pad", "Backspace")


def test_a_tap_or_focus_names_a_piece_without_javascript(mains, visitors):
    page = visitors(java_script_enabled=False, has_touch=True)
    show(page, mains["crowded"])
    tip = page.locator(".tips > :visible")
    expect(tip).to_have_count(0)
    page.focus('[data-cell="Л5"]')
    expect(tip).to_have_text("Дрозд — защитник, Небо. Л5, высота 2.")
    page.tap('[data-cell="Ж5"]')
    expect(tip.locator("p")).to_have_text(
        ["Грач — защитник, Небо. Ж5, высота 3, несёт фирт.", "Рысь — нападающий, Лес. Ж5, высота 1."]
    )
    expect(tip).to_be_in_viewport(ratio=1)
    expect(page.locator(".crowd span")).to_have_text(["Гриф", re.compile(r"^Барс\s*← ВЫ$"), "блур", "Орёл"])


def test_a_ball_is_foretold_until_the_route_takes_it(mains, page):
    show(page, mains["crowded"])
    expect(page.locator(".coming .blur")).to_have_count(1)
    page.click('[data-place="Ж3"] > rect')
    expect(page.locator(".coming .blur")).to_have_count(1)
    page.click(".undo")
    page.click('[data-place="З4"] > rect')
    expect(page.locator(".coming")).to_have_count(0)


def test_a_route_is_redrawn_from_the_fields_alone(mains, page):
    show(page, mains["crowded"])
    page.evaluate("""() => {
      const form = document.forms[0];
      for (const [name, value] of Object.entries({ to1: "З4", height1: 3, height2: 2, action2: "pass" })) {
        form.elements[name].value = value;
      }
      form.dispatchEvent(new Event("input"));
    }""")
    expect(page.locator(".stop")).to_have_text("1·2")
    expect(page.locator('[name="height2"]:checked')).to_have_value("2")
    expect(page.locator(".prompt")).to_contain_text("Такт 2: нажмите, в какую сторону пас.")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_report_plays_by_itself_unless_motion_is_unwanted(mains, visitors, motion):
    page = visitors(reduced_motion=motion)
    page.clock.install()
    show(page, mains["report"])
    play, act = page.locator(".play"), page.locator(".act:visible h3")
    if motion == "reduce":
        page.clock.run_for(30_000)
        expect(act).to_contain_text("Такт 1")
        play.click()
        assert page.evaluate("document.getAnimations().length") == 0
    expect(play).to_have_attribute("aria-pressed", "true")
    page.clock.run_for(30_000)
    expect(play).to_have_attribute("aria-pressed", "false")
    expect(page.locator("[name=act]").last).to_be_checked()
    play.click()
    page.click("label:text-is('Такт 2')")
    page.clock.run_for(30_000)
    expect(act).to_contain_text("Такт 2")
    expect(page.locator(".zlar-map .at:visible")).to_have_class("at at3")


def test_pieces_glide_each_time_their_tact_is_shown_and_hidden_ones_take_no_focus(mains, page):
    show(page, mains["report"])
    page.click("label:text-is('Такт 1')")
    glides_from = """(id) => {
      document.getAnimations().forEach((animation) => animation.finish());
      document.getElementById(id).click();
      const piece = document.querySelector(".at2 [data-at=Д2] .piece");
      const { e, f } = new DOMMatrix(getComputedStyle(piece).transform);
      return [e, f];
    }"""
    assert [page.evaluate(glides_from, act) for act in ("act1", "act2")] == [[0, 0], [-40, 0]]
    page.focus(".play")
    page.keyboard.press("Shift+Tab")
    expect(page.locator(".at2 [data-cell]:focus")).to_have_count(1)
