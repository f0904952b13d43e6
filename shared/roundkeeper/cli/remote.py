"""A running stack, as `doctor` reaches it over HTTP."""

import json
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import urllib3

from roundkeeper.models import Json
from roundkeeper.refusal import Refused

TIMEOUT = 35
"""Longer than the HTTP API's own."""


class Fault(Refused):
    """What is wrong with the stack, or with what `doctor` was given. Its words are in doctor.toml."""

    section = "doctor"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def read_origin(typed: str) -> str:
    """The scheme and host of a typed address.

    It must be HTTPS unless it is this machine: a token goes there.
    """
    text = typed.strip()
    try:
        url = urlsplit(text if "://" in text else f"//{text}")
        is_local, _ = is_loopback(url.hostname or ""), url.port
        # As a header carries it, also for a name in Cyrillic.
        name = ":".join(part.encode("idna").decode() for part in url.netloc.lower().split(":"))
    except ValueError:
        raise Fault("address") from None
    scheme = url.scheme or ("http" if is_local else "https")
    if not url.hostname or url.username or url.path.strip("/") or scheme not in ("http", "https"):
        raise Fault("address")
    if scheme == "http" and not is_local:
        raise Fault("plain_http")
    return f"{scheme}://{name}"


class Remote:
    """Sends requests to its own origin only, whatever host a link or a redirect names."""

    def __init__(self, origin: str) -> None:
        self.origin = origin
        self._pool = urllib3.PoolManager(timeout=TIMEOUT, retries=False)

    def send(
        self, method: str, link: str, token: str = "", body: Json | None = None
    ) -> urllib3.BaseHTTPResponse:
        target = urlsplit(link)._replace(scheme="", netloc="").geturl()
        headers = {"accept-encoding": "gzip"} | ({"authorization": f"Bearer {token}"} if token else {})
        try:
            return self._pool.request(method, self.origin + target, json=body, headers=headers)
        except urllib3.exceptions.HTTPError as error:
            cause = getattr(error.__cause__, "strerror", None) or error.__cause__ or error
            raise Fault("unreachable", url=self.origin, cause=cause) from None

    def expect(
        self, method: str, link: str, token: str = "", body: Json | None = None
    ) -> urllib3.BaseHTTPResponse:
        """Send a request and give its 2xx answer, following one 303 at most. Any other raises `Fault`."""
        answer = self.send(method, link, token, body)
        if answer.status == 303:
            answer = self.send("GET", answer.headers.get("location", ""))
        if not 200 <= answer.status < 300:
            problem = fields_of(answer.data)
            detail = problem.get("detail") or problem.get("message") or answer.reason
            raise Fault("crashed" if answer.status >= 500 else "refused", status=answer.status, detail=detail)
        return answer

    def data(self, method: str, link: str, token: str = "", body: Json | None = None) -> Json:
        if not (found := fields_of(self.expect(method, link, token, body).data)):
            raise Fault("foreign")
        return found


def fields_of(content: bytes) -> Json:
    """The fields of a JSON object, or none if the content is anything else."""
    try:
        data: Any = json.loads(content)
    except ValueError:
        return {}
    return data if isinstance(data, dict) else {}
