import random
from itertools import pairwise

import pytest

from billiards_vr.arcade.cards.labels import PickCard, PickPlayer
from billiards_vr.model.frames import Command
from billiards_vr.model.sounds import Sound
from gofish import Rank
from gofish.movements import Cause
from tests.support.arcade import DeskPlayer, HeadsetPlayer, face_up, take_a_turn


@pytest.mark.parametrize(
    ("who", "sitters", "variant"),
    [
        (DeskPlayer, ("person", "computer"), "Pairs"),
        (DeskPlayer, ("computer", "person", "computer", "person"), "Books of four"),
        (HeadsetPlayer, ("person", "nobody", "person", "computer"), "Pairs"),
    ],
)
def test_a_whole_game_is_played(who, sitters, variant):
    player, rng = who("seed = 3").start("go_fish", *sitters, choices=[variant]), random.Random(1)
    screen, seen = player.screen, player.watch()
    while not screen.is_finished:
        take_a_turn(player, rng)
        seen += player.watch()
    game, talk = screen.game, " ".join({words for form in seen for words in form})
    assert sum(game.sets.values()) == (13 if game.books else 26)
    assert game.books == (variant != "Pairs")
    assert all(
        words in talk for words in ("Any queens?", "Go fish!", "Here you are.", "Deck empty")
    )
    [result] = [words for words in player.words if " with " in words]
    assert all(winner in result for winner in game.winners)
    player.tap("New game", "Start")
    assert not screen.is_finished
    assert screen.game.books == game.books


@pytest.mark.parametrize("people", [0, 1, 2, 3])
def test_no_frame_shows_a_card_that_its_viewer_may_not_see(people):
    sitters = ["person"] * people + ["computer"] * (3 - people)
    player, rng = DeskPlayer("seed = 1").start("go_fish", *sitters), random.Random(people)
    screen, game, looking = player.screen, player.screen.game, 0 if people == 1 else None
    while not game.is_finished and len(game.view(0).responses) < 25:
        if screen.is_covered:
            assert not face_up(screen) & {card for hand in game.position.hands for card in hand}
            looking = game.turn
        if screen.awaits_a_person:
            take_a_turn(player, rng)
        player.frame(seconds=0.1)
        position = game.position
        passed = {c for move in game.movements if move.cause is Cause.PASS for c in move.cards}
        secret = {c for seat, hand in enumerate(position.hands) if seat != looking for c in hand}
        assert not face_up(screen) & ((secret | set(position.deck)) - passed)


def test_a_shared_screen_covers_a_hand_during_the_computers_turn_and_on_leaving():
    player = DeskPlayer().start("go_fish", "person", "computer", "person")
    screen, game, rng = player.screen, player.screen.game, random.Random(1)
    player.watch()
    assert "Player 1 to play" in player.words
    player.tap("Show my cards")
    player.key(Command.CUE)
    assert not face_up(screen) & set(game.view(0).hand)
    player.key(Command.CUE)
    player.wait(0.4)
    while game.turn == 0:
        player.watch()
        take_a_turn(player, rng)
    player.wait_until(lambda: screen.lines[:1] and screen.lines[0].startswith("Computer to"))
    assert not screen.card_table.is_shown
    player.watch()
    assert "Player 3 to play" in player.words


def test_cards_glide_and_computer_turns_are_slow_enough_to_follow():
    player = DeskPlayer().start("go_fish", "computer", "computer")
    screen, changes, sounds, places = player.screen, [], set(), []
    for _ in range(60 * 40):
        lines = screen.lines
        player.frame()
        changes += [player.game.player.time] if screen.lines != lines else []
        sounds |= {sound for sound, _ in player.game.bar.state.screens[1].sounds}
        places.append(screen.picture[-1].spot)
    assert min(b - a for a, b in pairwise(changes)) > 1.2
    assert sounds == {Sound.CARD, Sound.SPLASH, Sound.CHIME}
    assert len(set(places)) > 200


def test_a_picked_rank_is_raised_and_a_refusal_says_why():
    player = DeskPlayer().start("go_fish", "person", "computer")
    player.watch()
    screen, card = player.screen, player.screen.game.view(0).hand[0]
    player.tap(PickPlayer(1))
    assert "Pick one of your cards first" in player.words
    resting = dict(screen.picture)[card]
    player.tap(PickCard(card.rank))
    player.wait(0.2)
    assert dict(screen.picture)[card].y > resting.y + 0.015
    assert f"Ask whom for {card.rank.plural}?" in player.words
    assert not screen.game.view(0).responses


def test_the_rules_own_validator_judges_a_request():
    player = DeskPlayer().start("go_fish", "person", "computer")
    player.watch()
    screen = player.screen
    screen.press(PickCard(next(rank for rank in Rank if rank not in screen.game.view(0).ranks)))
    player.tap(PickPlayer(1))
    assert screen.awaits_a_person
    assert any("hold" in words for words in player.words)
