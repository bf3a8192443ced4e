"""The deal, the rounds and the result."""

from collections.abc import Iterable
from random import Random
from typing import Self

from gofish.cards import Card
from gofish.deck import Deck, check_whole_pack
from gofish.errors import GoFishError, quoted
from gofish.messages import Request, Response
from gofish.movements import DECK, Cause, Movement, Place, Zone
from gofish.names import told_apart
from gofish.player import BOOK, HAND, PAIR, Cards, Player
from gofish.position import Position
from gofish.validator import Refusal, RequestError, validate
from gofish.view import Round, View


class Game:
    """Seats count from 0, in the order of the names. A given deck is dealt as it lies."""

    def __init__(
        self,
        names: Iterable[str],
        *,
        books: bool = False,
        seed: int | None = None,
        deck: Iterable[Card | str] | None = None,
    ) -> None:
        self._books = bool(books)
        self._players = [Player(name, BOOK if books else PAIR) for name in told_apart(names)]
        self._deck = Deck() if deck is None else Deck(deck)
        check_whole_pack(self._deck)
        if deck is None:
            self._deck.shuffle(Random(seed))
        self._turn: int | None = 0
        self._rounds: tuple[Round, ...] = ()
        self._movements: list[Movement] = []
        for seat in [*self._seats] * HAND:
            self._draw(seat, 1, Cause.DEAL)
        for seat in self._seats:
            self._set_aside(seat)

    @property
    def names(self) -> tuple[str, ...]:
        """By seat, with namesakes numbered."""
        return tuple(player.name for player in self._players)

    @property
    def books(self) -> bool:
        return self._books

    @property
    def turn(self) -> int | None:
        """The seat that is to ask, or None once the game is finished."""
        return self._turn

    @property
    def is_finished(self) -> bool:
        return self._turn is None

    @property
    def sets(self) -> dict[str, int]:
        """How many pairs or books each player has."""
        return {player.name: len(player.pile) for player in self._players}

    @property
    def winners(self) -> tuple[str, ...]:
        """All who share the most sets; nobody until the game is finished."""
        if not self.is_finished:
            return ()
        most = max(self.sets.values())
        return tuple(name for name, count in self.sets.items() if count == most)

    def view(self, seat: int) -> View:
        # A list would read -1 or True as a seat, and show somebody else's hand.
        if isinstance(seat, bool) or not isinstance(seat, int) or seat not in self._seats:
            raise GoFishError(f"the seats are 0 to {self._seats[-1]}, not {quoted(seat)}")
        return View(
            seat=seat,
            hand=self._players[seat].hand,
            names=self.names,
            books=self._books,
            turn=self._turn,
            hand_sizes=tuple(len(player.hand) for player in self._players),
            piles=self._piles,
            deck_size=len(self._deck),
            rounds=self._rounds,
        )

    def validate(self, request: Request) -> Refusal | None:
        """Why the request is invalid, or None if it can be played."""
        return validate(request, self.view(self._turn or 0))

    def play(self, request: Request) -> Response:
        """One round. An invalid request raises `RequestError`."""
        if refusal := self.validate(request):
            raise RequestError(refusal)
        fisher, target = self.names.index(request.fisher), self.names.index(request.target)
        self._movements = []
        catch = self._players[target].give_up(request.card)
        self._players[fisher].take(catch)
        self._note(catch, Place(Zone.HAND, target), Place(Zone.HAND, fisher), Cause.PASS)
        if not catch:
            self._draw(fisher, 1, Cause.DRAW)
        self._set_aside(fisher)
        self._refill(fisher)
        self._refill(target)
        self._turn = self._first_with_cards(fisher if catch else fisher + 1)
        response = Response(request.card, request.fisher, request.target, had_card=bool(catch))
        self._rounds += (self._as_seen(response, len(catch)),)
        return response

    @property
    def movements(self) -> tuple[Movement, ...]:
        """Internal, for a host: those of the latest round, or else of the deal, in order."""
        return tuple(self._movements)

    @property
    def position(self) -> Position:
        """Internal, for a host: all that `resume` needs."""
        hands = tuple(player.hand for player in self._players)
        deck = tuple(self._deck)
        return Position(self.names, self._books, deck, hands, self._piles, self._turn, self._rounds)

    @classmethod
    def resume(cls, position: Position) -> Self:
        """Internal, for a host. The game has no movements until its next round."""
        game = cls(position.names, books=position.books, deck=Deck())
        for player, hand, pile in zip(game._players, position.hands, position.piles, strict=True):
            player.hand, player.pile = (), list(pile)
            player.take(hand)
        game._deck, game._turn = Deck(position.deck), position.turn
        game._rounds, game._movements = position.rounds, []
        return game

    @property
    def _seats(self) -> range:
        return range(len(self._players))

    @property
    def _piles(self) -> tuple[tuple[Cards, ...], ...]:
        return tuple(tuple(player.pile) for player in self._players)

    def _draw(self, seat: int, count: int, cause: Cause) -> None:
        self._note(self._players[seat].draw(self._deck, count), DECK, Place(Zone.HAND, seat), cause)

    def _set_aside(self, seat: int) -> None:
        for cards in self._players[seat].set_aside():
            self._note(cards, Place(Zone.HAND, seat), Place(Zone.PILE, seat), Cause.SET)

    def _refill(self, seat: int) -> None:
        """Once is enough: five cards cannot all go in sets, and fewer have emptied the deck."""
        if not self._players[seat].hand:
            self._draw(seat, HAND, Cause.REFILL)
            self._set_aside(seat)

    def _first_with_cards(self, start: int) -> int | None:
        order = [(start + step) % len(self._players) for step in self._seats]
        return next((seat for seat in order if self._players[seat].hand), None)

    def _note(self, cards: Cards, source: Place, destination: Place, cause: Cause) -> None:
        if cards:
            self._movements.append(Movement(cards, source, destination, cause))

    def _as_seen(self, response: Response, passed: int) -> Round:
        drawn, laid = [], []
        for seat in self._seats:
            arrivals = [move for move in self._movements if move.destination.seat == seat]
            drawn.append(sum(len(move.cards) for move in arrivals if move.source == DECK))
            laid.append(tuple(move.cards[0].rank for move in arrivals if move.cause is Cause.SET))
        return Round(response, passed, tuple(drawn), tuple(laid))
