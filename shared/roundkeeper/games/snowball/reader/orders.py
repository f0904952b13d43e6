"""Order lines: «Ход: бросок в Глеба, уворот», «Помеха — Даша», and a die whose comment names an opponent."""

import re
from collections.abc import Iterator
from itertools import groupby

from roundkeeper.games.reading import Span
from roundkeeper.games.snowball.reader.prose import Deed, Sides, Word, clauses_of, cue_of, has, says
from roundkeeper.games.snowball.reader.vocabulary import LABEL_SIGNS, WORDS

_SPEECH_OR_QUOTE = re.compile(r'\s*(?:>|~~|[«"“](?!ход\b)|[-—–].*[!?]|\[(?:quote|s)\b)', re.IGNORECASE)
"""The sample order is shown in quotation marks, so a player may write them too."""
_LABELS = WORDS["labels"] | WORDS["headings"]
_ACTIONS = WORDS["labels"] - WORDS["snow"] - WORDS["aims"]


def order_lines(text: str, words: list[Word], d6s: list[int]) -> Iterator[tuple[Span, list[Word]]]:
    """The place and the words of each order line. `d6s` are the places in `text` where that die is rolled."""
    is_announced = False
    for _, run in groupby(words, lambda word: word.plain == "\n"):
        line = list(run)
        start, end = text.rfind("\n", 0, line[0].start) + 1, f"{text}\n".find("\n", line[-1].end)
        spelt = [word for word in line if word.nicks or word.plain[0].isalpha()]
        if not spelt or _SPEECH_OR_QUOTE.match(text, start):
            continue
        sign = next((w.start for w in line if w.plain in LABEL_SIGNS and w.start > spelt[0].start), 0)
        label = [word for word in spelt if word.start < sign]
        is_label = has(label, _LABELS) and all(word.is_term and not word.nicks for word in label)
        # With no sign after its label, a line is an order only if all its words are those of one.
        may_be = (has(spelt[:2], _LABELS) and not spelt[0].is_verb) or any(start <= at <= end for at in d6s)
        if is_label or is_announced or (may_be and all(word.is_term for word in spelt)):
            yield (start, end), line
            # «Ход:» may have its order on the next line.
            is_announced = is_label and text[start:end].rstrip("* ").endswith(":")


def ordered_deeds(lines: list[list[Word]], sides: Sides) -> list[Deed]:
    """The deeds of all order lines. A clause that names no action goes on with the last one."""
    deeds = [Deed("", one, doubt="hedged") for one in lines if says(one, WORDS["hedges"] | {"?"})]
    for line in lines:
        part, is_from = "attack", False
        for clause in clauses_of([w for w in line if set(w.nicks) != {sides.me} or w.cases != {"nom"}]):
            if clause[0].plain == "защита" and has(clause, {"уворот", "уклонение", "уворачиваться"}):
                del clause[0]  # Else it labels a cover.
            if cue := cue_of([word for word in clause if not word.among(WORDS["aims"])])[1]:
                if part == "cover" and not cue.firm:
                    # In «прикрываю Борю (снежок Хейзел)» nothing tells whether she throws or is thrown at.
                    deeds.append(Deed("", clause, doubt="partly"))
                    continue
                part = cue.part
            elif deeds and deeds[-1].part not in ("", "dodge") and not deeds[-1].word:
                part = deeds[-1].part  # «Цель: Даша» under «Действие: помеха».
            elif has(clause, WORDS["aims"]):
                part = "attack"
            # In «атака Глеба» the name is a target, and in «уворот от Глеба и Даши» neither is.
            is_from = part == "dodge" and (says(clause, {"от", "за"}) or (is_from and not cue))
            named = [w for w in clause if w.nicks and not (w.is_thrower and part == "cover")]
            named = [word for word in named if not is_from or word.preposition == "в"]
            deeds += _deeds_of(clause, part, bool(cue), named, sides)
    return deeds


def _deeds_of(clause: list[Word], part: str, has_cue: bool, named: list[Word], sides: Sides) -> list[Deed]:
    """The deeds in one clause of an order line.

    Words of manner may go with an action or a name. Any other clause is not understood.
    """
    unknown = [word for word in clause if not (word.is_term or word.is_verb or "PREP" in word.tags)]
    if says(clause, {"не", "нет", "без"}):
        deed = Deed(part, clause, doubt="refused" if has_cue and part == "dodge" else "negated")
        # «Помеха: нет» says only that there is none.
        return [deed] if part == "dodge" or named or unknown or not has_cue else []
    labels = (cue_of([word])[1] for word in clause if word.among(_ACTIONS))
    is_mixed = any(one and one.part not in (part, "dodge") for one in labels) or (part == "dodge" and named)
    is_manner = ("PREP" in clause[0].tags and clause[0].plain != "в") or has(clause, WORDS["handling"])
    if is_mixed or not (has_cue or (is_manner and not named) or all(word.is_term for word in clause)):
        return [Deed("", clause, doubt="partly")]
    # In «мешаю Глебу кинуть в Борю» the ally is no target.
    named[1:] = [word for word in named[1:] if part != "hinder" or word.preposition != "в"]
    if named or not (has_cue or says(clause, {"от"})):
        return [sides.aim(part, clause, word) for word in named]
    goals = (w for w in unknown if w.preposition == "в" or not (w.preposition or w.tags & {"inan", "NPRO"}))
    return [Deed(part, clause, None if part == "dodge" else next(goals, None))]
