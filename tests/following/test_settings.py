"""Setting what a match follows, and what becomes of the password."""

import pytest

from tests.support.followed import DAY, HOUR, MINUTE, Followed
from tests.support.forms import visit
from tests.support.http import Response
from tests.support.live_forum import ACCOUNT, CLOSED, LOGIN, PASSWORD, LiveForum
from tests.support.matches import Played, ok, refusal
from tests.support.stack import START


def test_the_answer_shows_at_once_what_was_read_and_the_defaults(stack, each_forum):
    match = Followed(stack, each_forum, "zlar")
    topic = {"read_at": START, "problem": None, "warning": None}
    assert match.first_answer == {
        "topics": [{"team": None} | one | topic for one in each_forum.topics(closed=True)],
        "account": {"login": LOGIN},
        **{"unattended": True, "doubt_minutes": 60, "reply": False, "masters": []},
        "timezone": "Europe/Moscow",
    }
    assert match.ask("following") == match.first_answer
    assert Followed(stack, each_forum, pace="chat").first_answer["doubt_minutes"] == 1


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"topics": []}, "invalid_request"),
        ({"topics": [{"url": "https://forum.example/index.php"}]}, "bad_url"),
        ({"topics": [{"url": "https://forum.example/viewtopic.php?p=5#p5"}]}, "bad_url"),
        ({"topics": [{"url": "https://forum.local/viewtopic.php?t=5"}]}, "not_public"),
        ({"topics": [{"url": f"https://{name}.example/viewtopic.php?t=5"} for name in "ab"]}, "two_forums"),
        (
            {"topics": [{"url": f"a.example/viewtopic.php?t=5{end}"} for end in ("", "&start=10")]},
            "topic_twice",
        ),
        ({"topics": [{"url": "a.example/viewtopic.php?t=5"}], "reply": True}, "cannot_reply"),
        (
            {"topics": [{"url": "a.example/viewtopic.php?id=5"}], "reply": True, "account": ACCOUNT},
            "cannot_reply",
        ),
    ],
)
def test_settings_that_cannot_work_are_refused_before_any_request(stack, monkeypatch, settings, code):
    monkeypatch.setattr("roundkeeper.usecases.following.read_now", lambda *_: pytest.fail("it was read"))
    match = Played(stack, moves="forum")
    assert refusal(match.rule("following", "PUT", **settings)) == code
    assert refusal(stack.request("GET", f"{match.api}/following", token=match.master)) == "not_found"


def test_a_match_that_is_played_by_links_follows_nothing(stack, forum):
    assert refusal(Played(stack).rule("following", "PUT", topics=forum.topics())) == "not_forum"


def test_the_masters_own_session_is_cut_out_of_an_address(stack, forum):
    match = Followed(stack, forum, settings={"topics": [{"url": f" {forum.url()}&sid=abc123#p4 "}]})
    assert match.first_answer["topics"][0]["url"] == forum.url()


def test_a_closed_topic_that_a_guest_can_read_is_warned_of(stack, each_forum):
    each_forum.closed.remove(CLOSED["b"])
    topics = Followed(stack, each_forum, "zlar").first_answer["topics"]
    assert [bool(topic["warning"]) for topic in topics] == [False, False, True]


def test_a_wrong_password_is_tried_once_and_reported(stack, each_forum):
    wrong = {"account": {"login": LOGIN, "password": "wrong"}}
    match = Followed(stack, each_forum, "zlar", wrong)
    ok(match.follow(topics=each_forum.topics(closed=True), **wrong))
    for seconds in (5 * MINUTE, 2 * HOUR, DAY):
        match.wait(seconds)
    assert each_forum.failed_logins == 1
    assert match.problems[0] is None and "name or password is wrong" in match.problems[1]
    ok(match.follow(topics=each_forum.topics(closed=True), account=ACCOUNT))
    assert match.problems == [None] * 3


def test_a_password_that_was_changed_on_the_forum_is_tried_once_for_all_its_matches(stack, each_forum):
    matches = [Followed(stack, each_forum, "zlar") for _ in range(3)]
    each_forum.password = "another"
    each_forum.sessions.clear()
    for _ in range(3):
        matches[0].wait(2 * HOUR)
    assert each_forum.failed_logins == 1
    assert all("password is wrong" in match.problems[1] for match in matches)


def test_a_session_is_kept_and_renewed_when_it_has_ended(stack, each_forum):
    match = Followed(stack, each_forum, "zlar")
    match.wait(5 * MINUTE)
    assert len(each_forum.sessions) == 1
    each_forum.sessions.clear()
    match.wait(5 * MINUTE)
    assert (match.problems, len(each_forum.sessions)) == ([None] * 3, 1)


def test_a_forum_under_repair_does_not_cost_a_good_password(stack, each_forum):
    match = Followed(stack, each_forum, "zlar")
    each_forum.interfere = lambda *_: Response(200, {}, b"<p>Back soon</p>")
    match.wait(5 * MINUTE)
    assert all(match.problems)
    each_forum.recover()
    match.wait(5 * MINUTE)
    assert match.problems == [None] * 3


def test_the_password_stays_for_its_own_forum_and_goes_to_no_other(stack, forum):
    match = Followed(stack, forum, "zlar")
    kept = ok(match.follow(topics=forum.topics(closed=True), account={"login": LOGIN}, doubt_minutes=None))
    assert (kept["account"], kept["doubt_minutes"], match.problems) == ({"login": LOGIN}, None, [None] * 3)
    with LiveForum(stack.clock) as other:
        moved = ok(match.follow(topics=other.topics(closed=True), account={"login": LOGIN}))
        match.wait(5 * MINUTE)
    assert moved["account"] is None and PASSWORD not in match.record.model_dump_json()
    assert all(one.method == "GET" and "cookie" not in one.headers for one in other.requests)


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_takes_neither_password_nor_session_to_another_host(stack, each_forum, status):
    match = Followed(stack, each_forum, "zlar")
    with LiveForum(stack.clock, each_forum.engine) as other:
        elsewhere = other.url().partition("/viewtopic")[0]
        each_forum.interfere = lambda sent, _: Response(
            status, {"location": f"{elsewhere}{sent.path}?{sent.query}"}
        )
        match.wait(5 * MINUTE)
    assert other.requests and match.problems[1]
    assert all(one.method == "GET" and "cookie" not in one.headers for one in other.requests)


def test_once_following_is_stopped_the_forum_is_left_alone_and_the_dice_wait(stack, forum):
    match = Followed(stack, forum)
    match.say(("Аня", "Атака: Глеб"))
    assert stack.request("DELETE", f"{match.api}/following", token=match.master).status == 204
    asked = len(forum.requests)
    match.until_deadline()
    assert (len(forum.requests), match.record, match.moved, match.stored.current) == (
        asked,
        None,
        ["Аня"],
        "1",
    )


def test_the_console_offers_following_first_and_keeps_what_was_typed_but_the_password(stack, forum):
    match = Played(stack, "zlar", moves="forum")
    front = visit(stack, match.console)
    assert front.html.index('id="following"') < front.html.index('id="hand-over"')
    page = visit(stack, match.console + "/following")
    assert "не проверялся" in page.text("untried")
    typed = {f"url-{n}": topic["url"] for n, topic in enumerate(forum.topics(closed=True), 1)}
    refused = page.send(
        "follow", **typed | {"url-1": "forum.example/index.php"}, login=LOGIN, password="три тайных слова"
    )
    assert "не похоже на адрес" in refused.text("error") and "тайных" not in refused.html
    assert "Введите пароль" in refused.send("follow", **{"url-1": forum.url()}).text("error")
    done = refused.send("follow", **{"url-1": forum.url()}, password=PASSWORD)
    assert done.text("readings").count("Прочитана") == 3 and PASSWORD not in done.html
    again = done.send("follow", doubts_wait="1")
    assert again.text("readings").count("Прочитана") == 3
    stored = ok(stack.request("GET", f"{match.api}/following", token=match.master))
    assert stored["doubt_minutes"] is None
    forum.fail()
    assert "ошибкой 503" in again.send("readings").text("topic-1")
    assert "ошибкой 503" in visit(stack, match.console).text("warnings")
    assert again.send("unfollow").text("readings") is None


def test_the_console_takes_the_masters_forum_names_and_warns_before_an_early_end(stack, forum):
    match = Followed(stack, forum)
    visit(stack, match.console + "/following").send("follow", masters=" Мастер, Ведущая,")
    assert match.ask("following")["masters"] == ["Мастер", "Ведущая"]
    assert "ещё не прочитал" in visit(stack, match.console + "/time").send("end_round").text("question")


def test_the_next_match_follows_nothing_until_it_is_given_a_topic(stack, forum):
    match = Followed(stack, forum)
    ok(match.rule("abandon"))
    console = ok(match.rule("next"))["master"]["link"]
    assert "Указать тему" in visit(stack, console).text("following")
    assert "без вас раунд не сыграется" in visit(stack, console).text("moves")


def next_one(stack, old):
    """The address of the next match's console, and of its API with the token."""
    ok(old.rule("forfeit", team="b"))
    created = ok(old.rule("next"))
    return created["master"]["link"], f"/api/matches/{created['id']}", created["master"]["token"]


def test_the_next_match_is_offered_the_closed_topics_and_the_account_but_not_the_posts(stack, forum):
    old = Followed(stack, forum, "zlar", {"reply": True, "doubt_minutes": 5})
    old.say(("Боря", "Выхожу на Д3, высота 1"), topic=CLOSED["a"])
    console, api, token = next_one(stack, old)
    assert refusal(stack.request("GET", f"{api}/following", token=token)) == "not_found"
    page = visit(stack, f"{console}/following")
    assert (page.form("follow")["fields"]["url-1"], PASSWORD in page.html) == ("", False)
    page.send("follow", **{"url-1": forum.url()})
    assert ok(stack.request("GET", f"{api}/following", token=token)) == old.ask("following")
    assert ok(stack.request("GET", f"{api}/rounds/0/inbox", token=token))["rows"] == []


def test_the_finished_matchs_password_goes_to_no_other_forum(stack, forum):
    console, api, token = next_one(stack, Followed(stack, forum, settings={"account": ACCOUNT}))
    with LiveForum(stack.clock) as other:
        assert visit(stack, f"{console}/following").send("follow", **{"url-1": other.url()}).status == 422
        wanted = {"topics": other.topics(closed=True), "account": {"login": LOGIN}}
        assert ok(stack.request("PUT", f"{api}/following", json=wanted, token=token))["account"] is None
        assert [sent for sent in other.requests if sent.method == "POST"] == []


def test_the_page_opens_in_a_match_by_links(stack):
    assert visit(stack, f"{Played(stack).console}/following").status == 200


def test_the_console_names_the_players_whose_posts_are_in_doubt(stack, forum):
    match = Followed(stack, forum)
    match.say(("Аня", "Атака: Глеб"), ("Боря", "Атака: Глеб или Женя?"))
    assert visit(stack, match.console).text("doubted").endswith(": Боря.")
