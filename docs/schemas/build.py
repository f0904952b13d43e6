"""Writes the JSON Schema of each webhook event beside this file. Each one stands alone."""

import json
from pathlib import Path

TEXT = {"type": "string"}
TIME = {"type": "string", "format": "date-time"}
TEAM = {"enum": ["a", "b"]}


def fields(required, **optional):
    """More fields may come in a later version, so none is forbidden."""
    return {"type": "object", "required": list(required), "properties": required | optional}


def many(shape):
    return {"type": "array", "items": shape}


def told(shape, description):
    return {"description": description, **shape}


WHERE = {
    "match": told(TEXT, "The match's id."),
    "round": told({"type": ["integer", "null"], "minimum": 0}, "Null before the match has started."),
    "url": told({**TEXT, "format": "uri"}, "The public page to read next."),
}
IN_SEASON = {
    "season": told(TEXT, "The season's id."),
    "fixture": told({"type": ["integer", "null"]}, "Its number, if the event is about one."),
    "url": WHERE["url"],
}
NAME = {"type": ["string", "null"]}
PAIR = told(many(NAME), "The teams' names. Null for one that is not known yet.")
STATE = told(
    fields(
        {
            "round": told(
                {"type": "integer"}, "The round that comes next, or the last if the match is over."
            ),
            "result": {"enum": ["a", "b", "draw", None]},
            "players": many(fields({"nick": TEXT, "team": TEAM})),
        }
    ),
    "The public position, as in the round's JSON file. Each game adds its own fields.",
)
RESULT = {"round": told({"type": "integer", "minimum": 0}, "The round that was played."), "state": STATE}
EVENTS = told(many(fields({"type": TEXT})), "What happened in the game, as in the round's JSON file.")
OMITTED = told(many(TEXT), "Fields that were left out to keep the body under 20 KB.")
RULING = {
    "ruling": told(TEXT, "Its name, such as paused, substituted, or one of the game's own."),
    "nick": told({"type": ["string", "null"]}, "Whom it concerns."),
    "reason": told(TEXT, "Empty if the master gave none."),
}
DETAILS = {
    "deadline": told(TIME, "The new deadline, if there is one."),
    "days": told(many({**TEXT, "format": "date"}), "With days_off."),
    "weekdays": told(many({"type": "integer"}), "With days_off: those of every week. Monday is 1."),
    "reopened": told({"type": "boolean"}, "The dice were waiting, and posting is open again."),
    "stays_closed": told({"type": "boolean"}, "With days_off: the round had closed on one of them."),
    "wait_minutes": told({"type": "integer"}, "With wait_changed."),
    "starts_at": told({**TIME, "type": ["string", "null"]}, "With start_moved. Null: the master will start."),
    "early": told({"type": "boolean"}, "With round_ended."),
    "out": told(TEXT, "With substituted: who leaves. With renamed: the old nick."),
    "name": told(TEXT, "With team_renamed and match_renamed: the new name."),
    "bot": told({"type": "boolean"}, "With substituted: whether a bot comes on."),
    "team": told(TEAM, "With forfeited: who gives up. With team_renamed: whose name it is."),
    "hidden": told({"type": "boolean"}, "With amended: whether the description is hidden or corrected."),
}
ROSTER = many(fields({"nick": TEXT, "team": TEAM, "captain": {"type": "boolean"}}, role=TEXT))

# For each type: what it means, the fields of `data` that it always has, and those that it may have.
TYPES = {
    "round.resolved": ("A round has its result.", RESULT, {}),
    "interlude.resolved": (
        "An interlude within a round, such as a penalty shot, has its result.",
        RESULT | {"phase": told(TEXT, "Its id, such as 5-penalty-1.")},
        {},
    ),
    "match.finished": ("The match is over. With a null result it was abandoned.", RESULT, {}),
    "match.started": ("The first round is open.", {"deadline": TIME}, {"roster": ROSTER, "omitted": OMITTED}),
    "announcement": (
        "The master has announced something to all, such as enchanted snowballs.",
        RULING,
        {"events": EVENTS, "omitted": OMITTED},
    ),
    "ruling": (
        "The master has made a public ruling, or a player has asked for a substitute or taken that back.",
        RULING,
        {"events": EVENTS, "omitted": OMITTED, **DETAILS},
    ),
    "narration": (
        "The master has written a round's opening, or the closing of a round that is resolved.",
        {"part": {"enum": ["opening", "closing"]}},
        {"text": TEXT, "omitted": OMITTED},
    ),
    "news": (
        "A post has had an effect at once, such as a free attack.",
        {},
        {"events": EVENTS, "omitted": OMITTED},
    ),
    "reminder": (
        "The deadline is near, and some players have not moved.",
        {"waiting": told(many(TEXT), "Their nicks."), "deadline": TIME},
        {},
    ),
    "wait.started": (
        "Posting has closed, and the dice wait for the master.",
        {
            "missing": told(many(TEXT), "The nicks of those who have no move."),
            "deadline": told(TIME, "When posting closed."),
            "until": told(
                {**TIME, "type": ["string", "null"]}, "When the dice are rolled. Null if that is not known."
            ),
        },
        {
            "cause": told(
                {"enum": ["doubt", "unread", "nobody", "outage"]}, "Why an unattended match did not roll."
            ),
            "days": told({"type": "integer"}, "In a repeat: for how many whole days they have waited."),
        },
    ),
    "test": ("The master is trying this channel.", {}, {}),
    "season.fixture": (
        "A fixture's match is created.",
        {"teams": PAIR, "match": TEXT, "starts_at": TIME},
        {},
    ),
    "season.result": (
        "A fixture's match has ended, or a fixture has gone to the opponents of a team that withdrew.",
        {
            "teams": PAIR,
            "match": told(NAME, "Null if it was not played."),
            "winner": told(NAME, "Null for a draw."),
            "score": {"type": ["array", "null"], "items": {"type": "integer"}},
            "replay": told({"type": "boolean"}, "It was drawn, and will be replayed."),
        },
        {},
    ),
    "season.waiting": (
        "The season waits for its director.",
        {
            "teams": PAIR,
            "cause": {
                "enum": ["abandoned", "erased", "draws", "roster", "open_topic", "closed_topic", "shared"]
            },
        },
        {},
    ),
    "season.ruling": (
        "The director has made a ruling.",
        {
            "ruling": {
                "enum": ["moved", "awarded", "replayed", "withdrawn", "roster", "link", "days_off", "crowned"]
            },
            "reason": TEXT,
        },
        {
            **{"teams": PAIR, "starts_at": TIME, "winner": TEXT, "team": TEXT, "players": many(TEXT)},
            **{
                "nick": told(TEXT, "Empty for the director."),
                "days": many(TEXT),
                "weekdays": many({"type": "integer"}),
            },
        },
    ),
    "season.finished": ("The season has its champion.", {"champion": TEXT}, {}),
}


def schema(name):
    meaning, required, optional = TYPES[name]
    body = {
        "type": {"const": name},
        "timestamp": told(TIME, "When it happened. It stays the same on a retry."),
        "data": fields((IN_SEASON if name.startswith("season.") else WHERE) | required, **optional),
    }
    about = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": name, "description": meaning}
    return about | fields(body)


if __name__ == "__main__":
    for name in TYPES:
        Path(__file__).with_name(f"{name}.json").write_text(json.dumps(schema(name), indent=2) + "\n")
