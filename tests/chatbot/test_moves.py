"""A move by message."""

import json
from urllib.parse import parse_qsl

import pytest

from tests.support.bots import with_bot
from tests.support.matches import Played, ok
from tests.support.messengers import Vk


def bound(bot, game="snowball", nick="Аня", **options):
    match = Played(bot.stack, game, **options)
    return match, bot.person().bind(match, match.tokens[nick])


def move_of(match, nick="Аня"):
    return match.view(nick)["moves"].get(nick)


def test_a_move_counts_when_it_is_confirmed_and_the_answer_says_what_stands(bot):
    match, anya = bound(bot)
    reading = anya.write("Леплю снежок покрепче.\nАтака: Глеб")
    assert "Бросок, цель — Глеб" in reading.text and reading.labels == ["✅ Подтвердить", "🎯 Женя"]
    assert move_of(match) is None
    assert "Ваш ход: Бросок, цель — Глеб" in anya.press(reading).text
    assert move_of(match)["attack"] == "Глеб"


def test_a_target_button_keeps_the_description_and_the_rest_of_the_move(bot):
    match, anya = bound(bot)
    anya.press(anya.press(anya.write("Леплю снежок.\nАтака: Глеб, закрываю Борю"), "Женя"))
    assert move_of(match) == {"attack": "Женя", "dodge": True, "cover": "Боря", "text": "Леплю снежок."}


def test_the_buttons_of_a_large_fight_stay_within_ten(bot):
    _, anya = bound(bot, size=12)
    assert len(anya.write("Атака: Глеб").buttons) == 10


def test_an_offence_is_shown_before_it_is_confirmed_also_if_it_arises_meanwhile(bot):
    match, anya = bound(bot)
    anya.move("Атака: Глеб")
    reading = anya.write("Атака: Женя")
    assert "подмена" not in reading.text
    ok(match.post("Глеб", attack="Боря"))
    asked_again = anya.press(reading)
    assert "подмена цели" in asked_again.text and move_of(match)["attack"] == "Глеб"
    assert "Принято" in anya.press(asked_again).text and move_of(match)["attack"] == "Женя"


def test_a_stale_button_changes_nothing_and_says_so(bot):
    match, anya = bound(bot)
    first, second = anya.write("Атака: Глеб"), anya.write("Атака: Женя")
    assert "устарела" in anya.press(first).text and move_of(match) is None
    anya.press(second)
    version = match.stored.version
    again = anya.press(second).text
    assert "ничего не изменилось" in again and "цель — Женя" in again and match.stored.version == version
    overtaken = anya.write("Атака: Глеб")
    ok(match.post("Аня", hinder="Женя"))
    assert "устарела" in anya.press(overtaken).text and "attack" not in move_of(match)
    last_round = anya.write("Атака: Глеб")
    match.close_round()
    assert ["раунде закрыт" in anya.press(last_round, label).text for label in ("", "Женя")] == [True, True]
    assert move_of(match) is None


def test_a_repeated_update_changes_nothing(bot):
    match, anya = bound(bot)
    reading = anya.write("Атака: Глеб")
    assert anya.do(anya.last_update) == []
    anya.press(reading)
    version = match.stored.version
    assert anya.do(anya.last_update) == [] and match.stored.version == version
    assert list(bot.presses.values()) == ["Это нажатие уже учтено."]


def test_a_press_after_the_deadline_changes_nothing_and_says_so(bot):
    match, anya = bound(bot, wait_minutes=30)
    reading = anya.write("Атака: Глеб")
    bot.stack.move_clock(match.stored.deadline)
    assert "Не принято. Приём ходов в этом раунде закрыт." in anya.press(reading).text
    assert move_of(match) is None


def test_someone_elses_button_does_nothing(telegram):
    match, anya = bound(telegram)
    gleb = telegram.person().bind(match, match.tokens["Глеб"])
    assert "устарела" in gleb.press(anya.write("Атака: Глеб")).text
    assert match.view()["moved"] == []


def test_someone_in_several_matches_is_asked_which(bot):
    first, anya = bound(bot, title="Утро")
    second = Played(bot.stack, title="Вечер")
    anya.bind(second, second.tokens["Аня"])
    which = anya.write("Атака: Глеб")
    assert which.labels == ["Аня: Утро", "Аня: Вечер"]
    anya.press(anya.press(which, "Вечер"))
    assert (first.view()["moved"], second.view()["moved"]) == ([], ["Аня"])


def test_a_secret_move_is_neither_taken_nor_shown_in_a_group(bot):
    match, borya = bound(bot, "zlar", "Боря")
    calls = len(bot.calls)
    assert borya.do(bot.written(borya, "Выхожу на Д3, высота 1", group=True)) == []
    assert list(bot.chats) == [borya.id] and match.view()["moved"] == []
    assert all("send" not in call.path for call in bot.calls[calls:])


@pytest.mark.parametrize("language", ["ru", "en"])
@pytest.mark.parametrize("game", ["snowball", "zlar"])
def test_anything_else_gets_one_line_of_help_whose_example_is_read_without_doubt(telegram, game, language):
    match, borya = bound(telegram, game, "Боря", language=language)
    for _ in range(2):
        for text in ("привет!", "/help", ""):
            line = borya.write(text).text
            assert "\n" not in line
        reading = borya.write(line.replace("“", "«").partition("«")[2][:-2])
        assert "❓" not in reading.text and "✅" in borya.press(reading).text
        match.close_round()


def test_a_refusal_names_its_cause_and_offers_no_confirmation(bot):
    _, anya = bound(bot, min_text=40)
    answer = anya.write("Атака: Глеб")
    assert "Не принято" in answer.text and "40" in answer.text and answer.buttons == []


def test_a_final_move_ends_the_round_early(telegram):
    match, anya = bound(telegram, size=1, auto_end=True)
    ok(match.post("Глеб", attack="Аня", final=True))
    assert "Ваш ход: Бросок" in anya.press(anya.write("Атака: Глеб"), "не менять").text
    assert match.stored.resolved == ["1"]


def test_players_words_stay_text(bot):
    _, anya = bound(bot, title="<b>@all & /stop [id1|x]")
    text = anya.write("Атака: Глеб").text
    assert "@all" not in text and ("/stop" if bot.name == "telegram" else "[id1|") not in text


def test_yes_in_words_is_told_that_the_move_does_not_count_yet(bot):
    match, anya = bound(bot)
    anya.write("Атака: Глеб")
    answer = anya.write("да")
    assert "не засчитан: Бросок, цель — Глеб" in answer.text and move_of(match) is None
    assert "Принято" in anya.press(answer).text and move_of(match)["attack"] == "Глеб"
    assert "не засчитан" not in anya.write("спасибо").text


def test_an_edited_message_is_read_anew(bot):
    match, anya = bound(bot)
    anya.move("Атака: Глеб")
    (reading,) = anya.do(bot.edited(anya, "Атака: Женя"))
    assert move_of(match)["attack"] == "Глеб"
    anya.press(reading)
    assert move_of(match)["attack"] == "Женя"


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("attack: глеб", {"attack": "Глеб"}),
        ("I duck behind a tree.\nHinder: Женя", {"hinder": "Женя"}),
        ("Attack: Глеб\nCover: Боря", {"attack": "Глеб", "cover": "Боря"}),
        ("Dodge", {}),
    ],
)
def test_a_move_may_be_labelled_in_english(telegram, text, part):
    match, anya = bound(telegram, language="en")
    reading = anya.write(text)
    assert "❓" not in reading.text
    anya.press(reading)
    assert move_of(match) == {"dodge": True, "text": text, **part}


def test_english_prose_is_never_read_as_sure(telegram):
    _, anya = bound(telegram, language="en")
    for text in (
        "I won't attack Глеб",
        "Attack: not Глеб",
        "Attack: Глеб or Женя",
        "Attack: Глеб, just kidding",
    ):
        assert "❓" in anya.write(text).text, text


def test_a_stranger_is_not_called_an_ally_and_an_example_follows(telegram):
    _, anya = bound(telegram, size=3)
    text = anya.write("Атака: Вася").text
    assert "цель не названа ясно" in text and "например: «Атака: Глеб»" in text


def test_the_example_names_an_opponent_who_is_still_in_play(telegram):
    match, anya = bound(telegram)
    ok(match.rule("correct", player="Глеб", hp=0))
    assert "Атака: Женя" in anya.write("привет").text


def test_a_move_before_the_start_is_told_when_that_is(telegram):
    _, anya = bound(telegram, starts_at="2026-01-12T15:00:00Z")
    assert "Начало 12 января, 18:00" in anya.write("Атака: Глеб").text


def test_vk_is_told_whose_words_a_reading_repeats_and_may_refuse_that():
    with with_bot("vk") as vk:
        _, anya = bound(vk)

        def source():
            return json.loads(dict(parse_qsl(vk.calls[-1].body.decode())).get("content_source", "null"))

        reading = anya.write("Леплю снежок.\nАтака: Глеб")
        number = anya.last_update["object"]["message"]["conversation_message_id"]
        named = {"type": "message", "owner_id": -777, "peer_id": anya.id, "conversation_message_id": number}
        assert source() == named
        other = anya.press(reading, "Женя")
        assert source() == named
        anya.press(other)
        assert source() is None
        vk.script(Vk.error(100, "One of the parameters specified was missing or invalid"))
        assert "Понял так" in anya.write("Атака: Глеб").text and source() is None
