"""Who plays whom, and in which order."""

from collections import deque

from roundkeeper.seasons.model import Fixture, Format


def fixtures(kind: Format, teams: int) -> list[Fixture]:
    return _league(teams) if kind == "league" else _cup(teams)


def _league(teams: int) -> list[Fixture]:
    """A league's fixtures: everyone plays everyone once. The first team stays put; the rest turn round it."""
    ring: deque[int | None] = deque([*range(1, teams), *[None] * (teams % 2)])
    made: list[Fixture] = []
    for stage in range(1, len(ring) + 1):
        first, *rest = ring
        pairs = [(0, first), *zip(rest[: len(rest) // 2], reversed(rest), strict=False)]
        for pair in pairs:
            if None not in pair:
                made.append(Fixture(number=len(made) + 1, stage=stage, teams=list(pair)))
        ring.rotate(-1)
    return made


def _cup(teams: int) -> list[Fixture]:
    """A cup's fixtures: the first two in the queue meet, and the winner joins its end.

    So the teams that were entered last get the byes.
    """
    queue: deque[tuple[int | None, int | None]] = deque((team, None) for team in range(teams))
    made: list[Fixture] = []
    while len(queue) > 1:
        known, fed_by = zip(queue.popleft(), queue.popleft(), strict=True)
        made.append(Fixture(number=len(made) + 1, stage=0, teams=list(known), fed_by=list(fed_by)))
        queue.append((None, len(made)))
    for fixture in reversed(made):
        for number in filter(None, fixture.fed_by):
            made[number - 1].stage = fixture.stage + 1
    return made
