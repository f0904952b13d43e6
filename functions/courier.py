"""Lambda entry point of the courier function, which serves every job of the courier's queue."""

from roundkeeper.aws.batch import serve_batch
from roundkeeper.aws.wiring import lambda_handler

handler = lambda_handler(serve_batch)
