"""A position as a PNG, for forums and messengers: the game's `image.svg`, in the styles of its pages."""

import re
from collections.abc import Mapping
from functools import cache
from io import BytesIO
from pathlib import Path

from roundkeeper.games import registry
from roundkeeper.games.protocol import Sight
from roundkeeper.matches.colours import USUAL, Colour
from roundkeeper.reports import assets, palette
from roundkeeper.reports.phase_view import PhaseView
from roundkeeper.reports.render import render
from roundkeeper.words import Words

FONTS = Path(__file__).parent / "fonts"
PIXELS_PER_UNIT = 1.25
"""Shapes that lie a multiple of 4 units apart get the same pixels, which packs well."""
MOST_BYTES = 60_000
PALETTE_SIZES = (128, 32, 8)
"""The first that keeps an image within its bytes is taken. All but the largest positions fit the first."""


def name(phase: str) -> str:
    return f"rounds/{phase}.png"


def url(phase_view: PhaseView) -> str | None:
    """The address of a resolved phase's image, if its game draws any."""
    return phase_view.wording.url(name(phase_view.id)) if phase_view.wording.face.image_styles else None


def of_phase(phase_view: PhaseView) -> bytes:
    """The PNG of the position after a phase. It holds no description, so hiding one never changes it."""
    setup, w = phase_view.wording.setup, phase_view.wording.w
    subtitle = f"{phase_view.name} · {w('page.after').lower()}"
    return draw(setup.game, phase_view.report.after, w, setup.title, subtitle, setup.colours)


def draw(
    game: str, sight: Sight, w: Words, title: str, subtitle: str, colours: Mapping[str, Colour] = USUAL
) -> bytes:
    svg = render("image.svg", w, game, sight=sight, title=title, subtitle=subtitle)
    return as_png(svg, game, colours)


def as_png(
    svg: str, game: str = "", colours: Mapping[str, Colour] = USUAL, most_bytes: int = MOST_BYTES
) -> bytes:
    """Draw an SVG as a PNG, in the styles that all images share and those of a game if one is named."""
    # These are slow to import, and are needed only when a round ends.
    from PIL import Image
    from resvg_py import svg_to_bytes

    drawn = svg_to_bytes(
        svg_string=svg,
        style_sheet=_styles(game, palette.sheet_name(colours)),
        zoom=PIXELS_PER_UNIT,
        skip_system_fonts=True,
        font_dirs=[str(FONTS)],
        font_family="DejaVu Sans",
    )
    image = Image.open(BytesIO(drawn)).convert("RGB")
    for size in PALETTE_SIZES:
        image.quantize(size, Image.Quantize.FASTOCTREE).save(packed := BytesIO(), "PNG")
        if packed.tell() <= most_bytes:
            break
    return packed.getvalue()


@cache
def _styles(game: str, colours: str) -> str:
    """An image's style sheet. resvg knows no CSS variables, so each becomes its light scheme's value."""
    own = registry.face(game).image_styles if game else ()
    styles = _text("image.css") + "".join(_text(file, game) for file in own)
    sheets = (palette.sheet(colours) or "") + _text("site.css") + styles
    values = dict(reversed(re.findall(r"(--[\w-]+): ([^;]+);", sheets)))
    values["--team"] = values["--team-solid"] = "currentColor"
    return re.sub(r"var\((--[\w-]+)\)", lambda found: values[found[1]], styles)


def _text(file: str, game: str = "") -> str:
    return ((registry.folder(game) / "static" if game else assets.OWN) / file).read_text(encoding="utf-8")
