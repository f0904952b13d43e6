"""`roundkeeper master thread`: the rows of a forum thread, and entering them."""

from collections.abc import Sequence

import typer
from w3lib.encoding import html_to_unicode

from roundkeeper.cli import master_telling as telling
from roundkeeper.cli.files import read_file
from roundkeeper.cli.master_server import Server
from roundkeeper.models import Json
from roundkeeper.text import one_line
from roundkeeper.threads.posts import ThreadRefused
from roundkeeper.words import Words

WORDS_SHOWN = 160


def source(given: str, encoding: str | None) -> Json:
    """The body that names an address, or holds a file's text."""

    def decode(raw: bytes) -> str:
        # A page's source that went through an editor is in UTF-8, whatever it still declares.
        is_utf8 = raw.decode(errors="ignore").encode() == raw
        used, text = html_to_unicode(f"charset={encoding or ('utf-8' if is_utf8 else '')}", raw, "utf-8")
        if used == "utf-8" and not is_utf8:
            raise ThreadRefused("encoding")
        return text

    return {"url": given} if given.startswith(("http://", "https://")) else {"text": read_file(given, decode)}


def show(found: Json) -> None:
    for number, row in enumerate(found["rows"], 1):
        telling.say(f"{number}. {row['author']}, {row['written_at'] or '?'}: {row['verdict']}")
        lines = [f"> {one_line(row['text'])[:WORDS_SHOWN]}", row["reading"], row["why"], *row["effects"]]
        lines.append(
            row["held"] and Words("en")("inbox.held_words", words=one_line(row["held"])[:WORDS_SHOWN])
        )
        telling.say(*(f"   {line}" for line in lines if line))
    telling.say(*found["missing"])
    if found["absent"]:
        telling.say(Words("en")("thread.absent", nicks=", ".join(found["absent"])))


def enter(
    server: Server, phase: str, body: Json, rows: list[Json], also: Sequence[int], *, yes: bool
) -> None:
    """Enter the sure rows, and the doubtful ones whose numbers are in `also`."""
    w, numbered = Words("en"), dict(enumerate(rows, 1))
    for number in also:
        if not numbered.get(number, {}).get("can_enter"):
            raise ThreadRefused("no_such_row", number=number)
    wanted = [row for number, row in numbered.items() if row["verdict"] == "sure" or number in also]
    left = [
        str(number) for number, row in numbered.items() if row["verdict"] == "doubtful" and number not in also
    ]
    if left:
        telling.say(w("thread.left_out", numbers=", ".join(left)))
    if wanted and not yes:
        typer.confirm(w("thread.ask_rows", n=len(wanted)), abort=True, err=True)
    keys = [row["key"] for row in wanted]
    answer = (
        server.about("POST", f"/rounds/{phase}/inbox", body | {"enter": keys}) if keys else {"entered": 0}
    )
    telling.say(w("thread.entered_count", n=answer["entered"]))
