"""Says which art draws a table, and tells the shaders the table's shape."""

import math
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from pathlib import Path

from billiards_vr.errors import UserError
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.table import TableSpec
from billiards_vr.resources import resource
from billiards_vr.view.materials import MOST_BALLS, TABLES_FOLDER

_NOT_IN_THE_ART = ("name", "balls", "parameters", "cue")
_SAME_WITHIN = 1e-6  # metres or radians


def check_can_draw(table: TableSpec) -> None:
    """Raises UserError if the bar cannot draw this table. It opens no file and no window."""
    art_folder(table)
    if len(table.balls) > MOST_BALLS:
        raise UserError(f"the bar cannot draw {len(table.balls)} balls; the most is {MOST_BALLS}")


def art_folder(table: TableSpec) -> Path:
    """The art of the listed table with this shape. The cloth's speed and balls may differ."""
    differences = {name: _differences(table, listed) for name, listed in TABLES.items()}
    nearest = min(TABLES, key=lambda name: (len(differences[name]), name != table.name))
    if differences[nearest]:
        raise UserError(
            f"the bar cannot draw a table with {' and '.join(differences[nearest])}; "
            f"it has art only for {', '.join(TABLES)} as they are (`simulate` takes any table)"
        )
    return resource(TABLES_FOLDER) / nearest


def table_inputs(table: TableSpec) -> dict[str, float | tuple[float, ...]]:
    """What table.glsl declares."""
    corner, side = (table.holes.get(p, (0.0, 0.0)) for p in (Pocket.FOOT_LEFT, Pocket.SIDE_LEFT))
    return {
        "bed_corner": table.bed[2],
        "outer_corner": table.outer_half_size,
        "corner_hole": corner,
        "side_hole": side,
        "hole_radius": table.hole_radius if table.holes else 0.0,
        "pocket_depth": table.pocket_depth,
    }


def _differences(table: TableSpec, listed: TableSpec) -> list[str]:
    """How a table's shape differs from a listed one's, such as "corner_mouth = 0.105"."""
    sizes, drawn = dict(_sizes(table)), dict(_sizes(listed))
    found = [
        f"{name} = {size:g}"
        for name, size in sizes.items()
        if not math.isclose(size, drawn.get(name, size), abs_tol=_SAME_WITHIN)
    ]
    if bool(table.pockets) != bool(listed.pockets):
        found.append("pockets" if table.pockets else "no pockets")
    return found


def _sizes(value: object, name: str = "") -> Iterator[tuple[str, float]]:
    """Every number that shapes a table, under the name that a scene would give it."""
    if isinstance(value, int | float):
        yield name.removeprefix("pockets_"), value
    elif is_dataclass(value):
        for field in fields(value):
            if field.name not in _NOT_IN_THE_ART:
                yield from _sizes(getattr(value, field.name), f"{name}_{field.name}".lstrip("_"))
