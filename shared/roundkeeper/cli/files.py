"""Reading the files that people give to the commands, and printing JSON for programs."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import Any, TypeVar

import typer

from roundkeeper import limits, strict_json
from roundkeeper.refusal import Refused
from roundkeeper.words import Words

STDIN = "-"
NESTING = 64
T = TypeVar("T")


class BadInput(Refused):
    """A refusal that says where: in which file, or in which case of a file."""

    def __init__(self, place: object, cause: str) -> None:
        super().__init__("bad_input", place=place, cause=cause)

    @property
    def key(self) -> str:
        return "case.bad_input"


class _FileRefused(Refused):
    section = "case"


@contextmanager
def reading(path: Path | str) -> Iterator[BufferedReader]:
    """The file, or for `-` the standard input. A refusal within it names the file."""
    words, piped = Words("en"), str(path) == STDIN
    place = "stdin" if piped else path
    standard: Any = sys.stdin.buffer
    try:
        with nullcontext(BufferedReader(standard)) if piped else Path(path).open("rb") as file:
            yield file
    except OSError as error:
        raise BadInput(place, words("case.unreadable", cause=error.strerror)) from None
    except Refused as refusal:
        raise BadInput(place, words.refusal(refusal)) from None


def read_file(path: Path | str, understand: Callable[[bytes], T], most_bytes: int = limits.FILE_BYTES) -> T:
    too_large = _FileRefused("too_large", megabytes=most_bytes // 1_000_000)
    with reading(path) as file:
        if str(path) != STDIN and os.fstat(file.fileno()).st_size > most_bytes:
            raise too_large
        raw = bytearray()
        # A pipe has no size, and one read of so many bytes would take their memory even for a small file.
        for part in iter(partial(file.read, 1 << 20), b""):
            raw += part
            if len(raw) > most_bytes:
                raise too_large
        if not raw or raw.isspace():
            raise _FileRefused("empty")
        return understand(bytes(raw))


def read_json(path: Path | str, most_bytes: int = limits.FILE_BYTES) -> Any:
    """The JSON in a UTF-8 or UTF-16 file, with or without a BOM. 5.0 is read as 5."""
    loads = partial(strict_json.loads, nesting=NESTING, parse_float=strict_json.whole_if_possible)
    return read_file(path, loads, most_bytes)


def say(text: str) -> None:
    """Print in UTF-8, whatever the terminal's code page, even a file name whose bytes are not UTF-8."""
    typer.echo(text.encode(errors="replace"))


def print_json(data: Any) -> None:
    say(json.dumps(data, ensure_ascii=False, indent=2))
