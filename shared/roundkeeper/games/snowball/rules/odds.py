"""The exact odds of a throw as the round stands, from the same sums and the same flight as the deadline's."""

from functools import cache

from roundkeeper.games.snowball.rules import sums
from roundkeeper.games.snowball.rules.flight import flight, flying_at
from roundkeeper.games.snowball.rules.model import (
    SIDES,
    SNOWBALLS_PER_TARGET,
    Die,
    Fight,
    HouseRules,
    StandingMove,
)
from roundkeeper.games.snowball.rules.posts import aimed_by_others, placed
from roundkeeper.models import Json

Totals = tuple[int, ...]
"""What a die may come to, all equally likely."""
NO_DODGE = (0,)


def _totals(die: Die, modifiers: sums.Modifiers, known: int | None = None) -> Totals:
    faces, modifier = [known] if known else range(1, SIDES[die] + 1), sum(modifiers.values())
    return tuple(sums.total(face, modifier) for face in faces)


@cache
def _outcomes(strengths: Totals, dodges: Totals) -> tuple[int, int, int]:
    """Over all pairs of a strength and a dodge: how many hit, their damage summed, and how many there are."""
    damages = [sums.damage(strength, dodge) for strength in strengths for dodge in dodges]
    return sum(damage > 0 for damage in damages), sum(damages), len(damages)


def _odds(throw: Totals, dodge: Totals) -> Json:
    hits, damage, outcomes = _outcomes(throw, dodge)
    return {"hits": hits, "of": outcomes, "damage": damage / outcomes}


def targets(rules: HouseRules, state: Fight, seat: int) -> dict[str, Json]:
    """For each opponent whom the seat may attack: the odds `dodging`, `still`, or both if they have yet to
    choose; `hero` names whoever would take the snowball instead. An enchanted snowball is counted in,
    and so is a face that everyone knows."""
    me, moves = state.players[seat], state.moves
    modifiers = sums.throw_modifiers(rules, state, seat, described=True)
    throw = _totals("attack", modifiers, me.now.faces.get("attack"))
    aimed, covered = aimed_by_others(state, seat), {move.cover for move in moves.values()}
    found: dict[str, Json] = {}
    for index, target in enumerate(state.players):
        if target.team == me.team or not target.active or aimed.count(index) >= SNOWBALLS_PER_TARGET:
            continue
        hero, incoming = (
            _past_heroes(state, seat, index) if index in covered else (None, aimed.count(index) + 1)
        )
        odds = found[target.nick] = {}
        if hero is not None:
            odds |= {"hero": state.players[hero].nick, "still": _odds(throw, NO_DODGE)}
            continue
        dodges = sums.dodges(rules, target)
        if dodges or not target.now.move:
            modifiers = sums.dodge_modifiers(rules, target, incoming)
            odds["dodging"] = _odds(throw, _totals("dodge", modifiers, target.now.faces.get("dodge")))
        if not dodges:
            odds["still"] = _odds(throw, NO_DODGE)
    return found


def _past_heroes(state: Fight, seat: int, target: int) -> tuple[int | None, int]:
    """If the seat attacked the target: who would take that snowball, and how many would reach the target."""
    move = placed(StandingMove(attack=target), state.players[seat].now.move, state.moves_taken + 1)
    balls, _ = flight(state.moves | {seat: move})
    return next(ball.hero for ball in balls if ball.thrower == seat), len(flying_at(balls, target))


def free_targets(rules: HouseRules, state: Fight, seat: int) -> dict[str, Json]:
    """The odds of a free attack on each opponent; empty unless the seat's team holds the right to one."""
    me = state.players[seat]
    if not state.rights_of(me.team):
        return {}
    throw = _totals("attack", sums.wound(rules, me))
    return {
        target.nick: _odds(throw, _totals("dodge", sums.wound(rules, target)))
        for target in state.players
        if target.active and target.team != me.team
    }
