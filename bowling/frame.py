"""A frame, and the pins that each of its deliveries knocked down."""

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
    def is_racked(self) -> bool:
        """The next delivery is the first at a rack. After a miss, ten stand but it is not."""
        is_racked = True
        for pins in self.deliveries:
            is_racked = not is_racked or pins == PINS
        return is_racked

    @property
    def standing(self) -> int:
        return PINS if self.is_racked else PINS - self.deliveries[-1]

    @property
    def marks(self) -> tuple[str, ...]:
        """What is written in each of its boxes."""
        if self.deliveries == (PINS,) and not self.is_tenth:
            return "", STRIKE
        marks = (
            Frame(self.deliveries[:index]).mark_for(pins)
            for index, pins in enumerate(self.deliveries)
        )
        return (*marks, "", "", "")[: 3 if self.is_tenth else 2]

    def mark_for(self, pins: int) -> str:
        """If the next delivery knocks down so many."""
        if pins < self.standing:
            return str(pins)
        return STRIKE if self.is_racked else SPARE

    def after(self, pins: int) -> "Frame":
        return replace(self, deliveries=(*self.deliveries, pins))
