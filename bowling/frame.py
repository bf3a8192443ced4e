"""A frame, and the pins that each of its deliveries knocked down."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

PINS = 10
STRIKE, SPARE = "x", "/"


@dataclass(frozen=True)
class Frame:
    deliveries: tuple[int, ...] = ()
    is_tenth: bool = False

    @property
    def is_open(self) -> bool:
        """It has neither a strike nor a spare."""
        return sum(self.deliveries[:2]) < PINS

    @property
    def is_over(self) -> bool:
        if self.is_open:
            return len(self.deliveries) == 2
        return not self.is_tenth or len(self.deliveries) == 3

    @property
    def marks(self) -> tuple[str, ...]:
        """What is written in each of its boxes."""
        if self.deliveries == (PINS,) and not self.is_tenth:
            return "", STRIKE
        return (*self._written(), "", "", "")[: 3 if self.is_tenth else 2]

    def after(self, pins: int) -> "Frame":
        return replace(self, deliveries=(*self.deliveries, pins))

    def _written(self) -> Iterator[str]:
        first = None  # of the two deliveries at one rack
        for pins in self.deliveries:
            if first is not None:
                yield SPARE if first + pins == PINS else str(pins)
            else:
                yield STRIKE if pins == PINS else str(pins)
            first = pins if first is None and pins < PINS else None
