"""Which tables can be drawn."""

from billiards_vr.errors import UserError
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.table import TableSpec


def check_can_draw(table: TableSpec) -> None:
    if table not in TABLES.values():
        raise UserError("the bar cannot draw this table")
