"""The zlar: its appearance (§3.3), its flight (§4.3) and its catch (§5.2).

Its dice are secret until the match ends, and no event tells a face or anything of a vanished zlar.
A replay that lacks their seed takes what it visibly did from `sightings`.
"""

from roundkeeper.games.zlar.rules import scoring, sightings
from roundkeeper.games.zlar.rules.field import MIDDLE_HEIGHT, STRAIGHT
from roundkeeper.games.zlar.rules.state import Play, ZlarBall
from roundkeeper.games.zlar.rules.tact import Tact

TURNS_IN_TACT = {1: 1, 2: 3}
"""By the face of the round's d4."""
VANISHING_TACT = 2
VANISH_CHANCE = RETURN_CHANCE = 50
CATCH_CHANCE = {0: 50, 1: 20}
"""By the difference in height."""


def appear(play: Play) -> None:
    taken = {player.cell for player in play.state.players}
    free = [cell for cell in play.rules.pitch.cells if cell not in taken] or list(play.rules.pitch.cells)
    if play.observed is None:
        cell, heading = play.dice.pick("zlar:cell", free), play.dice.pick("zlar:start", STRAIGHT)
        zlar = ZlarBall(cell=cell, height=MIDDLE_HEIGHT, heading=heading)
    else:
        zlar = sightings.appearance(play, free)
    play.state.zlar = zlar
    play.tell("zlar_appeared", cell=zlar.cell, height=zlar.height, heading=zlar.heading)


def reappear(play: Play) -> None:
    zlar = play.state.zlar
    if zlar is None or zlar.visible:
        return
    if play.observed is None:
        zlar.visible, _ = play.dice.chance("zlar:return", RETURN_CHANCE)
    else:
        zlar = play.state.zlar = sightings.reappearance(play) or zlar
    if zlar.visible:
        play.tell("zlar_returned", cell=zlar.cell, height=zlar.height, heading=zlar.heading)


def fly(tact: Tact) -> None:
    """Step 2: move the zlar, whether it is visible or not."""
    zlar = tact.state.zlar
    if zlar is None:
        return
    was_visible = zlar.visible
    if tact.play.observed is None:
        _roll_flight(tact, zlar)
    elif was_visible:
        sightings.follow(tact, zlar, may_vanish=tact.number == VANISHING_TACT)
    if was_visible:
        tact.round.zlar_zones.add(tact.field.zone(zlar.cell))
        if zlar.visible:
            tact.tell("zlar_flew", cell=zlar.cell, height=zlar.height, heading=zlar.heading)
        else:
            tact.tell("zlar_vanished", cell=zlar.cell)


def _roll_flight(tact: Tact, zlar: ZlarBall) -> None:
    dice = tact.play.dice
    if TURNS_IN_TACT.get(dice.roll("zlar:turn", 4)) == tact.number:
        zlar.heading = dice.pick("zlar:heading", [way for way in STRAIGHT if way != zlar.heading])
    zlar.cell, zlar.heading = tact.field.fly(zlar.cell, zlar.heading)
    zlar.height = dice.pick(f"zlar:height:{tact.number}", zlar.next_heights)
    if zlar.visible and tact.number == VANISHING_TACT:
        zlar.visible = not dice.chance("zlar:vanish", VANISH_CHANCE)[0]


def catch(tact: Tact) -> None:
    """Step 8: the seekers try for the zlar. A catch ends the match on the spot (§8.3)."""
    zlar = tact.state.visible_zlar
    if zlar is None:
        return
    caught = []
    for seat, player in tact.state.on_field():
        cell, height = player.spot
        if player.role == "seeker" and cell == zlar.cell and tact.orders(seat).catches("zlar"):
            key, chance = (
                f"catch:{tact.number}:zlar:{player.nick}",
                CATCH_CHANCE.get(abs(height - zlar.height), 0),
            )
            if tact.attempt(
                "catch", seat, key, chance, zlar.height, ball="zlar", cell=cell, interception=False
            ):
                caught.append(seat)
    if (winner := tact.winner("catch", "zlar", caught)) is not None:
        seeker, points = tact.state.players[winner], tact.play.rules.zlar_points
        scoring.award(tact.play, "zlar_caught", seeker.team, points, tact=tact.number, player=seeker.nick)
        scoring.finish(tact.play, "zlar")
