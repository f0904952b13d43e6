"""§3 and §4, the house rule `dice`: the faces that are known before the deadline.

A seat has one d6 and one d4 a round. A known face is kept with the seat, so nothing rolls it again.
"""

from roundkeeper.games.protocol import Entered
from roundkeeper.games.snowball.rules import sums
from roundkeeper.games.snowball.rules.model import SIDES, Die, Fight, Fighter, HouseRules, Post, Round
from roundkeeper.models import Json
from roundkeeper.refusal import Refused


def check(rules: HouseRules, post: Post, entered: Entered | None) -> None:
    if post.faces and rules.dice != "forum":
        raise Refused("invalid_move", "site_rolls")
    if post.faces and entered is None:
        raise Refused("invalid_move", "masters_face")
    if post.attack_die is not None and post.attack is None and post.free_attack is None:
        raise Refused("invalid_move", "face_without_attack")


def key(state: Fight, die: str, player: Fighter) -> str:
    """The key of a player's die. It gets a number if the nick's earlier holder has had that roll shown."""
    name, number = f"{die}:{player.nick}", 1
    while name in state.seen_keys:
        number += 1
        name = f"{die}-{number}:{player.nick}"
    return name


def roll_openly(play: Round, die: str, sides: int, player: Fighter) -> int:
    name = key(play.state, die, player)
    if play.version > 1:
        play.state.seen_keys.append(name)
    return play.dice.roll(name, sides)


def due(rules: HouseRules, state: Fight, seat: int, post: Post) -> list[Die]:
    """The dice that the site rolls as soon as this move is accepted."""
    is_aimed_at = any(move.attack == seat for move in state.moves.values())
    used: dict[Die, bool] = {
        "attack": post.attack is not None,
        "dodge": post.dodge is not False and is_aimed_at,
    }
    known = state.players[seat].now.faces
    return [die for die in SIDES if rules.dice == "post" and used[die] and die not in known]


def settle(play: Round, seat: int, post: Post, *, amending: bool) -> None:
    """Roll what an accepted move shows, or note the faces that came with it."""
    player = play.state.players[seat]
    known = player.now.faces
    for die in due(play.rules, play.state, seat, post):
        known[die] = roll_openly(play, die, SIDES[die], player)
        play.tell("face_shown", player=player.nick, die=die, face=known[die])
    for die, face in post.faces.items():
        if die not in known or (amending and known[die] != face):
            known[die] = face
            _tell_entered(play, player, die, f"{die}:{player.nick}", face)
        elif known[die] != face:
            play.tell("face_ignored", player=player.nick, sides=SIDES[die], face=face, stands=known[die])


def _tell_entered(play: Round, player: Fighter, die: Die, name: str, face: int) -> None:
    play.tell("face_entered", player=player.nick, key=name, sides=SIDES[die], face=face)


def at_deadline(play: Round, player: Fighter, die: Die, modifiers: sums.Modifiers) -> Json:
    """The seat's die with its working. It is rolled now unless its face is known."""
    if die in player.now.faces:
        return sums.worked(player.now.faces[die], modifiers, entered=play.rules.dice == "forum")
    return sums.worked(play.dice.roll(key(play.state, die, player), SIDES[die]), modifiers)


def in_free_attack(play: Round, player: Fighter, die: Die, post: Post) -> Json:
    """A free attack has dice of its own. Only a wound changes them."""
    name, modifiers = f"free:{play.state.free_attacks_thrown}:{die}", sums.wound(play.rules, player)
    if die not in post.faces:
        return sums.worked(play.dice.roll(name, SIDES[die]), modifiers)
    _tell_entered(play, player, die, name, post.faces[die])
    return sums.worked(post.faces[die], modifiers, entered=True)


def shown(rules: HouseRules, state: Fight) -> dict[str, Json]:
    """The known faces by nick, with the `strength` of each standing throw as the round stands."""
    found: dict[str, Json] = {}
    for seat, player in enumerate(state.players):
        known, move = player.now.faces, player.now.move
        if known:
            found[player.nick] = {str(die): face for die, face in known.items()}
        if move and is_thrown(known, move.attack):
            modifiers = sums.throw_modifiers(rules, state, seat, move.described)
            found[player.nick]["strength"] = sums.total(known["attack"], sum(modifiers.values()))
    return found


def is_thrown(known: dict[Die, int], target: int | None) -> bool:
    """Whether a snowball is in the air with its d6 known, so that it cannot be taken back."""
    return "attack" in known and target is not None
