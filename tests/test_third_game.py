"""The example game of docs/games.md: installed beside the product, which knows nothing of it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.infra.tools import run, tool
from tests.support.browser import assert_accessible, assert_fits
from tests.support.line import Line
from tests.support.matches import ok, teams
from tests.support.receiver import Receiver
from tests.support.stack import COMMAND, EVENING, OPERATOR, START, fetch, serve_command

EXAMPLE = Path(__file__).parents[1] / "docs" / "examples" / "tug-of-war"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment of a process that has the game."""
    folder = tmp_path_factory.mktemp("games")
    run(tool("uv", "uv"), "pip", "install", "--python", sys.executable, "--target", folder, EXAMPLE)
    return {"PYTHONPATH": str(folder)}


def command(environment, *arguments, stdin=None):
    return subprocess.run(
        [COMMAND, *arguments], input=stdin, env=os.environ | environment, capture_output=True, text=True
    )


def test_it_is_played_through_form_deadline_page_webhook_and_verify(installed, tmp_path, page):
    with (
        Receiver() as receiver,
        serve_command(tmp_path / "data", "--clock", START, environment=installed) as server,
    ):
        wanted = {
            "game": "tug",
            "teams": teams(size=1),
            "rules": {"rounds": 2},
            "webhooks": [{"url": receiver.url, "kind": "json"}],
        }
        created = ok(fetch("POST", f"{server.url}/api/matches", json=wanted, token=OPERATOR))
        api, site = f"{server.url}/api/matches/{created['id']}", f"{server.url}/m/{created['id']}"
        rope = 0
        for number in (1, 2):
            for nick, pull in (("Аня", "Рывком"), ("Глеб", "Ровно")):
                page.goto(created["players"][nick]["link"])
                assert "Рывком" not in page.locator("#board").inner_text()
                page.get_by_label(pull).check()
                page.locator("[name=text]").fill(f"Тянет {nick}")
                page.locator("#send").click()
                expect(page.locator("#receipt")).to_contain_text(pull, timeout=20_000)
            if number == 1:
                assert_accessible(page)
                assert_fits(page)
            page.goto("about:blank")
            view = ok(fetch("GET", api))
            assert view["moves"] == {}
            ok(fetch("POST", f"{server.url}/_local/clock", json={"now": view["deadline"]}))

            (heave,) = ok(fetch("GET", f"{site}/rounds/{number}.json"))["rolls"]
            rope += heave["face"] - 3
            page.goto(f"{site}/rounds/{number}.html")
            expect(page.locator("main")).to_contain_text(f"Силы команд: {heave['face']} против 3.")
            expect(page.locator("main")).to_contain_text("Тянет Аня")
            # A game with no highlights has the story for its report, with nothing folded away.
            post = fetch("GET", f"{site}/rounds/{number}.bbcode.txt").text
            assert "[b]Ходы[/b]" in post and "Силы команд" in post and "Подробности" not in post
            expect(page.locator("#lead")).to_have_count(0)

        events = receiver.events(created["webhooks"][0]["secret"])
        assert [event["type"] for event in events] == ["round.resolved", "round.resolved", "match.finished"]
        assert events[-1]["data"]["state"]["rope"] == rope
        assert "Раунды кончаются" in fetch("GET", f"{site}/summary.html").text
        for link in (f"{site}/rules.html", f"{server.url}/rules/tug?lang=en", created["master"]["link"]):
            assert fetch("GET", link).status == 200, link
        export = ok(fetch("GET", f"{api}/export"))

    honest = json.dumps(export)
    verified = command(installed, "verify", "-", stdin=honest)
    assert verified.returncode == 0, verified.stdout + verified.stderr
    forged = honest.replace(f'"rope": {rope}', f'"rope": {rope + 1}')
    assert command(installed, "verify", "-", stdin=forged).returncode == 1


def test_its_form_keeps_a_draft_and_says_what_the_server_holds(installed, tmp_path, page):
    with serve_command(tmp_path / "data", "--clock", START, environment=installed) as server:
        wanted = {"game": "tug", "teams": teams(size=1)}
        created = ok(fetch("POST", f"{server.url}/api/matches", json=wanted, token=OPERATOR))
        line = Line(page, link := created["players"]["Аня"]["link"])
        page.goto(link)
        page.get_by_label("Рывком").check()
        page.fill("[name=text]", "Тяну ")
        page.reload()
        line.cut(after_a_post=True)
        page.click("#send")
        expect(page.locator("#sending")).to_be_visible(timeout=20_000)
        line.mend()
        expect(page.locator("#receipt")).to_contain_text("Рывком", timeout=20_000)
        expect(page.locator("#differs")).to_contain_text("тот же ход")
        page.get_by_label("Ровно").check()
        ok(fetch("POST", f"{server.url}/_local/clock", json={"now": EVENING}))
        page.reload()
        expect(page.locator("#unsent")).to_contain_text("засчитан ваш прежний ход. Рывком", timeout=20_000)
        expect(page.get_by_label("Ровно")).to_be_checked()
        expect(page.locator("[name=text]")).to_have_value("Тяну")


def test_it_has_cases_and_bots_for_nothing(installed):
    checked = command(installed, "adjudicate", "--check", EXAMPLE / "cases.json")
    assert (checked.returncode, checked.stdout) == (0, "Cases that hold: 2 of 2.\n"), checked.stderr
    report = json.loads(command(installed, "simulate", "tug", "--matches", "40", "--json").stdout)
    assert (sum(report["wins"].values()), report["refused_posts"]) == (40, 0)
