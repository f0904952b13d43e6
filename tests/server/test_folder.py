"""The data folder: what it keeps, what it refuses, and what a full disk or a damaged row costs."""

import shutil
import sqlite3
import time
from contextlib import closing
from email.utils import parsedate_to_datetime
from pathlib import Path
from random import Random

import pytest

from roundkeeper.server import schema
from roundkeeper.server.folder import DATABASE, LOG, Folder
from roundkeeper.server.refusal import ServerRefused
from roundkeeper.server.table import SqliteTable
from tests.bench.setting import as_form
from tests.cli.command import roundkeeper
from tests.support.matches import Played, ok
from tests.support.receiver import Receiver
from tests.support.stack import EVENING, at, manual_stack

RELEASED = Path(__file__).parents[1] / "formats/1/data"


def refused(path, **options):
    with pytest.raises(ServerRefused) as raised:
        Folder(path, **options)
    return raised.value.code


def run_sql(path, statement, *values):
    with closing(sqlite3.connect(path / DATABASE, isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def test_a_post_and_a_publication_each_end_with_a_write_that_is_synced(stack):
    """What a power cut would test. A sync puts all earlier writes on the disk too."""
    match, statements = Played(stack), []
    with stack.folder.database.writing() as connection:
        connection.set_trace_callback(statements.append)
    for act in (lambda: ok(match.post("Аня")), stack.drain):
        statements.clear()
        act()
        *_, mode, write = (one for one in statements if not one.startswith("SELECT"))
        assert mode == "PRAGMA synchronous = FULL"
        assert write.startswith(f"INSERT INTO records VALUES ('{match.id}', 'match'")


def test_a_folder_has_one_writer_and_any_readers(tmp_path):
    with manual_stack(data=tmp_path) as stack:
        stack.operator.table.put({"pk": "a", "sk": "b"})
        assert refused(tmp_path) == "folder_busy"
        with Folder(tmp_path, read_only=True) as reader:
            assert SqliteTable(reader.database).get("a", "b")


def test_after_a_clean_stop_the_one_file_holds_everything(tmp_path):
    with manual_stack(data=tmp_path / "data") as stack:
        match = Played(stack)
    (tmp_path / "copy").mkdir()
    shutil.copy(tmp_path / "data" / DATABASE, tmp_path / "copy")
    with manual_stack(data=tmp_path / "copy") as match.stack:
        ok(match.post("Аня"))


def test_a_folder_that_cannot_be_used_is_named_and_left_as_it_is(tmp_path):
    assert refused(tmp_path, read_only=True) == "folder_empty"
    database = tmp_path / DATABASE
    database.write_text("Not a database, but somebody's notes. " * 20)
    assert refused(tmp_path) == refused(database) == "folder_unusable"
    assert database.read_text().startswith("Not a database")
    database.unlink()
    run_sql(tmp_path, f"PRAGMA user_version = {schema.FORMAT + 1}")
    assert refused(tmp_path) == "folder_newer"


@pytest.mark.parametrize(
    "empty",
    [
        lambda path: (path / DATABASE).write_bytes(b""),
        lambda path: (path / DATABASE).unlink(),
        lambda path: [file.unlink() for file in path.glob(f"{DATABASE}*")],
        lambda path: [run_sql(path, f"DELETE FROM {name}") for name in ("records", "pages", "settings")],
    ],
    ids=["truncated", "deleted", "deleted with its log", "rows deleted"],
)
def test_an_emptied_database_is_not_served_as_a_new_site(tmp_path, empty):
    with manual_stack(data=tmp_path) as stack:
        Played(stack)
    (tmp_path / LOG).touch()
    empty(tmp_path)
    assert refused(tmp_path) == refused(tmp_path) == "folder_emptied"


def test_reading_a_released_folder_changes_nothing_in_it(tmp_path):
    data = shutil.copytree(RELEASED, tmp_path / "data")
    with Folder(data, read_only=True) as folder:
        assert len(list(SqliteTable(folder.database).scan())) == len(run_sql(RELEASED, "SELECT 1 FROM items"))
    assert {file.name: file.read_bytes() for file in data.iterdir()} == {
        DATABASE: (RELEASED / DATABASE).read_bytes()
    }


def test_a_migration_that_is_cut_short_is_made_again_and_keeps_a_damaged_row(tmp_path, monkeypatch):
    data = shutil.copytree(RELEASED, tmp_path / "data")
    run_sql(data, "INSERT INTO items VALUES ('bad', 'match', '{not json')")
    items, objects = (len(run_sql(data, f"SELECT 1 FROM {name}")) for name in ("items", "objects"))
    with monkeypatch.context() as fault:
        fault.setattr(schema, "write_page", lambda connection, *_: connection.execute("no statement"))
        assert refused(data) == "folder_unusable"
    assert run_sql(data, "PRAGMA user_version") == [(1,)]
    with Folder(data) as folder:
        assert SqliteTable(folder.database).get("bad", "match")["body"] == b"{not json"
    assert [len(run_sql(data, f"SELECT 1 FROM {name}")) for name in ("records", "pages")] == [items, objects]


def fill_the_disk(stack, full=True):
    """SQLite then fails as it does when the disk has no room."""
    with stack.folder.database.writing() as connection:
        connection.execute("CREATE TABLE IF NOT EXISTS ballast (x)")
        connection.execute(f"PRAGMA max_page_count = {1 if full else 1 << 30}")
        while full and connection.execute("PRAGMA freelist_count").fetchone() != (0,):
            connection.execute("INSERT INTO ballast VALUES (zeroblob(3000))")


def test_on_a_full_disk_that_is_said_reading_goes_on_and_play_resumes_with_room(stack):
    match = Played(stack, listed=True, rules={"post_limit": 10_000})
    text = "".join(map(chr, Random(0).choices(range(0x4E00, 0x9000), k=9000)))
    ok(match.post("Аня", attack="Глеб"))
    stack.drain()
    fill_the_disk(stack)
    answer = match.post("Глеб", text=text)
    assert (answer.status, "кончилось место" in answer.json()["detail"]) == (503, True)
    fields = as_form(match, "Глеб", {"attack": "Аня", "text": text})
    form = stack.request("POST", match.links["Глеб"], form=fields)
    assert fields["text"] in form.text and "кончилось место" in form.text
    stack.move_clock(at(EVENING))
    for link in (
        "/",
        match.api,
        match.created["url"],
        match.links["Аня"],
        match.console,
        f"{match.api}/export",
    ):
        assert stack.request("GET", link).status == 200
    assert match.published("rounds/1.html") is None
    fill_the_disk(stack, False)
    stack.move_clock(at(EVENING))
    assert match.published("rounds/1.html") and match.view(token=match.master)["failures"] == 0
    ok(match.post("Глеб", text=text))


@pytest.mark.parametrize(
    "damage", ["body = x'00ff'", "attributes = '{'", "attributes = CAST(x'ff' AS TEXT)", "attributes = '[1]'"]
)
def test_a_damaged_row_costs_only_its_own_match(tmp_path, damage):
    with manual_stack(data=tmp_path) as stack:
        broken, sound = (Played(stack, listed=True, title=title) for title in ("Битый", "Целый"))
        stack.drain()
    run_sql(tmp_path, f"UPDATE records SET {damage} WHERE ? IN (pk, sk)", broken.id)
    run_sql(tmp_path, "UPDATE pages SET gzipped = x'00' WHERE name = 'rules.html'")
    with manual_stack(data=tmp_path) as stack:
        broken.stack = sound.stack = stack
        answer = stack.request("GET", broken.api)
        assert (answer.status, "повреждена" in answer.json()["detail"]) == (503, True)
        sound.play_round()
        assert sound.published("rounds/1.html") and "Целый" in stack.request("GET", "/").text
        assert stack.request("GET", f"/m/{sound.id}/rules.html").status == 200


def overwrite_root_page(path, name):
    ((page, size),) = run_sql(
        path, "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?", name
    )
    with (path / DATABASE).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xa5" * size)


@pytest.mark.parametrize("part", ["records_due", "pages"])
def test_a_damaged_file_is_named_and_its_matches_move_to_a_new_folder(tmp_path, part):
    data, saved = tmp_path / "data", tmp_path / "saved.json"
    with manual_stack(data=data) as stack:
        match = Played(stack)
    overwrite_root_page(data, part)
    assert "file is damaged" in roundkeeper("status", "--data", data).out
    assert roundkeeper("backup", saved, "--data", data).code == 0
    in_place = roundkeeper("restore", saved, "--data", data)
    assert in_place.code == 2 and "into a new folder" in in_place.err
    assert roundkeeper("restore", saved, "--data", tmp_path / "new").code == 0
    with manual_stack(data=tmp_path / "new") as match.stack:
        ok(match.post("Аня"))


def test_a_match_of_which_nothing_can_be_read_is_named_by_the_restore_too(tmp_path):
    data, saved = tmp_path / "data", tmp_path / "saved.json"
    with manual_stack(data=data) as stack:
        match = Played(stack)
    overwrite_root_page(data, "records")
    for command, place in (("backup", data), ("restore", tmp_path / "new")):
        ran = roundkeeper(command, saved, "--data", place)
        assert ran.code == 1 and f"{match.id}: DAMAGED" in ran.out


def test_a_server_that_could_close_no_round_or_not_migrate_says_so_and_does_not_start(tmp_path):
    with manual_stack(data=tmp_path) as stack:
        Played(stack)
    overwrite_root_page(tmp_path, "records_due")
    with pytest.raises(ServerRefused, match="folder_damaged"), manual_stack(data=tmp_path):
        pass
    released = shutil.copytree(RELEASED, tmp_path / "released")
    overwrite_root_page(released, "items")
    assert refused(released) == "folder_damaged"


def test_a_page_says_when_it_was_written(stack):
    before, match = int(time.time()), Played(stack)
    stack.drain()
    written = stack.request("GET", f"/m/{match.id}/rules.html").headers["last-modified"]
    assert before <= parsedate_to_datetime(written).timestamp() <= time.time()


def test_pages_and_waiting_notices_follow_a_change_of_address(tmp_path):
    old, new = "https://old.example", "https://new.example"
    with Receiver() as receiver:
        with manual_stack(data=tmp_path, url=old) as stack:
            match = Played(stack, webhooks=[{"url": receiver.url}])
            receiver.script(500)
            match.play_round()
        with manual_stack(data=tmp_path, url=new, clock=stack.clock) as stack:
            pages = [stack.request("GET", f"/m/{match.id}/{name}") for name in stack.page_names(match.id)]
            stack.move_clock(stack.clock.now() + 60)
    assert all("etag" in page.headers and old.encode() not in page.body for page in pages)
    assert sum(new.encode() in page.body for page in pages) >= 3
    assert [call.json["data"]["url"][: len(new)] for call in receiver.calls] == [old, new]
