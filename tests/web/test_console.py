"""The first screen, the teams, time, and what all the console's forms share."""

import gzip
import re
from dataclasses import replace

import pytest

from roundkeeper.store.matches import Stored
from roundkeeper.web.pages.console import ROUTES
from tests.support.forms import visit
from tests.support.matches import Played, ok
from tests.support.receiver import Receiver
from tests.support.stack import EVENING, at


def page(played, path=""):
    return visit(played.stack, played.console + path)


def test_the_first_screen_says_who_has_moved_and_opening_it_changes_nothing(stack):
    played = Played(stack)
    ok(played.post("Аня"))
    version = played.stored.version
    moves = page(played).text("moves")
    assert "Ходов: 1 из 4" in moves
    assert "Ждём ходов: Боря, Глеб, Женя." in moves
    assert "Ссылка ещё не открыта: Боря, Глеб, Женя." in moves
    assert not page(played).text("warnings").strip()
    assert played.stored.version == version


def test_the_first_screen_warns_when_the_referee_is_failing(stack, monkeypatch):
    played, read = Played(stack), Stored.read
    monkeypatch.setattr(Stored, "read", lambda item: replace(read(item), failures=2))
    assert "не может обработать" in page(played).text("warnings")


def test_the_first_screen_warns_of_a_channel_that_is_off(stack):
    with Receiver(status=410) as receiver:
        played = Played(stack, webhooks=[{"url": receiver.url}])
        played.close_round()
    assert "Один из чатов отключён" in page(played).text("warnings")


@pytest.mark.parametrize("game", ["snowball", "zlar"])
def test_every_link_leads_to_a_light_page_at_every_stage(stack, game):
    played = Played(stack, game, 5, signup=True, **({"preset": "goals"} if game == "zlar" else {}))
    home = played.console.removeprefix(stack.url)

    def walk(*starts):
        seen, waiting = set(), [home + start for start in starts]
        while waiting:
            shown = visit(stack, link := waiting.pop())
            assert shown.status == 200, link
            assert len(gzip.compress(shown.html.encode())) <= 14_000, link
            kinds = {
                re.sub(r"\d+|#.*", "", one): one for one in reversed(shown.links) if one.startswith(home)
            }
            waiting += [one for kind, one in kinds.items() if kind not in seen]
            seen |= kinds.keys()
        return len(seen)

    assert walk("") >= 6
    ok(played.rule("start"))
    played.play_round(text="Описание хода")
    played.play_round(text="Описание хода")
    assert walk("?lang=en", "/words/1?lang=en", "/forum/1?lang=en") >= 12
    ok(played.rule("forfeit", team="a"))
    assert walk("") >= 6
    for path in ("/time", "/people", "/move", "/move/0", "/game"):
        assert page(played, path).status == 200


def test_no_page_or_form_is_for_a_player(stack):
    played = Played(stack)
    for route in ROUTES:
        path = route.path.format(
            match=played.id, token=played.tokens["Аня"], round=1, seat=0, author=0, key="k"
        )
        assert stack.request(route.method, path).status == 403


@pytest.mark.parametrize("path", ["/move/4", "/move/-1", "/move/x", "/words/2", "/words/1/0", "/forum/lobby"])
def test_what_the_match_lacks_is_not_found(stack, path):
    assert page(Played(stack), path).status == 404


def test_teams_are_picked_and_the_match_starts(stack):
    played = Played(stack, signup=True)
    picked = {"team-2": "", "team-4": ""}
    assert page(played).send("line_up", do="line_up", **{"team-2": ""}).text("done") == "Составы сохранены."
    uneven = page(played).send("line_up", do="start", **{"team-1": "b"})
    assert "игроков: 0" in uneven.text("error")
    assert uneven.form("line_up")["fields"]["team-1"] == "b"
    asked = page(played).send("line_up", do="start", **picked)
    for line in ("Север: Аня", "Юг: Глеб", "не открыта: Аня, Глеб.", "Дедлайн — 10 января, 22:00"):
        assert line in asked.text("question")
    assert played.stored.status == "signup"
    assert "Матч начался" in asked.confirm().text("done")
    assert "Матч начался" in asked.confirm().text("done")
    assert [person.nick for person in played.stored.reserve] == ["Боря", "Женя"]


def test_bots_take_the_empty_seats_and_roles(stack):
    teams = [{"players": [{"nick": "Винтик"}, {"nick": "Аня", "role": "seeker"}]}, {"players": []}]
    played = Played(stack, "zlar", signup=True, teams=teams)
    filled = page(played).send("line_up", do="bots", **{"captain-2": "1"})
    filled.send("line_up", do="start").confirm()
    seats = played.stored.seats
    assert [(one.nick, one.role, one.captain) for one in seats[:2]] == [
        ("Винтик", "attacker", False),
        ("Аня", "seeker", True),
    ]
    assert [person.bot for person in seats] == [False] * 2 + [True] * 8


def test_bots_even_up_teams_without_roles(stack):
    played = Played(stack, size=3, signup=True)
    nobody = {f"team-{row}": "" for row in range(1, 7)}
    assert "хотя бы одного" in page(played).send("line_up", do="bots", **nobody).text("error")
    page(played).send("line_up", do="bots", **{"team-4": "", "team-5": ""}).send(
        "line_up", do="start"
    ).confirm()
    assert [person.nick for person in played.stored.seats[3:]] == ["Зоя", "Винтик", "Гайка"]


def test_pause_and_resume(stack):
    played = Played(stack)
    form = page(played, "/time")
    assert form.send("pause", reason="Форум\tлежит").text("done") == "Матч на паузе."
    assert form.send("pause", reason="Форум\tлежит").text("done") == "Матч на паузе."
    assert "Пост для форума" in form.send("pause", reason="Форум\tлежит").text()
    assert "Всё уже так и было" in form.send("pause").text("done")
    assert page(played).text("rulings").count("Причина: Форум лежит") == 1
    stack.move_clock(at(EVENING) + 60)
    page(played).send("live").confirm()
    assert played.view()["deadline"] == "2026-01-11T19:00:00Z"
    page(played, "/time").send("pause").send("resume", reason="Форум ожил").confirm()
    assert played.view()["status"] == "open"


def test_a_deadline_is_typed_in_the_zone_of_the_match(stack):
    played = Played(stack, timezone="Asia/Omsk", hour="23:30")
    form = page(played, "/time")
    assert form.form("deadline")["fields"]["hour"] == "23:30"
    form.send("deadline", day="11.01.2026", hour="9.15").confirm()
    assert played.view()["deadline"] == "2026-01-11T03:15:00Z"


@pytest.mark.parametrize(
    ("day", "hour", "cause"),
    [
        ("2026-01-09", "22:00", "уже прошло"),
        ("2028-01-09", "22:00", "слишком далеко"),
        ("9999-12-31", "23:59", "не дата"),
        ("0001-01-01", "00:00", "не дата"),
        ("2026-01-11", "", "и день, и время"),
        ("завтра", "22:00", "«завтра» — не дата"),
        ("2026-03-29", "02:30", "переводят часы"),
        ("2026-10-25", "02:30", "переводят часы"),
    ],
)
def test_a_wrong_deadline_changes_nothing_and_comes_back(stack, day, hour, cause):
    played = Played(stack, timezone="Europe/Berlin")
    version, typed = played.stored.version, {"day": day, "hour": hour, "reason": "Просят «игроки»"}
    back = page(played, "/time").send("deadline", **typed)
    assert cause in back.text("error")
    assert typed.items() <= back.form("deadline")["fields"].items()
    assert back.form("pause")["fields"]["reason"] == ""
    assert played.stored.version == version


def test_days_off_are_added_and_cancelled_without_undoing_anothers(stack):
    played = Played(stack)
    early = page(played, "/time")
    form = early.send("days_off", first="2026-01-10", last="2026-01-12").confirm()
    early.send("days_off", first="2026-02-23").confirm()
    form.send("days_off", **{"cancel-2026-01-11": "1"}).confirm()
    assert played.view()["days_off"] == ["2026-01-10", "2026-01-12", "2026-02-23"]
    assert "не может быть раньше" in form.send("days_off", first="2026-03-02", last="2026-03-01").text(
        "error"
    )
    assert "не больше 100" in form.send("days_off", first="2026-03-02", last="9999-03-01").text("error")


def test_ending_a_round_asks_first_and_ends_one_round(stack):
    played = Played(stack)
    ok(played.post("Аня"))
    asked = page(played, "/time").send("end_round", reason="Все спят")
    assert "Ждём ходов: Боря, Глеб, Женя." in asked.text("question")
    assert asked.send("question", back="1").form("end_round")["fields"]["reason"] == "Все спят"
    assert played.stored.current == "1"
    assert asked.confirm().text("done") == asked.confirm().text("done") == "Раунд завершён."
    assert played.stored.current == "2"


def test_the_dice_stop_waiting(stack):
    played = Played(stack, wait_minutes=30)
    stack.move_clock(at(EVENING) + 60)
    assert "кубики ждут вас до 22:30" in page(played).text()
    page(played, "/move/0").send("move", first="attack:Глеб").confirm()
    assert page(played).send("live").confirm().text("done") == "Кубики брошены."
    assert played.stored.current == "2"


def test_a_stale_page_does_not_act_on_a_later_round(stack):
    played = Played(stack)
    time, move, game, people, end = (
        page(played, path) for path in ("/time", "/move/0", "/game", "/people", "/end")
    )
    questions = [
        time.send("end_round"),
        move.send("move", first="none"),
        game.send("announce"),
        people.send("substitute", player="Аня", nick="Фея"),
        people.send("withdraw", player="Аня"),
        end.send("forfeit", team="a"),
        end.send("abandon"),
    ]
    played.close_round()
    version = played.stored.version
    for back in [
        time.send("pause"),
        time.send("deadline", day="2026-01-15"),
        *(one.confirm() for one in questions),
    ]:
        assert back.status == 409
        assert "устарела" in back.text("error")
    assert played.stored.version == version


def test_a_forfeit_and_abandoning_ask_first(stack):
    played = Played(stack)
    assert "Выберите команду" in page(played, "/end").send("forfeit").text("error")
    asked = page(played, "/end").send("forfeit", team="b")
    assert "Команде «Юг» засчитано поражение" in asked.text("question")
    assert not played.stored.over
    assert "Побеждает команда «Север»" in asked.confirm().text()
    other = Played(stack)
    asked = page(other, "/end").send("abandon")
    assert not other.stored.over
    assert not asked.confirm().has_form("abandon")
    assert other.stored.abandoned


def test_erasing_asks_first(stack):
    played = Played(stack)
    asked = page(played, "/end").send("erase")
    assert page(played).status == 200
    assert "Матч удалён" in asked.confirm().text()
    assert page(played).status == 404


@pytest.mark.parametrize(("path", "form"), [("/time", "pause"), ("/game", "announce"), ("/move/0", "move")])
def test_a_field_that_the_form_does_not_have_is_named(stack, path, form):
    played = Played(stack)
    shown, version = page(played, path), played.stored.version
    shown.form(form)["fields"] |= {"reson": "Опечатка", "sure": "1"}
    assert "Поле «reson»: такого поля нет" in shown.send(form).text("error")
    assert played.stored.version == version
