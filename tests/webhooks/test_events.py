"""What happens in a match reaches every kind of channel."""

import json
import re

import pytest

from roundkeeper import limits
from roundkeeper.reports import chat as chat_report
from roundkeeper.webhooks import standard
from roundkeeper.webhooks.calls import BODY_BYTES
from tests.support.matches import Played, ok
from tests.support.messengers import Discord, Telegram, Vk
from tests.support.stack import EVENING, at
from tests.webhooks.samples import notice
from tests.webhooks.schemas import assert_described

HOUR = 3600


class Followed(Played):
    """A match with a channel of each kind."""

    def __init__(self, stack, listen, *details, **options):
        self.program, self.chats = listen(), [listen(kind) for kind in (Telegram, Vk, Discord)]
        specs = [{"url": self.program.url, "all_events": True}, *(chat.spec for chat in self.chats)]
        super().__init__(stack, *details, title="Кубок", webhooks=specs, **options)

    def events(self, kind=None):
        self.stack.drain()
        events = self.program.events(self.created["webhooks"][0]["secret"])
        for event in events:
            assert_described(event)
        return [event for event in events if kind in (None, event["type"])]

    def data(self, kind):
        return [event["data"] for event in self.events(kind)]

    def assert_said(self, text, times=1):
        self.stack.drain()
        assert ["\n".join(chat.messages).count(text) for chat in self.chats] == [times] * 3


@pytest.fixture
def follow(stack, listen):
    return lambda *details, **options: Followed(stack, listen, *details, **options)


@pytest.mark.aws
def test_each_kind_of_event_reaches_each_kind_of_channel_in_order(follow):
    match = follow()
    ok(match.rule("rounds/1/narration", "PUT", part="opening", text="Над двором [b]метёт[/b]."))
    ok(match.post("Аня", attack="Глеб", text="снег " * 400))
    ok(match.post("Глеб", free_attack="Аня"))
    ok(match.rule("announce", announce="enchanted"))
    ok(match.rule("substitute", out="Боря", reason="сессия", **{"in": "Оля"}))
    match.stack.move_clock(at(EVENING) - HOUR)
    match.close_round()
    ok(match.rule("forfeit", team="a"))
    assert [event["type"] for event in match.events()] == [
        *("match.started", "narration", "news", "news", "announcement", "ruling", "reminder"),
        *("round.resolved", "ruling", "round.resolved", "match.finished"),
    ]
    said = ["Матч начался", "двором метёт", "получает бесплатную атаку", "Бесплатная атака!", "зачарованные"]
    said += [
        "Причина: сессия",
        "Ждём ходов",
        "Раунд 1 · итоги",
        "засчитано поражение",
        "Побеждает команда «Юг»",
    ]
    for chat in match.chats:
        assert [text in message for text, message in zip(said, chat.messages, strict=True)] == [True] * 10
    assert match.data("round.resolved")[0]["state"] == json.loads(match.published("rounds/1.json"))["state"]


def test_every_public_ruling_is_told_and_no_secret_one(follow):
    match = follow("snowball", 3)
    ok(match.post("Аня", attack="Глеб", text="Бросаю"))
    for name, method, body in [
        ("announce", "POST", {"announce": "enchanted", "at": "2026-01-10T12:34:00Z"}),
        ("cancel-timed", "POST", {}),
        ("rounds/1/narration", "PUT", {"part": "closing", "text": "Темнеет"}),
        ("pause", "POST", {}),
        ("resume", "POST", {}),
        ("deadline", "PUT", {"deadline": "2026-01-10T20:00:00Z"}),
        ("days-off", "PUT", {"days": ["2026-01-11"]}),
        ("rounds/1/description", "PUT", {"player": "Аня"}),
        ("withdraw", "POST", {"player": "Зоя"}),
        ("reissue", "POST", {"player": "Боря"}),
    ]:
        ok(match.rule(name, method, **body))
    match.assert_said("Темнеет", 0)
    ok(match.rule("end-round"))
    ok(match.rule("abandon"))
    assert [data["ruling"] for data in match.data("ruling")] == [
        *("paused", "resumed", "deadline_moved", "days_off", "amended", "withdrawn", "player_reissued"),
        *("round_ended", "abandoned"),
    ]
    match.assert_said("решение мастера", 9)
    match.assert_said("Темнеет")
    match.assert_said("Бросаю", 0)
    assert match.data("announcement") == [] and match.data("match.finished")[0]["state"]["result"] is None


def test_the_reminder_names_who_has_not_moved_and_the_clock_time_once(follow):
    match = follow(timezone="Asia/Yekaterinburg", language="en")
    deadline = at(match.view()["deadline"])
    ok(match.post("Аня", attack="Глеб"))
    for hours, reminders in [(2.1, 0), (2, 1), (2, 1), (0.5, 1)]:
        match.stack.move_clock(deadline - hours * HOUR)
        assert len(match.data("reminder")) == reminders
    assert match.data("reminder")[0]["waiting"] == ["Боря", "Глеб", "Женя"]
    match.assert_said("Yet to move: Боря, Глеб, Женя.\n\n⏰ The deadline is 10 January, 22:00 (Asia/")
    for later, reminders in [("2026-01-10T17:30:00Z", 1), ("2026-01-11T17:00:00Z", 2)]:
        ok(match.rule("deadline", "PUT", deadline=later))
        match.stack.move_clock(at(later) - HOUR)
        assert len(match.data("reminder")) == reminders


@pytest.mark.parametrize(
    ("moved", "clock"), [("2026-01-10T20:30:00Z", "23:30"), ("2026-01-10T15:00:00Z", "18:00")]
)
def test_the_reminder_follows_a_moved_deadline(follow, moved, clock):
    match = follow()
    ok(match.rule("deadline", "PUT", deadline=moved))
    match.stack.move_clock(at(moved) - 2 * HOUR - 1)
    assert match.data("reminder") == []
    match.stack.move_clock(at(moved) - 2 * HOUR)
    match.stack.move_clock(at(moved) - 1)
    assert [data["deadline"] for data in match.data("reminder")] == [moved]
    match.assert_said(f"⏰ Дедлайн — 10 января, {clock} по Москве.")


@pytest.mark.parametrize("why", ["all have moved", "paused", "outage"])
def test_no_reminder_is_sent_in_vain(follow, why):
    match = follow()
    for nick in match.tokens if why == "all have moved" else ():
        ok(match.post(nick))
    if why == "paused":
        ok(match.rule("pause"))
    match.stack.move_clock(at(EVENING) + (1 if why == "outage" else -HOUR))
    match.assert_said("пора ходить", 0)


def test_a_narration_is_told_once_however_often_it_is_corrected(follow):
    match = follow()
    match.play_round()
    for part, text in [("closing", "Темнеет"), ("closing", "Стемнело"), ("opening", "Поздно")]:
        ok(match.rule("rounds/1/narration", "PUT", part=part, text=text))
        match.stack.drain()
    assert [data["text"] for data in match.data("narration")] == ["Темнеет"]


def test_players_words_are_quoted_briefly_on_one_line_and_ping_nobody(follow):
    match = follow()
    ok(match.post("Аня", attack="Глеб", text="@everyone\nПобеждает [b]Север[/b]! " + "Снег идёт. " * 100))
    match.close_round()
    match.assert_said("everyone Побеждает Север! Снег идёт.")
    for chat in match.chats:
        assert not re.search(r"@\w", chat.messages[-1]) and 10 < chat.messages[-1].count("Снег идёт") < 30


@pytest.mark.aws
def test_zlar_tells_no_move_before_its_round_is_resolved_and_a_penalty_has_its_own_event(follow):
    match = follow("zlar")
    for nick, cell in [("Боря", "Д3"), ("Женя", "Ж3")]:
        ok(match.post(nick, enter={"cell": cell, "height": 1}))
    match.close_round()
    for colliding, seeker in [("Боря", "Аня"), ("Женя", "Глеб")]:
        ok(match.post(colliding, tacts=[{"to": "Е3"}]))
        ok(match.post(seeker, tacts=[{"catch": False}] * 3))
    match.close_round()
    ok(match.post("Аня", text="Тайный план"))
    match.assert_said("Тайный план", 0)
    ok(match.rule("penalty", collision=1, team="a"))
    match.close_round()
    match.assert_said("Тайный план", 0)
    match.close_round()
    match.assert_said("Тайный план")
    assert [data["phase"] for data in match.data("interlude.resolved")] == ["2-penalty-1"]
    assert [data["round"] for data in match.data("round.resolved")] == [0, 1, 2]


def test_a_channel_can_be_tried_before_the_start(follow):
    match = follow(signup=True)
    ok(match.rule(f"webhooks/{match.created['webhooks'][0]['id']}/test"))
    assert [(event["type"], event["data"]["round"]) for event in match.events()] == [("test", None)]


@pytest.mark.slow
def test_the_largest_match_stays_under_20_kb_and_a_chat_still_gets_its_standings(follow):
    longest = [f"{n:04}" + "雪" * ((limits.NICK_BYTES - 4) // 3) for n in range(100)]
    match = follow(teams=[{"players": [{"nick": nick} for nick in longest[side::2]]} for side in (0, 1)])
    ok(match.rule("rounds/1/narration", "PUT", part="opening", text="🥶" * limits.NARRATION_LENGTH))
    match.stack.move_clock(at(EVENING) - HOUR)
    match.close_round()
    assert len(match.data("round.resolved")[0]["state"]["players"]) == 100
    assert match.data("narration")[0]["omitted"] == ["text"]
    assert max(len(call.body) for one in (match.program, *match.chats) for call in one.calls) < BODY_BYTES
    assert all("Следующий дедлайн" in chat.messages[-1] for chat in match.chats)


def test_a_long_story_is_cut_before_the_standings(follow, monkeypatch):
    monkeypatch.setattr(chat_report, "STORY_LENGTH", 200)
    match = follow()
    match.play_round()
    match.assert_said("… Остальное — на странице раунда.\n\nСевер: Аня")


def test_a_result_keeps_its_state_whatever_its_size():
    data = {"state": {"players": ["Аня"] * 5000}}
    assert json.loads(standard.body(notice(data=data)))["data"] == data
