"""What the referee asks of a game's rules. They are pure: no AWS, HTTP, clock or language.

A player is a seat: an index into `state.players`. A state refers to players by seat, so that everything
follows the seat through a substitution. What goes outside (moves, events, shown states) uses nicks.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, TypeVar

from pydantic import Field

from roundkeeper.games.dice import Dice
from roundkeeper.models import Input, Json, Model, parse
from roundkeeper.refusal import Refused
from roundkeeper.text import find_name, tidy

Team = Literal["a", "b"]
Result = Literal["a", "b", "draw"]
TEAMS: tuple[Team, Team] = ("a", "b")
MAX_TEXT = 10_000
"""The longest description, in counted characters."""
MAX_TEAM = 50


def other(team: Team) -> Team:
    return "b" if team == "a" else "a"


class Player(Model):
    nick: str
    team: Team


class Entrant(Player):
    """A line of the roster with which a match starts."""

    role: str | None = None
    captain: bool = False


P = TypeVar("P", bound=Player)


class State(Model, Generic[P]):
    """All that a game remembers, secrets and standing moves included, but no prose."""

    round: int = 1
    result: Result | None = None
    players: list[P]

    def seat_of(self, nick: str) -> int | None:
        return find_name([player.nick for player in self.players], nick)

    def spelled(self, nick: str) -> str:
        """The nick as its holder spells it. One that names nobody stays as typed, for its refusal."""
        seat = self.seat_of(nick)
        return nick if seat is None else self.players[seat].nick


class Move(Input):
    """A post's fields. Every field that a game adds defaults to None, which means that it was left out."""

    text: str | None = None


class Entered(Model):
    """How the master entered a post for a player. These are facts, so that a replay needs no times."""

    amend: bool = False
    """It replaces the master's latest entry for the seat, which was a slip."""
    adds: bool = False
    """It comes from a forum, where a player's posts add up: their earlier description still stands."""
    before: list[str] = Field(default_factory=list)
    """The `timed_rulings` of this phase that were made after it was written."""
    outrun_by: list[int] = Field(default_factory=list)
    """The seats with a post that was written later than this one, but accepted before it."""
    unconfirmed: bool = False
    """It is a guess at a forum post that nobody confirmed, so it must cause no offence."""
    rough: bool = False
    """Its text may hold words that are not the player's own, so its length is no offence."""


R = TypeVar("R", bound=Input)
S = TypeVar("S", bound=State[Any])
M = TypeVar("M", bound=Move)


@dataclass
class Play(Generic[R, S]):
    """What one step of a game works on. The step changes `state` in place, or refuses and leaves it alone."""

    rules: R
    state: S
    dice: Dice
    version: int = 1
    """The version of the rules with which the match began. A fix that changes results branches on it."""
    observed: list[Json] | None = None
    """Set in a replay that lacks the seed of `Game.secret_dice`: the events that this step published.
    The game then rolls no secret die, and takes what those dice visibly did from these events."""
    events: list[Json] = field(default_factory=list)

    def tell(self, kind: str, /, **facts: Any) -> None:
        """Record an event, as plain JSON data. It is published with its step, so it holds no secret."""
        self.events.append({"type": kind, **facts})


class Game(ABC, Generic[R, S, M]):
    """A game's rules. The referee never calls a step on a state that has a result."""

    house_rules: type[R]
    """Every field has a default, and is a bool, an int, text, a list of ints or a `Literal` of words."""
    state: type[S]
    move: type[M]

    version: ClassVar[int] = 1
    same_facts_since: ClassVar[int | None] = None
    """The oldest version in which `facts` gave what it gives now, if that is not `version` itself."""
    roles: ClassVar[tuple[str, ...]] = ()
    """A team's line-up, such as ("keeper", "runner", "runner"). Empty: any equal teams, and no roles."""
    has_captains: ClassVar[bool] = False
    secret_moves: ClassVar[bool] = False
    """Whether only a player's team sees their move, and its events, until the phase is resolved."""
    secret_dice: ClassVar[tuple[str, ...]] = ()
    """Prefixes of the dice keys that use the match-long seed and stay unpublished until the end."""
    stranger: ClassVar[str] = "not_active"
    """The refusal for a post by someone who is not in the roster."""
    rulings: ClassVar[Mapping[str, type[Input]]] = {}
    """The master's rulings that are particular to the game, by the name of their route."""
    timed_rulings: ClassVar[tuple[str, ...]] = ()
    """Those of `rulings` that the master may order for a set or a random time."""
    waiting_rulings: ClassVar[tuple[str, ...]] = ()
    """Those of `rulings` that are taken while the dice wait; a timed one only if it was made in time."""
    shortfalls: ClassVar[tuple[str, ...]] = ()
    """Types of the events which tell that a post did less than it asked for. They are for its poster: the
    receipt words them, and reports leave them out. No die has a say in them."""
    certainties: ClassVar[tuple[str, ...]] = ()
    """Types of a post's other events in which no die has a say, so that a preview can tell them."""
    presets: ClassVar[Mapping[str, Json]] = {}
    """Named sets of house rules."""
    practice_rules: ClassVar[Json] = {}
    """House rules of a practice match and of the demo, if under the usual ones it might end at once."""
    idle_post: ClassVar[Json | None] = None
    """A post that harms nobody. It stands in for a forum post that cannot be entered as it was read."""

    # Setting up

    def check_rules(self, rules: R) -> None:
        """Refuse house rules that cannot be played together. Cases skip this."""

    def rule_warnings(self, rules: R) -> list[Json]:
        """House rules that are lawful but make little sense together, shaped as events, for the master."""
        return []

    @abstractmethod
    def start(self, rules: R, roster: Sequence[Entrant]) -> S:
        """The first state. The roster has been checked against `roles`."""

    def load_case(self, rules: R, shown: Json) -> S:
        """The state that a case describes, or an `invalid_case` refusal."""
        return parse(self.state, shown, "invalid_case", "state")

    def dump_case(self, state: S) -> Json:
        """The state in a case's shape, secrets included."""
        return self.show(state)

    # Steps

    def read(self, rules: R, state: S, seat: int, body: Json) -> tuple[M, str]:
        """Split a post into its move, without `text`, and its description. The log keeps what this gives."""
        move = parse(self.move, body, "invalid_move")
        return move.model_copy(update={"text": None}), tidy(move.text or "")

    def facts(self, text: str) -> Json:
        """All that `post` needs to know of a description, so that a match replays without its prose."""
        return {}

    def warnings(self, rules: R, state: S, seat: int, move: M, facts: Json) -> list[Json]:
        """What the form asks the player to confirm, shaped as events. Only asked of a post that is lawful."""
        return []

    def warnings_for(
        self, rules: R, state: S, seat: int, move: M, facts: Json, entered: Entered
    ) -> list[Json]:
        """As `warnings`, for a post that the master enters. Neither may tell of a die that is secret."""
        return self.warnings(rules, state, seat, move, facts)

    @abstractmethod
    def post(self, play: Play[R, S], seat: int, move: M, facts: Json) -> bool:
        """Take a post or refuse it. True if it is now the player's standing move."""

    def post_for(self, play: Play[R, S], seat: int, move: M, facts: Json, entered: Entered) -> bool:
        """As `post`, for a post that the master entered.

        Tell `face_entered` with `key`, `sides` and `face` for each die that is taken on the master's word.
        """
        return self.post(play, seat, move, facts)

    def reword(self, play: Play[R, S], seat: int, facts: Json, entered: Entered) -> None:
        """The player has edited the words of a forum post, and not its move."""

    def take_back(self, play: Play[R, S], seat: int, move: M | None) -> None:
        """Undo the master's latest entry for the seat. `move` is the one that stood before it."""
        self.clear_move(play.state, seat)
        if move is not None:
            self.post(play, seat, move, self.facts(""))

    def take_back_ruling(self, play: Play[R, S], name: str) -> None:
        """Undo one of `timed_rulings` that was made in this phase."""
        raise Refused("nothing_to_amend", "ruling")

    @abstractmethod
    def resolve(self, play: Play[R, S]) -> None:
        """The deadline: play the round or the interlude, then set the result or open what follows."""

    def rule(self, play: Play[R, S], ruling: Input) -> None:
        """Carry out one of `rulings`. Tell `move_void` with `player` for each standing move that it voids."""
        raise NotImplementedError

    @abstractmethod
    def clear_move(self, state: S, seat: int) -> None:
        """Forget the seat's standing move, because a substitute takes the seat."""

    def welcome(self, play: Play[R, S], seat: int, *, thaw: bool) -> None:
        """A substitute has taken the seat. With `thaw`, bring a seat that `is_frozen` back into play."""

    def rename(self, state: S, seat: int, nick: str) -> None:
        """Give the seat another nick. A game whose state holds nicks elsewhere changes those too."""
        state.players[seat].nick = nick

    @abstractmethod
    def withdraw(self, play: Play[R, S], seat: int) -> None:
        """Take a player out for good. Sets the result if that leaves a team with nobody."""

    # Questions

    @abstractmethod
    def show(self, state: S) -> Json:
        """The public part of the state, in a case's shape. Name each field: what is not named is hidden."""

    def extras(self, rules: R, state: S, seat: int | None) -> Json:
        """What else this seat (None: anyone) may know, for forms and bots."""
        return {}

    @abstractmethod
    def standing(self, state: S, seat: int) -> Json | None:
        """The seat's standing move in the open phase, shaped as a post without `text`."""

    @abstractmethod
    def expected(self, state: S) -> list[int]:
        """The seats from which the open phase expects a move."""

    def acts(self, post: Json) -> bool:
        """Whether a post or a standing move has the round's main action. No guess replaces one that has."""
        return True

    def harms(self, rules: R, state: S, seat: int, post: Json, entered: Entered) -> bool:
        """Whether a lawful post could cost its author something, so that it is not entered on a guess."""
        return False

    def claim_in(self, text: str) -> Json | None:
        """A post for what a forum text claims beyond doubt, whatever move it describes."""
        return None

    def with_faces(self, seen: "Sight", nick: str) -> Json:
        """A standing move of `seen`, with those of its dice that are shown, for the face to describe."""
        return seen.moves[nick]

    def is_frozen(self, state: S, seat: int) -> bool:
        """Whether the seat is out of play for absence, so that the master may thaw it for a substitute."""
        return False

    def interlude(self, state: S) -> str | None:
        """The kind of interlude that holds up the round, such as "penalty". Only a ruling starts one.

        It ends at its own deadline, or as soon as every expected seat has a standing move.
        """
        return None


AnyGame = Game[Any, Any, Any]


@dataclass(frozen=True)
class Sight:
    """All that one viewer may know of a game. Forms, pictures and bots get this and never the state."""

    rules: Any
    """The game's `house_rules` model."""
    teams: Mapping[str, str]
    """Team names by `a` and `b`."""
    state: Json
    """From `Game.show`."""
    extras: Json = field(default_factory=dict)
    moves: Mapping[str, Json] = field(default_factory=dict)
    """The standing moves that the viewer may see, by nick. On pages they have their `text`."""
    moved: Sequence[str] = ()
    expected: Sequence[str] = ()
    me: str | None = None
    """The viewer's nick, if they are a player."""
    names: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Other names that posts call players by, by nick."""

    @property
    def players(self) -> dict[str, Json]:
        return {player["nick"]: player for player in self.state["players"]}
