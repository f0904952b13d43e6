"""The step between the form and the match: the teams as they were read, in rows that the master edits.

A form has a slot for each team, which ends the names of that team's fields.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from roundkeeper import limits
from roundkeeper.games import registry
from roundkeeper.games.face import Form
from roundkeeper.games.protocol import TEAMS
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.text import one_line
from roundkeeper.web.pages.lists import read_names
from roundkeeper.web.pages.setup.rosters import MARKS, Member, Roster, read_roster, read_rosters, write_roster
from roundkeeper.words import Words

SLOTS = tuple("abcdefghijklmnop")
"""A match uses the first two."""
TEAM_FIELDS = "(name|players|colour)_[a-p]"
ROW_FIELDS = rf"(nick|role|names|{'|'.join(MARKS)})-([a-p])(\d{{1,4}})"


@dataclass(frozen=True)
class Teams:
    game: str
    rosters: dict[str, Roster]
    """By slot."""

    @classmethod
    def pasted(cls, game: str, form: Form, slots: Sequence[str] = TEAMS) -> "Teams":
        """Read the teams as pasted.

        Several in one field go on into the slots after it, if those are empty.
        """
        texts = {slot: form.get(f"players_{slot}", "") for slot in slots}
        is_only_field = sum(bool(text.strip()) for text in texts.values()) == 1
        rosters: dict[str, Roster] = {}
        for index, slot in enumerate(slots):
            if slot not in rosters:
                found = read_rosters(texts[slot], game, by_colons=is_only_field)
                room = slots[index : index + len(found)]
                fits = len(room) == len(found) and not any(texts[other].strip() for other in room[1:])
                rosters |= dict(zip(room, found if fits else [read_roster(texts[slot], game)], strict=False))
        if sum(len(roster.members) for roster in rosters.values()) > limits.PEOPLE * len(slots) // 2:
            raise Refused("too_many", "people", limit=limits.PEOPLE * len(slots) // 2)
        return cls(game, rosters)._named(form)

    @classmethod
    def edited(cls, game: str, form: Form, slots: Sequence[str] = TEAMS) -> "Teams":
        """Read the teams from the review's rows. A row with no nick is skipped."""
        rosters = {slot: Roster() for slot in slots}
        for name, nick in form.items():
            found = re.fullmatch(ROW_FIELDS, name)
            if found and found[2] not in rosters:
                problem = {"field": name, "problem": "extra_forbidden"}
                raise Refused("invalid_request", "fields", problems=[problem])
            if found and found[1] == "nick" and nick.strip():
                row = found[2] + found[3]
                role = form.get(f"role-{row}")
                marks = {mark for mark in MARKS if form.get(f"{mark}-{row}")}
                member = Member(one_line(nick), role if role in registry.game(game).roles else None, marks)
                member.names = read_names(form.get(f"names-{row}", ""))
                rosters[found[2]].members.append(member)
        return cls(game, rosters)._named(form)

    def _named(self, form: Form) -> "Teams":
        for slot, roster in self.rosters.items():
            roster.name = one_line(form.get(f"name_{slot}", "")) or roster.name
            roster.colour = form.get(f"colour_{slot}", "")
        return self

    def as_fields(self, w: Words) -> dict[str, str]:
        """The teams as the first step's fields."""
        fields = {}
        for slot, roster in self.rosters.items():
            fields[f"name_{slot}"], fields[f"colour_{slot}"] = roster.name, roster.colour
            fields[f"players_{slot}"] = write_roster(roster.members, self.game, w)
        return fields

    def as_request(self) -> Json:
        """The teams as `teams` and `reserve` of a new match."""
        teams = [
            {"name": roster.name, "colour": roster.colour or None, "players": self.newcomers(roster)}
            for roster in self.rosters.values()
        ]
        reserve = [one for roster in self.rosters.values() for one in self.newcomers(roster, reserves=True)]
        return {"teams": teams, "reserve": reserve}

    def newcomers(self, roster: Roster, *, reserves: bool = False) -> list[Json]:
        """A team's players, or its reserves, as a request lists them."""
        can_lead = registry.game(self.game).has_captains and not reserves
        return [
            {
                "nick": member.nick,
                "names": member.names,
                "role": member.role,
                "captain": can_lead and "captain" in member.marks,
                "bot": "bot" in member.marks,
            }
            for member in roster.members
            if ("reserve" in member.marks) == reserves
        ]


def settings(form: Form) -> dict[str, str]:
    """The first step's fields that the review passes on unchanged."""
    own = f"key|back|reviewed|{TEAM_FIELDS}|{ROW_FIELDS}"
    return {name: value for name, value in form.items() if not re.fullmatch(own, name)}
