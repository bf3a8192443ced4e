"""How a sound differs from table to table: its files, called takes, and its pitch."""

import math
from functools import cache
from pathlib import Path

from billiards_vr.model.equipment import POOL_BALLS
from billiards_vr.model.sounds import Sound
from billiards_vr.model.table import TableSpec
from billiards_vr.resources import resource

_OF_A_BALL = (Sound.SOFT_CLICK, Sound.CLICK, Sound.HARD_CLICK, Sound.TIP, Sound.CUSHION)


def takes_of(sound: Sound, table: TableSpec) -> list[Path]:
    """The table's own, such as those of a snooker table's nets, or else the usual ones."""
    files = _files()
    return files.get(f"{table.name}-{sound}") or files.get(sound, [])


def pitch_of(sound: Sound, table: TableSpec) -> float:
    """As a share of pool's. A ball that hits is a mass on a spring, so a light one is higher."""
    if sound not in _OF_A_BALL:
        return 1.0
    return math.sqrt(POOL_BALLS.specs[-1].mass / table.balls.specs[-1].mass)


@cache
def _files() -> dict[str, list[Path]]:
    by_name: dict[str, list[Path]] = {}
    for file in sorted(resource("assets/sounds").glob("*.*.wav")):
        by_name.setdefault(file.name.partition(".")[0], []).append(file)
    return by_name
