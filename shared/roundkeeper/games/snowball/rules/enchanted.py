"""§9: enchanted snowballs."""

from roundkeeper.games.protocol import Entered
from roundkeeper.games.snowball.rules.model import ENCHANTED_SNOWBALLS, Fight, Fighter, Round
from roundkeeper.refusal import Refused

FLAKE = "\u2744"


def announce(play: Round) -> None:
    if play.state.announced:
        raise Refused("already_announced")
    play.state.announced = True
    play.tell("enchanted_announced", count=ENCHANTED_SNOWBALLS)


def take_back(play: Round) -> None:
    """Undo the announcement, and with it every claim."""
    play.state.announced = False
    for now in (player.now for player in play.state.players):
        now.enchanted = False
        for entry in now.entries:
            entry.claimed = False
    play.tell("enchanted_cancelled")


def is_early(entered: Entered | None) -> bool:
    """Whether the post was written before the announcement, although it is entered after it."""
    return entered is not None and "announce" in entered.before


def claim(play: Round, player: Fighter, entered: Entered | None) -> None:
    """Give the player a snowball for a ❄, or tell why not. A holder may write the sign as they please."""
    now = player.now
    if now.enchanted:
        # Their own post would have taken it, so the snowball no longer rests on the master's entry.
        for entry in now.entries if entered is None else ():
            entry.claimed = False
    elif why := _obstacle(play.state, entered):
        miss(play, player, why)
    else:
        now.enchanted = True
        if now.last_entry and entered:
            now.last_entry.claimed = True
        play.tell("enchanted_taken", player=player.nick, left=play.state.enchanted_left)


def _obstacle(state: Fight, entered: Entered | None) -> str | None:
    if not state.announced:
        return "unannounced"
    if is_early(entered):
        return "early"
    if state.enchanted_left:
        return None
    is_outrun = entered and any(state.players[seat].now.enchanted for seat in entered.outrun_by)
    return "outrun" if is_outrun else "none_left"


def miss(play: Round, player: Fighter, why: str) -> None:
    play.tell("enchanted_missed", player=player.nick, why=why)
