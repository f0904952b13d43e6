"""The kinds of entry in a match's log, and what each kind is. A kind's value is stored and exported."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal


class Kind(StrEnum):
    CREATED = auto()
    JOINED = auto()
    DISMISSED = auto()
    LINED_UP = auto()
    SEASON_CHANGED = auto()
    START_MOVED = auto()
    START_MISSED = auto()
    STARTED = auto()

    POST = auto()
    REWORDED = auto()
    TAKEN_BACK = auto()
    NOTE = auto()
    SEEN = auto()

    REMINDED = auto()
    WAIT_BEGAN = auto()
    CLOSED = auto()

    PAUSED = auto()
    RESUMED = auto()
    DEADLINE_MOVED = auto()
    DAYS_OFF = auto()
    WAIT_CHANGED = auto()
    ROUND_ENDED = auto()

    RULED = auto()
    TIMED = auto()
    TIMED_CANCELLED = auto()
    TIMED_FAILED = auto()
    FORFEITED = auto()
    ABANDONED = auto()

    SUBSTITUTED = auto()
    WITHDRAWN = auto()
    INVITED = auto()
    PLAYER_REISSUED = auto()
    MASTER_REISSUED = auto()
    MASTER_ADDED = auto()
    MASTER_REMOVED = auto()
    ASKED_TO_LEAVE = auto()
    STAYED = auto()
    RENAMED = auto()
    NAMES_SET = auto()
    TEAM_RENAMED = auto()
    MATCH_RENAMED = auto()

    NARRATED = auto()
    AMENDED = auto()
    FORUM_NOTED = auto()
    SPOILERS_SET = auto()

    CHANNEL_ADDED = auto()
    CHANNEL_MENDED = auto()
    CHANNEL_REMOVED = auto()
    CHANNEL_TESTED = auto()
    CHANNEL_RESENT = auto()
    CHANNEL_SWITCHED_ON = auto()
    CHANNEL_ROTATED = auto()


@dataclass(frozen=True)
class Traits:
    audience: Literal["all", "master"] = "all"
    """Who may see it, unless its command names another audience, such as a team."""
    opens_up: bool = False
    """Whether everyone may see it once its phase is closed."""
    counted: bool = True
    """Whether it counts against the masters' share of a phase. What ends a match or a wait never does."""
    routine: bool = False
    """Whether it is too common for the server's log, and without events for channels too."""
    republishes: Literal["index", "calendar", "terms", "report", "site"] = "index"
    """Every kind outdates the match's index. The last two can take back public words."""
    issues: Literal["player", "master", "guest"] = "player"
    """Whose link it issues, if it issues one."""


_PRIVATE = Traits("master")
TRAITS = {
    Kind.CREATED: _PRIVATE,
    Kind.JOINED: _PRIVATE,
    Kind.DISMISSED: _PRIVATE,
    Kind.LINED_UP: _PRIVATE,
    Kind.SEASON_CHANGED: Traits("master", counted=False, republishes="terms"),
    Kind.START_MOVED: Traits(republishes="calendar"),
    Kind.START_MISSED: Traits(republishes="calendar"),
    Kind.STARTED: Traits(),
    #
    Kind.POST: Traits(opens_up=True, counted=False, routine=True),
    Kind.REWORDED: Traits(opens_up=True, counted=False, routine=True),
    Kind.TAKEN_BACK: Traits(opens_up=True),
    Kind.NOTE: Traits("master", routine=True),
    Kind.SEEN: Traits("master", routine=True),
    #
    Kind.REMINDED: _PRIVATE,
    Kind.WAIT_BEGAN: _PRIVATE,
    Kind.CLOSED: Traits(),
    #
    Kind.PAUSED: Traits(republishes="calendar"),
    Kind.RESUMED: Traits(counted=False, republishes="calendar"),
    Kind.DEADLINE_MOVED: Traits(republishes="calendar"),
    Kind.DAYS_OFF: Traits(republishes="calendar"),
    Kind.WAIT_CHANGED: Traits(republishes="terms"),
    Kind.ROUND_ENDED: Traits(counted=False),
    #
    Kind.RULED: Traits(),
    Kind.TIMED: _PRIVATE,
    Kind.TIMED_CANCELLED: _PRIVATE,
    Kind.TIMED_FAILED: _PRIVATE,
    Kind.FORFEITED: Traits(counted=False),
    Kind.ABANDONED: Traits(counted=False, republishes="calendar"),
    #
    Kind.SUBSTITUTED: Traits(),
    Kind.WITHDRAWN: Traits(),
    Kind.INVITED: Traits("master", issues="guest"),
    Kind.PLAYER_REISSUED: Traits(),
    Kind.MASTER_REISSUED: Traits(issues="master"),
    Kind.MASTER_ADDED: Traits(issues="master"),
    Kind.MASTER_REMOVED: Traits(counted=False),
    Kind.ASKED_TO_LEAVE: Traits(),
    Kind.STAYED: Traits(),
    Kind.RENAMED: Traits(),
    Kind.NAMES_SET: _PRIVATE,
    Kind.TEAM_RENAMED: Traits(republishes="site"),
    Kind.MATCH_RENAMED: Traits(republishes="site"),
    #
    Kind.NARRATED: Traits(opens_up=True, republishes="report"),
    Kind.AMENDED: Traits(republishes="report"),
    Kind.FORUM_NOTED: Traits("master", routine=True),
    Kind.SPOILERS_SET: Traits("master", republishes="site"),
    #
    Kind.CHANNEL_ADDED: _PRIVATE,
    Kind.CHANNEL_MENDED: _PRIVATE,
    Kind.CHANNEL_REMOVED: _PRIVATE,
    Kind.CHANNEL_TESTED: _PRIVATE,
    Kind.CHANNEL_RESENT: _PRIVATE,
    Kind.CHANNEL_SWITCHED_ON: _PRIVATE,
    Kind.CHANNEL_ROTATED: _PRIVATE,
}
