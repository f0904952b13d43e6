"""A move and a position in words."""

from roundkeeper.games.protocol import TEAMS, Sight
from roundkeeper.games.zlar import outlook
from roundkeeper.games.zlar.face import marks, text_map
from roundkeeper.games.zlar.face.scene import ALL_BALLS
from roundkeeper.games.zlar.rules.move import Move, Orders
from roundkeeper.models import Json
from roundkeeper.words import Words


def describe(posted: Json, w: Words) -> str:
    move = Move.model_validate(posted)
    if move.choose is not None:
        return w("move.choose", player=move.choose)
    if move.ring or move.height:
        by_lot = w("move.by_lot")
        return w("move.aim", ring=move.ring or by_lot, height=move.height or by_lot)
    parts = [w("move.enter", cell=move.enter.spot[0], height=move.enter.spot[1])] if move.enter else []
    for tact, orders in enumerate(move.tacts or [], 1):
        parts.append(w("move.tact", tact=tact, orders=", ".join(_orders(orders, w)) or w("move.hover")))
    return "; ".join(parts) or w("move.nothing")


def _orders(orders: Orders, w: Words) -> list[str]:
    parts = [orders.to] if orders.to else []
    if orders.height:
        parts.append(w("move.height", height=orders.height))
    if orders.catch not in (None, True):
        parts.append(w(f"move.catch_{orders.catch or 'none'}"))
    if orders.steal:
        parts.append(w("move.steal" if orders.steal is True else f"move.steal_{orders.steal}"))
    if orders.pass_:
        parts.append(w("move.pass" if orders.pass_.toward else "move.pass_unaimed", cell=orders.pass_.toward))
        parts += [w("move.speed", n=orders.pass_.speed)] if orders.pass_.speed else []
    if orders.shoot:
        parts.append(w("move.shoot", ring=orders.shoot))
    return parts


def whereabouts(sight: Sight, player: Json, w: Words) -> str:
    if player["cell"]:
        return w("board.spot", **player)
    if sight.state["result"] or player["nick"] in sight.extras["withdrawn"]:
        return w("board.off")
    away = (player["returns"] or 0) > sight.state["round"]
    return w("board.away", **player) if away else w("board.entering")


def ball_lines(sight: Sight, w: Words) -> dict[str, str]:
    """By ball, where it is and where it is heading."""
    if sight.state["round"] == 0:
        return {}
    names = [name for name in ALL_BALLS if name != "zlar" or sight.rules.has_zlar]
    return {name: f"{w('ball.' + name).capitalize()}: {_ball(sight, name, w)}" for name in names}


def _ball(sight: Sight, name: str, w: Words) -> str:
    state, ball = sight.state, sight.state[name]
    if ball is None and name == "zlar":
        is_due = state["round"] < sight.rules.zlar_from
        return w("board.zlar_due", round=sight.rules.zlar_from) if is_due else w("board.zlar_unseen")
    if ball is None:
        return w("board.ball_out")
    if ball.get("holder"):
        return w("board.ball_held", player=ball["holder"])
    parts = [w("board.spot", **ball)]
    if not state["result"] and ball["heading"]:
        cells = ", ".join(cell for cell, _ in outlook.course(sight.rules.pitch, ball)[1:])
        key = "zlar_flies" if name == "zlar" else "ball_falls" if ball["falling"] else "ball_flies"
        heading = w(f"heading.{ball['heading']}")
        if not sight.rules.pitch.step(ball["cell"], ball["heading"]):
            heading = w("board.to_the_edge", heading=heading)
        parts.append(w(f"board.{key}", heading=heading, cells=cells))
    elif not state["result"]:
        parts.append(w("board.ball_still"))
    return ", ".join(parts)


def score_line(sight: Sight, w: Words) -> str:
    score = sight.state["score"]
    return w("board.score", a=sight.teams["a"], b=sight.teams["b"], score=f"{score['a']}:{score['b']}")


def standings(sight: Sight, w: Words) -> list[str]:
    """The score, the players and the balls in a few lines. Each nick has its letters on the text map."""
    lines, letters = [score_line(sight, w)], marks.of(sight)
    for team in TEAMS:
        players = [
            f"{player['nick']} ({text_map.letters(letters[player['nick']], team)}, "
            f"{w('role.' + player['role'])}) — {whereabouts(sight, player, w)}"
            for player in outlook.team_of(sight, team)
        ]
        lines.append(f"{sight.teams[team]}: {'; '.join(players)}.")
    return lines + [f"{line}." for line in ball_lines(sight, w).values()]


def alerts(sight: Sight, w: Words) -> list[str]:
    if sight.me is None or not sight.expected:
        return []
    me, penalty = sight.players[sight.me], sight.state["penalty"]
    if penalty:
        parts = [part for part in ("attacker", "defender") if penalty[part] == sight.me]
        return [w(f"board.alert_{part}") for part in parts + ["captain"] * ("may_choose" in sight.extras)]
    if me["cell"] or not me["returns"]:
        return []
    left = [w("board.alert_left", **sight.extras["left_in"])] if "left_in" in sight.extras else []
    return [
        " ".join([*left, w("board.alert_back" if sight.me in sight.expected else "board.alert_away", **me)])
    ]
