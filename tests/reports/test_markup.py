import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roundkeeper.reports.markup import as_bbcode, as_html, as_masters_bbcode, as_plain
from roundkeeper.reports.parts import PART_LENGTH, in_parts
from tests.support.forms import visit
from tests.support.matches import Played, ok, teams

PIECES = [
    "[b]",
    "[/b]",
    "[I]",
    "[/i]",
    "[u]",
    "[/U]",
    "[/quote]",
    "[url=x]",
    "[/url]",
    "[",
    "]",
    "b",
    "/",
    "<",
    "я",
    "\n",
]


@pytest.mark.parametrize(
    ("prose", "html", "bbcode"),
    [
        ("[B]да[/b]", "<b>да</b>", "[b]да[/b]"),
        ("[b][i]да[/i][/b]", "<b><i>да</i></b>", "[b][i]да[/i][/b]"),
        ("[b]да", "да", "да"),
        ("[b][i]да[/b][/i]", "<i>да</i>", "[i]да[/i]"),
        ("[/quote][img]x[/img]", "x", "x"),
        ("[b][COLOR=#f00]да[/b][/color] [url=http://x]тут[/url]", "<b>да</b> тут", "[b]да[/b] тут"),
        ("[ЛЕД]Йети [1] [sic]", "[ЛЕД]Йети [1] [sic]", "(ЛЕД)Йети (1) (sic)"),
        ("[/qu[s]ote]", "[/quote]", "(/quote)"),
        ("<i>\n&", "&lt;i&gt;<br>&amp;", "<i>\n&"),
    ],
)
def test_balanced_styles_are_kept_and_other_known_tags_dropped(prose, html, bbcode):
    assert (as_html(prose), as_bbcode(prose)) == (html, bbcode)


def test_a_chat_gets_the_words_without_the_tags():
    assert as_plain("[b]да[/b] [1]") == "да [1]"


def assert_balanced(bbcode, allowed):
    waiting = []
    for slash, name in re.findall(r"\[(/?)([^\]=]*)[^\]]*\]", bbcode):
        assert name in allowed
        if slash:
            assert waiting.pop() == name
        else:
            waiting.append(name)
    assert not waiting


@settings(derandomize=True, max_examples=300, database=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_no_bracket_of_a_player_opens_or_closes_anything_else(prose):
    assert_balanced(as_bbcode(prose), "biu")
    assert_balanced(as_masters_bbcode(prose).lower(), ["b", "i", "u", "url"])
    assert_balanced(str(as_html(prose)).replace("<br>", "").translate(str.maketrans("[]<>", "()[]")), "biu")


@pytest.mark.parametrize("game", ["snowball", "zlar"])
def test_names_and_prose_stay_text_in_every_page_and_post(stack, game):
    wild = '[/code][img]<x y="1">'
    sides = teams(game)
    sides[0]["name"] = sides[0]["players"][0]["nick"] = wild
    match = Played(stack, game, teams=sides, title=wild, listed=True)
    first = f"rounds/{match.stored.current}"
    ok(match.rule(f"{first}/narration", "PUT", part="opening", text=wild))
    ok(match.rule("deadline", "PUT", deadline="2026-01-10T18:00:00Z", reason=wild))
    forum = ok(stack.request("GET", f"{match.api}/forum"))
    match.play_round(text=wild)
    private = stack.request("GET", match.links[wild]).text
    ok(match.rule("forfeit", team="a"))
    stack.drain()

    files = (f"{first}.bbcode.txt", "summary.bbcode.txt")
    for post in (forum["opening"], *forum["announcements"], *map(match.published, files)):
        assert "(/code)(img)" in post
        assert_balanced(post, ["b", "i", "u", "url", "quote", "code", "img", "color"])
    names = ("index.html", "rules.html", f"{first}.html", "summary.html", "feed.xml")
    for page in (private, stack.request("GET", "/").text, *map(match.published, names)):
        assert "&lt;x y=" in page
        assert "<x y" not in page


@pytest.mark.parametrize(
    ("typed", "posted"),
    [
        ("[color=red][b]Ура[/b][/COLOR] [img]https://x/1.png[/img]", None),
        ("[list][*]раз[*][url=https://x/?a=1]два[/url][/list][hr][own=1]![/own]", None),
        ("[quote][b]Ура[/b] [sic]", "(quote)[b]Ура[/b] (sic)"),
        ("[b]раз [sic] два[/b][/quote]", "[b]раз (sic) два[/b](/quote)"),
    ],
)
def test_a_master_keeps_the_tags_that_are_well_formed(typed, posted):
    assert as_masters_bbcode(typed) == (posted or typed)


def test_a_narration_has_its_tags_on_the_forum_and_its_words_and_links_on_the_site(stack):
    text = "[color=red]Метель[/color]: [url=https://x/map]карта[/url]"
    match = Played(stack)
    ok(match.rule("rounds/1/narration", "PUT", part="opening", text=text))
    assert text in ok(stack.request("GET", f"{match.api}/forum"))["opening"]
    assert visit(stack, f"{match.console}/words/1").form("opening")["fields"]["text"] == text
    match.play_round(text="[color=red]Лови[/color]")
    assert text in match.published("rounds/1.bbcode.txt")
    assert "[/b]: Лови\n" in match.published("rounds/1.bbcode.txt")
    assert "Метель: карта (https://x/map)" in match.published("rounds/1.html")


def test_a_report_of_twenty_a_side_comes_in_parts_that_a_forum_takes(stack):
    match = Played(stack, size=20)
    match.play_round(text="Снег летит. " * 120)
    whole = match.published("rounds/1.bbcode.txt")
    addresses = [link for link in visit(stack, f"/m/{match.id}/rounds/1.html").links if ".part-" in link]
    parts = [stack.request("GET", f"/m/{match.id}/rounds/{address}").text for address in addresses]
    assert len(whole) > 60_000 and len(parts) == 2
    console = visit(stack, f"{match.console}/forum/1")
    for number, part in enumerate(parts, 1):
        assert len(part) < 60_000 and part.startswith(f"[b]Снежки — Раунд 1[/b] ({number}/2)")
        assert_balanced(part, ["b", "i", "url", "quote", "img", "color"])
        assert console.text(f"post-1-{number}") == part
    assert [line for part in parts for line in part.split("\n")[1:] if line] == [
        line for line in whole.split("\n")[1:] if line
    ]
    assert stack.request("GET", f"/m/{match.id}/rounds/1.part-3.txt").status == 404


@pytest.mark.parametrize("word", ["снег ", "я", "[b]я[/b]"])
def test_a_cut_within_tags_closes_them_and_opens_them_again(word):
    parts = in_parts(f"Отчёт\n[quote][i]{word * 70_000}[/i][/quote]\n")
    assert sum(part.count(word.strip().strip("[b]/")) for part in parts) == 70_000
    for part in parts:
        assert len(part) < PART_LENGTH + 100
        assert_balanced(part, ["quote", "i", "b"])
