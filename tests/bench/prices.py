"""List prices in dollars, us-east-1, on demand and with no free tier; and what metered work costs at them."""

import math
from collections import Counter

MILLION = 1e6
GB = 1e9
LAMBDA_REQUEST = 0.20 / MILLION
LAMBDA_GB_SECOND = 0.0000166667
API_REQUEST = 1.00 / MILLION
READ_UNIT = 0.125 / MILLION
WRITE_UNIT = 0.625 / MILLION
TABLE_BYTE = (0.25 + 0.20) / GB
"""For a month, with point-in-time recovery."""
S3_WRITE = 5.00 / MILLION
S3_READ = 0.40 / MILLION
S3_BYTE = 0.023 / GB
SQS_REQUEST = 0.40 / MILLION
SCHEDULE = 1.00 / MILLION
"""The evening's, by Scheduler. The sweep is an EventBridge rule, which is free."""
EDGE_REQUEST = 1.20 / MILLION
"""HTTPS, in Europe."""
EDGE_FUNCTION = 0.10 / MILLION
EDGE_BYTE = 0.085 / GB
LOG_BYTE = (0.50 + 0.03) / GB
ALARM = 0.10
METRIC = 0.30

WHOLE_PROCESSOR_MB = 1769
"""With less memory, Lambda gives that share of a processor."""
WAIT = {"dynamodb": 0.008, "sqs": 0.015, "s3": 0.03}
"""Seconds for which a call is taken to keep its function waiting."""
WEBHOOK_WAIT = 0.5
LOG_BYTES = 800
"""For an invocation: Lambda's own three lines, and one of the function's."""
INDEX_WRITES = 2


def _of_call(call, item_size):
    """An item's size is taken from the JSON on the wire, which is larger."""
    if call.service == "sqs":
        # Lambda then receives and deletes each message.
        return {"SQS": SQS_REQUEST * (1 + 2 * len(call.parameters["Entries"]))}
    if call.service == "s3":
        return {"S3": S3_WRITE + call.size * S3_BYTE if call.operation == "PutObject" else S3_READ}
    if call.operation in ("GetItem", "Query"):
        return {"DynamoDB": math.ceil(call.size / 4096) * READ_UNIT}
    if call.operation == "PutItem":
        return {"DynamoDB": math.ceil(call.size / 1024) * WRITE_UNIT + call.size * TABLE_BYTE}
    return {"DynamoDB": (math.ceil(max(call.size, item_size) / 1024) + INDEX_WRITES) * WRITE_UNIT}


def of_invocations(invocations, template, courier_wait=WEBHOOK_WAIT):
    functions = template.resources("AWS::Serverless::Function").values()
    memory = {one["Handler"].partition(".")[0]: one["MemorySize"] for one in functions}
    bill, item_sizes = Counter(), {}
    for one in invocations:
        megabytes = memory[one.function]
        seconds = one.seconds * WHOLE_PROCESSOR_MB / megabytes + sum(WAIT[call.service] for call in one.calls)
        seconds += courier_wait if one.function == "courier" else 0
        bill["Lambda"] += LAMBDA_REQUEST + seconds * megabytes / 1024 * LAMBDA_GB_SECOND
        bill["API Gateway"] += API_REQUEST if one.function == "api" else 0
        bill["logs"] += LOG_BYTES * LOG_BYTE
        for call in one.calls:
            # An update is billed by the whole item, which is as large as when it was last read.
            key = str(call.parameters.get("Key"))
            if call.operation == "GetItem":
                item_sizes[key] = call.size
            bill.update(_of_call(call, item_sizes.get(key, 0)))
    return bill


def of_cold_starts(count, processor_seconds):
    """Whatever its memory, a function pays the same for a second of a whole processor."""
    return count * processor_seconds * WHOLE_PROCESSOR_MB / 1024 * LAMBDA_GB_SECOND


def of_requests(answers, from_bucket):
    """CloudFront is taken to cache none of them."""
    edge = sum(EDGE_REQUEST + len(answer.body) * EDGE_BYTE for answer in answers)
    return Counter({"CloudFront": edge + from_bucket * EDGE_FUNCTION, "S3": from_bucket * S3_READ})
