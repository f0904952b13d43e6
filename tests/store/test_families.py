"""Every family of records, through a backup, a restore and an erasure, on both stores.

A new family fails here until `SCENES` has a way in which people make its records.
"""

from datetime import UTC, datetime

import pytest

from roundkeeper.families import FAMILIES, Kept, family_of, is_readable
from roundkeeper.operations.restoring import Restoring, restore_outside_matches
from roundkeeper.operations.restoring_seasons import restore_season
from roundkeeper.operations.snapshot import PASSING, Snapshot, contents, match_ids
from tests.cli.command import roundkeeper
from tests.support.bots import with_bot
from tests.support.followed import Followed
from tests.support.forum import Said
from tests.support.live_forum import LiveForum
from tests.support.matches import Played, ok
from tests.support.receiver import Receiver
from tests.support.seasons import Run
from tests.support.stack import manual_stack
from tests.threads.evening import Evening


def a_played_match(stack):
    with Receiver() as receiver:
        Played(stack, listed=True, webhooks=[{"url": receiver.url}]).play_round()
    ok(Played(stack, listed=True).rule("abandon"))


def an_organiser_and_a_practice(stack):
    ok(stack.request("POST", "/api/hosts", token=stack.operator_token))
    assert stack.request("POST", "/practice", form={"game": "snowball"}).status == 303


def a_followed_forum(stack):
    with LiveForum(stack.clock) as forum:
        Followed(stack, forum, "zlar")


def a_pasted_thread(stack):
    match = Evening(stack, now=None)
    match.table(Said("Аня", datetime.fromtimestamp(stack.clock.now(), UTC), "Кидаю в Глеба"))
    assert stack.request("GET", f"/m/{match.id}/board.png").status == 200


def a_season(stack):
    with Receiver() as receiver:
        Run(stack, 3, match={"webhooks": [{"url": receiver.url, "all_events": True}]}).win(1, "Львы")


def bound_players(bot):
    for played in (Played(bot.stack), Run(bot.stack, 2, starts_at="2026-03-01T15:00:00Z")):
        bot.person().bind(played, played.tokens["Аня"])


SCENES = [
    a_season,
    a_pasted_thread,
    a_played_match,
    an_organiser_and_a_practice,
    a_followed_forum,
]


@pytest.fixture(params=["server", "aws"])
def site(request):
    with with_bot("telegram", host=request.param) as bot:
        bound_players(bot)
        for scene in SCENES:
            scene(bot.stack)
            bot.stack.drain()
        ok(bot.stack.request("POST", f"{(match := Played(bot.stack)).api}/bot", token=match.master))
        yield bot.stack


def saved(table):
    return {
        (record["pk"], record["sk"]): {name: value for name, value in record.items() if name not in PASSING}
        for record in table.scan()
        if family_of(record).kept is not Kept.NOT_SAVED
    }


def chats(table):
    return {record["pk"] for record in table.scan() if family_of(record).name == "bot chat"}


def test_every_family_is_checked_saved_restored_and_erased(site):
    table = site.operator.table
    records = list(table.scan())
    assert {family_of(record) for record in records} == set(FAMILIES)
    for record in records:
        assert is_readable(record)
        assert "body" not in record or not is_readable(record | {"body": b"damaged"}), record["sk"]

    with manual_stack(host="server") as file, manual_stack(host="server") as copy:
        snapshot, backup = Snapshot(table), file.operator.table
        for record in snapshot:
            backup.put(record)
        assert not snapshot.damaged and not snapshot.unknown
        assert restore_outside_matches(copy.operator, backup, overwrite=False) == 0
        for match_id in match_ids(backup):
            Restoring(copy.operator, {one["sk"]: one for one in backup.query(match_id)}, False).run()
        for season_id in contents(backup).season_ids:
            restore_season(copy.operator, backup, season_id, match_ids(backup), overwrite=False)
        assert saved(copy.operator.table) == saved(table)
        assert len(chats(copy.operator.table)) == 2 and chats(copy.operator.table) == chats(table)

    matches = match_ids(table)
    for season_id in contents(table).season_ids:
        site.request("DELETE", f"/api/seasons/{season_id}", token=site.operator_token)
    for match_id in matches:
        site.request("DELETE", f"/api/matches/{match_id}", token=site.operator_token)
    site.drain()
    left = [one for one in table.scan() if any(match in one["pk"] + one["sk"] for match in matches)]
    assert sorted((one["pk"], one["sk"]) for one in left) == [(match, "match") for match in matches]
    assert not chats(table)


def test_a_backup_names_and_keeps_a_record_of_no_family(tmp_path):
    with manual_stack(data=tmp_path / "data") as stack:
        stack.operator.table.put({"pk": "later", "sk": "kind", "note": "kept"})
        ran = roundkeeper("backup", tmp_path / "saved.json", "--data", tmp_path / "data")
    assert ran.code == 0 and "“later kind” is of no kind" in ran.out
    assert roundkeeper("restore", tmp_path / "saved.json", "--data", tmp_path / "copy").code == 0
    with manual_stack(data=tmp_path / "copy") as copy:
        assert copy.operator.table.get("later", "kind")["note"] == "kept"
