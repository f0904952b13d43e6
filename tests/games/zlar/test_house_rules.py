import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roundkeeper.games.zlar.face import face
from roundkeeper.games.zlar.rules import game
from roundkeeper.games.zlar.rules.grid import STANDARD, read_grid
from roundkeeper.refusal import Refused
from roundkeeper.reports.render import render
from tests.games.zlar.arena import EN, RU, Arena, player
from tests.support.wording import assert_worded

SMALL = ".....\n.....\nК1 P.Y.P К2\n.....\n....."


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ({"rounds": 0}, "out_of_range"),
        ({"zlar_from": 0}, "out_of_range"),
        ({"max_climb": 3}, "out_of_range"),
        ({"extra_rounds": 21}, "out_of_range"),
        ({"rounds_out": -1}, "out_of_range"),
        ({"rounds_out": 11}, "out_of_range"),
        ({"save_chance": [50, 101]}, "out_of_range"),
        ({"goal_chance": [101]}, "out_of_range"),
        ({"goal_chance": [0, 0]}, "no_goals"),
        ({"field": "." * 3000}, "field_text"),
        ({"field": ""}, "field_size"),
        ({"field": "К1 .Y. К2"}, "field_size"),
        ({"field": SMALL.replace("Y", "?")}, "field_row"),
        ({"field": SMALL + "."}, "field_ragged"),
        ({"field": STANDARD.replace("7", "9")}, "field_number"),
        ({"field": "АБВГК\n" + SMALL}, "field_header"),
        ({"field": "ААВГД\n" + SMALL}, "field_header"),
        ({"field": SMALL.replace("К2", "К1")}, "field_ring_twice"),
        ({"field": SMALL.replace("К2", "")}, "field_rings"),
        ({"field": SMALL.replace("Y", ".")}, "field_yellow"),
        ({"field": SMALL.replace("P.Y", "Y.P")}, "field_middle"),
        ({"field": SMALL.replace(".....", "PP...")}, "field_room"),
    ],
)
def test_unplayable_rules_are_refused_with_the_reason(rules, why):
    with pytest.raises(Refused) as caught:
        game.check_rules(game.house_rules(**rules))
    assert (caught.value.code, caught.value.why) == ("bad_rules", why)
    assert_worded(caught.value, RU, EN)


@pytest.mark.parametrize(
    ("rules", "russian", "english"),
    [
        ({"max_climb": 3}, "max_climb: нужно значение от 0 до 2", "max_climb must be from 0 to 2"),
        (
            {"field": SMALL + "."},
            "строка 5: клеток в ней 6, а в первой строке — 5",
            "row 5 has a length of 6, but row 1 has 5",
        ),
        ({"field": STANDARD.replace("7", "9")}, "строка 7 подписана номером 9", "row 7 is numbered 9"),
        ({"field": SMALL.replace("К2", "К1")}, "кольцо К1 указано дважды", "the ring К1 appears twice"),
        (
            {"field": SMALL.replace("P.Y", "Y.P")},
            "клетка В3 стоит в среднем столбце",
            "cell В3 is in the middle column",
        ),
    ],
)
def test_a_refusal_names_what_is_wrong_and_where(rules, russian, english):
    with pytest.raises(Refused) as caught:
        game.check_rules(game.house_rules(**rules))
    assert russian in RU.refusal(caught.value) and english in EN.refusal(caught.value)


def test_a_grid_reads_the_same_however_it_was_typed():
    typed = "\ufeff" + STANDARD.lower().replace("\n", "\r\n\r\n").replace("p", "р").replace("к", "k")
    assert vars(read_grid(typed)).items() <= vars(read_grid(STANDARD)).items()


@pytest.mark.parametrize("preset", game.presets)
def test_presets_are_playable(preset):
    arena = Arena(**game.presets[preset])
    game.check_rules(arena.rules)
    types = [event["type"] for event in arena.play_out(at_random="b")]
    assert (types.count("ended"), arena.state.result, arena.state.round > 1) == (1, "a", True)


ROWS = st.integers(5, 15).flatmap(
    lambda width: st.lists(st.text("......PY", min_size=width, max_size=width), min_size=5, max_size=12)
)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(ROWS, st.integers(0, 4), st.integers(0, 4), st.text("К1 .PY\nА", max_size=1))
def test_a_field_is_refused_or_can_be_played_to_the_end(rows, left, right, noise):
    rows[left], middle = "К1" + rows[left], len(rows[0]) // 2
    rows = [row[: -middle - 1] + "Y" + row[-middle:] for row in rows]
    rows[right] += "К2"
    arena = Arena(field=noise + "\n".join(rows), rounds=3)
    try:
        game.check_rules(arena.rules)
    except Refused as refusal:
        assert_worded(refusal, RU, EN)
    else:
        assert [event["type"] for event in arena.play_out(at_random="b")].count("ended") == 1


SCRAPS = st.text(max_size=4) | st.text("К19 .PY\nАЯ0", max_size=4)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.tuples(st.integers(0, len(STANDARD)), st.integers(0, 40), SCRAPS), min_size=1, max_size=3))
def test_a_damaged_grid_is_a_field_or_a_refusal_with_words(edits):
    text = STANDARD
    for start, length, scrap in edits:
        text = text[:start] + scrap + text[start + length :]
    try:
        field = read_grid(text)
    except Refused as refusal:
        assert_worded(refusal, RU, EN)
    else:
        assert len(field.cells) == len(field.columns) * field.rows
        assert not field.cells.keys() & field.rings.keys()


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ({}, ["Equal scores draw", "misses 2 rounds", "50% at the shooter&#39;s height, 25% at another"]),
        ({"extra_rounds": 3, "rounds_out": 1}, ["up to round 23 at most", "misses 1 round and"]),
        ({"save_chance": [0, 0], "rounds_out": 0}, ["save only penalty shots", "in the very next round"]),
    ],
)
def test_the_rules_page_tells_of_extra_rounds_saves_and_rounds_out(rules, said):
    html = render("rules.html", EN, "zlar", rules=game.house_rules(**rules))
    assert [words for words in said if words not in html] == []


def test_an_extra_round_is_announced_and_named_on_the_board():
    arena = Arena({"round": 5, "players": [player("Барс", "Д4")]}, rounds=5, extra_rounds=2)
    lines = [line for chapter in face.story(arena.report(), EN) for line in chapter.lines]
    assert "The score is level, so the match goes on: extra round 1, of 2 at most." in lines
    assert "round 6, an extra one" in render("board.html", EN, "zlar", sight=arena.sight())


def test_without_saves_none_is_tried_and_no_bot_guards_the_rings():
    arena = Arena(seed=1, rounds=6, zlar_from=9, save_chance=[0, 0])
    kinds = {event["type"] for event in arena.play_out()}
    assert "goal" in kinds and "save" not in kinds
    assert not any(arena.rules.pitch.zone(player.cell) for _, player in arena.state.on_field())
