"""The teams' colours: the palette holds in both schemes, and a match wears its own everywhere."""

import math
import re
from io import BytesIO
from itertools import combinations, product

import pytest
from PIL import Image

from roundkeeper.matches import colours
from roundkeeper.reports import assets, palette
from roundkeeper.words import Words
from tests.support.forms import visit
from tests.support.matches import Played, ok, teams

SITE = assets.find("site.css").content.decode()


def variables(sheet):
    """Those of the light scheme, and those of the dark."""
    found = re.findall(r"--([\w-]+): (#\w+);", sheet.replace("#fff;", "#ffffff;"))
    return dict(reversed(found)), dict(found)


def linear(shade):
    parts = (part / 255 for part in bytes.fromhex(shade[1:]))
    return [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]


def dot(row, parts):
    return sum(weight * part for weight, part in zip(row, parts, strict=True))


def contrast(one, other):
    """As WCAG defines it."""
    darker, lighter = sorted(dot((0.2126, 0.7152, 0.0722), linear(shade)) for shade in (one, other))
    return (lighter + 0.05) / (darker + 0.05)


def oklab(shade):
    cones = ((0.4122, 0.5363, 0.0514), (0.2119, 0.6807, 0.1074), (0.0883, 0.2817, 0.63))
    roots = [dot(row, linear(shade)) ** (1 / 3) for row in cones]
    axes = ((0.2105, 0.7936, -0.0041), (1.978, -2.4286, 0.4506), (0.0259, 0.7828, -0.8087))
    return [dot(row, roots) for row in axes]


def in_colours(stack, game, a, b):
    both = [team | {"colour": colour} for team, colour in zip(teams(game), (a, b), strict=True)]
    return Played(stack, game, teams=both)


@pytest.mark.parametrize("colour", colours.PALETTE)
def test_a_colour_can_be_read_in_light_in_dark_and_on_any_forum(colour):
    assert Words()(f"colour.{colour}")
    for site, own in zip(variables(SITE), variables(palette.sheet(f"teams-{colour}-red.css")), strict=True):
        assert min(contrast(own["a"], ground) for ground in (site["bg"], site["card"], own["a-soft"])) >= 4.5
        assert min(contrast(site[text], own["a-soft"]) for text in ("ink", "soft")) >= 4.5
        assert contrast(own["a-solid"], site["card"]) >= 3
    assert min(contrast(palette.SHADES[colour].solid, ground) for ground in ("#000000", "#ffffff")) >= 3


def test_colours_that_may_meet_are_far_apart_in_both_schemes():
    for one, other in combinations(colours.PALETTE, 2):
        pairs = zip(palette.SHADES[one][1:], palette.SHADES[other][1:], strict=True)
        distance = min(math.dist(*map(oklab, pair)) for pair in pairs)
        assert colours.are_alike(one, other) or distance >= 0.11, (one, other)


def test_the_second_team_of_a_fixture_changes_its_colour_only_if_it_must():
    for first, second in product(colours.PALETTE, repeat=2):
        given = colours.unlike(first, second)
        assert colours.of_match([first, given]) == {"a": first, "b": given}
        assert (given == second) != colours.are_alike(first, second)


def test_a_match_without_colours_has_the_blue_and_red_of_the_site(stack):
    for site, own in zip(variables(SITE), variables(palette.sheet("teams-blue-red.css")), strict=True):
        assert all(site[name] == own[name] for name in ("a", "b", "a-solid", "b-solid"))
    assert "teams-" not in stack.request("GET", Played(stack).links["Аня"]).text


@pytest.mark.parametrize("game", ["snowball", "zlar"])
def test_a_match_wears_its_colours_on_its_pages_and_in_its_picture(stack, game):
    match = in_colours(stack, game, "green", "purple")
    phase = match.stored.current
    match.play_round()
    for link in (match.links["Аня"], match.console, f"/m/{match.id}/", f"/m/{match.id}/rounds/{phase}.html"):
        address = re.search(r'"(/static/teams-[^"]+)"', stack.request("GET", link).text)[1]
        light, dark = variables(stack.request("GET", address).text)
        assert (light["a"], dark["b"]) == (palette.SHADES["green"].text, palette.SHADES["purple"].dark)
    pixels = Image.open(BytesIO(match.published(f"rounds/{phase}.png"))).convert("RGB").getcolors()

    def area(colour):
        wanted = bytes.fromhex(palette.SHADES[colour].solid[1:])
        return sum(count for count, pixel in pixels if math.dist(pixel, wanted) < 16)

    assert min(area("green"), area("purple")) > 100 > area("blue") + area("red")


def test_a_sheet_of_unknown_colours_is_not_found(stack):
    assert stack.request("GET", "/static/teams-blue-octarine.css").status == 404
    assert ".paint-olive" in stack.request("GET", assets.address(palette.ALL)).text


def test_the_set_up_form_catches_like_colours_and_keeps_what_was_entered(stack):
    link = ok(stack.request("POST", "/api/hosts", json={}, token=stack.operator_token))["link"]
    entered = {"game": "snowball", "players_a": "Аня", "players_b": "Глеб", "colour_a": "green"}
    refused = visit(stack, link).send(**entered, colour_b="lime")
    assert "слишком похожи" in refused.text("error")
    created = refused.send(colour_b="yellow").send("review")
    match = stack.operator.matches.load(created.private_link().split("/")[-2]).match
    assert match.setup.colours == {"a": "green", "b": "yellow"}
