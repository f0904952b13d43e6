"""`roundkeeper backup`, `restore` and `rebuild`. Their heavier imports wait until they run."""

from collections import Counter
from collections.abc import Callable, Collection
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from roundkeeper.cli.files import reading, say
from roundkeeper.cli.place import Data, Region, StackName, Url, reach
from roundkeeper.links import season_folder
from roundkeeper.times import stamp
from roundkeeper.words import Words

T = TypeVar("T")
WORDS = Words("en")
Only = Annotated[list[str] | None, typer.Option("--match", metavar="ID", help="Only this match; repeatable.")]


def backup(
    file: Annotated[Path, typer.Argument(help="Where to write it.")],
    stack: StackName = None,
    region: Region = None,
    data: Data = None,
    table: Annotated[
        str | None, typer.Option(metavar="NAME", help="A DynamoDB table that has no stack.")
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace FILE if it is there.")] = False,
    accept_losses: Annotated[
        bool, typer.Option("--accept-losses", help="Do not compare with the last backup beside FILE.")
    ] = False,
) -> None:
    """Save every match, secrets included, while play goes on. Exit 1 if a match is damaged or lost."""
    from roundkeeper.operations.backup import write
    from roundkeeper.operations.losses import losses, source_of
    from roundkeeper.operations.snapshot import Snapshot
    from roundkeeper.operations.target import Halt, bare_table

    if table and (stack or data):
        raise Halt("one_place")
    if file.exists() and not (overwrite and file.is_file()):
        raise Halt("exists" if file.is_file() else "not_file", path=file)
    with bare_table(table, region) if table else reach(stack, region, data) as target:
        services = target.services
        snapshot, now = Snapshot(services.table), services.clock.now()
        lost = [] if accept_losses else losses(target, file.parent)
        if lost and file.exists():
            file = file.with_name(f"{file.name}.incomplete")  # It may be the only copy of what is lost.
        about = {"source": source_of(target), "lost": len(lost)}
        write(file, snapshot, stamp(now), services.settings.site_url, **about)
        is_good = not (snapshot.damaged or lost)
        if target.folder and is_good:
            target.folder.note_backup(now)
        if target.folder and not target.folder.database.is_sound():
            say(WORDS("operations.saved_from_damaged"))
    for loss in lost:
        say(WORDS("operations.gone" if loss.is_gone else "operations.gone_back", match=loss.match))
    if lost:
        say(WORDS("operations.saved_lost", path=lost[0].backup))
    for match_id, damage in snapshot.damaged.items():
        say(WORDS("operations.saved_damaged", match=match_id, cause=WORDS.refusal(damage)))
    for key in snapshot.unknown:
        say(WORDS("operations.saved_unknown", key=key))
    say(WORDS("operations.saved", n=snapshot.sound, path=file))
    if snapshot.seasons:
        say(WORDS("operations.seasons_saved", n=snapshot.seasons))
    raise typer.Exit(0 if is_good else 1)


def restore(
    file: Annotated[Path, typer.Argument(help="A backup.")],
    stack: StackName = None,
    region: Region = None,
    data: Data = None,
    url: Url = None,
    only: Only = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Also replace matches that have gone on since the backup.")
    ] = False,
    chats: Annotated[
        bool, typer.Option("--chats", help="With --data: this is no mere copy, so let it write to the chats.")
    ] = False,
    damaged: Annotated[
        bool, typer.Option("--damaged", help="Also put in what is left of matches that are damaged in it.")
    ] = False,
) -> None:
    """Put a backup into a stack or a folder, and rebuild its pages. Exit 1 if a match was not restored."""
    from roundkeeper.operations import restoring_seasons
    from roundkeeper.operations.backup import read
    from roundkeeper.operations.checking import damage
    from roundkeeper.operations.restoring import Restoring, has_chats, restore_outside_matches
    from roundkeeper.operations.snapshot import contents, match_ids
    from roundkeeper.server.wiring import BOT, HELD

    tally = Counter[str]()
    with ExitStack() as held:
        with reading(file) as source:
            saved = held.enter_context(read(source))
        chosen = _chosen(only, match_ids(saved.table))
        target = held.enter_context(reach(stack, region, data, writes=True, url=url))
        services, folder = target.services, target.folder

        # A copy with the real site's token would take the bot's updates, even with nobody bound yet.
        if folder and (chats or not match_ids(services.table)):
            folder.keep(HELD + BOT, None if chats else saved.site_url)

        def restore_one(match_id: str) -> None:
            records = {record["sk"]: record for record in saved.table.query(match_id)}
            if found := damage(records):
                tally["damaged"] += 1
                about = {"match": match_id, "cause": WORDS.refusal(found)}
                say(WORDS("operations.put_damaged" if damaged else "operations.damaged", **about))
                if not damaged:
                    return
            if folder and has_chats(records) and (chats or not services.table.get(match_id, "match")):
                folder.keep(HELD + match_id, None if chats else saved.site_url)
                tally["held"] += not chats
            outcome = Restoring(services, records, overwrite).run()
            tally[outcome] += 1
            if not found and (outcome != "stays_erased" or "body" in records["match"]):
                say(WORDS(f"operations.{outcome}", match=match_id))

        def restore_a_season(season_id: str) -> None:
            name = season_folder(season_id)
            is_new = chats or not services.table.get(name, "season")
            if folder and is_new and restoring_seasons.has_chats(saved.table, season_id):
                folder.keep(HELD + name, None if chats else saved.site_url)
                tally["held"] += not chats
            outcome = restoring_seasons.restore_season(
                services, saved.table, season_id, chosen, overwrite=overwrite
            )
            say(WORDS(f"operations.season_{outcome}", season=season_id))

        if not only and (left_out := restore_outside_matches(services, saved.table, overwrite=overwrite)):
            say(WORDS("operations.organisers_left", n=left_out))
        _each(chosen, restore_one, tally)
        _each([] if only else contents(saved.table).season_ids, restore_a_season, tally)
        say(WORDS("operations.restore_done", n=tally["restored"], url=services.settings.site_url))
    if tally["restored"]:
        say(WORDS("operations.held" if tally["held"] else "operations.two_referees"))
    raise typer.Exit(1 if any(tally[bad] for bad in ("diverged", "damaged", "damaged_here", "failed")) else 0)


def rebuild(
    stack: StackName = None, region: Region = None, data: Data = None, url: Url = None, only: Only = None
) -> None:
    """Write the results site anew from the table. No channel is told."""
    from roundkeeper.operations.snapshot import contents
    from roundkeeper.workers.publishing import rebuild_match
    from roundkeeper.workers.season import rebuild_season

    if data:
        from roundkeeper.server.folder import Folder

        Folder(data, read_only=True).close()  # A mistyped folder is refused, not created.
    tally = Counter[str]()
    with reach(stack, region, data, writes=True, url=url) as target:
        services = target.services
        found = contents(services.table)
        chosen = _chosen(only, found.match_ids)
        pages = [made for made in _each(chosen, lambda one: rebuild_match(services, one), tally) if made]
        say(WORDS("operations.rebuilt", matches=len(pages), pages=sum(pages), url=services.settings.site_url))
        seasons = _each([] if only else found.season_ids, lambda one: rebuild_season(services, one), tally)
        if count := sum(map(bool, seasons)):
            say(WORDS("operations.seasons_rebuilt", n=count))
    raise typer.Exit(1 if tally["failed"] else 0)


def _chosen(only: list[str] | None, known: Collection[str]) -> list[str]:
    from roundkeeper.operations.target import Halt

    chosen = [one.strip().lower() for one in only] if only else list(known)
    if unknown := set(chosen) - set(known):
        raise Halt("no_match", match=min(unknown))
    return chosen


def _each(match_ids: list[str], work: Callable[[str], T], tally: Counter[str]) -> list[T]:
    """Do `work` for each match. A broken one stops no other, but a failure of the store ends the command."""
    from roundkeeper.store.ports import StoreError

    done = []
    for match_id in match_ids:
        try:
            done.append(work(match_id))
        except StoreError:
            raise
        except Exception as error:
            tally["failed"] += 1
            say(WORDS("operations.failed", match=match_id, error=type(error).__name__))
    return done
