"""What the referee owes a followed forum: reports and announcements, and answers to players' posts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from roundkeeper.following.record import Following, Topic
from roundkeeper.games import registry
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import Match, round_of
from roundkeeper.matches.visibility import match_sight
from roundkeeper.reports import bbcode
from roundkeeper.reports.markup import without_brackets
from roundkeeper.reports.parts import in_parts
from roundkeeper.reports.phase_view import LogView
from roundkeeper.reports.summary import Summary
from roundkeeper.reports.wording import Wording
from roundkeeper.threads import authors
from roundkeeper.threads.rows import Row

ANSWERS_PER_POST = 20
_MARK = re.compile(r"\brk-([0-9a-f]{8})\b")


@dataclass(frozen=True)
class Letter:
    topic: int
    """Its place among the followed topics."""
    body: str
    covers: list[str]
    """The keys of all that it tells or answers."""

    @property
    def mark(self) -> str:
        """The code at the end of the post, by which the referee knows it on the forum."""
        return self.covers[0]

    @property
    def text(self) -> str:
        return f"{self.body.rstrip()}\n\n[size=60]rk-{self.mark}[/size]"


def mark_in(text: str) -> str | None:
    """The referee's mark in a post: the last one, since a report may hold a player's words."""
    return next(reversed(_MARK.findall(text)), None)


def _key(match: Match, *parts: object) -> str:
    return match.opaque("letter", *parts, length=8)


def _is_sent(following: Following, key: str) -> bool:
    """Whether a letter was sent, by the outbox or by its mark on the forum, which outlasts a restore."""
    return key in following.outbox.done or key in following.outbox.marks


def news(log_view: LogView, following: Following, published: int) -> list[Letter]:
    """The public posts for the entries up to the version `published`, oldest first."""
    match, outbox = log_view.wording.match, following.outbox
    topic = next((place for place, one in enumerate(following.topics) if one.team is None), None)
    if topic is None or published <= outbox.told:
        return []
    phases = [phase for phase in (*match.resolved, *match.unresolved) if round_of(phase) >= outbox.told_round]
    entries = [
        entry for phase in phases for entry in log_view.shown(phase) if outbox.told < entry.seq <= published
    ]
    letters = [
        Letter(topic, part, [_key(match, entry.seq, place)])
        for entry in sorted(entries, key=lambda entry: entry.seq)
        for place, part in enumerate(part for post in _posts(log_view, entry) for part in in_parts(post))
    ]
    return [letter for letter in letters if not _is_sent(following, letter.mark)]


def _posts(log_view: LogView, entry: Entry) -> Iterator[str]:
    match = log_view.wording.match
    if entry.closed:
        if not (match.abandoned and entry.step is None):
            yield bbcode.report(log_view.phase_view(entry.phase).shortened())
        if entry.closed.last and not match.abandoned:
            yield bbcode.summary(Summary(log_view.wording, log_view.shown()))
    elif entry.kind is Kind.STARTED:
        if (sight := match_sight(match)) and entry.phase == match.current and not match.over:
            yield bbcode.opening(log_view.phase_view(entry.phase), sight)
    elif entry.audience == "all" and entry.kind not in (Kind.POST, Kind.ROUND_ENDED):
        yield from filter(None, [bbcode.announcement(log_view.phase_view(entry.phase), entry)])


def answers(wording: Wording, following: Following, rows: Sequence[Row], now: float) -> list[Letter]:
    """For each topic one post, which answers the doubts, refusals and offences that arose there."""
    letters = []
    for place, topic in enumerate(following.topics):
        lines = {
            key: f"[b]{without_brackets(row.player)}[/b], {without_brackets(words)}"
            for row in rows
            if row.topic == topic.address.url and row.player and not row.is_vanished
            for key, words in _answer(wording, topic, row, now)
            if not _is_sent(following, key)
        }
        if keys := list(lines)[:ANSWERS_PER_POST]:
            letters.append(Letter(place, "\n\n".join(lines[key] for key in keys), keys))
    return letters


def _answer(wording: Wording, topic: Topic, row: Row, now: float) -> Iterator[tuple[str, str]]:
    """What to answer to a row's refusal, doubt or offence, as (key, text).

    Where moves are secret, the reason is told only in a topic that is known to be closed. A post that may be
    someone else's is for the master to settle, and gets no answer.
    """
    match, w = wording.match, wording.w
    is_secret = registry.game(match.setup.game).secret_moves and not (topic.team and topic.is_public is False)
    advice = "" if match.dice_wait(now) else w("following.write_again")

    def told(kind: str, *details: str) -> str:
        return " ".join(filter(None, (w(f"following.answer_{kind}"), *(() if is_secret else details))))

    if any(code in authors.DOUBTS for code in row.codes):
        return
    if row.state == "waiting" and row.is_refused:
        yield _key(match, "refusal", row.key, row.version), f"{told('refusal', row.why)} {advice}".strip()
    elif row.state == "waiting" and row.verdict == "doubtful":
        guess = w("following.guess", move=wording.face.describe(row.move, w)) if row.move else ""
        yield (
            _key(match, "doubt", match.current, row.seat),
            f"{told('doubt', row.why, guess)} {advice}".strip(),
        )
    elif row.state == "entered" and row.offences:
        yield (
            _key(match, "offence", row.key, len(row.offences)),
            told("offence", *wording.lines(row.offences)),
        )
