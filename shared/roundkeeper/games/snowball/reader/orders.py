"""Order lines: «Ход: бросок в Глеба, уворот», «Помеха — Даша», and a die whose comment names an opponent."""

import re
from collections.abc import Iterator
from itertools import groupby

from roundkeeper.games.reading import Span
from roundkeeper.games.snowball.reader.prose import Deed, Sides, Word, clauses_of, cue_of, has, says
from roundkeeper.games.snowball.reader.vocabulary import LABEL_SIGNS, WORDS

_SPEECH_OR_QUOTE = re.compile(r'\s*(?:[>«"“~]|[-—–].*[!?]|\[(?:quote|s)\b)', re.IGNORECASE)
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
    """Words of manner may go with an action or a name. Any other clause is not understood."""
    deeds = [Deed("", one, doubt="hedged") for one in lines if says(one, WORDS["hedges"] | {"?"})]
    for line in lines:
        part, is_from = "attack", False
        for clause in clauses_of(line):
            clause = [
                word for word in clause if set(word.nicks) != {sides.me} or word.cases != {"nom"}
            ] or clause
            head, cue = cue_of([word for word in clause if not word.among(WORDS["aims"])])
            # «Цель: Даша» names the target of an action that has none yet.
            is_open = deeds and deeds[-1].part not in ("", "dodge") and not deeds[-1].word
            part = (
                cue.part
                if cue
                else deeds[-1].part
                if is_open
                else "attack"
                if has(clause, WORDS["aims"])
                else part
            )
            is_from = part == "dodge" and (
                says(clause, {"от", "за"}) or (is_from and not says(clause, {"в"}))
            )
            # In «атака Глеба» the name is a target, and in «от снежка Глеба» it is not.
            named = [w for w in clause if w.nicks and not (is_from or (w.is_thrower and part == "cover"))]
            unknown = [w for w in clause if not (w.is_term or w.is_verb or "PREP" in w.tags)]
            labels = (cue_of([word])[1] for word in clause if word.among(_ACTIONS))
            is_mixed = any(one and one.part not in (part, "dodge") for one in labels) or (
                part == "dodge" and named
            )
            is_manner = "PREP" in clause[0].tags and clause[0].plain != "в" and not named
            is_manner |= has(clause, WORDS["handling"]) and not named
            if says(clause, {"не", "нет", "без"}):
                # «Помеха: нет» says only that there is none.
                deed = Deed(part, clause, doubt="refused" if cue and part == "dodge" else "negated")
                deeds += [deed] if part == "dodge" or named or unknown or not cue else []
            elif is_mixed or not (cue or is_manner or all(w.is_term for w in clause)):
                deeds.append(Deed("", clause, doubt="partly"))
            elif named:
                # In «мешаю Глебу кинуть в Борю» the ally is no target.
                others = [word for word in named[1:] if part != "hinder" or word.preposition != "в"]
                deeds += [sides.aim(part, clause, word) for word in named[:1] + others]
            elif cue or says(clause, {"от"}):
                is_again = head and head.is_verb and deeds and deeds[-1].part == part
                goals = (w for w in unknown if w.preposition == "в" or not (is_again or w.preposition))
                deeds.append(Deed(part, clause, None if part == "dodge" else next(goals, None)))
    return deeds
