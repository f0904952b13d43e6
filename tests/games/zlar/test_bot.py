from collections import Counter

import pytest

from roundkeeper.games.zlar.bot import bot
from tests.games.zlar.arena import Arena, player


def results(seeds, at_random=""):
    arenas = [Arena(seed=seed) for seed in seeds]
    for arena in arenas:
        arena.play_out(at_random)
    return Counter(arena.state.result for arena in arenas)


@pytest.mark.slow
def test_it_beats_random_moves_from_either_side():
    """A sample; docs/zlar.md has the figure for 500 matches."""
    assert results(range(30), at_random="b")["a"] + results(range(30, 60), at_random="a")["b"] >= 51


def test_it_posts_once():
    arena = Arena()
    arena.bots_post()
    assert len(arena.sight().moved) == 10
    assert bot.play(arena.sight("Лиса"), arena.random) is None


def test_a_seeker_leaves_a_zlar_that_would_lose_the_match():
    zlar = {"cell": "Д1", "height": 1, "heading": "E"}
    arena = Arena({"players": [player("Лиса", "Е2")], "zlar": zlar, "score": {"b": 110}})
    assert all(tact["catch"] is False for tact in bot.play(arena.sight("Лиса"), arena.random)["tacts"])
