"""Routes, and finding the one that takes a request.

Each module that is named here has a list `ROUTES`. Modules are imported in order and only until a route is
found, so a post loads little.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import get_type_hints

from pydantic import BaseModel

from roundkeeper import limits
from roundkeeper.matches.tokens import Role
from roundkeeper.refusal import Refused
from roundkeeper.web.call import Call
from roundkeeper.web.http import Response
from roundkeeper.web.lanes import Lane

API = (
    "posts",
    "matches",
    "people",
    "channels",
    "hosts",
    "export",
    "openapi",
    "threads",
    "seasons",
    "following",
    "chatbot",
    "rulings",
)
PAGES = (
    "files",
    "player",
    "chatbot",
    "public",
    "season",
    "unpublished",
    "practice",
    "channels",
    "console",
    "setup",
    "operator",
    "signup",
    "leaving",
)
_PART = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Route:
    """A method and a path, with their handler and who may call it.

    The handler's docstring and return type describe it in OpenAPI. A path's `{match}` or `{season}` is loaded
    first. The token is the path's `{token}`, or else the bearer's.
    """

    method: str
    path: str
    handler: Callable[[Call], Response | BaseModel]
    who: tuple[Role, ...] = ("anyone",)
    body: type[BaseModel] | None = None
    status: int = 200
    replaces_link: bool = False
    """Whether a master can void their own link here, and so may repeat the request with the old one."""
    body_bytes: int = limits.BODY_BYTES
    shortcut: Callable[[Call], Response | None] | None = None
    """Is asked before anything is loaded or anyone is let in, so its answer may tell nothing."""
    lane: Lane | None = None
    """Left out: `RULINGS` for a write, and for a read the lane of private or of public pages."""

    def lane_for(self, *, has_bearer: bool) -> Lane:
        if self.lane:
            return self.lane
        if self.method != "GET":
            return Lane.RULINGS
        is_private = "anyone" not in self.who or (has_bearer and self.path.startswith("/api/matches/"))
        return Lane.PRIVATE_PAGES if is_private else Lane.PUBLIC_PAGES

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(_PART.sub(r"(?P<\1>[^/]{1,100})", self.path.replace(".", r"\.")) + "/?")

    @property
    def answer(self) -> type[BaseModel] | None:
        """The model of the handler's answer, or None if the handler makes a response of its own."""
        returned = get_type_hints(self.handler)["return"]
        return returned if issubclass(returned, BaseModel) else None

    @property
    def parts(self) -> list[str]:
        return _PART.findall(self.path)


def routes(*, api: bool) -> Iterator[Route]:
    for name in API if api else PAGES:
        yield from import_module(f"roundkeeper.web.{'api' if api else 'pages'}.{name}").ROUTES


def find(method: str, path: str) -> tuple[Route, dict[str, str]]:
    """The route for a request, and its path's parameters.

    Only the first path that fits counts: a later, more general one does not take what it refuses.
    """
    first, allowed = None, []
    for route in routes(api=path.startswith("/api/")):
        if first in (None, route.path) and (found := route.pattern.fullmatch(path)):
            if route.method == ("GET" if method == "HEAD" else method):
                return route, found.groupdict()
            first = route.path
            allowed.append(route.method)
    raise Refused("method_not_allowed", allow=", ".join(allowed)) if allowed else Refused("not_found")
