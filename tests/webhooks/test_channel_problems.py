"""A chat that needs the master, from its first failure to the console's warning."""

import pytest

from tests.support.forms import visit
from tests.support.matches import Played, ok
from tests.support.messengers import Discord, Telegram, Vk
from tests.support.stack import EVENING, START, at

CALM = "От вас ничего не нужно"


def console(match):
    match.stack.drain()
    return visit(match.stack, match.console)


def test_a_chat_that_keeps_failing_is_named_until_it_works(stack, listen):
    receiver = listen()
    receiver.status = 503
    match = Played(stack, webhooks=[{"url": receiver.url, "all_events": True, "label": "Наш бот"}])
    assert CALM in console(match).text()
    stack.move_clock(at(START) + 3600)
    assert "не доходят: Наш бот." in console(match).text("warnings")
    assert CALM not in console(match).text()
    receiver.status = 200
    stack.move_clock(at(START) + 7200)
    assert CALM in console(match).text()


def test_a_dropped_result_is_named_until_it_is_sent_again(stack, listen):
    chat = listen(Discord)
    match = Played(stack, webhooks=[chat.spec], remind_minutes=0)
    stack.drain()
    chat.script(Discord.error(400, 50035, "Invalid Form Body"))
    stack.move_clock(at(EVENING))
    ok(match.rule("pause"))
    ok(match.rule("resume"))
    shown = console(match)
    assert "не дошло" in shown.text("warnings") and CALM not in shown.text()
    [channel] = ok(match.rule("webhooks", "GET"))["webhooks"]
    [lost] = [one["id"] for one in channel["deliveries"] if one["state"] == "failed"]
    ok(match.rule(f"webhooks/{channel['id']}/deliveries/{lost}/resend"))
    assert CALM in console(match).text()


@pytest.mark.parametrize(
    ("kind", "error"),
    [
        (Vk, Vk.error(18, "User was deleted or banned")),
        (Telegram, Telegram.error(400, "FROZEN_METHOD_INVALID")),
    ],
)
def test_a_lasting_error_holds_the_notice_and_tells_the_master(stack, listen, kind, error):
    chat = listen(kind)
    chat.script(error)
    match = Played(stack, webhooks=[chat.spec])
    assert "отключён" in console(match).text("warnings")
    assert "отказывается писать" in visit(stack, match.console + "/channels").text()
    ok(match.rule(f"webhooks/{match.created['webhooks'][0]['id']}/switch-on"))
    stack.drain()
    assert ["Матч начался" in message for message in chat.messages] == [True]


@pytest.mark.parametrize(
    ("link", "topic"), [("5", 5), ("5/77", 5), ("77?thread=5", 5), ("77", None), ("1/77", None)]
)
def test_a_telegram_link_leads_to_its_topic_or_else_to_the_chat(stack, listen, link, topic):
    chat = listen(Telegram)
    chat.chat, chat.topics = "-1001234567890", {5}
    match = Played(stack, webhooks=[chat.spec | {"chat": f"https://t.me/c/1234567890/{link}"}])
    ok(match.rule("pause"))
    assert not console(match).text("warnings").strip()
    assert chat.threads == [topic, topic]


def test_an_overlong_field_is_called_by_its_label(stack):
    page = visit(stack, Played(stack).console + "/channels")
    assert "«Название для себя" in page.send("add-discord", url="https://x", label="я" * 81).text()
    assert "«Токен бота»" in page.send("add-telegram", token="1" * 501, chat="1").text()
