"""A short run of the simulation."""

from typing import get_args

import pytest

from roundkeeper.jobs import JOBS
from roundkeeper.matches.log import Credential
from tests.promises.simulation.checks import breaches
from tests.promises.simulation.world import world
from tests.promises.wire import FAILURES, OVERTAKEN, STORES

COVERED = {
    "test_simulated_bot": {"chatbot", "binding"},
    "test_simulated_seasons": {"season", "system"},
    "test_simulation": {"referee", "courier", "link"},
    "test_followed_simulation": {"follower", "system"},
}
"""By test module, the jobs and credentials that its runs put under faults. Each run asserts its own row."""


def test_every_job_and_every_credential_is_simulated():
    assert set().union(*COVERED.values()) == {*(job.worker for job in JOBS), *get_args(Credential)}


@pytest.mark.parametrize("store", STORES)
def test_the_six_promises_hold_through_whole_matches_under_faults(store):
    with world(seed=1, store=store) as run:
        run.play()
        assert breaches(run) == []
        assert run.witness.kinds >= COVERED["test_simulation"]
        assert {*FAILURES, *OVERTAKEN, "dropped", "repeated"} <= {fault for _, fault in +run.injected}
        assert any(post.outcome == "acknowledged" for post in run.witness.posts.values())


def test_a_seed_gives_the_same_run():
    def story():
        with world(seed=2, games=["snowball"]) as run:
            run.play(steps=12)
            return run.injected, run.witness.posts, run.witness.commitments

    assert story() == story()
