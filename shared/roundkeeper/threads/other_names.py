"""Offering the word that a post had for its target as that player's other name."""

from roundkeeper.matches.model import Match
from roundkeeper.threads.rows import Row


def offer(match: Match, row: Row) -> tuple[str, str] | None:
    """The nick that the master has put in place of a word that names nobody, and that word's plain form."""
    # Imported late, since the dictionary is large.
    from roundkeeper.games import morphology
    from roundkeeper.games.names import Names

    nicks = [person.nick for person in match.seats]
    targets = {field: one for field, one in (row.post or {}).items() if field != "text" and one in nicks}
    known = Names(nicks, {person.nick: person.names for person in match.seats})
    for field, word in row.names.items():
        nick = targets.get(field) or (next(iter(targets.values())) if len(targets) == 1 else None)
        if nick and word and not any(not mention.loose for mention in known.find(word)):
            parses = morphology.parses(word.lower()) if word.isalpha() else ()
            return nick, next((one.lemma.capitalize() for one in parses if "NOUN" in one.tags), word)
    return None
