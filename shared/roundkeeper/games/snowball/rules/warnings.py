"""What a form tells of a lawful post before it is sent. No die has a say in that."""

from roundkeeper.games.protocol import Entered
from roundkeeper.games.snowball.rules import faces, offences, posts
from roundkeeper.games.snowball.rules.model import SIDES, Fight, HouseRules, Post
from roundkeeper.models import Json


def of_offences(
    rules: HouseRules, state: Fight, seat: int, post: Post, facts: Json, entered: Entered | None = None
) -> list[Json]:
    player = state.players[seat]
    found: list[Json] = []
    if post.attack is not None and offences.is_swap(player, state.seat_of(post.attack)):
        found.append({"type": "swap_warning"})
    if offences.is_long(rules, player, facts["length"], entered):
        found.append({"type": "long_warning", "length": facts["length"], "limit": rules.post_limit})
    return found


def for_master(
    rules: HouseRules, state: Fight, seat: int, post: Post, facts: Json, entered: Entered
) -> list[Json]:
    """The warnings for a post that the master enters, with which dice are taken on trust and which rolled.

    An amendment is no swap.
    """
    found = of_offences(rules, state, seat, post, facts, entered)
    if entered.amend:
        found = [warning for warning in found if warning["type"] != "swap_warning"]
    if post.faces:
        found.append({"type": "face_warning"})
    if post.free_attack is not None:
        rolled = [die for die in SIDES if die not in post.faces]
    else:
        rolled = faces.due(rules, state, seat, post) if posts.is_move(post, facts) else []
    return found + [{"type": "roll_warning", "sides": SIDES[die]} for die in rolled]


def harms(rules: HouseRules, state: Fight, seat: int, post: Post, facts: Json, entered: Entered) -> bool:
    """Whether the post makes a hero, spends a free attack, gives up the dodge or is an offence."""
    move = state.players[seat].now.move
    ally = None if post.cover is None else state.seat_of(post.cover)
    return (
        ally not in (None, move and move.cover)
        or post.free_attack is not None
        or (post.dodge is False and (move is None or move.dodge))
        or bool(of_offences(rules, state, seat, post, facts, entered))
    )
