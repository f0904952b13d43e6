"""AWS clients, each made when it is first needed, and their errors as the product's own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TYPE_CHECKING, Any, cast

from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from roundkeeper.store.ports import StoreError, Throttled

if TYPE_CHECKING:
    from mypy_boto3_cloudformation import CloudFormationClient
    from mypy_boto3_dynamodb import DynamoDBClient
    from mypy_boto3_s3 import S3Client
    from mypy_boto3_sqs import SQSClient

THROTTLED = ("ProvisionedThroughputExceededException", "ThrottlingException", "RequestLimitExceeded")
_CONFIG = Config(
    connect_timeout=2,
    read_timeout=5,
    retries={"mode": "standard", "total_max_attempts": 3},
    max_pool_connections=32,
)


@contextmanager
def own_errors() -> Iterator[None]:
    """Turn botocore's errors into `StoreError`, whose `cause` is AWS's code or else the error's class."""
    try:
        yield
    except ClientError as error:
        code = error.response.get("Error", {}).get("Code") or type(error).__name__
        raise (Throttled if code in THROTTLED else StoreError)(code, str(error)) from error
    except BotoCoreError as error:
        raise StoreError(type(error).__name__, str(error)) from error


class Clients:
    """The AWS clients, each made on first use by `make`. Threads may share this, but not a session."""

    def __init__(self, make: Callable[..., Any]) -> None:
        self._make = make
        self._made: dict[str, Any] = {}
        self._lock = Lock()

    @property
    def dynamodb(self) -> "DynamoDBClient":
        return cast("DynamoDBClient", self._client("dynamodb"))

    @property
    def s3(self) -> "S3Client":
        return cast("S3Client", self._client("s3"))

    @property
    def sqs(self) -> "SQSClient":
        return cast("SQSClient", self._client("sqs"))

    @property
    def cloudformation(self) -> "CloudFormationClient":
        return cast("CloudFormationClient", self._client("cloudformation"))

    def _client(self, service: Any) -> Any:
        with self._lock:
            if service not in self._made:
                self._made[service] = self._make(service, config=_CONFIG)
            return self._made[service]
