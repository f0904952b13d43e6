"""The shades of each team colour, and the style sheets that carry them to pages and images."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from roundkeeper.matches.colours import USUAL, Colour

ALL = "palette.css"
"""Has a class `paint-NAME` for each colour. It sets what `team-a` sets: `--team`, `-soft` and `-solid`."""
_PAINTED = (".paint-{}", ".side:has(.paint-{} > :checked)")
"""A team's part of a form takes the colour ticked in it. A browser with no `:has` would drop a joint rule."""
_OF_A_MATCH = re.compile(r"teams-([a-z]+)-([a-z]+)\.css")


class Shades(NamedTuple):
    text: str
    """For words on a light page."""
    solid: str
    """For pieces on a light page, and for a forum, which may be light or dark."""
    dark: str
    """For both on a dark page."""


SHADES: dict[str, Shades] = {
    "blue": Shades("#0b62b8", "#0b62b8", "#7dbcff"),
    "red": Shades("#b5371b", "#b5371b", "#ff9f85"),
    "green": Shades("#17702f", "#1d8a3a", "#6fd98a"),
    "yellow": Shades("#7d6500", "#b58f00", "#f5dc55"),
    "purple": Shades("#7a30b8", "#8c3fd0", "#cfa2ff"),
    "orange": Shades("#a34c00", "#e06c00", "#ffb45c"),
    "teal": Shades("#006f6f", "#009490", "#55dcd2"),
    "pink": Shades("#b81f72", "#e0408f", "#ff9fd2"),
    "sky": Shades("#006b96", "#1a98d5", "#9be1ff"),
    "lime": Shades("#456f00", "#63a000", "#b5e85c"),
    "brown": Shades("#70452a", "#8a5632", "#d2a884"),
    "grey": Shades("#555b66", "#6b7280", "#c3c8d2"),
    "indigo": Shades("#4038b5", "#5248d0", "#a9a8ff"),
    "cherry": Shades("#961238", "#b01848", "#ff8fa6"),
    "lilac": Shades("#82508f", "#ad78c4", "#e6c4f5"),
    "olive": Shades("#5f6420", "#77792a", "#c3c77d"),
}


def sheet_name(colours: Mapping[str, Colour]) -> str:
    """The style sheet of a match's two colours. The usual two are in `site.css`, and have none."""
    return "" if colours == USUAL else "teams-{a}-{b}.css".format_map(colours)


def sheet(name: str) -> str | None:
    """The text of `ALL`, or of a sheet that `sheet_name` has named."""
    if name == ALL:
        return _in_both_schemes(
            [(one.format(colour), "team", colour) for one in _PAINTED for colour in SHADES]
        )
    found = _OF_A_MATCH.fullmatch(name)
    if found and SHADES.keys() >= set(found.groups()):
        return _in_both_schemes([(":root", "a", found[1]), (":root", "b", found[2])])
    return None


def _in_both_schemes(rules: list[tuple[str, str, str]]) -> str:
    """CSS that sets colours for the light and the dark scheme. A rule is (selector, variable, colour)."""

    def written(values: Callable[[Shades], tuple[str, str, str]]) -> str:
        return "".join(
            "{0} {{ --{1}: {2}; --{1}-soft: {3}; --{1}-solid: {4}; }}\n".format(
                selector, variable, *values(SHADES[colour])
            )
            for selector, variable, colour in rules
        )

    light = written(lambda one: (one.text, _mixed(one.solid, "#ffffff", 0.13), one.solid))
    dark = written(lambda one: (one.dark, _mixed(one.solid, "#12162c", 0.3), one.dark))
    return f"{light}@media (prefers-color-scheme: dark) {{\n{dark}}}\n"


def _mixed(shade: str, ground: str, share: float) -> str:
    pairs = zip(bytes.fromhex(shade[1:]), bytes.fromhex(ground[1:]), strict=True)
    return "#" + bytes(round(share * own + (1 - share) * other) for own, other in pairs).hex()
