"""The master's words: narration, and corrections of players' descriptions. Neither affects a result."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from roundkeeper import limits
from roundkeeper.games.protocol import MAX_TEXT
from roundkeeper.matches import tokens
from roundkeeper.matches.inputs import Ruling, Sloppy
from roundkeeper.matches.kinds import Kind
from roundkeeper.matches.log import Entry
from roundkeeper.matches.model import Match
from roundkeeper.matches.payloads import Narrated
from roundkeeper.matches.turn import Turn
from roundkeeper.refusal import Refused
from roundkeeper.text import find_name, one_line, tidy


class Narration(Ruling):
    part: Annotated[Literal["opening", "closing", "commentary"], Sloppy] = Field(
        description="`commentary` replaces that of a resolved round. A short first line is its headline."
    )
    text: str = Field(max_length=limits.NARRATION_LENGTH, description="Empty takes the narration away.")
    was: str | None = Field(
        None,
        max_length=limits.NARRATION_LENGTH,
        description="The narration that this one replaces, or empty for none. If another one stands, "
        "the request is refused as `outdated`. Left out: it replaces any.",
    )


class Description(Ruling):
    player: str
    text: str | None = Field(
        None, max_length=MAX_TEXT, description="Left out or empty: hide the description."
    )


def check_phase(match: Match, phase: str) -> None:
    if phase not in match.unresolved and phase not in match.resolved:
        raise Refused("not_found", "round")


def narration(entries: Sequence[Entry], part: str) -> str:
    """The text of the latest narration of this part among a phase's entries, or ""."""
    told = (
        one.text for one in reversed(entries) if one.kind is Kind.NARRATED and Narrated.of(one).part == part
    )
    return next(told, "")


def stamp(text: str) -> str:
    """A short digest of a text, by which a form says which version the master has seen."""
    return tokens.digest(tidy(text), size=6)


def narrate(turn: Turn, phase: str, ruling: Narration) -> None:
    """Write a part of a phase's narration. A closing that is written beforehand appears with the result."""
    check_phase(turn.match, phase)
    if ruling.part == "commentary" and phase in turn.match.unresolved:
        raise Refused("invalid_request", "commentary_early")
    entry = turn.log(
        Kind.NARRATED,
        ruling.reason,
        audience="master" if ruling.part == "closing" else None,
        part=ruling.part,
    )
    entry.phase, entry.text = phase, tidy(ruling.text)


def amend(
    turn: Turn,
    phase: str,
    ruling: Description,
    authors: Sequence[str],
    later: Mapping[str, str] | None = None,
) -> None:
    """Correct or hide a player's description in a phase.

    `authors` are those whose posts in the phase the master can see, `later` the same by newer nicks.
    """
    check_phase(turn.match, phase)
    known = {**(later or {}), **{nick: nick for nick in authors}}
    index = find_name(list(known), ruling.player)
    if index is None:
        raise Refused("no_description", nick=one_line(ruling.player)[:60])
    text = tidy(ruling.text or "")
    entry = turn.log(Kind.AMENDED, reason=ruling.reason, hidden=not text)
    entry.phase, entry.nick, entry.text = phase, list(known.values())[index], text
