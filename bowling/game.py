"""One bowler's ten frames."""

from bowling.frame import Frame


class Game:
    def __init__(self) -> None:
        self._frames = [*[Frame()] * 9, Frame(is_tenth=True)]

    def bowl(self, pins: int) -> None:
        index = next(i for i, frame in enumerate(self._frames) if not frame.is_over)
        self._frames[index] = self._frames[index].after(pins)

    @property
    def board(self) -> str:
        return "".join(f"[{','.join(frame.marks)}]" for frame in self._frames)
