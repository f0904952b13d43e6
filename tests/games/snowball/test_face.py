import pytest

from roundkeeper.games.face import Report
from roundkeeper.games.snowball.face.totals import FIGURES
from roundkeeper.refusal import Refused
from tests.games.snowball.arena import EN, FACE, GAME, RU, TEAMS, Arena


def story(arena, w=RU):
    before = arena.sight()
    events = arena.resolve()
    return FACE.story(Report(1, None, before, arena.sight(), events), w)


def test_a_chapter_for_each_target_spells_out_each_sum():
    arena = Arena(size=3, Боря={"hp": 9}, Глеб={"hp": 12})
    arena.faces = {"attack:Аня": 5, "attack:Боря": 2, "dodge:Глеб": 1, "attack:Глеб": 4}
    arena.post("Аня", attack="Глеб", text="Лови!")
    arena.post("Боря", attack="Глеб")
    arena.post("Вера", cover="Аня", text="Я прикрою")
    arena.post("Глеб", attack="Аня", text="Получай")
    arena.post("Ева", hinder="Боря", text="Эй!")
    first, second, last = story(arena)
    assert (first.title, first.voices) == ("Под обстрелом: Глеб", ["Ева", "Аня"])
    assert first.lines == [
        "Ева мешает: Боря бросает с помехой.",
        "Аня бросает снежок, цель — Глеб. Сила: 5.",
        "Боря бросает снежок, цель — Глеб. Сила: 2 − 2 (ранение) − 1 (помеха) = −1, считается как 0.",
        "Глеб пробует увернуться. Уворот: 1 + 1 (снежков несколько) = 2.",
        "Аня → Глеб: попадание, урон 5 − 2 = 3.",
        "Боря → Глеб: недолёт, сила 0.",
        "Глеб теряет 3 очка здоровья: 12 − 3 = 9.",
        "Глеб получает ранение: теперь −2 к каждому кубику.",
    ]
    assert (second.title, second.voices) == ("Под обстрелом: Аня", ["Глеб", "Вера"])
    assert second.lines[-1] == "Вера теряет 4 очка здоровья: 20 − 4 = 16."
    assert last.lines == ["Женя пропускает раунд: 1 из 3 подряд."]


def test_a_round_without_a_snowball_still_has_a_story():
    arena = Arena(size=1)
    arena.post("Аня", text="Леплю крепость")
    arena.post("Глеб", hinder="Аня")
    (chapter,) = story(arena, EN)
    assert (chapter.title, chapter.voices) == ("A lull: not one snowball", ["Аня"])
    assert chapter.lines == [
        "Глеб hinders in vain: Аня is not throwing this round.",
        "Аня is on guard, but has nothing to dodge.",
    ]


def test_a_match_that_ends_before_the_deadline_tells_of_no_throw_that_never_flew():
    arena = Arena(size=2, rights="a", Глеб={"hp": 1}, Ева={"hp": 0})
    arena.post("Боря", attack="Глеб", text="Целюсь")
    arena.post("Аня", free_attack="Глеб")
    assert FACE.story(Report(1, None, arena.sight(), arena.sight(), []), RU) == []
    assert FACE.ending(arena.sight().state, arena.events) == "free_attack"


@pytest.mark.parametrize(
    "move",
    [
        {"dodge": True},
        {"dodge": False},
        {"attack": "hinder:Глеб", "dodge": True},
        {"hinder": "Глеб", "cover": "Боря", "cover_from": "Ева", "dodge": False},
    ],
)
def test_the_form_gives_back_the_move_that_filled_it(move):
    sight = Arena().sight("Аня")
    assert FACE.read_form(FACE.fill_form(move, sight) | {"text": "Ух"}, sight) == move | {"text": "Ух"}


def test_a_claim_and_a_free_attack_take_nothing_from_the_move():
    sight = Arena().sight("Аня")
    form = {"first": "attack:Глеб", "dodge": "on", "text": "Ход", "free_attack": "Ева", "free_text": "Вот"}
    assert FACE.read_form(form | {"send": "claim"}, sight) == {"text": "❄️"}
    assert FACE.read_form(form | {"send": "free"}, sight) == {"free_attack": "Ева", "text": "Вот"}
    assert FACE.read_form(form, sight) == {"attack": "Глеб", "dodge": True, "text": "Ход"}


@pytest.mark.parametrize("form", [{"dodge": "on"}, {"first": "text:снег"}, {"first": "none", "send": "free"}])
def test_a_choice_that_was_not_made_is_not_guessed(form):
    with pytest.raises(Refused, match="invalid_move") as caught:
        FACE.read_form(form, Arena().sight("Аня"))
    assert RU.refusal(caught.value).startswith("Выберите")


def test_moves_in_words():
    assert FACE.describe({"attack": "глеб", "dodge": True}, RU) == "Бросок, цель — глеб; уворот"
    move = {"cover": "Боря", "cover_from": "Ева", "dodge": False}
    assert FACE.describe(move, EN) == "Covering Боря from Ева; no dodge"
    assert FACE.describe({"dodge": False}, EN) == "No action"


def test_alerts_name_only_what_this_player_can_do_now():
    arena = Arena(rights="a", Ева={"missed": 2}, Дима={"hp": 0})
    assert FACE.alerts(arena.sight("Аня"), EN) == [
        "Your team has 1 free attack! You can throw until the next round ends."
    ]
    assert FACE.alerts(arena.sight("Дима"), EN) == FACE.alerts(arena.sight("Глеб"), EN) == []
    assert "freeze" in FACE.alerts(arena.sight("Ева"), EN)[0]
    arena.resolve()
    arena.announce()
    arena.post("Глеб", text="❄")
    assert FACE.alerts(arena.sight("Аня"), EN) == [
        "Your team has 1 free attack! Throw before this round ends.",
        "❄️ 2 enchanted snowballs are on the field: grab one!",
    ]
    assert "You hold" in FACE.alerts(arena.sight("Глеб"), EN)[0]


def test_standings_and_the_measure():
    arena = Arena(size=2, rights="bb", Аня={"hp": 10}, Боря={"hp": 0}, Ева={"status": "frozen"})
    assert FACE.standings(arena.sight(), RU) == [
        "Снегири: Аня — 10 (ранение), Боря (вне игры)",
        "Пингвины: Глеб — 20, Ева (во льду)",
        "У команды «Пингвины» есть 2 бесплатные атаки.",
    ]
    assert FACE.measure(arena.sight().state) == (10, 20)


def test_the_masters_forms_make_rulings_that_the_game_takes():
    arena = Arena()
    _, player, rights = FACE.ruling_forms(arena.sight(), RU)
    blank = {field.name: "" for field in player.fields}
    arena.correct(**FACE.read_ruling(player.ruling, blank | {"player": "Ева", "hp": " 7 "}))
    arena.correct(**FACE.read_ruling(rights.ruling, {"team": "b", "free_attacks": "1"}))
    assert arena["Ева"]["hp"] == 7
    assert len(arena.state.rights_of("b")) == 1


def test_figures():
    arena = Arena()
    arena.post("Аня", attack="Глеб")
    arena.post("Глеб", attack="Аня")
    arena.post("Ева", hinder="Аня", cover="Глеб")
    figures = FACE.figures(arena.resolve())
    assert figures["Аня"] == dict.fromkeys(FIGURES, 0) | {"throws": 1, "hits": 1, "dealt": 5, "taken": 2}
    assert figures["Ева"] == dict.fromkeys(FIGURES, 0) | {"taken": 5, "covers": 1, "hindrances": 1}


@pytest.mark.parametrize(("last", "ending"), [({"hp": 1}, "knockout"), ({"missed": 2}, "frost")])
def test_endings(last, ending):
    arena = Arena(size=1, Глеб=last)
    arena.post("Аня", attack="Глеб")
    assert FACE.tell(arena.resolve()[-1], TEAMS, RU) == "Бой окончен. Побеждает команда «Снегири»!"
    assert FACE.ending(arena.sight().state, arena.events) == ending


def test_it_has_the_words_that_the_referee_looks_for():
    rules = [f"house.{rule}{hint}" for rule in GAME.house_rules.model_fields for hint in ("", "_hint")]
    assert all(RU(key) != EN(key) for key in [*rules, *(f"figure.{name}" for name in FIGURES)])
