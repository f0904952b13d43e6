"""The move form's fields and the judge's forms."""

import pytest

from roundkeeper.games.zlar.face import face
from roundkeeper.refusal import Refused
from tests.games.zlar.arena import EN, RU, Arena, after_a_foul, player


@pytest.fixture
def arena():
    players = [
        player("Лиса", "И4"),
        player("Барс", "Д4", heading="E"),
        player("Ёж", "В5"),
        player("Бобр", "В6"),
    ]
    zlar = {"cell": "М4", "height": 1, "heading": "N"}
    return Arena({"round": 5, "players": [*players, player("Рысь", returns=5)], "zlar": zlar})


@pytest.mark.parametrize(
    ("nick", "move"),
    [
        ("Барс", {}),
        ("Барс", {"tacts": [{"to": "Ж4", "height": 3}, {"catch": "firt", "steal": "blur"}, {"shoot": "К3"}]}),
        ("Барс", {"tacts": [{}, {"pass": {"toward": "Д1", "speed": 2}, "height": 1}, {"steal": True}]}),
        ("Лиса", {"tacts": [{"catch": False}]}),
        ("Рысь", {"enter": {"cell": "А1", "height": 3}, "tacts": [{"to": "Б1"}, {"height": 2}]}),
    ],
)
def test_a_standing_move_comes_back_from_its_fields(arena, nick, move):
    sight, move = arena.sight(nick), move | {"text": "Вперёд!"}
    assert face.read_form(face.fill_form(move, sight), sight) == move


def test_an_untouched_form_of_round_0_enters_on_the_reserve_cell():
    sight = Arena().sight("Гриф")
    assert face.read_form(face.fill_form({}, sight), sight)["enter"] == {"cell": "З3", "height": 2}


def test_a_typed_move_counts_instead_of_the_fields_and_is_shown_first(arena):
    sight = arena.sight("Барс")
    typed = face.read_form({"typed": "1 такт - Е4", "to1": "Г4"}, sight)
    assert (typed, face.needs_preview(typed)) == ({"typed": "1 такт - Е4", "text": ""}, True)
    assert not face.needs_preview(face.read_form({"typed": " \r\n", "to1": "Г4"}, sight))


@pytest.mark.parametrize(
    "form", [{"action1": "dance"}, {"height2": "high"}, {"action1": "shoot"}, {"catch1": "x"}]
)
def test_a_forged_field_is_refused(arena, form):
    with pytest.raises(Refused) as caught:
        arena.post("Барс", **face.read_form(form, arena.sight("Барс")))
    assert RU.refusal(caught.value)


def test_the_planner_offers_the_dash_and_only_lawful_entries(arena):
    assert face.plan(arena.sight("Барс"))["steps"][0] == ["Г4", "Д3", "Д4", "Д5", "Е4", "Ж4"]
    entries = face.plan(arena.sight("Рысь"))["entries"]
    assert len(entries) == 32
    assert not {"Б4", "Е4"} & {*entries}


def test_the_planner_closes_zones_by_role_by_the_zlar_and_by_the_other_defender(arena):
    arena.post("Бобр", tacts=[{}, {"to": "Б6"}])
    closed = {nick: face.plan(arena.sight(nick))["closed"] for nick in ("Лиса", "Барс", "Ёж")}
    assert closed == {"Лиса": [["a"]] * 3, "Барс": [["a", "b"]] * 3, "Ёж": [["b"], ["b"], ["a", "b"]]}


def test_a_captain_names_a_player_or_aims():
    arena = after_a_foul()
    arena.rule("penalty", collision=1)
    assert [nick for nick in arena.sight().players if face.can_post(arena.sight(nick))] == [
        *("Лиса", "Барс", "Гриф", "Дрозд")
    ]
    assert face.read_form({"choose": "Рысь"}, arena.sight("Лиса")) == {"choose": "Рысь"}
    arena.state.players[1].captain = True
    aim = {"ring": "К4", "height": "1"}
    assert face.read_form(aim | {"choose": "Рысь"}, arena.sight("Барс")) == {"choose": "Рысь"}
    assert face.read_form(aim | {"choose": "Барс"}, arena.sight("Барс")) == {
        "ring": "К4",
        "height": 1,
        "text": "",
    }


def submit(arena, title, **changes):
    """Send one of the judge's forms as a browser would, and tell what came of it."""
    form = next(form for form in face.ruling_forms(arena.sight(), EN) if form.title.startswith(title))
    sent = {
        field.name: field.value or (field.options[0][0] if field.options else "") for field in form.fields
    }
    events = arena.rule(form.ruling, **face.read_ruling(form.ruling, sent | changes)).events
    return [face.tell(event, arena.sight().teams, EN) for event in events]


@pytest.mark.parametrize(
    ("title", "changes", "told"),
    [
        (
            "A likely foul",
            {},
            "A penalty shot for Лес: the master rules that Гриф hit Лиса on Е1 on purpose.",
        ),
        (
            "Collision",
            {"team": "b"},
            "A penalty shot for Небо: the master rules that Барс hit Дрозд on Д4 on purpose.",
        ),
        ("Direction", {"ball": "firt", "heading": "W"}, "At its next drop the firt will fly west."),
        ("Correct", {"score_b": "15"}, "The score of Небо is corrected from 0 to 15."),
        ("Correct", {"offences_a": "1"}, "The offences of Лес are corrected from 0 to 1."),
        (
            "Move a player",
            {"player": "Грач", "cell": "А1"},
            "The master's correction. Грач is now on А1 at height 2.",
        ),
        (
            "Take a player",
            {"player": "Грач"},
            "The master's correction. Грач leaves the field until round 9.",
        ),
        ("Move a ball", {"cell": "В2", "height": "1"}, "The master moves the blur to В2 at height 1."),
    ],
)
def test_each_of_the_judges_forms_makes_its_ruling(title, changes, told):
    assert submit(after_a_foul(), title, **changes) == [told]


def test_a_form_is_offered_only_while_its_ruling_can_be_made():
    arena = after_a_foul()
    assert submit(arena, "Drop a ball")[0].startswith("The blur is dropped")
    submit(arena, "A likely foul")
    assert [form.ruling for form in face.ruling_forms(arena.sight(), RU)] == ["drop"]
    arena.resolve()
    assert [form.ruling for form in face.ruling_forms(arena.sight(), RU)].count("penalty") == 1
    assert [form.ruling for form in face.ruling_forms(Arena().sight(), RU)] == ["drop", "correct"]
