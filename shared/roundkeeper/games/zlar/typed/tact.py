"""The orders of one tact. Each is the best reading of its words, with a doubt if it is a guess."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from roundkeeper.games.names import cyrillic
from roundkeeper.games.zlar.rules.field import Heading, Straight
from roundkeeper.games.zlar.rules.route import reach
from roundkeeper.games.zlar.rules.state import BALLS
from roundkeeper.games.zlar.typed import grabs, measures
from roundkeeper.games.zlar.typed.clauses import Clauses
from roundkeeper.games.zlar.typed.doubts import Doubts
from roundkeeper.games.zlar.typed.patterns import Pattern
from roundkeeper.games.zlar.typed.scene import Scene, Spot
from roundkeeper.games.zlar.typed.tokens import Tokens, has, joined, only, values
from roundkeeper.models import Json

_WAYS: dict[str, Heading] = {way: way for way in get_args(Heading)}

_GOES_IN_FOR_A_STEAL = Pattern("fly preposition steal", "1) иду в отбор")
_FLIES = Pattern("fly.me/he/past/gerund/none/subject/object", "1) лечу")
_CELL_ON_THE_WAY = Pattern("cell@none/to/in/toward/via", "1) через Б8")
_DESTINATION = Pattern("cell@none/to/in", "1) лечу на В8")
_VAGUE_DESTINATION = Pattern(
    "noun/nick/ball/role/they/ring/hoop/map/square/filler@to/in/toward/by/via | fly'вперед|назад'",
    "1) лечу к Барсу, высота 2",
)
_UNKNOWN_VERB_AND_CELL = Pattern("verb any* cell", "1) отсылаю его на Е8")
_STARTING_CELL = Pattern("cell@from", "1) с В8 на Б8")
_SIDE_OF_THE_PICTURE = Pattern("compass/vertical=up/down/left/right", "1) влево")
_STAYS = Pattern("stay=any", "1) остаюсь на Б8")
_WAITS_ON_A_CELL = Pattern("wait any* cell", "1) жду на Б8")
_BARE_RING = Pattern("ring@none/in/along", "1) К2")
_INTO_A_RING = Pattern("ring@in/to", "1) лечу в К2")
_SHOT_AT_NOBODY = Pattern("shoot !nick | shoot $", "1) бью в кольцо")
_KNOCKS_A_BALL_TO_A_CELL = Pattern("steal [ball=blur/firt] preposition cell", "1) выбиваю блур на Е8")
_CELL_BEFORE_THE_PASS = Pattern("[cell] comma/and any* pass/throw", "1) на Б8, там отдаю мяч")


def _flies_nowhere(clauses: Clauses) -> bool:
    """Whether a flight has no clear goal: «лечу за Грифом», but not «лечу вверх» or «иду в отбор»."""
    flight = clauses.having(_FLIES, unless=_GOES_IN_FOR_A_STEAL)
    if not flight or has(clauses.words, _DESTINATION):
        return False
    return has(flight, _VAGUE_DESTINATION) or not (
        has(flight, "level") or has(clauses.words, "climb/vertical")
    )


@dataclass(frozen=True)
class Tact:
    """The words of one tact, for a player who begins it at `spot`."""

    number: int
    words: Tokens
    clauses: Clauses
    spot: Spot
    scene: Scene
    doubts: Doubts

    def orders(self) -> Json:
        """The tact as a post's fields."""
        throw = self._shot() or self._pass()
        passes = "pass" in throw
        cell = self._flight(passes)
        sides = self.scene.sides_toward(self._way_to(cell))
        height = measures.height(self.clauses, self.spot.height, sides, passes, self.doubts)
        throw, cell = self._pass_or_flight(throw, cell)
        grab = grabs.orders(self.clauses, cell or self.spot.cell, self.scene, self.doubts)
        orders = {"to": cell, "height": height} | throw | grab
        orders = {name: value for name, value in orders.items() if value is not None}
        if not orders and not self._hovers():
            self.doubts.add("negated" if self.clauses.denials else "tact", self.words)
            return self._last_resort()
        return orders

    def _hovers(self) -> bool:
        """Whether the words say that the player stays, or name the cell that they are in."""
        words = self.clauses.words
        return has(words, "stay/skip/keep/wait/guard/catch/take") or self.spot.cell in values(
            words, _DESTINATION
        )

    def _pass_or_flight(self, throw: Json, cell: str | None) -> tuple[Json, str | None]:
        """Choose between a pass and a flight, as (throw, cell).

        «Отсылаю его на Е4» is too far for a flight, and a pass to nowhere gives way to one.
        """
        unknown = self.clauses.having(_UNKNOWN_VERB_AND_CELL) if self.spot.ball else []
        if unknown and self._way_to(cell) and cell not in self._near:
            return {"pass": {"toward": cell}}, None
        return {} if cell and throw == {"pass": {}} else throw, cell

    def _last_resort(self) -> Json:
        """A guess for a tact with no clause understood: a ring, a cell or a height in any but a denial."""
        words = joined(self.clauses.orders + self.clauses.remarks)
        rings = [ring for ring in values(words, "ring") if ring in self.scene.rings]
        cells = [cell for cell in values(words, "cell") if cell in self._near]
        guesses = {"shoot": rings} if rings else {"to": cells}
        guesses |= {"height": values(words, "level")}
        return {name: int(one) if one.isdigit() else one for name, found in guesses.items() for one in found}

    @property
    def _near(self) -> list[str]:
        return reach(self.scene.field, self.spot.cell, self.number, self.spot.heading)

    def _way_to(self, cell: str | None) -> Straight | None:
        return (
            self.scene.field.direction(self.spot.cell, cell)
            if cell and cell in self.scene.field.cells
            else None
        )

    def _cells(self, words: Tokens, allowed: list[str]) -> list[str]:
        """The cells that the words lead to. The one that the player starts from is checked and left out."""
        for start in only(words, _STARTING_CELL):
            if self.spot.cell not in start.value.split():
                self.doubts.add("not_there", [start], cell=self.spot.cell)
        named = [measures.cell(word, allowed, self.doubts) for word in only(words, _CELL_ON_THE_WAY)]
        return [cell for cell in dict.fromkeys(named) if cell != self.spot.cell]

    def _ways(self, words: Tokens, cells: Sequence[str] = ()) -> list[Heading | None]:
        """The ways that the words name. If the picture is unknown, a cell may show which way a side is."""
        ways: dict[str, Heading | None] = {**_WAYS, **self.scene.sides, "onward": self.spot.heading}
        for way in map(self._way_to, cells):
            ways |= dict.fromkeys(self.scene.sides_toward(way), way)
        return [ways[way] for way in values(words, "compass/vertical")]

    def _stepped(self, words: Tokens) -> str | None:
        """The cell that «влево» or «на две клетки по инерции» leads to."""
        way, steps = next(iter(self._ways(words)), None), next(iter(values(words, "distance")), "1")
        if (sides := only(words, _SIDE_OF_THE_PICTURE)) and self.scene.picture == "unknown":
            self.doubts.add("picture", sides)
        cell = way and self.scene.field.step(self.spot.cell, way, int(steps))
        if way and not cell:
            self.doubts.add("edge", words, cell=self.spot.cell)
        return cell

    def _in_the_row(self, words: Tokens) -> str | None:
        """The cell for a column with no row, as «на Г»: most likely in the player's own row. Adds a doubt."""
        if not (columns := only(words, "column")):
            return None
        self.doubts.add("no_row", columns)
        cell = columns[-1].value + self.spot.cell[1:]
        return cell if self._way_to(cell) else None

    def _flight(self, passes: bool) -> str | None:
        words = self.clauses.having("fly", "pass/throw") if passes else self.clauses.having("any", "mention")
        cells = self._cells(words, self._near)
        cell = cells[-1] if cells else self._stepped(only(words, "compass/distance"))
        cell = cell or self._in_the_row(words)
        ways = {self._way_to(one) for one in cells} | {*self._ways(only(words, "compass"), cells)}
        # «Через Е4 на Ж4» is the double step of tact 1.
        if len(ways) > 1 or len(cells) > 1 + (ways == {self.spot.heading}):
            self.doubts.add("two_cells", words)
        if self._stays() if cell else not passes and _flies_nowhere(self.clauses):
            self.doubts.add("where", words)
        return cell

    def _stays(self) -> bool:
        """Whether the words say to stay, as «остаюсь на Б8» and «жду на Б8» do, and so are no flight."""
        having = self.clauses.having
        return bool(having(_STAYS, unless="level/keep/height") or having(_WAITS_ON_A_CELL, unless="fly"))

    def _shot(self) -> Json:
        """The tact's shot, if any: «бью в К2», or the ring alone.

        A ring that is flown to or guarded is none.
        """
        words, having = self.clauses.words, self.clauses.having
        aimed = having("shoot/throw") + having(_BARE_RING, unless="VERB/mention")
        if aimed and has(words, "ring"):
            aimed = aimed if has(aimed, "ring") else words
            return {"shoot": measures.ring(aimed, self.scene, self.spot.cell, self.doubts)}
        if has(aimed, _SHOT_AT_NOBODY) or {*values(words, _INTO_A_RING)} & {*self.scene.rings}:
            self.doubts.add("ring", words, rings=", ".join(self.scene.rings))
        return {}

    def _pass(self) -> Json:
        having = self.clauses.having
        # «Выбиваю фирт на Е4» is no steal for one who holds it.
        if kicks := joined(
            [one for one in self.clauses.orders if self.spot.ball in values(one, _KNOCKS_A_BALL_TO_A_CELL)]
        ):
            self.doubts.add("fly_or_pass", kicks)
        if not having("pass/throw"):
            return {}
        words = having("pass/throw") + having("any", unless="pass/throw/fly/climb/stay")
        if self.spot.ball in BALLS and {*values(words, grabs.NAMED_BALL)} - {self.spot.ball}:
            self.doubts.add("other_ball", words)
        given = {"toward": self._toward(words), "speed": measures.speed(self.clauses, self.doubts)}
        return {"pass": {name: value for name, value in given.items() if value}}

    def _toward(self, words: Tokens) -> str | None:
        """The cell that a pass goes toward. It may stand in a remark: «пас Орлу, он на З8»."""
        in_line = [cell for cell in self.scene.field.cells if self._way_to(cell)]
        cells = self._cells(words, in_line) or self._cells(joined(self.clauses.remarks), in_line)
        # «На Б8, там отдаю мяч».
        if cells and cells[-1] in values(self.clauses.words, _CELL_BEFORE_THE_PASS):
            self.doubts.add("fly_or_pass", self.words)
        if len({*map(self._way_to, cells), *self._ways(words, cells)}) > 1:
            self.doubts.add("pass", words)
        cell = cells[-1] if cells else self._stepped(only(words, "compass/vertical"))
        return cell or self._in_the_row(words) or self._receiver(words)

    def _receiver(self, words: Tokens) -> str | None:
        """The cell for a pass that names only a teammate: where they will be, if that is in line."""
        mates = self._named_mates(words)
        ahead = [(nick, cell) for nick in mates for cell in self.scene.cells_of(nick, self.number)]
        found = {nick: cell for nick, cell in reversed(ahead) if self._way_to(cell)}
        if len(found) != 1:
            self.doubts.add("pass", words)
            return None
        nick, cell = found.popitem()
        self.doubts.add("receiver", words, player=nick, cell=cell)
        return cell

    def _named_mates(self, words: Tokens) -> list[str]:
        """The teammates whom the words may mean: by nick, else by initial («Блейзу» for Blaise), else all."""
        mates = [nick for nick in self.scene.teammates if nick != self.scene.nick]
        if named := values(words, "nick"):
            return [nick for nick in mates if nick in named]
        initials = {word.word[0] for word in only(words, "strange/noun")}
        return [nick for nick in mates if cyrillic(nick.lower())[0] in initials] or mates
