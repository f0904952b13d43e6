import pytest

from tests.support.stack import manual_stack


@pytest.fixture
def stack():
    """The server with no socket and no thread."""
    with manual_stack(host="server") as stack:
        yield stack
