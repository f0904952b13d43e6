"""The judge's forms, and the rulings that they send."""

from collections.abc import Iterable

from roundkeeper.games.face import Field, Form, RulingForm, whole_number
from roundkeeper.games.protocol import TEAMS, Sight, other
from roundkeeper.games.zlar.rules.field import HEIGHTS, STRAIGHT
from roundkeeper.games.zlar.rules.state import BALLS
from roundkeeper.models import Json
from roundkeeper.words import Words

TALLIES = ("score", "offences")


def forms(sight: Sight, w: Words) -> list[RulingForm]:
    state = sight.state
    if state["result"]:
        return []
    if state["penalty"]:
        return [_drop(sight, w)]
    collisions = [collision for collision in sight.extras["collisions"] if not collision["awarded"]]
    found = [_penalty(sight, one, w) for one in sorted(collisions, key=lambda one: not one["suspect"])]
    found += [_drop(sight, w), _tallies(sight, w)]
    if state["round"]:
        nicks = [(nick, nick) for nick in sight.players if nick not in sight.extras["withdrawn"]]
        player = _choice("player", nicks, w)
        returns = Field(
            "returns", w("judge.returns"), "number", str(sight.rules.return_round(state["round"]))
        )
        found.append(_form("correct", "place", [player, *_placing(sight, w)], w))
        found.append(_form("correct", "remove", [player, returns], w))
    if loose := [name for name in reversed(BALLS) if state[name] and not state[name]["holder"]]:
        ball = _choice("ball", _balls(loose, w), w)
        found.append(_form("correct", "ball_place", [ball, *_placing(sight, w)], w))
        found.append(_form("redrop", "redrop", [ball], w))
    return found


def _form(ruling: str, name: str, fields: list[Field], w: Words, hint: str = "") -> RulingForm:
    hint = f"{w(f'judge.{name}_hint')} {hint}".strip()
    return RulingForm(ruling, w(f"judge.{name}_title"), w(f"judge.{name}_button"), fields, hint)


def _choice(name: str, options: list[tuple[str, str]], w: Words, value: str = "") -> Field:
    return Field(name, w(f"judge.{name}"), "choice", value, options)


def _balls(names: Iterable[str], w: Words) -> list[tuple[str, str]]:
    return [(name, w(f"ball.{name}")) for name in names]


def _placing(sight: Sight, w: Words) -> list[Field]:
    unchanged, cells = ("", w("judge.unchanged")), sight.rules.pitch.cells
    return [
        _choice("cell", [unchanged, *((cell, cell) for cell in sorted(cells, key=cells.get))], w),
        _choice("height", [unchanged, *((str(height), str(height)) for height in HEIGHTS)], w),
    ]


def _penalty(sight: Sight, collision: Json, w: Words) -> RulingForm:
    suspect, nicks = collision["suspect"], collision["players"]
    wronged = {sight.players[nick]["team"]: nick for nick in nicks}
    options: list[tuple[str, str]] = [
        (team, w("judge.wronged", team=sight.teams[team], player=wronged[team])) for team in TEAMS
    ]
    likely = other(sight.players[suspect]["team"]) if suspect else ""
    fields = [
        _choice("team", options if suspect else [("", w("judge.pick")), *options], w, likely),
        Field("collision", "", "hidden", str(collision["number"])),
        Field("round", "", "hidden", str(sight.state["round"] - 1)),
    ]
    title = w(
        "judge.penalty_marked" if suspect else "judge.penalty_title",
        one=nicks[0],
        another=nicks[1],
        **collision,
    )
    hint = w("judge.penalty_suspect" if suspect else "judge.penalty_hint", **collision)
    return RulingForm("penalty", title, w("judge.penalty_button"), fields, hint, pressing=bool(suspect))


def _drop(sight: Sight, w: Words) -> RulingForm:
    ways = [("", w("judge.by_dice")), *((way, w(f"judge.way_{way}")) for way in STRAIGHT)]
    fields = [
        _choice("ball", [("", w("judge.both")), *_balls(reversed(BALLS), w)], w),
        _choice("heading", ways, w),
    ]
    already = [
        w("judge.drop_now", ball=w(f"ball.{ball}"), heading=w(f"heading.{way}"))
        for ball, way in sight.extras["next_drop"].items()
    ]
    return _form("drop", "drop", fields, w, " ".join(already))


def _tallies(sight: Sight, w: Words) -> RulingForm:
    """The form for the score and offences. Only a changed number is sent, so a stale page undoes no goal."""
    fields = []
    for tally in TALLIES:
        for team in TEAMS:
            now, label = str(sight.state[tally][team]), w(f"judge.{tally}", team=sight.teams[team])
            fields.append(Field(f"{tally}_{team}", label, "number", now))
            fields.append(Field(f"was_{tally}_{team}", "", "hidden", now))
    return _form("correct", "tallies", fields, w)


def read(ruling: str, form: Form) -> Json:
    body: Json = {name: form[name] for name in ("ball", "heading", "team", "cell") if form.get(name)}
    for name in ("collision", "round", "height", "returns"):
        if (number := whole_number(form, name)) is not None:
            body[name] = number
    if ruling != "correct":
        return body
    if "player" in form:
        return {"players": {form["player"]: body | ({"off": True} if "returns" in form else {})}}
    if "ball" in body:
        return {body.pop("ball"): body}
    return {tally: changed for tally in TALLIES if (changed := _changed(form, tally))}


def _changed(form: Form, tally: str) -> dict[str, int]:
    changed: dict[str, int] = {}
    for team in TEAMS:
        now = whole_number(form, f"{tally}_{team}")
        if now is not None and now != whole_number(form, f"was_{tally}_{team}"):
            changed[team] = now
    return changed
