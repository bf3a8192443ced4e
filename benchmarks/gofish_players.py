"""How often Go Fish's player with a memory beats the one that asks at random.

Run it with `python -m benchmarks.gofish_players`. It exits 1 unless memory is clearly the better.
"""

import sys
from collections import Counter
from random import Random

from benchmarks.figures import interval, verdict
from gofish import Game, ask_at_random, ask_from_memory

GAMES = 1000
PLAYERS = {"memory": ask_from_memory, "random": ask_at_random}


def winners(seed: int, books: bool) -> tuple[str, ...]:
    """The two take it in turns to ask first."""
    game = Game(sorted(PLAYERS, reverse=seed % 2 == 1), books=books, seed=seed)
    random = Random(f"computer {seed}")
    while (seat := game.turn) is not None:
        game.play(PLAYERS[game.names[seat]](game.view(seat), random))
    return game.winners


def main() -> int:
    print("| Variant | Won | Tied | Lost | Share won | 95% interval |")
    print("|---|---|---|---|---|---|")
    is_clear = True
    for variant, books in (("Pairs", False), ("Books", True)):
        results = Counter(winners(seed, books) for seed in range(GAMES))
        won, lost = results["memory",], results["random",]
        low, high = interval(won, GAMES)
        counts = f"{won} | {GAMES - won - lost} | {lost}"
        print(f"| {variant} | {counts} | {won / GAMES:.1%} | {low:.1%} to {high:.1%} |")
        is_clear &= low > 0.5
    print(f"Target, each interval above an even 50%: {verdict(is_clear)}")
    return 0 if is_clear else 1


if __name__ == "__main__":
    sys.exit(main())
