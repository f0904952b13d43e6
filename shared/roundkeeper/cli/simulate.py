"""`roundkeeper simulate`: try house rules on bots."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from roundkeeper.cli.files import BadInput, print_json, read_json, say
from roundkeeper.games import registry
from roundkeeper.games.protocol import MAX_TEAM
from roundkeeper.models import Json
from roundkeeper.refusal import Refused
from roundkeeper.text import fold
from roundkeeper.words import Words

MAX_MATCHES = 1_000_000
PLAYERS = 5


class Opponent(StrEnum):
    bot = "bot"
    random = "random"


class Tongue(StrEnum):
    en = "en"
    ru = "ru"


def simulate(
    game: Annotated[str, typer.Argument(help="The name of an installed game, such as snowball.")],
    matches: Annotated[int, typer.Option(min=1, max=MAX_MATCHES)] = 1000,
    seed: Annotated[str, typer.Option(help="The same seed gives the same report.")] = "1",
    preset: Annotated[str, typer.Option(help="Named house rules to start from.")] = "default",
    rules: Annotated[Path | None, typer.Option(help="A JSON file of house rules, over the preset.")] = None,
    rule: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A house rule, over both. May be repeated.")
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_TEAM, help="A side, in a game without roles.", show_default="5"),
    ] = None,
    opponent: Annotated[
        Opponent, typer.Option(case_sensitive=False, help="How team b plays.")
    ] = Opponent.bot,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="Processes.", show_default="all cores")
    ] = None,
    language: Annotated[Tongue, typer.Option(case_sensitive=False, help="Of the report.")] = Tongue.en,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Play many bot matches, and report how long they last, who wins and what decides them."""
    # The other commands should not pay for these imports.
    from rich.console import Console
    from rich.progress import track

    from roundkeeper.balance.bot_match import Trial
    from roundkeeper.balance.chart import report
    from roundkeeper.balance.series import cores, play_series
    from roundkeeper.balance.tally import Tally
    from roundkeeper.matches.creation import house_rules

    name = fold(game)
    roles, defaults = registry.game(name).roles, house_rules(name, None, {})
    w = Words("ru" if language is Tongue.ru else "en", registry.folder(name))
    if roles and players not in (None, len(roles)):
        raise BadInput("--players", w("balance.line_up", size=len(roles)))
    wanted = _read_rules(rules, w) | _typed_rules(rule or [], defaults, w)
    try:
        chosen = house_rules(name, fold(preset), wanted)
    except Refused as refusal:
        raise BadInput(name, w.refusal(refusal)) from None

    at_random = ("b",) if opponent is Opponent.random else ()
    trial = Trial(name, chosen, seed.strip(), players or PLAYERS, at_random)
    bot_matches, console = play_series(trial, matches, jobs or cores()), Console(stderr=True)
    if console.is_terminal:
        bot_matches = iter(track(bot_matches, w("balance.playing"), matches, console=console, transient=True))
    tally = Tally.of(bot_matches)
    if as_json:
        print_json(tally.plain())
    else:
        changed = [f"{key}={_typed(value)}" for key, value in chosen.items() if value != defaults[key]]
        say(report(trial, tally, changed, w))


def _read_rules(path: Path | None, w: Words) -> Json:
    found = {} if path is None else read_json(path)
    if not isinstance(found, dict):
        raise BadInput(path, w("balance.rules_object"))
    return found


def _typed_rules(options: list[str], defaults: Json, w: Words) -> Json:
    found: Json = {}
    for option in options:
        typed, equals, value = option.partition("=")
        name = fold(typed).replace("-", "_")
        if not equals or name not in defaults:
            raise BadInput(f"--rule {option}", w("balance.rule_shape", names=", ".join(defaults)))
        if name in found:
            raise BadInput(f"--rule {option}", w("balance.rule_twice"))
        found[name] = _value(value, defaults[name])
    return found


def _value(typed: str, default: Any) -> Any:
    """A typed house rule as a value. What cannot be read stays text, for the game to refuse by name."""
    if isinstance(default, str):
        return typed
    try:
        return json.loads(f"[{typed.strip(' []')}]" if isinstance(default, list) else typed.lower())
    except (ValueError, RecursionError):
        return typed


def _typed(value: Any) -> str:
    return "…" if isinstance(value, str) and "\n" in value else json.dumps(value, ensure_ascii=False)
