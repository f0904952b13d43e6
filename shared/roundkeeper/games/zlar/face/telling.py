"""An event or a warning as a sentence of `words/event.toml`."""

from collections.abc import Mapping

from roundkeeper.models import Json
from roundkeeper.words import Words

UNTOLD = ("frame", "ball_flew", "zlar_flew", "ball_taken")
"""The map shows these, or the attempt before them has said it all."""


def tell(event: Json, teams: Mapping[str, str], w: Words) -> str:
    if event["type"] in UNTOLD:
        return ""
    key = "_".join(["event." + event["type"], *_variant(event)])
    sentence = w(key, **event | _in_words(event, teams, w))
    # A sentence about a ball alone may begin with its name. Nicks and team names keep their own case.
    return sentence[0].upper() + sentence[1:] if "ball" in event and "player" not in event else sentence


def _variant(event: Json) -> list[str]:
    outcome = ["yes" if event["success"] else "no"] if "success" in event else []
    match event:
        case {"type": "offence", "cause": cause}:
            return [cause]
        case {"contested": True}:
            return ["contested"]
        case {"type": "steal_skipped" | "catch_skipped" | "odd_rules", "why": why}:
            return [why]
        case {"type": "catch", "interception": True}:
            return ["pass", *outcome]
        case {"type": "shot" | "save"} if "tact" not in event:
            return ["penalty", *outcome]
        case {"type": "entered", "reserve": True} | {"type": "dropped", "directed": True}:
            return ["set"]
        case {"type": "ball_lost" | "drop_set", "heading": None}:
            return ["none"]
        case {"type": "ended", "why": why, "result": result}:
            return ["draw" if result == "draw" else "deserted" if why == "deserted" else "won"]
        case {"type": "zone_ahead", "role": role} | {"type": "penalty_chosen" | "penalty_aim", "role": role}:
            return [role]
        case {"type": "throw_skipped" | "action_lost", "action": what} | {
            "type": "tally_corrected",
            "what": what,
        }:
            return [what]
    return outcome


def _in_words(event: Json, teams: Mapping[str, str], w: Words) -> Json:
    words: Json = {}
    if "ball" in event:
        words["ball"] = w(f"ball.{event['ball']}")
    if event.get("heading"):
        words["heading"] = w(f"heading.{event['heading']}")
    if "players" in event:
        *others, last = event["players"]
        words["players"] = ", ".join(others) + w("event.and") + last
    if team := teams.get(event.get("team") or event.get("result") or ""):
        words["team"] = team
    if "score" in event:
        words["score"] = f"{event['score']['a']}:{event['score']['b']}"
    if "points" in event:
        words["points"] = w("event.points", n=event["points"])
    if "speed" in event:
        words["speed"] = w("move.speed", n=event["speed"])
    if "rolled" in event:
        words["rolled"] = w("_".join(["event.rolled", *event["rolled"]])) if event["rolled"] else ""
    if "chance" in event:
        words["odds"] = _odds(event, w)
    return words


def _odds(event: Json, w: Words) -> str:
    if "heights" in event:
        own, other = event["heights"]
        rolled = w("event.odds_rolled", **event) if event["face"] else ""
        return w("event.odds_by_height", chance=event["chance"], own=own, other=other) + rolled
    kind = "odds" if event["face"] else "odds_sure" if event["success"] else "odds_none"
    return w(f"event.{kind}", **event)


def name_roll(key: str, w: Words) -> str:
    """What the die with this key was rolled for. A nick, which may hold colons, is a key's last part."""
    match key.split(":"):
        case ["shot" | "save" | "fall" as kind, tact, *nick]:
            return w(f"roll.{kind}", tact=tact, player=":".join(nick))
        case ["catch" | "steal" | "lot" | "bounce" | "loose" as kind, tact, ball, *nick]:
            return w(f"roll.{kind}", tact=tact, ball=w(f"ball.{ball}"), player=":".join(nick))
        case ["drop", ball, part] | ["redrop", _, ball, part]:
            return w(f"roll.drop_{part}", ball=w(f"ball.{ball}"))
        case ["penalty", kind, *nick]:
            return w(f"roll.penalty_{kind}", player=":".join(nick))
    return key
