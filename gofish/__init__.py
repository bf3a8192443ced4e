"""Go Fish: its rules, messages and computer players. The names in `__all__` are public."""

from importlib import import_module

TYPE_CHECKING = False  # `typing` would load before the command can catch Ctrl-C
if TYPE_CHECKING:
    from gofish.cards import Card, Rank, Suit
    from gofish.computer import ask_at_random, ask_from_memory
    from gofish.deck import Deck
    from gofish.errors import GoFishError
    from gofish.game import Game
    from gofish.messages import Request, Response
    from gofish.talk import Client
    from gofish.validator import Refusal, RequestError
    from gofish.view import View

__all__ = [
    "Card",
    "Client",
    "Deck",
    "Game",
    "GoFishError",
    "Rank",
    "Refusal",
    "Request",
    "RequestError",
    "Response",
    "Suit",
    "View",
    "ask_at_random",
    "ask_from_memory",
]

# Loaded on first use, so that the command starts before they do.
_NAMES = {
    "cards": ("Card", "Rank", "Suit"),
    "computer": ("ask_at_random", "ask_from_memory"),
    "deck": ("Deck",),
    "errors": ("GoFishError",),
    "game": ("Game",),
    "messages": ("Request", "Response"),
    "talk": ("Client",),
    "validator": ("Refusal", "RequestError"),
    "view": ("View",),
}


def __getattr__(name: str) -> object:
    for module, names in _NAMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *__all__]
