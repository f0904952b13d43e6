"""A season in the operator's commands."""

import json

from roundkeeper.server.clock import ManualClock
from roundkeeper.times import stamp
from tests.cli.command import roundkeeper
from tests.support.matches import ok
from tests.support.receiver import Receiver
from tests.support.seasons import Run
from tests.support.stack import manual_stack


def test_a_restored_season_goes_on_to_its_champion_and_a_mere_copy_stays_silent(tmp_path):
    with Receiver() as receiver:
        with manual_stack(data=tmp_path / "data") as stack:
            cup = Run(stack, 3, rest_days=3, match={"webhooks": [{"url": receiver.url, "all_events": True}]})
            cup.win(1, "Львы")
            saved = roundkeeper("backup", tmp_path / "saved.json", "--data", tmp_path / "data")
            assert (saved.code, "Seasons saved: 1." in saved.out) == (0, True)
            before, now, heard = cup.view(), stack.clock.now(), len(receiver.calls)
        restored = roundkeeper("restore", tmp_path / "saved.json", "--data", tmp_path / "copy")
        assert (restored.code, f"Season {cup.id}: restored." in restored.out) == (0, True)
        assert (
            "there already"
            in roundkeeper("restore", tmp_path / "saved.json", "--data", tmp_path / "copy").out
        )
        with manual_stack(data=tmp_path / "copy", clock=ManualClock(now)) as cup.stack:
            assert cup.view() == before
            assert cup.stack.url in cup.stack.request("GET", f"/m/season-{cup.id}/standings.bbcode.txt").text
            cup.win(2, "Львы")
            assert "Чемпион: Львы" in cup.published("index.html")
        assert len(receiver.calls) == heard


def test_a_restore_does_not_bring_back_a_season_that_was_erased_since(tmp_path):
    data, file = tmp_path / "data", tmp_path / "saved.json"
    with manual_stack(data=data) as stack:
        cup = Run(stack, 2)
        roundkeeper("backup", file, "--data", data)
        ok(stack.request("DELETE", cup.api, token=cup.director))
    assert "stays so" in roundkeeper("restore", file, "--data", data, "--overwrite").out
    with manual_stack(data=data) as stack:
        assert stack.request("GET", cup.api).status == 404


def test_rebuild_writes_a_seasons_pages_and_status_tells_what_waits_or_is_overdue(tmp_path):
    data = tmp_path / "data"
    with manual_stack(data=data) as stack:
        cup = Run(stack, 2)
        ok(cup.begin(1).rule("abandon"))
        stack.drain()
        stack.operator.site.erase(f"season-{cup.id}")
        later, now = Run(stack, 2, starts_at="2026-01-20T15:00:00Z"), stamp(stack.clock.now())
    status = roundkeeper("status", "--data", data, "--clock", now)
    assert (status.code, f"NOTE: season {cup.id}" in status.out) == (0, True)
    status = roundkeeper("status", "--data", data, "--clock", "2026-01-20T00:00:00Z", "--json")
    assert [(one["problem"], one["season"]) for one in json.loads(status.out)["problems"]] == [
        ("overdue", later.id)
    ]
    assert "Seasons rebuilt: 2" in roundkeeper("rebuild", "--data", data).out
    with manual_stack(data=data) as cup.stack:
        assert "прерван" in cup.published("index.html")
