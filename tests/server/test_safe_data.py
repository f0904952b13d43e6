"""Data that looks safe is safe: a copy of the database, a backup that passes, and a content `status`."""

import json
import shutil
import subprocess
import sys
import time
import zlib

import pytest

from roundkeeper.operations import backup
from roundkeeper.server import folder
from roundkeeper.server.folder import DATABASE, Folder
from roundkeeper.store.records import FINISHED
from roundkeeper.times import stamp
from tests.cli.command import roundkeeper
from tests.server.test_folder import overwrite_root_page, run_sql
from tests.server.test_listener import wait_until
from tests.support.matches import Played, ok
from tests.support.stack import EVENING, START, at, manual_stack, served

DAY = 24 * 3600


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def backups(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


def wait_for_a_lull(stack):
    stack.drain()
    wait_until(lambda: not (stack.data / f"{DATABASE}-wal").stat().st_size)


def test_after_a_lull_a_copy_of_the_one_file_is_whole_and_is_served(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "LULL_SECONDS", 0.05)
    with served() as stack:
        match = Played(stack)
        match.play_round()
        wait_for_a_lull(stack)
        shutil.copy(stack.data / DATABASE, tmp_path)
    with manual_stack(data=tmp_path, clock=stack.clock) as match.stack:
        assert match.view()["resolved"] == ["1"] and match.published("rounds/1.html")


def test_an_erased_match_leaves_the_write_ahead_log_too(monkeypatch):
    monkeypatch.setattr(folder, "LULL_SECONDS", 0.05)
    with served() as stack:
        match = Played(stack)
        ok(match.post("Аня", attack="Глеб", text="Забудьте меня"))
        body = stack.operator.table.get(match.id, "match")["body"]
        assert "Забудьте" in zlib.decompress(body).decode()
        ok(stack.request("DELETE", match.api, token=match.master))
        wait_for_a_lull(stack)
        assert not any(body[:200] in file.read_bytes() for file in stack.data.iterdir())


def test_a_backup_of_a_site_that_has_lost_matches_fails_until_they_are_back(tmp_path, data, backups):
    with manual_stack(data=data) as stack:
        early, erased = Played(stack), Played(stack)
    shutil.copy(data / DATABASE, tmp_path / "old")
    with manual_stack(data=data) as early.stack:
        late = Played(early.stack)
        ok(early.post("Аня", attack="Глеб"))
    assert roundkeeper("backup", backups / "good", "--data", data).code == 0
    good = (backups / "good").read_bytes()

    shutil.copy(tmp_path / "old", data / DATABASE)
    (data / folder.LAST_BACKUP).unlink()
    for name, *options in (["next"], ["after that"], ["good", "--overwrite"]):
        ran = roundkeeper("backup", backups / name, "--data", data, *options)
        assert ran.code == 1 and f"{late.id}: LOST" in ran.out and f"{early.id}: PLAY IS LOST" in ran.out
    assert (backups / "good").read_bytes() == good and (backups / "good.incomplete").exists()
    with Folder(data) as opened:
        assert opened.last_backup() is None

    assert roundkeeper("restore", backups / "good", "--data", data).code == 0
    with manual_stack(data=data) as stack:
        ok(stack.request("DELETE", erased.api, token=erased.master))
        assert roundkeeper("backup", backups / "mended", "--data", data).code == 0
        assert abs(stack.folder.last_backup() - time.time()) < 60


@pytest.mark.parametrize("known_by", ["folder", "address"])
def test_an_empty_site_in_place_of_a_full_one_is_a_loss_until_it_is_accepted(
    tmp_path, data, backups, known_by
):
    url = "https://igry.example.org" if known_by == "address" else None
    with manual_stack(data=data, url=url) as stack:
        Played(stack)
    assert roundkeeper("backup", backups / "1", "--data", data).code == 0
    shutil.rmtree(data)
    empty = data if known_by == "folder" else tmp_path / "elsewhere"
    with manual_stack(data=empty, url=url):
        codes = [
            roundkeeper("backup", backups / name, "--data", empty, *options).code
            for name, *options in (["2"], ["3", "--accept-losses"], ["4"])
        ]
    assert codes == [1, 0, 0]


def test_other_files_and_backups_of_other_sites_are_not_compared(tmp_path, backups):
    (backups / "notes").write_bytes(b"\xff[[[")
    for name in ("one", "other"):
        with manual_stack(data=tmp_path / name) as stack:
            Played(stack)
        assert roundkeeper("backup", backups / name, "--data", tmp_path / name).code == 0


KILLED = """
import os, pathlib, sys
from roundkeeper.operations.backup import write
write(pathlib.Path(sys.argv[1]), (os._exit(9) for _ in "1"), "", "")
"""


def test_a_backup_clears_what_a_killed_one_left_but_not_what_a_running_one_writes(backups):
    subprocess.run([sys.executable, "-c", KILLED, backups / "killed"], check=False)
    assert len(list(backups.iterdir())) == 1

    def meanwhile():
        backup.write(backups / "inner", [], START, "")
        yield from ()

    backup.write(backups / "outer", meanwhile(), START, "")
    assert sorted(file.name for file in backups.iterdir()) == ["inner", "outer"]


def status(data, now=START):
    ran = roundkeeper("status", "--data", data, "--clock", now)
    problems = json.loads(roundkeeper("status", "--data", data, "--clock", now, "--json").out)["problems"]
    assert ran.code == bool(problems)
    return [one["problem"] for one in problems], ran.out


@pytest.mark.parametrize("damage", ["UPDATE records SET body = x'00ff'", "DELETE FROM records"])
def test_status_names_a_match_whose_log_is_damaged_and_a_restore_mends_it(data, backups, damage):
    with manual_stack(data=data) as stack:
        match = Played(stack)
        for nick in ("Аня", "Боря"):
            ok(match.post(nick, attack="Глеб"))
        stack.drain()
    roundkeeper("backup", backups / "good", "--data", data)
    run_sql(data, f"{damage} WHERE sk = 'log#1#0000002'")
    kinds, text = status(data)
    assert kinds == ["damaged"] and f"{match.id} is damaged" in text
    assert roundkeeper("restore", backups / "good", "--data", data).code == 0
    assert status(data)[0] == []


@pytest.mark.parametrize("damage", ["cut short", "the index of all rows"])
def test_a_damaged_file_whose_rows_can_be_read_is_saved(tmp_path, data, backups, damage):
    with manual_stack(data=data) as stack:
        match = Played(stack)
        match.play_round()
        with stack.folder.database.writing() as connection:  # So that the file ends in a page, and no record.
            connection.execute("INSERT INTO pages (match, name, gzipped) VALUES ('a', 'b', zeroblob(200000))")
    if damage == "cut short":
        (data / DATABASE).write_bytes((data / DATABASE).read_bytes()[:-4096])
    else:
        overwrite_root_page(data, "sqlite_autoindex_records_1")
    assert "file_damaged" in status(data, EVENING)[0]
    ran = roundkeeper("backup", backups / "rest", "--data", data)
    assert ran.code == 0 and "Saved 1 match" in ran.out and "file is damaged" in ran.out
    assert roundkeeper("restore", backups / "rest", "--data", tmp_path / "new").code == 0
    with manual_stack(data=tmp_path / "new", clock=stack.clock) as match.stack:
        assert match.view()["resolved"] == ["1"]


def test_backup_does_not_advise_a_backup_of_a_file_from_which_nothing_can_be_read(data, backups):
    with manual_stack(data=data) as stack:
        Played(stack)
    (data / DATABASE).write_bytes((data / DATABASE).read_bytes()[:4096])
    ran = roundkeeper("backup", backups / "rest", "--data", data)
    assert (
        ran.code == 2 and "Restore the latest good backup" in ran.err and "roundkeeper backup" not in ran.err
    )


def test_a_deadline_left_ahead_by_a_clock_that_jumped_is_reported_until_the_master_moves_it(data):
    with manual_stack(data=data) as stack:
        jumped, put_off = Played(stack), Played(stack)
        ok(put_off.rule("deadline", "PUT", deadline=stamp(at(START) + 200 * DAY)))
        stack.move_clock(at(START) + 90 * DAY)
        ok(jumped.post("Аня", attack="Глеб"))
        stack.drain()
    with manual_stack(data=data) as jumped.stack:
        kinds, text = status(data)
        assert kinds == ["far_deadline"] and jumped.id in text
        ok(jumped.rule("deadline", "PUT", deadline=EVENING))
        jumped.stack.drain()
        assert status(data)[0] == []
        jumped.close_round()
        assert jumped.view()["resolved"] == ["1", "2"]


def test_a_practice_match_expires_without_a_reading_of_the_finished_matches(stack, monkeypatch):
    assert stack.request("POST", "/practice", form={"game": "snowball"}).status == 303
    table, read = stack.operator.table, []
    query = table.query
    monkeypatch.setattr(
        table, "query", lambda pk, *more, **named: read.append(pk) or query(pk, *more, **named)
    )
    for days in (1, 2):
        stack.move_clock(at(START) + days * DAY)
    assert [item["version"] for item in table.scan() if item["sk"] == "match"] == [-1]
    assert read and FINISHED not in read
