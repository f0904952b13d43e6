"""The positions that are hardest to draw, as pages, and a sheet of their screenshots.

`python -m tests.games.zlar.worst_positions FOLDER` writes a sheet for a phone and one for a desktop, each in
light and dark. Look at them after any change to the map.
"""

import sys
from base64 import b64encode
from pathlib import Path
from urllib.parse import urlsplit

from roundkeeper.games.zlar.face import face
from roundkeeper.games.zlar.rules import game
from roundkeeper.reports import assets
from roundkeeper.reports.render import render
from tests.games.zlar.arena import NICKS, RU, Arena, player
from tests.support.browser import DESKTOP, PHONE, Visitors, chromium

EVERYONE = [*NICKS["a"], *NICKS["b"]]
ALIKE = ["Александр", "Александра", "Алексей", "Аля", "А", "Шишимора", "Шишига", "З", "🔥", "Wwwwwwwww"]
OPEN_ROWS = ["." * 15] * 4
MIDDLE = "PP.....Y.....PP"
LARGEST = "\n".join([*OPEN_ROWS, f"К1{MIDDLE}К4", f"К2{MIDDLE}К5", MIDDLE, f"К3{MIDDLE}К6", *OPEN_ROWS])


def placed(spots, nicks=EVERYONE):
    """Ten players from words such as `Д4:2`, a cell and a height."""
    cells = [spot.split(":") for spot in spots.split()]
    return [
        player(usual, cell, int(height)) | {"nick": nick}
        for usual, nick, (cell, height) in zip(EVERYONE, nicks, cells, strict=True)
    ]


def crowded():
    """Three players and a ball in a cell, beside a pair and a player with a loose ball."""
    return Arena(
        {
            "round": 5,
            "players": placed("Е3:3 Ж4:2 Ж5:1 Б4:2 Е4:1 Е4:2 Ж4:3 Ж4:1 Л5:2 Ж5:3"),
            "blur": {"cell": "Ж4", "height": 2, "heading": "E"},
            "firt": {"holder": "Грач"},
            "zlar": {"cell": "Е3", "height": 2, "heading": "NW"},
        }
    )


def heap():
    """Six players and two balls in a cell."""
    players = placed("Д4:3 Д4:2 Д4:1 А1:1 Д5:3 Д4:2 Д4:3 Д4:1 М8:3 Д5:3")
    return Arena(
        {"round": 5, "players": players, "blur": {"cell": "Д4", "height": 1}, "firt": {"holder": "Гриф"}}
    )


def ten_routes():
    arena = Arena(
        {
            "round": 5,
            "players": placed("Г2:3 Д4:2 Д5:1 Б4:2 Г4:1 З2:2 Ж4:3 Ж6:1 Л5:2 З4:3"),
            "blur": {"holder": "Рысь"},
            "firt": {"cell": "Е3", "height": 3, "heading": "S", "falling": True},
            "zlar": {"cell": "Ж1", "height": 2, "heading": "W"},
        }
    )
    routes = "Д2 Е2 Е1|Е4 Е5 Ж5|Е5|Б5 Б6 Б5|Д4 Е4 Ж4|Ж2 Е2 Д2|Е4 Е5 Д5|Е6 Е5 Е4|Л4 Л3 М3|Ж4 Е4 Д4"
    for nick, route in zip(EVERYONE, routes.split("|"), strict=True):
        passes = [{"pass": {"toward": "И5"}}] if nick == "Рысь" else []
        arena.post(nick, tacts=[{"to": cell} for cell in route.split()] + passes)
    return arena


def equal_initials():
    players = placed("Д3:3 Д4:2 Д5:1 Е4:2 Е4:1 Е3:2 Е5:3 Ж3:1 Ж4:2 Ж5:3", ALIKE)
    return Arena(
        {"round": 5, "players": players, "blur": {"holder": "Алексей"}, "firt": {"holder": "Шишига"}}
    )


def largest():
    players = placed("Г2:3 Н10:2 Ж6:1 Б6:2 Д9:1 Л2:2 Н9:3 Ж6:3 П7:2 М11:3")
    state = {"round": 5, "players": players, "blur": {"holder": "Барс"}}
    return Arena(state | {"firt": {"cell": "З5", "height": 2, "heading": "SE"}}, field=LARGEST)


def planning(arena, nick):
    sight = arena.sight(nick)
    form = render(
        "form.html", RU, "zlar", sight=sight, values=face.fill_form(sight.moves.get(nick, {}), sight)
    )
    return f'<section class="card">{board(sight)}</section><form class="card">{form}</form>'


def board(sight):
    return render("board.html", RU, "zlar", sight=sight)


def pages():
    """By name, what a page's <main> holds."""
    card = '<section class="card">{}</section>'.format
    return {
        "crowded": planning(crowded(), "Барс"),
        "heap": card(board(heap().sight("Барс"))),
        "own route": planning(ten_routes(), "Бобр"),
        "ten routes": card(board(ten_routes().sight("Барс", resolved=True))),
        "equal initials": card(board(equal_initials().sight())),
        "largest": planning(largest(), "Барс"),
        "entering": planning(Arena(), "Бобр"),
        "report": card(render("story.html", RU, "zlar", report=ten_routes().report())),
        "rules": card(render("rules.html", RU, "zlar", rules=game.house_rules())),
    }


def show(page, main):
    """Opens the page with the site's styles and scripts, and no server."""
    html = render("base.html", RU, "zlar").replace("<main>", f"<main><h2>Злар</h2>{main}")

    def answer(route):
        *folders, name = urlsplit(route.request.url).path.split("/")[1:]
        asset = assets.find(name, "".join(folders[1:]))
        kind, body = (asset.content_type, asset.content) if asset else ("text/html", html)
        route.fulfill(content_type=kind, body=body)

    page.unroute_all()
    page.route("**/*", answer)
    page.goto("http://127.0.0.1/")


def screenshot(page, main):
    show(page, main)
    top = page.locator(".zlar-view:visible").bounding_box()["y"]
    clip = {"x": 0, "y": max(top - 60, 0), "width": page.viewport_size["width"], "height": 760}
    return page.screenshot(clip=clip, full_page=True)


def write_sheets(folder):
    with chromium() as browser:
        for device, viewport, columns in (("phone", PHONE, 5), ("desktop", DESKTOP, 2)):
            for scheme in ("light", "dark"):
                page = Visitors(browser)(viewport=viewport, color_scheme=scheme, reduced_motion="reduce")
                shots = [b64encode(screenshot(page, main)).decode() for main in pages().values()]
                sheet = Visitors(browser)(
                    viewport={"width": columns * (viewport["width"] + 8) + 16, "height": 1}
                )
                sheet.set_content(
                    "".join(f'<img hspace=4 src="data:image/png;base64,{shot}">' for shot in shots)
                )
                sheet.screenshot(path=folder / f"{device}-{scheme}.png", full_page=True)


if __name__ == "__main__":
    write_sheets(Path(sys.argv[1]))
