"""What a phase did to one player: how their actions went, where they are, and the score."""

from roundkeeper.games.face import Report
from roundkeeper.games.zlar.face import story, wording
from roundkeeper.games.zlar.face.telling import tell
from roundkeeper.games.zlar.rules.state import BALLS
from roundkeeper.models import Json
from roundkeeper.words import Words

SENTENCES = 4
_PARTIES = ("player", "holder", "shooter")


def of_player(report: Report, nick: str, w: Words) -> list[str]:
    after = report.after
    own = [event for event in story.with_causes(report) if _concerns(event, nick)]
    # An idle action is told once, and only if nothing else is.
    events = [event for event in own if event["type"] not in story.IDLE] or own[:1]
    sentences = [story.line_of(event, told).text for event in events if (told := tell(event, after.teams, w))]
    deeds = " ".join(one if one[-1] in ".!" else f"{one}." for one in sentences[-SENTENCES:])
    if not deeds and not report.played:
        deeds = w("story.unplayed")
    elif not deeds and not report.interlude and report.before.players[nick]["cell"]:
        held = [ball for ball in BALLS if (after.state[ball] or {}).get("holder") == nick]
        idle = "story.only_flies" if nick in report.before.moved else "story.no_move"
        deeds = w("story.carries", player=nick, ball=w(f"ball.{held[0]}")) if held else w(idle, player=nick)
    player = after.players[nick]
    if player["cell"]:
        place = "" if report.interlude or not report.round else w("story.ends_on", player=nick, **player)
    elif player["returns"] and not after.state["result"]:
        place = w("story.away", player=nick, until=story.until(after, player, w))
    else:
        place = w("story.is_off", player=nick)
    return [line for line in (deeds, place, wording.score_line(after, w)) if line]


def _concerns(event: Json, nick: str) -> bool:
    """Whether to tell the player of this event. A shot on target is left to its goal or save."""
    match event:
        case {"type": "frame"} | {"type": "shot", "success": True} | {"type": "fall", "success": False}:
            return False
        case {"type": "save", "success": False}:
            return bool(nick == event["player"])
    return nick in (*(event.get(party) for party in _PARTIES), *event.get("players", ()))
