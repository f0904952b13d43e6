"""Generated moves read back as themselves, nothing crashes the reader, and its work is linear."""

import sys
from contextlib import suppress

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from roundkeeper.games.zlar.rules import game, shown
from roundkeeper.games.zlar.rules.route import reach
from roundkeeper.games.zlar.typed import read_typed
from roundkeeper.refusal import Refused
from tests.games.zlar.arena import EN, RU, Arena
from tests.games.zlar.typed_corpus import BATCHES, SCENES, effect, samples
from tests.support.wording import assert_worded

FIELD = game.house_rules().pitch
QUICK = settings(max_examples=250, deadline=None, database=None)

NUMBERINGS = [
    ("1 такт - ", "2 такт - ", "3 такт - "),
    ("1 такт ", "2 такт ", "3 такт "),
    ("Такт 1: ", "Такт 2: ", "Такт 3: "),
    ("1) ", "2) ", "3) "),
    ("1. ", "2. ", "3. "),
    ("I. ", "II. ", "III. "),
    ("1-й такт — ", "2-й такт — ", "3-й такт — "),
    ("[b]1т:[/b] ", "[b]2т:[/b] ", "[b]3т:[/b] "),
    ("В первом такте ", "во втором ", "в третьем такте "),
    ("Первый такт: ", "Второй такт: ", "Третий такт: "),
]
FLIGHTS = ["{}", "на {}", "лечу на {}", "перелетаю на клетку {}", "двигаюсь в {}", "перемещаюсь на {}"]
HEIGHTS = [
    " на {n} высоту",
    ", высота {n}",
    " на высоте {n}",
    " ({n} высота)",
    " на {nth} высоте",
    ", выс. {n}",
]
RESTS = ["стою", "на месте", "зависаю", "остаюсь на месте"]
SHOTS = ["бью в {}", "бросаю в кольцо {}", "кидаю мяч в {}", "удар по {}"]
PASSES = ["пас на {} со скоростью {}", "пасую в сторону {}, скорость {}", "передаю мяч на {} (скорость {})"]
GRABS = {
    ", отбираю блур": {"steal": "blur"},
    " и пытаюсь отнять мяч": {"steal": True},
    ", ловлю фирт": {"catch": "firt"},
    ", ничего не ловлю": {"catch": False},
    "": {},
}
HEADINGS = ["", "Гриф, нападающий\n", "Ник: Гриф\nСтатус: нападающий\n\n", "[quote]1 такт - Г8[/quote]\n"]
STORIES = ["", "Гриф обогнул Д4 и не стал бить в К1.", "Ветер свистел в ушах, трибуны ревели!"]


@st.composite
def written_moves(draw):
    """A legal move of the attacker on В8, and one way to write it."""

    def pick(options):
        return draw(st.sampled_from(list(options)))

    def spell(name):
        return pick(
            [name, name.lower(), f"{name[0]}-{name[1]}", name.translate(str.maketrans("АЕКМ", "AEKM"))]
        )

    cell, level, tacts, parts = "В8", 2, [], []
    for label in pick(NUMBERINGS)[: pick([3, 3, 2, 1])]:
        kind, grab = pick(["fly", "fly", "rest", "shoot", "pass"]), ""
        if kind == "fly":
            cell = pick(reach(FIELD, cell, 2, None)[1:])
            orders, words, grab = {"to": cell}, pick(FLIGHTS).format(spell(cell)), pick(GRABS)
        elif kind == "rest":
            orders, words, grab = {}, pick(RESTS), pick(GRABS)
        elif kind == "shoot":
            orders = {"shoot": pick(["К1", "К2"])}
            words = pick(SHOTS).format(spell(orders["shoot"]))
        else:
            toward, speed = pick(to for to in FIELD.cells if FIELD.direction(cell, to)), pick([1, 2])
            orders, words = (
                {"pass": {"toward": toward, "speed": speed}},
                pick(PASSES).format(spell(toward), speed),
            )
        if draw(st.booleans()):
            level = orders["height"] = pick(n for n in (1, 2, 3) if abs(n - level) <= 1)
            words += pick(HEIGHTS).format(n=level, nth=("первой", "второй", "третьей")[level - 1])
        tacts.append(orders | GRABS[grab])
        parts.append(label + words + grab)
    story = pick(STORIES)
    move = pick([str, str, str.lower, str.upper])(pick([", ", "; ", ". ", "\n", "\r\n\r\n"]).join(parts))
    return pick(HEADINGS) + move + pick([". ", "\n", "\n\n"]) + story, tacts, story


def read(text, scene="attack"):
    nick, state = SCENES[scene]
    arena = Arena(state)
    return read_typed(text, rules=arena.rules, state=shown.public(arena.state), nick=nick)


@pytest.mark.slow
@seed(1)
@QUICK
@given(written_moves())
def test_a_move_written_in_any_style_reads_back_as_itself(written):
    text, tacts, story = written
    assert effect("attack", typed=text) == effect("attack", tacts=tacts)
    assert read(text)[1].removeprefix("[quote]1 такт - Г8[/quote]").strip() == story


@seed(2)
@settings(QUICK, max_examples=100)
@given(written_moves(), st.sampled_from(["[quote]{}[/quote]", "[s]{}[/s]", "«{}»", "Если успею: {}"]))
def test_a_quoted_struck_or_conditional_move_is_no_move(written, wrapper):
    text = written[0]
    move = next(text.removeprefix(heading) for heading in HEADINGS[::-1] if text.startswith(heading))
    with pytest.raises(Refused) as caught:
        read(wrapper.format(move))
    assert caught.value.code == "unreadable"


PIECES = sorted({word for batch in BATCHES for sample in samples(batch) for word in sample.text.split(" ")})
NOISE = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map(" ".join)


@seed(3)
@QUICK
@given(st.sampled_from(["", "1 такт - ", "1) Б8 2) "]), NOISE, st.sampled_from(sorted(SCENES)))
def test_any_text_is_read_or_refused_with_a_message(opening, noise, scene):
    try:
        assert effect(scene, typed=opening + noise)
    except Refused as refusal:
        assert_worded(refusal, RU, EN)


def lines_run(text):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        with suppress(Refused):
            read(text)
    finally:
        sys.settrace(before)
    return count


@pytest.mark.parametrize("opening", ["", "1 такт - Б8 "])
@pytest.mark.parametrize(
    "piece",
    [
        *(
            "Б8 ",
            "Б8, ",
            "1 такт ",
            "1, ",
            "1) ",
            "во втором такте Б7, ",
            "потом стою ",
            "не ловлю, ",
            "бросаю ",
        ),
        *(
            "пас на Ж8, ",
            "высота 2 ",
            "ловлю блур ",
            "вверх Б8 ",
            "Гриф обогнул Д4. ",
            "Орлу ",
            "ветер ",
            "\nБ8",
        ),
        *("[b]", "[quote]a[/quote]", "(", "«", "на ", "ф"),
        *("с В8 ", "раунд 5 ", "не ловлю мяч ", "(там Барс) ", "*машет* "),
    ],
)
def test_four_times_the_text_is_at_most_four_times_the_work(opening, piece):
    """Counts the lines of Python that run. A quadratic step would make it up to sixteen times."""
    read("1 такт - личу на Б8")
    short, long = (lines_run(opening + piece * times) for times in (20, 80))
    assert long <= 4.2 * short
