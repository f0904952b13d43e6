"""Makes the fixtures of today's formats: `python -m tests.formats.make N`.

Run it before each release that changes a format, with the next N.
From then on they are never made again: they stand for what operators have on their disks.
"""

import base64
import json
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path
from random import Random

from roundkeeper.logs import logger
from roundkeeper.operations import backup
from roundkeeper.operations.snapshot import Snapshot
from roundkeeper.server.folder import DATABASE
from roundkeeper.times import stamp
from tests.support.bots import with_bot
from tests.support.followed import Followed
from tests.support.live_forum import CLOSED, LiveForum
from tests.support.matches import Played, ok
from tests.support.messengers import Telegram
from tests.support.offline import isolate
from tests.support.receiver import Receiver
from tests.support.seasons import Run

HERE = Path(__file__).parent
SNOWBALL = {"hp": 6, "wounded_at": 2}


def snowball(stack, **options):
    """An enchanted snowball, a hidden description, a substitution and a free attack in the open round."""
    match = Played(stack, **options)
    ok(match.rule("announce", announce="enchanted"))
    ok(match.post("Аня", attack="Глеб", text="Хватаю ❄️ и [b]бросаю[/b]"))
    ok(match.post("Глеб", cover="Женя", text="Это будет скрыто"))
    ok(match.rule("rounds/1/description", "PUT", player="Глеб"))
    ok(match.rule("rounds/1/narration", "PUT", part="opening", text="Идёт снег."))
    ok(match.rule("correct", player="Глеб", hp=30))
    end_round(match)
    ok(match.rule("substitute", **{"out": "Боря", "in": "Лев"}))
    del match.tokens["Боря"]
    ok(match.rule("correct", team="a", free_attacks=1))
    ok(match.post("Лев", free_attack="Глеб"))
    ok(match.rule("correct", player="Глеб", hp=4, status="active"))
    ok(match.post("Аня", attack="Глеб"))
    return match


def zlar(stack, **options):
    """Stops within a penalty shot of round 2, with a secret move and a team note waiting in that round."""
    match = Played(stack, "zlar", rules={"rounds": 3, "extra_rounds": 1}, **options)
    end_round(match)
    ok(match.rule("correct", players={nick: {"cell": "Е1", "height": 2} for nick in ("Боря", "Женя")}))
    end_round(match)
    ok(match.rule("substitute", **{"out": "Вика", "in": "Лев"}))
    del match.tokens["Вика"]
    ok(match.rule("correct", players={"Аня": {"cell": "А1", "height": 2}}))
    ok(match.post("Аня", **match.bot_post("Аня", Random(0)), text="Тайный ход"))
    ok(match.stack.request("POST", f"{match.api}/notes", json={"text": "Тсс"}, token=match.tokens["Аня"]))
    ok(match.rule("penalty", collision=1, team="a"))
    ok(match.post("Боря", ring="К3", height=2))
    return match


def forum(stack):
    """Forum dice, an amendment, a new nick, days off and a reopened round. The dice of round 2 wait."""
    match = Played(stack, moves="forum", rules={"dice": "forum"})

    def enter(player, key, **post):
        path, body = f"{match.api}/rounds/{match.stored.current}/post-for", {"player": player, "key": key}
        ok(stack.request("POST", path, json=body | post, token=match.master))

    def pass_deadline():
        ok(match.rule("deadline", "PUT", deadline=stamp(stack.clock.now() + 60), reopen=True))
        stack.move_clock(stack.clock.now() + 60)

    enter("Аня", "a", post={"attack": "Женя", "attack_die": 5}, written_at=stamp(stack.clock.now()))
    enter("Аня", "a", post={"attack": "Глеб", "attack_die": 5, "text": "Бросаю"}, amend=True)
    ok(match.rule("rename", player="Боря", nick="Лев"))
    match.tokens["Лев"] = match.tokens.pop("Боря")
    ok(match.rule("correct", player="Женя", status="frozen"))
    ok(match.rule("substitute", **{"out": "Женя", "in": "Вера", "thaw": True}))
    del match.tokens["Женя"]
    ok(match.rule("days-off", "PUT", days=["2026-02-01..2026-02-03"], weekdays=[3]))
    pass_deadline()
    pass_deadline()
    end_round(match)
    enter("Глеб", "row 1", post={"attack": "Лев"})
    pass_deadline()
    return match


def season(stack):
    """A cup with one semi-final decided and the other under way. A player of that one has the bot."""
    run = Run(stack)
    run.win(1, run.fixture(1)["teams"][0])
    match = run.begin(2)
    nick, *_, target = (one["nick"] for one in match.view()["state"]["players"])
    ok(match.post(nick, attack=target))
    return run, nick


def followed(stack, live):
    """Zlar, read under the referee's account. Its inbox has held words, an edit, a doubt and a stranger."""
    match = Followed(stack, live, "zlar", {"reply": True, "doubt_minutes": 0})
    edited, *_ = match.say(
        ("Аня", "Выхожу на Д4, высота 2\n\nДержим левый фланг\n\nОписание: Взлетаю"),
        ("Боря", "Выхожу на Д5 или Д6"),
        ("Прохожий", "Удачи!"),
        topic=CLOSED["a"],
    )
    live.edit(edited, edited.text.replace("Д4", "Д3"))
    match.say()
    return match


def unattended(stack, live, bot):
    """What goes on with nobody at the console. It moves the clock, so it comes before the other matches."""
    run, nick = season(stack)
    phone = bot.person().bind(run, run.tokens[nick])
    match = followed(stack, live)
    return {
        "season": {"id": run.id, "director": run.director, "tokens": run.tokens, "view": run.view()},
        "bound": {"nick": nick, "chat": phone.id},
        "followed": {
            "id": match.id,
            "game": match.game,
            "master": match.master,
            "tokens": match.tokens,
            "rows": match.ask("rounds/0/inbox")["rows"],
        },
        "forum": {"url": live.url(), "posts": list(map(asdict, live.posts))},
    }


def end_round(match):
    """The clock stands, so that the other matches stay where they are."""
    ok(match.rule("end-round"))
    match.stack.drain()


def finish(match):
    for round_ in range(100):
        for nick in match.tokens:
            if not match.stored.over and (move := match.bot_post(nick, Random(round_))) is not None:
                ok(match.post(nick, **move))
        if match.stored.over:
            break
        end_round(match)
    match.stack.drain()
    assert match.stored.over
    return match


def play(stack, receiver, telegram):
    channels = [{"url": receiver.url}, telegram.spec]
    matches = {
        "forum-under-way": forum(stack),
        "snowball-finished": finish(snowball(stack, rules=SNOWBALL, listed=True)),
        "zlar-finished": finish(zlar(stack, language="en")),
        "zlar-under-way": zlar(stack, webhooks=channels),
    }
    stack.drain()
    receiver.status = 500  # So that a notice is still owed.
    matches["snowball-under-way"] = snowball(stack, rules=SNOWBALL, webhooks=channels, listed=True)
    erased = Played(stack)
    ok(stack.request("DELETE", erased.api, token=erased.master))
    stack.drain()
    host = ok(stack.request("POST", "/api/hosts", json={"name": "Форум"}, token=stack.operator_token))
    return matches, {"erased": erased.id, "host": host["token"]}


def write(path, data):
    path.write_text(json.dumps(data, ensure_ascii=False, separators=(",", ":")) + "\n", encoding="utf-8")


def in_dynamodb(record):
    def typed(value):
        if isinstance(value, bytes):
            return {"B": base64.b64encode(value).decode()}
        return {"S": value} if isinstance(value, str) else {"N": str(value)}

    return {name: typed(value) for name, value in record.items()}


def make(out):
    (out / "data").mkdir(parents=True)
    with (
        tempfile.TemporaryDirectory() as data,
        Receiver() as receiver,
        Telegram() as telegram,
        with_bot("telegram", data=Path(data)) as bot,
        LiveForum(bot.stack.clock) as live,
    ):
        stack = bot.stack
        features = unattended(stack, live, bot)
        matches, about = play(stack, receiver, telegram)
        about |= features | {"now": stamp(stack.clock.now()), "matches": {}}
        for name, match in matches.items():
            write(out / f"{name}.export.json", ok(stack.request("GET", f"{match.api}/export")))
            about["matches"][name] = {
                "id": match.id,
                "game": match.game,
                "master": match.master,
                "tokens": match.tokens,
                "secret": next((one["secret"] for one in match.created["webhooks"]), None),
                "state": match.view()["state"],
            }
        write(out / "about.json", about)
        backup.write(out / "backup.json", Snapshot(stack.operator.table), about["now"], stack.url)
        write(out / "table.json", list(map(in_dynamodb, stack.operator.table.scan())))
        with stack.folder.database.writing() as database:
            # Most of the site is left out for its size. The api stands in for a page that is missing.
            database.execute("DELETE FROM pages WHERE name NOT IN ('rounds/1.json', 'calendar.ics')")
            database.execute("VACUUM INTO ?", [str(out / "data" / DATABASE)])


if __name__ == "__main__":
    isolate()
    logger.setLevel("ERROR")
    make(HERE / str(int(sys.argv[1])))
