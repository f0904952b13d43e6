"""Sees every write that lands, and all that outsiders are shown."""

import json
import zlib
from collections import defaultdict
from dataclasses import dataclass, field

from roundkeeper.games import registry
from roundkeeper.matches.model import Match


@dataclass
class Post:
    """As its author knows it. Its words are unique."""

    match: str
    phase: str
    nick: str
    words: str
    sent: float
    outcome: str = "unknown"


@dataclass
class Witness:
    breaches: list = field(default_factory=list)
    """Each is the number of a promise, and what broke it."""
    latest: dict = field(default_factory=dict)
    posts: dict = field(default_factory=dict)
    """By their words."""
    lasting_secrets: list = field(default_factory=list)
    pages: dict = field(default_factory=dict)
    """The newest version and text of each."""
    results: dict = field(default_factory=lambda: defaultdict(set))
    commitments: dict = field(default_factory=dict)
    kinds: set = field(default_factory=set)
    """The jobs that ran under faults, and the credentials that changed a match."""

    def hold(self, promise, holds, breach):
        if not holds:
            self.breaches.append((promise, breach))

    def landed(self, call):
        if call.saves_match:
            self._saved(Match.model_validate_json(zlib.decompress(call.changes["body"])))
        elif call.published:
            key, (version, content) = call.page, call.published
            page = version, content.decode(errors="replace")
            newest = self.pages[key] = max(page, self.pages.get(key, page))
            self.hold(3, version == newest[0] or page[1] == newest[1], f"an older {key} replaced a newer one")
            self.shown(key, page[1])

    def _saved(self, match):
        before, entry = self.latest.get(match.id), match.last
        self.latest[match.id] = match
        self.kinds.add(entry.via)
        if entry.opened:
            self.commitments.setdefault((match.id, entry.opened.phase), entry.opened.commitment)
        if entry.closed:
            results = self.results[match.id, entry.phase]
            results.add(json.dumps([entry.closed.state, entry.opened and entry.opened.commitment]))
            self.hold(
                2, entry.phase in before.unresolved and len(results) == 1, f"{entry.phase} closed twice"
            )
        if post := self.posts.get(entry.text.rpartition(" ")[2]):
            in_time = before.paused or post.sent < before.phase.deadline
            self.hold(1, in_time and before.current == post.phase, f"{post} was taken late")

    def shown(self, where, text):
        """To someone who is in no team."""
        for secret in self._secrets():
            self.hold(5, secret not in text, f"{where} shows the secret {secret}")

    def _secrets(self):
        yield from self.lasting_secrets
        for match in self.latest.values():
            yield from (phase.seed for phase in (match.phase, match.held) if phase)
            yield match.salt
            if match.phase:
                yield match.match_seed
        for post in self.posts.values():
            match = self.latest[post.match]
            if post.phase in match.unresolved and registry.game(match.setup.game).secret_moves:
                yield post.words
