"""Each cell, ring and height in the orders is in the move that the form holds, or is marked on the page."""

from random import Random

import pytest

from roundkeeper.games.zlar.face import face
from roundkeeper.refusal import Refused
from tests.games.zlar.arena import RU, Arena
from tests.games.zlar.typed_corpus.scenes import SCENES

LABELS = ["{}) ", "{} такт - ", "Такт {}: ", "{}. "]
PLACES = {
    "cell": ["В7", "Б8", "Г8", "Б7", "Г7", "В6", "Ж8", "В3", "М1", "Я9"],
    "column": ["Г", "Б", "д"],
    "ring": ["К1", "К2", "К3"],
    "height": ["1", "2", "3", "4"],
}
ORDERS = {
    "cell": [
        "{}",
        "лечу на {}",
        "пас на {}",
        "пас на {}, скорость 2",
        "ловлю фирт на {}",
        "({})",
        "через {}",
    ],
    "column": ["перелетаю на {}", "пас на {}"],
    "ring": ["{}", "бью в {}", "бросок по {}"],
    "height": ["высота {}", "на {} высоте", "(выс. {})", "так как нужна высота {}", "желательно высота {}"],
}
JOINTS = [", ", " ", " и ", ". ", "\n", "\n\n"]


def sloppy_move(random):
    """A text, and the kind, value, place and tact of each thing that it names."""
    text, named, label = "", [], random.choice(LABELS)
    for tact in range(1, random.randint(2, 4)):
        text += label.format(tact)
        for _ in range(random.choice([1, 1, 2, 2, 3])):
            kind = random.choices(list(PLACES), weights=[6, 1, 2, 4])[0]
            value, order = random.choice(PLACES[kind]), random.choice(ORDERS[kind])
            named.append((kind, value, len(text) + order.index("{"), tact))
            text += order.format(value) + random.choice(JOINTS)
        text = text.removesuffix("и ").rstrip(" ,") + "\n"
    return text, named


def is_used(kind, value, tact, form, field):
    """Whether the tact starts, ends or aims there."""
    cells = ["В8"]
    for number in (1, 2, 3):
        cells.append(form.get(f"to{number}", cells[-1]))
    if kind == "height":
        return value in (form[f"height{tact - 1}"], form[f"height{tact}"])
    if kind == "ring":
        return form.get(f"action{tact}") == f"shoot:{value}"
    toward = form.get(f"toward{tact}")
    if {value, toward, cells[tact]} <= field.cells.keys() and (way := field.direction(cells[tact], value)):
        return way == field.direction(cells[tact], toward)
    return value in (cells[tact - 1], cells[tact])


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_whatever_the_orders_name_is_used_or_marked(seed):
    random, sight = Random(seed), Arena(SCENES["attack"][1]).sight("Гриф")
    lost, sure = [], 0
    for text, named in (sloppy_move(random) for _ in range(100)):
        try:
            reading = face.read_words({"typed": text, "picture": "upright"}, sight)
        except Refused:
            continue
        spans = [doubt.at for doubt in face.marked(reading.form, sight, RU).doubts if doubt.at]
        sure += reading.is_sure
        lost += [
            (text, value, at)
            for kind, value, at, tact in named
            if not is_used(kind, value, tact, reading.form, sight.rules.pitch)
            and not any(start <= at < end for start, end in spans)
        ]
    assert lost == []
    assert sure >= 3, "a reader that marked everything would pass"
