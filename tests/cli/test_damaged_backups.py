"""A backup says when a match is damaged, mends one, and keeps a copy out of the real chats."""

import shutil
import tracemalloc
from pathlib import Path

import pytest

from roundkeeper.audit.replay import verify
from roundkeeper.server.folder import DATABASE
from tests.bench.serving import PUBLIC, copy_match
from tests.cli.command import roundkeeper
from tests.server.test_folder import run_sql
from tests.support.matches import Played, ok
from tests.support.over_http import OverHttp
from tests.support.receiver import Receiver
from tests.support.stack import EVENING, START, at, manual_stack, serve_command

ENTRY = "sk = 'log#1#0000002'"
DAMAGE = {
    "a missing entry": (f"DELETE FROM records WHERE {ENTRY} AND pk = ?", "from number 2 on"),
    "an unreadable entry": (f"UPDATE records SET body = x'00' WHERE {ENTRY} AND pk = ?", "log#1#0000002"),
    "an unreadable match": ("UPDATE records SET body = 'text' WHERE sk = 'match' AND pk = ?", "record match"),
    "a match with no body": ("UPDATE records SET body = NULL WHERE sk = 'match' AND pk = ?", "record match"),
    "a missing match": ("DELETE FROM records WHERE sk = 'match' AND pk = ?", "match is missing"),
}


@pytest.fixture
def matches(tmp_path):
    """Two, in `data`. `good.json` has them after a round, and they have played another since."""
    with manual_stack(data=tmp_path / "data") as stack:
        matches = [Played(stack, size=1), Played(stack, size=1)]
        for round_ in range(2):
            for match in matches:
                ok(match.post("Аня", attack="Глеб"))
                ok(match.rule("end-round"))
            stack.drain()
            assert round_ or roundkeeper("backup", tmp_path / "good.json", "--data", stack.data).code == 0
    return matches


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_match_is_named_when_saved_and_restored_and_stops_no_other(matches, tmp_path, damage):
    (broken, sound), (statement, cause) = matches, DAMAGE[damage]
    run_sql(tmp_path / "data", statement, broken.id)
    saved = roundkeeper("backup", tmp_path / "bad.json", "--data", tmp_path / "data")
    restored = roundkeeper("restore", tmp_path / "bad.json", "--data", tmp_path / "new")
    for ran, count in ((saved, "Saved 1 match "), (restored, "Matches restored: 1.")):
        (line,) = (line for line in ran.out.splitlines() if f"{broken.id}: DAMAGED" in line)
        assert (ran.code, cause in line, count in ran.out) == (1, True, True), ran
    kept = run_sql(tmp_path / "new", "SELECT pk, sk FROM records")
    assert {pk for pk, _ in kept} == {sound.id, "overview"} and broken.id not in str(kept)


def test_what_is_left_of_a_damaged_match_is_put_in_when_asked(matches, tmp_path):
    broken = matches[0]
    run_sql(tmp_path / "data", DAMAGE["a missing entry"][0], broken.id)
    roundkeeper("backup", tmp_path / "bad.json", "--data", tmp_path / "data")
    assert roundkeeper("restore", tmp_path / "bad.json", "--data", tmp_path / "new", "--damaged").code == 1
    with manual_stack(data=tmp_path / "new") as broken.stack:
        ok(broken.post("Аня"))


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_good_backup_mends_a_damaged_match(matches, tmp_path, damage):
    broken, data = matches[0], tmp_path / "data"
    run_sql(data, DAMAGE[damage][0], broken.id)
    restore = ["restore", tmp_path / "good.json", "--data", data, "--match", broken.id]
    if "no body" in damage or damage == "an unreadable match":
        assert "--overwrite" in (ran := roundkeeper(*restore)).out and ran.code == 1
        assert "cannot be read" in roundkeeper("status", "--data", data, "--clock", START).out
        restore.append("--overwrite")
    assert (
        roundkeeper(*restore).code == roundkeeper("backup", tmp_path / "after.json", "--data", data).code == 0
    )
    with manual_stack(data=data) as broken.stack:
        assert broken.view()["resolved"] == (["1", "2"] if "entry" in damage else ["1"])
        assert bool(broken.published("rounds/2.html")) == ("entry" in damage)
        assert not verify(ok(broken.stack.request("GET", f"{broken.api}/export"))).faults


def test_a_match_that_failed_on_a_damaged_entry_is_sound_as_soon_as_it_is_mended(tmp_path):
    data, good = tmp_path / "data", tmp_path / "good.json"
    with manual_stack(data=data) as stack:
        match = Played(stack)
        ok(match.post("Аня", attack="Глеб"))
        ok(match.post("Глеб", attack="Аня"))
        assert roundkeeper("backup", good, "--data", data).code == 0
        stack.operator.table.update(match.id, "log#1#0000002", {"body": b"broken"})
        stack.drain()
        assert stack.operator.matches.load(match.id).failures
    assert roundkeeper("restore", good, "--data", data).code == 0
    status = roundkeeper("status", "--data", data, "--clock", START)
    assert status.code == 0, status.out


@pytest.mark.parametrize("released", [False, True])
def test_a_backup_writes_only_its_time_where_the_folder_is(matches, tmp_path, released):
    data = tmp_path / "copy"
    shutil.copytree(Path(__file__).parents[1] / "formats/1/data" if released else tmp_path / "data", data)
    for file in data.glob(f"{DATABASE}-*"):
        file.unlink()
    before = {file.name: file.read_bytes() for file in data.iterdir() if file.name != "last-backup"}
    ran = roundkeeper("backup", tmp_path / "out.json", "--data", data)
    assert (ran.code, f"Saved {4 if released else 2} matches" in ran.out) == (0, True), ran
    (data / "last-backup").unlink()
    assert {file.name: file.read_bytes() for file in data.iterdir()} == before


@pytest.mark.slow
def test_the_memory_of_a_backup_does_not_grow_with_the_matches(tmp_path):
    def peak(count):
        with manual_stack(data=tmp_path / str(count)) as stack:
            match = Played(stack, size=5)
            match.play_round(text="Слова. " * 100)
            copy_match(stack, match, count)
        tracemalloc.start()
        assert roundkeeper("backup", tmp_path / f"{count}.json", "--data", stack.data).code == 0
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    _, few, many = map(peak, (1, 20, 80))
    assert many < 1.3 * few


@pytest.mark.parametrize(
    ("served", "is_silent"),
    [
        ({}, True),
        ({"url": "https://copy.example", "public": True}, True),
        ({"url": PUBLIC, "public": True}, False),
    ],
)
def test_a_restored_copy_is_silent_unless_it_is_at_its_old_public_address(tmp_path, served, is_silent):
    with manual_stack(data=tmp_path / "real", url=PUBLIC) as stack:
        match = Played(stack, webhooks=[{"url": "http://127.0.0.1:9/never-called"}])
        Played(stack)
    roundkeeper("backup", tmp_path / "backup.json", "--data", tmp_path / "real")
    assert "--chats" in roundkeeper("restore", tmp_path / "backup.json", "--data", tmp_path / "copy").out
    with manual_stack(data=tmp_path / "copy", **served) as stack:
        assert stack.host.held == ({match.id} if is_silent else set())


def test_a_silent_copy_says_so_and_sends_what_waits_once_it_is_asked(tmp_path):
    with Receiver() as receiver:
        with manual_stack(data=tmp_path / "real") as stack:
            Played(stack, webhooks=[{"url": receiver.url}])
        roundkeeper("backup", tmp_path / "backup.json", "--data", tmp_path / "real")
        roundkeeper("restore", tmp_path / "backup.json", "--data", copy := tmp_path / "copy")
        with manual_stack(data=copy) as stack:
            stack.move_clock(at(EVENING))
        later = "2026-01-10T20:00:00Z"
        assert not receiver.calls and "--chats" in roundkeeper("status", "--data", copy, "--clock", later).out
        with serve_command(copy, "--clock", later, "--chats") as process:
            OverHttp(process).move_to(later)
        assert [call.json["type"] for call in receiver.calls] == ["round.resolved"]
