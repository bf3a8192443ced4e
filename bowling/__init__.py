"""Ten-pin scoring, as the USBC has it. The names in `__all__` are public."""

from bowling.game import Game

__all__ = ["Game"]
