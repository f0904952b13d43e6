"""The server's own refusals."""

from http import HTTPStatus

from roundkeeper.refusal import Refused
from roundkeeper.web.http import Response
from roundkeeper.web.problems import problem_answer
from roundkeeper.words import Words


class ServerRefused(Refused):
    """A refusal by the server itself. Its words are in local.toml."""

    section = "local"


def problem(status: HTTPStatus, code: str, why: str) -> Response:
    """A refusal in the api's shape, for a request that never reaches the api."""
    return problem_answer(Refused(code), status, Words()(f"local.{why}"))
