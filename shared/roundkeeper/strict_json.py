"""JSON from outside, in a request or a file. Whatever could be read in two ways is refused."""

import json
import math
from collections.abc import Callable
from typing import Any

from roundkeeper import limits
from roundkeeper.refusal import Refused


def whole_if_possible(number: str | float) -> int | float:
    return int(value) if (value := float(number)).is_integer() else value


def loads(raw: bytes | str, nesting: int = limits.NESTING, parse_float: Callable[[str], Any] = float) -> Any:
    """Parse JSON. Bytes are UTF-8, or UTF-16 as Windows saves it; a legacy code page is never guessed."""
    try:
        data = json.loads(raw, object_pairs_hook=_object, parse_float=parse_float)
    except UnicodeDecodeError:
        raise Refused("bad_encoding") from None
    except json.JSONDecodeError as error:
        raise Refused("bad_json", line=error.lineno, column=error.colno) from None
    except RecursionError:
        raise Refused("bad_json", "nesting", limit=nesting) from None
    except ValueError:
        raise Refused("bad_json", "number") from None
    _check(data, nesting)
    return data


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        _check_text(name)
        if name in found:
            raise Refused("bad_json", "twice", field=name[:60])
        found[name] = value
    return found


def _check(data: Any, nesting: int) -> None:
    waiting = [(data, 0)]
    while waiting:
        value, depth = waiting.pop()
        if isinstance(value, str):
            _check_text(value)
        elif isinstance(value, float) and not math.isfinite(value):
            raise Refused("bad_json", "number")
        elif isinstance(value, dict | list):
            if depth >= nesting:
                raise Refused("bad_json", "nesting", limit=nesting)
            waiting += [(one, depth + 1) for one in (value.values() if isinstance(value, dict) else value)]


def _check_text(text: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise Refused("bad_encoding", "surrogate") from None
