import os

import pytest

from tests.aws.cloud import isolate

pytest.register_assert_rewrite("tests.support")
isolate()

from tests.support.browser import Visitors, chromium  # noqa: E402
from tests.support.chance import seeded_chance  # noqa: E402
from tests.support.kinds import assert_all_is_of_a_known_kind  # noqa: E402
from tests.support.stack import manual_stack, served  # noqa: E402


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    with seeded_chance(item.nodeid):
        return (yield)


@pytest.fixture
def stack():
    """No socket and no thread: hints wait until `drain` or `move_clock`."""
    with manual_stack(host=os.environ.get("TEST_HOST", "aws")) as stack:
        yield stack
        assert_all_is_of_a_known_kind(stack.operator.table)


@pytest.fixture
def server():
    """The server, which listens at `server.url`, and whose worker runs by itself."""
    with served() as stack:
        yield stack


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visitors(browser):
    visitors = Visitors(browser)
    yield visitors
    visitors.close()
    assert not visitors.problems


@pytest.fixture
def page(visitors):
    """A phone's screen, 360 px wide."""
    return visitors()
