"""The page of whoever is in charge, and what the console's first screen says is needed."""

import shutil
from pathlib import Path

import pytest

from roundkeeper.store.overview import OVERVIEW, Need, Row
from roundkeeper.usecases import overview
from tests.cli.command import roundkeeper
from tests.support.forms import Shown, visit
from tests.support.matches import Played, ok, teams
from tests.support.receiver import Receiver
from tests.support.seasons import Run
from tests.support.stack import EVENING, at, manual_stack

RELEASED = Path(__file__).parents[1] / "formats"


def operators_page(stack):
    return visit(stack, "/new").send(token=stack.operator_token, do="hosts")


def organiser(stack, name):
    return ok(stack.request("POST", "/api/hosts", json={"name": name}, token=stack.operator_token))


def create(stack, token, title):
    wanted = {"game": "snowball", "teams": teams(), "title": title}
    return ok(stack.request("POST", "/api/matches", json=wanted, token=token))


def abandon(stack, created):
    ok(stack.request("POST", f"/api/matches/{created['id']}/abandon", token=created["master"]["token"]))
    stack.drain()


def test_what_needs_someone_comes_first_and_no_secret_is_shown(each_stack):
    stack = each_stack
    with Receiver() as receiver:
        receiver.status = 410
        calm = Played(stack, title="Спокойный", hour="23:30")
        forum = Played(stack, title="Форумный", moves="forum")
        chatty = Played(
            stack, title="С чатом", hour="23:30", webhooks=[{"url": receiver.url, "all_events": True}]
        )
        done = Played(stack, title="Сыгранный")
        ok(done.rule("forfeit", team="b"))
        stack.request("POST", "/practice", form={"game": "snowball"})
        stack.move_clock(at(EVENING) + 60)
    late = Played(stack, title="Забытый", pace="chat")
    stack.move_clock(at(EVENING) + 1560, run=False)

    page = operators_page(stack)
    pressing = page.text("pressing")
    assert pressing.index("Забытый") < min(pressing.index("Форумный"), pressing.index("С чатом"))
    for need in ("Просрочка", "Раунд 1 ждёт мастера", "чатов отключён"):
        assert need in pressing
    assert "Спокойный" in page.text("under_way") and "Побеждает" in page.text("finished")
    assert len([link for link in page.links if link.startswith("/m/")]) == 5
    for played in (calm, forum, chatty, done, late):
        match = played.stored
        hidden = [played.master, *played.tokens.values(), match.salt, match.match_seed, receiver.url]
        assert not any(secret in page.html for secret in hidden)


def test_an_organiser_sees_their_own_and_pages_through_the_finished(stack, monkeypatch):
    monkeypatch.setattr(overview, "FINISHED_AT_ONCE", 2)
    olga, ivan = organiser(stack, "Ольга"), organiser(stack, "Иван")
    assert visit(stack, olga["link"]).text("overview") is None
    for number in range(4):
        stack.move_clock(stack.clock.now() + 1)
        made = create(stack, olga["token"], f"Кубок {number}")
        if number < 3:
            abandon(stack, made)
    abandon(stack, create(stack, ivan["token"], "Чужой"))
    create(stack, ivan["token"], "Чужой идёт")
    page = visit(stack, olga["link"])
    assert "Кубок 3" in page.text("under_way") and "Чужой" not in page.text()
    assert [f"Кубок {n}" in page.text("finished") for n in range(3)] == [False, True, True]
    [earlier] = [link for link in page.links if "from=" in link]
    assert [f"Кубок {n}" in visit(stack, earlier).text("finished") for n in range(3)] == [True, False, False]

    page = operators_page(stack)
    assert "организатор: Иван" in page.text("under_way")
    [more] = [form for form in page.forms if "from" in form["fields"]]
    assert "Кубок 0" in Shown(stack, stack.request("POST", "/new", form=more["fields"])).text("finished")


def test_a_season_is_listed_with_its_own_needs(stack):
    cup = Run(stack, 2, title="Лига")
    assert "Начало 10 января, 18:00 по Москве · не на главной" in operators_page(stack).text("under_way")
    ok(cup.begin(1).rule("abandon"))
    stack.drain()
    assert "Слово за директором" in operators_page(stack).text("pressing")
    ok(cup.rule("award", fixture=1, team="Львы"))
    assert "Чемпион: Львы" in operators_page(stack).text("finished")
    ok(stack.request("DELETE", cup.api, token=cup.director))
    stack.drain()
    assert not list(stack.operator.table.query(OVERVIEW))


def test_an_older_row_of_a_season_does_not_replace_a_newer(stack):
    season = Row(kind="season", id="s", title="Лига", game="zlar", address="/s/", status="open", created=1)
    index = stack.operator.overview
    index.put(season.model_copy(update={"needs": [Need(words="need.paused")]}), 2)
    index.put(season, 1)
    assert [row.needs for row in index.under_way(None)] == [[Need(words="need.paused")]]


def test_a_season_with_no_match_shows_its_failing_chat_and_its_overdue_work(stack):
    with Receiver() as receiver:
        receiver.status = 410
        chat = {"webhooks": [{"url": receiver.url, "all_events": True}]}
        cup = Run(stack, 2, starts_at="2026-01-20T15:00:00Z", match=chat)
        ok(cup.rule("move", fixture=1, starts_at="2026-01-21T15:00:00Z"))
    assert "чатов отключён" in operators_page(stack).text("pressing")
    stack.move_clock(at("2026-01-21T00:00:00Z"), run=False)
    assert "Просрочка: сезон" in operators_page(stack).text("pressing")


def test_a_fixture_whose_start_was_cancelled_needs_its_master(stack):
    ok(Run(stack, 2).match(1).rule("cancel-start"))
    assert "Время начала отменено" in operators_page(stack).text("pressing")


def test_the_page_reads_no_more_for_many_finished_matches_and_a_post_never_touches_it(stack, monkeypatch):
    monkeypatch.setattr(overview, "FINISHED_AT_ONCE", 2)
    table, keys = type(stack.operator.table), []
    monkeypatch.setattr(table, "scan", None)
    for name in ("get", "put", "query"):
        real = getattr(table, name)

        def spy(self, first, *more, real=real, **options):
            keys.append(first if isinstance(first, str) else first["pk"])
            return real(self, first, *more, **options)

        monkeypatch.setattr(table, name, spy)

    def calls(work):
        keys.clear()
        work()
        stack.drain()
        return list(keys)

    played, costs = Played(stack), []
    for _ in range(2):
        for _ in range(4):
            abandon(stack, create(stack, stack.operator_token, "Прошлый"))
        costs.append(len(calls(lambda: operators_page(stack))))
    assert costs[0] == costs[1] > 0
    assert OVERVIEW not in calls(lambda: ok(played.post("Аня", attack="Глеб")))
    monkeypatch.undo()


@pytest.mark.parametrize("release", ["1", "2"])
def test_a_server_lists_a_releases_matches_when_it_upgrades(tmp_path, release):
    with manual_stack(data=shutil.copytree(RELEASED / release / "data", tmp_path / "data")) as stack:
        matches = stack.operator.matches
        stored = [
            matches.load(one["pk"]).match for one in stack.operator.table.scan() if one["sk"] == "match"
        ]
        wanted = {f"/m/{match.id}/index.html" for match in stored if match and not match.setup.practice}
        assert wanted and {link for link in operators_page(stack).links if link.startswith("/m/")} == wanted


def test_rebuild_fills_the_index_and_the_page_tells_of_the_disk_and_the_backup(tmp_path):
    data = tmp_path / "data"
    with manual_stack(data=data) as stack:
        Played(stack, title="Старый")
        stack.drain()
        for record in list(stack.operator.table.query(OVERVIEW)):
            stack.operator.table.delete(OVERVIEW, record["sk"])
        page = operators_page(stack)
        assert "Старый" not in page.text()
        assert "ГБ" in page.text("machine") and "ещё не было" in page.text("machine")
    assert roundkeeper("rebuild", "--data", data).code == 0
    assert roundkeeper("backup", tmp_path / "saved.json", "--data", data).code == 0
    with manual_stack(data=data) as stack:
        page = operators_page(stack)
        assert "Старый" in page.text("under_way") and "меньше часа назад" in page.text("machine")


def test_a_match_that_cannot_be_read_is_named_and_hides_no_other(stack):
    broken, _ = Played(stack, title="Битый"), Played(stack, title="Целый")
    stack.drain()
    whole = stack.operator.table.get(broken.id, "match")
    stack.operator.table.update(broken.id, "match", {"body": b"damaged"})
    page = operators_page(stack)
    assert "не читается" in page.text("pressing") and "Целый" in page.text("under_way")
    stack.operator.table.put(whole)


def test_the_first_screen_tells_of_players_who_have_frozen(stack):
    played = Played(stack)
    for _ in range(3):
        assert "ничего не нужно" in visit(stack, played.console).text()
        for nick in ("Аня", "Глеб"):
            ok(played.post(nick, dodge=True))
        played.close_round()
    page = visit(stack, played.console)
    assert "Боря, Женя" in page.text("warnings") and "ничего не нужно" not in page.text()


@pytest.mark.parametrize("status", [400, 500])
def test_the_first_screen_tells_of_a_failed_test_until_one_arrives(stack, status):
    played = Played(stack)
    with Receiver() as receiver:
        receiver.status = status
        visit(stack, played.console + "/channels").send("add-json", url=receiver.url)
        test = f"webhooks/{played.stored.channels[0].id}/test"
        ok(played.rule(test))
        stack.drain()
        page = visit(stack, played.console)
        assert "Пробное сообщение не дошло" in page.text("warnings") and "ничего не нужно" not in page.text()
        receiver.status = 200
        ok(played.rule(test))
        stack.drain()
    assert "ничего не нужно" in visit(stack, played.console).text()
