"""The times that belong to the open phase."""

import math
from dataclasses import dataclass

from roundkeeper.matches.calendar import DAY_SECONDS
from roundkeeper.matches.model import Match


@dataclass(frozen=True)
class Span:
    start: float
    """From here to `opened` a post came too late for the last round, or before the first was set up."""
    opened: float
    deadline: float

    @classmethod
    def of(cls, match: Match) -> "Span":
        assert match.phase
        closings = [closed.at for closed in match.recent if closed.id.isdigit()]
        opened = match.phase.opened or (closings[-1] if closings else match.created)
        is_first = match.phase.id == str(match.first_round) and match.setup.pace == "daily"
        start = match.phase.deadline - DAY_SECONDS if is_first else match.phase.follows or opened
        if match.starts_at and match.phase.id == str(match.first_round):
            # Players who know when the match starts may write ahead of that.
            start = min(start, max(match.created, opened - DAY_SECONDS))
        if match.season:
            start = max(start, match.created)  # Until then its topics were another match's.
        # Some forums show no seconds.
        opened = max(opened - opened % 60, match.phase.follows or 0)
        return cls(min(start, opened), opened, match.deadline or math.inf)

    def may_hold(self, posted: float) -> bool:
        """Whether a post of this time may be from `start` on. A forum with no seconds shows it earlier."""
        return posted >= self.start or posted == self.start - self.start % 60
