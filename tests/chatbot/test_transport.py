"""Calls in both directions: forged ones, failing ones, limits, proxies and secrets."""

import json
import socket
import time
from base64 import b64encode
from threading import Event, Thread
from urllib.parse import urljoin

import pytest

from roundkeeper.chatbot.clients import pace
from roundkeeper.clock import Clock
from roundkeeper.settings import BotSettings
from roundkeeper.usecases import posting
from tests.cli.command import roundkeeper
from tests.promises.logs import captured_logs
from tests.promises.onlooker import read_all
from tests.server.test_listener import wait_until
from tests.support.bots import SERVICES, TelegramBot, with_bot
from tests.support.matches import Played, ok
from tests.support.messengers import Telegram, Vk
from tests.support.over_http import OverHttp
from tests.support.receiver import NO_REPLY
from tests.support.stack import OPERATOR, START, fetch, manual_stack, serve_command, served

BUSY = {
    "telegram": Telegram.error(429, "Too Many Requests: retry after 70", retry_after=70),
    "vk": Vk.error(6, "Too many requests per second"),
}


@pytest.mark.parametrize(("name", "host"), [("telegram", "aws"), ("vk", "aws"), ("vk", "server")])
def test_a_forged_call_changes_nothing(name, host):
    with with_bot(name, host=host) as bot:
        stack, match = bot.stack, Played(bot.stack)
        anya = bot.person().bind(match, match.tokens["Аня"])
        press = bot.pressed(anya, anya.write("Атака: Глеб").buttons[0][1])
        before = list(stack.operator.table.scan())
        assert bot.deliver(press, secret="guessed") == 403
        assert stack.request("POST", f"/bot/{name}", json=press).status == 403
        assert list(stack.operator.table.scan()) == before
        assert "Принято" in anya.do(press)[0].text


def test_one_server_takes_no_webhook_and_removes_one_that_is_in_the_way(telegram):
    assert telegram.stack.request("POST", "/bot/telegram", json={"update_id": 1}).status == 404
    telegram.webhook = {"url": "https://former.example.org/bot/telegram"}
    with pytest.raises(Exception, match="status"):
        telegram.stack.host.poller.poll()
    assert "не слежу" in telegram.person().write("привет").text


def test_vk_is_set_up_once_and_its_server_is_reused():
    with with_bot("vk") as vk:
        match = Played(vk.stack)
        for token in match.tokens.values():
            vk.person().bind(match, token)
        assert sum("getById" in call.path for call in vk.calls) == 1
        health = ok(vk.stack.request("POST", "/api/bot", token=OPERATOR))
        assert health == {"telegram": None, "vk": {"link": "https://vk.me/sudya", "problem": None}}
        assert len(vk.servers) == 1


def test_a_failing_chat_holds_up_no_other_and_is_tried_after_the_pause(bot):
    stack, match = bot.stack, Played(bot.stack)
    anya, borya = (bot.person().bind(match, match.tokens[nick]) for nick in ("Аня", "Боря"))
    bot.failing[anya.id] = BUSY[bot.name]
    stack.move_clock(match.stored.deadline - 3600)
    assert (len(anya.news()), len(borya.news())) == (0, 1)
    bot.failing.clear()
    pause = 70 if bot.name == "telegram" else 10
    stack.move_clock(stack.clock.now() + pause - 1)
    assert anya.news() == []
    stack.move_clock(stack.clock.now() + 1)
    assert (len(anya.news()), len(borya.news())) == (1, 0)


def test_a_reply_that_fails_is_sent_later_unless_it_is_old(bot):
    stack, person = bot.stack, bot.person()
    ok(stack.request("POST", "/api/bot", token=OPERATOR))
    for wait, count in ((70, 1), (601, 0)):
        bot.failing[person.id] = BUSY[bot.name]
        assert person.do(bot.written(person, "привет")) == []
        bot.failing.clear()
        stack.move_clock(stack.clock.now() + wait)
        assert len(person.news()) == count


def test_a_message_whose_answer_was_lost_is_not_doubled(bot):
    stack, match = bot.stack, Played(bot.stack)
    anya = bot.person().bind(match, match.tokens["Аня"])

    def takes_it_and_hangs_up(_):
        bot.answer(bot.calls[-1])
        return NO_REPLY

    bot.script(takes_it_and_hangs_up)
    for before in (3600, 3000, 60):
        stack.move_clock(match.stored.deadline - before)
    assert len(anya.news()) == 1


def test_a_picture_that_is_not_taken_is_left_out(bot):
    match = Played(bot.stack, remind_minutes=0)
    anya = bot.person().bind(match, match.tokens["Аня"])
    bot.script(
        Telegram.error(400, "Bad Request: IMAGE_PROCESS_FAILED")
        if bot.name == "telegram"
        else Vk.error(15, "Denied")
    )
    match.play_round()
    assert [one.picture for one in anya.news()] == [None]


def test_calls_keep_their_distance_and_one_line_delays_no_other():
    class Counting(Clock):
        time = 0

        def wall(self):
            return self.time

        def sleep(self, seconds):
            self.time += seconds

    clock = Counting()
    for _ in range(61):
        pace(clock, "all", 1 / 30)
    pace(clock, "another", 1)
    assert clock.time == pytest.approx(2)


def test_the_bot_and_the_chats_go_through_the_operators_proxy():
    """The stand-in plays the proxy, and so is asked for whole addresses."""
    with TelegramBot() as proxy, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        api = f"http://127.0.0.1:{closed.getsockname()[1]}"
        way = {"telegram_api": api, "telegram_proxy": proxy.origin.replace("//", "//me:p%40ss@")}
        with manual_stack(bot=BotSettings(**proxy.settings | way)) as proxy.stack:
            match = Played(
                proxy.stack, webhooks=[{"kind": "telegram", "token": proxy.token, "chat": "-4001"}]
            )
            proxy.person().bind(match, match.tokens["Аня"])
            match.play_round()
        assert proxy.chats["-4001"] and len(proxy.chats) == 2 and proxy.broken == []
        assert all(call.path.startswith(api) for call in proxy.calls)
        assert {call.headers["proxy-authorization"] for call in proxy.calls} == {
            f"Basic {b64encode(b'me:p@ss').decode()}"
        }


def test_a_socks_proxy_is_asked_for_the_host_by_name():
    def refuse():
        with listener.accept()[0] as caller:
            caller.recv(16)
            caller.sendall(b"\x05\x00")
            asked.append(caller.recv(256))

    with socket.create_server(("127.0.0.1", 0)) as listener:
        asked, port = [], listener.getsockname()[1]
        Thread(target=refuse, daemon=True).start()
        way = {"telegram_api": f"http://localhost:{port}", "telegram_proxy": f"socks5h://127.0.0.1:{port}"}
        with manual_stack(bot=BotSettings(Telegram.token, **way)) as stack:
            health = ok(stack.request("POST", "/api/bot", token=OPERATOR))
    assert b"localhost" in asked[0] and "Нет связи с Telegram" in health["telegram"]["problem"]


@pytest.mark.parametrize("name", SERVICES)
def test_one_server_closes_no_round_before_a_confirmation_that_arrived_in_time(name, monkeypatch):
    arrived, post = Event(), posting.post

    def slow_post(*arguments):
        arrived.set()
        time.sleep(0.5)
        return post(*arguments)

    with with_bot(name, served) as bot:
        stack, match = bot.stack, Played(bot.stack)
        anya, code = (
            bot.person(),
            ok(stack.request("POST", f"{match.api}/bot", token=match.tokens["Аня"]))["code"],
        )
        stack.request = lambda method, link, **content: fetch(method, urljoin(stack.url, link), **content)
        for count, text in enumerate((code, "Атака: Глеб"), 1):
            bot.deliver(bot.written(anya, text))
            wait_until(lambda count=count: len(bot.chats[anya.id]) == count)
        monkeypatch.setattr(posting, "post", slow_post)
        Thread(target=bot.deliver, args=[bot.pressed(anya, bot.chats[anya.id][-1].buttons[0][1])]).start()
        assert arrived.wait(30)
        match.close_round()
        assert json.loads(match.published("rounds/1.json"))["moves"]["Аня"]["attack"] == "Глеб"


@pytest.mark.parametrize("name", SERVICES)
def test_no_token_chat_or_secret_move_reaches_a_log_a_page_or_another_chat(name):
    with captured_logs() as logs, with_bot(name) as bot:
        stack, match = bot.stack, Played(bot.stack, "zlar")
        borya, zhenya, master = (
            bot.person().bind(match, token)
            for token in (match.tokens["Боря"], match.tokens["Женя"], match.master)
        )
        borya.move("Выхожу на Д3, высота 1\nОписание: тайныеслова")
        bot.failing[zhenya.id] = BUSY[name]
        stack.move_clock(match.stored.deadline - 3600)
        bot.failing.clear()
        stack.move_clock(match.stored.deadline - 60)
        own_page = zhenya.news()[0].buttons[0][1].rpartition("/")[2]
        seen = [read_all(match, token) for token in (None, match.master, match.tokens["Женя"])]
        seen += [logs.lines, [one.text for person in (zhenya, master) for one in bot.chats[person.id]]]
        for secret in (bot.token, borya.id, zhenya.id, master.id, own_page, "тайныеслова"):
            assert str(secret) not in str(seen)
        assert any("could not send" in str(line) for line in logs.lines)


def test_doctor_checks_the_bot():
    with with_bot("telegram", served) as bot:
        ran = roundkeeper("doctor", bot.stack.url, "--token", OPERATOR, "--quick")
        assert ran.code == 0 and "ok      The bot in Telegram https://t.me/sudya_bot" in ran.out
        bot.token = "revoked"
        ran = roundkeeper("doctor", bot.stack.url, "--token", OPERATOR, "--quick")
        assert ran.code == 1 and "The token was refused" in ran.out


@pytest.mark.slow
def test_the_command_polls_and_under_a_manual_clock_reminds_once(tmp_path):
    def awaited(count):
        give_up = time.monotonic() + 30
        while len(bot.chats[anya.id]) < count and time.monotonic() < give_up:
            time.sleep(0.02)
        return bot.chats[anya.id][count - 1]

    with TelegramBot() as bot:
        variables = {f"ROUNDKEEPER_{name.upper()}": value for name, value in bot.settings.items()}
        with serve_command(tmp_path / "data", "--clock", START, environment=variables) as server:
            stack = OverHttp(server)
            match, anya = Played(stack), bot.person()
            link = ok(stack.request("POST", f"{match.api}/bot", token=match.tokens["Аня"]))["telegram"]
            bot.waiting.append(bot.opened(anya, link))
            assert "Готово" in awaited(1).text
            for now in ("2026-01-10T18:30:00Z", "2026-01-10T18:40:00Z"):
                ok(stack.request("POST", "/_local/clock", json={"now": now}))
                assert len(bot.chats[anya.id]) == 2
            bot.waiting.append(bot.pressed(anya, awaited(2).buttons[1][1]))
            bot.waiting.append(bot.pressed(anya, awaited(3).buttons[0][1]))
            assert "Принято" in awaited(4).text and match.view()["moved"] == ["Аня"]
        assert bot.broken == []


def test_a_variable_that_is_not_valid_is_named_without_its_value(tmp_path, monkeypatch):
    monkeypatch.setenv("ROUNDKEEPER_TELEGRAM_PROXY", "me:hunter2@127.0.0.1:1080")
    ran = roundkeeper("serve", "--port", "0", "--data", tmp_path / "data")
    assert ran.code and "ROUNDKEEPER_TELEGRAM_PROXY" in ran.err and "hunter2" not in ran.err
