"""A zlar move typed in words, through the player's form and the master's, without JavaScript."""

import re

import pytest

from roundkeeper.games.zlar.rules.reading import MAX_TYPED
from tests.support.forms import visit
from tests.support.matches import Played, ok


@pytest.fixture
def match(stack):
    """Round 1. Боря is on Ж3, and his teammate Вика is on Ж6."""
    match = Played(stack, "zlar")
    match.close_round()
    players = {"Боря": {"cell": "Ж3", "height": 2}, "Вика": {"cell": "Ж6", "height": 2}}
    ok(match.rule("correct", players=players))
    return match


def form_of(match):
    return visit(match.stack, match.links["Боря"])


def standing(match):
    return match.view("Боря")["moves"].get("Боря")


def test_a_doubtful_move_fills_the_fields_and_is_mended_in_them(match):
    shown = form_of(match).send("move", typed="1 такт - З3, 2 такт - И3 или З2\n\nБоря мчится.")
    assert standing(match) is None
    assert "Такт 2. В ходе не может быть условий" in shown.text("reading")
    assert "<mark>И3 или З2</mark>" in shown.html
    assert "Ход принят" in shown.send("move", to2="И3").text("receipt")
    assert standing(match) == {"tacts": [{"to": "З3"}, {"to": "И3"}], "text": "Боря мчится."}


def test_a_pass_to_a_teammate_is_proposed_where_she_will_be(match):
    ok(match.post("Вика", tacts=[{"to": "Ж7"}]))
    shown = form_of(match).send("move", typed="1 такт - пас Вике")
    assert "пас на Ж7, где будет Вика" in shown.text("reading")
    shown.send("move")
    assert standing(match)["tacts"] == [{"pass": {"toward": "Ж7"}}]


def test_a_route_that_the_form_cannot_hold_is_marked_with_the_rules_reason(match):
    shown = form_of(match).send("move", typed="1 такт - З3, 2 такт - Л5")
    assert "Такт 2" in shown.text("reading") and "Л5" in shown.text("reading")
    assert standing(match) is None


def test_retyping_a_move_replaces_its_old_description(match):
    form_of(match).send("move", typed="1) З3\n\nСтарый рассказ.").send("move")
    assert standing(match)["text"] == "Старый рассказ."
    form_of(match).send("move", typed="1) Е3\n\nНовый рассказ.").send("move")
    assert standing(match) == {"tacts": [{"to": "Е3"}], "text": "Новый рассказ."}
    form_of(match).send("move", typed="1) Ж2").send("move")
    assert standing(match) == {"tacts": [{"to": "Ж2"}], "text": "Новый рассказ."}


def test_words_that_are_changed_are_read_anew_and_keep_what_the_description_box_held(match):
    first = form_of(match).send("move", typed="1) З3 или Е3\n\nПервый рассказ.", text="Своя строка.")
    second = first.send("move", typed="1) Ж2\n\nВторой рассказ.")
    assert standing(match) is None and "Ж2" in second.text("question")
    second.send("move")
    assert standing(match) == {"tacts": [{"to": "Ж2"}], "text": "Второй рассказ.\n\nСвоя строка."}


def test_a_doubt_is_shown_even_if_the_reading_is_the_move_that_stands(match):
    ok(match.post("Боря", tacts=[{"to": "З3"}]))
    assert "или" in form_of(match).send("move", typed="1) Е3 или З3").text("reading")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("Всем привет", "не видно хода"), ("я" * (MAX_TYPED + 1), "длин")],
    ids=["chatter", "long"],
)
def test_words_without_a_reading_are_refused_and_kept(match, typed, cause):
    shown = form_of(match).send("move", typed=typed)
    assert cause in shown.text("error").lower()
    assert typed.strip() in shown.text("move")


def test_the_master_gets_the_same_proposal(match):
    shown = visit(match.stack, f"{match.console}/move/1").send("move", typed="1) З3 2) И3 или З2")
    assert "Такт 2. В ходе не может быть условий" in shown.text("reading")
    shown.send("move", to2="И3").confirm()
    assert standing(match)["tacts"] == [{"to": "З3"}, {"to": "И3"}]


@pytest.mark.parametrize(
    ("typed", "field", "upright", "turned"),
    [
        ("1) вправо", "to1", "З3", "Ж4"),
        ("1) лечу налево", "to1", "Е3", "Ж2"),
        ("1) на клетку вверх", "to1", "Ж2", "З3"),
        ("1) пас влево", "toward1", "Е3", "Ж2"),
        ("1) пас вниз", "toward1", "Ж4", "Е3"),
    ],
)
def test_a_side_follows_the_picture_and_is_doubtful_if_that_is_unknown(match, typed, field, upright, turned):
    for picture, cell in (("upright", upright), ("turned", turned)):
        shown = form_of(match).send("move", typed=typed, picture=picture)
        assert (shown.form("move")["fields"][field], 'id="reading"' in shown.html) == (cell, False)
    assert "поле повёрнуто" in form_of(match).send("move", typed=typed).text("reading")


@pytest.mark.parametrize(
    ("words", "picture", "ring"),
    [
        ("верхнее", "upright", "К3"),
        ("верхнее", "turned", None),
        ("верхнее", "", None),
        ("правое", "turned", "К4"),
        ("правое", "upright", None),
        ("южное", "", "К4"),
    ],
)
def test_a_ring_by_its_side_is_sure_only_if_the_picture_has_one_there(match, words, picture, ring):
    shown = form_of(match).send("move", typed=f"1) бью в {words} кольцо", picture=picture)
    assert f"бросок в {ring}" in shown.text("question") if ring else "К3, К4" in shown.text("reading")


@pytest.mark.parametrize("typed", ["1) на восток", "1) вправо на З3", "1) З3 и вверх"])
def test_words_that_need_no_picture_are_sure_without_javascript(match, typed):
    assert "1 такт — З3" in form_of(match).send("move", typed=typed).text("question")


def test_the_master_enters_a_forums_words_by_the_upright_picture(match):
    visit(match.stack, f"{match.console}/move/1").send("move", typed="1) вправо").confirm()
    assert standing(match)["tacts"] == [{"to": "З3"}]


def test_the_tacts_after_an_impossible_one_are_kept_and_marked(match):
    shown = form_of(match).send("move", typed="1) Ж6 2) Ж7 3) Ж8, высота 3")
    assert re.findall("<mark>(.*?)</mark>", shown.html) == ["Ж6", "Ж7", "Ж8, высота 3"]
    assert [shown.form("move")["fields"][f"to{tact}"] for tact in (1, 2, 3)] == ["Ж6", "Ж7", "Ж8"]
    assert "Такт 1" in shown.send("move").text("error")
    assert standing(match) is None
