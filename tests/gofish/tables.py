"""Games set up card by card, and games played out by the computer."""

from itertools import chain
from random import Random

from gofish import Card, Game, Rank, ask_at_random
from gofish.cards import PACK
from gofish.position import Position

NAMES = ("Ann", "Bob", "Cy", "Di")


def cards(codes):
    return tuple(map(Card.parse, codes.split()))


def dealt(*hands, deck="", books=False, names=NAMES):
    """Five cards for each seat, then the top of the deck; the other cards lie under those."""
    top = [*chain(*zip(*map(cards, hands), strict=True)), *cards(deck)]
    rest = [card for card in PACK if card not in top]
    return Game(names[: len(hands)], books=books, deck=top + rest)


def late(*hands, deck="", books=False, sets=()):
    """All other cards are on piles: so many sets for the first seats, and the last has the rest."""
    live, size = cards(" ".join([*hands, deck])), 4 if books else 2
    gone = [card for rank in Rank for card in PACK if card.rank is rank and card not in live]
    made = [tuple(gone[start : start + size]) for start in range(0, len(gone), size)]
    counts = [*sets, *[0] * (len(hands) - 1 - len(sets))]
    piles = (*(tuple(made.pop() for _ in range(count)) for count in counts), tuple(made))
    held = tuple(map(cards, hands))
    return Game.resume(Position(NAMES[: len(hands)], books, cards(deck), held, piles, 0, ()))


def hand(game, seat):
    return " ".join(card.code for card in game.view(seat).hand)


def rounds(game, seed=0, players=(ask_at_random,) * 4):
    """Plays to the end, giving each response."""
    random = Random(f"computer {seed}")
    for _ in range(1000):
        if game.is_finished:
            return
        yield game.play(players[game.turn](game.view(game.turn), random))
    raise AssertionError("the game does not end")
