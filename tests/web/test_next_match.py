"""The match that follows a finished one, and the winner on the front page."""

import pytest

from roundkeeper.matches.tokens import identify
from roundkeeper.store.conditions import NEW
from roundkeeper.store.packing import pack, unpack
from roundkeeper.store.records import FINISHED
from tests.support.forms import visit
from tests.support.matches import Played, ok, refusal, teams
from tests.support.receiver import Receiver

SETTINGS = {
    **{"title": "Кубок", "language": "en", "hour": "21:30", "timezone": "Asia/Tbilisi", "min_text": 5},
    **{"wait_minutes": 15, "remind_minutes": 0, "auto_end": True, "listed": True},
}
RULES = {
    "snowball": {"hp": 30, "absent_dodge": True, "dice": "post"},
    "zlar": {"rounds": 9, "goal_chance": [90, 50, 10], "clean_steals": True},
}


def finished(stack, game="snowball", **options):
    played = Played(stack, game, **options)
    ok(played.rule("forfeit", team="b"))
    stack.drain()
    return played


def stored(stack, match_id):
    return stack.operator.matches.load(match_id).match


def people(match):
    return [
        person.model_dump(include={"nick", "team", "role", "captain", "bot"}) for person in match.everyone
    ]


@pytest.mark.parametrize("game", RULES)
def test_the_console_offers_the_same_match_again(stack, game):
    sides = teams(game)
    sides[0]["players"][1] |= {"nick": "Раз, два", "bot": True}
    old = finished(stack, game, teams=sides, rules=RULES[game], reserve=[{"nick": "Фея"}], **SETTINGS)
    [link] = [one for one in visit(stack, old.console).links if one.endswith("/next")]
    created = visit(stack, link).send().send()
    new = stored(stack, created.private_link().split("/")[-2])
    assert (new.setup, people(new), new.status) == (old.stored.setup, people(old.stored), "open")
    assert new.id != old.id and visit(stack, created.private_link("letter-2")).status == 200


def test_the_chats_that_are_kept_hear_of_it_and_their_secrets_are_in_no_page(stack):
    with Receiver() as kept, Receiver() as dropped:
        hooks = [{"url": one.url, "all_events": True} for one in (kept, dropped)]
        old = finished(stack, webhooks=hooks)
        form = visit(stack, old.console + "/next")
        review = form.send(title="Реванш", **{"chat-1-2": None})
        created = review.send(**{"nick-a1": "Вера"})
        stack.drain()
        new = stored(stack, created.private_link().split("/")[-2])
        assert (new.setup.title, new.seats[0].nick) == ("Реванш", "Вера")
        assert [any(new.id in str(one.json) for one in hook.calls) for hook in (kept, dropped)] == [
            True,
            False,
        ]
    first = old.stored.channels[0]
    assert [channel.secret for channel in new.channels] == [first.secret]
    for page in (form, review, created):
        assert first.secret not in page.html and first.url not in page.html


def test_a_program_changes_only_what_it_names(stack):
    old = Played(stack, rules=RULES["snowball"], **SETTINGS)
    ok(old.rule("days-off", "PUT", days=[], weekdays=[6]))
    assert refusal(old.rule("next")) == "not_over"
    ok(old.rule("abandon"))
    assert refusal(old.rule("next", keep_webhooks=["1-1"])) == "not_found"
    created = ok(old.rule("next", key="1", title="Реванш", rules={"hp": 25}))
    assert ok(old.rule("next", key="1", title="Реванш", rules={"hp": 25})) == created
    new, rules = stored(stack, created["id"]), old.stored.setup.rules | {"hp": 25}
    assert new.setup == old.stored.setup.model_copy(update={"title": "Реванш", "rules": rules})
    assert new.weekdays_off == [6]


def test_a_match_gives_one_next_match_unless_that_is_erased(stack):
    old = finished(stack)
    second_masters_form = visit(stack, old.console + "/next").send()
    first = ok(old.rule("next"))
    assert refusal(old.rule("next")) == "next_exists"
    assert first["url"] in visit(stack, old.console + "/next").text()
    assert first["url"] in second_masters_form.send().text("error")
    ok(stack.request("DELETE", f"/api/matches/{first['id']}", token=first["master"]["token"]))
    assert ok(old.rule("next"))["id"] != first["id"]


def test_revoking_an_organisers_link_ends_their_series(stack):
    def post(path, token, **body):
        return stack.request("POST", path, json=body, token=token)

    def end_and_go_on(created):
        api, token = f"/api/matches/{created['id']}", created["master"]["token"]
        ok(post(f"{api}/abandon", token))
        return post(f"{api}/next", token)

    host = ok(post("/api/hosts", stack.operator_token))
    second = ok(end_and_go_on(ok(post("/api/matches", host["token"], game="snowball", teams=teams()))))
    ok(stack.request("DELETE", f"/api/hosts/{host['id']}", token=stack.operator_token))
    assert refusal(end_and_go_on(second)) == "host_revoked"


def test_the_front_page_names_the_winner_also_from_a_card_that_lacks_it(stack):
    finished(stack, listed=True)
    assert ok(stack.request("GET", "/api/matches"))["matches"][0]["result"] == "a"
    assert "Побеждает команда «Север»" in visit(stack, "/").text()
    table = stack.operator.table
    [item] = table.query(FINISHED)
    card = {name: value for name, value in unpack(item).items() if name != "result"}
    table.delete(FINISHED, item["sk"])
    assert table.put({**item, "body": pack(card)}, NEW)
    assert "Побеждает команда «Север»" in visit(stack, "/").text()


def test_a_preset_is_offered_again_as_that_preset(stack):
    old = finished(stack, "zlar", preset="short", rules={"clean_steals": True})
    form = visit(stack, old.console + "/next")
    assert form.form()["fields"].items() >= {"zlar-preset": "short", "zlar.clean_steals": "yes"}.items()
    created = form.send().send()
    assert stored(stack, created.private_link().split("/")[-2]).setup.rules == old.stored.setup.rules


def made_from(stack, shown):
    return stored(stack, shown.private_link().split("/")[-2])


def test_chats_that_were_added_on_the_console_are_taken_over(stack):
    with Receiver() as receiver:
        old = Played(stack)
        for number in range(4):
            visit(stack, old.console + "/channels").send("add-json", url=f"{receiver.url}/{number}")
        ok(old.rule("abandon"))
        stack.drain()
        new = made_from(stack, visit(stack, old.console + "/next").send().send())
    assert len({channel.url for channel in new.channels}) == 4


def test_the_other_masters_get_new_links(stack):
    old = Played(stack)
    olga, _, _ = (ok(old.rule("masters", name=name))["link"] for name in ("Ольга", "Иван", "Пётр"))
    ok(old.rule("abandon"))
    form = visit(stack, olga + "/next")
    _, peter = (name for name in form.form()["fields"] if name.startswith("master-"))
    review = form.send(**{peter: None})
    assert "Иван" in review.text("settings") and "Пётр" not in review.text("settings")
    created = review.send()
    new = made_from(stack, created)
    assert [master.nick for master in new.masters] == ["", "Ольга", "Иван"]
    holders = [identify(new, created.private_link(f"letter-{n}").split("/")[-1]) for n in (1, 2, 3)]
    assert [(one.role, one.index) for one in holders] == [("master", 1), ("master", 0), ("master", 2)]


def test_a_program_gets_the_other_masters_links(stack):
    old = finished(stack)
    for name in ("Ольга", "Иван"):
        ok(old.rule("masters", name=name))
    assert refusal(old.rule("next", keep_masters=["Пётр"])) == "unknown_player"
    created = ok(old.rule("next", keep_masters=["ольга"]))
    assert list(created["masters"]) == ["Ольга"]
    assert visit(stack, created["masters"]["Ольга"]["link"]).status == 200


def test_a_withdrawn_player_does_not_come_back(stack):
    old = Played(stack)
    ok(old.rule("withdraw", player="Боря"))
    ok(old.rule("abandon"))
    form = visit(stack, old.console + "/next")
    assert "Боря" in form.text("withdrawn") and "Боря" not in form.form()["fields"]["players_a"]
    new = stored(stack, ok(old.rule("next"))["id"])
    assert ([person.nick for person in new.everyone], new.status) == (["Аня", "Глеб", "Женя"], "signup")


def test_days_off_names_and_colours_are_shown_and_can_be_changed(stack):
    sides = teams()
    sides[0] |= {"colour": "green"}
    sides[0]["players"][0] |= {"names": ["Анюта", "Нюра"]}
    old = Played(stack, teams=sides)
    ok(old.rule("days-off", "PUT", days=[], weekdays=[6, 7]))
    ok(old.rule("abandon"))
    review = visit(stack, old.console + "/next").send(**{"weekday-6": None})
    assert "воскресень" in review.text("settings") and "суббот" not in review.text("settings")
    new = made_from(stack, review.send())
    assert (new.weekdays_off, new.setup.colours["a"], new.seats[0].names) == ([7], "green", ["Анюта", "Нюра"])
