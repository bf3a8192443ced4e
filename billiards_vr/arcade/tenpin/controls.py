"""The sliders and buttons with which a person aims."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from billiards_vr.arcade.screen import SCREEN
from billiards_vr.model.panels import Box, Look, Widget, Widgets
from billiards_vr.physics.bowling.lane import BOARD, LIMITS, SPOTS, Delivery


class LaneButton(Enum):
    BOWL = auto()
    LANE = auto()


@dataclass(frozen=True)
class Slider:
    part: str


@dataclass(frozen=True)
class Nudge:
    part: str
    steps: int
    """To the right."""


class _SliderSpec(NamedTuple):
    step: float
    """The change for one step to the right."""
    y: float


_SLIDERS = {
    "position": _SliderSpec(-BOARD, 0.022),
    "line": _SliderSpec(-0.05, -0.056),
    "speed": _SliderSpec(1 / 3.6, -0.134),
    "hook": _SliderSpec(-0.05, -0.212),
}
_LEFT, _RIGHT = Box(-0.49, -0.271, -0.24, 0.058), Box(0.31, -0.271, 0.49, 0.058)
_TRACK = (-0.428, -0.302)
_BUTTON = 0.04

NEW_GAME, LEAVE = Box.around(0.4, -0.188, 0.16, 0.042), Box.around(0.4, -0.239, 0.16, 0.042)


def nudged(aim: Delivery, part: str, steps: int) -> Delivery:
    step = _SLIDERS[part].step
    return aim.changed(**{part: (round(getattr(aim, part) / step) + steps) * step})


def slid(aim: Delivery, part: str, x: float) -> Delivery:
    start, end = _ends(part)
    share = (x - _TRACK[0]) / (_TRACK[1] - _TRACK[0])
    return nudged(aim.changed(**{part: start + (end - start) * share}), part, 0)


def sliders(aim: Delivery, may_drag_the_lane: bool) -> Iterator[Widgets]:
    between = Box(_LEFT.right, SCREEN.bottom, _RIGHT.left, _LEFT.top)
    lane = [Widget(between, Look.WORDS, action=LaneButton.LANE)] if may_drag_the_lane else []
    yield (*lane, Widget(_LEFT, Look.PLATE))
    for part, (_, y) in _SLIDERS.items():
        value, (start, end), (left, right) = getattr(aim, part), _ends(part), _TRACK
        knob, level = left + (right - left) * (value - start) / (end - start), y - 0.021
        less, more = ("\u2013", "+") if part == "speed" else ("<", ">")
        yield (
            Widget(
                Box.around(-0.365, y + 0.015, 0.23, 0.03), Look.WORDS, _reading(part, value), 0.023
            ),
            Widget(
                Box.around(-0.46, level, _BUTTON, _BUTTON),
                Look.BUTTON,
                less,
                0.034,
                Nudge(part, -1),
            ),
            Widget(
                Box.around(-0.27, level, _BUTTON, _BUTTON), Look.BUTTON, more, 0.034, Nudge(part, 1)
            ),
            Widget(Box(left, level - 0.004, right, level + 0.004), Look.BUTTON),
            Widget(Box.around(knob, level, 0.014, 0.032), Look.CHOSEN),
            Widget(Box.around(-0.365, level, 0.148, _BUTTON), Look.WORDS, action=Slider(part)),
        )


@lru_cache(maxsize=2)
def pin_chart(standing: frozenset[int]) -> Widgets:
    """The plate on the right, with the pins as they are seen from above."""
    pins = (
        Widget(
            Box.around(0.4 - y * 0.13, -0.066 + (x - SPOTS[1][0]) * 0.125, 0.03, 0.03),
            Look.CHOSEN if number in standing else Look.BOX,
            str(number) if number in standing else "",
            0.021,
        )
        for number, (x, y) in SPOTS.items()
    )
    return (Widget(_RIGHT, Look.PLATE), *pins)


BOWL = Widget(Box.around(0.4, -0.125, 0.16, 0.064), Look.CHOSEN, "Bowl", 0.04, LaneButton.BOWL)


def in_kilometres_an_hour(speed: float) -> str:
    return f"{speed * 3.6:.0f} km/h"


def _ends(part: str) -> tuple[float, float]:
    """The values at the left and the right of the track."""
    least, most = LIMITS[part]
    return (least, most) if _SLIDERS[part].step > 0 else (most, least)


def _reading(part: str, value: float) -> str:
    if part == "speed":
        return f"Speed: {in_kilometres_an_hour(value)}"
    amount, nought = {
        "position": (f"{abs(value) / BOARD:.0f}", "middle"),
        "line": (f"{abs(value):.2f}\u00b0", "straight"),
        "hook": (f"{abs(value):.0%}", "none"),
    }[part]
    is_nought = not any(digit in amount for digit in "123456789")
    side = "left" if value > 0 else "right"
    return f"{part.capitalize()}: {nought if is_nought else f'{amount} {side}'}"
