"""HTML from templates. A game's own templates come before the referee's."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from roundkeeper.games import registry
from roundkeeper.pacing import paced
from roundkeeper.reports import assets, markup, palette
from roundkeeper.reports.wording import Wording
from roundkeeper.times import stamp
from roundkeeper.words import Words

if TYPE_CHECKING:
    from jinja2 import Environment

OWN = Path(__file__).parents[1]
TEMPLATES, COMPILED = "templates", "compiled_templates"


@cache
def _environment(game: str | None) -> "Environment":
    # A form that is accepted renders nothing, and should not wait for this import.
    from jinja2 import Environment, FileSystemLoader, ModuleLoader

    from roundkeeper.games.lettering import drawable

    folders = [registry.folder(game), OWN] if game else [OWN]
    loader, name = (ModuleLoader, COMPILED) if (OWN / COMPILED).is_dir() else (FileSystemLoader, TEMPLATES)
    environment = Environment(
        loader=loader([folder / name for folder in folders]),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters |= {"prose": markup.as_html, "stamp": stamp, "drawable": drawable}
    environment.globals |= {"asset": assets.address, "game": game, "palette": palette}
    if game:
        environment.globals |= {"face": registry.face(game), "roles": registry.game(game).roles}
    return environment


def precompile() -> None:
    """Compile all templates for the Lambda bundle: that took over half of a cold start's first page."""
    from jinja2 import FileSystemLoader

    for folder in (OWN, *map(registry.folder, registry.names())):
        environment = _environment(None).overlay(loader=FileSystemLoader(folder / TEMPLATES))
        environment.compile_templates(folder / COMPILED, zip=None, ignore_errors=False)


def render(template: str, w: Words, game: str | None = None, /, **values: Any) -> str:
    return "".join(paced(_environment(game).get_template(template).generate(w=w, **values)))


def render_match(template: str, wording: Wording, /, **values: Any) -> str:
    """Render a page about a match. Its template also gets `t` (the wording) and `setup`."""
    return render(template, wording.w, wording.setup.game, t=wording, setup=wording.setup, **values)
