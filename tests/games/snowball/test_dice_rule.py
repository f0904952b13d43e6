"""The house rule `dice`: when a face becomes known, and what follows from that."""

from contextlib import suppress
from random import Random

import pytest

from roundkeeper.games import registry
from roundkeeper.games.protocol import Entered
from roundkeeper.refusal import Refused
from tests.games.snowball.arena import EN, FACE, GAME, ROSTER, TEAMS, Arena, kinds

NICKS = [*ROSTER["a"], *ROSTER["b"]]


def arena_of(dice, **more):
    return Arena({"dice": dice}, **more)


def keys(arena):
    return [roll["key"] for roll in arena.rolls]


def test_by_default_nothing_is_rolled_before_the_deadline():
    arena = Arena()
    assert arena.post("Аня", attack="Глеб") == arena.post("Глеб") == arena.rolls == []
    arena.post("Аня", hinder="Глеб")
    assert "faces" not in arena.sight().extras


def test_an_accepted_attack_shows_its_d6_at_once():
    arena = arena_of("post", Аня={"hp": 10})
    arena.faces = {"attack:Аня": 5}
    assert arena.post("Аня", attack="Глеб") == [
        {"type": "face_shown", "player": "Аня", "die": "attack", "face": 5}
    ]
    assert arena.sight().extras["faces"] == {"Аня": {"attack": 5, "strength": 3}}


def test_a_dodge_shows_its_d4_only_if_a_snowball_is_aimed_at_the_player_by_then():
    arena = arena_of("post")
    assert arena.post("Глеб") == []
    arena.post("Аня", attack="Глеб")
    assert keys(arena) == ["attack:Аня"]
    assert arena.post("Глеб", dodge=False) == []
    assert kinds(arena.post("Глеб")) == ["face_shown"]
    assert keys(arena) == ["dodge:Глеб"]


@pytest.mark.parametrize(
    "change",
    [
        lambda arena: arena.post("Аня", attack="Ева"),
        lambda arena: arena.rename("Аня", "Анна"),
        lambda arena: (arena.substitute("Аня", "Анна"), arena.post("Анна", attack="Глеб")),
    ],
    ids=["posting again", "a new nick", "a substitute"],
)
def test_nothing_rerolls_a_die_that_was_shown(change):
    arena = arena_of("post")
    arena.faces = {"attack:Аня": 1}
    arena.post("Аня", attack="Глеб")
    arena.faces = {}
    change(arena)
    assert arena.rolls == []
    throw = next(event for event in arena.resolve() if event["type"] == "throw")
    assert throw["strength"]["face"] == 1
    assert arena.rolls == []


def test_a_nick_that_passes_to_another_seat_does_not_bring_a_known_die_with_it():
    arena = arena_of("post")
    arena.post("Аня", attack="Глеб")
    arena.rename("Аня", "Анна")
    arena.rename("Боря", "Аня")
    arena.post("Аня", attack="Глеб")
    assert keys(arena) == ["attack-2:Аня"]
    arena.resolve()
    arena.post("Аня", attack="Глеб")
    assert keys(arena) == ["attack:Аня"]


@pytest.mark.parametrize("seed", range(20))
def test_the_same_moves_and_faces_give_the_same_result_under_all_three(seed):
    random = Random(seed)
    faces = {f"{die}:{nick}": random.randint(1, 4) for die in ("attack", "dodge", "swap") for nick in NICKS}
    posts = []
    for nick in random.choices(NICKS, k=14):
        allies, opponents = ROSTER.values() if nick in ROSTER["a"] else reversed(ROSTER.values())
        cover = random.choice([{}, {"cover": random.choice(allies)}])
        posts.append((nick, {"attack": random.choice(opponents), "dodge": random.random() < 0.8, **cover}))
    results = []
    for dice in ("deadline", "post", "forum"):
        arena = arena_of(dice, Аня={"hp": 4}, Ева={"hp": 9})
        arena.faces = {key: face for key, face in faces.items() if dice != "forum" or "swap" in key}
        for nick, post in posts:
            given = {f"{die}_die": faces[f"{die}:{nick}"] for die in ("attack", "dodge") if dice == "forum"}
            with suppress(Refused):
                arena.enter(nick, **post, **given)
        arena.resolve()
        results.append(arena.sight().state)
    assert results[0] == results[1] == results[2]


@pytest.mark.parametrize(("dice", "face"), [("post", {}), ("forum", {"attack_die": 2})])
def test_a_known_d6_binds_the_player_to_a_throw_but_not_to_its_target(dice, face):
    arena = arena_of(dice, rights="a")
    arena.enter("Аня", attack="Глеб", **face)
    for post in ({}, {"hinder": "Глеб"}, {"cover": "Боря"}, {"hinder": "Никто"}):
        assert arena.refusal(arena.post, "Аня", **post) == "already_thrown"
    assert arena.refusal(arena.post, "Аня", cover_from="Глеб") == "invalid_move"
    arena.post("Аня", text="❄")
    arena.post("Аня", free_attack="Кира")
    arena.post("Ева")
    assert kinds(arena.post("Аня", attack="Ева")) == ["swap"]


def test_a_throw_with_no_face_yet_can_be_given_up():
    arena = arena_of("forum")
    arena.post("Аня", attack="Глеб")
    arena.post("Аня", hinder="Глеб")
    assert arena.sight().moves["Аня"]["hinder"] == "Глеб"


def test_a_player_whose_attack_is_made_void_is_free_again_with_the_same_die():
    arena = arena_of("post")
    arena.faces = {"attack:Аня": 2}
    arena.post("Аня", attack="Глеб")
    arena.correct(player="Глеб", hp=0)
    arena.post("Аня", hinder="Ева")
    arena.faces = {}
    assert arena.post("Аня", attack="Ева") == []
    assert arena.refusal(arena.post, "Аня") == "already_thrown"
    arena.resolve()
    assert arena["Ева"]["hp"] == 18


def test_the_first_face_stands_and_the_master_is_told():
    arena = arena_of("forum")
    assert kinds(arena.enter("Аня", attack="Глеб", attack_die=3)) == ["face_entered"]
    assert arena.enter("Аня", attack="Глеб", attack_die=3) == []
    assert kinds(arena.enter("Аня", attack="Глеб", attack_die=6)) == ["face_ignored"]
    assert "face_ignored" in GAME.shortfalls
    assert arena.sight().extras["faces"]["Аня"]["attack"] == 3
    arena.amend("Аня", attack="Глеб", attack_die=6)
    assert arena.sight().extras["faces"]["Аня"]["attack"] == 6


def test_the_site_rolls_what_nobody_entered_and_the_report_marks_the_rest():
    arena = arena_of("forum")
    arena.enter("Аня", attack="Глеб", attack_die=5)
    arena.enter("Глеб")
    told = [FACE.tell(event, TEAMS, EN) for event in arena.resolve()]
    assert keys(arena) == ["dodge:Глеб"]
    assert told[:2] == [
        "Аня throws at Глеб. Strength: 5 (the forum's die).",
        "Глеб tries to dodge. Dodge: 4.",
    ]


def test_a_free_attack_has_dice_of_its_own_and_a_missing_one_is_rolled_at_once():
    arena = arena_of("forum", rights="aa")
    arena.enter("Аня", free_attack="Глеб", attack_die=5, dodge_die=1)
    assert (arena["Глеб"]["hp"], arena.rolls) == (16, [])
    arena.enter("Аня", free_attack="Глеб", dodge_die=3)
    assert (arena["Глеб"]["hp"], keys(arena)) == (13, ["free:2:attack"])
    assert arena.sight().extras["faces"] == {}


@pytest.mark.parametrize(
    ("dice", "by", "post"),
    [
        *(("forum", "enter", {"attack": "Глеб", "attack_die": face}) for face in (0, 7, "5", True, 2.5)),
        *(("forum", "enter", {"dodge_die": face}) for face in (0, 5)),
        ("forum", "post", {"attack": "Глеб", "attack_die": 6}),
        ("forum", "post", {"dodge_die": 4}),
        ("forum", "post", {"free_attack": "Глеб", "dodge_die": 1}),
        ("forum", "enter", {"attack_die": 6}),
        ("forum", "enter", {"hinder": "Глеб", "attack_die": 6}),
        ("post", "enter", {"attack": "Глеб", "attack_die": 6}),
        ("deadline", "enter", {"dodge_die": 4}),
    ],
)
def test_a_face_that_is_an_invalid_move(dice, by, post):
    arena = arena_of(dice, rights="a")
    assert arena.refusal(getattr(arena, by), "Аня", **post) == "invalid_move"


def master_warnings(arena, **post):
    warnings = GAME.warnings_for(arena.rules, arena.state, 0, GAME.move(**post), GAME.facts(""), Entered())
    return list(zip(kinds(warnings), (warning.get("sides") for warning in warnings), strict=True))


def test_the_master_is_warned_of_a_typed_face_and_told_only_that_a_die_will_be_rolled():
    forum = arena_of("forum", rights="a")
    assert master_warnings(forum, attack="Глеб") == []
    assert master_warnings(forum, free_attack="Глеб", attack_die=5) == [
        ("face_warning", None),
        ("roll_warning", 4),
    ]
    assert master_warnings(arena_of("post"), attack="Глеб") == [("roll_warning", 6)]


def test_the_odds_use_the_faces_that_are_known_and_no_other():
    arena = arena_of("post")
    arena.faces = {"attack:Аня": 5, "dodge:Глеб": 2}
    assert arena.sight("Аня").extras["targets"]["Глеб"]["dodging"]["of"] == 24
    arena.post("Аня", attack="Глеб")
    assert arena.sight("Аня").extras["targets"]["Глеб"]["dodging"] == {"hits": 4, "of": 4, "damage": 2.5}
    arena.post("Глеб")
    odds = arena.sight("Аня").extras["targets"]["Глеб"]
    assert FACE.chances(odds, EN) == ["The target dodges: as things stand, a hit for 3."]
    assert arena.sight("Боря").extras["targets"]["Глеб"]["dodging"] == {"hits": 3, "of": 6, "damage": 1}


@pytest.mark.parametrize("style", ["play", "play_at_random"])
@pytest.mark.parametrize("dice", ["post", "forum"])
def test_bots_play_a_whole_match_with_no_refusal(dice, style):
    arena, random = Arena({"dice": dice, "hp": 6, "wounded_at": 0}), Random(1)
    arena.roll = lambda key, sides: random.randint(1, sides)
    while not arena.state.result:
        for nick in 2 * arena.sight().expected:
            if post := getattr(registry.bot("snowball"), style)(arena.sight(nick), random):
                arena.post(nick, **post)
        arena.resolve()
    assert FACE.ending(arena.sight().state, arena.events) in ("knockout", "draw")
