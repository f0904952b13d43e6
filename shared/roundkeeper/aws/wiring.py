"""The one place where a Lambda function gets its services, from what template.yaml tells it."""

import os
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any
from urllib.parse import unquote

import botocore.session

from roundkeeper.aws.clients import Clients
from roundkeeper.aws.queues import Queues
from roundkeeper.aws.site import BucketSite
from roundkeeper.aws.table import DynamoTable
from roundkeeper.logs import logger
from roundkeeper.models import Json
from roundkeeper.services import Services
from roundkeeper.settings import BotSettings, Settings


def aws_services(variables: Mapping[str, str], clients: Clients) -> Services:
    """A function's services, from its environment variables. It is given only those that it needs."""
    settings = Settings(
        site_url=variables.get("SITE_URL", "").rstrip("/"),
        operator_token_sha256=variables.get("OPERATOR_TOKEN_SHA256", "").lower(),
        practice_matches=int(variables.get("PRACTICE_MATCHES", "0")),
        site_name=unquote(variables.get("SITE_NAME", "")),
        bot=BotSettings.read(variables, polls=False),
    )
    return Services(
        settings,
        DynamoTable(clients, variables["TABLE_NAME"]),
        BucketSite(clients, variables.get("SITE_BUCKET", "")),
        Queues(clients, variables.get("REFEREE_QUEUE_URL", ""), variables.get("COURIER_QUEUE_URL", "")),
    )


@cache
def _from_environment() -> Services:
    # These are boto3's clients too, without the resources and transfers that it would import first.
    return aws_services(os.environ, Clients(botocore.session.Session().create_client))


def lambda_handler(handle: Callable[[Json, Services], Json]) -> Callable[[Json, Any], Json]:
    """Wrap `handle` as a Lambda handler, whose log lines name the request.

    Tests hand their own services over as `context.services`.
    """

    # An event holds tokens, so no variable may switch its logging on.
    @logger.inject_lambda_context(clear_state=True, log_event=False)
    def handler(event: Json, context: Any) -> Json:
        return handle(event, getattr(context, "services", None) or _from_environment())

    return handler
