"""Setting matplotlib up with the bundled font."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from matplotlib import font_manager, rc_context

from mazega.files import shipped

_TEXT = {
    "font.family": ["Inter", "DejaVu Sans"],
    "text.parse_math": False,  # a dollar in a user's file name is only a dollar
}


@contextmanager
def styled(style: Any) -> Iterator[None]:
    """Draw and save figures under these matplotlib settings."""
    _add_fonts()
    # A letter that the font lacks, or a range with nothing in it, is no matter for the user.
    with rc_context(_TEXT | style), warnings.catch_warnings(action="ignore"):
        yield


@cache
def _add_fonts() -> None:
    for weight in ("Regular", "SemiBold"):
        font_manager.fontManager.addfont(shipped("assets") / f"fonts/Inter-{weight}.otf")
    # It says aloud that semibold stands in for bold.
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
