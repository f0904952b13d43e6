"""Keeps the tests away from a real AWS account."""

import os

REGION = "us-east-1"


def isolate() -> None:
    """Put the user's AWS profile, credentials and endpoints out of this process's reach, and moto's."""
    for name in list(os.environ):
        if name.startswith(("AWS_", "MOTO_")) or name in ("TEST_SERVER_MODE", "INITIAL_NO_AUTH_ACTION_COUNT"):
            del os.environ[name]
    os.environ.update(
        AWS_ACCESS_KEY_ID="local",
        AWS_SECRET_ACCESS_KEY="local",
        AWS_DEFAULT_REGION=REGION,
        AWS_CONFIG_FILE=os.devnull,
        AWS_SHARED_CREDENTIALS_FILE=os.devnull,
        AWS_EC2_METADATA_DISABLED="true",
        SAM_CLI_TELEMETRY="0",
    )
