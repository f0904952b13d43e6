"""Tells orders from the description and from the heading above the move (§9.3)."""

from roundkeeper.games.zlar.typed.patterns import Pattern
from roundkeeper.games.zlar.typed.tokens import Token, Tokens, cut, has, joined, only, part

_NAMING = "me/role/heading/round/turn/tact/SIGN/number/filler/preposition/and/quote/then"

EMPTY_LINE = Pattern("line=paragraph", "1) Б8\n\nВетер стих")
OWN_VERB = Pattern("VERB.me", "С песней лечу на Б8, на Б7 и бью в К2")
STORY = Pattern(
    "VERB.he/will/past/you | nick.subject@none | they/speech/elsewhen | heading=prose",
    "1) Б8\nГриф полетел на Б8",
)
_ANY_ORDER = Pattern("TARGET/level/climb/stay/THROW/IDLE | GRAB.me/none/subject", "1) ловлю фирт")
_ORDER_WITHOUT_A_PLACE = Pattern(
    "compass/climb/vertical/stay/steal/pass | catch/take !SIGN* ball | ball !SIGN* catch/take", "Отбираю блур"
)
_STORY_AFTER_A_SHOT = Pattern("ring [me/noun.subject] !SIGN* VERB/verb.past", "1) бью в К2 Гриф забил гол")
_NEXT_SENTENCE = Pattern("stop/line [!stop/line]", "1) Б8. Ветер стих")
_CRY_OR_QUESTION = Pattern("stop=cry/question", "Ловлю злар!")
_PLACE_OR_MEASURE = Pattern("cell/ring/level/pace | column@to", "Лечу на Б8")
_WHERE_A_TACT_ENDS = Pattern("cell/ring@none/to/in/toward/along | stay.me/none", "1) лечу на Б8")
_ABOUT_ANOTHER_PLAYER = Pattern("^ SIGN* nick.subject", "1) Барс на Д5. Лечу на Б8")


def sentences(tokens: Tokens) -> list[list[Token]]:
    """Cuts the tokens into sentences, each with the signs that end it."""
    return cut(tokens, _NEXT_SENTENCE, _STORY_AFTER_A_SHOT)


def is_plain(sentence: Tokens) -> bool:
    """Whether it gives orders in the game's words alone: «Отбираю блур», but not the cry «Ловлю злар!»"""
    calm = not has(sentence, _CRY_OR_QUESTION)
    orders = has(sentence, _PLACE_OR_MEASURE) or (calm and has(sentence, _ORDER_WITHOUT_A_PLACE))
    unknown = "verb/noun/predicate/adjective/strange/sky" if has(sentence, "VERB") else "UNKNOWN/sky"
    return orders and not has(sentence, STORY) and not has(sentence, unknown)


def is_heading(sentence: Tokens) -> bool:
    """Whether it only names the poster, the team or the round: «Гриф, нападающий», «Раунд 5»."""
    others = only(sentence, f"!{_NAMING}")
    names = has(sentence, "role/heading") and all(token.written[0].isupper() for token in others)
    return not others or (names and len(others) < 3 and not has(others, "TARGET"))


def with_plain_sequel(found: list[list[Token]]) -> list[Token]:
    """The first sentence, and the plain ones that follow it before an empty line."""
    taken = found[:1]
    for sentence in found[1:]:
        if has(taken[-1], EMPTY_LINE) or not is_plain(sentence) or has(sentence, "retold"):
            break
        taken.append(sentence)
    return joined(taken)


def of_a_tact(words: Tokens) -> list[Token]:
    """A tact's orders: the first sentence with a place, or else any order, and those that complete it."""
    found = sentences(words)
    for wanted in (_WHERE_A_TACT_ENDS, _ANY_ORDER):
        for index, sentence in enumerate(found):
            if has(sentence, wanted) and not has(sentence, _ABOUT_ANOTHER_PLAYER):
                return joined([*filter(is_plain, found[:index]), with_plain_sequel(found[index:])])
            if has(sentence, EMPTY_LINE) or (
                has(sentence, _ANY_ORDER) and has(part(sentence, _ANY_ORDER)[1], "line")
            ):
                break
    return with_plain_sequel(found)


def of_a_place(found: list[list[Token]], wanted: str) -> list[Token]:
    """The words that name a cell or a ring. A plain sentence is preferred to one of the story."""
    naming = [index for index, one in enumerate(found) if has(one, wanted)]
    plain = [index for index, one in enumerate(found) if is_plain(one) and has(one, f"{wanted}/level")]
    first = next(iter(plain if set(plain) & set(naming) else naming or plain), None)
    return [] if first is None else with_plain_sequel(found[first:])
