"""A server as the master's commands reach it: by a link, over HTTP."""

import json
import os
import re
import secrets
import time
from dataclasses import dataclass, field

import urllib3

from roundkeeper.cli.remote import Fault, fields_of, read_origin
from roundkeeper.cli.serve import TOKEN_VARIABLE
from roundkeeper.links import match_in
from roundkeeper.models import Json
from roundkeeper.refusal import Refused

LINK_VARIABLE = "ROUNDKEEPER_LINK"
PAUSES = (1, 3)
"""Seconds before each further try. All tries share an idempotency key, so they count once."""
TRY_AGAIN = (429, 502, 503, 504)
TIMEOUT = urllib3.Timeout(connect=10, read=35)
_LINK = re.compile(r"((?:\w+://)?[^/]*)(.*)")
_TOKEN = re.compile(r"/(?:c/\w+|new)/(\w+)")


class Failed(Refused):
    """The failure of a master's command. It never quotes a link, which holds a token."""

    section = "master"


@dataclass(frozen=True)
class Server:
    site: str
    token: str = field(repr=False)
    match: str | None

    @classmethod
    def at(cls, link: str | None) -> "Server":
        """The server that a link names, with the link's own token, or else the operator's."""
        if not link:
            raise Failed("no_link", variable=LINK_VARIABLE)
        origin, path = _LINK.findall(link.strip(" \t\r\n\ufeff<>\"'"))[0]
        try:
            site = read_origin(origin)
        except Fault as fault:
            raise Failed("plain_http" if fault.code == "plain_http" else "bad_link") from None
        own = _TOKEN.match(path)
        token = own[1].lower() if own else os.environ.get(TOKEN_VARIABLE, "").strip()
        if not re.fullmatch(r"[ -~]*", token):
            raise Failed("bad_link")
        return cls(site, token, match_in(path))

    @property
    def match_id(self) -> str:
        if self.match is None:
            raise Failed("no_match")
        return self.match

    def ask(self, method: str, path: str, body: Json | None = None) -> Json:
        """Call the API. Fields that are None are left out."""
        if method != "GET" and not self.token:
            raise Failed("no_token", variable=TOKEN_VARIABLE)
        headers = {"idempotency-key": secrets.token_hex(16), "content-type": "application/json"}
        headers |= {"authorization": f"Bearer {self.token}"} if self.token else {}
        given = {name: value for name, value in (body or {}).items() if value is not None}
        answer = self._fetch(method, path, headers, None if body is None else json.dumps(given))
        if not (fields := fields_of(answer)):
            raise Failed("stranger", site=self.site, status=200)
        return fields

    def about(self, method: str, path: str = "", body: Json | None = None) -> Json:
        """Call a route of the link's match, with refusals in English."""
        return self.ask(method, f"/api/matches/{self.match_id}{path}?lang=en", body)

    def page(self, name: str) -> str:
        return self._fetch("GET", f"/m/{self.match_id}/{name}", {}, None).decode(errors="replace")

    def _fetch(self, method: str, path: str, headers: dict[str, str], body: str | None) -> bytes:
        for pause in (*PAUSES, None):
            try:
                # A redirect is not followed: the token is for this site alone.
                answer = urllib3.request(
                    method,
                    self.site + path,
                    body=body,
                    headers=headers,
                    timeout=TIMEOUT,
                    retries=False,
                    redirect=False,
                )
            except urllib3.exceptions.HTTPError as error:
                failure = _failure(error, self.site)
                if failure.code != "no_answer":
                    raise failure from None
            else:
                if answer.status < 300:
                    return answer.data
                failure = self._refusal(answer.status, answer.data)
                if answer.status not in TRY_AGAIN:
                    break
            time.sleep(pause or 0)
        raise failure

    def _refusal(self, status: int, content: bytes) -> Failed:
        problem = fields_of(content)
        if {"detail", "code"} <= problem.keys():
            return Failed("refused", detail=problem["detail"], cause=problem["code"])
        return Failed("stranger", site=self.site, status=status)


def _failure(error: urllib3.exceptions.HTTPError, site: str) -> Failed:
    if isinstance(error, urllib3.exceptions.SSLError):
        return Failed("insecure", site=site)
    unreached = urllib3.exceptions.ConnectTimeoutError, urllib3.exceptions.LocationValueError
    return Failed("unreachable" if isinstance(error, unreached) else "no_answer", site=site)
