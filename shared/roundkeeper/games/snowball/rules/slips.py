"""The master's latest entry for a player: what it replaced and caused, and taking that back."""

from roundkeeper.games.protocol import Entered
from roundkeeper.games.snowball.rules.model import Fight, Fighter, LastEntry, Round
from roundkeeper.limits import ENTRIES_UNDONE
from roundkeeper.refusal import Refused


def to_amend(player: Fighter, entered: Entered | None) -> LastEntry | None:
    """The entry that this post amends, if it is an amendment."""
    if entered is None or not entered.amend:
        return None
    slip = player.now.last_entry
    if slip is None:
        raise Refused("nothing_to_amend", nick=player.nick)
    if slip.threw_free:
        raise Refused("nothing_to_amend", "free_attack")
    return slip


def begin(state: Fight, player: Fighter) -> None:
    """Note how things stand before an entry. What the entry goes on to cause is added as it happens."""
    now = player.now
    state.moves_taken += 1
    now.earlier_entries = now.entries[1 - ENTRIES_UNDONE :]
    now.last_entry = LastEntry(
        place=state.moves_taken,
        move=now.move and now.move.model_copy(),
        declared=now.declared,
        overtaken=now.overtaken,
        faces=dict(now.faces),
    )


def take_back(play: Round, player: Fighter, slip: LastEntry, *, still_long: bool, still_claims: bool) -> None:
    """Put the seat back as it was before the slip. A die that the site rolled stays."""
    now = player.now
    now.move = slip.move and slip.move.model_copy()
    now.declared, now.overtaken = slip.declared, slip.overtaken or slip.followed
    if play.rules.dice == "forum":
        now.faces = dict(slip.faces)
    for right in list(slip.rights):
        if right in play.state.free_attacks and not (still_long and right.offence == "long_post"):
            slip.rights.remove(right)
            play.state.free_attacks.remove(right)
            now.swap_rolled &= right.offence != "swap"
            now.wrote_too_much &= right.offence != "long_post"
            play.tell("right_withdrawn", team=right.team)
    if slip.claimed and not still_claims:
        now.enchanted = slip.claimed = False
        play.tell("enchanted_returned", player=player.nick, left=play.state.enchanted_left)
