"""One contract for the three ports, on both hosts."""

from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

import pytest

from roundkeeper.changes import change_record
from roundkeeper.jobs import JOBS
from roundkeeper.store.conditions import NEW, Has, Is, Lacks
from roundkeeper.store.leases import Lease
from roundkeeper.store.packing import FORMAT, due_at
from roundkeeper.store.ports import Hint, Page
from roundkeeper.store.versioned import Loaded, Record, RecordKey
from tests.support.matches import Played, ok
from tests.support.stack import manual_stack


@pytest.fixture(params=["aws", "server"])
def stack(request):
    with manual_stack(host=request.param) as stack:
        yield stack


@pytest.fixture
def table(stack):
    return stack.operator.table


def keys(items):
    return [item["sk"] for item in items]


def test_a_record_comes_back_as_it_was_put(table):
    values = {"text": "снег ❄ 'x'", "whole": -2, "part": 1.5, "body": b"\0\xff", "empty": ""}
    assert table.put({"pk": "a", "sk": "b", "absent": None, **values})
    assert table.get("a", "b") == {"pk": "a", "sk": "b", "format": FORMAT, **values}
    assert table.put({"pk": "a", "sk": "b", "format": 7})
    assert (table.get("a", "b"), table.get("a", "c")) == ({"pk": "a", "sk": "b", "format": 7}, None)


def test_an_update_sets_removes_and_creates(table):
    assert table.update("a", "b", {"one": 1, "two": 2, "body": b"x"})
    assert table.update("a", "b", {"one": None, "body": None, "never": None, "three": 3})
    assert table.get("a", "b") == {"pk": "a", "sk": "b", "two": 2, "three": 3}
    for _ in range(2):
        table.delete("a", "b")
    assert table.get("a", "b") is None


def test_a_time_is_kept_and_compared_to_the_millisecond(table):
    table.put({"pk": "a", "sk": "b", **due_at("a", 1_800_000_000.0006)})
    assert table.get("a", "b")["due"] == 1_800_000_000.001
    assert table.update("a", "b", {"x": 1}, Is("due", "<=", 1_800_000_000.0006))
    assert keys(table.due(1_800_000_000.0006)) == ["b"]


@pytest.mark.parametrize(
    ("condition", "if_there", "if_absent"),
    [
        (NEW, False, True),
        (Has("n"), True, False),
        (Lacks("other"), True, True),
        (Is("n", "=", 5), True, False),
        (Is("n", "<", 5), False, False),
        (Is("n", "<=", 5), True, False),
        (Is("name", "=", "Аня"), True, False),
        (Is("other", "<", 9), False, False),
        (NEW | Is("n", "<", 6), True, True),
        (Has("other") & (NEW | Has("n")), False, False),
        ((Has("other") & NEW) | Has("n"), True, False),
        (Has("n") & (NEW | Has("other") | Is("n", "=", 5)), True, False),
    ],
)
def test_a_write_happens_only_if_its_condition_holds(table, condition, if_there, if_absent):
    for sk in ("put", "update"):
        table.put({"pk": "there", "sk": sk, "n": 5, "name": "Аня"})
    for pk, holds in (("there", if_there), ("absent", if_absent)):
        assert table.put({"pk": pk, "sk": "put", "mark": 1}, condition) is holds
        assert table.update(pk, "update", {"mark": 1}, condition) is holds
        assert keys(item for item in table.query(pk) if "mark" in item) == ["put", "update"] * holds
    assert bool(list(table.query("absent"))) is if_absent


def test_of_racing_conditional_writes_one_wins(table):
    table.put({"pk": "a", "sk": "b", "version": 0})

    def write(old):
        return table.update("a", "b", {"version": old + 1}, Is("version", "=", old))

    with ThreadPoolExecutor(16) as pool:
        assert [sum(pool.map(write, [old] * 16)) for old in range(5)] == [1] * 5


@pytest.mark.parametrize("page", [None, 1, 2, 3])
def test_a_query_reads_a_range_of_one_partition_in_order(table, page):
    for pk, sk in [
        ("a", "log#2"),
        ("a", "match"),
        ("a", "log#1"),
        ("ab", "log#4"),
        ("a", "log#3"),
        ("a", "c"),
    ]:
        table.put({"pk": pk, "sk": sk})
    assert keys(table.query("a", page=page)) == ["c", "log#1", "log#2", "log#3", "match"]
    assert keys(table.query("a", "log#", start="2", page=page)) == ["log#2", "log#3"]
    assert keys(table.query("a", "log#", newest_first=True, page=page)) == ["log#3", "log#2", "log#1"]
    assert keys(table.query("a", start="log#3", newest_first=True, page=page)) == ["match", "log#3"]


def test_records_can_be_deleted_while_they_are_read(table):
    for number in range(5):
        table.put({"pk": "a", "sk": str(number)})
    for item in table.query("a", page=2):
        table.delete("a", item["sk"])
    assert list(table.scan()) == []


def test_the_due_index_holds_only_what_is_due_and_a_scan_holds_all(table, monkeypatch):
    monkeypatch.setattr("roundkeeper.server.table.ROWS_AT_ONCE", 2)
    for pk, due in {"a": 5, "b": 6, "c": 7, "d": None, "e": 1}.items():
        table.put({"pk": pk, "sk": "match", "body": b"secret", **due_at(pk, due)})
    table.update("e", "match", due_at("e", None))
    assert sorted((item["pk"], item["sk"], item["due"]) for item in table.due(6)) == [
        ("a", "match", 5),
        ("b", "match", 6),
    ]
    assert not any("body" in item for item in table.due(9))
    assert sorted(item["pk"] for item in table.scan()) == list("abcde")


def test_a_page_gives_way_only_to_its_own_or_a_later_version(stack):
    for version, text, stands in [
        (7, "снег", "снег"),
        (6, "older", "снег"),
        (7, "again", "again"),
        (8, "8", "8"),
    ]:
        stack.operator.site.publish("a", version, Page("index.html", text))
        assert stack.request("GET", "/m/a/").text == stands


def test_a_page_is_served_with_its_type_and_can_be_revalidated(stack):
    stack.operator.site.publish("a", 1, Page("rounds/1.png", b"\x89PNG\0"))
    page = stack.request("GET", "/m/a/rounds/1.png")
    assert (page.body, page.headers["content-type"]) == (b"\x89PNG\0", "image/png")
    assert (
        "max-age=0" in page.headers["cache-control"]
        and "default-src" in page.headers["content-security-policy"]
    )
    assert (
        stack.request("GET", "/m/a/rounds/1.png", headers={"if-none-match": page.headers["etag"]}).status
        == 304
    )
    assert stack.request("GET", "/m/a").headers["location"] == "/m/a/"


def test_pages_are_removed_one_by_one_or_by_match(stack):
    site = stack.operator.site
    for match, name in [
        ("a", "index.html"),
        ("a", "rounds/1.json"),
        ("ab", "index.html"),
        ("ab", "feed.xml"),
    ]:
        site.publish(match, 1, Page(name, "x"))
    for _ in range(2):
        site.erase("a")
        site.remove("ab", "feed.xml")
    assert (stack.page_names("a"), stack.page_names("ab")) == ([], ["index.html"])


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job.record)
def test_a_hint_brings_each_job_to_its_due_record_and_to_no_other(stack, monkeypatch, job):
    visits = []
    for one in JOBS:
        worker = import_module(f"roundkeeper.workers.{one.worker}")
        monkeypatch.setattr(worker, "serve", lambda _, hint, one=one: visits.append((one.worker, hint)))
    hints = [Hint("a", f"{job.record}#1"), Hint("a", "nobodys#1")]
    for hint in hints:
        stack.operator.table.put({"pk": "a", "sk": hint.sk, **due_at("a", stack.clock.now())})
    stack.operator.hints.send(*hints)
    stack.drain()
    assert visits == [(job.worker, hints[0])]


def test_a_hint_that_a_release_left_in_a_queue_is_read():
    assert Hint.read('{"match": "a", "channel": null, "hops": 2}') == Hint("a", "match", hops=2)
    assert Hint.read('{"match": "a", "channel": "1-1"}') == Hint("a", "channel#1-1")


class Tally(Record):
    names: tuple[str, ...] = ()

    def due(self):
        return 5.0004 if self.names else None


TALLY = RecordKey(Tally, "a", "tally")


def add(name):
    return lambda found: Tally(names=tuple(sorted({*(found.names if found else ()), name})))


def test_no_change_of_a_versioned_record_is_lost(stack):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda name: change_record(stack.operator, TALLY, add(name)), "abcdef"))
    assert TALLY.load(stack.operator.table) == Loaded(Tally(names=tuple("abcdef")), 6, 5.0)


def test_a_record_is_written_only_if_it_changes_or_the_due_index_is_wrong(stack, table):
    assert change_record(stack.operator, TALLY, lambda _: None) is None
    for _ in range(2):
        change_record(stack.operator, TALLY, add("a"))
    assert TALLY.load(table).version == 1
    table.update("a", "tally", due_at("a", 1))
    change_record(stack.operator, TALLY, lambda _: None)
    assert TALLY.load(table).due == 5.0


def test_a_lease_keeps_other_workers_out_through_a_change_of_its_record(stack, table):
    first, second = (Lease(table, stack.clock, TALLY.hint) for _ in range(2))
    assert not first.take()
    change_record(stack.operator, TALLY, add("a"))
    with pytest.raises(ZeroDivisionError), first:
        assert first.take()
        change_record(stack.operator, TALLY, add("b"))
        assert not second.take() and first.renew()
        raise ZeroDivisionError
    assert second.take() and not first.renew()


def test_work_whose_hint_is_lost_is_still_done(stack, monkeypatch):
    match = Played(stack)
    stack.drain()
    with monkeypatch.context() as lost:
        lost.setattr(stack.services["api"].hints, "send", lambda *_: None)
        ok(match.post("Аня", text="Без подсказки"))
    stack.move_clock(stack.clock.now() + 60)
    assert "Без подсказки" in match.published("index.html")


def test_the_front_page_reads_only_the_latest_finished_matches(stack, monkeypatch):
    monkeypatch.setattr("roundkeeper.web.pages.public.FINISHED", 1)
    matches = []
    for title in ("Первый", "Второй", "Третий", "Идёт"):
        stack.move_clock(stack.clock.now() + 1)
        matches.append(Played(stack, size=1, listed=True, title=title))
    before = matches[0].stored
    for match in matches[:3]:
        ok(match.rule("abandon"))
    stack.drain()
    stack.operator.records.list_match(before)  # A slow worker's.
    assert sorted(card["title"] for card in stack.operator.records.listed(1)) == ["Идёт", "Третий"]
    front, more = (stack.request("GET", path).text for path in ("/", "/?more=1"))
    assert "Второй" not in front and "more=1" in front and "Первый" in more
    ok(stack.request("DELETE", matches[2].api, token=matches[2].master))
    stack.drain()
    listed = ok(stack.request("GET", "/api/matches"))["matches"]
    assert {card["title"]: card["status"] for card in listed} == {
        "Первый": "finished",
        "Второй": "finished",
        "Идёт": "open",
    }
