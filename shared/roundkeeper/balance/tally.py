"""What a series of matches comes to."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import median

from roundkeeper.balance.bot_match import BotMatch
from roundkeeper.models import Json

UNFINISHED = "unfinished"


@dataclass
class Tally:
    wins: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    winners_measure: int = 0
    losers_measure: int = 0
    refused: int = 0

    @classmethod
    def of(cls, bot_matches: Iterable[BotMatch]) -> "Tally":
        tally = cls()
        for bot_match in bot_matches:
            tally.wins[bot_match.result] += 1
            tally.rounds[bot_match.rounds] += 1
            tally.endings[bot_match.ending or UNFINISHED] += 1
            tally.refused += bot_match.refused
            if bot_match.result != "draw":
                tally.winners_measure += bot_match.measure[bot_match.result == "b"]
                tally.losers_measure += bot_match.measure[bot_match.result == "a"]
        return tally

    @property
    def matches(self) -> int:
        return self.wins.total()

    @property
    def decided(self) -> int:
        return self.wins["a"] + self.wins["b"]

    @property
    def median_rounds(self) -> float:
        middle = median(self.rounds.elements())
        return int(middle) if middle == int(middle) else middle

    def rounds_by(self, percent: int) -> int:
        """The round by whose end this share of the matches is over."""
        return sorted(self.rounds.elements())[math.ceil(self.matches * percent / 100) - 1]

    @property
    def chance_of_lean(self) -> float:
        """How often even sides would split their wins at least this unevenly: a two-sided sign test, by
        the normal approximation with a continuity correction."""
        gap = abs(self.wins["a"] - self.wins["b"])
        return math.erfc((gap - 1) / math.sqrt(2 * self.decided)) if gap else 1.0

    def lengths(self, most_rows: int) -> list[tuple[int, int, int]]:
        """A histogram: the first and the last round of each row, and its matches."""
        least, most = min(self.rounds), max(self.rounds)
        width = math.ceil((most - least + 1) / most_rows)
        return [
            (first, first + width - 1, sum(self.rounds[n] for n in range(first, first + width)))
            for first in range(least, most + 1, width)
        ]

    def plain(self) -> Json:
        return {
            "matches": self.matches,
            "wins": {side: self.wins[side] for side in ("a", "b", "draw")},
            "median_rounds": self.median_rounds,
            "rounds": {str(length): count for length, count in sorted(self.rounds.items())},
            "endings": dict(self.endings.most_common()),
            "refused_posts": self.refused,
        }
