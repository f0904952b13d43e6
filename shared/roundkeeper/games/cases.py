"""Referee one round from a case, with no AWS and no clock. docs/cases.md describes the format."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pydantic import ConfigDict, Field

from roundkeeper import limits
from roundkeeper.games import registry
from roundkeeper.games.dice import Dice, Source, seeded
from roundkeeper.games.protocol import AnyGame, Entered, Play
from roundkeeper.games.steps import Step, read_post, take
from roundkeeper.models import Input, Json, parse
from roundkeeper.refusal import Refused
from roundkeeper.text import find_name, fold

KEYWORDS = ("team", "role", "status", "result")


class Case(Input):
    name: str = ""
    note: str = ""
    game: str
    rules: Json = Field(default_factory=dict)
    state: Json
    posts: list[Any] = Field(default_factory=list, max_length=limits.CASE_ITEMS)
    dice: dict[str, int] = Field(default_factory=dict, max_length=limits.CASE_ITEMS)
    seed: str | int | None = None
    expect: Json | None = None


class Signature(Input):
    """The field of a case's post that names its author. Every post but the master's has it."""

    model_config = ConfigDict(extra="ignore")
    by: str


def adjudicate(data: Any, refusals: list[tuple[int, Refused]] | None = None) -> Json:
    """The outcome of a case. `refusals`, if given, collects each refused post's whole cause."""
    case = read(data)
    game = registry.game(fold(case.game))
    rules = parse(game.house_rules, case.rules, "invalid_case", "rules")
    if isinstance(players := case.state.get("players"), list) and len(players) > limits.CASE_PLAYERS:
        raise Refused("invalid_case", "players", limit=limits.CASE_PLAYERS)
    state = game.load_case(rules, case.state)
    nicks = Counter(fold(player.nick) for player in state.players)
    for player in state.players:
        if nicks[fold(player.nick)] > 1:
            raise Refused("invalid_case", "nick_twice", nick=player.nick)
    play = Play(rules, state, Dice(_source(case, state.round)), game.version)
    refused = []
    for index, post in enumerate(case.posts):
        try:
            take(game, play, _step(game, play, post))
        except Refused as refusal:
            if refusal.code == "invalid_case":
                raise
            refused.append({"post": index, "code": refusal.code})
            if refusals is not None:
                refusals.append((index, refusal))
    if not state.result:
        take(game, play, Step(do="resolve"))
    return {
        "state": game.dump_case(state),
        "refused": refused,
        "rolls": play.dice.rolls,
        "events": play.events,
    }


def read(data: Any) -> Case:
    """Check data as a case. A field that is null counts as left out."""
    if isinstance(data, dict):
        data = {key: _mended(one) for key, one in data.items() if one is not None}
    return parse(Case, data, "invalid_case")


def _mended(value: Any, key: str = "") -> Any:
    """A case's value, tidied: 5.0 is 5, and case and spaces are dropped from the words that games share."""
    if isinstance(value, dict):
        return {name: _mended(one, name) for name, one in value.items()}
    if isinstance(value, list):
        return [_mended(one) for one in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return fold(value) if isinstance(value, str) and key in KEYWORDS else value


def _step(game: AnyGame, play: Play[Any, Any], post: Any) -> Step:
    if play.state.result:
        raise Refused("match_over")
    body = dict(post) if isinstance(post, dict) else {}
    ruling = next((name for name in game.rulings if name in body), None)
    if "by" in body or ruling is None:
        by = parse(Signature, post, "invalid_move").by
        del body["by"]
        step = read_post(game, play.rules, play.state, play.state.seat_of(by), body)[0]
        # Whoever writes a case is its master, and so may give the faces of a forum's dice.
        return step.model_copy(update={"entered": Entered()})
    # {"announce": "enchanted"} is its own body; {"correct": {...}} wraps one.
    if len(body) == 1 and isinstance(body[ruling], dict):
        body = body[ruling]
    parse(game.rulings[ruling], body, "invalid_move")
    return Step(do="rule", ruling=ruling, body=body)


def _source(case: Case, round_: int) -> Source:
    keys = list(case.dice)
    rolled = seeded(hashlib.sha256(str(case.seed).encode()).hexdigest(), "", str(round_))

    def face(key: str, sides: int) -> int:
        listed = find_name(keys, key)
        if listed is None:
            return sides if case.seed is None else rolled(key, sides)
        shown = case.dice[keys[listed]]
        if not 1 <= shown <= sides:
            raise Refused("invalid_case", "face", die=key, face=shown, sides=sides)
        return shown

    return face


def differences(expect: Json, outcome: Json) -> list[str]:
    """Where an outcome departs from a case's `expect`, a line each."""
    state = outcome["state"]
    players = {player["nick"]: player for player in state["players"]}
    return list(_compare(expect, {**state, "players": players, "refused": outcome["refused"]}, ""))


def _compare(expected: Any, found: Any, path: str) -> Iterator[str]:
    if isinstance(expected, dict) and isinstance(found, dict):
        keys = list(found)
        for key, value in expected.items():
            index = find_name(keys, key)
            if index is None:
                yield f"{path}{key}: expected {_json(value)}, but there is no such field"
            else:
                yield from _compare(value, found[keys[index]], f"{path}{key}.")
    elif expected != found or isinstance(expected, bool) != isinstance(found, bool):
        yield f"{path.rstrip('.')}: expected {_json(expected)}, found {_json(found)}"


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
