"""Builds a lawful post, tact by tact, and keeps clear of teammates."""

from collections.abc import Callable, Iterable
from random import Random
from typing import TypeVar

from roundkeeper.games.protocol import Sight, other
from roundkeeper.games.zlar import outlook
from roundkeeper.games.zlar.rules.field import HEIGHTS, Field
from roundkeeper.games.zlar.rules.house import HouseRules
from roundkeeper.games.zlar.rules.route import reach
from roundkeeper.models import Json

T = TypeVar("T")


class Pilot:
    def __init__(self, sight: Sight, me: Json, random: Random) -> None:
        self.sight, self.me, self.random = sight, me, random
        self.rules: HouseRules = sight.rules
        self.field: Field = self.rules.pitch
        self.routes = {
            mate["nick"]: outlook.planned_route(sight, mate)
            for mate in outlook.team_of(sight, me["team"])
            if mate is not me and mate["nick"] in sight.expected
        }
        """Of the teammates who play this round."""
        self.cell: str = me["cell"]
        self.height: int = me["height"]
        self.tact = 1
        """The one to be planned next."""
        self.post: Json = {}

    def best(self, options: Iterable[T], cost: Callable[[T], float]) -> T:
        """The cheapest option. Chance breaks ties, or the order of the options would favour one side."""
        return min(options, key=lambda option: (cost(option), self.random.random()))

    def apart(self, cell: str, another: str) -> int:
        (x, y), (other_x, other_y) = self.field.cells[cell], self.field.cells[another]
        return abs(x - other_x) + abs(y - other_y)

    def zone_is_free(self) -> bool:
        """Whether no teammate is in the team's zone, or means to be at any time in this round."""
        return not any(
            self.field.zone(leg.cell) == self.me["team"] for legs in self.routes.values() for leg in legs
        )

    def is_contested(self, cell: str) -> bool:
        """Whether an opponent who handles balls can be in the cell by the end of this tact."""
        return any(
            player["cell"] and player["role"] != "seeker" and self.apart(player["cell"], cell) <= self.tact
            for player in outlook.team_of(self.sight, other(self.me["team"]))
        )

    def lookout(self, steps: int) -> str:
        """A place to wait: so many steps to the team's side of a drop cell, out of the opponents' way."""
        spot = self.random.choice(self.field.yellow)
        return self.field.step(spot, "W" if self.me["team"] == "a" else "E", steps) or spot

    def entries(self) -> list[str]:
        """The cells where this player may enter at any height."""
        taken = {legs[0].cell for legs in self.routes.values()}
        may_guard = self.me["role"] == "defender" and self.zone_is_free()
        zone = [
            cell for cell in sorted(self.field.pink) if may_guard and self.field.half(cell) == self.me["team"]
        ]
        return [cell for cell in self.field.reserve[self.me["team"]] + zone if cell not in taken]

    def enter(self, cell: str, height: int) -> None:
        self.cell, self.height = cell, height
        self.post["enter"] = {"cell": cell, "height": height}

    def reach(self) -> list[str]:
        return reach(self.field, self.cell, self.tact, self.me["heading"])

    def heights(self) -> list[int]:
        return [height for height in HEIGHTS if abs(height - self.height) <= self.rules.max_climb]

    def safe_height(self, cell: str, wanted: int) -> int:
        """The height nearest to the wanted one at which no teammate ends this tact in the cell."""
        taken = [legs[self.tact].height for legs in self.routes.values() if legs[self.tact].cell == cell]
        return self.best(self.heights(), lambda height: abs(height - wanted) + 5 * (height in taken))

    def go(self, cell: str, height: int, orders: Json) -> None:
        flight: Json = {"to": cell} if cell != self.cell else {}
        climb = {"height": height} if height != self.height else {}
        self.post.setdefault("tacts", []).append(flight | climb | orders)
        self.cell, self.height, self.tact = cell, height, self.tact + 1
