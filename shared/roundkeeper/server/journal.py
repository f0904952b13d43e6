"""Where the log goes while a folder is served."""

import logging
import os
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from roundkeeper.logs import logger

FILE_BYTES = 10_000_000


def journal(path: Path) -> None:
    """Send the log to a file. In the terminal it would bury the links, and an unread pipe would fill up."""
    os.environ["POWERTOOLS_METRICS_DISABLED"] = "true"
    with suppress(OSError):
        path.touch(0o600)  # It also marks the folder as one that has been served.
    logging.raiseExceptions = False  # A line for which the disk has no room is dropped without a word.
    file = RotatingFileHandler(path, maxBytes=FILE_BYTES, backupCount=1, encoding="utf-8", delay=True)
    file.setFormatter(logger.registered_formatter)
    logging.getLogger(logger.name).handlers = [file]
