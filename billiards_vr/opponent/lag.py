"""Finds the stroke for a lag."""

from dataclasses import replace

from billiards_vr.model.events import EventKind
from billiards_vr.model.moves import StrikeMove
from billiards_vr.opponent.aiming import aim_along
from billiards_vr.opponent.trials import Trials
from billiards_vr.rules.still_table import StillTable

_SOFTEST, _HARDEST, _STEP = 0.3, 4.0, 0.01  # m/s


def lag_stroke(position: StillTable, trials: Trials) -> StrikeMove:
    """The softest that comes back to the head cushion. That deadens a ball that is too fast."""
    stroke, low, high = aim_along(StrikeMove(0.0, _HARDEST), 0.0, position), _SOFTEST, _HARDEST
    while high - low > _STEP:
        middle = (low + high) / 2
        events = trials.play(position, replace(stroke, speed=middle)).shot.events
        is_back = sum(event.kind is EventKind.CUSHION for event in events) > 1
        low, high = (low, middle) if is_back else (middle, high)
    return replace(stroke, speed=round(high, 2))
