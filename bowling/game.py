"""One bowler's ten frames."""


class Game:
    def __init__(self) -> None:
        self._first = ""

    def bowl(self, pins: int) -> None:
        self._first = str(pins)

    @property
    def board(self) -> str:
        return f"[{self._first},]" + "[,]" * 8 + "[,,]"
