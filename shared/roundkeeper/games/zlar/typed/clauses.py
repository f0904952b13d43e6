"""Stage 6: sorts the clauses of a tact into what the player does, what they deny, and mere remarks."""

from dataclasses import dataclass, field, replace

from roundkeeper.games.zlar.typed.patterns import Pattern, Sought
from roundkeeper.games.zlar.typed.tokens import Token, Tokens, cut, has, joined, part, spans

_BEFORE_THE_TARGET = "(filler/adverb/adjective/level | preposition !TARGET)*"
_AFTER_A_STOP = Pattern("stop/line [any]", "1) Б8. Ловлю фирт")
_SECOND_VERB = Pattern(
    "VERB/verb.me/he/will/past/gerund/infinitive !VERB/verb/and/not* [] VERB/verb.me/he/will/past/gerund",
    "1) лечу на Б8 ловлю фирт",
)
_PARTIAL_DENIAL = Pattern(
    "!SIGN/and [] not'без|without' | not (preposition/cell/ring/ball/haste | VERB/verb.gerund)",
    "1) Б8 без ловли",
)
_ORDER_AS_A_PURPOSE = Pattern(
    "^ remark=purpose/relative filler/me* [GRAB/climb.infinitive/none/he]", "1) Б8, чтобы отобрать блур"
)
_REMARK = Pattern("^ remark", "1) Б8, пока Барс спит")
_ORDER_AFTER_A_REMARK = Pattern("!not [GRAB/THROW/climb.me]", "1) пока есть время поднимаюсь")
_FORECAST_OR_ADVICE = Pattern("'будет' | VERB.you", "1) Б8 (там будет фирт)")
_OWN_DEED = Pattern("VERB.me | THROW.none/subject/object !SIGN* nick", "1) бросаю блур Орёл З8")
_OTHERS_DEED = Pattern(
    "nick/role.subject@none | they'он|она|оно|они|he|she|they' | VERB/verb.you | noun.subject VERB.he/will"
    " | ^ SIGN/and/filler* (ball@none filler* (VERB/verb.he/will | 'будет') | ball=zlar filler* preposition)",
    "1) Б8, Барс спит",
)
_UNKNOWN_GERUND = Pattern("verb.gerund", "1) Б8, чихая")
_MENTIONED_ACTION = Pattern(
    "IDLE/catch/take/skip !VERB* [THROW/GRAB.none/subject/object/infinitive | fly/enter.infinitive]",
    "1) жду паса",
)
_UNKNOWN_FLIGHT = Pattern(
    f"[verb.me/he/past] {_BEFORE_THE_TARGET} preposition=to square? cell", "1) ковыляю на Б8"
)
_UNKNOWN_SHOT = Pattern(
    f"[verb.me/he/past] ball? {_BEFORE_THE_TARGET} preposition=in hoop? ring", "1) шарахаю в К2"
)


@dataclass
class Clauses:
    """The clauses of one tact, each a list of tokens."""

    orders: list[list[Token]] = field(default_factory=list)
    denials: list[list[Token]] = field(default_factory=list)
    remarks: list[list[Token]] = field(default_factory=list)
    """Reasons, other players' doings and colour: «чтобы не столкнуться», «пока Кедр спит», «зеваю»."""

    @property
    def words(self) -> list[Token]:
        return joined(self.orders)

    def having(self, pattern: Sought, unless: Sought = "") -> list[Token]:
        """The words of the orders in which the pattern is found."""
        return joined([one for one in self.orders if has(one, pattern) and not (unless and has(one, unless))])


def sort(words: Tokens) -> Clauses:
    """Cuts the words of a tact into clauses, and sorts those."""
    clauses = Clauses()
    for stretch in cut(words, _AFTER_A_STOP, "comma/open/close/remark"):
        remark, said = _without_remark(stretch)
        clauses.remarks += [remark] if remark else []
        for clause in cut(said, "and", _SECOND_VERB, _PARTIAL_DENIAL):
            _list_for(clause, clauses).append(_with_guessed_verb(_with_mentions(clause)))
    return clauses


def _without_remark(words: Tokens) -> tuple[list[Token], list[Token]]:
    """Part a clause into its remark and its order.

    «Чтобы отобрать блур» is an order all the same, and so is the end of «пока есть время поднимаюсь».
    """
    if not has(words, _REMARK):
        return [], list(words)
    return part(words, _ORDER_AS_A_PURPOSE if has(words, _ORDER_AS_A_PURPOSE) else _ORDER_AFTER_A_REMARK)


def _list_for(clause: Tokens, clauses: Clauses) -> list[list[Token]]:
    if has(clause, "doubt/amend/hearsay") and not has(clause, _FORECAST_OR_ADVICE):
        return clauses.orders
    if has(clause, _OTHERS_DEED) and not has(clause, _OWN_DEED):
        return clauses.remarks
    if has(clause, "not"):
        return clauses.denials
    colour = has(clause, _UNKNOWN_GERUND) and not has(clause, "TARGET/level/VERB")
    return clauses.remarks if colour else clauses.orders


def _with_mentions(clause: Tokens) -> list[Token]:
    """Turn actions that are named but not ordered into mentions: «жду паса», «готовлюсь бить»."""
    places = {start for _, start, _ in spans(clause, _MENTIONED_ACTION)}
    return [
        replace(token, kind="mention", value=token.kind) if index in places else token
        for index, token in enumerate(clause)
    ]


def _with_guessed_verb(clause: list[Token]) -> list[Token]:
    """Guess at a verb that the vocabulary lacks: a flight before «на Б8», and a shot before «в К2»."""
    for which, start, _ in spans(clause, _UNKNOWN_FLIGHT, _UNKNOWN_SHOT) if not has(clause, "VERB") else ():
        clause[start] = replace(clause[start], kind=("fly", "shoot")[which], value="guessed")
    return clause
