"""What docs/ gives to those who write a receiver."""

import os
import runpy
import subprocess
import sys

from jsonschema import Draft202012Validator

from tests.support.matches import Played, ok
from tests.support.stack import fetch
from tests.webhooks.schemas import DOCS, SCHEMAS


def test_the_schemas_are_valid_and_are_what_their_script_writes():
    build = runpy.run_path(DOCS / "schemas" / "build.py")
    assert {name: build["schema"](name) for name in build["TYPES"]} == SCHEMAS
    for schema in SCHEMAS.values():
        Draft202012Validator.check_schema(schema)


def test_the_manual_links_every_schema():
    manual = "".join((DOCS / page).read_text(encoding="utf-8") for page in ("webhooks.md", "seasons.md"))
    assert [name for name in SCHEMAS if f"(schemas/{name}.json)" not in manual] == []


def test_the_example_receiver_handles_each_event_once_and_refuses_what_is_not_signed(stack, receiver):
    match = Played(stack, webhooks=[{"url": receiver.url}])
    [channel] = match.created["webhooks"]
    command = [sys.executable, DOCS / "examples" / "receiver.py", "0"]
    environment = os.environ | {"WEBHOOK_SECRET": channel["secret"]}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as example:
        try:
            url = example.stdout.readline().split()[-1]
            # The example needs its secret before it has a port, so the real calls are passed on to it.
            match.play_round()
            ok(match.rule(f"webhooks/{channel['id']}/deliveries/{receiver.calls[0].id}/resend"))
            ok(match.rule("abandon"))
            stack.drain()
            answers = [fetch("POST", url, body=call.body, headers=call.headers) for call in receiver.calls]
            last = receiver.calls[-1]
            answers += [fetch("POST", url, body=last.body.replace(b"2", b"3"), headers=last.headers)]
            answers += [fetch("POST", url, body=last.body)]
        finally:
            example.kill()
        printed = [line.split()[:3] for line in example.stdout]
    assert [answer.status for answer in answers] == [204, 204, 204, 400, 400]
    assert printed == [["round.resolved", match.id, "1"], ["match.finished", match.id, "2"]]
