from collections import Counter
from itertools import chain

from hypothesis import given, settings
from hypothesis import strategies as st

from gofish import Deck, Game, ask_at_random, ask_from_memory
from gofish.movements import DECK, Place, Zone
from tests.gofish.tables import NAMES, rounds

tables = st.lists(st.sampled_from([ask_at_random, ask_from_memory]), min_size=2, max_size=4)
seeds = st.integers(0, 2**32)


def places(game):
    position = game.position
    found = {DECK: Counter(position.deck)}
    for seat, (hand, pile) in enumerate(zip(position.hands, position.piles, strict=True)):
        found[Place(Zone.HAND, seat)] = Counter(hand)
        found[Place(Zone.PILE, seat)] = Counter(chain(*pile))
    return found


@settings(max_examples=25)
@given(tables, st.booleans(), seeds)
def test_all_52_cards_are_always_accounted_for_and_go_where_the_movements_say(players, books, seed):
    game = Game(NAMES[: len(players)], books=books, seed=seed)
    followed = {place: Counter() for place in places(game)} | {DECK: Counter(Deck())}
    for _ in chain(["the deal"], rounds(game, seed, players)):
        for move in game.movements:
            assert Counter(move.cards) <= followed[move.source]
            followed[move.source] -= Counter(move.cards)
            followed[move.destination] += Counter(move.cards)
        assert places(game) == followed
        assert sum(followed.values(), Counter()) == Counter(Deck())


@settings(max_examples=60)
@given(tables, st.booleans(), seeds)
def test_every_game_ends_with_26_pairs_or_13_books(players, books, seed):
    game = Game(NAMES[: len(players)], books=books, seed=seed)
    responses = tuple(rounds(game, seed, players))
    assert sum(game.sets.values()) == (13 if books else 26)
    assert {game.sets[name] for name in game.winners} == {max(game.sets.values())}
    assert game.view(0).responses == responses
