"""What the bot says unasked."""

from tests.support.followed import HOUR, MINUTE, Followed
from tests.support.live_forum import LiveForum
from tests.support.matches import Played, ok
from tests.support.receiver import Receiver
from tests.support.seasons import Run
from tests.support.stack import at


def phones(bot, match, *nicks):
    return [bot.person().bind(match, match.tokens.get(nick, match.master)) for nick in nicks]


def texts(person):
    return [one.text for one in person.news()]


def test_one_reminder_at_its_time_to_those_who_have_not_moved(bot):
    match = Played(bot.stack, remind_minutes=90)
    anya, borya = phones(bot, match, "Аня", "Боря")
    ok(match.post("Боря", attack="Глеб"))
    due = match.stored.deadline - 90 * MINUTE
    bot.stack.move_clock(due - 1)
    assert anya.news() == []
    for time in (due, due + 1, due + HOUR):
        bot.stack.move_clock(time)
        ok(match.rule("pause"))
        ok(match.rule("resume"))
    (reminder,) = anya.news()
    assert "до 10 января, 22:00" in reminder.text and "замёрзнете" not in reminder.text
    assert reminder.labels == ["Моя страница", "🎯 Глеб", "🎯 Женя"] and borya.news() == []
    assert "Принято" in anya.press(anya.press(reminder, "Женя")).text


def test_the_reminder_warns_of_freezing(telegram):
    match = Played(telegram.stack)
    (anya,) = phones(telegram, match, "Аня")
    for _ in range(2):
        match.close_round()
    telegram.stack.move_clock(match.stored.deadline - MINUTE)
    assert "иначе замёрзнете" in texts(anya)[-1]


def test_what_is_out_of_date_is_dropped(bot):
    match = Played(bot.stack)
    (anya,) = phones(bot, match, "Аня")
    bot.stack.move_clock(match.stored.deadline + 60)
    assert not any("хода ещё нет" in text for text in texts(anya))


def test_a_result_waits_out_the_night_in_the_matchs_zone_and_a_reminder_does_not(telegram):
    stack = telegram.stack
    match = Played(stack, hour="02:00", timezone="Asia/Novosibirsk", remind_minutes=60)
    (anya,) = phones(telegram, match, "Аня")
    deadline = match.stored.deadline
    stack.move_clock(deadline - HOUR)
    assert "хода ещё нет" in anya.news()[0].text
    match.play_round()
    stack.move_clock(deadline + 6 * HOUR - 1)
    assert anya.news() == []
    stack.move_clock(deadline + 6 * HOUR)
    (result,) = anya.news()
    assert result.picture and "Раунд 1" in result.text and "Жду ваш ход" in result.text


def test_a_free_attack_and_enchanted_snowballs_are_told_once_and_can_be_had_by_message(bot):
    match = Played(bot.stack, rules={"post_limit": 50})
    anya, zhenya = phones(bot, match, "Аня", "Женя")
    ok(match.post("Глеб", attack="Аня", text="Долгий рассказ. " * 5))
    bot.stack.drain()
    (free,) = texts(anya)
    assert zhenya.news() == []
    ok(match.rule("announce", announce="enchanted"))
    bot.stack.drain()
    assert ["зачарованных" in text for text in texts(anya) + texts(zhenya)] == [True, True]
    assert "Принято" in anya.move("❄️").text
    assert "Принято" in anya.move(free.partition("«")[2][:-2]).text
    assert match.stored.state["free_attacks"] == [] and match.view()["extras"]["enchanted"] == ["Аня"]
    assert zhenya.news() == []


def test_a_start_at_dawn_is_told_once_it_is_day(telegram):
    match = Played(telegram.stack, starts_at="2026-01-11T03:00:00Z")
    (anya,) = phones(telegram, match, "Аня")
    for time in ("02:00", "03:00"):
        telegram.stack.move_clock(at(f"2026-01-11T{time}:00Z"))
    assert anya.news() == []
    telegram.stack.move_clock(at("2026-01-11T05:00:00Z"))
    assert ["Матч начался" in text for text in texts(anya)] == [True]


def test_a_doubtful_forum_post_is_settled_by_its_author(bot):
    with LiveForum(bot.stack.clock) as forum:
        match = Followed(bot.stack, forum)
        anya, borya = phones(bot, match, "Аня", "Боря")
        match.say(("Аня", "Пожалуй, брошу снежок в Глеба, а может и нет"))
        (doubt,) = anya.news()
        assert "Не уверен" in doubt.text and "цель — Глеб" in doubt.text and match.moved == []
        match.wait(HOUR)
        assert anya.news() == borya.news() == []
        assert "устарела" in borya.press(doubt).text
        assert "Ваш ход: Бросок, цель — Глеб" in anya.press(doubt).text and match.moved == ["Аня"]
        assert [row["state"] for row in match.ask("rounds/1/inbox")["rows"]] == ["entered"]
        assert "устарела" in anya.press(doubt).text
        match.until_deadline(-MINUTE)
        assert borya.news()[0].buttons == [("Тема на форуме", match.record.topic_for("a"))]


def test_a_refused_forum_post_is_told_with_its_cause(telegram):
    with LiveForum(telegram.stack.clock) as forum:
        match = Followed(telegram.stack, forum, "zlar")
        (borya,) = phones(telegram, match, "Боря")
        match.say(("Боря", "Выхожу на П3, высота 1"), topic=8)
        (told,) = borya.news()
        assert "не принят" in told.text and "П3" in told.text and told.labels == ["Тема на форуме"]


def test_a_master_hears_of_a_doubt_and_of_a_forum_that_stays_unreadable(telegram):
    with LiveForum(telegram.stack.clock) as forum:
        match = Followed(telegram.stack, forum, settings={"unattended": False})
        (master,) = phones(telegram, match, "master")
        match.say(("Аня", "Пожалуй, брошу снежок в Глеба, а может и нет"))
        (doubt,) = master.news()
        assert telegram.stack.request("GET", doubt.buttons[0][1]).status == 200
        match.say(("Боря", "Атака: Глеб"))
        forum.fail()
        match.wait(5 * MINUTE)
        assert master.news() == []
        for _ in range(6):
            match.wait(10 * MINUTE)
        assert len(master.news()) == 1
        match.until_deadline(MINUTE)
        assert ["ждёт мастера" in text for text in texts(master)] == [True]


def test_a_master_hears_of_each_request_to_be_replaced_and_of_a_failing_chat(bot):
    with Receiver(410) as receiver:
        match = Played(bot.stack, webhooks=[{"url": receiver.url}])
        (master,) = phones(bot, match, "master")

        def asks(nick, wanted=True):
            ok(
                bot.stack.request(
                    "POST", f"{match.api}/leave", json={"wanted": wanted}, token=match.tokens[nick]
                )
            )
            bot.stack.drain()
            return len([text for text in texts(master) if "замен" in text])

        assert [asks("Аня"), asks("Боря"), asks("Аня", False), asks("Аня")] == [1, 1, 0, 1]
        match.close_round()
        assert sum("чатов отключён" in one.text for one in bot.chats[master.id]) == 1


def test_a_director_hears_once_of_a_fixture_that_waits(telegram):
    season = Run(telegram.stack, 2)
    director = telegram.person().bind(season, season.director)
    ok(season.begin(1).rule("abandon"))
    telegram.stack.drain()
    (letter,) = director.news()
    ((label, desk),) = letter.buttons
    assert "Львы" in letter.text and label == "Страница директора" and season.director not in desk
    ok(season.rule("reissue", player="Аня"))
    assert director.news() == []

    assert telegram.stack.request("GET", desk).status == 200
    season.director = desk.rpartition("/")[2]
    ok(season.rule("replay", fixture=1))
    assert not season.fixture(1)["waits"]
    director.write("/stop")
    assert telegram.stack.request("GET", desk).status in (401, 403, 404)


def test_a_director_hears_of_a_seasons_failing_chat(telegram):
    season = Run(telegram.stack, 2)
    director = telegram.person().bind(season, season.director)
    with Receiver(410) as receiver:
        ok(season.rule("add-webhook", url=receiver.url, label="Общий", all_events=True))
        ok(season.rule("reissue", player="Аня"))
    assert any("Общий" in text for text in texts(director))


def test_the_reminder_offers_the_move_that_was_written_and_not_confirmed(bot):
    match = Played(bot.stack)
    (anya,) = phones(bot, match, "Аня")
    anya.write("Атака: Глеб")
    bot.stack.move_clock(match.stored.deadline - MINUTE)
    (reminder,) = anya.news()
    assert "не засчитан: Бросок" in reminder.text and reminder.labels == ["✅ Подтвердить", "Моя страница"]
    assert "Принято" in anya.press(reminder).text and match.view()["moved"] == ["Аня"]


def test_a_free_attack_granted_after_one_was_spent_is_told_too(telegram):
    match = Played(telegram.stack, rules={"post_limit": 50})
    (anya,) = phones(telegram, match, "Аня")
    for offender in ("Глеб", "Женя"):
        ok(match.post(offender, attack="Аня", text="Долгий рассказ. " * 5))
        telegram.stack.drain()
        assert ["Бесплатная атака" in text for text in texts(anya)] == [True]
        ok(match.post("Боря", free_attack=offender))
    ok(match.rule("correct", team="a", free_attacks=1))
    telegram.stack.drain()
    assert len(anya.news()) == 1
    match.close_round()
    assert not any("Бесплатная атака" in text for text in texts(anya))


def test_an_unattended_doubt_is_told_to_the_master_once_a_round_and_recalled_in_the_reminder(telegram):
    with LiveForum(telegram.stack.clock) as forum:
        match = Followed(telegram.stack, forum)
        master, anya = phones(telegram, match, "master", "Аня")
        match.say(("Глеб", "Атака: Аня"))
        assert master.news() == []
        for nick in ("Аня", "Боря"):
            match.say((nick, "Пожалуй, брошу снежок в Глеба, а может и нет"))
        (doubt,) = master.news()
        assert "Аня" in doubt.text and telegram.stack.request("GET", doubt.buttons[0][1]).status == 200
        match.until_deadline(-MINUTE)
        assert "пост на форуме пока не засчитан" in texts(anya)[-1] and master.news() == []


def test_a_zlar_player_who_did_not_move_is_told_so(telegram):
    match = Played(telegram.stack, "zlar")
    anya, borya = phones(telegram, match, "Аня", "Боря")
    match.close_round()
    borya.move("1 такт: стою")
    match.close_round()
    assert "Хода не было" in texts(anya)[-1] and "Хода не было" not in texts(borya)[-1]
