"""The fonts of image files: two that come with matplotlib and, for a character that they lack, one of the system."""

import unicodedata
from functools import cache

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from symgame.diagnostics import mistake
from symgame.render.latex.scripts import font_advice

BUNDLED = ("STIXGeneral", "DejaVu Sans")


def families_for(text: str) -> list[str]:
    """Between them they have every character. Raises GameError if no installed font has one."""
    return list(dict.fromkeys([*BUNDLED, *map(_family_with, text)]))


def is_in_maths_font(character: str) -> bool:
    return _family_with(character) == BUNDLED[0]


@cache
def _family_with(character: str) -> str:
    for family in BUNDLED:
        if font_manager.get_font(font_manager.findfont(family)).get_char_index(ord(character)):
            return family
    # matplotlib's own list is cached on disk, and would miss a font that was installed since.
    for path in sorted(font_manager.findSystemFonts(), key=_preference):
        try:
            font = FT2Font(path)
            if font.get_char_index(ord(character)) and font.scalable and not _is_placeholder(font):
                font_manager.fontManager.addfont(path)
                return font.family_name
        except (OSError, RuntimeError):  # a font of bitmaps, or a damaged file
            continue
    name = unicodedata.name(character, "a character with no name").lower()
    raise mistake(f"no installed font has “{character}” ({name})", hint=font_advice(character))


def _preference(path: str) -> tuple[bool, bool, str]:
    """Regular faces with serifs come first."""
    return "Regular" not in path, "Serif" not in path, path


def _is_placeholder(font: FT2Font) -> bool:
    """macOS has a font that shows a box for every character."""
    return "lastresort" in font.family_name.replace(" ", "").lower()
