"""Finds a move whose tacts have no numbers, and cuts it into steps. A part of stage 5."""

from roundkeeper.games.zlar.rules.move import TACTS
from roundkeeper.games.zlar.typed.doubts import Doubts
from roundkeeper.games.zlar.typed.patterns import Pattern
from roundkeeper.games.zlar.typed.sentences import (
    OWN_VERB,
    is_plain,
    with_plain_sequel,
)
from roundkeeper.games.zlar.typed.tokens import Token, Tokens, cut, has, joined, only

MOST_TACT_TOKENS = 120

_OWN_FLIGHT_IN_A_STORY = Pattern("fly.me any* cell@to", "С песней лечу на Б8")
_PLACE_OR_HOVERING = Pattern("cell/ring | stay.me", "Гриф юркнул на Б8")
_NOT_NOW = Pattern("elsewhen/hearsay | VERB.past", "Гриф полетел на Б8")
_NEXT_STEP = Pattern(
    "cell/ring@none/to/in (slash? number | preposition? level)? [] preposition? cell/ring | THROW/fly",
    "Б8 Б7 К2",
)
_BEGINS_A_STEP = Pattern("then/fly/THROW/TARGET/stay | 'жду'", "Б8, потом Б7")
_IN_BRACKETS = Pattern("^ open", "Б8 (на запад), Б7")
_CELL_FOLLOWS = Pattern("^ SIGN preposition? cell", "Влево, на Б8")
_AFTER_A_BREAK = Pattern("^ comma/stop/line/then", "Поднимаюсь, потом Б8")
_WHOLE_STEP = Pattern("cell@none/to/in/toward | ring/compass/stay | 'жду' $", "Б8, Б7")


def route_in(found: list[list[Token]], doubts: Doubts) -> list[Token]:
    """The words of the move: the first plain sentences, or else those of a story that name places."""
    for index, sentence in enumerate(found):
        if is_plain(sentence):
            return with_plain_sequel(found[index:])
        if has(sentence, _OWN_FLIGHT_IN_A_STORY):
            break
    told = joined([one for one in found if has(one, _PLACE_OR_HOVERING) or is_plain(one)])
    whole = len(only(told, "cell/ring")) == TACTS and has(told, OWN_VERB)
    if has(told, _NOT_NOW) or (has(told, "UNKNOWN") and not whole):
        doubts.add("told", told)
    return told


def steps_of(words: Tokens) -> list[list[Token]]:
    """Words without numbers, tact by tact: a step is over once it has a place, and the next one begins."""
    steps: list[list[Token]] = []
    for piece in cut(words[: TACTS * MOST_TACT_TOKENS], "SIGN/and/then", _NEXT_STEP):
        begins = has(piece, _BEGINS_A_STEP) and not has(piece, _IN_BRACKETS)
        if not steps or (begins and _is_whole(steps[-1], piece)):
            steps.append([])
        steps[-1] += piece
    return steps


def _is_whole(step: Tokens, following: Tokens) -> bool:
    if has(step, "compass") and not has(step, "cell") and has(following, _CELL_FOLLOWS):
        return False
    climbs = has(step, "climb/vertical") and has(following, _AFTER_A_BREAK)
    return climbs or has(step, _WHOLE_STEP)
