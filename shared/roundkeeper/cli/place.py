"""The options by which the operator's commands name a stack."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from roundkeeper.operations.target import Target

StackName = Annotated[
    str | None, typer.Option("--stack", metavar="NAME", help="A deployed stack, with your AWS credentials.")
]
Region = Annotated[str | None, typer.Option("--region", help="Default: that of your AWS profile.")]
Data = Annotated[Path | None, typer.Option("--data", metavar="DIR", help="A server's data folder.")]
Url = Annotated[
    str | None,
    typer.Option("--url", help="With --data: where the folder will be served. Default: where it last was."),
]


def reach(
    stack: str | None, region: str | None, data: Path | None, *, writes: bool = False, url: str | None = None
) -> "AbstractContextManager[Target]":
    """Open the stack or folder that the options name. There is no default, so none is met by accident."""
    # AWS's libraries are slow to import, which the other commands should not pay.
    from roundkeeper.cli.remote import read_origin
    from roundkeeper.operations import target

    if stack and stack.strip() and data is None:
        if url:
            raise target.Halt("url_of_stack")
        return target.deployed(stack.strip(), region)
    if stack or data is None:
        raise target.Halt("one_place")
    return target.folder(data, read_only=not writes, url=url and read_origin(url))
