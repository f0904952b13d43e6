"""The check that the product has written nothing that its own tables of kinds do not describe."""

from contextlib import suppress

from roundkeeper.families import family_of
from roundkeeper.matches.log import Entry
from roundkeeper.matches.payloads import PAYLOADS, Payload
from roundkeeper.store.packing import NewerFormat, unpack_model
from roundkeeper.store.ports import Damaged


def assert_all_is_of_a_known_kind(table):
    for record in table.scan():
        family = family_of(record)
        assert family, f"add a family for {record['pk']} {record['sk']} to families.py"
        if family.name == "log entry":
            with suppress(Damaged, NewerFormat):
                _check_payload(unpack_model(Entry, record))


def _check_payload(entry):
    payload = PAYLOADS.get(entry.kind, Payload)
    unknown = entry.data.keys() - payload.model_fields.keys()
    assert not unknown, f"add {unknown} to the payload of {entry.kind} in matches/payloads.py"
    payload.model_validate(entry.data, strict=True)
