"""`roundkeeper master` on time."""

import pytest

from tests.cli.command import roundkeeper
from tests.support.matches import Played
from tests.support.stack import EVENING, at


@pytest.fixture
def played(server, monkeypatch):
    played = Played(server, wait_minutes=30)
    monkeypatch.setenv("ROUNDKEEPER_LINK", played.console)
    return played


def test_a_round_is_reopened_only_on_request_and_after_a_question(played):
    played.stack.move_clock(at(EVENING) + 60)
    assert "the dice wait for the master" in roundkeeper("master", "show").out
    assert "round_closed" in roundkeeper("master", "pause").err
    command = "master", "deadline", "2026-01-11 12:00", "--reopen"
    assert "Reopen it?" in roundkeeper(*command, stdin="n\n").err
    assert played.view()["dice_wait"]
    assert "until 2026-01-11 12:00" in roundkeeper(*command, "--yes").out


def test_days_off_the_wait_and_a_deadline_after_a_pause(played):
    assert "until 2026-01-14" in roundkeeper("master", "days-off", "Sat", "sun", "12.01.2026..2026-01-13").out
    assert (
        "until 2026-01-11" in roundkeeper("master", "days-off", "none", "--deadline", "2026-01-11 22:00").out
    )
    roundkeeper("master", "wait", "45")
    roundkeeper("master", "pause")
    assert "until 2026-01-10 15:00" in roundkeeper("master", "resume", "--deadline", "2026-01-10 15:00").out
    assert (played.view()["wait_minutes"], played.view()["weekdays_off"]) == (45, [])


def test_the_start_is_moved_taken_back_and_made_now(server, monkeypatch):
    played = Played(server, starts_at=EVENING)
    monkeypatch.setenv("ROUNDKEEPER_LINK", played.console)
    roundkeeper("master", "names", "аня", "Анюта", "Нюра")
    assert played.view()["names"] == {"Аня": ["Анюта", "Нюра"]}
    shown = roundkeeper("master", "show").out
    assert "starts on 2026-01-10 22:00" in shown and "Север: Аня, Боря" in shown
    assert "starts on 2026-01-11 12:00" in roundkeeper("master", "start", "2026-01-11 12:00").out
    roundkeeper("master", "start", "none")
    roundkeeper("master", "start", stdin="n\n")
    assert played.view()["status"] == "signup"
    assert "Round 1" in roundkeeper("master", "start", "--yes").out
