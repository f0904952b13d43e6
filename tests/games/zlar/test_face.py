"""Words, maps and pages."""

import re

import pytest

from roundkeeper.games.protocol import Sight
from roundkeeper.games.zlar.face import face, marks
from roundkeeper.games.zlar.rules import game
from roundkeeper.reports.render import render
from tests.games.zlar.arena import EN, RU, TEAMS, Arena, after_a_foul, player

SMALL = ".....\n.....\nК1 P.Y.P К2\n.....\n....."


def pages(arena, nick, w):
    """The board, and the form if the player has one."""
    sight = arena.sight(nick)
    yield render("board.html", w, "zlar", sight=sight)
    if face.can_post(sight):
        yield render(
            "form.html", w, "zlar", sight=sight, values=face.fill_form(sight.moves.get(nick, {}), sight)
        )


def shot(**faces):
    players = [player("Барс", "З3"), player("Дрозд", "М4", 1), player("Гриф", "И2")]
    arena = Arena({"round": 5, "players": players, "firt": {"holder": "Барс"}}, faces=faces)
    arena.post("Барс", tacts=[{"to": "И3"}, {"shoot": "К3"}])
    return arena.report()


@pytest.mark.parametrize(("rules", "w"), [({}, RU), ({"field": SMALL, "zlar_from": 30}, EN)])
def test_every_phase_of_a_match_can_be_shown(rules, w):
    arena = Arena(seed=3, rounds=8, **rules)
    html = [render("rules.html", w, "zlar", rules=arena.rules)]
    while not arena.state.result:
        arena.bots_post(at_random="b")
        html += [*pages(arena, "Барс", w), *pages(arena, "Сова", w), *pages(arena, None, w)]
        report = arena.report()
        html.append(render("story.html", w, "zlar", report=report))
        forum = [*face.standings(report.after, w), face.picture(report.after, w)]
        forum += [part for chapter in face.story(report, w) for part in (*chapter.lines, chapter.picture)]
        forum += [face.describe(move, w) for move in report.before.moves.values()]
        assert not re.search(r"[\[\]{}]|None", "".join(forum).encode("windows-1251").decode("windows-1251"))
    assert not re.search(r"style=|<style|<script|None", "".join([*html, *pages(arena, "Барс", w)]))


def test_a_penalty_shot_can_be_shown():
    arena = after_a_foul()
    arena.faces |= {"penalty:shot": 80, "penalty:save": 51, "penalty:height:Дрозд": 3}
    arena.rule("penalty", collision=1)
    assert 'name="choose"' in "".join(pages(arena, "Лиса", RU))
    assert 'name="ring"' in "".join(pages(arena, "Барс", RU))
    arena.post("Барс", ring="К3", height=1)
    arena.post("Дрозд", ring="К3")
    report = arena.report()
    assert "zlar-duel" in render("story.html", RU, "zlar", report=report)
    assert face.story(report, RU)[0].lines == [
        "Штрафной: Гриф и Лиса сталкиваются на Е1, и мастер видит в этом умысел. Бросает команда «Лес».",
        "Барс целится в К3 на высоте 1.",
        "Дрозд закрывает К3 на высоте 3. Высоту выбирает жребий.",
        "Барс бросает блур — точно в кольцо (шанс 80%, выпало 80).",
        "Дрозд не достаёт до мяча (шанс 50% из-за разной высоты: игрок на 3, мяч на 1; выпало 51).",
        "Гол! Барс забивает блур в К3, команда «Лес» получает 10 очков. Счёт 10:0.",
    ]


def test_a_board_draws_the_teams_routes_and_nothing_of_the_opponents():
    arena = Arena({"players": [player("Барс", "Д4"), player("Рысь", "Д5"), player("Гриф", "Ж4")]})
    arena.post("Гриф", tacts=[])
    unplanned = {nick: [*pages(arena, nick, RU)] for nick in ("Барс", None)}
    arena.post("Гриф", tacts=[{"to": "Е4", "steal": True}])
    assert unplanned == {nick: [*pages(arena, nick, RU)] for nick in ("Барс", None)}
    arena.post("Рысь", tacts=[{"to": "Е5"}, {"shoot": "К4"}])
    trails = [(trail.way, trail.places) for trail in face.outlook(arena.sight("Барс")).trails]
    assert trails == [("route", ["Д5", "Е5", "Е5", "Е5"]), ("throw", ["Е5", "К4"])]


def test_nicks_and_team_names_stay_text():
    arena = Arena({"players": [player("Барс", "Д4") | {"nick": "<i>'\"&"}, player("Рысь", "Д5")]})
    html = "".join([*pages(arena, "Рысь", RU), render("story.html", RU, "zlar", report=arena.report())])
    assert "<i>" not in html
    assert "'\"&" not in html


def test_marks_tell_everyone_apart():
    nicks = ["Лиса", "Гриф", "Грач", "гр", "🔥", "42", "[ёж]", "İ"]
    sight = Sight(None, TEAMS, {"players": [{"nick": nick} for nick in nicks]})
    assert [*marks.of(sight).values()] == ["Л", "Гр", "Га", "Г1", "N1", "N2", "Ё", "I"]


def test_the_text_map():
    players = [player("Барс", "Б2", 3), player("Гриф", "Г4"), player("Сова", "Г4", 1)]
    state = {"players": players, "firt": {"holder": "Барс"}, "blur": {"cell": "В5", "height": 1}}
    assert face.picture(Arena(state, field=SMALL).sight(), RU).split("\n")[:7] == [
        "      А   Б   В   Г   Д",
        "   1  .   .   .   .   .",
        "   2  .   Б3# .   .   .",
        "К1 3  :   .   .   .   :   К2",
        "   4  .   .   .   +   .",
        "   5  .   .   @1  .   .",
        "+ Г4: г2 с1",
    ]


def test_a_tact_is_told_with_its_odds_and_drawn():
    act = face.acts(shot(**{"shot:2:Барс": 12, "save:2:Барс": 26}), EN)[2]
    assert [str(line) for line in act.lines] == [
        "Барс shoots the firt from И3 at К3: on target (distance 3, 80% chance, rolled 12).",
        "Дрозд cannot cover the ring in time "
        "(25% chance because the heights differ: the player is at 1, the ball at 2; rolled 26).",
        "Goal! Барс puts the firt through К3: 20 points to Лес. The score is 20:0.",
    ]
    assert (act.scene.signs, act.score) == ([("goal", "К3")], {"a": 20, "b": 0})


@pytest.mark.parametrize(
    ("faces", "failed", "figures"),
    [
        ((81, 1), {"Барс"}, {"Барс": {"shots": 1}}),
        ((80, 25), {"Барс"}, {"Барс": {"shots": 1}, "Дрозд": {"saves": 1}}),
        ((80, 26), {"Дрозд"}, {"Барс": {"points": 20, "goals": 1, "shots": 1}}),
    ],
)
def test_who_failed_and_what_is_counted(faces, failed, figures):
    events = shot(**dict(zip(("shot:2:Барс", "save:2:Барс"), faces, strict=True))).events
    counted = {nick: {name: n for name, n in own.items() if n} for nick, own in face.figures(events).items()}
    assert (face.failed(events), counted) == (failed, figures)


@pytest.mark.parametrize(
    ("face_", "score", "ending"),
    [
        (1, {"b": 90}, "zlar"),
        (1, {}, "zlar"),
        (1, {"a": 10}, "zlar_ahead"),
        (1, {"b": 100}, "zlar_in_vain"),
        (100, {"b": 10}, "goals"),
        (100, {}, "draw"),
    ],
)
def test_what_decided_the_match(face_, score, ending):
    state = {
        "round": 20,
        "players": [player("Лиса", "Е1")],
        "zlar": {"cell": "Д1", "height": 1, "heading": "E"},
    }
    report = Arena(state | {"score": score}, faces={"zlar:turn": 4, "catch:1:zlar:Лиса": face_}).report()
    assert face.ending(report.after.state, report.events) == ending
    assert RU(f"ending.{ending}")


def test_the_rules_page_follows_the_house_rules():
    rules = game.house_rules(rounds=7, zlar_from=9, clean_steals=True, goal_chance=[90, 90, 10])
    html = render("rules.html", EN, "zlar", rules=rules)
    assert "has no zlar and ends after round 7" in html
    assert "does not count as a collision" in html
    assert face.shot_table(rules) == [("1–2", 90), ("3+", 10)]


def test_a_sentence_starts_with_a_capital_unless_it_starts_with_a_name():
    collision = {"type": "collision", "players": ["mia", "kai"], "cell": "Е1", "height": 2}
    assert face.tell(collision, TEAMS, EN).startswith("mia and kai")
    assert face.tell({"type": "bounce", "ball": "firt", "cell": "Е1", "heading": "NE"}, TEAMS, RU)[0] == "Ф"


@pytest.mark.parametrize("kind", ["ball_placed", "player_placed", "player_removed"])
def test_a_correction_is_told_as_the_masters(kind):
    named = {"ball": "firt"} if kind == "ball_placed" else {"player": "mia"}
    event = {"type": kind, "cell": "Е1", "height": 2, "returns": 5, **named}
    assert "master" in face.tell(event, TEAMS, EN) and "мастер" in face.tell(event, TEAMS, RU).lower()
