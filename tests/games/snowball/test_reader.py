import re
import subprocess
import sys

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tests.games.snowball.arena import FACE, RU, Arena
from tests.games.snowball.reading import BATCHES, judged, pin_of, read


@pytest.mark.parametrize("batch", sorted(BATCHES.iterdir()), ids=lambda batch: batch.name)
def test_each_post_reads_as_it_is_pinned_and_none_is_sure_and_wrong(batch):
    rows = [
        (result, line, "".join(re.findall(r" \(\w+\)", line.split("|")[1])))
        for result, line, _ in judged(batch)
    ]
    assert rows
    assert [
        (result, line) for result, line, pin in rows if result == "sure and wrong" or pin_of(result) != pin
    ] == []


def test_a_reading_tells_its_order_lines_and_the_word_for_its_target():
    reading = read("Иду по снегу.\n[b]Ход: бросок в Рыжика[/b]\nКонец.")
    assert (reading.verdict, reading.has_order_line) == ("doubtful", True)
    assert (reading.rest, reading.names) == (["Иду по снегу.", "Конец."], {"attack": "Рыжика"})
    known = read("Ход: бросок в Рыжика", names={"Даша": ["Рыжик"]})
    assert (known.verdict, known.post["attack"]) == ("sure", "Даша")


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("Уворачиваюсь.", {"attack": "Даша", "cover": "Боря", "cover_from": "Ёжик", "dodge": True}),
        ("Толкаю Глеба.", {"hinder": "Глеб Морозов", "cover": "Боря", "cover_from": "Ёжик", "dodge": False}),
        ("Закрываю Весну.", {"attack": "Даша", "cover": "Vesna", "dodge": False}),
        (
            "d6 = 4",
            {"attack": "Даша", "cover": "Боря", "cover_from": "Ёжик", "dodge": False, "attack_die": 4},
        ),
        ("Беру его ❄", {"attack": "Даша", "cover": "Боря", "cover_from": "Ёжик", "dodge": False}),
        ("Бесплатная атака на Глеба.", {"free_attack": "Глеб Морозов"}),
        ("❄️", {}),
    ],
)
def test_posts_add_up(text, move):
    standing = {"attack": "Даша", "cover": "Боря", "cover_from": "Ёжик", "dodge": False, "text": "Раньше."}
    reading = read(text, standing=standing)
    assert (reading.post, list(reading.doubts)) == ({**move, "text": text}, [])


@pytest.mark.parametrize("dice", ["deadline", "post"])
def test_a_die_counts_only_under_the_forums_dice(dice):
    reading = read("Кидаю в Дашу, d6 = 9", dice=dice)
    assert (reading.post.keys(), reading.doubts) == ({"attack", "dodge", "text"}, [])


@pytest.mark.parametrize(
    ("text", "setting", "why", "words"),
    [
        ("Ну вот. Кидаю в Дашу!", {"out": ["Даша"]}, "gone", "Кидаю в Дашу"),
        ("Бесплатная атака на Дашу", {"rights": "b"}, "no_right", "Бесплатная атака на Дашу"),
        (
            "Кидаю в Глеба",
            {"roster": {"a": ["Аня Снегова"], "b": ["Глеб Белов", "Глеб Серов"]}},
            "which",
            "Кидаю в Глеба",
        ),
        ("Отменяю", {"standing": {"attack": "Даша"}}, "retracted", "Отменяю"),
        ("d6 = 3", {}, "die_alone", ""),
    ],
)
def test_a_doubt_says_why_and_shows_its_words(text, setting, why, words):
    assert [(doubt.why, doubt.words) for doubt in read(text, **setting).doubts] == [
        (RU(f"reader.{why}"), words)
    ]


def test_a_player_may_be_called_by_an_ordinary_word():
    roster = {"a": ["Аня Снегова", "Тень"], "b": ["Снежок", "Даша"]}
    for text, target in [("Из тени кидаю снежок в Дашу", "Даша"), ("Кидаю снежок в Снежка", "Снежок")]:
        reading = read(text, roster=roster)
        assert (reading.post["attack"], reading.doubts) == (target, [])


@pytest.mark.parametrize("text", ["", " \n", "Всем привет!", "?!", "😀"])
def test_talk_is_no_move(text):
    reading = read(text, standing={"attack": "Даша"})
    assert (reading.post, list(reading.doubts)) == (None, [])


def test_a_post_that_is_too_long_to_take_is_not_read():
    reading = read("Кидаю в Дашу. " * 1000)
    assert reading.post is None
    assert "10000" in reading.doubts[0].why


PIECES = (
    "кидаю толкаю закрываю уворачиваюсь бесплатная атака в от не и он его Глеба Борю Аню Еве , . : « ❄ - _"
)


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3), max_size=10).map(" ".join))
def test_whatever_is_proposed_is_a_post_that_the_rules_take(text):
    arena = Arena(rights="a")
    arena.post("Аня", hinder="Ева", cover="Вера", cover_from="Кира")
    if post := FACE.read_text(text, arena.sight("Аня"), RU).post:
        arena.post("Аня", **post)


def test_the_dictionary_is_loaded_only_when_a_post_is_read():
    code = "import sys, roundkeeper.games.snowball.face; sys.exit('pymorphy3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
