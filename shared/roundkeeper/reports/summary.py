"""A finished match in figures."""

from collections.abc import Sequence
from dataclasses import dataclass

from roundkeeper.games.protocol import TEAMS
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.payloads import Replaced
from roundkeeper.models import Json
from roundkeeper.reports.wording import Wording

LEFT, RIGHT, TOP, BOTTOM = 36, 310, 10, 150
"""The chart's plot, within a picture of 320 by 175."""
TICKS = 8
Figures = dict[str, dict[str, int]]


@dataclass(frozen=True)
class Chart:
    lines: dict[str, str]
    """The points of each team's polyline."""
    across: list[tuple[int, str]]
    up: list[tuple[int, int]]
    """Places on the two axes, with their labels."""


def _figures(wording: Wording, shown: Sequence[Entry]) -> Figures:
    """Events name players by nick, so they are counted from one new nick to the next, and added up."""
    totals: Figures = {}
    events: list[Json] = []

    def add_up() -> None:
        for nick, own in wording.face.figures(events).items():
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
    """`shown` is the whole log, as the public sees it."""

    def __init__(self, wording: Wording, shown: Sequence[Entry]) -> None:
        self.wording = wording
        face = wording.face
        closings = [(entry.phase, entry.closed) for entry in shown if entry.closed]
        events = [event for entry in shown for event in entry.events]
        self.last = wording.sight(closings[-1][1].state, closings[-1][1].extras)
        self.start = face.measure(closings[0][1].before["state"])
        self.course = [(phase, face.measure(closed.state)) for phase, closed in closings]
        blank: Figures = {nick: {} for nick in self.last.players}
        self.figures = blank | _figures(wording, shown)
        self.columns = list(dict.fromkeys(name for own in self.figures.values() for name in own))
        if not self.columns:
            self.figures = {}
        forfeit = next((entry for entry in shown if entry.kind is Kind.FORFEITED), None)
        if forfeit or not self.last.state["result"]:
            self.ending = wording.ruling(forfeit) if forfeit else ""
        else:
            self.ending = wording.w(f"ending.{face.ending(self.last.state, events)}")

    @property
    def chart(self) -> Chart:
        values = [self.start, *(pair for _, pair in self.course)]
        low, high = min(0, *map(min, values)), max(1, *map(max, values))

        def x(index: int) -> int:
            return LEFT + round((RIGHT - LEFT) * index / len(self.course))

        def y(value: int) -> int:
            return BOTTOM - round((BOTTOM - TOP) * (value - low) / (high - low))

        rounds = [(x(index), phase) for index, (phase, _) in enumerate(self.course, 1) if phase.isdigit()]
        return Chart(
            lines={
                team: " ".join(f"{x(index)},{y(pair[side])}" for index, pair in enumerate(values))
                for side, team in enumerate(TEAMS)
            },
            across=rounds[:: -(len(rounds) // TICKS + 1)],
            up=[(y(value), value) for value in sorted({low, (low + high) // 2, high})],
        )
