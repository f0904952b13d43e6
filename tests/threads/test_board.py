"""The board: how the players' posts were read, as a picture and in words."""

from io import BytesIO

import pytest
from PIL import Image

from roundkeeper.reports import image
from roundkeeper.times import stamp
from tests.support.forms import visit
from tests.support.live_forum import CLOSED
from tests.support.matches import Played, ok
from tests.threads.evening import Evening, said
from tests.threads.followed import STORY, Watched

pytestmark = pytest.mark.slow


@pytest.fixture
def drawn(monkeypatch):
    """The SVG of each picture that is drawn."""
    real, found = image.as_png, []
    monkeypatch.setattr(image, "as_png", lambda svg, *more: found.append(svg) or real(svg, *more))
    return found


def picture(match):
    answer = match.stack.request("GET", f"/m/{match.id}/board.png")
    assert (answer.status, answer.headers["content-type"]) == (200, "image/png")
    assert Image.open(BytesIO(answer.body)).width >= 600
    return answer.body


def lines(match, page="en/index.html"):
    text = visit(match.stack, f"/m/{match.id}/{page}").text("readings")
    return dict(line.split(": ", 1) for line in text.strip().splitlines())


def test_each_player_sees_their_move_guess_refusal_or_nothing(stack, live, drawn):
    match = Watched(stack, live, size=5, rules={"dice": "post"})
    throws = [(nick, "Атака: Глеб") for nick in ("Боря", "Вика", "Даня", "Ева")]
    match.say(("Аня", STORY.format("Аня", "Зою")), *throws, ("Глеб", "Какой вечер!"))
    shown, face = lines(match), match.stored.state["players"][1]["now"]["faces"]["attack"]
    assert (f"d6 = {face}" in shown["Боря"], shown["Зоя"]) == (True, "No move")
    assert (shown["Аня"][0], match.inbox()[0]["why"] in shown["Аня"]) == ("?", True)
    assert shown["Ева"].startswith("Against the rules")
    assert "No move was found" in shown["Глеб"]
    assert all(
        words in drawn[-1]
        for words in ("Раунд 1", "22:00", "? ", f"d6 = {face}", "Не по правилам", "Хода нет")
    )


def test_a_doubt_reaches_the_published_page_and_leaves_it_with_the_players_own_move(stack, live):
    match = Watched(stack, live)
    match.say(("Аня", STORY.format("Аня", "Зою")))
    assert "</b>: ? " in match.published("index.html")
    ok(match.post("Аня", attack="Глеб"))
    stack.drain()
    assert "</b>: ? " not in match.published("index.html")


def test_it_is_drawn_once_for_a_reading_with_news_and_else_only_on_request(stack, live, drawn):
    match = Watched(stack, live)
    drawn.clear()
    match.say(("Аня", "Атака: Глеб"), ("Боря", "Уворот"))
    first, version = picture(match), match.stored.version
    match.wait(900)
    assert match.stored.version == version
    ok(match.post("Зоя", attack="Аня"))
    stack.drain()
    assert len(drawn) == 1
    assert (picture(match) != first, picture(match) != first, len(drawn)) == (True, True, 2)


def test_zlar_shows_only_whether_a_move_was_understood(stack, live):
    boards = []
    for sure, unlawful in (("Д4, высота 2", "Ж4"), ("Г5, высота 1", "З5")):
        match = Watched(stack, live, "zlar", title="Злар")
        posts = match.say(("Аня", f"Выхожу на {sure}"), ("Боря", f"Выхожу на {unlawful}"), topic=CLOSED["a"])
        boards.append((picture(match), lines(match)))
        live.posts = [post for post in live.posts if post not in posts]
    assert boards[0] == boards[1]
    assert [boards[0][1][nick] for nick in ("Аня", "Вика")] == ["Move understood", "No move"]
    assert "against the rules" in boards[0][1]["Боря"]


@pytest.mark.parametrize("game", ["snowball", "zlar"])
def test_every_match_has_one_from_before_its_start_to_after_its_end(each_stack, game):
    match = Played(each_stack, game, starts_at=stamp(each_stack.clock.now() + 3600))
    seen = {picture(match)}
    for ruling in ("start", "pause", "abandon"):
        ok(match.rule(ruling))
        each_stack.drain()
        seen.add(picture(match))
    assert len(seen) == 4


@pytest.mark.parametrize("game", ["snowball", "zlar"])
@pytest.mark.parametrize("language", ["ru", "en"])
def test_the_opening_post_has_the_board_and_a_sample_that_is_no_move(stack, game, language):
    match = Evening(stack, game, language=language)
    opening = match.stack.request("GET", f"{match.api}/forum").json()["opening"]
    assert f"/m/{match.id}/board.png[/img]" in opening
    assert ("закрытой теме" in opening or "closed topic" in opening) == (game == "zlar")
    (sample,) = (line for line in opening.splitlines() if "ИМЯ" in line or "КЛЕТКА" in line)
    (row,) = match.rows(said("15:00", "Аня", sample))
    assert row["verdict"] != "sure"
    assert not (row["post"] or {}).keys() & {"attack", "enter"}
