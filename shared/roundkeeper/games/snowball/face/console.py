"""The forms on the master's page for the game's own rulings."""

from roundkeeper.games.face import Field, Form, RulingForm, whole_number
from roundkeeper.games.protocol import Sight
from roundkeeper.models import Json
from roundkeeper.words import Words

ANSWERS = {"yes": True, "no": False}
_FLAKE_WORDS = "(?i)❄|зачарован|enchanted"


def forms(sight: Sight, w: Words) -> list[RulingForm]:
    """The ruling forms. The announcement stays on offer once made, since it can be set for a later round."""
    players = [
        (nick, f"{nick} · {player['hp']} · {w('board.' + player['status'])}")
        for nick, player in sight.players.items()
        if player["status"] != "withdrawn"
    ]
    statuses = [(status, w(f"board.{status}")) for status in ("active", "out", "frozen")]
    holding = [(answer, w(f"ruling.enchanted_{answer}")) for answer in ANSWERS]
    player_fields = [
        Field("player", w("ruling.player"), "choice", options=players),
        Field("hp", w("ruling.hp"), "number"),
        Field("status", w("ruling.status"), "choice", options=[("", w("ruling.as_is")), *statuses]),
        Field("missed", w("ruling.missed"), "number", hint=w("ruling.missed_hint")),
        Field("enchanted", w("ruling.enchanted"), "choice", options=[("", w("ruling.as_is")), *holding]),
    ]
    rights_fields = [
        Field("team", w("ruling.team"), "choice", options=list(sight.teams.items())),
        Field("free_attacks", w("ruling.free_attacks"), "number"),
    ]
    announce_hint = w("ruling.announced_hint" if sight.extras["announced"] else "ruling.announce_hint")
    return [
        RulingForm(
            "announce",
            w("ruling.announce"),
            w("ruling.announce_button"),
            hint=announce_hint,
            cue=_FLAKE_WORDS,
        ),
        RulingForm(
            "correct", w("ruling.correct"), w("ruling.button"), player_fields, w("ruling.correct_hint")
        ),
        RulingForm("correct", w("ruling.rights"), w("ruling.button"), rights_fields),
    ]


def read(ruling: str, form: Form) -> Json:
    if ruling == "announce":
        return {"announce": "enchanted"}
    numbers = {name: whole_number(form, name) for name in ("hp", "missed", "free_attacks")}
    choices = {name: form.get(name) or None for name in ("player", "status", "team")}
    body = {**choices, **numbers, "enchanted": ANSWERS.get(form.get("enchanted", ""))}
    return {name: value for name, value in body.items() if value is not None}
