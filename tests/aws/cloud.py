"""The template's table, bucket and queues in moto, and clients that can reach nothing else."""

import json
from collections.abc import Callable
from copy import copy
from functools import cache, partial
from inspect import signature
from itertools import count
from threading import RLock
from types import SimpleNamespace
from typing import Any

import boto3
from botocore.awsrequest import AWSResponse
from moto.core.botocore_stubber import BotocoreStubber, MockRawResponse
from moto.core.model_instances import reset_model_data
from moto.dynamodb.models import dynamodb_backends
from moto.s3.models import s3_backends
from moto.sqs.models import sqs_backends

from roundkeeper.aws.clients import Clients
from roundkeeper.models import Json
from tests.aws.template import ACCOUNT, REGION, Template
from tests.support.offline import isolate

_LOCK = RLock()
"""moto is not thread-safe: without this, two conditional writes can both win. It is held for one call."""
_CALLS = count(1)
_TABLE_PROPERTIES = ("BillingMode", "AttributeDefinitions", "KeySchema", "GlobalSecondaryIndexes")


@cache
def _session() -> boto3.Session:
    """One for the process, since it holds the parsed descriptions of the services."""
    isolate()
    return boto3.Session()


class Cloud:
    """`enqueue(queue, body, delay)` gets each message that SQS accepts."""

    def __init__(self, template: Template, enqueue: Callable[[str, str, float], None]) -> None:
        self._enqueue = enqueue
        self.clients = self.clients_for(None)
        ((self.table, table),) = template.resources("AWS::DynamoDB::Table").items()
        (self.bucket,) = template.resources("AWS::S3::Bucket")
        self._queues = list(template.resources("AWS::SQS::Queue"))
        properties = {name: table[name] for name in _TABLE_PROPERTIES}
        self.clients.dynamodb.create_table(TableName=self.table, **properties)
        with _LOCK:
            made: Any = dynamodb_backends[ACCOUNT][REGION].get_table(self.table)
            made.query = partial(_query_partition, made)
            s3_backends[ACCOUNT]["aws"].create_bucket(self.bucket, REGION)
            for queue in self._queues:
                sqs_backends[ACCOUNT][REGION].create_queue(queue)

    def close(self) -> None:
        with _LOCK:
            dynamodb_backends[ACCOUNT][REGION].delete_table(self.table)
            s3 = s3_backends[ACCOUNT]["aws"]
            for key in list(s3.get_bucket(self.bucket).keys):
                s3.delete_object(self.bucket, key)
            s3.delete_bucket(self.bucket)
            for queue in self._queues:
                sqs_backends[ACCOUNT][REGION].delete_queue(queue)

    def clients_for(self, prepare: Callable[[Any], None] | None) -> Clients:
        """`prepare` sees each new client, to hook its events."""
        session: Any = SimpleNamespace(client=partial(self.client, prepare=prepare))
        return Clients(session.client)

    def client(self, service: Any, prepare: Callable[[Any], None] | None = None, **options: Any) -> Any:
        with _LOCK:
            client: Any = _session().client(service, **options)
        # In place of the network, not as a hook: a test's own hooks then work as they would against AWS.
        client._endpoint.http_session = self
        client.meta.events.register("before-parameter-build", _remember)
        if prepare:
            prepare(client)
        return client

    def send(self, request: Any) -> AWSResponse:
        service, operation, parameters = request.context["local_call"]
        with _LOCK:
            answer = BotocoreStubber().process_request(request)
            assert answer, f"moto has no {service}"
            status, headers, body = answer
            if operation == "SendMessageBatch" and status == 200:
                self._hand_over(parameters, json.loads(body))
            if next(_CALLS) % 500 == 0:
                reset_model_data()  # moto holds on to every object that it ever made.
        return AWSResponse(request.url, status, headers, MockRawResponse(body))  # type: ignore[arg-type]

    def _hand_over(self, request: Json, answer: Json) -> None:
        """moto checks the messages, but cannot hold them: its delays know only the real clock."""
        queue = request["QueueUrl"].rpartition("/")[2]
        sqs_backends[ACCOUNT][REGION].get_queue(queue)._messages.clear()
        accepted = {entry["Id"] for entry in answer.get("Successful", [])}
        for entry in request["Entries"]:
            if entry["Id"] in accepted:
                self._enqueue(queue, entry["MessageBody"], entry.get("DelaySeconds", 0))


def _query_partition(table: Any, hash_key: Any, *arguments: Any, **options: Any) -> Any:
    """moto sorts the whole table for each query, so every match would slow down all the others."""
    view = copy(table)
    if not signature(type(table).query).bind(table, hash_key, *arguments, **options).arguments["index_name"]:
        view.items = {hash_key: table.items.get(hash_key, {})}
    return type(table).query(view, hash_key, *arguments, **options)


def _remember(params: Json, model: Any, context: Json, **_: Any) -> None:
    context["local_call"] = (model.service_model.service_name, model.name, params)
