"""The penalty shot (§7.2): an interlude in which the open round waits and nothing on the field changes."""

from roundkeeper.games.protocol import Team, other
from roundkeeper.games.zlar.rules import scoring
from roundkeeper.games.zlar.rules.field import HEIGHTS, Field
from roundkeeper.games.zlar.rules.move import BallName, Move
from roundkeeper.games.zlar.rules.posting import check_ring
from roundkeeper.games.zlar.rules.state import Penalty, Play, Player, Role, State
from roundkeeper.refusal import Refused

SAVE_WITH_RING_AND_HEIGHT, SAVE_WITH_RING = 100, 50


def candidates(state: State, team: Team, role: Role) -> list[int]:
    """Whom a captain may name. If every player of the role has been withdrawn, anyone who is left."""
    seats = [seat for seat in state.seats_of(team) if not state.players[seat].withdrawn]
    return [seat for seat in seats if state.players[seat].role == role] or seats


def first_choice(state: State, team: Team, role: Role) -> int | None:
    return next(iter(candidates(state, team, role)), None)


def check_poster(state: State, penalty: Penalty, seat: int, *, chooses: bool) -> None:
    is_captain = seat == state.captain(state.players[seat].team)
    if seat not in (penalty.attacker, penalty.defender) and not (chooses and is_captain):
        raise Refused("off_field", "penalty")
    if chooses and not is_captain:
        raise Refused("wrong_role", "captain")


def post(play: Play, penalty: Penalty, seat: int, move: Move) -> bool:
    check_poster(play.state, penalty, seat, chooses=move.choose is not None)
    if move.tacts or move.enter:
        raise Refused("invalid_move", "in_penalty")
    if move.choose is not None:
        if (move.ring, move.height) != (None, None):
            raise Refused("invalid_move", "choose_alone")
        _choose(play, penalty, play.state.players[seat].team, move.choose)
        return False
    if move.height not in (None, *HEIGHTS):
        raise Refused("bad_route", "height")
    if move.ring is not None:
        check_ring(play.rules.pitch.rings_of(other(penalty.team)), move.ring)
    play.state.players[seat].aim = move
    return True


def _choose(play: Play, penalty: Penalty, team: Team, nick: str) -> None:
    state = play.state
    seats = candidates(state, team, penalty.role_of(team))
    seat = state.seat_of(nick)
    if seat is None or seat not in seats:
        raise Refused("wrong_role", "choice", nicks=", ".join(state.players[seat].nick for seat in seats))
    name_duellist(play, penalty, seat)


def name_duellist(play: Play, penalty: Penalty, seat: int) -> None:
    """Let the player shoot or defend for their team. What the one before them posted is void."""
    player = play.state.players[seat]
    role = penalty.role_of(player.team)
    former = play.state.players[getattr(penalty, role)]
    setattr(penalty, role, seat)
    play.tell("penalty_chosen", player=player.nick, role=role)
    if former is not player and former.aim:
        former.aim = None
        play.tell("move_void", player=former.nick)


def resolve(play: Play, penalty: Penalty) -> None:
    attacker, defender = play.state.players[penalty.attacker], play.state.players[penalty.defender]
    rings = play.rules.pitch.rings_of(other(penalty.team))
    ring, height = _aim(play, attacker, "attacker", rings)
    guarded_ring, guarded_height = _aim(play, defender, "defender", rings)
    ball = _nearer_ball(play.rules.pitch, play.state, rings)
    play.state.penalty = attacker.aim = defender.aim = None

    def attempt(kind: str, player: Player, chance: int, **facts: object) -> bool:
        success, face = play.dice.chance(f"penalty:{kind}", chance)
        play.tell(kind, player=player.nick, ball=ball, **facts, chance=chance, face=face, success=success)
        return success

    if attempt("shot", attacker, max(play.rules.goal_chance), ring=ring):
        by_height = SAVE_WITH_RING_AND_HEIGHT if guarded_height == height else SAVE_WITH_RING
        off_height = play.version > 1 and guarded_ring == ring and guarded_height != height
        facts = {"shooter": attacker.nick} | ({"heights": [guarded_height, height]} if off_height else {})
        if not attempt("save", defender, by_height if guarded_ring == ring else 0, **facts):
            points = scoring.GOAL_POINTS[ball]
            scoring.award(play, "goal", penalty.team, points, player=attacker.nick, ball=ball, ring=ring)


def _aim(play: Play, player: Player, role: Role, rings: list[str]) -> tuple[str, int]:
    """The ring and height that a duellist aims at. What was not posted is rolled."""
    posted = player.aim or Move()
    ring = posted.ring or play.dice.pick(f"penalty:ring:{player.nick}", rings)
    height = posted.height or play.dice.pick(f"penalty:height:{player.nick}", HEIGHTS)
    rolled = [part for part in ("ring", "height") if getattr(posted, part) is None]
    play.tell("penalty_aim", player=player.nick, role=role, ring=ring, height=height, rolled=rolled)
    return ring, height


def _nearer_ball(field: Field, state: State, rings: list[str]) -> BallName:
    """The ball that is nearer to these rings; on a tie, the blur."""
    distances = {
        name: min(field.distance(ball.cell, ring) for ring in rings) for name, ball in state.balls.items()
    }
    return min(sorted(distances), key=distances.__getitem__, default="blur")
