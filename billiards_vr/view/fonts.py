"""The game's font, and the system's for the characters that it lacks."""

import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from panda3d.core import (
    ConfigVariableBool,
    DynamicTextFont,
    SamplerState,
    TextProperties,
    TextPropertiesManager,
)

from billiards_vr.panda_paths import panda_path
from billiards_vr.resources import resource
from billiards_vr.view.font_files import coverage_of, font_file_for
from billiards_vr.view.scripts import ScriptRun, runs_of

_OWN_FILE = resource("assets/fonts/Cabin-Bold.otf")
FONT_FILE = panda_path(_OWN_FILE)

_NO_SUCH_LETTER = "?"
_LAST_CHARACTER = "\uffff" if sys.platform == "win32" else "\U0010ffff"  # that Panda3D can hold


@cache
def own_font() -> DynamicTextFont:
    font = _load(_OWN_FILE, page=(1024, 512))
    for code in (*range(32, 127), 0xB0, 0xB7, 0x2013):  # now, and not in the middle of a frame
        font.get_glyph(code)
    coverage_of(_OWN_FILE)
    return font


def is_in_the_own_font(text: str) -> bool:
    return text.isascii() or coverage_of(_OWN_FILE).has(text.replace("\n", ""))


@lru_cache(maxsize=256)
def marked_up(text: str) -> str:
    """With Panda3D's markup for each run's font and direction. It must be built while `shaping`."""
    lines = unicodedata.normalize("NFC", text).split("\n")
    return "\n".join("".join(map(_marked_up_run, runs_of(line))) for line in lines)


@contextmanager
def shaping() -> Iterator[None]:
    """HarfBuzz joins and orders the letters of text that is built within this.

    It would also kern the game's own font, and so move every other label's letters.
    """
    switch = ConfigVariableBool("text-use-harfbuzz")
    switch.set_value(True)
    try:
        yield
    finally:
        switch.set_value(False)


def _load(path: Path, page: tuple[int, int]) -> DynamicTextFont:
    font = DynamicTextFont(panda_path(path))
    if font.is_valid():
        font.pixels_per_unit = 72
        font.set_bg((0, 0, 0, 0))  # or, in the core profile, a page's border draws as a line
        font.set_page_size(*page)
        font.texture_margin = 6  # so that small mipmaps do not blend neighbouring letters
        font.minfilter = SamplerState.FT_linear_mipmap_linear
    return font


@cache
def _system_font(path: Path) -> DynamicTextFont | None:
    font = _load(path, page=(512, 256))  # room for a name or two
    font.line_height = own_font().line_height
    return font if font.is_valid() else None


def _file_for(characters: str) -> Path | None:
    if coverage_of(_OWN_FILE).has(characters):
        return _OWN_FILE
    if max(characters) > _LAST_CHARACTER:
        return None
    unusable = frozenset[Path]()
    while (path := font_file_for(characters, unusable)) and not _system_font(path):
        unusable |= {path}
    return path


def _marked_up_run(run: ScriptRun) -> str:
    """In one font if any has all of it, since letters join only within a font."""
    if path := _file_for("".join(sorted(set(filter(_is_seen, run.text))))):
        return _in_a_font(run.text, path, run.is_right_to_left)
    parts = [
        _in_a_font("".join(part), path, run.is_right_to_left)
        if path
        else _NO_SUCH_LETTER * len(list(part))
        for path, part in groupby(filter(_is_seen, run.text), _file_for)
    ]
    return "".join(parts[::-1] if run.is_right_to_left else parts)


def _is_seen(character: str) -> bool:
    """HarfBuzz hides a joiner or a variation selector that the font lacks."""
    return unicodedata.category(character) != "Cf" and not "\ufe00" <= character <= "\ufe0f"


def _in_a_font(text: str, path: Path, is_right_to_left: bool) -> str:
    return f"\1{_style(path, is_right_to_left)}\1{text}\2"


@cache
def _style(path: Path, is_right_to_left: bool) -> str:
    """Registers a text style for that font and direction, and returns its name."""
    style, name = TextProperties(), f"{os.fsencode(path).hex()} {is_right_to_left}"
    style.set_font((path != _OWN_FILE and _system_font(path)) or own_font())
    style.set_direction(TextProperties.D_rtl if is_right_to_left else TextProperties.D_ltr)
    TextPropertiesManager.get_global_ptr().set_properties(name, style)
    return name
