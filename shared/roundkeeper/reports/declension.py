"""A nick in a Russian case, where the dictionary is sure of it."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

CASES = {"gen": "gent", "dat": "datv", "acc": "accs", "ins": "ablt"}
"""The dictionary's name for each case that a sentence may ask for."""
_ONE_RUSSIAN_WORD = re.compile("[А-ЯЁ][а-яё]{1,30}")


@lru_cache(1024)
def _forms(nick: str) -> Mapping[str, str]:
    """A nick's forms by case, or none if unsure: «Мороз» may be a woman's surname, which does not decline."""
    if not _ONE_RUSSIAN_WORD.fullmatch(nick):
        return {}
    # The dictionary is large, and most sentences need no case.
    from roundkeeper.games import morphology

    nouns = morphology.declensions(nick, CASES.values())
    living = [noun for noun in nouns if "anim" in noun.tags]
    if not (nick[-1] in "ая" or any("Name" in noun.tags for noun in living)):
        return {}
    ways = {noun.forms for noun in living or nouns}
    if len(ways) != 1:
        return {}
    forms = [(form if "ё" in nick.lower() else form.replace("ё", "е")).capitalize() for form in ways.pop()]
    return {} if nick in forms[:2] else dict(zip(CASES, forms, strict=True))


def declined(nick: str, case: str, others: Iterable[str]) -> str | None:
    """The nick in this case. None if unsure, or if it could be taken for another player: «Яна» for Ян."""
    form = _forms(nick).get(case)
    rivals = (one for one in others if one != nick and one[:2] == nick[:2])
    return None if form and any(form in (one, *_forms(one).values()) for one in rivals) else form
