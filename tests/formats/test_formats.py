"""What each released format left on operators' disks still opens, plays on and verifies.

If one of these fails, mend the code and not the fixture: docs/storage.md says how.
"""

import base64
import json
import shutil
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest

from roundkeeper.audit.replay import verify
from roundkeeper.server.clock import ManualClock
from roundkeeper.webhooks.transport import NoAnswer, Transport
from tests.cli.command import roundkeeper
from tests.support.bots import Person, with_bot
from tests.support.live_forum import CLOSED, LiveForum
from tests.support.matches import Played, ok, refusal
from tests.support.messengers import Telegram
from tests.support.receiver import Receiver
from tests.support.seasons import Run
from tests.support.stack import at, manual_stack

FORMATS = sorted(folder for folder in Path(__file__).parent.iterdir() if folder.name.isdecimal())
FORMS = [pytest.param("table", marks=pytest.mark.aws), "folder", "backup"]
MADE_ANEW = ("listed", "finished", "overview", "forum hosts", "bot chat#", "bot profiles")


def since(number):
    folders = [folder for folder in FORMATS if int(folder.name) >= number]
    return pytest.mark.parametrize("fixtures", folders, ids=lambda folder: f"format {folder.name}")


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


class Resumed(Played):
    def __init__(self, stack, about):
        self.stack, self.api = stack, f"/api/matches/{about['id']}"
        self.id, self.game, self.master, self.tokens = map(about.get, ("id", "game", "master", "tokens"))

    @property
    def export(self):
        return ok(self.stack.request("GET", f"{self.api}/export"))


class ResumedRun(Run):
    def __init__(self, stack, about):
        self.stack, self.api, self.game = stack, f"/api/seasons/{about['id']}", about["view"]["game"]
        self.id, self.director, self.tokens = map(about.get, ("id", "director", "tokens"))


def is_within(old, new):
    """Whether `new` is `old` but for added fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(name in new and is_within(old[name], new[name]) for name in old)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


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
def opened(fixtures, form, data, **options):
    if form == "folder":
        shutil.copytree(fixtures / "data", data)
    elif form == "backup":
        assert roundkeeper("restore", fixtures / "backup.json", "--data", data, "--chats").code == 0
    place = {"host": "aws"} if form == "table" else {"data": data}
    clock = ManualClock(at(read(fixtures / "about.json")["now"]))
    with manual_stack(**place, clock=clock, **options) as stack:
        for item in read(fixtures / "table.json") if form == "table" else ():
            body = {"body": {"B": base64.b64decode(item["body"]["B"])}} if "body" in item else {}
            stack.cloud.clients.dynamodb.put_item(TableName=stack.cloud.table, Item=item | body)
        yield stack


@contextmanager
def moved_forum(stack, about):
    """The fixture's forum with its posts, at today's port. It has forgotten the referee's session."""
    call, old = Transport.call, urlsplit(about["url"]).netloc
    with LiveForum(stack.clock) as live:
        for post in about["posts"][len(live.posts) :]:
            live.write(post["author"], post["text"], post["topic"], post["at"]).edited = post["edited"]

        def redirected(transport, method, url, *more):
            return call(transport, method, url.replace(old, urlsplit(live.url()).netloc), *more)

        with patch.object(Transport, "call", redirected):
            yield live


@since(1)
def test_its_exports_verify(fixtures):
    for name in read(fixtures / "about.json")["matches"]:
        verdict = verify(read(fixtures / f"{name}.export.json"))
        assert verdict.faults == [], name
        assert verdict.phases
        assert bool(verdict.unchecked) == name.endswith("under-way"), name


@since(1)
def test_its_backup_left_out_only_what_is_made_anew(fixtures):
    stored = {(item["pk"]["S"], item["sk"]["S"]) for item in read(fixtures / "table.json")}
    saved = {(record["pk"], record["sk"]) for record in read(fixtures / "backup.json")["records"]}
    assert [(pk, sk) for pk, sk in stored - saved if not pk.startswith(MADE_ANEW) and sk != "picture"] == []


@since(1)
@pytest.mark.parametrize("form", FORMS)
def test_its_matches_open_and_play_on(fixtures, form, tmp_path, receiver):
    about = read(fixtures / "about.json")
    with (
        opened(fixtures, form, tmp_path / "data") as stack,
        moved_forum(stack, about["forum"]) if "forum" in about else nullcontext(),
    ):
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


@since(3)
@pytest.mark.parametrize("form", FORMS)
def test_its_followed_match_reads_on_and_enters_nothing_twice(fixtures, form, tmp_path, receiver):
    about = read(fixtures / "about.json")
    with opened(fixtures, form, tmp_path / "data") as stack, moved_forum(stack, about["forum"]) as live:
        match = Resumed(stack, about["followed"])

        def rows(*fields):
            found = ok(stack.request("GET", f"{match.api}/rounds/0/inbox", token=match.master))["rows"]
            return [[row[name] for name in fields] for row in found]

        fields = ("key", "author", "text", "state", "post", "held")
        before = [[row[name] for name in fields] for row in about["followed"]["rows"]]
        assert rows(*fields) == before
        entries = len(match.view("Аня")["history"])
        live.write("Вика", "Выхожу на Г1, высота 1", CLOSED["a"])
        stack.move_clock(stack.clock.now() + 600)
        assert rows(*fields)[:-1] == before and rows("author", "state")[-1] == ["Вика", "entered"]
        assert len(match.view("Аня")["history"]) == entries + 1
        assert len(live.by_referee(CLOSED["a"])) == 1

        match.close_round()
        stack.move_clock(stack.clock.now() + 60)
        report = match.published("rounds/0.html")
        assert "Взлетаю" in report and "фланг" not in report
        assert verify(match.export).faults == []


@since(3)
@pytest.mark.parametrize("form", FORMS)
def test_its_season_runs_to_a_champion_and_its_bot_knows_the_player(fixtures, form, tmp_path, monkeypatch):
    about = read(fixtures / "about.json")
    with (
        with_bot("telegram", partial(opened, fixtures, form, tmp_path / "data")) as bot,
        moved_forum(bot.stack, about["forum"]),
    ):
        post = Transport.post

        def to_the_bot_alone(transport, request):
            if not request.url.startswith(f"{bot.origin}/"):
                raise NoAnswer("unreachable")
            return post(transport, request)

        monkeypatch.setattr(Transport, "post", to_the_bot_alone)
        run = ResumedRun(bot.stack, about["season"])
        # Asking for a link introduces the stack to a messenger that does not know it yet.
        ok(bot.stack.request("POST", f"{run.api}/bot", token=run.tokens["Аня"]))
        assert is_within(about["season"]["view"] | {"url": run.view()["url"]}, run.view())

        nick, phone = about["bound"]["nick"], Person(bot, about["bound"]["chat"])
        match = run.match(2)
        assert match.view()["moves"][nick]["attack"] == "Кира"
        phone.move("Кидаю в Илью")
        assert match.view()["moves"][nick]["attack"] == "Илья"

        run.play_all(max)
        assert run.view()["champion"] == "Львы"
        assert run.published("index.html") and phone.news()
