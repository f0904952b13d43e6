"""Whatever is altered in an export is reported with its round."""

import os
from copy import deepcopy
from functools import cache, reduce
from operator import getitem
from random import Random

import pytest

from roundkeeper.audit.replay import verify
from roundkeeper.games.dice import commitment
from roundkeeper.refusal import Refused
from tests.audit.rehearsal import eventful_snowball, eventful_zlar

MATCHES = {
    "snowball": eventful_snowball,
    "snowball under way": lambda: eventful_snowball(rounds=2),
    "zlar": eventful_zlar,
    "zlar under way": lambda: eventful_zlar(finish=False),
}
RESULTS = {"rolls", "secret_rolls", "state", "events", "seed", "commitment", "round", "phase"}
"""Within a closed round, every alteration of these is a fault."""
INPUTS = {"move", "facts", "body", "nick", "out", "type", "text", "amended", "ruling"}
"""An alteration of these is a fault if it changes a result."""
REMARKS = {"at", "by", "deadline", "hidden", "bot"}


@cache
def _export(name):
    return MATCHES[name]().export


def exported(name):
    return deepcopy(_export(name))


def leaves(data, path=()):
    if isinstance(data, dict | list) and data:
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from leaves(data[key], (*path, key))
    else:
        yield path, data


def chosen_leaves(name, phase, random):
    """All of a finished snowball fight's. Of the others one of each kind, unless AUDIT_EVERY_LEAF is set."""
    found = list(leaves(phase))
    if name == "snowball" or os.environ.get("AUDIT_EVERY_LEAF"):
        return found
    random.shuffle(found)
    return list({tuple(key for key in leaf[0] if isinstance(key, str)): leaf for leaf in found}.values())


def altered(value, random):
    """Mostly a value of the same kind, as a forger would choose."""
    if random.random() < 0.15 or value is None or isinstance(value, dict | list):
        return random.choice([one for one in (None, 7, "x", [1], {"x": 1}, True) if one != value])
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + random.choice((-1, 1))
    return value[:-1] + ("1" if value.endswith("0") else "0")


def faulty_rounds(export):
    return [fault.phase for fault in verify(export).faults]


@pytest.mark.slow
@pytest.mark.parametrize("name", MATCHES)
def test_every_leaf_of_every_closed_round(name):
    export, random, caught_inputs = exported(name), Random(name), 0
    for phase in export["rounds"]:
        round_id = phase["phase"]
        for path, value in chosen_leaves(name, phase, random):
            field, holder = path[2 if path[0] == "history" else 0], reduce(getitem, path[:-1], phase)
            holder[path[-1]] = altered(value, random)
            found = faulty_rounds(export)
            if field in RESULTS:
                assert round_id in found, (round_id, path, value, holder[path[-1]])
            elif field in REMARKS:
                assert not found, path
            else:
                assert field in INPUTS, f"{field} is new: say above how it is checked"
                caught_inputs += bool(found)
            holder[path[-1]] = value
    assert caught_inputs >= 3
    assert not faulty_rounds(export)


@pytest.mark.parametrize("name", MATCHES)
def test_every_other_leaf(name):
    """None crashes the check, and those that results rest on fail it."""
    export, random = exported(name), Random(name)
    vital = {"kind", "format", "match", "game", "rules_version", "status", "match_seed"}
    vital |= set() if export["open"] else {"match_commitment"}
    for path, value in list(leaves({**export, "rounds": []})):
        if path[0] == "rounds":
            continue
        holder = reduce(getitem, path[:-1], export)
        holder[path[-1]] = altered(value, random)
        try:
            fails = bool(faulty_rounds(export))
        except Refused:
            fails = True
        assert fails or not (path[0] in vital or (path[0] == "roster" and path[2] != "captain")), path
        holder[path[-1]] = value


@pytest.mark.parametrize("name", ["snowball under way", "zlar"])
def test_a_dropped_or_doubled_round_roll_or_event(name):
    export = exported(name)
    lists = [(None, export["rounds"]), (None, export["open"])]
    for phase in export["rounds"]:
        events = [act["events"] for act in phase["history"] if "events" in act]
        lists += [(phase["phase"], one) for one in (phase["rolls"], phase.get("secret_rolls", []), *events)]
    for round_id, items in lists:
        for index, item in enumerate(whole := list(items)):
            for copies in ([], [item, item]) if index in (0, len(whole) - 1) or not round_id else ():
                items[index : index + 1] = copies
                assert (round_id or item["phase"]) in faulty_rounds(export), (item, len(copies))
                items[:] = whole


def test_a_round_after_the_end_and_rounds_out_of_order():
    export = exported("snowball")
    export["rounds"].append(export["rounds"][-1] | {"phase": "40", "round": 40})
    assert set(faulty_rounds(export)) == {"40"}
    export["rounds"][:] = exported("snowball")["rounds"][::-1]
    assert [fault.code for fault in verify(export).faults] == ["misplaced"]


def post_of(export, round_, nick):
    return next(act for act in export["rounds"][round_]["history"] if act.get("nick") == nick)


@pytest.mark.parametrize(
    "change",
    [
        {"move": {"attack": "Женя"}},
        {"move": {}},
        {"nick": "Боря"},
        {"text": "Без снежинки"},
        {"type": "note"},
    ],
    ids=str,
)
def test_a_move_that_changes_a_result(change):
    export = exported("snowball")
    post_of(export, 0, "Аня").update(change)
    assert faulty_rounds(export)[0] == "1"


@pytest.mark.parametrize("text", ["", None, "Другие слова, та же ❄️"])
def test_a_description_that_changes_no_result(text):
    export = exported("snowball")
    post_of(export, 0, "Аня")["text"] = text
    assert not faulty_rounds(export)


def test_a_secret_move_once_it_is_public():
    export = exported("zlar under way")
    entering = post_of(export, 0, "Аня")["move"]["enter"]
    entering["height"] = entering["height"] % 3 + 1
    assert faulty_rounds(export)[0] == "0"


def test_a_new_seed_with_its_own_commitment_does_not_explain_the_old_rolls():
    export = exported("snowball")
    export["rounds"][1].update(seed="ab" * 32, commitment=commitment("ab" * 32))
    assert faulty_rounds(export)[0] == "2"


def test_a_finished_match_cannot_keep_its_seed_back():
    export = exported("zlar") | {"match_seed": None}
    for phase in export["rounds"]:
        phase.pop("secret_rolls", None)
    assert [(fault.phase, fault.code) for fault in verify(export).faults] == [("3", "no_match_seed")]


def test_an_open_round_must_agree_with_its_own_rolls():
    export = eventful_snowball(rounds=1).export
    roll = export["open"][0]["rolls"][0]
    for face in (0, roll["sides"] + 1, roll["face"] % roll["sides"] + 1):
        roll["face"] = face
        assert set(faulty_rounds(export)) == {"2"}


def test_faults_in_two_rounds_are_both_reported():
    export = exported("zlar")
    export["rounds"][0]["state"]["score"]["a"] += 10
    export["rounds"][-1]["rolls"][0]["face"] += 1
    assert faulty_rounds(export) == ["0", "3"]


def test_a_fault_in_an_interlude_is_not_lost_among_its_echoes():
    export = exported("zlar")
    ruling = next(act for act in export["rounds"][3]["history"] if act["type"] == "ruled")
    ruling["body"]["team"] = "b"
    assert set(faulty_rounds(export)) >= {"2", "2-penalty-1"}


def test_the_order_of_fields_and_the_case_of_hex_digits_do_not_matter():
    def reversed_fields(data):
        if isinstance(data, dict):
            return {name: reversed_fields(data[name]) for name in reversed(data)}
        return [reversed_fields(one) for one in data] if isinstance(data, list) else data

    export = reversed_fields(exported("zlar"))
    export["rounds"][0]["commitment"] = export["rounds"][0]["commitment"].upper()
    assert not faulty_rounds(export)
