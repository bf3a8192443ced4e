"""Ten-pin scoring, as the USBC has it. The names in `__all__` are public."""

from bowling.game import Call, DeliveryError, Game
from bowling.match import Match

__all__ = ["Call", "DeliveryError", "Game", "Match"]
