import pytest

from tests.support.live_forum import LiveForum


@pytest.fixture
def forum(stack):
    with LiveForum(stack.clock) as forum:
        yield forum


@pytest.fixture(params=["mybb", "phpbb"])
def each_forum(stack, request):
    with LiveForum(stack.clock, request.param) as forum:
        yield forum
