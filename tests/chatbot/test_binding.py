"""How a chat is bound, and how that ends."""

import html
import re

import pytest

from roundkeeper.settings import BotSettings
from tests.cli.command import roundkeeper
from tests.support.bots import with_bot
from tests.support.matches import Played, ok, refusal
from tests.support.seasons import Run
from tests.support.stack import manual_stack


def code_of(bot, match, nick="Аня", **options):
    return ok(bot.stack.request("POST", f"{match.api}/bot", token=match.tokens[nick], **options))


def remind(match):
    match.stack.move_clock(match.stored.deadline - match.stored.setup.remind_minutes * 60)


def test_a_code_works_once_and_for_a_short_time(bot):
    match, first, second = Played(bot.stack), bot.person(), bot.person()
    issued = code_of(bot, match)
    assert issued["code"] not in match.tokens["Аня"]
    assert issued["vk" if bot.name == "telegram" else "telegram"] is None
    assert "Готово, Аня" in first.write(f" {issued['code'].upper()}\n").text
    assert "не действует" in second.write(f"/start {issued['code']}").text
    late = code_of(bot, match, "Глеб")["code"]
    bot.stack.move_clock(bot.stack.clock.now() + 15 * 60, run=False)
    assert "не действует" in second.write(late).text
    remind(match)
    assert (len(first.news()), second.news()) == (1, [])
    assert not list(bot.stack.operator.table.query("bot codes"))


def test_a_repeated_request_gets_the_same_code(telegram):
    match, key = Played(telegram.stack), {"idempotency-key": "one"}
    assert (
        code_of(telegram, match, headers=key)
        == code_of(telegram, match, headers=key)
        != code_of(telegram, match)
    )


def test_a_code_that_a_group_has_seen_is_void(bot):
    match, person = Played(bot.stack), bot.person()
    code = code_of(bot, match)["code"]
    assert person.do(bot.written(person, code, group=True)) == []
    assert "не действует" in person.write(code).text


def test_a_second_chat_takes_the_links_binding_over(telegram):
    match = Played(telegram.stack)
    old, new = (telegram.person().bind(match, match.tokens["Аня"]) for _ in range(2))
    remind(match)
    assert (len(old.news()), len(new.news())) == (0, 1)
    assert "не слежу" in old.write("Атака: Глеб").text


def blocks_unheard(bot, match, person):
    bot.blocked.add(person.id)
    match.close_round()
    bot.blocked.clear()


ENDINGS = {
    "substitution": lambda bot, match, _: ok(match.rule("substitute", **{"out": "Аня", "in": "Вика"})),
    "new link": lambda bot, match, _: ok(match.rule("reissue", player="Аня")),
    "erasure": lambda bot, match, _: ok(bot.stack.request("DELETE", match.api, token=match.master)),
    "stop": lambda bot, match, person: person.write("/stop"),
    "blocking": lambda bot, match, person: person.do(bot.blocking(person)),
    "blocking unheard": blocks_unheard,
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_binding_ends(bot, ending):
    stack, match = bot.stack, Played(bot.stack)
    person = bot.person().bind(match, match.tokens["Аня"])
    remind(match)
    page = person.news()[0].buttons[0][1]
    assert "Аня" in stack.request("GET", page).text and match.tokens["Аня"] not in page
    reading = person.write("Атака: Глеб")
    ENDINGS[ending](bot, match, person)
    assert stack.request("GET", page).status in (401, 404)
    assert "устарела" in person.press(reading).text
    assert ending == "erasure" or match.view()["moved"] == []
    stack.move_clock(stack.clock.now() + 2 * 24 * 3600)
    assert person.news() == []
    assert not [one for one in stack.operator.table.scan() if one["sk"].startswith(("binding#", "chat#"))]


def test_a_seasons_binding_lasts_the_season(bot):
    stack, season = bot.stack, Run(bot.stack)
    by_season = bot.person().bind(season, season.tokens["Аня"])
    number = next(one["number"] for one in season.view()["fixtures"] if "Львы" in one["teams"])
    by_match = bot.person().bind(season.match(number), season.tokens["Боря"])
    assert "Зимний кубок" in by_match.greeting.text
    stack.move_clock(season.match(number).stored.starts_at - 3600)
    assert ["Скоро ваш матч" in one.news()[0].text for one in (by_season, by_match)] == [True, True]
    season.play_all(lambda *teams: "Львы" if "Львы" in teams else teams[0])
    stack.move_clock(stack.clock.now() + 24 * 3600)
    for person in (by_season, by_match):
        assert sum("Побеждает" in one.text for one in person.news()) == 2
    assert not list(stack.operator.table.query(f"season-{season.id}", "binding#"))


def test_a_seasons_binding_ends_with_its_link(telegram):
    season = Run(telegram.stack, 2)
    person = telegram.person().bind(season, season.tokens["Аня"])
    ok(season.rule("reissue", player="Аня"))
    season.begin(1).close_round()
    assert person.news() == []
    assert not list(telegram.stack.operator.table.query(f"season-{season.id}", "binding#"))


def private_pages(stack):
    match, forum, season = Played(stack), Played(stack, moves="forum"), Run(stack)
    waiting = season.match(1)
    links = [
        match.links["Аня"],
        forum.console,
        season.links["Аня"],
        season.desk,
        next(iter(waiting.links.values())),
    ]
    return [stack.request("GET", link).text for link in links]


def test_each_private_page_offers_the_bot_that_the_site_has(bot):
    for page in private_pages(bot.stack):
        (address,) = re.findall(r'href="([^"]+/bot\?in=\w+)"[^>]*>Напоминать в', page)
        answer = bot.stack.request("GET", address)
        link = answer.headers.get("location") or re.search(r'id="open-vk" href="(.+?)"', answer.text)[1]
        person = bot.person()
        assert "Готово" in person.do(bot.opened(person, link))[0].text


def test_a_site_with_no_bot_mentions_none(stack):
    assert not any(re.search("Напомина(ть|ния) |/bot", page) for page in private_pages(stack))
    match = Played(stack)
    assert stack.request("GET", match.links["Аня"] + "/bot").status == 404
    issued = ok(stack.request("POST", f"{match.api}/bot", token=match.master))
    assert (issued["telegram"], issued["vk"]) == (None, None)
    assert not [one for one in stack.operator.table.scan() if one["pk"].startswith("bot")]


def test_a_messenger_that_cannot_be_reached_is_named(telegram):
    telegram.script(502)
    page = telegram.stack.request("GET", Played(telegram.stack).links["Аня"] + "/bot?in=telegram")
    assert "не смог связаться с Telegram" in page.text


def test_a_master_who_came_by_the_bots_button_stays_in_their_own_console(telegram):
    stack, match = telegram.stack, Played(telegram.stack)
    master = telegram.person().bind(match, match.master)
    ok(stack.request("POST", f"{match.api}/leave", json={}, token=match.tokens["Аня"]))
    stack.drain()
    console = master.news()[0].buttons[0][1].partition("/people")[0]
    answer = stack.request("POST", f"{console}/links", form={"do": "add_master", "name": "Мира", "sure": "1"})
    assert answer.status == 200 and "Мира" in answer.text
    wrong = console[:-1] + ("a" if console[-1] != "a" else "b")
    assert refusal(stack.request("GET", match.api, token=wrong.rpartition("/")[2])) == "bad_token"


@pytest.mark.parametrize("kind", [Played, Run])
def test_a_restored_copy_runs_no_bot_until_it_may_write_to_its_chats(tmp_path, kind):
    with with_bot("telegram", data=tmp_path / "site") as bot:
        played = kind(bot.stack, 2) if kind is Run else kind(bot.stack)
        person = bot.person().bind(played, played.tokens["Аня"])
        match = played.begin(1) if kind is Run else played
        deadline, clock = match.stored.deadline, bot.stack.clock
        assert roundkeeper("backup", tmp_path / "saved.json", "--data", tmp_path / "site").code == 0
        restore = "restore", tmp_path / "saved.json", "--data", tmp_path / "copy"
        assert roundkeeper(*restore).code == 0
        options, calls = (
            {"data": tmp_path / "copy", "bot": BotSettings(**bot.settings), "clock": clock},
            len(bot.calls),
        )
        person.news()
        with manual_stack(**options) as copy:
            copy.start()
            copy.move_clock(deadline - 60)
            assert "Напоминать" not in copy.request("GET", match.links["Аня"]).text
            health = ok(copy.request("POST", "/api/bot?lang=en", token=copy.operator_token))
            assert "restored copy" in health["telegram"]["problem"]
        assert len(bot.calls) == calls
        assert roundkeeper(*restore, "--chats").code == 0
        with manual_stack(**options) as bot.stack:
            bot.stack.move_clock(deadline - 60)
            assert "вашего хода ещё нет" in person.news()[-1].text
            assert "Принято" in person.move("Атака: Глеб").text


def test_the_person_is_spoken_to_in_their_language():
    with with_bot("telegram") as bot:
        match = Played(bot.stack)
        asked = bot.person(language="ru").bind(match, match.tokens["Аня"], "?lang=en")
        by_phone = bot.person(language="en-GB").bind(match, match.tokens["Боря"])
        usual = bot.person(language="de").bind(match, match.tokens["Глеб"])
        remind(match)
        assert ["not moved" in one.news()[0].text for one in (asked, by_phone, usual)] == [True, True, False]


def test_a_bots_button_opens_a_seasons_desk_for_its_director_alone_and_until_the_link_is_replaced(telegram):
    stack, season = telegram.stack, Run(telegram.stack, 2)
    director = telegram.person().bind(season, season.director)
    anya = telegram.person().bind(season, season.tokens["Аня"])
    match = season.begin(1)
    own = next(data for one in anya.news() for label, data in one.buttons if label == "Моя страница")
    assert stack.request("GET", f"/d/{season.id}/{own.rpartition('/')[2]}").status in (401, 403, 404)

    ok(match.rule("abandon"))
    stack.drain()
    desk = director.news()[-1].buttons[0][1]
    links = set(re.findall(r'href="(/[cd]/[^"#]*)', stack.request("GET", desk).text))
    assert links and {stack.request("GET", html.unescape(link)).status for link in links} <= {200, 303}
    ok(season.rule("reissue"))
    assert stack.request("GET", desk).status in (401, 403, 404)
