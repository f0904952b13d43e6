"""§4 to §6: what is added to a die, and what a snowball then does."""

from roundkeeper.games.snowball.rules.model import Fight, Fighter, HouseRules
from roundkeeper.models import Json

Modifiers = dict[str, int]


def wound(rules: HouseRules, player: Fighter) -> Modifiers:
    return {"wounded": -2} if player.hp <= rules.wounded_at else {}


def throw_modifiers(rules: HouseRules, state: Fight, seat: int, described: bool) -> Modifiers:
    player = state.players[seat]
    modifiers = wound(rules, player)
    if hindrances := sum(move.hinder == seat for move in state.moves.values()):
        modifiers["hindered"] = -hindrances if rules.hindrances_stack else -1
    if player.now.enchanted and described:
        modifiers["enchanted"] = 1
    return modifiers


def dodge_modifiers(rules: HouseRules, player: Fighter, snowballs: int) -> Modifiers:
    return wound(rules, player) | ({"volley": 1} if snowballs > 1 else {})


def dodges(rules: HouseRules, player: Fighter) -> bool:
    return player.now.move.dodge if player.now.move else rules.absent_dodge


def total(face: int, modifier: int) -> int:
    """A face plus the sum of its modifiers, but never below 0."""
    return max(0, face + modifier)


def damage(strength: int, dodge: int) -> int:
    return max(0, strength - dodge)


def worked(face: int, modifiers: Modifiers, *, entered: bool = False) -> Json:
    """A roll with its working, as events carry it. `entered` marks a face that the master typed."""
    roll = {"face": face, "modifiers": modifiers, "total": total(face, sum(modifiers.values()))}
    return roll | {"entered": True} if entered else roll
