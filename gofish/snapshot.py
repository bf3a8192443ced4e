"""A game in progress as plain data that JSON can hold, and back."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from gofish.cards import PACK, Card, Rank
from gofish.errors import GoFishError, quoted
from gofish.game import Game
from gofish.messages import Response
from gofish.names import check_name
from gofish.player import Cards
from gofish.position import Position
from gofish.view import Round

_T = TypeVar("_T")


def snapshot(game: Game) -> dict[str, Any]:
    position = game.position
    return {
        "names": list(position.names),
        "books": position.books,
        "deck": _codes(position.deck),
        "hands": [_codes(hand) for hand in position.hands],
        "piles": [[_codes(cards) for cards in pile] for pile in position.piles],
        "turn": position.turn,
        "rounds": [_written(played) for played in position.rounds],
    }


def restore(saved: object) -> Game:
    """A malformed or impossible snapshot raises `GoFishError`, naming the key and the cause."""
    cards = _list_of(Card.parse)
    position = Position(
        names=_field(saved, "names", _list_of(check_name)),
        books=_field(saved, "books", _flag),
        deck=_field(saved, "deck", cards),
        hands=_field(saved, "hands", _list_of(cards)),
        piles=_field(saved, "piles", _list_of(_list_of(cards))),
        turn=_field(saved, "turn", lambda turn: None if turn is None else _count(turn)),
        rounds=_field(saved, "rounds", _list_of(_round)),
    )
    return Game.resume(position)


def _codes(cards: Cards) -> list[str]:
    return [card.code for card in cards]


def _written(played: Round) -> dict[str, Any]:
    return {
        "fisher": played.response.fisher,
        "target": played.response.target,
        "card": played.response.card.value,
        "had_card": played.response.had_card,
        "passed": played.passed,
        "drawn": list(played.drawn),
        "laid": [[rank.value for rank in ranks] for ranks in played.laid],
    }


def _round(saved: object) -> Round:
    field = partial(_field, saved)
    response = Response(
        card=field("card", Rank.parse),
        fisher=field("fisher", check_name),
        target=field("target", check_name),
        had_card=field("had_card", _flag),
    )
    return Round(
        response,
        passed=field("passed", _count),
        drawn=field("drawn", _list_of(_count)),
        laid=field("laid", _list_of(_list_of(Rank.parse))),
    )


def _field(saved: object, key: str, read: Callable[[Any], _T]) -> _T:
    if not isinstance(saved, dict):
        raise GoFishError(f"{quoted(saved)} is not a table of keys and values")
    if key not in saved:
        raise GoFishError(f"{key}: it is missing")
    try:
        return read(saved[key])
    except GoFishError as error:
        raise GoFishError(f"{key}: {error}") from None


def _list_of(read: Callable[[Any], _T]) -> Callable[[object], tuple[_T, ...]]:
    def read_all(saved: object) -> tuple[_T, ...]:
        if not isinstance(saved, list | tuple):
            raise GoFishError(f"{quoted(saved)} is not a list")
        return tuple(map(read, saved))

    return read_all


def _flag(saved: object) -> bool:
    if not isinstance(saved, bool):
        raise GoFishError(f"{quoted(saved)} is not true or false")
    return saved


def _count(saved: object) -> int:
    if isinstance(saved, bool) or not isinstance(saved, int) or not 0 <= saved <= len(PACK):
        raise GoFishError(f"{quoted(saved)} is not a whole number from 0 to {len(PACK)}")
    return saved
