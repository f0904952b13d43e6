"""A tally as text with bar charts, fit for a terminal or a forum's code block."""

import math
from collections.abc import Sequence

from roundkeeper.balance.bot_match import Trial
from roundkeeper.balance.tally import UNFINISHED, Tally
from roundkeeper.words import Words

BAR = 30
ROWS = 20
UNLIKELY = 0.01


def report(trial: Trial, tally: Tally, changed: Sequence[str], w: Words) -> str:
    """The report's text. `changed` are the house rules that differ from the game's own, as they are typed."""
    heading = [
        w("balance.heading", game=w("game.name"), n=tally.matches, seed=trial.seed),
        w("balance.rules", rules=", ".join(changed)) if changed else w("balance.default_rules"),
    ]
    parts = [heading, _wins(trial, tally, w), _lengths(tally, w), _endings(tally, w)]
    if tally.refused:
        parts.append([w("balance.refused", count=tally.refused)])
    return "\n\n".join("\n".join(part) for part in parts)


def _wins(trial: Trial, tally: Tally, w: Words) -> list[str]:
    rows = [
        (w("balance.random_team" if team in trial.at_random else "balance.team", team=team), tally.wins[team])
        for team in ("a", "b")
    ]
    lines = [w("balance.wins"), *_bars([*rows, (w("balance.draw"), tally.wins["draw"])], tally.matches)]
    if not trial.at_random:
        chance = tally.chance_of_lean
        lines.append(
            w("balance.lean") if chance < UNLIKELY else w("balance.even", percent=round(100 * chance))
        )
    return lines


def _lengths(tally: Tally, w: Words) -> list[str]:
    rows = [(f"{first}" if first == last else f"{first}–{last}", n) for first, last, n in tally.lengths(ROWS)]
    title = w(
        "balance.lengths", median=tally.median_rounds, low=tally.rounds_by(10), high=tally.rounds_by(90)
    )
    return [title, *_bars(rows, tally.matches)]


def _endings(tally: Tally, w: Words) -> list[str]:
    rows = [
        (w("balance.unfinished" if name == UNFINISHED else f"ending.{name}"), count)
        for name, count in tally.endings.most_common()
    ]
    lines = [w("balance.endings"), *_bars(rows, tally.matches)]
    if tally.decided:
        winners, losers = (round(n / tally.decided) for n in (tally.winners_measure, tally.losers_measure))
        lines.append(w("balance.measure", measure=w("game.measure"), winners=winners, losers=losers))
    return lines


def _bars(rows: Sequence[tuple[str, int]], total: int) -> list[str]:
    """The lines of a bar chart. The longest bar is full, and a row that has any match has a bar."""
    width, most = max(len(label) for label, _ in rows), max(count for _, count in rows)
    lines = []
    for label, count in rows:
        bar = "█" * math.ceil(BAR * count / most)
        lines.append(f"  {label:<{width}} {count:>{len(str(total))}} {count / total:>6.1%} {bar}".rstrip())
    return lines
