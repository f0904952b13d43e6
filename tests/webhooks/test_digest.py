"""A chat with the digest setting gets one message a round, and at most one more for what is not urgent."""

import pytest

from tests.support.forms import visit
from tests.support.matches import Played, ok, refusal
from tests.support.messengers import Discord, Telegram, Vk
from tests.support.stack import at

HOUR = 3600


class Chats(Played):
    """A match with a digest in each messenger, a chat that gets everything, and a program."""

    def __init__(self, stack, listen, game="snowball", **options):
        self.digests = [listen(kind) for kind in (Telegram, Vk, Discord)]
        self.plain, self.program = listen(Telegram), listen()
        specs = [chat.spec | {"digest": True} for chat in self.digests]
        specs += [self.plain.spec, {"url": self.program.url, "all_events": True}]
        super().__init__(stack, game, 5, title="Кубок", webhooks=specs, **options)
        self._read = 0
        self.new_messages()

    def new_messages(self):
        """Those of the first digest since the last call. The other two have had as many."""
        self.stack.drain()
        assert len({len(chat.messages) for chat in self.digests}) == 1
        new, self._read = self.digests[0].messages[self._read :], len(self.digests[0].messages)
        return new

    def remind(self):
        self.stack.move_clock(at(self.view()["deadline"]) - HOUR)


def test_five_busy_days_are_ten_messages_and_nothing_is_left_untold(stack, listen):
    match = Chats(stack, listen, rules={"hp": 100})
    for day in range(1, 6):
        ok(match.rule(f"rounds/{day}/narration", "PUT", part="opening", text=f"Утро дня {day}."))
        ok(match.post("Аня", attack="Глеб", text="снег " * 400))
        ok(match.post("Глеб", free_attack="Аня"))
        ok(match.rule("correct", player="Кира", hp=50 + day, reason=f"поправка {day}"))
        assert match.new_messages() == []
        match.remind()
        (reminder,) = match.new_messages()
        assert "Ждём ходов" in reminder and "Бесплатная атака!" in reminder
        assert f"Утро дня {day}." in reminder and f"поправка {day}" in reminder
        assert (f"Вечер дня {day - 1}." in reminder) == (day > 1)
        ok(match.rule("correct", player="Ева", hp=60 + day, reason=f"поздняя {day}"))
        match.play_round(day, text="Лови, это тебе! " * 15)
        (result,) = match.new_messages()
        assert f"поздняя {day}" in result and f"поправка {day}" not in result
        assert "Север: Аня" in result and "Следующий дедлайн" in result
        ok(match.rule(f"rounds/{day}/narration", "PUT", part="closing", text=f"Вечер дня {day}."))
    assert match.new_messages() == []
    assert len(match.digests[0].messages) == 1 + 10
    assert len(match.plain.messages) >= len(match.program.calls) == 1 + 5 * 8


def test_what_is_urgent_comes_at_once_and_a_round_has_one_reminder(stack, listen):
    match = Chats(stack, listen)
    for route, body, words in (
        ("announce", {"announce": "enchanted"}, "зачарованные снежки"),
        ("take-back", {"ruling": "announce"}, "отменяет объявление"),
        ("pause", {}, "на паузе"),
        ("resume", {}, "Матч продолжается"),
    ):
        ok(match.rule(route, **body))
        (message,) = match.new_messages()
        assert words in message
    ok(match.post("Аня", attack="Глеб"))
    ok(match.rule("withdraw", player="Глеб"))
    assert "Аня остаётся без цели" in match.new_messages()[0]
    match.remind()
    assert len(match.new_messages()) == 1
    ok(match.rule("deadline", "PUT", deadline="2026-01-11T19:00:00Z"))
    assert "переносит" in match.new_messages()[0]
    match.remind()
    assert match.new_messages() == []


def test_a_forum_round_has_one_call_and_the_end_comes_with_the_last_result(stack, listen):
    match = Chats(stack, listen, moves="forum")
    match.remind()
    match.close_round()
    assert len(match.new_messages()) == 1
    ok(match.rule("forfeit", team="b"))
    (last,) = match.new_messages()
    assert "Побеждает команда «Север»!" in last and last.count("засчитано поражение") == 1
    ok(match.rule("rounds/1/narration", "PUT", part="closing", text="Всем спасибо."))
    assert "Всем спасибо." in match.new_messages()[0]


@pytest.mark.parametrize("game", ["snowball", "zlar"])
def test_a_result_is_one_message_however_much_is_written(stack, listen, game):
    match = Chats(stack, listen, game)
    phase = match.stored.current
    ok(match.rule(f"rounds/{phase}/narration", "PUT", part="closing", text="Долгий *рассказ*. " * 500))
    match.play_round(text="Лови! " * 200)
    (result,) = [one for one in match.new_messages() if "итоги" in one]
    for chat in match.digests:
        assert "Следующий дедлайн" in chat.messages[-1] and " …\n\nhttp" in chat.messages[-1]
    assert result.endswith(f"/rounds/{phase}.html")


def test_the_console_chooses_a_digest_for_a_new_chat_and_the_api_does_not(stack, listen):
    match = Played(stack, webhooks=[listen(Telegram).spec])
    page = visit(stack, f"{match.console}/channels").send("add-discord", url=listen(Discord).spec["url"])

    def digests():
        return [one["digest"] for one in ok(match.rule("webhooks", "GET"))["webhooks"]]

    assert digests() == [False, True]
    for channel, wanted in zip(match.stored.channels, ("digest_on", "digest_off"), strict=True):
        forms = [form for form in page.forms if f"channel-{channel.id}" in form["ids"]]
        page = page.send(f"channel-{channel.id}", [form["fields"]["do"] for form in forms].index(wanted))
    assert digests() == [True, False]
    assert refusal(match.rule("webhooks", url=listen().url, digest=True)) == "bad_channel"
