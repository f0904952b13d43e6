import os

import pytest

from roundkeeper.store.ports import StoreError
from tests.support.offline import isolate
from tests.support.stack import manual_stack


@pytest.fixture
def stack():
    """These tests write records of no family, which the shared fixture does not allow."""
    with manual_stack() as stack:
        yield stack


def test_an_item_must_fit_dynamodb(stack):
    table = stack.operator.table
    assert table.put({"pk": "a", "sk": "fits", "body": bytes(390_000)})
    with pytest.raises(StoreError, match="size"):
        table.put({"pk": "a", "sk": "put", "body": bytes(410_000)})
    with pytest.raises(StoreError, match="size"):
        table.update("a", "fits", {"body": bytes(410_000)})
    assert [(item["sk"], len(item["body"])) for item in table.query("a")] == [("fits", 390_000)]


def test_two_stacks_share_nothing(stack):
    stack.operator.table.put({"pk": "a", "sk": "b"})
    with manual_stack() as other:
        assert other.operator.table.get("a", "b") is None


def test_the_users_own_aws_settings_are_put_out_of_reach(monkeypatch):
    monkeypatch.setenv("AWS_PROFILE", "mine")
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "mine")
    isolate()
    assert "AWS_PROFILE" not in os.environ
    assert (os.environ["AWS_ACCESS_KEY_ID"], os.environ["AWS_EC2_METADATA_DISABLED"]) == ("local", "true")
