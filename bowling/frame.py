"""A frame, and the pins that each of its deliveries knocked down."""

from dataclasses import dataclass, replace

PINS = 10


@dataclass(frozen=True)
class Frame:
    deliveries: tuple[int, ...] = ()
    is_tenth: bool = False

    @property
    def is_over(self) -> bool:
        if self.is_tenth and sum(self.deliveries[:2]) == PINS:
            return len(self.deliveries) == 3
        return len(self.deliveries) == 2 or self.deliveries == (PINS,)

    @property
    def marks(self) -> tuple[str, ...]:
        """What is written in each of its boxes."""
        if self.deliveries == (PINS,):
            return "", "x"
        marks = [str(pins) for pins in self.deliveries]
        if len(self.deliveries) > 1 and sum(self.deliveries[:2]) == PINS:
            marks[1] = "/"
        return (*marks, "", "", "")[: 3 if self.is_tenth else 2]

    def after(self, pins: int) -> "Frame":
        return replace(self, deliveries=(*self.deliveries, pins))
