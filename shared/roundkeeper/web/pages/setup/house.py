"""A game's house rules as fields of the form. A field that is left empty follows the chosen preset."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from roundkeeper.games import registry
from roundkeeper.games.face import Field, Form, whole_number
from roundkeeper.matches.creation import house_rules
from roundkeeper.models import Json
from roundkeeper.text import tidy
from roundkeeper.words import Words


@dataclass(frozen=True)
class Offer:
    """One game in the form. A field's `value` is what leaving it empty means, or for `lines` its text."""

    w: Words
    presets: Sequence[str]
    fields: Sequence[Field]
    roles: Sequence[str]
    choices: Sequence[Field]
    """The rules of a fixed choice, which shape the game and so are asked outright. `value` is the default."""


def offer(game: str, w: Words) -> Offer:
    presets = registry.game(game).presets
    varied = {rule for preset in presets.values() for rule in preset}
    fields, choices = [], []
    for rule, usual in house_rules(game, None, {}).items():
        if options := _options(game, rule):
            choices.append(_choice(game, rule, "" if rule in varied else usual, options, w))
        else:
            fields.append(_field(game, rule, usual, w, rule in varied))
    return Offer(w, list(dict.fromkeys(["default", *presets])), fields, registry.game(game).roles, choices)


def _options(game: str, rule: str) -> tuple[str, ...]:
    """A rule's options, if it is a fixed choice that the game has worded as `house.RULE_is_WORD`."""
    field = registry.game(game).house_rules.model_fields.get(rule)
    options = get_args(field.annotation) if field and get_origin(field.annotation) is Literal else ()
    words = Words("en", registry.folder(game))
    return options if all(words.has(f"house.{rule}_is_{option}") for option in options) else ()


def _choice(game: str, rule: str, usual: str, options: Sequence[str], w: Words) -> Field:
    named = [] if usual else [("", w("setup.as_preset"))]
    named += [(option, w(f"house.{rule}_is_{option}")) for option in options]
    return Field(f"{game}.{rule}", w(f"house.{rule}"), "choice", usual, named, w(f"house.{rule}_hint"))


def _field(game: str, rule: str, usual: Any, w: Words, is_varied: bool) -> Field:
    name, label, hint = f"{game}.{rule}", w(f"house.{rule}"), w(f"house.{rule}_hint")
    if isinstance(usual, str):
        return Field(name, label, "lines", usual, hint=hint)
    if isinstance(usual, bool):
        answers = [(answer, w(f"report.{answer}")) for answer in ("yes", "no")]
        as_usual = w("setup.as_preset") if is_varied else answers.pop(0 if usual else 1)[1]
        return Field(name, label, "choice", options=[("", as_usual), *answers], hint=hint)
    kind: Any = "text" if isinstance(usual, list) else "number"
    return Field(name, label, kind, w("setup.as_preset") if is_varied else _written(usual), hint=hint)


def fields() -> str:
    """A regular expression for the names of all games' fields: the form sends those of every game."""
    rules = [f"{game}.{rule}" for game in registry.names() for rule in house_rules(game, None, {})]
    return "|".join(map(re.escape, [*rules, *(f"{game}-preset" for game in registry.names())]))


def read(game: str, form: Form) -> Json:
    """The house rules that the master has changed in the form."""
    changed: Json = {}
    for rule, usual in house_rules(game, None, {}).items():
        typed = tidy(form.get(f"{game}.{rule}", ""))
        if not typed or (isinstance(usual, str) and typed == tidy(usual) and not _options(game, rule)):
            continue
        if isinstance(usual, bool):
            changed[rule] = {"yes": True, "no": False}.get(typed, typed)
        elif isinstance(usual, int):
            changed[rule] = whole_number({rule: typed}, rule)
        elif isinstance(usual, list):
            changed[rule] = [whole_number({rule: part}, rule) for part in re.findall(r"[^\s,;%]+", typed)]
        else:
            changed[rule] = typed
    return changed


def fill(game: str, rules: Json) -> dict[str, str]:
    """The fields that give these rules: the nearest preset, and what differs from it."""

    def fields_under(preset: str) -> dict[str, str]:
        usual = house_rules(game, preset, {})
        changed = {rule: value for rule, value in rules.items() if value != usual.get(rule)}
        return {f"{game}-preset": preset} | {f"{game}.{rule}": _written(one) for rule, one in changed.items()}

    return min(map(fields_under, ["default", *registry.game(game).presets]), key=len)


def _written(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
