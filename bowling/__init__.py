"""Ten-pin scoring, as the USBC has it. The names in `__all__` are public."""

from importlib import import_module

TYPE_CHECKING = False  # `typing` would load before the command can catch Ctrl-C
if TYPE_CHECKING:
    from bowling.game import Call, DeliveryError, Game
    from bowling.match import Match

__all__ = ["Call", "DeliveryError", "Game", "Match"]


def __getattr__(name: str) -> object:
    """Loaded on first use, so that the command starts before they do."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("bowling.match" if name == "Match" else "bowling.game"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
