"""A pocket as a person at the table names it: by where it lies from them."""

from typing import NamedTuple

from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.viewpoint import Viewpoint
from billiards_vr.ui.vocabulary import is_british

_ALONG, _ACROSS = {"head": -1, "side": 0, "foot": 1}, {"left": 1, "right": -1}


class Vantage(NamedTuple):
    """Which of the table's four ways a person faces. With neither x nor y, it is not known."""

    x: int
    y: int
    is_overhead: bool = False
    is_british: bool = False
    """Whether to use British words, such as "middle pocket"."""


def vantage(table: TableSpec, camera: Viewpoint | None, stands: Point) -> Vantage:
    """Someone on foot faces in from the rail that they stand at, however they turn their head."""
    british = is_british(table)
    if camera and camera.is_overhead:
        return Vantage(0, 1, is_overhead=True, is_british=british)
    if camera:
        x, y, _ = camera.eye.forward
        is_lengthwise = abs(x) >= abs(y)
    else:
        x, y = -stands[0], -stands[1]
        is_lengthwise = abs(x) - table.half_size[0] >= abs(y) - table.half_size[1]
    way = (1 if x > 0 else -1, 0) if is_lengthwise else (0, 1 if y > 0 else -1)
    return Vantage(*way, is_british=british)


def pocket_in_words(pocket: Pocket, seen_from: Vantage | None) -> str:
    """As in "the far left corner". With no vantage, only its kind is told."""
    end, side = pocket.split("-")
    x, y = _ALONG[end], _ACROSS[side]
    middle = "middle" if seen_from and seen_from.is_british else "side"
    if not (seen_from and (seen_from.x or seen_from.y)):
        return "the corner pocket" if x else f"the {middle} pocket"
    ahead, leftward = x * seen_from.x + y * seen_from.y, y * seen_from.x - x * seen_from.y
    far, near = ("top", "bottom") if seen_from.is_overhead else ("far", "near")
    depth = {1: far, 0: "", -1: near}[ahead]
    hand = {1: "left", 0: "", -1: "right"}[leftward]
    return f"the {depth} {hand} corner" if x else f"the {depth or hand} {middle} pocket"
