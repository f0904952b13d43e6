"""House rules, posts and the state of a snowball fight."""

from typing import Literal

from pydantic import Field

from roundkeeper.games.protocol import Move, Play, Player, State, Team
from roundkeeper.models import Input, Model

Status = Literal["active", "out", "frozen", "withdrawn"]
MAX_HP = 1000
SNOWBALLS_PER_TARGET = 3
ENCHANTED_SNOWBALLS = 3
MISSES_TO_FREEZE = 3
ATTACK_DIE = 6
DODGE_DIE = 4
Die = Literal["attack", "dodge"]
SIDES: dict[Die, int] = {"attack": ATTACK_DIE, "dodge": DODGE_DIE}
Offence = Literal["swap", "long_post"]
RULE_RANGES = {"hp": (1, MAX_HP), "wounded_at": (0, MAX_HP), "post_limit": (0, 1_000_000)}


class HouseRules(Input):
    hp: int = 20
    wounded_at: int = 10
    post_limit: int = 1500
    hindrances_stack: bool = False
    absent_dodge: bool = False
    dice: Literal["deadline", "post", "forum"] = "deadline"


class Post(Move):
    attack: str | None = None
    hinder: str | None = None
    dodge: bool | None = None
    cover: str | None = None
    cover_from: str | None = None
    free_attack: str | None = None
    attack_die: int | None = Field(
        default=None, ge=1, le=ATTACK_DIE, description="The d6 as the forum rolled it. Only from the master."
    )
    dodge_die: int | None = Field(
        default=None, ge=1, le=DODGE_DIE, description="The d4 as the forum rolled it. Only from the master."
    )

    @property
    def faces(self) -> dict[Die, int]:
        given: dict[Die, int | None] = {"attack": self.attack_die, "dodge": self.dodge_die}
        return {die: face for die, face in given.items() if face is not None}


class StandingMove(Model):
    """A standing move. Players are named by seat."""

    attack: int | None = None
    hinder: int | None = None
    dodge: bool = True
    cover: int | None = None
    cover_from: int | None = None
    attack_place: int = 0
    cover_place: int = 0
    """Places in the round's order of posts."""
    described: bool = False
    """Whether its text has anything besides ❄ and white space."""

    @property
    def acts(self) -> bool:
        return self.dodge or (self.attack, self.hinder, self.cover) != (None, None, None)


class Right(Model):
    """An unused free attack: who may throw, and when and why it was granted."""

    team: Team
    round: int
    offender: int | None = None
    offence: Offence | None = None


class LastEntry(Model):
    """The master's latest entry for a player, as much of it as it takes to amend it."""

    place: int
    move: StandingMove | None
    declared: int | None
    overtaken: bool
    faces: dict[Die, int]
    """These four are as they stood before the entry."""
    followed: bool = False
    """Whether another player has moved since."""
    rights: list[Right] = Field(default_factory=list)
    claimed: bool = False
    threw_free: bool = False


class ThisRound(Model):
    """What a player has done since the round opened."""

    move: StandingMove | None = None
    declared: int | None = None
    """The target that they last named, even if they have since withdrawn the attack."""
    overtaken: bool = False
    """Whether another player has moved since they named it."""
    swap_rolled: bool = False
    swap_face: int | None = None
    wrote_too_much: bool = False
    threw_free: bool = False
    enchanted: bool = False
    faces: dict[Die, int] = Field(default_factory=dict)
    """Those that were shown or entered before the deadline."""
    last_entry: LastEntry | None = None
    """None once the player has moved by themselves."""
    earlier_entries: list[LastEntry] = Field(default_factory=list)
    """Those before `last_entry`, oldest first. Each becomes it when the next one is taken back."""

    @property
    def entries(self) -> list[LastEntry]:
        return [*self.earlier_entries, self.last_entry] if self.last_entry else []


class Fighter(Player):
    hp: int
    status: Status = "active"
    missed: int = 0
    now: ThisRound = Field(default_factory=ThisRound)

    @property
    def active(self) -> bool:
        return self.status == "active"


class Fight(State[Fighter]):
    free_attacks: list[Right] = Field(default_factory=list)
    announced: bool = False
    moves_taken: int = 0
    free_attacks_thrown: int = 0
    seen_keys: list[str] = Field(default_factory=list)
    """Of the players' dice that were rolled in the open this round."""

    @property
    def moves(self) -> dict[int, StandingMove]:
        return {seat: player.now.move for seat, player in enumerate(self.players) if player.now.move}

    def rights_of(self, team: Team) -> list[Right]:
        return [right for right in self.free_attacks if right.team == team]

    @property
    def enchanted_left(self) -> int:
        taken = sum(player.now.enchanted for player in self.players)
        return ENCHANTED_SNOWBALLS - taken if self.announced else 0


Round = Play[HouseRules, Fight]
