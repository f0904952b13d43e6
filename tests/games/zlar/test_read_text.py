"""A whole forum post as the master's inbox gets it: sure, doubtful or nothing found."""

from dataclasses import replace

import pytest

from roundkeeper.games.marked import description_of
from roundkeeper.games.reading import Reading
from roundkeeper.games.zlar.face import face
from tests.games.zlar.arena import RU, Arena
from tests.games.zlar.typed_corpus.scenes import SCENES


def read(text, scene="attack"):
    nick, state = SCENES[scene]
    return face.read_text(text, Arena(state).sight(nick), RU)


def test_a_clear_post_is_sure_and_keeps_its_description():
    post = {"tacts": [{"to": "Б8"}, {"to": "Б7"}], "text": "Ветер стих."}
    assert read("Гриф, нападающий\n1) Б8 2) Б7\n\nВетер стих.") == Reading(post)


def test_a_doubt_names_its_words():
    assert [doubt.words for doubt in read("1 такт - B8").doubts] == ["B8"]


@pytest.mark.parametrize(("text", "scene"), [("Выход — З, 2", "start"), ("4 такт - Б8", "attack")])
def test_an_order_line_that_gives_no_move_is_doubtful_and_not_chatter(text, scene):
    reading = read(text, scene)
    assert (reading.verdict, reading.post) == ("doubtful", None)


def test_chatter_is_no_move():
    assert read("Всем удачи!") == Reading()


def test_a_doubtful_post_still_has_its_best_reading_and_the_words_as_they_were_written():
    reading = read("[b]1 такт[/b] - пас [i]быстрый[/i] Орлу\n[b]2 такт[/b] - Б8\n\nГриф выдохнул.")
    assert reading.post == {
        "tacts": [{"pass": {"toward": "З8", "speed": 2}}, {"to": "Б8"}],
        "text": "Гриф выдохнул.",
    }
    assert [doubt.words for doubt in reading.doubts] == ["пас [i]быстрый[/i] Орлу"]


def test_a_reading_says_which_words_are_the_orders():
    reading = read("Всем привет!\n1) Б8\n2) Б7\n\nВетер стих.")
    assert (reading.verdict, reading.has_order_line) == ("sure", True)
    assert reading.rest == ["Всем привет!", "Ветер стих."]
    assert not read("Лечу на Б8").has_order_line


@pytest.mark.parametrize(
    ("text", "marked", "held"),
    [
        ("1) Б8\n2) Б7\nОрёл, прикрой!\nОписание: Ветер стих.", "Ветер стих.", "Орёл, прикрой!"),
        ("1) Б8\n2) Б7\n[b]Описание:[/b]\nВетер стих.\n\nТишина.", "Ветер стих.\n\nТишина.", ""),
        ("Описание: Ветер стих.\n1) Б8\n2) Б7\n\nОрёл, прикрой!", "Ветер стих.", "Орёл, прикрой!"),
        ("1) Б8\n2) Б7\n\n«Ветер стих».\n\nОрёл, прикрой!", "«Ветер стих».", "Орёл, прикрой!"),
        ("1) Б8\n2) Б7\n[i]Ветер стих.[/i]\nОрёл, прикрой!", "[i]Ветер стих.[/i]", "Орёл, прикрой!"),
        ("*Ветер стих.*\n1) Б8\n2) Б7", "*Ветер стих.*", ""),
        ("1) Б8\n2) Б7\n\n«Ветер» — это пароль, а не «шутка»", "", "«Ветер» — это пароль, а не «шутка»"),
        ("[i]1) Б8\n2) Б7[/i]", "", ""),
        ("Всем удачи!", "", "Всем удачи!"),
    ],
)
def test_only_what_is_marked_is_the_description_of_a_closed_topic(text, marked, held):
    assert description_of(read(text)) == (marked, held)


def test_a_teammate_may_be_called_by_another_name():
    sight = replace(Arena(SCENES["attack"][1]).sight("Гриф"), names={"Дрозд": ["Петя"]})
    assert face.read_text("1) пас Пете", sight, RU).post["tacts"] == [{"pass": {"toward": "В2"}}]
