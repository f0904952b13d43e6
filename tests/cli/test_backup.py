"""The commands. What a backup and a restore do to each match is in tests/operations."""

import json
import stat

import pytest

from infra.template import read
from roundkeeper.operations import target
from roundkeeper.reports import site
from roundkeeper.server.clock import ManualClock
from tests.cli.command import roundkeeper
from tests.cli.deployed import NAME, deploy
from tests.support.matches import Played, ok
from tests.support.receiver import Receiver
from tests.support.stack import manual_stack

CLOUD = "https://games.example"


def succeeds(*arguments):
    ran = roundkeeper(*arguments)
    assert ran.code == 0, ran
    return ran.out


def test_a_match_goes_from_a_folder_to_a_deployed_stack_and_back(tmp_path, monkeypatch):
    folder, there, back = tmp_path / "data", tmp_path / "there.json", tmp_path / "back.json"
    with Receiver() as receiver:
        with manual_stack(data=folder) as local:
            match = Played(local, listed=True, webhooks=[{"url": receiver.url}])
            match.play_round()
            ok(match.post("Аня", attack="Глеб", text="В пути"))
            assert "Saved 1 match in" in succeeds("backup", there, "--data", folder)
            view, clock = match.view("Аня"), ManualClock(local.clock.now())
        assert stat.S_IMODE(there.stat().st_mode) == 0o600

        with manual_stack(url=CLOUD, clock=clock) as match.stack:
            deploy(match.stack, monkeypatch)
            assert f"{match.id}: restored." in succeeds("restore", there, "--stack", NAME)
            assert f"{match.id}: already there." in succeeds("restore", there, "--stack", NAME)
            assert match.view("Аня") == view | {"url": f"{CLOUD}/m/{match.id}/index.html"}
            assert all(match.published(name) for name in site.names(match.stored))
            assert CLOUD in match.published("rounds/1.bbcode.txt")
            assert ok(match.stack.request("GET", "/api/matches"))["matches"][0]["id"] == match.id
            match.close_round()
            assert "kept as it is" in succeeds("restore", there, "--stack", NAME)
            succeeds("backup", back, "--stack", NAME)

        assert f"{match.id}: restored." in succeeds("restore", back, "--data", folder)
        with manual_stack(data=folder, clock=clock) as match.stack:
            assert CLOUD not in match.published("rounds/2.bbcode.txt")
            ok(match.post("Аня", attack="Глеб"))
            match.close_round()
        events = receiver.events(match.created["webhooks"][0]["secret"])
    assert [event["data"]["round"] for event in events] == [1, 2, 3]


def test_the_outputs_that_are_read_are_the_templates():
    assert {*target.VARIABLES, *target.DEAD_LETTERS} <= set(read()["Outputs"])


@pytest.fixture
def match(stack, monkeypatch):
    deploy(stack, monkeypatch)
    return Played(stack)


@pytest.fixture
def saved(match, tmp_path):
    succeeds("backup", tmp_path / "backup.json", "--stack", NAME)
    return tmp_path / "backup.json"


def test_a_table_with_no_stack_is_backed_up(match, saved, tmp_path):
    succeeds("backup", tmp_path / "table.json", "--table", match.stack.cloud.table)
    assert (
        json.loads((tmp_path / "table.json").read_text())["records"]
        == json.loads(saved.read_text())["records"]
    )


def test_rebuild_writes_every_page_again(match):
    match.play_round()
    pages = {name: match.published(name) for name in site.names(match.stored)}
    match.stack.operator.site.erase(match.id)
    assert f"Pages rebuilt: {len(pages)}. Matches: 1." in succeeds("rebuild", "--stack", NAME)
    assert {name: match.published(name) for name in pages} == pages


def test_a_backup_outlasts_an_editor(match, saved):
    text = json.dumps(json.loads(saved.read_text(), parse_int=float), indent=2, sort_keys=True)
    saved.write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    assert "already there" in succeeds("restore", saved, "--stack", NAME, "--match", f" {match.id.upper()}")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"records": []}, "damaged"),
        ({"records": [{"pk": None}]}, "damaged"),
        ({"format": 2}, "Upgrade"),
        ({"kind": "roundkeeper export"}, "not a backup"),
    ],
    ids=str,
)
def test_a_damaged_backup_is_refused_before_anything_is_written(saved, tmp_path, change, cause):
    saved.write_text(json.dumps(json.loads(saved.read_text()) | change))
    ran = roundkeeper("restore", saved, "--data", tmp_path / "data")
    assert (ran.code, cause in ran.err) == (2, True), ran
    assert not (tmp_path / "data").exists()


def test_mistakes_are_named(match, saved, tmp_path):
    nowhere, new = tmp_path / "nowhere", tmp_path / "new.json"
    for command, cause in [
        (["backup", new], "exactly one"),
        (["backup", new, "--stack", NAME, "--data", nowhere], "exactly one"),
        (["backup", new, "--stack", "other"], "no stack other"),
        (["backup", new, "--table", "other"], "AWS failed"),
        (["backup", new, "--data", nowhere], "no roundkeeper data"),
        (["backup", saved, "--stack", NAME], "--overwrite"),
        (["backup", tmp_path, "--stack", NAME, "--overwrite"], "not a file"),
        (["backup", nowhere / "new.json", "--stack", NAME], "Cannot write"),
        (["rebuild", "--data", nowhere], "no roundkeeper data"),
        (["rebuild", "--stack", NAME, "--url", CLOUD], "only with --data"),
        (["restore", saved, "--stack", NAME, "--match", "absent"], "no match absent"),
    ]:
        ran = roundkeeper(*command)
        assert (ran.code, cause in ran.err) == (2, True), (command, ran)
    assert list(tmp_path.iterdir()) == [saved]


def test_a_folder_that_is_being_served_is_not_written_to(saved, tmp_path):
    with manual_stack(data=tmp_path / "data"):
        assert "Stop it" in roundkeeper("restore", saved, "--data", tmp_path / "data").err
