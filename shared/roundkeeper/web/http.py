"""Requests and answers, the same on either host."""

import gzip
import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Any
from urllib.parse import parse_qsl

from roundkeeper import limits, strict_json
from roundkeeper.models import Json
from roundkeeper.refusal import Refused

FORM_FIELDS = 1000
SHOWN_BACK = 600_000
"""Characters of a form that is too large. Escaped, they still fit a Lambda response."""
GZIP_FROM = 1000
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?![.0]*[1-9]))", re.IGNORECASE)
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": POLICY,
    "referrer-policy": "no-referrer",
    "strict-transport-security": "max-age=31536000",
    "x-content-type-options": "nosniff",
}
JSON = "application/json; charset=utf-8"
HTML = "text/html; charset=utf-8"


def _without_nulls(fields: Json) -> Json:
    def cleaned(value: Any) -> Any:
        if isinstance(value, list):
            return [cleaned(one) for one in value]
        return _without_nulls(value) if isinstance(value, dict) else value

    return {name: cleaned(value) for name, value in fields.items() if value is not None}


def is_prose(name: str, value: str) -> bool:
    """Whether a form's field holds words that a person would be sorry to lose, and that may be shown back."""
    if name == "password":
        return False
    return bool(value.strip()) and (name.endswith(("text", "note", "typed")) or len(value.split()) > 2)


@dataclass
class Request:
    method: str
    path: str
    """Still percent-encoded."""
    query: dict[str, str]
    headers: dict[str, str]
    """With lower-case names."""
    body: bytes
    stamped: float
    """When the whole of it had arrived, by the real clock."""
    most_bytes: int = limits.BODY_BYTES
    """Its route's limit on the body."""

    @property
    def bearer(self) -> str:
        scheme, _, token = self.headers.get("authorization", "").strip().partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""

    @property
    def wants_json(self) -> bool:
        return self.headers.get("accept", "").startswith("application/json")

    def cookie(self, name: str) -> str:
        pairs = (pair.strip().partition("=") for pair in self.headers.get("cookie", "").split(";"))
        return next((value for one, _, value in pairs if one == name), "")

    def check_size(self) -> None:
        if len(self.body) > self.most_bytes:
            raise Refused("too_large", limit=self.most_bytes)

    @cached_property
    def json(self) -> Json:
        """The body's fields. An empty body has none, and a field that is null counts as left out."""
        self.check_size()
        data = strict_json.loads(self.body) if self.body.strip() else {}
        if not isinstance(data, dict):
            raise Refused("bad_json", "object")
        return _without_nulls(data)

    def is_null(self, *path: str) -> bool:
        """Whether the body has null at this path, for the rare field whose null is a value of its own."""
        value: object = strict_json.loads(self.body) if self.body.strip() else {}
        for name in path:
            value = value.get(name, "") if isinstance(value, dict) else ""
        return value is None

    @cached_property
    def _pairs(self) -> list[tuple[str, str]]:
        try:
            return parse_qsl(self.body.decode(), True, errors="strict", max_num_fields=FORM_FIELDS)
        except UnicodeDecodeError:
            raise Refused("bad_encoding") from None
        except ValueError:
            raise Refused("invalid_request", "fields_count") from None

    @cached_property
    def form(self) -> dict[str, str]:
        self.check_size()
        if self.headers.get("content-type", "").lower().startswith(("multipart/", "application/json")):
            raise Refused("invalid_request", "form_type")
        fields: dict[str, str] = {}
        for name, value in self._pairs:
            if fields.setdefault(name, value) != value:
                raise Refused("invalid_request", "twice", field=name[:60])
        return fields

    def number(self, name: str) -> int:
        """A count in the query; 0 if it is left out."""
        typed = self.query.get(name, "0").strip()
        if not (typed.isdecimal() and len(typed) < 9):
            raise Refused("invalid_request", "number", typed=typed[:40])
        return int(typed)

    def check_fields(self, known: str) -> None:
        """Refuse a form with a field that the regular expression `known` does not match.

        A misspelt field would else count as one that was left empty.
        """
        for name in self.form:
            if not re.fullmatch(f"key|{known}", name):
                problem = {"field": name[:60], "problem": "extra_forbidden"}
                raise Refused("invalid_request", "fields", problems=[problem])

    def typed(self) -> list[str]:
        """What a person wrote in a form that is refused, so that it can be shown back."""
        try:
            prose = [value for name, value in self._pairs if is_prose(name, value)]
        except Refused:
            return []
        starts = accumulate(map(len, prose), initial=0)
        return [text[: SHOWN_BACK - at] for text, at in zip(prose, starts, strict=False) if at < SHOWN_BACK]


@dataclass
class Response:
    status: int = 200
    body: str | bytes = b""
    content_type: str = HTML
    headers: dict[str, str] = field(default_factory=dict)

    def set_cookie(self, name: str, value: str, path: str) -> None:
        """Set the answer's one cookie. It lasts a day, and no script can read it."""
        self.headers["set-cookie"] = f"{name}={value}; Path={path}; Max-Age=86400; HttpOnly; SameSite=Lax"

    def encoded(self, request: Request) -> tuple[dict[str, str], bytes]:
        """The headers and the body to send. CloudFront compresses only what it may cache, so we do."""
        body = self.body.encode() if isinstance(self.body, str) else self.body
        headers = HEADERS | ({"content-type": self.content_type} if body else {}) | self.headers
        if not request.path.startswith(("/m/", "/static/", "/rules/")) and request.path != "/":
            headers["x-robots-tag"] = "noindex"
        if len(body) >= GZIP_FROM and _TAKES_GZIP.search(request.headers.get("accept-encoding", "")):
            body = gzip.compress(body, compresslevel=6)
            headers |= {"content-encoding": "gzip", "vary": "Accept-Encoding"}
        return headers, body


def json_answer(data: Any, status: int = 200, content_type: str = JSON) -> Response:
    return Response(status, json.dumps(data, ensure_ascii=False), content_type)


def redirect(path: str) -> Response:
    return Response(303, headers={"location": path})
