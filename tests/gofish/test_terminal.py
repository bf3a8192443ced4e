import io
from itertools import cycle, islice
from random import Random

import pytest

from gofish import Game, Rank
from gofish.terminal import CLEAR, Terminal
from tests.gofish.tables import dealt

ANN, BOB = "AC 2C 3C 4C QC", "5D 6D 7D 8D QD"


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def shown(game, people, typed):
    screen = io.StringIO()
    with pytest.raises(EOFError):
        Terminal(game, people, Keyboard(typed), screen, None).play(Random(0))
    return screen.getvalue()


def test_it_asks_again_after_a_typing_mistake():
    game = dealt(ANN, BOB)
    screen = shown(game, 1, f"quens\nk\n\n{'2 ' * 5000}\nq ann\nqueens\n")
    for words in ("'quens'", "rank that you hold", "Type a rank", "too long", "ask yourself"):
        assert screen.count(words) == 1
    assert [response.card for response in game.view(0).responses] == ["queen"]


def test_quit_leaves_at_once():
    game = dealt(ANN, BOB)
    shown(game, 1, "QUIT\nq\n")
    assert game.view(0).rounds == ()


def test_a_person_sees_their_own_draws_and_not_the_computers():
    screen = shown(dealt(ANN, "5D 5H 7D 7H KD", deck="9S JS"), 1, "2\n")
    assert "nine of spades" in screen
    assert "Bob drew 1 card" in screen
    assert not any(secret in screen for secret in ("jack", "JS", "KD"))


def test_hands_stay_secret_between_peoples_turns(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    anns, bobs = shown(dealt(ANN, BOB, deck="KS"), 2, "\n2\n\n\n").split(CLEAR)
    assert anns.index("Pass to Ann") < anns.index(ANN) < anns.index("king of spades")
    assert bobs.index("Pass to Bob") < bobs.index("Ann asked you for twos") < bobs.index(BOB)
    assert not any(code in anns for code in BOB.split())
    assert not any(secret in bobs for secret in (*ANN.split(), "KS", "spades"))


def test_the_next_hand_waits_for_its_owner():
    assert BOB not in shown(dealt(ANN, BOB), 2, "\n2\n\n")


def test_a_person_plays_a_whole_game():
    game, screen = Game(["Ann", "Bob"], books=True, seed=1), io.StringIO()
    typed = "".join(f"{rank}\n" for rank in islice(cycle(Rank), 2000))
    Terminal(game, 1, Keyboard(typed), screen, None).play(Random(0))
    [winner] = game.winners
    assert screen.getvalue().endswith(f"{winner} wins with {game.sets[winner]} books.\n")
