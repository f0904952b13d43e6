"""A finished match: its result, its course, the moments that decided it, its awards and its figures."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from roundkeeper.games.protocol import TEAMS
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.payloads import Replaced
from roundkeeper.models import Json
from roundkeeper.reports.phase_view import PhaseView
from roundkeeper.reports.wording import Wording

if TYPE_CHECKING:
    from roundkeeper.reports.moments import Deed

LEFT, RIGHT, TOP, BOTTOM = 30, 296, 14, 150
"""The chart's plot, within a picture of 320 by 175."""
TICKS = 8
SUMMARY_IMAGE = "summary.png"
AWARDS, AWARDS_EACH = 5, 2
Figures = dict[str, dict[str, int]]


@dataclass(frozen=True)
class Chart:
    lines: dict[str, str]
    """The points of each team's polyline."""
    across: list[tuple[int, str]]
    up: list[tuple[int, int]]
    """Places on the two axes, with their labels."""
    ends: list[tuple[str, int, int]]
    """Each team, with the height and the value at which its line ends."""
    marks: list[tuple[int, int]]
    """Where the deciding moments are."""


class Told(NamedTuple):
    """A moment of the match, in a sentence."""

    phase: str
    team: str
    sentence: str


class Honour(NamedTuple):
    """An award, in words. `team` is empty for a player who has left, or for two of different teams."""

    title: str
    nicks: str
    reason: str
    team: str


def _totals(wording: Wording, shown: Sequence[Entry], count: Callable[[Sequence[Json]], Figures]) -> Figures:
    """Each player's totals under their latest nick, added up across their changes of nick."""
    totals: Figures = {}
    events: list[Json] = []

    def add_up() -> None:
        for nick, own in count(events).items():
            earlier = totals.get(nick, {})
            totals[nick] = earlier | {name: earlier.get(name, 0) + n for name, n in own.items()}
        events.clear()

    for entry in shown:
        events += entry.events
        if entry.kind is Kind.RENAMED and (new := entry.nick):
            add_up()
            names = {Replaced.of(entry).out: new, new: wording.w("people.former", nick=new)}
            totals = {names.get(nick, nick): own for nick, own in totals.items()}
    add_up()
    return totals


class Summary:
    """What the summary of a finished match shows. `shown` is the whole log, as the public sees it."""

    def __init__(self, wording: Wording, shown: Sequence[Entry]) -> None:
        self.wording = wording
        self._shown = shown
        face = wording.face
        closings = [(entry.phase, entry.closed) for entry in shown if entry.closed]
        events = [event for entry in shown for event in entry.events]
        self.last = wording.sight(closings[-1][1].state, closings[-1][1].extras)
        self.start = face.measure(closings[0][1].before["state"])
        self.course = [(phase, face.measure(closed.state)) for phase, closed in closings]
        blank: Figures = {nick: {} for nick in self.last.players}
        self.figures = blank | _totals(wording, shown, face.figures)
        self.columns = list(dict.fromkeys(name for own in self.figures.values() for name in own))
        if not self.columns:
            self.figures = {}
        forfeit = next((entry for entry in shown if entry.kind is Kind.FORFEITED), None)
        if forfeit or not self.last.state["result"]:
            self.ending = wording.ruling(forfeit) if forfeit else ""
        else:
            self.ending = wording.w(f"ending.{face.ending(self.last.state, events)}")

    @property
    def winner(self) -> str | None:
        result = self.last.state["result"]
        return result if result in TEAMS else None

    @property
    def headings(self) -> dict[str, str]:
        """The figures in which anyone has more than 0, each with its heading."""
        w = self.wording.w
        used = (name for name in self.columns if any(own.get(name) for own in self.figures.values()))
        return {name: w(f"figure.{name}") for name in used}

    def team_of(self, nick: str) -> str:
        """The player's team, or "" for one who has left."""
        return str(self.last.players.get(nick, {}).get("team", ""))

    @cached_property
    def _phases(self) -> dict[str, PhaseView]:
        entries: dict[str, list[Entry]] = defaultdict(list)
        for entry in self._shown:
            entries[entry.phase].append(entry)
        return {phase: PhaseView(self.wording, phase, entries[phase]) for phase, _ in self.course}

    @cached_property
    def _told(self) -> tuple[list[Told], Told | None]:
        # Imported late, like all of the commentary.
        from roundkeeper.reports import moments

        leads = {phase: (a - b) * (-1 if self.winner == "b" else 1) for phase, (a, b) in self.course}
        deeds = [
            moments.Deed(phase, one)
            for phase, view in self._phases.items()
            for one in (view.lead.commentary.highlights if view.lead else ())
            if one.team
        ]
        loser = next((team for team in TEAMS if self.winner not in (None, team)), "")
        deciding = moments.deciding(deeds, self.winner, leads) if self.last.state["result"] else []
        best = moments.best_of(deeds, loser)
        told = self._in_words([*deciding, *filter(None, [best])])
        turning = moments.turning(leads) if self.winner else None
        turns = [place for place, one in enumerate(deciding) if one.phase == turning != self.course[-1][0]]
        for place in turns[-1:]:
            one = told[place]
            since = self.wording.w("summary.turn", team=self.wording.setup.teams[one.team])
            told[place] = one._replace(sentence=f"{one.sentence} {since}")
        return told[: len(deciding)], told[-1] if best else None

    def _in_words(self, deeds: "Sequence[Deed]") -> list[Told]:
        from roundkeeper.reports.commentary import Commentary

        commentary = Commentary([], self.wording.w, [*self.figures], self.wording.match.id, 0)
        told: list[Told] = []
        kinds: Counter[str] = Counter()
        for phase, one in deeds:
            sentence = commentary.sentence(one, kinds[one.kind], " ".join(own.sentence for own in told))
            told.append(Told(phase, one.team or "", sentence))
            kinds[one.kind] += 1
        return told

    @property
    def moments(self) -> list[Told]:
        """Up to three that decided the match, if its game has a commentary."""
        return self._told[0]

    @property
    def moments_title(self) -> str:
        return self.wording.w("summary.moments" if self.winner else "summary.moments_of_a_draw")

    @property
    def losers_moment(self) -> Told | None:
        return self._told[1]

    @cached_property
    def awards(self) -> list[Honour]:
        """The few greatest awards, of which nobody gets more than two to themselves.

        If those would leave a team out, the last gives way to one of that team's.
        """
        from roundkeeper.reports.phrasing import Phrasing

        face, w = self.wording.face, self.wording.w
        merits, phrasing = _totals(self.wording, self._shown, face.merits), Phrasing(w, ())
        earned: list[Honour] = []
        held: Counter[str] = Counter()
        for one in face.awards({nick: own | merits.get(nick, {}) for nick, own in self.figures.items()}):
            if all(held[nick] >= AWARDS_EACH for nick in one.nicks):
                continue
            held.update(one.nicks)
            team, *others = {self.team_of(nick) for nick in one.nicks}
            start = w("summary.each") if one.nicks[1:] else ""
            reason = (
                phrasing.fill(w.lines(f"award.{one.kind}_for")[0], one.facts, f"{start} ") or ""
            ).strip()
            earned.append(
                Honour(w(f"award.{one.kind}"), phrasing.listed(one.nicks), reason, "" if others else team)
            )
        given = earned[:AWARDS]
        left_out = [one for one in earned[AWARDS:] if all(one.team != other.team for other in given)]
        return [*given[:-1], left_out[0]] if left_out else given

    @cached_property
    def chart(self) -> Chart:
        values = [self.start, *(pair for _, pair in self.course)]
        low, high = min(0, *map(min, values)), max(1, *map(max, values))

        def x(index: int) -> int:
            return LEFT + round((RIGHT - LEFT) * index / len(self.course))

        def y(value: int) -> int:
            return BOTTOM - round((BOTTOM - TOP) * (value - low) / (high - low))

        rounds = [(x(index), phase) for index, (phase, _) in enumerate(self.course, 1) if phase.isdigit()]
        places = {phase: index for index, (phase, _) in enumerate(self.course, 1)}
        a, b = map(y, values[-1])
        # Two labels need this much height between them.
        apart = max(0, 12 - abs(a - b)) // 2 * (1 if a > b else -1)
        return Chart(
            lines={
                team: " ".join(f"{x(index)},{y(pair[side])}" for index, pair in enumerate(values))
                for side, team in enumerate(TEAMS)
            },
            across=rounds[:: -(len(rounds) // TICKS + 1)],
            up=[(y(value), value) for value in sorted({low, (low + high) // 2, high})],
            ends=[("a", a + apart, values[-1][0]), ("b", b - apart, values[-1][1])],
            marks=[
                (x(places[one.phase]), y(values[places[one.phase]][one.team == "b"])) for one in self.moments
            ],
        )
