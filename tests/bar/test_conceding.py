"""Conceding while the computer is at the table."""

import re
from concurrent.futures import Future
from contextlib import closing

import pytest

from billiards_vr.bar.bar import Bar
from billiards_vr.bar.members import COMPUTER
from billiards_vr.bar.requests import TakeSeat
from billiards_vr.model.moves import Choice, ChooseMove, StrikeMove
from billiards_vr.model.refusals import Cause
from billiards_vr.opponent.planner_process import PlannerProcess
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.storage.scenes.writing import scene_text
from tests.figures.turns import its_turn
from tests.support.matches import at_the_card, words
from tests.support.player import Player
from tests.support.rooms import House
from tests.support.wearer import Wearer

CONCEDE, NO_HIT = ChooseMove(Choice.CONCEDE), StrikeMove(180.0, 0.1)
REFEREED = [name for name, rules in GAMES.items() if rules.has_referee]


@pytest.fixture(autouse=True)
def thinks_for_ever(monkeypatch):
    monkeypatch.setattr(PlannerProcess, "decide", lambda *_: Future())


def against_the_computer(rules, more=""):
    return f'rules = "{rules}"\nopponent = "casual"\n{more}'


def after_a_miss(scene):
    player = Player(scene)
    assert player.game.player.ask(NO_HIT)
    player.wait_until(lambda: player.game.bar.state.computer.is_thinking)
    return player


@pytest.mark.parametrize("rules", REFEREED)
def test_a_person_concedes_their_own_side_while_the_computer_thinks(rules):
    player = after_a_miss(against_the_computer(rules, "race = 2"))
    with player.game.bar as bar:
        player.press("This game")
        player.press("Concede the match" if "Concede the frame" in words(player) else "Concede")
        assert "Player 1 will lose the match." in words(player)
        player.press("Yes")
        at_the_card(player)
        assert re.fullmatch("Casual( 2)? wins the match", player.game.menu.panel.title)
        assert words(player)[0] == "Player 1 concedes."
        assert not bar.state.computer.is_thinking
        result = bar.table.autosave.scorer.result()
        assert (result.ending, bar.state.last_match.sides[0].shots) == ("conceded", 1)
        with Bar(parse_scene(scene_text(bar.table.match.history.scene), "test")) as exported:
            assert exported.state.match.is_over
            assert exported.state.match.turn.player == bar.state.match.turn.player


@pytest.mark.parametrize("rules", ["nine-ball", "blackball"])
def test_a_concession_during_the_computers_lag_can_be_exported(rules):
    player = Player(against_the_computer(rules, "state = { lag = true }"))
    assert player.game.player.ask(StrikeMove(0.0, 1.5))
    player.wait_until(lambda: player.game.bar.state.computer.is_thinking)
    assert player.game.player.ask(CONCEDE)
    turn = parse_scene(scene_text(player.game.match.history.scene), "test").opening_turn()
    assert (turn.is_conceded, turn.player) == (True, 2)


def test_one_frame_may_be_conceded_and_the_match_goes_on():
    player = after_a_miss(against_the_computer("snooker", "race = 2"))
    player.press("This game", "Concede the frame", "Yes")
    player.wait(11)
    turn = player.game.match.state.turn
    assert (turn.racks, turn.is_break) == ((0, 1), True)


@pytest.mark.parametrize("who", [Player, Wearer])
def test_the_computer_lets_go_of_the_cue_ball_and_never_plays_its_shot(who):
    person = its_turn(StrikeMove(0, 1.0), place=(0.0, 0.0), who=who)
    while not person.game.bar.table.computer.carried:
        person.frame()
    person.press("This game", "Concede", "Yes")
    person.wait(2)
    match = person.game.match.state
    assert (match.is_over, match.turn.player, match.is_still) == (True, 2, True)
    assert (person.game.bar.table.computer.carried, person.strokes) == (None, [])


def test_nobody_concedes_while_the_computers_shot_rolls():
    player = after_a_miss(against_the_computer("nine-ball"))
    assert player.game.bar.submit(COMPUTER, StrikeMove(0.0, 1.0)) is None
    assert player.game.player.link.submit(CONCEDE).cause is Cause.BALLS_MOVING


@pytest.mark.parametrize(("rules", "may"), [("nine-ball", True), ("cutthroat", False)])
def test_in_a_room_only_someone_with_no_other_opponent_concedes_out_of_turn(tmp_path, rules, may):
    last = GAMES[rules].sides
    scene = (
        f'rules = "{rules}"\nopponent = "casual"\nstate = {{ player = {last}, breaker = {last} }}'
    )
    with closing(House(tmp_path, scene)) as room:
        ann, bob = room.gather("Ann", "Bob")
        if not may:
            assert bob.ask(TakeSeat(2)) is None
        assert bob.ask(CONCEDE).cause is Cause.NOT_YOUR_TURN
        assert (ann.ask(CONCEDE) is None) is may
        room.settle()
        assert (bob.state.match.is_over, bob.state.match.turn.player) == (may, last)
        room.assert_agreed()
