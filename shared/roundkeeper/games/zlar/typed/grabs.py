"""Steals and catches. A player tries for both loose balls unless told otherwise (§5.1)."""

from roundkeeper.games.zlar.rules.state import BALLS
from roundkeeper.games.zlar.typed.clauses import Clauses
from roundkeeper.games.zlar.typed.doubts import Doubts
from roundkeeper.games.zlar.typed.patterns import Pattern
from roundkeeper.games.zlar.typed.scene import Scene
from roundkeeper.games.zlar.typed.tokens import Token, Tokens, has, joined, values
from roundkeeper.models import Json

_ZLAR = Pattern("ball=zlar", "1) ловлю злар")
_MAYBE_A_STEAL = Pattern("take/shoot/verb | filler.me noun | ball@by", "1) Б8, хватаю мяч")
_PLAINLY_NO_STEAL = Pattern("take any* ball=blur/firt | mention/ring", "1) хватаю фирт")
_BARE_BALL = Pattern("ball=blur/firt@none/at", "1) Б8, фирт")
_FROM_A_PLAYER = Pattern("nick/ball@at", "1) забираю мяч у Барса")
_BALL_OR_ZLAR = Pattern("ball=blur/firt/zlar", "1) Б8, фирт не ловлю")
NAMED_BALL = Pattern("ball=blur/firt", "1) ловлю фирт")
_LETS_A_BALL_GO = Pattern("skip !SIGN* ball | ball skip", "1) пропускаю фирт")


def orders(clauses: Clauses, cell: str, scene: Scene, doubts: Doubts) -> Json:
    """The `steal` and the `catch` of a tact that ends in `cell`."""
    grabs = [one for one in clauses.orders if has(one, "GRAB")] or _guessed(clauses, doubts)
    steals = [one for one in grabs if _is_steal(one, scene)]
    catches = joined([one for one in grabs if one not in steals])
    if has(catches, _ZLAR) and scene.me["role"] != "seeker":
        doubts.add("zlar", catches)
    unclear = clauses.having(_MAYBE_A_STEAL, unless=_PLAINLY_NO_STEAL)
    meets = any(holder.get("cell") == cell for holder in scene.opponents_balls.values())
    if meets and unclear and not steals:
        doubts.add("take", unclear)
    return {"steal": _steal(joined(steals), clauses, scene), "catch": _catch(catches, clauses, scene)}


def _guessed(clauses: Clauses, doubts: Doubts) -> list[list[Token]]:
    """The words that most likely mean to get a ball, with a doubt: «Д5, фирт», «прикарманиваю блур»."""
    words = [] if has(clauses.words, "THROW/ring") else clauses.having(_BARE_BALL, unless="VERB/cell")
    if words:
        doubts.add("take", words)
    return [words] if words else []


def _is_steal(clause: Tokens, scene: Scene) -> bool:
    """Whether the clause is a steal and not a catch. «Забираю блур» is one if an opponent holds it."""
    robs = has(clause, _FROM_A_PLAYER) or any(
        ball in scene.opponents_balls for ball in values(clause, NAMED_BALL)
    )
    return has(clause, "steal") or (robs and not has(clause, "catch"))


def _steal(words: Tokens, clauses: Clauses, scene: Scene) -> str | bool | None:
    """The tact's `steal`: the ball that is named, or that the named player holds, or else True for any."""
    named = values([*words, *clauses.having("ball", unless="VERB")], NAMED_BALL)
    held = [scene.ball_of(nick) for nick in values(words, "nick")]
    return next(filter(None, [*named, *held]), True) if words else None


def _catch(words: Tokens, clauses: Clauses, scene: Scene) -> str | bool | None:
    denied = _denied(clauses, catches=bool(words))
    if scene.me["role"] == "seeker":
        return False if denied & {"zlar", "any"} and not has(words, _ZLAR) else None
    # «Ныряю за фиртом и ловлю его».
    named = values([*words, *clauses.having("ball", unless="VERB")], NAMED_BALL) or values(
        clauses.having("ball", unless="steal"), NAMED_BALL
    )
    named = named if words else []
    wanted = set(named or ([] if "any" in denied else BALLS)) - denied
    return None if len(wanted) == len(BALLS) else next(iter(wanted), False)


def _denied(clauses: Clauses, catches: bool) -> set[str]:
    """The balls of «фирт не ловлю», «пропускаю фирт» and «ловлю мяч, но не фирт»."""
    denials = [one for one in clauses.denials if has(one, "catch/take")]
    if catches or denials:
        denials += [one for one in clauses.denials if has(one, "ball") and not has(one, "VERB/verb")]
    denials += [one for one in clauses.orders if has(one, _LETS_A_BALL_GO)]
    return {ball for one in denials for ball in values(one, _BALL_OR_ZLAR) or ["any"]}
