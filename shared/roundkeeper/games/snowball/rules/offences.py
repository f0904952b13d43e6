"""§7: the target swap, the long post, and the free attack that each gives the other team."""

from roundkeeper.games.protocol import Entered, other
from roundkeeper.games.snowball.rules import faces, sums
from roundkeeper.games.snowball.rules.health import check_end, hurt, leave_mid_round
from roundkeeper.games.snowball.rules.model import Fighter, HouseRules, Offence, Post, Right, Round

SWAP_DIE = 4
SWAP_NOTICED = 3


def bound_to(player: Fighter) -> int | None:
    """The target that the player can no longer change without a roll for the swap."""
    now = player.now
    return now.declared if now.overtaken and not now.swap_rolled else None


def is_swap(player: Fighter, target: int | None) -> bool:
    return target is not None and bound_to(player) not in (None, target)


def is_long(rules: HouseRules, player: Fighter, length: int, entered: Entered | None) -> bool:
    is_excused = entered and (entered.rough or entered.unconfirmed)
    return length > rules.post_limit and not player.now.wrote_too_much and not is_excused


def judge_swap(play: Round, player: Fighter, target: int, entered: Entered | None) -> None:
    now = player.now
    if is_swap(player, target):
        now.swap_rolled = True
        face = now.swap_face = now.swap_face or faces.roll_openly(play, "swap", SWAP_DIE, player)
        noticed = face <= SWAP_NOTICED
        new = play.state.players[target].nick
        play.tell("swap", player=player.nick, target=new, face=face, noticed=noticed)
        if noticed:
            _grant(play, player, "swap", entered)
    if now.declared != target:
        now.declared, now.overtaken = target, False


def judge_length(play: Round, player: Fighter, length: int, entered: Entered | None) -> None:
    if is_long(play.rules, player, length, entered):
        player.now.wrote_too_much = True
        play.tell("long_post", player=player.nick, length=length, limit=play.rules.post_limit)
        _grant(play, player, "long_post", entered)


def _grant(play: Round, offender: Fighter, offence: Offence, entered: Entered | None) -> None:
    state, team = play.state, other(offender.team)
    right = Right(team=team, round=state.round, offender=state.players.index(offender), offence=offence)
    state.free_attacks.append(right)
    if entered and offender.now.last_entry:
        offender.now.last_entry.rights.append(right)
    play.tell("right_granted", team=team)


def throw_free(play: Round, thrower: Fighter, seat: int, post: Post, entered: Entered | None) -> None:
    state, target = play.state, play.state.players[seat]
    state.free_attacks.remove(state.rights_of(thrower.team)[0])
    state.free_attacks_thrown += 1
    thrower.now.threw_free = True
    if entered and thrower.now.last_entry:
        thrower.now.last_entry.threw_free = True
    strength = faces.in_free_attack(play, thrower, "attack", post)
    dodge = faces.in_free_attack(play, target, "dodge", post)
    damage = sums.damage(strength["total"], dodge["total"])
    play.tell(
        "free_attack", player=thrower.nick, target=target.nick, strength=strength, dodge=dodge, damage=damage
    )
    hurt(play, seat, [damage])
    if not target.active:
        leave_mid_round(play, seat)
        check_end(play, "free_attack")


def lapse_rights(play: Round) -> None:
    state = play.state
    for right in state.free_attacks:
        if right.round < state.round:
            play.tell("right_lapsed", team=right.team)
    # The cause is forgotten, since only this round's entries can be amended.
    kept = [right for right in state.free_attacks if right.round >= state.round]
    state.free_attacks = [Right(team=right.team, round=right.round) for right in kept]
