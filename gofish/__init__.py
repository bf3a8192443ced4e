"""Go Fish: its rules, messages and computer players. The names in `__all__` are public."""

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
