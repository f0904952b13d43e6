"""What checking an export finds."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from roundkeeper.models import Json

QUOTED_LENGTH = 200
ENTERED_FACE = "entered_face"
"""The one finding that is no fault and that no later export will check either."""
_ABSENT = object()


@dataclass(frozen=True)
class Finding:
    """One finding of the check. Its words are `audit.CODE`, filled with `details`."""

    phase: str
    code: str
    details: Json = field(default_factory=dict)


@dataclass
class Verdict:
    faults: list[Finding] = field(default_factory=list)
    unchecked: list[Finding] = field(default_factory=list)
    """What cannot be checked, or not yet. It is no fault."""
    phases: int = 0
    rolls: int = 0
    """How many closed phases were replayed, and how many rolls were held against a seed."""

    def fault(self, phase: str, code: str, **details: Any) -> None:
        self.faults.append(Finding(phase, code, details))

    def leave(self, phase: str, code: str, **details: Any) -> None:
        self.unchecked.append(Finding(phase, code, details))


def differences(written: Any, replayed: Any, place: str, *, may_lack: bool = False) -> Iterator[Json]:
    """Where the file departs from the replay. `may_lack` lets the replay have more fields than the file."""
    if isinstance(written, dict) and isinstance(replayed, dict):
        for name in written if may_lack else replayed | written:
            pair = written.get(name, _ABSENT), replayed.get(name, _ABSENT)
            yield from differences(*pair, f"{place}.{name}", may_lack=may_lack)
    elif isinstance(written, list) and isinstance(replayed, list | tuple):
        for index, pair in enumerate(zip_longest(written, replayed, fillvalue=_ABSENT)):
            yield from differences(*pair, f"{place}[{index}]", may_lack=may_lack)
    elif written != replayed or isinstance(written, bool) != isinstance(replayed, bool):
        yield {"place": place, "written": quoted(written), "replayed": quoted(replayed)}


def quoted(value: Any) -> str:
    text = "—" if value is _ABSENT else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= QUOTED_LENGTH else f"{text[:QUOTED_LENGTH]}…"
