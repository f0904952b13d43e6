"""Zlar in Chromium at a phone's width: tapping, keys, typing, plain fields, a penalty shot, a whole match."""

import gzip

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, assert_accessible, assert_fits
from tests.support.matches import Played, ok
from tests.support.stack import fetch

expect.set_options(timeout=20_000)


@pytest.fixture
def match(server, request):
    """Round 2, no zlar. Боря is on Ж3 and may dash east; the blur lies on И3, the firt is far away."""
    match = Played(server, "zlar", rules={"zlar_from": 30}, **getattr(request, "param", {}))
    ok(match.rule("drop", heading="N"))
    match.close_round()
    idle = {"catch": False}
    for nick in match.tokens:
        ok(match.post(nick, tacts=[idle, idle, idle | ({"to": "Д3"} if nick == "Боря" else {})]))
    match.close_round()
    players = {"Боря": {"cell": "Ж3"}, "Вика": {"cell": "Ж4"}, "Женя": {"cell": "М8"}}
    ok(match.rule("correct", players=players, blur={"cell": "И3", "height": 2}))
    return match


def tap(page, *places):
    for place in places:
        page.locator(f'[data-place="{place}"] > rect').first.click()


def lit(page):
    return {place.get_attribute("data-place") for place in page.locator("[data-place]").all()}


def notes(page, tact):
    return page.locator(f'[data-tact="{tact}"] .notes')


def send(page):
    page.click("#send")
    expect(page.locator("#receipt")).to_be_visible()


def standing(match, nick):
    return match.view(nick)["moves"].get(nick)


def test_a_dash_a_catch_and_a_shot_by_tapping(match, page):
    page.goto(match.links["Боря"])
    expect(page.locator(".zlar-map:visible")).to_have_count(1)
    assert lit(page) == {"Ж3", "Ж2", "Ж4", "Е3", "З3", "И3"}
    tap(page, "И3")
    expect(notes(page, 1)).to_have_text("Здесь будет блур, высота 2. Шанс поймать — 100%.")
    expect(page.locator('[data-place="К3"]')).to_contain_text("80%")
    expect(page.locator('[data-place="К4"]')).to_contain_text("35%")
    tap(page, "К3")
    expect(notes(page, 2)).to_contain_text("Шанс попасть в К3 — 80%")
    tap(page, "Л3")
    expect(notes(page, 3)).to_contain_text("Л3 — штрафная зона")
    assert_accessible(page)
    assert_fits(page)
    page.click(".undo")
    tap(page, "И2")
    page.check('[name="height2"][value="3"]')
    send(page)
    assert standing(match, "Боря") == {"tacts": [{"to": "И3"}, {"height": 3, "shoot": "К3"}, {"to": "И2"}]}

    match.close_round()
    page.goto(f"{match.stack.url}/m/{match.id}/rounds/2.html")
    expect(page.locator(".zlar-map:visible")).to_have_count(2)
    page.click("label:text-is('Такт 1')")
    expect(page.locator(".act:visible")).to_contain_text("Боря ловит блур на И3 (шанс 100%).")
    page.click("label:text-is('Такт 2')")
    expect(page.locator(".act:visible")).to_contain_text("(расстояние 3, шанс 80%, выпало ")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".act:visible h3")).to_contain_text("Такт 3")
    assert_accessible(page)
    assert_fits(page)


def test_a_change_mends_the_tacts_after_it_and_a_draft_survives_a_reload(match, page):
    page.goto(match.links["Боря"])
    tap(page, "Ж2", "Ж1", "З1")
    page.click('[data-tact="1"] .step')
    tap(page, "И3")
    expect(page.locator('[name="to2"]')).to_have_value("")
    page.select_option('[name="action2"]', "pass")
    assert {"И1", "А3"} <= lit(page) and not {"И3", "З2"} & lit(page)
    tap(page, "И7")
    page.select_option('[name="speed2"]', "2")
    page.reload()
    expect(page.get_by_text("Такт 3: нажмите, куда лететь.")).to_be_visible()
    send(page)
    assert standing(match, "Боря") == {"tacts": [{"to": "И3"}, {"pass": {"toward": "И7", "speed": 2}}]}

    ok(match.rule("correct", players={"Боря": {"cell": "В8"}}))
    expect(page.locator("#alerts")).to_contain_text("прежний ход больше не действует")
    page.click('[data-tact="1"] .step')
    tap(page, "В7")
    send(page)
    assert standing(match, "Боря")["tacts"][0] == {"to": "В7"}


def test_a_teammates_route_arrives_without_a_reload_and_is_warned_of(match, visitors):
    page, rival = visitors(), visitors()
    page.goto(match.links["Боря"])
    tap(page, "Ж2")
    ok(match.post("Вика", tacts=[{"to": "Ж3"}, {"to": "Ж2"}, {"to": "Ж1"}], text="Обхожу сверху."))
    expect(notes(page, 2)).to_contain_text("на той же высоте будет Вика")
    expect(page.locator(".pad .route")).to_have_count(1)
    expect(page.locator("#posts")).to_contain_text("Обхожу сверху.")
    page.click("#send")
    expect(page.locator("#question")).to_contain_text("Такт 2: на Ж2 на той же высоте будет Вика")
    assert standing(match, "Боря") is None
    page.click('[name="confirmed"]')
    expect(page.locator("#receipt")).to_contain_text("1 такт — Ж2")
    rival.goto(match.links["Женя"])
    assert rival.locator(".route, .planned").count() == 0
    assert "Обхожу" not in rival.content()


def test_the_planner_follows_a_correction_of_height(match, visitors):
    page, plain = visitors(), visitors(java_script_enabled=False)
    page.goto(match.links["Боря"])
    plain.goto(match.links["Вика"])
    tap(page, "Ж2")
    ok(
        match.rule(
            "correct", players={"Боря": {"cell": "Ж3", "height": 3}, "Вика": {"cell": "Ж4", "height": 1}}
        )
    )
    for _ in ("as the page is refreshed", "from the draft"):
        for tact in (1, 2, 3):
            expect(page.locator(f'[name="height{tact}"]:checked')).to_have_value("3")
        expect(page.locator('[name="height1"][value="1"]')).to_be_disabled()
        page.reload()
    send(page)
    assert standing(match, "Боря") == {"tacts": [{"to": "Ж2"}]}
    plain.select_option('[name="to1"]', "Ж5")
    send(plain)
    assert standing(match, "Вика") == {"tacts": [{"to": "Ж5"}]}


def test_a_teammates_pass_is_foreseen_and_can_be_shot(match, page):
    ok(match.rule("correct", blur={"cell": "Ж4", "height": 2}))
    page.goto(match.links["Боря"])
    tap(page, "Ж3", "Ж3")
    assert "К3" not in lit(page)
    ok(match.post("Вика", tacts=[{}, {"pass": {"toward": "Ж1"}}]))
    expect(notes(page, 2)).to_have_text("Сюда пасует Вика. Здесь будет блур, высота 2. Шанс поймать — 100%.")
    tap(page, "К3")
    expect(notes(page, 3)).to_have_text("Шанс попасть в К3 — 50%. Защитник у кольца ещё может поймать мяч.")


def test_entering_and_flying_by_keyboard(match, visitors):
    ok(match.rule("correct", players={"Даня": {"returns": 2}}))
    page = visitors(viewport=DESKTOP, color_scheme="dark")
    page.goto(match.links["Даня"] + "?lang=en")
    page.focus(".pad")
    for key in ["ArrowLeft", "ArrowLeft", "1", "Enter", "ArrowUp", "ArrowUp", "Backspace", "Space", "2"]:
        page.keyboard.press(key)
    page.keyboard.press("ArrowRight")
    expect(page.get_by_text("The route is ready")).to_be_visible()
    assert_accessible(page)
    page.focus("#send")
    page.keyboard.press("Enter")
    expect(page.locator("#receipt")).to_be_visible()
    tacts = [{"to": "Б4"}, {"height": 2}, {"to": "В4"}]
    assert standing(match, "Даня") == {"enter": {"cell": "Б5", "height": 1}, "tacts": tacts}


def type_move(page, words):
    if not page.is_visible('[name="typed"]'):
        page.click("text=Написать ход словами")
    page.fill('[name="typed"]', words)
    page.click("#send")


def test_a_typed_move_is_shown_before_it_counts(match, page):
    page.goto(match.links["Боря"])
    type_move(page, "Лечу куда-нибудь")
    expect(page.locator("#error")).to_contain_text("куда-нибудь")
    expect(page.locator('[name="typed"]')).to_have_value("Лечу куда-нибудь")
    type_move(page, "1 такт - И3, 2 такт - бью в К3 на 3 высоте\n\nБоря мчится к кольцам.")
    expect(page.locator("#question")).to_contain_text("1 такт — И3; 2 такт — высота 3, бросок в К3")
    expect(page.locator('.stop[data-tacts="1 2"]')).to_be_visible()
    assert standing(match, "Боря") is None
    assert_accessible(page)
    page.click('[name="confirmed"]')
    expect(page.locator("#receipt")).to_be_visible()
    expect(page.locator('[name="action2"]')).to_have_value("shoot:К3")
    expect(page.locator('[name="typed"]')).to_have_value("")
    assert standing(match, "Боря")["text"] == "Боря мчится к кольцам."


@pytest.mark.parametrize(
    ("words", "marked", "place", "tacts"),
    [
        ("1) З3 2) З2 или И3 3) И2", "З2 или И3", "З2", [{"to": "З3"}, {"to": "З2"}, {"to": "И2"}]),
        ("1) влево 2) вверх", "вверх", "З2", [{"to": "Ж2"}, {"to": "З2"}]),
        ("1) И3 2) бью в кольцо", "бью в кольцо", "К3", [{"to": "И3"}, {"shoot": "К3"}]),
    ],
    ids=["a cell", "up on the map", "a ring"],
)
def test_a_doubtful_typed_move_is_mended_by_one_tap(match, page, words, marked, place, tacts):
    page.goto(match.links["Боря"])
    type_move(page, words)
    expect(page.locator("#reading mark")).to_have_text(marked)
    expect(page.locator(".stop.doubted")).to_contain_text("2?")
    expect(page.locator("#reading")).to_be_in_viewport()
    assert standing(match, "Боря") is None
    assert_accessible(page)
    assert_fits(page)
    tap(page, place)
    expect(page.locator(".doubted")).to_have_count(0)
    page.click("#agree")
    expect(page.locator("#receipt")).to_be_visible()
    assert standing(match, "Боря") == {"tacts": tacts}


@pytest.mark.parametrize(
    ("screen", "cell", "button"),
    [
        ({}, "Ж2", '[name="confirmed"]'),
        ({"viewport": DESKTOP}, "Е3", '[name="confirmed"]'),
        ({"java_script_enabled": False}, "Е3", "#agree"),
    ],
    ids=["phone", "desktop", "no script, so doubtful"],
)
def test_left_is_where_the_player_sees_it_and_is_confirmed_by_the_map(match, visitors, screen, cell, button):
    page = visitors(**screen)
    page.goto(match.links["Боря"])
    type_move(page, "1) лечу влево")
    expect(page.locator("#reading" if button == "#agree" else "#question")).to_be_in_viewport()
    if button != "#agree":
        expect(page.locator(".zlar-map:visible")).to_be_in_viewport(ratio=0.7)
    drawn, confirm = (page.locator(one).bounding_box() for one in (".zlar-map:visible", button))
    assert 0 < confirm["y"] - drawn["y"] - drawn["height"] < 200
    page.click(button)
    expect(page.locator("#receipt")).to_be_visible()
    assert standing(match, "Боря") == {"tacts": [{"to": cell}]}


def test_a_tap_after_a_sure_reading_withdraws_the_question_and_leaves_a_button_by_the_map(match, page):
    page.goto(match.links["Боря"])
    type_move(page, "1) Ж2")
    expect(page.locator("#question")).to_be_visible()
    tap(page, "Ж1")
    expect(page.locator("#question")).to_have_count(0)
    page.click("#agree")
    expect(page.locator("#receipt")).to_be_visible()
    assert standing(match, "Боря") == {"tacts": [{"to": "Ж2"}, {"to": "Ж1"}]}


def test_plain_fields_without_javascript(match, visitors):
    page = visitors(java_script_enabled=False)
    page.goto(match.links["Боря"])
    page.select_option('[name="to1"]', "И3")
    page.select_option('[name="action2"]', "pass")
    page.select_option('[name="toward2"]', "Ж5")
    page.click("#send")
    expect(page.locator("#error")).to_contain_text("Такт 2: пас идёт только по прямой")
    page.select_option('[name="toward2"]', "И5")
    send(page)
    assert standing(match, "Боря") == {"tacts": [{"to": "И3"}, {"pass": {"toward": "И5"}}]}
    match.close_round()
    page.goto(f"{match.stack.url}/m/{match.id}/rounds/2.html")
    page.click("label:text-is('Такт 2')")
    expect(page.locator(".act:visible")).to_contain_text("Боря пасует блур с И3 в сторону И5")


@pytest.mark.parametrize("match", [{"pace": "chat"}], indirect=True)
def test_a_report_on_ones_own_page_shows_oneself_and_the_holder_and_keeps_its_buttons_still(match, page):
    places = {"Даня": ("Ж2", 1), "Ева": ("Ж1", 3), "Вика": ("Ж4", 1), "Глеб": ("Ж4", 3)}
    players = {nick: {"cell": cell, "height": height} for nick, (cell, height) in places.items()}
    ok(match.rule("correct", players=players, blur={"cell": "Ж4", "height": 1}))
    ok(match.post("Боря", tacts=[{}, {"to": "Ж2"}, {"to": "Ж3"}]))
    ok(match.post("Ева", tacts=[{}, {"to": "Ж2"}, {"to": "Ж1"}]))
    match.close_round()
    page.goto(match.links["Боря"])
    page.emulate_media(reduced_motion="reduce")
    page.click("#last > summary")
    tops = set()
    for tact in (3, 2, 1):
        page.click(f"label:text-is('Такт {tact}')")
        tops.add(
            page.evaluate("document.querySelector('#last .steps').getBoundingClientRect().top + scrollY")
        )
        expect(page.locator("#last .crowd:visible")).to_have_count(int(tact == 2))
    assert len(tops) == 1
    expect(page.locator("#last .at2 .piece.mine")).to_have_text("ВЫ")
    expect(page.locator("#last .zlar-key")).to_contain_text("блур фирт")
    holder = page.locator('#last .at2 [data-at="Ж4"] .piece:has(.ball)')
    ball, token = (holder.locator(part).bounding_box() for part in (".ball", ".token"))
    assert token["y"] <= ball["y"] and ball["y"] + ball["height"] <= token["y"] + token["height"]


def test_a_penalty_shot(match, page):
    ok(match.rule("correct", players={"Кира": {"cell": "Ж4"}}))
    match.close_round()
    ok(match.post("Боря", tacts=[{"to": "Ж2"}]))
    page.goto(f"{match.console}/game")
    form = page.locator('details[id^="penalty-"]').first
    form.locator("summary").click()
    form.locator('[name="team"]').select_option("a")
    form.locator("button").click()
    page.click("#sure")
    expect(page.locator("#done")).to_be_visible()

    page.goto(match.links["Аня"])
    page.select_option('[name="choose"]', "Вика")
    send(page)
    for nick, ring in (("Вика", "К4"), ("Илья", "К3")):
        page.goto(match.links[nick])
        page.check(f'[name="ring"][value="{ring}"]')
        page.check('[name="height"][value="3"]')
        assert_accessible(page)
        send(page)

    match.stack.drain()
    page.goto(f"{match.stack.url}/m/{match.id}/rounds/3-penalty-1.html")
    expect(page.locator(".act")).to_contain_text("Вика целится в К4 на высоте 3.")
    scored = page.locator(".act").get_by_text("Гол!").count() == 1
    assert (match.view()["state"]["score"]["a"] > 0) == scored
    assert_accessible(page)
    assert (match.view()["state"]["round"], standing(match, "Боря")) == (3, {"tacts": [{"to": "Ж2"}]})


def test_a_chat_match_runs_to_its_end_on_one_open_page(server, page):
    match = Played(server, "zlar", pace="chat", rules={"rounds": 2, "zlar_from": 2})
    page.goto(match.links["Аня"])
    tap(page, "А1")
    send(page)
    del match.tokens["Аня"]
    match.play_round()
    expect(page.locator("#live")).to_have_attribute("data-phase", "1")
    tap(page, "Б1")
    page.fill('[name="text"]', "Не успеваю.")
    match.play_round()
    expect(page.locator("#live")).to_have_attribute("data-phase", "2")
    expect(page.locator("#unsent")).to_be_visible()
    expect(page.locator('[name="text"]')).to_have_value("Не успеваю.")
    expect(page.locator('[name="to1"]')).to_have_value("Б1")  # It is still lawful, so it is offered again.
    match.play_round()
    expect(page.locator("#last .note")).to_contain_text("Матч окончен")
    assert_accessible(page)

    names = ["index", "rules", "summary", "rounds/0", "rounds/1", "rounds/2"]
    for link in [match.links["Аня"], *(f"{server.url}/m/{match.id}/{name}.html" for name in names)]:
        page.goto(link)
        assert_fits(page)
        assert len(gzip.compress(fetch("GET", link).body)) <= 14_000
    page.goto(f"{server.url}/m/{match.id}/rules.html")
    assert_accessible(page)
