"""What each released format left on operators' disks still opens, plays on and verifies.

If one of these fails, mend the code and not the fixture: docs/storage.md says how.
"""

import base64
import json
import shutil
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from roundkeeper.audit.replay import verify
from roundkeeper.server.clock import ManualClock
from roundkeeper.webhooks.transport import Transport
from tests.cli.command import roundkeeper
from tests.support.matches import Played, ok, refusal
from tests.support.messengers import Telegram
from tests.support.receiver import Receiver
from tests.support.stack import at, manual_stack

FORMATS = sorted(folder for folder in Path(__file__).parent.iterdir() if folder.name.isdecimal())
pytestmark = pytest.mark.parametrize("fixtures", FORMATS, ids=lambda folder: f"format {folder.name}")


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


class Resumed(Played):
    def __init__(self, stack, about):
        self.stack, self.api = stack, f"/api/matches/{about['id']}"
        self.id, self.game, self.master, self.tokens = map(about.get, ("id", "game", "master", "tokens"))

    @property
    def export(self):
        return ok(self.stack.request("GET", f"{self.api}/export"))


@pytest.fixture
def receiver(monkeypatch):
    """The fixtures' channels name ports of the day on which they were made. Their calls come here instead."""
    post = Transport.post
    with Receiver() as receiver, Telegram() as telegram:

        def redirected(transport, request):
            path = "/" + request.url.split("/", 3)[3]
            origin = (telegram if path.startswith("/bot") else receiver).origin
            return post(transport, replace(request, url=origin + path))

        monkeypatch.setattr(Transport, "post", redirected)
        yield receiver


@contextmanager
def opened(fixtures, form, data):
    if form == "folder":
        shutil.copytree(fixtures / "data", data)
    elif form == "backup":
        assert roundkeeper("restore", fixtures / "backup.json", "--data", data, "--chats").code == 0
    place = {"host": "aws"} if form == "table" else {"data": data}
    with manual_stack(**place, clock=ManualClock(at(read(fixtures / "about.json")["now"]))) as stack:
        for item in read(fixtures / "table.json") if form == "table" else ():
            body = {"body": {"B": base64.b64decode(item["body"]["B"])}} if "body" in item else {}
            stack.cloud.clients.dynamodb.put_item(TableName=stack.cloud.table, Item=item | body)
        yield stack


def test_its_exports_verify(fixtures):
    for name in read(fixtures / "about.json")["matches"]:
        verdict = verify(read(fixtures / f"{name}.export.json"))
        assert verdict.faults == [], name
        assert verdict.phases
        assert bool(verdict.unchecked) == name.endswith("under-way"), name


def test_its_backup_left_out_only_what_is_made_anew(fixtures):
    stored = {(item["pk"]["S"], item["sk"]["S"]) for item in read(fixtures / "table.json")}
    saved = {(record["pk"], record["sk"]) for record in read(fixtures / "backup.json")["records"]}
    assert {pk for pk, _ in stored - saved} <= {"listed", "finished"}


@pytest.mark.parametrize("form", [pytest.param("table", marks=pytest.mark.aws), "folder", "backup"])
def test_its_matches_open_and_play_on(fixtures, form, tmp_path, receiver):
    about = read(fixtures / "about.json")
    with opened(fixtures, form, tmp_path / "data") as stack:
        matches = {name: Resumed(stack, one) for name, one in about["matches"].items()}
        for name, match in matches.items():
            assert match.view(token=match.master)["state"].items() >= about["matches"][name]["state"].items()
            assert stack.request("GET", f"/p/{match.id}/{match.tokens['Лев']}").status == 200
            assert stack.request("GET", f"/m/{match.id}/rounds/1.html").status == 200
        assert refusal(stack.request("GET", f"/api/matches/{about['erased']}")) == "not_found"
        assert stack.request("GET", f"/new/{about['host']}").status == 200
        assert len(ok(stack.request("GET", "/api/matches"))["matches"]) == 2

        snowball, zlar = matches["snowball-under-way"], matches["zlar-under-way"]
        ok(snowball.post("Глеб", attack="Лев"))
        ok(zlar.post(zlar.view()["state"]["penalty"]["defender"], ring="К3", height=1))
        if forum := matches.get("forum-under-way"):
            entered = {"player": "Глеб", "post": {"attack": "Лев"}, "key": "row 1"}
            again = stack.request("POST", f"{forum.api}/rounds/2/post-for", json=entered, token=forum.master)
            assert ok(again)["receipt"] is None
            assert forum.view()["dice_wait"]
        for match in filter(None, (snowball, zlar, forum)):
            ok(match.rule("end-round"))
        stack.move_clock(stack.clock.now() + 60)

        assert zlar.view()["resolved"] == ["0", "1", "2-penalty-1", "2"]
        assert "Тайный ход" in zlar.published("rounds/2.html")
        for name, match in matches.items():
            assert verify(match.export).faults == [], name
    secret = about["matches"]["snowball-under-way"]["secret"]
    told = [call.verified(secret) for call in receiver.calls if call.json["data"]["match"] == snowball.id]
    assert [one["data"]["round"] for one in told if one["type"] == "round.resolved"] == [1, 2]
    assert min(call.json["data"]["round"] for call in receiver.calls if zlar.id in call.body.decode()) == 2
