"""The positions in which the moves of the corpus are posted: the poster's nick and the state."""

from tests.games.zlar.arena import player


def _scene(me, *others, **state):
    return me["nick"], {"round": 5, "players": [me, *others], **state}


def _guest(nick, team, role, cell, height=2, **more):
    return {"nick": nick, "team": team, "role": role, "cell": cell, "height": height, **more}


_DUEL = {"team": "b", "attacker": "Гриф", "defender": "Ёж"}
SCENES = {
    "attack": _scene(
        player("Гриф", "В8", 2),
        player("Орёл", "З8", 2),
        player("Дрозд", "В2", 1),
        player("Барс", "Д5", 2),
        blur={"holder": "Гриф"},
    ),
    "chase": _scene(
        player("Рысь", "Д4", 2, heading="E"),
        player("Барс", "Ж7", 2),
        player("Гриф", "Е4", 3),
        blur={"holder": "Гриф"},
        firt={"cell": "Д5", "height": 1, "heading": "E"},
    ),
    "defend": _scene(
        player("Ёж", "Б4", 1), player("Рысь", "Е4", 2), player("Гриф", "Г5", 2), firt={"holder": "Ёж"}
    ),
    "seek": _scene(
        player("Сова", "Ж3", 3, heading="W"),
        player("Лиса", "Г2", 2),
        zlar={"cell": "Д1", "height": 2, "heading": "S"},
    ),
    "start": _scene(player("Гриф"), player("Барс"), round=0),
    "return": _scene(player("Гриф", returns=5), player("Барс", "Д5", 2)),
    "shooter": _scene(player("Гриф", "В8", 2), player("Ёж", "Б4", 1), penalty=_DUEL),
    "keeper": _scene(player("Ёж", "Б4", 1), player("Гриф", "В8", 2), penalty=_DUEL),
    "wing": _scene(
        player("Гриф", "В8", 2),
        _guest("Стриж", "b", "attacker", "З8"),
        _guest("Ёрш", "b", "defender", "В3"),
        _guest("Кедр", "a", "defender", "Б5"),
        player("Барс", "Г7", 2),
        blur={"holder": "Гриф"},
    ),
    "back": _scene(
        _guest("Кедр", "a", "defender", "В4"),
        player("Барс", "Ж4", 2),
        player("Гриф", "Г4", 2),
        blur={"holder": "Гриф"},
        firt={"cell": "В6", "height": 1, "heading": "N"},
    ),
    "sky": _scene(
        _guest("Луна", "b", "seeker", "Е2", heading="W"),
        player("Лиса", "Г6", 2),
        zlar={"cell": "Е5", "height": 2, "heading": "N"},
    ),
    "lineup": _scene(player("Гриф"), _guest("Стриж", "b", "attacker", None, None), round=0),
    "goal": _scene(
        _guest("Кедр", "a", "defender", "Б4"), player("Гриф", "В8", 2), penalty=_DUEL | {"defender": "Кедр"}
    ),
}
