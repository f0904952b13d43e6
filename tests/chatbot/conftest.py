import pytest

from tests.support.bots import SERVICES, with_bot
from tests.support.kinds import assert_all_is_of_a_known_kind


@pytest.fixture(params=SERVICES)
def bot(request):
    """The test runs once with each messenger."""
    with with_bot(request.param) as service:
        yield service
        assert_all_is_of_a_known_kind(service.stack.operator.table)


@pytest.fixture
def telegram():
    with with_bot("telegram") as service:
        yield service
