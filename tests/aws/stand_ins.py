"""Handlers that take the place of the real ones, to test the stack around them."""

import json


def stand_in(stack, name, handle):
    """`handle(event)` answers for the function. Returns the list in which its events gather."""
    events = []

    def handler(event, context):
        events.append(event)
        return handle(event)

    stack.functions[name].load = lambda: handler
    return events


def plain_api(stack, **result):
    return stand_in(stack, "api", lambda event: {"statusCode": 200, "body": "from the api", **result})


def matches_in(event):
    return [json.loads(record["body"])["pk"] for record in event["Records"]]
