"""`make pictures`: plays a little of each game on the server, and takes the pictures of the README."""

from pathlib import Path
from random import Random

from tests.support.offline import isolate

isolate()

from tests.support.browser import Visitors, chromium  # noqa: E402
from tests.support.matches import Played, ok  # noqa: E402
from tests.support.stack import served  # noqa: E402

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
SCREEN = {
    "viewport": {"width": 360, "height": 860},
    "device_scale_factor": 1.5,
    "timezone_id": "Europe/Moscow",
    "reduced_motion": "reduce",
}


def take(page, name, top):
    page.locator(top).first.evaluate("(element) => element.scrollIntoView()")
    page.mouse.move(0, 0)
    page.screenshot(path=FOLDER / f"{name}.png")


def snowball(stack, page):
    match = Played(stack, size=2, title="Зимний кубок")
    for player, hp in (("Глеб", 9), ("Боря", 14)):
        ok(match.rule("correct", player=player, hp=hp))
    ok(match.post("Боря", attack="Глеб"))
    ok(match.post("Глеб", attack="Аня"))
    ok(match.post("Женя", attack="Боря"))
    page.goto(match.links["Аня"])
    page.check("[value='attack:Глеб']")
    take(page, "snowball-form", "section.card")


def zlar(stack, page):
    match = Played(stack, "zlar", title="Кубок метлы", rules={"zlar_from": 30})
    ok(match.rule("drop", ball="blur", heading="E"))
    match.play_round()
    players = {"Боря": {"cell": "И5", "height": 2}}
    ok(match.rule("correct", players=players, blur={"cell": "З4", "height": 3}))
    for nick in ("Аня", "Вика"):
        ok(match.post(nick, **match.bot_post(nick, Random(0))))
    page.goto(match.links["Боря"])
    for place in ("И4", "К3"):
        page.locator(f'[data-place="{place}"] > rect').first.click()
    page.evaluate("document.activeElement.blur()")
    take(page, "zlar-form", ".prompt")
    page.click("#send")
    page.wait_for_selector("#receipt")
    del match.tokens["Боря"]
    match.play_round()
    page.goto(f"{stack.url}/m/{match.id}/rounds/1.html")
    page.click("label:text-is('Такт 2')")
    take(page, "zlar-report", ".zlar-stage")


if __name__ == "__main__":
    with served() as stack, chromium() as browser:
        for play in (snowball, zlar):
            play(stack, Visitors(browser)(**SCREEN))
