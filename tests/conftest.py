"""The fixtures that all tests share, and the marks that `make quick` leaves out."""

import os
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

import pytest

pytest.register_assert_rewrite("tests.support")

from tests.support.offline import isolate  # noqa: E402

isolate()

from tests.support.chance import seeded_chance  # noqa: E402
from tests.support.hosts import OnServer  # noqa: E402
from tests.support.kinds import assert_all_is_of_a_known_kind  # noqa: E402
from tests.support.stack import manual_stack, served  # noqa: E402
from tests.support.undrawn import undrawn  # noqa: E402

# In memory a commit does not wait for the disk.
OnServer.scratch = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None

MARKED_PATHS = {
    "aws": (
        "aws/",
        "bench/",
        "infra/",
        "promises/",
        "cli/test_doctor",
        "cli/test_backup",
        "cli/test_status",
    ),
    "browser": ("browser/",),
    "slow": (
        "cli/test_damaged_backups",
        "cli/test_large_files",
        "cli/test_simulate",
        "following/test_whole_matches",
        "formats/",
        "games/zlar/test_typed_corpus",
        "games/zlar/test_typed_nothing_lost",
        "games/zlar/test_typed_properties",
        "infra/",
        "reports/test_image",
        "reports/test_round_report",
        "reports/test_summary",
        "seasons/test_running",
        "server/test_demo",
        "server/test_install",
        "server/test_serve",
        "test_cold_start",
        "test_third_game",
        "web/test_whole_matches",
    ),
}
"""A test whose path under tests/ starts so has the mark. Any other may be given it with `pytest.mark`."""
DRAWN_PATHS = (
    "bench/",
    "formats/",
    "infra/",
    "reports/test_image",
    "reports/test_summary",
    "reports/test_colours",
    "seasons/test_running",
    "test_third_game",
    "threads/test_board",
    "web/test_whole_matches",
)
"""These tests and the browser's get real PNGs. All others get a stand-in."""


def _path_of(item):
    return Path(os.path.relpath(item.path, Path(__file__).parent)).as_posix()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks tests by their path, by the browser among their fixtures, and by the parameter "aws"."""
    for item in items:
        marks = {mark for mark, starts in MARKED_PATHS.items() if _path_of(item).startswith(starts)}
        if "browser" in item.fixturenames:
            marks.add("browser")
        parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
        if "aws" in (value for value in parameters if isinstance(value, str)):
            marks.add("aws")
        for mark in marks:
            item.add_marker(mark)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    host = {"TEST_HOST": "aws"} if item.get_closest_marker("aws") else {}
    is_drawn = item.get_closest_marker("browser") or _path_of(item).startswith(DRAWN_PATHS)
    with (
        seeded_chance(item.nodeid),
        patch.dict(os.environ, host) if host else nullcontext(),
        nullcontext() if is_drawn else undrawn(),
    ):
        return (yield)


@pytest.fixture
def stack():
    """SQLite, or moto in a test marked `aws`.

    No socket and no thread: hints wait until `drain` or `move_clock`.
    """
    with manual_stack() as stack:
        yield stack
        assert_all_is_of_a_known_kind(stack.operator.table)


@pytest.fixture(params=["server", "aws"])
def each_stack(request):
    """Like `stack`, but the test runs once on each host."""
    with manual_stack(host=request.param) as stack:
        yield stack
        assert_all_is_of_a_known_kind(stack.operator.table)


@pytest.fixture
def server():
    """The server, which listens at `server.url`, and whose worker runs by itself."""
    with served() as stack:
        yield stack


@pytest.fixture(scope="session")
def browser():
    from tests.support.browser import chromium  # Playwright is slow to import.

    with chromium() as browser:
        yield browser


@pytest.fixture
def visitors(browser):
    from tests.support.browser import Visitors

    visitors = Visitors(browser)
    yield visitors
    visitors.close()
    assert not visitors.problems


@pytest.fixture
def page(visitors):
    """A phone's screen, 360 px wide."""
    return visitors()
