"""§6 and §8: losing health, leaving the fight, and the end."""

from typing import Literal

from roundkeeper.games.protocol import TEAMS
from roundkeeper.games.snowball.rules.model import LastEntry, Round, ThisRound
from roundkeeper.games.snowball.rules.sums import wound


def hurt(play: Round, seat: int, hits: list[int]) -> None:
    player = play.state.players[seat]
    before, was_wounded = player.hp, wound(play.rules, player)
    player.hp = max(0, before - sum(hits))
    if player.hp != before:
        play.tell(
            "health", player=player.nick, before=before, hits=[hit for hit in hits if hit], hp=player.hp
        )
    if player.hp == 0:
        player.status = "out"
        play.tell("knocked_out", player=player.nick)
    elif wound(play.rules, player) and not was_wounded:
        play.tell("wounded", player=player.nick)


def leave_mid_round(play: Round, seat: int) -> None:
    """Void the player's move, and whatever other moves aim at them. The rest of those moves stands."""
    gone = play.state.players[seat]
    gone.now.last_entry = None
    if gone.now.move:
        gone.now.move = None
        play.tell("move_void", player=gone.nick)
    for player in play.state.players:
        for part in _void_aims(player.now, seat):
            play.tell("move_void", player=player.nick, part=part, target=gone.nick)
        for entry in player.now.entries:
            _void_aims(entry, seat)


def _void_aims(done: ThisRound | LastEntry, seat: int) -> list[str]:
    """Gives the parts of the move that named the seat."""
    if done.declared == seat:
        done.declared = None
    if done.move is None:
        return []
    parts = [part for part in ("attack", "hinder", "cover") if getattr(done.move, part) == seat]
    for part in parts:
        setattr(done.move, part, None)
    if done.move.cover is None:
        done.move.cover_from = None
    return parts


def check_end(play: Round, at: Literal["deadline", "free_attack", "withdrawal"]) -> None:
    left = [team for team in TEAMS if any(p.active and p.team == team for p in play.state.players)]
    if len(left) < len(TEAMS):
        play.state.result = left[0] if left else "draw"
        play.tell("match_ended", result=play.state.result, at=at)
