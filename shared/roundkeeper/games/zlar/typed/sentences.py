"""Tells orders from the description and from the heading above the move (§9.3)."""

from roundkeeper.games.zlar.typed.tokens import Token, Tokens, cut, has, joined, only

STORY = "VERB.he/will/past/you | nick.subject@none | they/speech/elsewhen | heading=prose"
_NAMING = "me/role/heading/round/turn/tact/SIGN/number/filler/preposition/and/quote/then"
_VAGUE = "compass/climb/vertical/stay/steal/pass | catch/take !SIGN* ball | ball !SIGN* catch/take"


def sentences(tokens: Tokens) -> list[list[Token]]:
    """Each with the signs that end it. «Бью в К2 Гриф забил гол» is two, though it lacks the stop."""
    return cut(tokens, "stop/line [!stop/line]", "ring [me/noun.subject] !SIGN* VERB/verb.past")


def is_plain(sentence: Tokens) -> bool:
    """Orders in the game's words alone: «Отбираю блур», and not the battle cry «Ловлю злар!»"""
    calm = not has(sentence, "stop=cry/question")
    orders = has(sentence, "cell/ring/level/pace | column@to") or (calm and has(sentence, _VAGUE))
    unknown = "verb/noun/predicate/adjective/strange" if has(sentence, "VERB") else "UNKNOWN"
    return orders and not has(sentence, f"{STORY} | {unknown}/sky")


def is_heading(sentence: Tokens) -> bool:
    """«Гриф, нападающий», «Раунд 5», «Команда: Небо», or what is left between two tacts."""
    others = only(sentence, f"!{_NAMING}")
    names = has(sentence, "role/heading") and all(token.written[0].isupper() for token in others)
    return not others or (names and len(others) < 3 and not has(others, "TARGET"))


def with_plain_sequel(found: list[list[Token]]) -> list[Token]:
    """The first sentence, and the plain ones that follow it before an empty line."""
    taken = found[:1]
    for sentence in found[1:]:
        if has(taken[-1], "line=paragraph") or not is_plain(sentence) or has(sentence, "retold"):
            break
        taken.append(sentence)
    return joined(taken)


def of_a_tact(words: Tokens) -> list[Token]:
    """The first sentence after a label that names a place, or else any order, and those that complete it."""
    found = sentences(words)
    orders = "TARGET/level/climb/stay/THROW/IDLE | GRAB.me/none/subject"
    for wanted in ("cell/ring@none/to/in/toward/along | stay.me/none", orders):
        for index, sentence in enumerate(found):
            if has(sentence, wanted) and not has(sentence, "^ SIGN* nick.subject"):
                return joined([*filter(is_plain, found[:index]), with_plain_sequel(found[index:])])
            if has(sentence, f"line=paragraph | ({orders}) any* line"):
                break
    return with_plain_sequel(found)


def of_a_place(found: list[list[Token]], wanted: str) -> list[Token]:
    """The sentence that names the one cell or ring, rather a plain one than one of the story."""
    naming = [index for index, one in enumerate(found) if has(one, wanted)]
    plain = [index for index, one in enumerate(found) if is_plain(one) and has(one, f"{wanted}/level")]
    first = next(iter(plain if set(plain) & set(naming) else naming or plain), None)
    return [] if first is None else with_plain_sequel(found[first:])
