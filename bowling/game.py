"""One bowler's ten frames."""


class Game:
    @property
    def board(self) -> str:
        return "[,]" * 9 + "[,,]"
