"""What the desktop's power bar and tip diagram show of the stroke that is lined up."""

from functools import lru_cache
from typing import NamedTuple

from billiards_vr.model.balls import Ball
from billiards_vr.model.bindings import KeyNames
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.table import TableSpec
from billiards_vr.physics.cue import is_miscue, miscue_offset
from billiards_vr.storage.settings.values import ExactFigures
from billiards_vr.ui.shots import power_in_words, speed_in_words, spin_words
from billiards_vr.ui.vocabulary import is_british

_NOTICEABLY_RAISED = 10.0  # degrees


class StrokeReading(NamedTuple):
    strike: StrikeMove
    grip: float
    """How far from the centre the tip may be, in radii, before it miscues."""
    would_miscue: bool
    power: tuple[str, str]
    """A caption, and the smaller line under it."""
    spin: tuple[str, str]
    figures: tuple[tuple[str, str], ...]
    """Each with its name. There are none unless the player has asked for them."""
    paint: str | None = None
    """The cue ball's colour, if it is not the white one."""


@lru_cache(maxsize=1)  # it is asked for in every frame
def stroke_reading(
    strike: StrikeMove, table: TableSpec, cue_ball: Ball, unit: ExactFigures, keys: KeyNames
) -> StrokeReading:
    mass = table.balls[cue_ball].mass
    would_miscue = is_miscue(strike, mass, table.cue)
    is_raised = strike.elevation >= _NOTICEABLY_RAISED
    return StrokeReading(
        strike,
        miscue_offset(mass, table.cue),
        would_miscue,
        (power_in_words(strike.speed), "Wheel"),
        (
            "Miscue" if would_miscue else _spin(strike, table),
            f"Cue raised {strike.elevation:.0f}\u00b0" if is_raised else keys.fill("{walk}"),
        ),
        () if unit is ExactFigures.OFF else _figures(strike, unit),
        None if cue_ball is table.balls.cue_balls[0] else table.balls[cue_ball].colour,
    )


def _spin(strike: StrikeMove, table: TableSpec) -> str:
    top, side = (
        _way(strike.top, *spin_words(is_british(table))).capitalize(),
        _way(strike.side, "right", "left"),
    )
    if top and side:
        return f"{top}, {side}"
    return top or (f"{side.capitalize()} side" if side else "No spin")


def _figures(strike: StrikeMove, unit: ExactFigures) -> tuple[tuple[str, str], ...]:
    def offset(radii: float, positive: str, negative: str) -> str:
        way = _way(radii, positive, negative)
        return f"{abs(radii):.0%} {way}" if way else "Centre"

    return (
        ("Speed", speed_in_words(strike.speed, unit, places=2)),
        ("Aim", f"{strike.aim:.3f}\u00b0"),
        ("Height", offset(strike.top, "above", "below")),
        ("Side", offset(strike.side, "right", "left")),
        ("Raised", f"{strike.elevation:.1f}\u00b0"),
    )


def _way(radii: float, positive: str, negative: str) -> str:
    return "" if not round(radii, 2) else positive if radii > 0 else negative
