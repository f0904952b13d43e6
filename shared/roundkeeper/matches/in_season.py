"""What a season's match notes of its people, so that the season can follow them to their next match."""

from roundkeeper import limits
from roundkeeper.matches.model import ChangeOfPerson, Person, PersonChange
from roundkeeper.matches.turn import Turn
from roundkeeper.refusal import Refused


def note(turn: Turn, what: ChangeOfPerson, person: Person, old: Person | None = None) -> None:
    """Record a change to a person for the season to read. Does nothing outside a season.

    `person` is as the change leaves them. `old` is who had the seat, or the person under their old nick. A
    link that the match has just issued becomes the person's link for the season.
    """
    match = turn.match
    if match.season is None:
        return
    if len(match.season.changes) >= limits.PERSON_CHANGES:
        raise Refused("too_many", "person_changes", limit=limits.PERSON_CHANGES)
    if what == "replaced":
        person.member, person.plays_for = person.member or turn.fresh("member")[:6].hex(), person.team
    if person.member and person.season_link not in person.tokens:
        person.season_link = person.tokens[-1] if person.tokens else ""
    change = PersonChange(
        seq=turn.entry.seq,
        what=what,
        member=person.member,
        seat=next((seat for seat, one in enumerate(match.seats) if one is person), None),
        side=person.team,
        link=person.season_link,
        old_member=old.member if old and what == "replaced" else "",
        old_nick=old.nick if old else "",
        **person.model_dump(include={"nick", "names", "bot"}),
    )
    for earlier in match.season.changes:
        if earlier.member == change.member:
            earlier.names = []  # The season ends with the latest, and the match's item stays small.
    match.season.changes.append(change)
