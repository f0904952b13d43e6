"""What prose says that the poster does. Each deed has its doubt, and a weight by which a guess is chosen."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, zip_longest

from roundkeeper.games.snowball.reader.prose import Deed, Sides, Word, clauses_of, cue_of, has, has_tag, says
from roundkeeper.games.snowball.reader.vocabulary import WORDS, Cue

_WEIGHTS = {"attack": 2.6, "hinder": 3, "cover": 3, "dodge": 0.2}
"""Most stories tell of a dodge beside the move, and few of a hindrance or a cover that is not the move."""


def find_deeds(words: list[Word], sides: Sides) -> Iterator[Deed]:
    """The deeds that a story tells of. Each weighs more for a firm verb, a named target and a later place."""
    named: list[Word] = []
    for clause, doer, is_hedged in _told(words, sides):
        named = [*named, *(word for word in clause if word.nicks and sides.me not in word.nicks)][-20:]
        head, cue = cue_of(clause)
        if head is None or cue is None or doer == "other":
            continue
        doubt = _unreal(clause, head, cue, is_hedged) or ("" if doer == "poster" else "whose")
        is_odd = cue.part in ("attack", "cover") and not cue.companions and _is_about_a_thing(clause)
        is_verbal = head.is_verb or has(clause, WORDS["light"]) or all(word.is_term for word in clause)
        is_firm = cue.firm and is_verbal and not is_odd
        for deed in _aimed(clause, cue, named, sides):
            is_named = bool(deed.word and deed.word.nicks)
            # «В Борю летит снежок» and «снежок Глеба пролетел» tell of the other team's throw.
            is_theirs = deed.doubt == "wrong_side" or (not is_firm and any(w.is_thrower for w in clause))
            is_vague = not is_named and (is_odd or not (is_verbal or cue.firm))
            if (is_firm and "1per" in head.tags) or not (is_theirs or is_vague):
                deed.doubt = doubt or deed.doubt or ("" if is_firm else "weak")
                deed.weight = 2 * is_firm + 2 * is_named + _WEIGHTS[cue.part] - 3 * (doubt == "hedged")
                deed.weight += head.start / words[-1].end
                yield deed


def guess(words: list[Word], deeds: list[Deed], sides: Sides, beside_a_dodge: bool) -> list[Deed]:
    """The weightiest deed of a story. Beside the line «Уворот» it has to be another, and told outright."""
    real = [one for one in deeds if one.doubt not in ("negated", "refused")]
    real = [one for one in real if one.target or (one.part == "dodge" and not beside_a_dodge)]
    best = sorted(real, key=lambda one: one.weight)[-1:]
    if not best or best[0].weight <= 2 * beside_a_dodge:
        best = [] if beside_a_dodge else last_opponent(words, sides) or best
    return [replace(one, doubt="story") for one in best]


def last_opponent(words: list[Word], sides: Sides) -> list[Deed]:
    """An attack on the opponent named last, for a story with no verb of throwing: «Даша, лови!»"""
    named = [word for word in words if sides.opponents & set(word.nicks) and not word.is_thrower]
    is_thrown = has(words, WORDS["snow"] | {"снег"}) or says(words, WORDS["calls"] | {"в"})
    return [replace(sides.aim("attack", [word], word), doubt="weak") for word in named[-1:] if is_thrown]


def strays(words: list[Word], deeds: list[Deed], sides: Sides, is_ordered: bool) -> list[list[Word]]:
    """The clauses with a name or a word that no deed explains, and that may hide a part of the move."""
    known = {sides.me, *(nick for deed in deeds if deed.word for nick in deed.word.nicks)}
    is_aimed = any(deed.target and deed.part != "cover" for deed in deeds)

    def is_stray(word: Word, clause: list[Word]) -> bool:
        is_scene = has(clause, WORDS["harmless"] | WORDS["handling"]) or says(clause, {"меня", "мимо"})
        if is_scene or word.is_thrower or word.preposition in WORDS["bystanding"] or known & set(word.nicks):
            return word.among(WORDS["aims"]) and not is_aimed
        if word.nicks:
            is_subject = word.cases == {"nom"} and any(one.is_verb for one in clause)
            return not ((is_aimed or is_ordered) and is_subject and sides.opponents & set(word.nicks))
        if word.plain in WORDS["heroics"]:
            return all(deed.part != "cover" for deed in deeds)
        is_hint = word.among(WORDS["snow"] | WORDS["replies"] | WORDS["aims"]) and word.preposition != "под"
        return not is_aimed and (is_hint or word.plain in WORDS["calls"] | {"его", "ее", "ему", "ей"})

    return [clause for clause in clauses_of(words) if any(is_stray(word, clause) for word in clause)]


def _told(words: list[Word], sides: Sides) -> Iterator[tuple[list[Word], str, bool]]:
    """Each clause, its doer, and whether it only asks, supposes, quotes or is an aside."""
    runs = [list(run) for _, run in groupby(words, lambda word: word.plain in set(".!?…\n;"))]
    for sentence, stop in zip_longest(runs, runs[1:], fillvalue=list[Word]()):
        is_hedged, main = says(sentence + stop, WORDS["hedges"] | {"?"}), "poster"
        is_hedged |= says(sentence, {"когда"}) and any(word.is_future for word in sentence)
        for clause in clauses_of(sentence):
            # «Высунется Глеб — кидаю».
            is_hedged |= clause[0].plain != "пока" and any(word.is_future for word in clause)
            is_aside = clause[0].is_spoken or clause[0].among(WORDS["subordinators"] | {"который"})
            doer = _doer(clause, sides) or main
            main = main if is_aside else doer
            yield clause, doer, is_hedged or is_aside


def _doer(clause: list[Word], sides: Sides) -> str:
    """Whom the clause itself names as its subject: `poster`, `other`, `unknown`, or "" for nobody."""
    verb = next((word for word in clause if word.tags & {"VERB"}), None)
    if says(clause, {"я"}) or (verb and {"1per", "sing"} <= verb.tags):
        return "poster"
    if verb is None or verb.tags & {"impr", "2per"}:
        return "other" if verb else ""
    for word in (word for word in clause if "nom" in word.cases and not (word.preposition or word.noun)):
        if word.nicks and (word.start < verb.start or word.cases == {"nom"}):
            return "poster" if sides.me in word.nicks else "other"
        if word.tags & {"NOUN", "NPRO"} and not word.among(WORDS["snow"] | WORDS["selves"]):
            return "unknown"
    return "unknown" if "plur" in verb.tags or says(clause, {"меня", "мне"}) else ""


def _unreal(clause: list[Word], head: Word, cue: Cue, is_hedged: bool) -> str:
    """Why the clause may not tell of what the poster does now, or "" if it does."""
    if says(clause, {"не", "ни", "нельзя"} - cue.companions) or (not head.is_verb and says(clause, {"без"})):
        # «Не уворачиваюсь» is a choice, and «не увернулась» a failure.
        is_choice = cue.part == "dodge" and not is_hedged and not has_tag(clause, "past")
        return "refused" if is_choice and len(clause) < 5 else "negated"
    is_only_meant = "INFN" in head.tags and not has(clause, WORDS["attempts"])
    is_recalled = "past" in head.tags and (not head.may_be("perf") or says(clause, WORDS["recalls"]))
    return "hedged" if is_hedged or is_only_meant or is_recalled else ""


def _is_about_a_thing(clause: list[Word]) -> bool:
    """Whether the verb may be about something else than a move: «кидаю в Глеба шапку», «закрываю глаза»."""
    things = (w for w in clause if "inan" in w.tags and not (w.preposition or w.noun or w.is_term))
    is_odd = any(not ("ins" in word.cases and word.among(WORDS["spots"])) for word in things)
    return (is_odd or says(clause, {"сторону"})) and not has(clause, WORDS["snow"])


def _aimed(clause: list[Word], cue: Cue, named: list[Word], sides: Sides) -> list[Deed]:
    """A clause's deeds: one for each target that it names, or else one for the last player named."""
    if cue.part == "dodge":
        return [Deed("dodge", clause)]
    targets = [word for word in clause if _roles(word, clause) & cue.roles]
    if names := [word for word in targets if word.nicks and not (word.is_thrower and cue.part == "cover")]:
        return [sides.aim(cue.part, clause, word) for word in names]
    goals = (w for w in targets if w.preposition and not w.among(WORDS["spots"] | {"он", "она", "ты"}))
    lawful = [word for word in named if sides.targets(cue.part) & set(word.nicks)]
    last = ([word for word in lawful if not word.is_thrower] or lawful)[-1:]
    target = sides.aim(cue.part, clause, last[0]).target if last else None
    # In «вижу Глеба и кидаю в него» nobody else can be meant.
    if last == named != [] and has(targets, {"он", "она", "ты"}) and has_tag(clause, "1per"):
        return [sides.aim(cue.part, clause, last[0])]
    doubt = "wrong_side" if has(targets, {"я"}) else "no_target"
    return [Deed(cue.part, clause, next(goals, None), target, doubt)]


def _roles(word: Word, clause: list[Word]) -> set[str]:
    """The word's grammatical roles, as in `Cue.roles`. A "spot" is a place on somebody: «в спину Глебу»."""
    if word.preposition:
        # After a preposition a name in the nominative is one that the writer did not decline.
        return {f"{word.preposition} {'acc' if case == 'nom' else case}" for case in word.cases}
    owned = word.noun if "gen" in word.cases else ""
    if owned in WORDS["spots"] or ("dat" in word.cases and has(clause, WORDS["spots"])):
        return {"spot", *word.cases}
    return {"gen"} if owned and owned not in WORDS["snow"] | WORDS["labels"] else word.cases
