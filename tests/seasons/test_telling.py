"""What a season tells its chats, and how its matches follow a forum."""

from random import Random

import pytest

from tests.support.followed import in_words
from tests.support.forms import visit
from tests.support.live_forum import ACCOUNT, CLOSED, OPEN, PASSWORD, LiveForum
from tests.support.matches import ok, refusal
from tests.support.messengers import Discord
from tests.support.receiver import Receiver
from tests.support.seasons import Run, clubs
from tests.support.stack import at
from tests.webhooks.schemas import assert_described


def test_a_webhook_hears_of_the_season_only_under_all_events(each_stack):
    with Receiver() as every, Receiver() as plain:
        hooks = [{"url": every.url, "all_events": True}, {"url": plain.url}]
        cup = Run(each_stack, 2, match={"webhooks": hooks})
        ok(cup.rule("move", fixture=1, reason="Все в сборе"))
        ok(cup.match(1).rule("abandon"))
        each_stack.drain()
        ok(cup.rule("replay", fixture=1))
        cup.win(1, "Львы")
        secrets = [hook["secret"] for hook in cup.created["webhooks"]]
        events = every.events(secrets[0])
        assert {event["type"] for event in plain.events(secrets[1])} == {"round.resolved", "match.finished"}
    own = [event for event in events if event["type"].startswith("season.")]
    assert [event["type"].removeprefix("season.") for event in own] == [
        "fixture",
        "ruling",
        "waiting",
        "ruling",
        "fixture",
        "result",
        "finished",
    ]
    for event in events:
        assert_described(event)


def test_a_chat_that_the_director_adds_hears_the_matches_under_way_until_it_is_removed(stack):
    cup = Run(stack, 3)
    match = cup.begin(1)
    with Discord() as chat:
        assert visit(stack, f"{cup.desk}/settings").send("add-discord", url=chat.spec["url"]).text("done")
        stack.drain()
        assert len(chat.calls) == 1
        match.play_round()
        assert "Раунд 1" in chat.calls[-1].json["content"]
        cup.win(1, "Львы")
        assert any("Победа: Львы" in call.json["content"] for call in chat.calls)
        heard = len(chat.calls)
        assert visit(stack, f"{cup.desk}/settings").send("chats").confirm().text("done")
        cup.win(2, "Львы")
        assert len(chat.calls) == heard


def on_forum(stack, forum, count=4, game="snowball", **options):
    return Run(
        stack, count, game, match={"moves": "forum"}, **{"topics": [forum.url()], "following": {}} | options
    )


def test_an_open_topic_is_lent_to_one_fixture_at_a_time(stack):
    with LiveForum(stack.clock) as forum:
        cup = on_forum(stack, forum, following={"doubt_minutes": None})
        assert (cup.fixture(2)["waits"], cup.fixture(2)["match"]) == ("open_topic", None)
        first = cup.begin(1)
        stack.move_clock(stack.clock.now() + 60, run=False)
        forum.write("Аня", "Атака: Глеб")
        first.close_round()
        assert first.view()["resolved"] == ["1"]
        cup.win(1, "Львы")
        second = cup.begin(2)
        following = ok(stack.request("GET", f"{second.api}/following", token=cup.director))
        assert ([topic["url"] for topic in following["topics"]], following["doubt_minutes"]) == (
            [forum.url()],
            None,
        )


def test_a_team_without_its_closed_topic_waits_and_the_password_is_shown_nowhere(stack):
    with LiveForum(stack.clock) as forum:
        teams = clubs(2, "zlar")
        teams[0]["topic"] = forum.url(CLOSED["a"])
        cup = on_forum(stack, forum, 2, "zlar", teams=teams, following={"account": ACCOUNT})
        assert cup.fixture(1)["waits"] == "closed_topic"
        team = visit(stack, f"{cup.desk}/teams/2")
        assert team.send("closed_topic", topic=forum.url(CLOSED["a"])).text("error")
        assert team.send("closed_topic", topic=forum.url(CLOSED["b"])).text("done")
        settings = visit(stack, f"{cup.desk}/settings")
        assert settings.send("forum", forum_masters="Мира").text("done")
        match = cup.begin(1)
        stack.move_clock(stack.clock.now() + 60, run=False)
        forum.write("Глеб", in_words("zlar", match.bot_post("Глеб", Random(0))), CLOSED["b"])
        stack.move_clock(stack.clock.now() + 600)
        assert match.view()["moved"] == ["Глеб"]
    public = cup.published("index.html") + str(cup.view()) + visit(stack, cup.links["Аня"] + "?stay=1").html
    assert PASSWORD not in settings.html + public
    assert forum.url(CLOSED["b"]) not in public


def test_the_director_is_shown_a_match_that_cannot_read_its_forum(stack):
    with LiveForum(stack.clock) as forum:
        cup = on_forum(stack, forum, 2)
        match = cup.begin(1)
        assert visit(stack, cup.desk).text("calm")
        forum.fail()
        for waited in (0, 3600):
            stack.move_clock(match.stored.deadline + waited)
    page = visit(stack, cup.desk)
    assert "503" in page.text("needs-1") and page.text("calm") is None


@pytest.mark.parametrize("is_moved", [False, True])
def test_the_next_season_keeps_the_forum_account_but_its_password_only_on_that_forum(stack, is_moved):
    with LiveForum(stack.clock) as forum, LiveForum(stack.clock) as other:
        settings = {"account": ACCOUNT, "reply": True, "masters": ["Мира"]}
        cup = on_forum(stack, forum, 2, following=settings)
        cup.win(1, "Львы")
        topic = (other if is_moved else forum).url()
        review = visit(stack, f"{cup.desk}/next").send("new", start_day="2026-01-11", topics=topic)
        review = review.send("review", back="1").send("new")
        assert PASSWORD not in review.html
        created = review.send("review")
        if is_moved:
            assert "Введите пароль" in created.text("error") and not other.requests
            return
        forum.sessions.clear()
        stack.move_clock(stack.clock.now() + 2 * 24 * 3600)
        fields = visit(stack, created.private_link("master-1") + "/settings").form("forum")["fields"]
        assert (fields["login"], fields["reply"], fields["forum_masters"]) == (ACCOUNT["login"], "1", "Мира")
        assert forum.sessions and not forum.failed_logins


def test_a_players_name_on_the_forum_holds_in_their_next_match(stack):
    with LiveForum(stack.clock) as forum:
        cup = on_forum(stack, forum, 3)
        ok(cup.begin(1).rule("rename", player="Аня", nick="Анюта"))
        cup.win(1, "Львы")
        final = cup.begin(2)
        stack.move_clock(stack.clock.now() + 60, run=False)
        forum.write("Аня", "Атака: Женя")
        stack.move_clock(stack.clock.now() + 600)
        assert final.view()["moved"] == ["Анюта"]


def test_a_damaged_earlier_match_does_not_hold_up_the_next(stack):
    with LiveForum(stack.clock) as forum:
        cup = on_forum(stack, forum, 3, rest_days=3)
        first, table = cup.win(1, "Львы"), stack.operator.table
        table.put(table.get(first.id, "match") | {"body": b"damaged"})
        stack.move_clock(stack.clock.now() + 5 * 24 * 3600)
        assert cup.match(2).stored.phase


def test_a_replay_reads_no_post_of_the_match_that_it_replaces(stack):
    with LiveForum(stack.clock) as forum:
        cup = on_forum(stack, forum, 2, rest_days=0, starts_at="2026-01-11T09:00:00Z")
        cup.begin(1)
        stack.move_clock(at("2026-01-11T19:46:00Z"))
        forum.write("Аня", "Атака: Глеб")
        stack.move_clock(at("2026-01-12T05:30:00Z"))
        ok(cup.rule("replay", fixture=1))
        again = cup.begin(1)
        stack.move_clock(stack.clock.now() + 600)
        assert ok(stack.request("GET", f"{again.api}/rounds/1/inbox", token=cup.director))["rows"] == []


@pytest.mark.parametrize(
    ("route", "body"), [("withdraw", {"team": "Львы"}), ("award", {"fixture": 1, "team": "Змеи"})]
)
def test_a_match_that_is_awarded_while_it_runs_names_its_winner(stack, route, body):
    cup = Run(stack, 2)
    match = cup.begin(1)
    ok(cup.rule(route, **body))
    assert (match.stored.result, cup.view()["champion"]) == ("b", "Змеи")
    assert "без результата" not in match.published("index.html")


def test_the_password_does_not_follow_the_topics_to_another_forum(stack):
    with LiveForum(stack.clock) as forum, LiveForum(stack.clock) as other:
        cup = on_forum(stack, forum, 2, following={"account": ACCOUNT}, starts_at="2026-01-20T15:00:00Z")
        assert refusal(cup.rule("forum", "PUT", topics=[forum.url(), other.url(OPEN + 50)]))
        ok(cup.rule("forum", "PUT", topics=[other.url()]))
        cup.begin(1)
        stack.move_clock(stack.clock.now() + 600)
        assert other.requests
        assert not [request for request in other.requests if request.body]
