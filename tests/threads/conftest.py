import pytest

from tests.support.live_forum import LiveForum


@pytest.fixture
def live(stack):
    """A forum that marks every edit."""
    with LiveForum(stack.clock, "mybb") as forum:
        yield forum
