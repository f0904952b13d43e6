"""Lambda entry point of the api function."""

import gc

# The imports make many objects and no garbage, so looking for it would only slow a cold start.
gc.disable()

from roundkeeper.aws.gateway import handle  # noqa: E402
from roundkeeper.aws.wiring import lambda_handler  # noqa: E402

handler = lambda_handler(handle)
gc.freeze()
gc.set_threshold(100_000)
gc.enable()
