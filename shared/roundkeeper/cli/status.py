"""`roundkeeper status`: what is overdue or failing."""

from typing import Annotated

import typer

from roundkeeper.cli.files import print_json, say
from roundkeeper.cli.place import Data, Region, StackName, reach
from roundkeeper.models import Json
from roundkeeper.times import read_time
from roundkeeper.words import Words

WORDS = Words("en")
KINDS = ("open", "paused", "signup", "finished", "practice")


def status(
    stack: StackName = None,
    region: Region = None,
    data: Data = None,
    clock: Annotated[
        str | None, typer.Option(metavar="TIME", help="The time of a stack that is served with --clock.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show the matches and channels that are overdue or failing. Exit 1 if there are any.

    A note tells of what waits for a master, and leaves the exit code alone.
    """
    from roundkeeper.operations.health import examine

    now = None if clock is None else read_time(clock)
    with reach(stack, region, data) as target:
        health = examine(target, target.services.clock.now() if now is None else now)
    counts = {kind: health.matches[kind] for kind in KINDS}
    if waiting := health.matches["scheduled"]:
        counts["scheduled"] = waiting
    seasons = {kind: health.seasons[kind] for kind in ("scheduled", "open", "finished")}
    if as_json:
        print_json(
            {"matches": counts, "seasons": seasons, "problems": health.problems, "notes": health.notes}
        )
    else:
        say(WORDS("status.matches", **counts))
        if waiting:
            say(WORDS("status.scheduled", n=waiting))
        if health.seasons:
            say(WORDS("status.seasons", **seasons))
        for problem in health.problems:
            say(_in_words(problem))
        for note in health.notes:
            say(WORDS(f"status.{note['note']}", where=_where(note), **note))
        say(WORDS("status.problems", n=len(health.problems)) if health.problems else WORDS("status.well"))
    raise typer.Exit(1 if health.problems else 0)


def _where(about: Json) -> str:
    kind = "channel" if "channel" in about else "match"
    return WORDS(f"status.season_{kind}" if "season" in about else f"status.{kind}", **about)


def _in_words(problem: Json) -> str:
    where = _where(problem) if "title" in problem else ""
    why = WORDS(f"channel.cause_{problem['cause']}", code=problem["code"]) if "cause" in problem else ""
    return WORDS(f"status.{problem['problem']}", where=where, why=why, **problem)
