"""The stack that a command works on: a deployed one, or a data folder."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from roundkeeper.refusal import Refused
from roundkeeper.server.folder import Folder
from roundkeeper.server.refusal import ServerRefused
from roundkeeper.server.wiring import ADDRESS, PRACTICE_MATCHES, folder_services
from roundkeeper.services import Services
from roundkeeper.settings import Settings
from roundkeeper.store.packing import NewerFormat
from roundkeeper.store.ports import Damaged, StoreError

if TYPE_CHECKING:
    import boto3

UNSERVED = "http://127.0.0.1:8000"
DEAD_LETTERS = ("RefereeDeadLettersUrl", "CourierDeadLettersUrl")
VARIABLES = {
    "TableName": "TABLE_NAME",
    "SiteBucket": "SITE_BUCKET",
    "RefereeQueueUrl": "REFEREE_QUEUE_URL",
    "CourierQueueUrl": "COURIER_QUEUE_URL",
    "SiteUrl": "SITE_URL",
}
"""The stack's outputs, each with the variable under which a function gets it."""


class Halt(Refused):
    """A refusal that stops an operator's command. Its words are in operations.toml."""

    section = "operations"


@dataclass(frozen=True)
class Target:
    services: Services
    dead_letters: Callable[[], dict[str, int]] = dict
    """Counts the messages in each dead-letter queue, by its address. A data folder has none."""
    folder: Folder | None = None


def session(region: str | None) -> "boto3.Session":
    """An AWS session with the operator's own credentials."""
    import boto3

    return boto3.Session(region_name=region or os.environ.get("AWS_REGION"))


@contextmanager
def _in_words(store: str) -> Iterator[None]:
    try:
        yield
    except StoreError as error:
        raise Halt(store, cause=error) from None
    except Damaged as error:
        raise Halt(store, cause=error.__cause__) from None
    except NewerFormat:
        raise Halt("newer_record") from None


@contextmanager
def deployed(name: str, region: str | None) -> Iterator[Target]:
    from roundkeeper.aws.clients import Clients, own_errors
    from roundkeeper.aws.wiring import aws_services

    with _in_words("aws"), own_errors():
        clients = Clients(session(region).client)
        cloudformation = clients.cloudformation
        try:
            with own_errors():
                stack = cloudformation.describe_stacks(StackName=name)["Stacks"][0]
        except StoreError as error:
            if "does not exist" not in str(error):
                raise
            raise Halt("no_stack", name=name, region=cloudformation.meta.region_name) from None
        outputs = {one["OutputKey"]: one["OutputValue"] for one in stack.get("Outputs", [])}
        if missing := [output for output in (*VARIABLES, *DEAD_LETTERS) if output not in outputs]:
            raise Halt("foreign_stack", name=name, output=missing[0])
        given = {one["ParameterKey"]: one["ParameterValue"] for one in stack.get("Parameters", [])}
        variables = {variable: outputs[output] for output, variable in VARIABLES.items()}
        variables["PRACTICE_MATCHES"] = given.get("PracticeMatches", "0")
        variables["SITE_NAME"] = given.get("SiteName", "")

        def waiting(url: str) -> int:
            answer = clients.sqs.get_queue_attributes(
                QueueUrl=url, AttributeNames=["ApproximateNumberOfMessages"]
            )
            return int(answer["Attributes"]["ApproximateNumberOfMessages"])

        queues = [outputs[queue] for queue in DEAD_LETTERS]
        yield Target(aws_services(variables, clients), lambda: {url: waiting(url) for url in queues})


@contextmanager
def bare_table(name: str, region: str | None) -> Iterator[Target]:
    """A table with no stack: one that outlived its own, or that point-in-time recovery made."""
    from roundkeeper.aws.clients import Clients, own_errors
    from roundkeeper.aws.wiring import aws_services

    with _in_words("aws"), own_errors():
        yield Target(aws_services({"TABLE_NAME": name}, Clients(session(region).client)))


@contextmanager
def folder(path: Path, *, read_only: bool, url: str | None = None) -> Iterator[Target]:
    """A data folder as a target. No worker runs here: what is due waits for `roundkeeper serve`."""
    with _in_words("disk"), Folder(path, read_only=read_only) as opened:
        if not (read_only or opened.database.is_sound()):
            raise ServerRefused("folder_damaged", path=path)
        if url:
            opened.keep(ADDRESS, url)
        address = opened.settings(ADDRESS).get("", UNSERVED)
        settings = Settings(address, practice_matches=PRACTICE_MATCHES)
        yield Target(folder_services(opened, settings), folder=opened)
