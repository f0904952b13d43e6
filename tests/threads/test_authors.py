"""Who wrote a post of a followed topic."""

import pytest

from tests.support.live_forum import CLOSED, LOGIN
from tests.support.matches import ok
from tests.threads.followed import Watched

pytestmark = pytest.mark.slow


def test_a_guest_is_never_a_player_and_the_referee_is_never_read(stack, live):
    match = Watched(stack, live, "zlar")
    match.say(("Аня", "Выхожу на Д4, высота 2"), is_guest=True)
    match.say((LOGIN, "Выхожу на Д4, высота 2"))
    assert [(row["player"], row["codes"]) for row in match.inbox()] == [(None, ["guest"])]


def test_a_closed_topic_yields_moves_only_for_its_team(stack, live):
    match = Watched(stack, live, "zlar")
    match.say(("Аня", "Выхожу на Д4, высота 2"), ("Глеб", "Выхожу на Ж4, высота 2"), topic=CLOSED["b"])
    assert (match.moved, match.inbox()[0]["codes"]) == (["Глеб"], ["other_team"])


def test_a_seat_is_tied_to_the_account_of_its_first_post(stack, live):
    match = Watched(stack, live)
    match.say(("Аня", "Атака: Глеб"))
    live._users |= {"Снегурочка": live._users["Аня"], "Аня": 99}
    match.say(("Снегурочка", "Ход: прикрываю Борю"), ("Аня", "Атака: Зоя"))
    assert [(row["player"], row["codes"]) for row in match.inbox()] == [("Аня", [])] * 2 + [
        ("Аня", ["other_account"])
    ]
    move = match.play()["moves"]["Аня"]
    assert (move["attack"], move["cover"], move["text"].count("Глеб")) == ("Глеб", "Боря", 1)


def test_a_tie_ends_with_a_substitution(stack, live):
    match = Watched(stack, live)
    match.say(("Аня", "Уворот"))
    ok(match.rule("substitute", **{"out": "Аня", "in": "Вера"}))
    match.say(("Вера", "Атака: Глеб"), ("Аня", "Атака: Зоя"))
    assert match.moves["Вера"]["attack"] == "Глеб"


def test_a_doubt_about_the_author_waits_for_a_master_who_is_asked_once(stack, live):
    match = Watched(stack, live)
    match.say(("Глеб Морозов", "Атака: Аня"), ("Илья", "Уворот"))
    assert list(match.play()["moves"]) == ["Илья"]
    match.wait(3600)
    match.say(("Глеб Морозов", "Атака: Аня"))
    ok(match.put(0))
    match.say(("Глеб Морозов", "Атака: Боря"))
    assert match.moves["Глеб"]["attack"] == "Боря"


def test_only_a_masters_account_announces_and_once(stack, live):
    match = Watched(stack, live, settings={"masters": ["мастер"]})
    match.say(("Зритель", "Объявление: ❄"), ("Мастер", "Скоро будут ❄"))
    assert not match.stored.state["announced"]
    match.say(("Мастер", "Внимание!\nОбъявление: ❄️"), ("Аня", "❄"))
    assert match.holders == ["Аня"]
    ok(match.put(2, "skipped"))
    match.wait(300)
    assert (match.stored.state["announced"], match.holders) == (False, [])
