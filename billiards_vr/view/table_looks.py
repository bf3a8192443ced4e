"""What the game draws differently on each kind of table. The rest is in the table's art."""

from dataclasses import dataclass

from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.storage.settings.values import ClothColour
from billiards_vr.view.materials import SHADE_RADIUS


@dataclass(frozen=True, kw_only=True)
class TableLook:
    lamp_mouth: tuple[float, float, float] = 0.0, 0.0, SHADE_RADIUS
    """Of each light, as reflections show it: a rectangle's half sizes, and a radius round that."""
    lights_each_way: int = 1
    """How many lights are on each side of the lamp's middle one."""
    lamp_power: float = 1.0
    """On what moves, to match the baked light."""
    cloth: ClothColour | None = None
    """Its colour, on a table where the player cannot choose it."""
    has_a_baulk_line: bool = False
    spots: tuple[Point, ...] = ()
    """Marks on the cloth, other than the balls' own spots."""


_POOL_LOOK = TableLook()
CAROM_LOOK = TableLook(
    lamp_mouth=(0.15, 0.208, 0.03),
    lights_each_way=2,
    lamp_power=1.15,
    cloth=ClothColour.BLUE,
    spots=((-0.71, 0.1825), (-0.71, -0.1825), (-0.71, 0.0), (0.0, 0.0), (0.71, 0.0)),
)
_LOOKS = {
    "english": TableLook(lamp_mouth=(0.0, 0.0, 0.174), lamp_power=0.85, has_a_baulk_line=True),
    "snooker": TableLook(
        lamp_mouth=(0.06, 0.06, 0.14), lights_each_way=2, lamp_power=1.25, has_a_baulk_line=True
    ),
    "carom": CAROM_LOOK,
}


def look_of(table: TableSpec) -> TableLook:
    return _LOOKS.get(table.name, _POOL_LOOK)
