"""A short run of the simulation of the personal bot."""

import pytest

from tests.promises.simulation.chatbot import MESSENGER_FAULTS, PROMISES, bot_world
from tests.promises.simulation.checks import breaches
from tests.promises.test_simulation import COVERED
from tests.promises.wire import FAILURES, STORES


@pytest.mark.parametrize("store", STORES)
def test_the_six_promises_hold_for_players_who_move_through_the_bot(store):
    with bot_world(seed=1, store=store) as run:
        run.play()
        assert breaches(run, checks=PROMISES) == []
        assert run.witness.kinds >= COVERED["test_simulated_bot"]
        assert {("messenger", fault) for fault in MESSENGER_FAULTS} <= (+run.injected).keys()
        assert {*FAILURES} <= {fault for _, fault in +run.injected}
        assert any(post.outcome == "acknowledged" for post in run.witness.posts.values())
