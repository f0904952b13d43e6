from random import Random

import pytest

from roundkeeper.balance.bot_match import Trial, play_bot_match
from roundkeeper.games.snowball.bot import bot
from tests.games.snowball.arena import Arena


@pytest.mark.slow
@pytest.mark.parametrize(("side", "opponent"), [("a", "b"), ("b", "a")])
def test_it_beats_random_moves_with_lawful_posts(side, opponent):
    bot_matches = [
        play_bot_match(Trial("snowball", {}, side, 5, (opponent,)), number) for number in range(100)
    ]
    assert sum(bot_match.result == side for bot_match in bot_matches) >= 0.85 * len(bot_matches)
    assert not any(bot_match.refused for bot_match in bot_matches)


def posts_of(arena, nick):
    posts = []
    while (post := bot.play(arena.sight(nick), Random(1))) is not None:
        posts.append(post)
        arena.post(nick, **post)
    return posts


def test_it_spends_a_free_attack_on_the_weakest_and_then_moves_once():
    posts = posts_of(Arena(rights="a", Ева={"hp": 15}), "Аня")
    assert posts == [{"free_attack": "Ева"}, {"attack": "Ева"}]


def test_it_takes_an_enchanted_snowball_and_earns_the_bonus():
    arena = Arena(size=1)
    arena.announce()
    posts_of(arena, "Аня")
    assert arena.resolve()[0]["strength"]["modifiers"] == {"enchanted": 1}


def test_it_hinders_when_every_target_is_full():
    arena = Arena(Ева={"hp": 0}, Женя={"hp": 0}, Кира={"hp": 0})
    assert [posts_of(arena, nick) for nick in ("Аня", "Боря", "Вера", "Дима")][-1] == [{"hinder": "Глеб"}]


def test_it_aims_anew_when_its_target_falls():
    arena = Arena(size=2, Ева={"hp": 12})
    assert posts_of(arena, "Аня") == [{"attack": "Ева"}]
    arena.correct(player="Ева", hp=0)
    assert posts_of(arena, "Аня") == [{"attack": "Глеб"}]
