"""Model-labelled typed moves. `python -m tests.games.zlar.typed_corpus [FILE]` scores the reader on them.

A batch is a text file. A line `@scene` chooses a position of SCENES for the lines below it. Any other line is
`typed text ⇒ label`, with ¶ for a line break. The label is what a judge would write down, tact by tact:
`Б8 | Б7 ^3 | shoot=К2`, with `-` for hovering and `enter=З4 ^1` first for entering. The other orders are
`pass=З8*2`, `steal=blur`, `catch=false` and, in a penalty shot, `ring=К1`. `?` means that the text is no sure
move. A new batch needs no more. In a kept one, `~` before a label says that the reader proposes the move
with a doubt, and `!` that it proposes another or none.
"""

from pathlib import Path
from typing import NamedTuple

from roundkeeper.games.zlar.face import face
from roundkeeper.games.zlar.rules import entering, game
from roundkeeper.games.zlar.rules.move import Move
from roundkeeper.games.zlar.rules.route import route
from roundkeeper.refusal import Refused
from tests.games.zlar.arena import EN, Arena
from tests.games.zlar.typed_corpus.scenes import SCENES

BATCHES = sorted(Path(__file__).parent.glob("*.txt"))


class Sample(NamedTuple):
    scene: str
    text: str
    label: str


def samples(batch):
    scene = None
    for line in batch.read_text(encoding="utf-8-sig").splitlines():
        if line.startswith("@") and " " not in line.strip():
            scene = line[1:].strip()
        elif line.strip():
            text, label = line.rsplit(" ⇒ ", 1)
            yield Sample(scene, text.replace("¶", "\n"), label.strip())


def _orders(part):
    orders = {}
    for word in part.split():
        name, _, value = word.partition("=")
        if name == "pass":
            toward, _, speed = value.partition("*")
            orders["pass"] = {"toward": toward, "speed": int(speed or 1)}
        elif value:
            orders[name] = {"true": True, "false": False}.get(value, value)
        elif word.startswith("^"):
            orders["height"] = int(word[1:])
        elif word != "-":
            orders["to"] = word
    return orders


def labelled(label, scene):
    """The post that a label stands for."""
    tacts = [_orders(part) for part in label.lstrip("~!").split("|")]
    if "penalty" in SCENES[scene][1]:
        return tacts[0]
    if "enter" not in tacts[0]:
        return {"tacts": tacts}
    first = tacts.pop(0)
    return {"enter": {"cell": first["enter"], "height": first.get("height")}, "tacts": tacts}


def effect(scene, **body):
    """Post the body, and return what the move comes to, however it is spelled."""
    nick, state = SCENES[scene]
    arena = Arena(state)
    arena.post(nick, **body)
    seat, field = arena.state.seat_of(nick), arena.rules.pitch
    move = Move.model_validate(game.standing(arena.state, seat) or {})
    if arena.state.penalty:
        return move.ring, move.height
    return [
        (
            cell,
            height,
            True if orders.catch is None else orders.catch,
            orders.steal,
            orders.shoot,
            orders.pass_ and (field.direction(cell, orders.pass_.toward), orders.pass_.speed or 1),
        )
        for cell, height, orders in route(entering.start(field, arena.state, seat, move), move)
    ]


def _effect_or_refusal(scene, post):
    try:
        return effect(scene, **post)
    except Refused as refusal:
        return refusal


def proposal(sample):
    """What a person gets: "sure", "doubtful" or "nothing", whether it is as labelled, and the reading.

    A reading that the rules refuse is doubtful, since the person is told of that too.
    """
    nick, state = SCENES[sample.scene]
    reading = face.read_text(sample.text, Arena(state).sight(nick), EN)
    if reading.post is None:
        return "nothing", False, reading
    read = _effect_or_refusal(sample.scene, reading.post)
    right = sample.label != "?" and read == effect(sample.scene, **labelled(sample.label, sample.scene))
    return "doubtful" if reading.doubts or isinstance(read, Refused) else "sure", right, reading


def as_program(sample):
    """What the move comes to as a program's `typed`, or its refusal."""
    return _effect_or_refusal(sample.scene, {"typed": sample.text})
