"""How wide a text will be. Measuring whole texts would take longer than drawing them."""

from functools import cache

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

MARGIN = 1.06  # for browsers and screens that set the same letters a little wider


def text_width(text: str) -> float:
    """The longest line of `text`, in units of the font size."""
    return MARGIN * max(sum(map(_letter_width, line)) for line in text.split("\n"))


@cache
def _letter_width(letter: str) -> float:
    font = FontProperties(size=100)
    sizes = [
        text_to_path.get_text_width_height_descent(s, font, False) for s in (f"|{letter}|", "||")
    ]
    return (sizes[0][0] - sizes[1][0]) / 100
