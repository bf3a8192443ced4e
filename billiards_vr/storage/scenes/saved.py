"""A saved game's file: a scene between two marker lines, which show if it has been cut short.

A scene that is cut short is often still a valid scene. The markers are comments, as is the line
that holds a match's figures for the record, so a saved game opens as any scene does.
"""

from typing import Any

from billiards_vr.errors import SceneError
from billiards_vr.storage.record.sheet import MatchSheet
from billiards_vr.storage.scenes.reading import scene_from
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.storage.scenes.writing import scene_text

_FIRST_LINE = "# A saved game of billiards-vr. If you edit it, keep its last line."
_LAST_LINE = "# End of the saved game."
_SHEET = "# For your record: "
_FIRST_KEYS = ["format", "rules", "seed"]


def saved_text(scene: Scene, sheet: MatchSheet | None = None) -> str:
    """No line end follows the last marker, so the loss of even one byte shows."""
    figures = f"{_SHEET}{sheet.as_line()}\n" if sheet else ""
    return f"{_FIRST_LINE}\n{scene_text(scene)}\n{figures}{_LAST_LINE}"


def saved_sheet(text: str) -> MatchSheet | None:
    _, _, rest = text.partition(f"\n{_SHEET}")
    return MatchSheet.from_line(rest.partition("\n")[0]) if rest else None


def saved_scene(tables: dict[str, Any], text: str, name: str) -> Scene:
    """`tables` are those of `text`. Raises SceneError if it is damaged."""
    if not tables:
        raise SceneError(f"{name}: is empty")
    lines = [line.strip() for line in text.split("\n")]
    if _LAST_LINE not in lines and (_FIRST_LINE in lines or _is_cut_with_no_marks(tables)):
        raise SceneError(f"{name}: is cut short")
    return scene_from(tables, name)


def _is_cut_with_no_marks(tables: dict[str, Any]) -> bool:
    """Version 0.1 wrote no markers, but every save had the same first keys and a known last one.

    A file that begins otherwise is a scene that someone has put among the saves.
    """
    last_key, state = "racks" if "players" in tables else "cue_spawn", tables.get("state")
    begins_as_a_save = list(tables)[: len(_FIRST_KEYS)] == _FIRST_KEYS[: len(tables)]
    return begins_as_a_save and not (isinstance(state, dict) and last_key in state)
