"""Models the bar from its layout. A piece stands on its origin and faces +x."""

from collections.abc import Callable
from functools import partial

from billiards_vr.scene.layout import Kind, Layout
from billiards_vr.space import Vec3
from billiards_vr.view.materials import Material
from model import Model
from pub import counter, fireplace, fittings, lamps, seats, table, walls

_BUILDERS: dict[str, Callable[[Model, Vec3], None]] = {
    Kind.FIREPLACE: fireplace.fireplace,
    Kind.SCOREBOARD: fittings.scoreboard,
    Kind.LAMP: lamps.table_lamp,
    Kind.COUNTER: counter.counter,
    Kind.SHELVES: counter.shelves,
    Kind.STOOL: seats.stool,
    Kind.ARMCHAIR: seats.armchair,
    Kind.SIDE_TABLE: seats.side_table,
    Kind.CUE_RACK: fittings.cue_rack,
    Kind.FLOOR_LAMP: lamps.floor_lamp,
    Kind.BARREL: seats.barrel,
    Kind.BOWLING_SCREEN: partial(fittings.screen, Material.BOWLING),
    Kind.GO_FISH_SCREEN: partial(fittings.screen, Material.GO_FISH),
    "rug": fittings.rug,
    "neon": fittings.neon,
    "clock": fittings.clock,
    "dartboard": fittings.dartboard,
    "pendant": lamps.pendant,
    "sconce": lamps.sconce,
    "window": walls.window,
    "door": walls.door,
    **{name: partial(fittings.painting, name) for name in ("hills", "sea", "lake")},
    **{name: partial(fittings.poster, name) for name in ("stout", "billiards")},
}


def build_pub(layout: Layout) -> Model:
    model = Model()
    walls.shell(model, layout)
    table.pool_table(model.grouped("table"))
    for things in (layout.furniture, layout.fittings):
        for thing in things:
            _BUILDERS[thing.kind](model.placed(thing.pose), Vec3(*thing.size))
    return model
