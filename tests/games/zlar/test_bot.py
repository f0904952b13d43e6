from collections import Counter

import pytest

from roundkeeper.games.zlar.bot import bot
from tests.games.zlar.table import Table, player


def results(seeds, at_random=""):
    tables = [Table(seed=seed) for seed in seeds]
    for table in tables:
        table.play_out(at_random)
    return Counter(table.state.result for table in tables)


@pytest.mark.slow
def test_it_beats_random_moves_from_either_side():
    """A sample; docs/zlar.md has the figure for 500 matches."""
    assert results(range(30), at_random="b")["a"] + results(range(30, 60), at_random="a")["b"] >= 51


def test_it_posts_once():
    table = Table()
    table.bots_post()
    assert len(table.sight().moved) == 10
    assert bot.play(table.sight("Лиса"), table.random) is None


def test_a_seeker_leaves_a_zlar_that_would_lose_the_match():
    zlar = {"cell": "Д1", "height": 1, "heading": "E"}
    table = Table({"players": [player("Лиса", "Е2")], "zlar": zlar, "score": {"b": 110}})
    assert all(tact["catch"] is False for tact in bot.play(table.sight("Лиса"), table.random)["tacts"])
