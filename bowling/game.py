"""One bowler's ten frames."""

from enum import StrEnum
from itertools import accumulate
from numbers import Integral

from bowling.frame import SPARE, STRIKE, Frame


class DeliveryError(ValueError):
    """A delivery that cannot have been bowled. It has changed nothing."""


class Call(StrEnum):
    SPARE = "spare"
    STRIKE = "strike"
    DOUBLE = "double"
    TURKEY = "turkey"


_STRIKES_RUNNING = {2: Call.DOUBLE, 3: Call.TURKEY}


class Game:
    """One bowler's ten frames, scored as they are bowled."""

    def __init__(self) -> None:
        self._frames = [*[Frame()] * 9, Frame(is_tenth=True)]
        self._strikes_running = 0

    def bowl(self, pins: int | str) -> Call | None:
        """Record a number of pins, or a mark: a digit, "x", "/" or "-"."""
        if self.is_finished:
            raise DeliveryError("the game is over")
        frame = self._frames[self.frame - 1]
        count = _count(pins, frame)
        self._frames[self.frame - 1] = frame.after(count)
        mark = frame.mark_for(count)
        self._strikes_running = self._strikes_running + 1 if mark == STRIKE else 0
        if mark == STRIKE:
            return _STRIKES_RUNNING.get(self._strikes_running, Call.STRIKE)
        return Call.SPARE if mark == SPARE else None

    @property
    def frame(self) -> int:
        """The one being bowled, from 1; 10 once the game is finished."""
        return 1 + sum(frame.is_over for frame in self._frames[:-1])

    @property
    def frames(self) -> tuple[Frame, ...]:
        """Internal, for a score sheet."""
        return tuple(self._frames)

    @property
    def is_finished(self) -> bool:
        return self._frames[-1].is_over

    @property
    def board(self) -> str:
        return "".join(f"[{','.join(frame.marks)}]" for frame in self._frames)

    @property
    def totals(self) -> list[int]:
        """The running total of each frame whose count is known."""
        ahead, counts = [pins for frame in self._frames for pins in frame.deliveries], []
        for frame in self._frames:
            needed = 2 if frame.is_open else 3  # a strike and two more, or a spare and one
            if len(ahead) < needed:
                break
            counts.append(sum(ahead[:needed]))
            del ahead[: len(frame.deliveries)]
        return list(accumulate(counts))

    @property
    def score(self) -> int:
        """The last running total, or 0."""
        return max(self.totals, default=0)


def _count(pins: object, frame: Frame) -> int:
    if isinstance(pins, str):
        pins = _read(pins.strip(), frame)
    if isinstance(pins, bool) or not isinstance(pins, Integral):
        raise DeliveryError(f"{pins!r} is not a whole number of pins")
    count = int(pins)
    if count < 0:
        raise DeliveryError("a number of pins cannot be negative")
    if count > frame.standing:
        stand = "1 pin stands" if frame.standing == 1 else f"{frame.standing} pins stand"
        raise DeliveryError(f"only {stand}")
    return count


def _read(mark: str, frame: Frame) -> int:
    if mark.lower() == STRIKE and not frame.is_racked:
        raise DeliveryError("only the first delivery at a rack is a strike; a spare is /")
    if mark == SPARE and frame.is_racked:
        raise DeliveryError("only the second delivery at a rack is a spare; a strike is x")
    if mark.lower() in (STRIKE, SPARE):
        return frame.standing
    try:
        return 0 if mark == "-" else int(mark.replace("_", " "))  # int() would read 1_0 as 10
    except ValueError:
        raise DeliveryError(f"{mark!r} is not a whole number of pins, nor x, / or -") from None
