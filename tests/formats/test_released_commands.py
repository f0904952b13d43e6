"""The latest release's own `roundkeeper` command, taken from git, works against today's server."""

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from tests.support.matches import Played, ok, teams

FIRST_RELEASE, LATEST_RELEASE = "c2453e3", "dc80e36"
pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
# One process runs every command, since importing the package takes longer than any of them.
DRIVER = """
import json, sys
import roundkeeper
from tests.cli.command import roundkeeper as run
print(json.dumps(roundkeeper.__file__), flush=True)
for line in sys.stdin:
    print(json.dumps(run(*json.loads(line))), flush=True)
"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """Runs a command of the release, which has to succeed, and gives what it printed."""
    # Only a copy with no history is excused. Where the first release is there, a missing latest one fails.
    if subprocess.run(["git", "cat-file", "-e", FIRST_RELEASE], cwd=ROOT, capture_output=True).returncode:
        pytest.skip("this copy lacks the history; `git fetch --unshallow` gets it")
    tree = tmp_path_factory.mktemp("release")
    archive = ["git", "archive", LATEST_RELEASE, "shared", "tests/cli/command.py"]
    subprocess.run(["tar", "-x"], input=subprocess.check_output(archive, cwd=ROOT), cwd=tree, check=True)
    with subprocess.Popen(
        [sys.executable, "-c", DRIVER],
        cwd=tree,
        env={**os.environ, "PYTHONPATH": str(tree / "shared")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        assert Path(json.loads(process.stdout.readline())).is_relative_to(tree)

        def run(*arguments):
            print(json.dumps([*map(str, arguments)]), file=process.stdin, flush=True)
            code, out, err = json.loads(process.stdout.readline())
            assert code == 0, (arguments, out, err)
            return out

        yield run


@pytest.mark.parametrize("game", ["snowball", "zlar"])
def test_a_master_runs_a_match_with_the_released_command(released, server, tmp_path, game):
    match, thread = Played(server, game), tmp_path / "thread.txt"

    def master(*arguments):
        return released("master", *arguments, "--link", match.console)

    assert "Аня" in master("show")
    master("post-for", "Аня", json.dumps(match.bot_post("Аня", Random(1))))
    thread.write_text("Сообщение Глеб » 10 янв 2026 12:00\nВсем привет!\n", encoding="utf-8")
    assert "Глеб" in master("thread", thread, "--yes")
    first = match.stored.current
    master("end-round", "--yes")
    server.drain()
    master("pause")
    master("resume")
    master("deadline", "2026-01-13 21:30")
    master("days-off", "sun")
    master("wait", 30)
    master("rename", "Аня", "Анна")
    master("rename-team", "Север", "Пингвины")
    master("rename-match", "Кубок")
    assert "/p/" in master("substitute", "Боря", "Оля", "--yes")
    assert "/p/" in master("reissue", "Глеб", "--yes")
    assert "[b]" in master("bbcode", first) and "[b]" in master("bbcode", "opening")
    assert "Пингвины" in master("show") and json.loads(master("show", "--json"))["title"] == "Кубок"
    master("rule", "forfeit", '{"team": "a"}', "--yes")
    server.drain()
    assert "[b]" in master("bbcode", "summary") and "Юг" in master("show")
    export = tmp_path / "export.json"
    export.write_bytes(server.request("GET", f"{match.api}/export").body)
    released("verify", export)
    assert "/c/" in master("next", "--yes")


def test_an_organiser_creates_a_match_with_the_released_command(released, server, tmp_path):
    link = ok(server.request("POST", "/api/hosts", token=server.operator_token))["link"]
    file = tmp_path / "match.json"
    file.write_text(json.dumps({"game": "zlar", "teams": teams("zlar"), "signup": True}))
    console = json.loads(released("master", "create", file, "--link", link, "--json"))["master"]["link"]
    assert "Sign-up" in released("master", "show", "--link", console)
