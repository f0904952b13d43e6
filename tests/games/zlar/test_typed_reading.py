"""What the reader gives back besides the move: the description, and the words that a refusal points at."""

import re
import tomllib
from pathlib import Path

import pytest

from roundkeeper.games import registry
from roundkeeper.games.zlar import typed
from roundkeeper.games.zlar.face import proposal
from roundkeeper.games.zlar.rules import game
from roundkeeper.refusal import Refused
from tests.games.zlar.arena import EN, RU

ROUTE = {"tacts": [{"to": "Б8"}, {"to": "Б7"}]}


def propose(text, nick="Гриф", mate="Орёл", how=typed.propose):
    players = [
        {"nick": name, "team": team, "role": "attacker", "cell": cell, "height": 2}
        for name, team, cell in ((nick, "b", "В8"), (mate, "b", "З8"), ("Барс", "a", "Д5"))
    ]
    return how(text, rules=game.house_rules(), state={"round": 5, "players": players}, nick=nick)


def read(text, nick="Гриф", mate="Орёл"):
    return propose(text, nick, mate, typed.read_typed)


@pytest.mark.parametrize(
    ("text", "description"),
    [
        ("Гриф, нападающий\r\n1) Б8\r\n2) Б7\r\n\r\nГриф обогнул Д4.", "Гриф обогнул Д4."),
        ("Гриф вздохнул.\n1) Б8 2) Б7\nТрибуны стихли.", "Гриф вздохнул.\nТрибуны стихли."),
        ("[b]1т:[/b] Б8 [b]2т:[/b] Б7. [i]Ветер стих.[/i]", "[i]Ветер стих.[/i]"),
        ("Ник: Гриф\nХод:\n1) Б8 2) Б7\nОписание: лечу как ветер", "лечу как ветер"),
        ("\ufeffРаунд 5, такт 1: Б8\nРаунд 5, такт 2: Б7", ""),
    ],
)
def test_the_rest_is_the_description(text, description):
    assert read(text) == (ROUTE, description)


@pytest.mark.parametrize(
    "nick", ["Dark_Lord", "agent007", "К2", "Белый Орёл", "Пас", "Ловец снов", "xX_Мыш_Xx", "Север"]
)
def test_any_nick_may_stand_on_top(nick):
    assert read(f"{nick}, нападающий\n1 такт - Б8, 2 такт - Б7", nick) == (ROUTE, "")


@pytest.mark.parametrize(
    ("mate", "dative"), [("Аня", "Ане"), ("Лев", "Льву"), ("Белый Орёл", "Белому Орлу"), ("Max", "Max")]
)
def test_a_pass_needs_a_cell_beside_its_receiver(mate, dative):
    assert read(f"1 такт - пас {dative} на З8", mate=mate)[0] == {"tacts": [{"pass": {"toward": "З8"}}]}
    with pytest.raises(Refused) as caught:
        read(f"1 такт - пас {dative}", mate=mate)
    assert caught.value.why == "receiver"


@pytest.mark.parametrize(
    ("text", "why", "words"),
    [
        ("1 такт - Б8, 2 такт - делаю [b]финт[/b], 3 такт - Б7", "tact", "делаю финт"),
        ("1 такт - B8", "letter", "B8"),
        ("1 такт - Б8, 1 такт - Г8", "twice", "1 такт - Г8"),
        ("1) Б8 2) если успею, Б7", "conditional", "если успею"),
        ("1) Б8 2) не бью в К2", "negated", "не бью в К2"),
        ("1) Б8\n\nОй, нет, Г8", "amended", "Ой, нет, Г8"),
        ("1) бью в кольцо", "ring", "бью в кольцо"),
        ("1) с Г8 на Б8", "not_there", "Г8"),
        ("Гриф, раунд 4\n1) Б8", "round", "раунд 4"),
        ("Мой прошлый ход\n1) Б8", "not_now", "Мой прошлый ход"),
        ("[quote]1) Б8", "unclosed", "[quote]"),
        ("Лечу к кольцам и забиваю!", "no_tacts", "Лечу к кольцам и забиваю!"),
        ("1 такт - " + "ля " * 100, "tact", "ля " * 26 + "ля…"),
    ],
)
def test_a_refusal_points_at_the_words(text, why, words):
    with pytest.raises(Refused) as caught:
        read(text)
    assert (caught.value.code, caught.value.why, caught.value.details["words"]) == ("unreadable", why, words)
    assert words in RU.refusal(caught.value) and words in EN.refusal(caught.value)


def test_a_message_names_its_tact():
    with pytest.raises(Refused) as caught:
        read("1) Б8 2) если успею, Б7")
    assert RU.refusal(caught.value).startswith("Такт 2. В ходе не может быть условий")


def test_a_latin_nick_that_is_written_by_ear_keeps_its_pass():
    reading = propose("1 такт - пас Блейзу, 2 такт - Б8", mate="Blaise")
    assert reading.move == {"tacts": [{"pass": {"toward": "З8"}}, {"to": "Б8"}]}
    assert RU.refusal(typed.as_refusal(reading.doubts[0])).endswith("нужен пас на З8, где будет Blaise.")


@pytest.mark.parametrize("words", ["1) влево 2) вверх", "1) вниз 2) вправо", "1) стою 2) влево и вниз"])
def test_a_bare_up_or_down_beside_left_or_right_is_doubtful_only_for_a_person(words):
    reading = propose(words)
    assert [doubt.code for doubt in reading.doubts] == ["up_or_north"]
    assert read(words)[0] == reading.move


@pytest.mark.parametrize("words", ["1) направо по диагонали", "1) Б8 2) пас по диагонали влево"])
def test_a_diagonal_is_not_played_as_a_straight_line_in_silence(words):
    assert [doubt.code for doubt in propose(words).doubts] == ["words"]


def test_a_move_that_is_told_as_a_story_stays_in_the_description():
    story = "В первом такте Гриф, чихнув и зажмурившись от солнца, рванул на Б8, во втором — на Б7."
    assert read(f"Гриф, нападающий\n{story}") == (ROUTE, story)


def test_every_reason_has_a_message():
    files = [*Path(typed.__file__).parent.glob("*.[pt]*"), Path(proposal.__file__)]
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    messages = tomllib.loads((registry.folder("zlar") / "words" / "typed.toml").read_text(encoding="utf-8"))
    assert set(re.findall(r'(?:doubts\.(?:add|mark)\(|\)\.add\(|why = )"(\w+)"', source)) <= messages.keys()
    assert [why for why in messages if f'{why}"' not in source] == []


def test_a_story_that_surely_tells_another_move_is_doubtful_only_for_a_person():
    words = "1) Б8 2) Б7\n\nГриф летит на Г8."
    assert [(doubt.code, doubt.words) for doubt in propose(words).doubts] == [
        ("told_otherwise", "Гриф летит на Г8")
    ]
    assert read(words)[0] == ROUTE
