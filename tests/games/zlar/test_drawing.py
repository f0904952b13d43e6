"""Short names, crowded cells, and where the planner expects the balls."""

import pytest

from roundkeeper.games.lettering import drawable
from roundkeeper.games.zlar.face import face
from roundkeeper.games.zlar.face.short_names import short_names, three_letters
from tests.games.zlar.arena import Arena, player
from tests.games.zlar.worst_positions import ALIKE, EVERYONE, heap


@pytest.mark.parametrize(("shorten", "length"), [(short_names, 7), (three_letters, 3)])
@pytest.mark.parametrize(
    "nicks",
    [
        ALIKE,
        ["а" * n for n in range(1, 30)],
        ["Кот", "кот!", "_Кот_", "Кот🐱", "...", "!!", "🦊", "🦊🦊", "\u3164", "\u2800", "12345678901"],
    ],
)
def test_short_names_are_short_differ_and_are_never_blank(nicks, shorten, length):
    names = shorten(tuple(nicks))
    assert len({name.lower() for name in names.values()}) == len(nicks)
    assert all(name.strip() and len(name) <= length and drawable(name) == name for name in names.values())


def test_a_short_name_reads_as_a_name():
    wanted = {
        "Ариадна": "Ариадна",
        "Тео Марвик": "Тео",
        "ЛунаЛавгуд": "Луна",
        "Профессор Снейп": "Снейп",
        "Екатерина": "Екатер.",
        "The Wanderer": "Wander.",
        "xX_Dark_Xx": "Dark",
        "~Лиса~": "Лиса",
        "[ADM] Вася": "Вася",
        "Мирослава (мод)": "Миросл.",
        "[Полуночник]": "Полун.",
        "Аня Котова": "Котова",
        "Аня Мурова": "Мурова",
        "Оля Константинова": "Оля К.",
        "Оля Преображенская": "Оля П.",
        "Александр": "Алекс-р",
        "Александра": "Алекс-а",
        "𝓐𝓷𝓷𝓪": "Anna",
        "李明": "LiMing",
        "🦊": "Fox",
    }
    assert short_names(tuple(wanted)) == wanted


def test_a_cell_with_no_room_for_all_shows_the_viewer_and_the_balls():
    crowd = face.crowds(face.outlook(heap().sight("Рысь")), EVERYONE)[0]
    assert [one.piece.nick or one.piece.kind for one in crowd.placed] == ["Гриф", "Рысь", "blur"]
    assert [piece.height for piece in crowd.pieces] == [3, 3, 2, 2, 1, 1, 1]


def foreseen(balls, **moves):
    players = [player("Барс", "Ж4"), player("Рысь", "Г4", 3), player("Ёж", "Г6", 3), player("Гриф", "Д4", 3)]
    arena = Arena({"round": 5, "players": players, **balls})
    for nick, tacts in moves.items():
        arena.post(nick, tacts=tacts)
    return [(one["tact"], one["cell"], one["passer"]) for one in face.plan(arena.sight("Барс"))["meetings"]]


def test_a_pass_is_foreseen_cell_by_cell_at_its_speed():
    held, east = {"blur": {"holder": "Рысь"}}, {"toward": "М4"}
    assert foreseen(held) == []
    assert foreseen(held, Рысь=[{}, {"pass": east}]) == [(2, "Д4", "Рысь"), (3, "Е4", "Рысь")]
    assert foreseen(held, Рысь=[{}, {}, {"pass": east | {"speed": 2}}]) == [
        (3, "Д4", "Рысь"),
        (3, "Е4", "Рысь"),
    ]


def test_a_ball_that_a_teammate_is_sure_to_catch_goes_on_only_by_their_pass():
    loose = {"blur": {"cell": "Г5", "height": 3}}
    assert foreseen(loose) == [(1, "Г5", ""), (2, "Г5", ""), (3, "Г5", "")]
    assert foreseen(loose, Ёж=[{"to": "Г5"}, {}, {"pass": {"toward": "М5"}}]) == [
        (1, "Г5", ""),
        (3, "Д5", "Ёж"),
    ]


def test_an_opponents_pass_is_not_foreseen():
    assert foreseen({"blur": {"holder": "Гриф"}}, Гриф=[{"pass": {"toward": "М4"}}]) == []
