"""The referee's and the courier's functions: a batch of hints from a queue."""

from concurrent.futures import ThreadPoolExecutor

from aws_lambda_powertools.utilities.batch import BatchProcessor, EventType, process_partial_response
from aws_lambda_powertools.utilities.data_classes import SQSEvent

from roundkeeper import jobs
from roundkeeper.logs import count, log_failure
from roundkeeper.models import Json
from roundkeeper.services import Services
from roundkeeper.store.ports import Hint


def serve_batch(event: Json, services: Services) -> Json:
    """Serve a batch of SQS messages, and answer with those that failed, which SQS then sends again.

    Equal hints are served once, and the others side by side, so that a slow one holds up none.
    """
    bodies = dict.fromkeys(record.body for record in SQSEvent(event).records)
    with ThreadPoolExecutor(len(bodies)) as pool:
        runs = {body: pool.submit(_serve, services, body) for body in bodies}
    processor = BatchProcessor(EventType.SQS, raise_on_entire_batch_failure=False)
    return dict(process_partial_response(event, lambda record: runs[record.body].result(), processor))


def _serve(services: Services, body: str) -> None:
    hint = None
    try:
        jobs.serve(services, hint := Hint.read(body))
    except Exception as error:
        log_failure("a hint was not served", error, **(hint.log_keys if hint else {}))
        if not (hint and (job := jobs.job_of(hint)) and job.reaches_out):
            count(Failures=1)
        raise
