"""What the referee asks of a game's face: its words, its form and its picture.

Beside `face.py` a game has `words/`, `static/` and these `templates/`, each given `w` (Words) and `face`:

- `board.html`: the position. Gets `sight`. On a player's page it is refreshed without a reload.
- `form.html`: the move's fields, inside the referee's <form> and above its description box. Gets `sight`
  and `values`, the fields' texts: from `fill_form`, or as they were sent if the post was not taken.
- `rules.html`: the rules for players. Gets `rules`.
- `story.html` (optional): a resolved phase, in place of the list of chapters. Gets `report`.
- `image.svg` (optional, with `Face.image_styles`): the position after a phase, published as a PNG. Gets the
  public's `sight`, and a `title` and `subtitle` for the `frame` of `image_parts.svg`.

Pages have a strict content security policy: no inline script, no <style> and no style attribute.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, Literal

from roundkeeper.games.protocol import Sight
from roundkeeper.games.reading import FormReading, Reading
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.words import Words

if TYPE_CHECKING:
    from roundkeeper.games.highlights import Award, Highlight

Form = Mapping[str, str]


@dataclass(frozen=True)
class Report:
    """A resolved phase, as the public sees it."""

    round: int
    interlude: str | None
    before: Sight
    """Just before the deadline's steps, with every standing move and its `text`."""
    after: Sight
    events: Sequence[Json]
    """Those of the deadline's steps. The referee tells what happened earlier, at a post or a ruling."""
    earlier: Sequence[Json] = ()
    """The events of the phase's posts and rulings."""
    played: bool = True
    """False if the match ended before the deadline's steps could be taken."""


@dataclass(frozen=True)
class Chapter:
    """A part of a phase's story, in plain text."""

    title: str
    lines: Sequence[str]
    voices: Sequence[str] = ()
    """Nicks whose descriptions belong here. The referee prints the others after the last chapter."""
    picture: str = ""
    """For forums, in a fixed-width font. It holds no text of players but the first letters of nicks."""


@dataclass(frozen=True)
class Field:
    """One control of a form that the referee draws."""

    name: str
    label: str
    kind: Literal["text", "number", "choice", "check", "lines", "time", "date", "hidden"] = "text"
    value: str = ""
    options: Sequence[tuple[str, str]] = ()
    """Values with their labels, for a choice."""
    hint: str = ""


@dataclass(frozen=True)
class RulingForm:
    """A form on the master's page for one of `Game.rulings`. Several forms may serve one ruling."""

    ruling: str
    title: str
    button: str
    fields: Sequence[Field] = field(default_factory=tuple)
    hint: str = ""
    pressing: bool = False
    """The console's first screen points to it, because the chance goes with the round."""
    cue: str = ""
    """For a timed ruling: a regular expression for the forum posts that announce it, or answer it."""


def whole_number(form: Form, name: str) -> int | None:
    """The number in a field, or None if the field is empty."""
    typed = form.get(name, "").strip()
    if not typed:
        return None
    if len(typed) > 9 or not typed.removeprefix("-").isdecimal():
        raise Refused("invalid_request", "number", typed=typed[:40])
    return int(typed)


def pressed(form: Form) -> str:
    """Which of `Face.side_posts` the form sends. Confirming stands for the button that was pressed."""
    return form.get("sent" if form.get("confirmed") else "send", "")


class Face(ABC):
    """Every method gives plain text; the referee escapes it for a page, a forum or a messenger.

    The referee also looks for these words: `game.name`, `game.icon`, `game.pitch`, `game.measure`,
    `role.ROLE`, `interlude.KIND`, `house.RULE` and `house.RULE_hint`, `preset.NAME` and `preset.NAME_hint`
    (`default` too), `figure.NAME`, `ending.NAME`, and `refusal.CODE` for each refusal of the game's own.
    A game with a reader may give `bot.example`, a move in words, in which `{nick}` is an opponent.
    """

    styles: ClassVar[tuple[str, ...]] = ()
    scripts: ClassVar[tuple[str, ...]] = ()
    """Files of `static/` that every page of the game loads."""
    image_styles: ClassVar[tuple[str, ...]] = ()
    """Files of `static/` that style `templates/image.svg`. A game that names none has no images."""
    fields: ClassVar[str] = ".*"
    """A regular expression for the names in `form.html`. A move that comes with any other is refused."""
    side_posts: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """Posts other than the move that `form.html` can send: the value of a button named `send`, with the
    fields that are that post's own. Sending one keeps the rest of the form as a draft."""
    word_fields: ClassVar[tuple[str, ...]] = ()
    """The box for a move in words, and any fields in which `read_words` notes what it has read. A draft that
    missed its round goes into the next one without them, as the move that they were read as."""
    practice_role: ClassVar[str | None] = None
    """The role that practice suggests to a newcomer, if not the first of the game's."""
    leading_figures: ClassVar[tuple[str, ...]] = ()
    """Those of `figures` by which a season names its best players. With none, the first is taken."""
    news: ClassVar[tuple[str, ...]] = ()
    """Types of the events of a post that messengers carry at once."""
    offences: ClassVar[tuple[str, ...]] = ()
    """Types of the events of a post that are its author's offence, which the referee answers on a forum."""
    retold: ClassVar[tuple[str, ...]] = ()
    """Types of the events of a post that the story tells again, so that a report need not open with them."""

    @abstractmethod
    def tell(self, event: Json, teams: Mapping[str, str], w: Words) -> str:
        """An event or a warning as a sentence, with its sums spelled out; empty if not worth telling."""

    def story(self, report: Report, w: Words) -> list[Chapter]:
        lines = [self.tell(event, report.after.teams, w) for event in report.events]
        return [Chapter("", [line for line in lines if line])]

    def highlights(self, report: Report) -> "Sequence[Highlight] | None":
        """What mattered in a phase, in the order of telling, from which the referee writes its commentary.

        Give at least three for a phase that was played. With None the report is just the `story`.
        """
        return None

    def outcome(self, report: Report, nick: str, w: Words) -> list[str]:
        """Up to three lines on what happened to one player. The first says how their own move went."""
        own = (event for event in report.events if nick in event.values())
        return [line for event in own if (line := self.tell(event, report.after.teams, w))][:3]

    def name_roll(self, key: str, w: Words) -> str:
        """What the die with this key was rolled for."""
        return key

    @abstractmethod
    def describe(self, move: Json, w: Words) -> str:
        """A move in words, without its description."""

    @abstractmethod
    def standings(self, sight: Sight, w: Words) -> list[str]:
        """The position in a few lines, for forums and messengers."""

    def scoreboard(self, sight: Sight, w: Words) -> list[str]:
        """The part of `standings` that follows the commentary, if the whole is too long for that."""
        return self.standings(sight, w)

    def picture(self, sight: Sight, w: Words) -> str:
        """The position for forums, as `Chapter.picture`."""
        return ""

    def alerts(self, sight: Sight, w: Words) -> list[str]:
        """Lines for the very top of a player's page: what they can do only now."""
        return []

    def opportunities(self, sight: Sight, events: Iterable[Json], w: Words) -> list[tuple[list[str], str]]:
        """What the personal bot tells a player that they can do only now.

        Each line comes with lasting names for what it offers, and is sent whenever one of those is new.
        `events` are the open phase's, and the log is read only if they are iterated.
        """
        return []

    def cost_of_missing(self, sight: Sight, w: Words) -> str:
        """A warning for the reminder of a player with no move, if missing this round would put them out."""
        return ""

    def quick_moves(self, post: Json, sight: Sight, w: Words) -> list[tuple[str, Json]]:
        """The personal bot's buttons: each one's label, and what it makes of the post, which may be empty."""
        return []

    def advice(self, sight: Sight, w: Words) -> str:
        """A line for a newcomer who is practising: what is worth doing in this round."""
        return ""

    def can_post(self, sight: Sight) -> bool:
        """Whether the viewer gets a form."""
        return sight.me in sight.expected

    def text_limit(self, sight: Sight) -> int | None:
        """The length that the description box counts up to, if the game has one."""
        return None

    @abstractmethod
    def read_form(self, form: Form, sight: Sight) -> Json:
        """The post that the fields describe. The referee's description box is the field `text`."""

    @abstractmethod
    def fill_form(self, move: Json, sight: Sight) -> dict[str, str]:
        """The fields for editing a standing move, which is empty if there is none."""

    def without_refused(self, move: Json, refused: Refused) -> Json | None:
        """A smaller move that lacks what the rules have refused, or None if nothing would be left.

        A draft that missed its round is offered again as far as it is lawful.
        """
        return None

    def read_text(self, text: str, sight: Sight, w: Words) -> Reading | None:
        """What `sight.me` means by a post on a forum, or None if the game has no reader.

        `sight.moves` has their move so far, if the master may know it, for a game whose posts add up.
        """
        return None

    def read_words(self, form: Form, sight: Sight) -> FormReading | None:
        """For a form with a move in words, which `needs_preview`: the form with their reading filled in."""
        return None

    def needs_preview(self, post: Json) -> bool:
        """Whether the player first sees how this post was understood, even if there is no warning."""
        return False

    def ruling_forms(self, sight: Sight, w: Words) -> list[RulingForm]:
        return []

    def read_ruling(self, ruling: str, form: Form) -> Json:
        """The body of the ruling that one of `ruling_forms` sent."""
        raise NotImplementedError

    def failed(self, events: Sequence[Json]) -> set[str]:
        """Nicks whose attempt failed in a phase, so that their description may need the master's eye."""
        return set()

    @abstractmethod
    def measure(self, state: Json) -> tuple[int, int]:
        """What the summary charts for teams a and b, such as health or score."""

    def figures(self, events: Sequence[Json]) -> dict[str, dict[str, int]]:
        """Each player's totals over these events, by nick and then by the figure's name."""
        return {}

    def merits(self, events: Sequence[Json]) -> dict[str, dict[str, int]]:
        """As `figures`: more totals, which no table shows but `awards` needs."""
        return {}

    def awards(self, totals: Mapping[str, Mapping[str, int]]) -> "Sequence[Award]":
        """What a match's `figures` and `merits` have earned, the greatest honour first."""
        return ()

    @abstractmethod
    def ending(self, state: Json, events: Sequence[Json]) -> str:
        """The name of what decided a match, from its last state and all its events."""
