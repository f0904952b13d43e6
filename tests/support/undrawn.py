"""A stand-in for drawing a PNG, which took two fifths of the time of tests that never look at one."""

import hashlib
from io import BytesIO
from unittest.mock import patch

from PIL import Image


def _sketch(svg_string, style_sheet, **_):
    """One row of black and white dots, which differs whenever the picture would."""
    digest = hashlib.sha256((svg_string + style_sheet).encode()).digest()
    Image.frombytes("1", (8 * len(digest), 1), digest).save(png := BytesIO(), "PNG")
    return png.getvalue()


def undrawn():
    """The picture's template is still rendered."""
    return patch("resvg_py.svg_to_bytes", _sketch)
