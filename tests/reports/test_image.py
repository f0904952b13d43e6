"""The PNG of each round: what it holds, where it is named, and when it is drawn."""

import subprocess
import sys
from dataclasses import replace
from io import BytesIO
from random import Random
from urllib.parse import parse_qs

import pytest
from PIL import Image

from roundkeeper import limits
from roundkeeper.games import registry
from roundkeeper.games.protocol import Entrant
from roundkeeper.matches.sight import sight
from roundkeeper.matches.visibility import match_sight
from roundkeeper.reports import image
from roundkeeper.reports.render import render
from roundkeeper.words import Words
from tests.games.zlar import worst_positions
from tests.games.zlar.arena import RU, Arena, player
from tests.support.matches import Played, ok, teams
from tests.support.messengers import Discord, Telegram, Vk

WIDE = "ШЩЖЮФЫМдфыжюбW"


def opened(content):
    found = Image.open(BytesIO(content))
    assert found.format == "PNG" and found.width >= 600 and len(content) <= 60_000
    return found.convert("RGB")


@pytest.mark.parametrize("game", ["snowball", "zlar"])
def test_a_round_has_an_image_that_its_page_and_post_name_until_it_is_erased(stack, game):
    match = Played(stack, game, title='<b> & "Кубок" 🏆')
    phase = match.stored.current
    path = f"/m/{match.id}/rounds/{phase}.png"
    assert stack.request("GET", path).status == 404
    match.play_round()
    answer = stack.request("GET", path)
    assert answer.headers["content-type"] == "image/png" and match.published(f"rounds/{phase}.png")
    opened(answer.body)
    assert f'<meta property="og:image" content="{stack.url}{path}">' in match.published(
        f"rounds/{phase}.html"
    )
    assert f"[img]{stack.url}{path}[/img]" in match.published(f"rounds/{phase}.bbcode.txt")
    ok(stack.request("DELETE", match.api, token=stack.operator_token))
    stack.drain()
    assert match.published(f"rounds/{phase}.png") is None


def test_an_image_is_drawn_once_however_often_its_round_is_retold(stack, monkeypatch):
    drawn, draw = [], image.draw
    monkeypatch.setattr(image, "draw", lambda *given: drawn.append(given) or draw(*given))
    match = Played(stack)
    match.play_round()
    ok(match.post("Аня", attack="Глеб"))
    ok(match.rule("rounds/1/narration", "PUT", part="closing", text="Смеркается."))
    stack.drain()
    assert "Смеркается." in match.published("rounds/1.html") and len(drawn) == 1


def test_a_game_that_draws_none_has_none(stack, monkeypatch):
    monkeypatch.setattr(type(registry.face("snowball")), "image_styles", ())
    match = Played(stack)
    match.play_round()
    assert stack.request("GET", f"/m/{match.id}/rounds/1.png").status == 404
    assert ".png" not in match.published("rounds/1.html") + match.published("rounds/1.bbcode.txt")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Бросаю. Попал!", [True] * 3),
        ("см. example.org", [True, False, True]),
        ("https://example.org", [True, False, False]),
    ],
)
def test_messengers_preview_the_rounds_link_and_never_a_players(stack, text, shown):
    with Telegram() as telegram, Vk() as vk, Discord() as discord:
        match = Played(stack, webhooks=[telegram.spec, vk.spec, discord.spec])
        match.play_round(text=text)
    page = f"{stack.url}/m/{match.id}/rounds/1.html"

    def previews(call):
        return [
            telegram.calls[call].json["link_preview_options"].get("url") == page,
            parse_qs(vk.calls[call].body.decode())["dont_parse_links"] == ["0"],
            discord.calls[call].json["flags"] == 0,
        ]

    assert (previews(0), previews(-1)) == ([False] * 3, shown)


def test_a_piece_is_in_its_cell_in_its_teams_colour_and_a_cyrillic_nick_is_drawn():
    def drawn(nick):
        arena = Arena({"round": 1, "players": [player("Гриф", "В2") | {"nick": nick}]})
        return opened(image.draw("zlar", arena.sight(), RU, "", ""))

    def colour_in(x, y):
        left, top = 48 + 40 * x, 102 + 40 * y
        return drawn("Гриф").getpixel(((left + 9) * image.PIXELS_PER_UNIT, (top + 7) * image.PIXELS_PER_UNIT))

    assert colour_in(2, 1) == pytest.approx((0xB5, 0x37, 0x1B), abs=12)
    assert colour_in(3, 1) == pytest.approx((0xED, 0xF5, 0xEE), abs=12)
    assert drawn("Гриф") != drawn("Граф")


def test_a_vanished_zlar_leaves_no_trace():
    def drawn(cell, visible):
        zlar = {"cell": cell, "height": 2, "heading": "E", "visible": visible}
        return image.draw("zlar", Arena({"round": 1, "players": [], "zlar": zlar}).sight(), RU, "", "")

    assert drawn("А1", False) == drawn("Е5", False) != drawn("Е5", True)


def test_the_largest_and_smallest_fields_keep_to_the_limits():
    smallest = Arena(field=".....\n.....\nК1 P.Y.P К2\n.....\n.....")
    for arena in (worst_positions.largest(), worst_positions.heap(), smallest):
        opened(image.draw("zlar", arena.sight(), RU, WIDE * 5, "Раунд 5"))


@pytest.mark.parametrize("size", [12, limits.PEOPLE // 2])
def test_the_largest_snowball_fights_keep_to_the_limits(size):
    game, random = registry.game("snowball"), Random(1)
    rules = game.house_rules()
    roster = [Entrant(nick="".join(random.choices(WIDE, k=40)), team=team) for team in "ab" * size]
    state = game.start(rules, roster)
    for one in state.players:
        one.hp = random.randint(1, rules.hp)
    position = sight(game, rules, state, {"a": WIDE * 5, "b": WIDE}, None)
    opened(image.draw("snowball", position, Words("ru", registry.folder("snowball")), WIDE * 5, "Раунд 5"))


def test_the_renderer_is_not_imported_until_an_image_is_drawn():
    modules = "import sys, roundkeeper.web.app, roundkeeper.workers.referee; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", modules], text=True).split()
    assert "roundkeeper.reports.image" in loaded and not {"PIL", "resvg_py"} & set(loaded)


@pytest.mark.parametrize(("nick", "spelled"), [("🦊", "Fox"), ("李明", "LiMing"), ("𝓐𝓷𝓷𝓪 🦊", "Anna")])
@pytest.mark.parametrize("game", ["snowball", "zlar"])
def test_a_nick_that_the_font_lacks_is_spelled_in_letters_that_it_has(stack, game, nick, spelled):
    def drawn(nick):
        both = teams(game)
        both[0]["players"][0]["nick"] = nick
        match = Played(stack, game, teams=both, rules={"zlar_from": 30} if game == "zlar" else {})
        if game == "zlar":
            match.close_round()
        seen = match_sight(match.stored)
        seen = replace(seen, state=seen.state | dict.fromkeys({"blur", "firt"} & seen.state.keys()))
        return image.draw(game, seen, Words("ru", registry.folder(game)), "", "")

    assert drawn(nick) == drawn(spelled) != drawn("Другой")


def test_an_image_names_in_full_two_players_who_share_a_cell():
    arena = Arena({"round": 5, "players": [player("Барс", "Д4", 1), player("Дрозд", "Д4", 3)]})
    svg = render("image.svg", RU, "zlar", sight=arena.sight(), title="", subtitle="")
    assert ">Барс<" in svg and ">Дрозд<" in svg
