"""Pictures of the controllers, each with one control lit, made of boxes with round corners.

Each is of a right hand's, seen from above and to its left, in a square from -1 to 1.
"""

from billiards_vr.model.controllers import ControllerKind, ControlPicture
from billiards_vr.model.frames import Control
from billiards_vr.view.palette import BACKING, GOLD
from billiards_vr.view.tiles import Tile

_SHELL, _FACE, _TRIM, _UNLIT, _GLOW = "#6f6c69", "#918d88", "#4d4a48", "#2f2c2a", "#7a5416"
_GLOW_WIDTH = 0.09


_Part = tuple[Control | None, Tile]


def _shell(paint: str, *shape: float) -> _Part:
    return None, Tile(paint, *shape)


def _control(control: Control, *shape: float) -> _Part:
    return control, Tile(_TRIM if control is Control.TRIGGER else _UNLIT, *shape)


def _trigger(x: float, y: float) -> tuple[_Part, ...]:
    """A hook under the head, for the forefinger."""
    return (
        _control(Control.TRIGGER, x, y, 0.26, 0.46, 8),
        _control(Control.TRIGGER, x - 0.06, y - 0.24, 0.2, 0.36, -42),
    )


_PARTS: dict[ControllerKind, tuple[_Part, ...]] = {  # from the back to the front
    ControllerKind.TOUCH: (
        _shell(_TRIM, -0.02, 0.6, 1.5, 0.76, 6),
        _shell(BACKING, -0.02, 0.58, 1.24, 0.5, 6),
        *_trigger(-0.42, -0.14),
        _shell(_SHELL, 0.3, -0.34, 0.56, 1.32, 22),
        _control(Control.GRIP, 0.14, -0.42, 0.22, 0.44, 22),
        _shell(_FACE, 0.0, 0.3, 1.24, 0.8, 6),
        _control(Control.STICK, 0.26, 0.38, 0.42, 0.42),
        _control(Control.PRIMARY, -0.1, 0.11, 0.25, 0.25),
        _control(Control.MENU, -0.33, 0.38, 0.25, 0.25),
    ),
    ControllerKind.INDEX: (
        _shell(_TRIM, 0.78, -0.12, 0.15, 1.5, 4),
        _shell(_TRIM, 0.56, 0.6, 0.5, 0.15, -12),
        _shell(_TRIM, 0.62, -0.82, 0.5, 0.15, 6),
        *_trigger(-0.5, -0.02),
        _shell(_SHELL, 0.16, -0.3, 0.5, 1.4, 16),
        _control(Control.GRIP, 0.1, -0.42, 0.24, 0.66, 16),
        _shell(_FACE, -0.1, 0.5, 1.3, 0.9, 6),
        _shell(_SHELL, -0.12, 0.5, 0.22, 0.56),
        _control(Control.STICK, 0.26, 0.58, 0.38, 0.38),
        _control(Control.PRIMARY, -0.42, 0.3, 0.25, 0.25),
        _control(Control.MENU, -0.46, 0.62, 0.25, 0.25),
    ),
    ControllerKind.VIVE: (
        *_trigger(-0.46, 0.02),
        _shell(_SHELL, -0.12, 0.7, 1.1, 0.58, 12),
        _shell(BACKING, -0.13, 0.74, 0.56, 0.22, 12),
        _shell(_FACE, 0.15, -0.5, 0.5, 1.0, 12),
        _shell(_FACE, 0.01, 0.1, 0.7, 1.0, 12),
        _control(Control.GRIP, -0.06, -0.56, 0.2, 0.4, 12),
        _control(Control.STICK, 0.04, -0.04, 0.54, 0.54),
        _control(Control.MENU, -0.06, 0.4, 0.21, 0.21),
    ),
    ControllerKind.MIXED_REALITY: (
        _shell(_TRIM, -0.06, 0.58, 1.6, 0.82, 8),
        _shell(BACKING, -0.06, 0.58, 1.28, 0.52, 8),
        *_trigger(-0.46, -0.16),
        _shell(_SHELL, 0.18, -0.42, 0.5, 1.14, 12, 0.16),
        _control(Control.GRIP, 0.04, -0.54, 0.2, 0.38, 12),
        _shell(_FACE, 0.0, 0.22, 1.14, 0.76, 8, 0.28),
        _control(Control.STICK, -0.3, 0.3, 0.34, 0.34),
        _control(Control.PRIMARY, 0.24, 0.29, 0.5, 0.5),
        _control(Control.MENU, -0.1, -0.01, 0.19, 0.19),
    ),
    ControllerKind.SIMPLE: (
        *_trigger(-0.46, 0.3),
        _shell(_FACE, 0.06, 0.0, 0.64, 1.9, 14),
        _control(Control.MENU, -0.05, 0.44, 0.32, 0.32),
    ),
}


def tiles(picture: ControlPicture) -> list[Tile]:
    """From the back to the front."""
    drawn = []
    lit = [tile for control, tile in _PARTS[picture.kind] if control is picture.control]
    for control, tile in _PARTS[picture.kind]:
        if control is not picture.control:
            drawn.append(tile)
        elif tile is lit[0]:
            drawn += [*map(_glow, lit), *(part._replace(paint=GOLD) for part in lit)]
    if picture.is_left:
        return [tile._replace(x=-tile.x, turn=-tile.turn) for tile in drawn]
    return drawn


def _glow(tile: Tile) -> Tile:
    more = 2 * _GLOW_WIDTH
    return tile._replace(paint=_GLOW, width=tile.width + more, height=tile.height + more)
