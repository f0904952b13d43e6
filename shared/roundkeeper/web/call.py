"""One request on its way through a handler: who asks, about which match, and in which language."""

import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from pydantic import BaseModel

from roundkeeper import changes
from roundkeeper.changes import Done
from roundkeeper.games import registry
from roundkeeper.idempotency import Attempt, Repeats
from roundkeeper.links import private_path
from roundkeeper.matches import tokens
from roundkeeper.matches.model import Match
from roundkeeper.matches.tokens import ANYONE, Caller
from roundkeeper.matches.turn import Command
from roundkeeper.models import parse
from roundkeeper.services import Services
from roundkeeper.store.matches import Stored
from roundkeeper.web.http import Request
from roundkeeper.words import LANGUAGES, Language, Words

if TYPE_CHECKING:
    from roundkeeper.reports.phase_view import LogView
    from roundkeeper.seasons.model import Season

M = TypeVar("M", bound=BaseModel)
P = ParamSpec("P")
T = TypeVar("T")


@dataclass
class Call:
    request: Request
    services: Services
    arrival: float
    params: dict[str, str] = field(default_factory=dict)
    """The named parts of the path."""
    caller: Caller = ANYONE
    stored: Stored | None = None
    """Loaded before the handler runs, if the path names a match."""
    loaded_season: "Season | None" = None
    """The same for a season."""
    game: str | None = None
    usual_language: Language = "ru"
    """Both are the match's, or for a match that is being created are set by the handler."""
    answer_headers: dict[str, str] = field(default_factory=dict)
    """For a handler that returns a model."""

    @property
    def match(self) -> Match:
        assert self.stored and self.stored.match
        return self.stored.match

    @property
    def season(self) -> "Season":
        assert self.loaded_season
        return self.loaded_season

    @property
    def is_api(self) -> bool:
        return self.request.path.startswith("/api/")

    @property
    def asked_language(self) -> Language | None:
        asked = self.params.get("language") or self.request.query.get("lang", "").lower()
        return next((one for one in LANGUAGES if one == asked), None)

    @property
    def words(self) -> Words:
        folder = registry.folder(self.game) if self.game in registry.names() and self.game else None
        return Words(self.asked_language or self.usual_language, folder)

    def keeping_language(self, path: str, query: str = "") -> str:
        """The address of one of our pages, in the language that the reader chose."""
        pairs = filter(None, (self.asked_language and f"lang={self.asked_language}", query))
        return "?".join(filter(None, (path, "&".join(pairs))))

    def body(self, model: type[M]) -> M:
        return parse(model, self.request.json)

    @cached_property
    def attempt(self) -> Attempt:
        """The request as an `Attempt`.

        A program's key is its Idempotency-Key, and a form's its field `key`.
        """
        request = self.request
        content = request.json if self.is_api else request.form
        asked = tokens.digest(request.method, request.path, json.dumps(content, sort_keys=True), size=6)
        if not self.is_api:
            return self.form_attempt(content.get("key") or secrets.token_hex(16), asked)
        given = request.headers.get("idempotency-key", "").strip()
        key, repeats = given or secrets.token_hex(16), Repeats.LOGGED if given else Repeats.RECENT
        return Attempt(self.caller, self.arrival, key, asked, repeats, self.params.get("round"))

    def form_attempt(self, key: str, asked: str) -> Attempt:
        return Attempt(
            self.caller, self.arrival, key + asked, asked, Repeats.LATEST, self.params.get("round")
        )

    def run(
        self,
        use_case: Callable[Concatenate[Services, Stored, Attempt, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Call a use case on the path's match, for whoever is asking."""
        assert self.stored
        return use_case(self.services, self.stored, self.attempt, *args, **kwargs)

    def change(self, command: Command) -> Done:
        return self.run(changes.change, command)

    def log_view(self, viewer: Caller | None = None) -> "LogView":
        """The match as the caller, or another viewer, may read it. Imported late: a post needs none of it."""
        from roundkeeper.usecases.reading import log_view

        read = log_view(self.services, self.match, viewer or self.caller, self.asked_language)
        if self.match.setup.practice and "token" in self.params:
            read.wording.practice_link = private_path(self.match, "player", self.caller.token)
        return read
