"""The site's files under /m/, which on AWS come from the bucket."""

import gzip
import re
from contextlib import suppress
from email.utils import formatdate
from http import HTTPStatus
from io import BytesIO

from roundkeeper.server.site import Published, SqliteSite
from roundkeeper.store.ports import CACHE_CONTROL, Damaged, Page, StoreError
from roundkeeper.web.http import Request, Response

_FOLDER = re.compile(r"/m/[A-Za-z0-9_-]+")
_FILE = re.compile(r"/m/([^/]+)/(.+)")


def with_index(request: Request) -> Response | None:
    """Point a request for a folder at its index.html, or give the redirect that adds its last slash."""
    if _FOLDER.fullmatch(request.path):
        return Response(HTTPStatus.FOUND, headers={"location": f"{request.path}/"})
    if request.path.endswith("/"):
        request.path += "index.html"
    return None


def find(site: SqliteSite, request: Request) -> tuple[str, str, Published] | None:
    """The published page that a request asks for, as (match, name, page).

    None if there is none, or if it cannot be read: the api can then make it anew.
    """
    if (named := _FILE.fullmatch(request.path)) and request.method in ("GET", "HEAD"):
        with suppress(Damaged, StoreError):
            if published := site.read(named[1], named[2]):
                return named[1], named[2], published
    return None


def answer(request: Request, name: str, published: Published) -> Response:
    etag = f'"{published.etag}"'
    headers = {"cache-control": CACHE_CONTROL, "etag": etag}
    known = request.headers.get("if-none-match", "")
    if etag in known or known == "*":
        return Response(HTTPStatus.NOT_MODIFIED, headers=headers)
    with gzip.GzipFile(fileobj=BytesIO(published.gzipped)) as file:
        page = Page(name, file.read())
        headers["last-modified"] = formatdate(file.mtime, usegmt=True)
    return Response(HTTPStatus.OK, page.content, page.content_type, headers)
