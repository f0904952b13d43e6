"""`roundkeeper doctor`: play a short match against a stack, and say what is wrong."""

import re
from collections.abc import Callable
from typing import Annotated

import typer

from roundkeeper.cli.checkup import Checkup
from roundkeeper.cli.remote import Fault, Remote, read_origin
from roundkeeper.cli.serve import TOKEN_VARIABLE
from roundkeeper.clock import Clock
from roundkeeper.words import Words


def doctor(
    url: Annotated[str, typer.Argument(help="The address of the stack.")],
    token: Annotated[str, typer.Option(envvar=TOKEN_VARIABLE, help="The operator's token.")] = "",
    quick: Annotated[bool, typer.Option("--quick", help="Do not wait a minute to check the sweep.")] = False,
) -> None:
    """Play a short unlisted match against a stack, check its clock, pages and headers, and erase it."""
    remote, words = Remote(read_origin(url)), Words("en")
    if not re.fullmatch(r"[!-~]+", token.strip()):
        raise Fault("no_token", variable=TOKEN_VARIABLE)
    failed = examine(Checkup(remote, token.strip(), Clock()), words, quick=quick)
    typer.echo(words("doctor.faults", n=failed) if failed else words("doctor.healthy"))
    raise typer.Exit(1 if failed else 0)


def examine(checkup: Checkup, words: Words, *, quick: bool = False) -> int:
    """Run the steps with a line for each, and give the number that failed. A vital one ends the run."""
    results = []

    def passes(step: Callable[[], None]) -> bool:
        what = words(f"doctor.step_{step.__name__}")
        try:
            step()
        except Fault as fault:
            typer.echo(words("doctor.failed", step=what, cause=words.refusal(fault)))
            results.append(False)
        else:
            typer.echo(words("doctor.passed", step=what))
            results.append(True)
        return results[-1]

    steps = [checkup.reach, checkup.front, checkup.create, checkup.form, checkup.post, checkup.time]
    steps += [checkup.deadline, checkup.pages, *([] if quick else [checkup.sweep]), checkup.finish]
    vital = (checkup.reach, checkup.create, checkup.post, checkup.deadline)
    try:
        for step in steps:
            if step == checkup.sweep:
                typer.echo(words("doctor.waiting"))
            if not passes(step) and step in vital:
                break
        else:
            results += _examine_bots(checkup, words)
    finally:
        if checkup.created:
            passes(checkup.erase)
    return results.count(False)


def _examine_bots(checkup: Checkup, words: Words) -> list[bool]:
    try:
        found = checkup.bots()
    except Fault as fault:
        found = {"any": {"link": None, "problem": words.refusal(fault)}}
    for name, health in found.items():
        step = " ".join(filter(None, (words(f"doctor.bot_{name}"), health["link"])))
        typer.echo(
            words(
                "doctor.failed" if health["problem"] else "doctor.passed", step=step, cause=health["problem"]
            )
        )
    return [not health["problem"] for health in found.values()]
