"""A small thread for each kind of fault that real forums showed. The threads are model-written.

`want` has an object for each row: the fields of its `post`, or `not_sure`.
`lacks` lists words that the row's text may not hold.
"""

import json
from pathlib import Path

import pytest

from tests.support.forum import moscow
from tests.support.matches import Played, ok

CASES = sorted(Path(__file__).with_name("reported").glob("*.json"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_reported_thread_is_read_as_wanted(stack, path):
    case = json.loads(path.read_text(encoding="utf-8"))
    stack.move_clock(moscow("2027-01-10 10:00").timestamp())
    teams = [{"name": one[0], "players": [{"nick": nick} for nick in one]} for one in case["teams"]]
    match = Played(stack, "snowball", 2, moves="forum", teams=teams, rules=case["rules"])
    stack.move_clock(moscow("2027-01-10 22:50").timestamp())
    rows = ok(match.rule("rounds/1/thread", text=case["text"]))["rows"]
    for row, want in zip(rows, case["want"], strict=True):
        assert (row["verdict"] == "sure") == ("not_sure" not in want)
        assert {name: row["post"].get(name) for name in want.get("post", ())} == want.get("post", {})
        assert not any(words in row["text"] for words in want.get("lacks", ()))
        assert not (want.get("no_effects") and row["effects"])
