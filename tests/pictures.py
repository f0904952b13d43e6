"""`make pictures`: plays a little of each game on the server, and takes the pictures of the README."""

import base64
import html
import re
from pathlib import Path
from random import Random

from tests.support.offline import isolate

isolate()

from roundkeeper.usecases import reading  # noqa: E402
from tests.reports.sample import bot_match, roster  # noqa: E402
from tests.support.browser import Visitors, chromium  # noqa: E402
from tests.support.chance import seeded_chance  # noqa: E402
from tests.support.forms import visit  # noqa: E402
from tests.support.matches import Played, ok  # noqa: E402
from tests.support.stack import manual_stack, served  # noqa: E402

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
SCREEN = {
    "viewport": {"width": 360, "height": 860},
    "device_scale_factor": 1.5,
    "timezone_id": "Europe/Moscow",
    "reduced_motion": "reduce",
}

FORUM = """<!doctype html><style>
body { display: flex; gap: 12px; width: 1100px; margin: 0; padding: 12px; background: #e1ebf2; }
article { flex: 1; padding: 12px 14px; border: 1px solid #b4c4d1; border-radius: 6px; background: #fff;
  font: 13.5px/1.4 Verdana, "DejaVu Sans", sans-serif; white-space: pre-wrap; }
img { height: 250px; vertical-align: top; }
details { padding: 3px 8px; border: 1px solid #ccd; background: #f2f4f8; }
a { color: #105289; }
</style>"""
TAGS = {
    r"\[(/?[bi])\]": r"<\1>",
    r"\[color=(#\w+)\](.*?)\[/color\]": r'<span style="color: \1">\2</span>',
    r"\[url=.*?\](.*?)\[/url\]": r'<a href="#">\1</a>',
    r"\[spoiler\](.*?)\[/spoiler\]\n": r"<details><summary>…</summary>\1</details>",
}
"""What a forum makes of the tags that show in a report with its details in a spoiler."""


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
    match = Played(stack, "zlar", title="Кубок метлы", teams=roster("zlar"), rules={"zlar_from": 30})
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


def forum_post(stack, game, language, title, colours):
    """The round of a bots' match that has the weightiest commentary, but for its last."""
    sides = [side | {"colour": colour} for side, colour in zip(roster(game, language), colours, strict=True)]
    match = bot_match(stack, game, language=language, title=title, teams=sides)
    visit(stack, f"{match.console}/forum/1").send("spoilers", spoilers="1")
    stack.drain()
    log_view = reading.log_view(stack.operator, match.stored)
    phase = max(
        match.stored.resolved[:-1],
        key=lambda one: sum(told.weight**2 for told, _ in log_view.phase_view(one).lead.commentary.told),
    )
    post = html.escape(match.published(f"rounds/{phase}.bbcode.txt").strip())
    picture = base64.b64encode(match.published(f"rounds/{phase}.png")).decode()
    for tag, markup in (
        TAGS | {r"\[img\].*?\[/img\]": f'<img src="data:image/png;base64,{picture}">'}
    ).items():
        post = re.sub(tag, markup, post, flags=re.DOTALL)
    return f"<article>{post}</article>"


def forum(page):
    with seeded_chance("pictures"), manual_stack() as stack:
        posts = [
            forum_post(stack, "snowball", "ru", "Зимний кубок", ("green", "purple")),
            forum_post(stack, "zlar", "en", "The Broom Cup", ("teal", "orange")),
        ]
    page.set_content(FORUM + "".join(posts))
    page.locator("body").screenshot(path=FOLDER / "forum-report.png")


if __name__ == "__main__":
    with seeded_chance("phones"), served() as stack, chromium() as browser:
        for play in (snowball, zlar):
            play(stack, Visitors(browser)(**SCREEN))
        forum(browser.new_page(device_scale_factor=1.5))
