"""A report's numbers are rounded to a micrometre or a microsecond."""

from billiards_vr.model.events import Event
from billiards_vr.model.space import Vec3


def rounded(value: float) -> float:
    """Adding 0.0 turns a negative zero into a plain one."""
    return round(value, 6) + 0.0


def rounded_place(place: tuple[float, float, float]) -> tuple[float, float, float]:
    x, y, z = place
    return round(x, 6) + 0.0, round(y, 6) + 0.0, round(z, 6) + 0.0


def rounded_event(event: Event, start: float = 0.0) -> Event:
    """With its time counted from `start`."""
    time, at = rounded(event.time - start), Vec3(*rounded_place(event.at))
    return Event(time, event.kind, event.ball, event.other, at, rounded(event.speed))
