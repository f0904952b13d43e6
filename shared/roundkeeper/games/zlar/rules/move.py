"""A post's fields (§9.3). Only types are checked here, so that the rulebook's refusals judge the rest."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from roundkeeper.games import protocol
from roundkeeper.games.zlar.rules.field import MIDDLE_HEIGHT, spelled
from roundkeeper.models import Input
from roundkeeper.text import fold

TACTS = 3


def _folded(value: Any) -> Any:
    """A text or a number as folded text. Numbers too, or a `Literal` would take 1 for true."""
    return fold(str(value)) if type(value) in (str, int, float) else value


Name = Annotated[str, AfterValidator(lambda typed: spelled(typed)[:20])]
"""Of a cell or a ring, which need not exist."""
BallName = Literal["blur", "firt"]
NamedBall = Annotated[BallName, BeforeValidator(_folded)]
Wish = Annotated[Literal["blur", "firt", True, False], BeforeValidator(_folded)]
"""One ball, either or neither."""


class Pass(Input):
    toward: Name | None = None
    speed: int | None = None


class Orders(Input):
    """What a player does in one tact. With nothing set, they hover and take what comes."""

    model_config = ConfigDict(serialize_by_alias=True)

    to: Name | None = None
    height: int | None = None
    catch: Wish | None = None
    steal: Wish | None = None
    pass_: Pass | None = Field(default=None, alias="pass")
    shoot: Name | None = None

    def catches(self, ball: str) -> bool:
        return self.catch in (None, True, ball)

    def steals(self, ball: str) -> bool:
        return self.steal in (True, ball)


class Entry(Input):
    cell: Name | None = None
    height: int | None = None

    @property
    def spot(self) -> tuple[str, int]:
        return self.cell or "", self.height or MIDDLE_HEIGHT


class Move(protocol.Move):
    enter: Entry | None = None
    tacts: list[Orders] | None = None
    typed: str | None = Field(default=None, description="In place of `tacts`: the move as on a forum.")
    ring: Name | None = Field(default=None, description="In a penalty shot: the ring to hit or to guard.")
    height: int | None = Field(default=None, description="In a penalty shot: the height.")
    choose: str | None = Field(default=None, description="In a penalty shot: whom the captain names.")
