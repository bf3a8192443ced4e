"""Refereed games and drills, as they are played in the bar."""

import pytest

from billiards_vr import simulate
from billiards_vr.api.score import verdict_of
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.frames import Command
from billiards_vr.model.moves import Declaration, Pot
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.stick import lifted
from billiards_vr.player.markers import MarkerKind
from billiards_vr.storage.scenes.drills import drills
from billiards_vr.ui.actions import Page
from billiards_vr.ui.hud import hud_text
from billiards_vr.ui.messages import shortfall_in_words
from tests.acceptance.desk_cue import with_the_cue
from tests.support.matches import SOLIDS
from tests.support.nine_foot import BALL_RADIUS, CUE, HOLES
from tests.support.player import Player
from tests.support.wearer import Wearer


def test_two_people_type_their_names_and_play_a_race():
    player = Player()
    player.press("New game", "Nine-ball", "Player 1")
    player.frame(typed="  Zoe\u0308  \x1bx\bR\r")
    player.press("Player 2")
    player.frame(typed="b" * 30 + "\r")
    player.press("+", "+", "Start")
    board = player.game.state.board
    assert ([side.name for side in board.sides], board.race) == (["Zo\u00eb R", "b" * 20], 3)
    assert (player.game.notice, len(board.balls)) == ("Zo\u00eb R to break.", 9)
    assert player.game.player.cue.address is not None


def test_ten_ball_is_started_from_the_menu():
    player = Player()
    player.press("New game", "Ten-ball", "Start")
    assert (player.game.notice, len(player.game.state.board.balls)) == ("Player 1 to break.", 10)


def test_a_name_is_typed_in_a_headset_too():
    wearer = Wearer()
    wearer.press("New game", "Eight-ball", "Player 2", "J", "o", "x", "Delete", "Space", "K")
    wearer.press("Done", "Start")
    assert wearer.game.match.scene.names == ("Player 1", "Jo K")


def test_the_call_is_read_from_the_aim_shown_and_played():
    player = with_the_cue(SOLIDS)
    assert "Call: the 3 in the far side pocket" in hud_text(player.game.client).status
    assert [marker.kind for marker in player.game.state.markers] == [MarkerKind.CALLED] * 2
    player.frame(tip=(0, -3))
    player.shoot()
    assert player.strokes[0].call == Pot(Ball(3), Pocket.SIDE_LEFT, is_inferred=True)
    assert player.game.notice == "The 3 went down. Ann is on the 8."


def test_a_pocket_that_is_pointed_at_overrides_the_aim_for_one_shot():
    player = with_the_cue(SOLIDS)
    player.key(Command.CANCEL)
    player.click((*HOLES[Pocket.FOOT_RIGHT], 0.0))
    assert (player.game.menu.page, player.game.player.cue.call) == (None, Pot("3", "foot-right"))
    player.frame(tip=(0, -3))
    player.shoot()
    assert "The 3 went down, but not where it was called. Bob is on the 11" in player.game.notice
    assert player.game.player.cue.calling.pocket is None


def test_a_ball_that_is_pointed_at_is_shown_or_refused():
    player = with_the_cue(SOLIDS + "5 = [0.9, 0.3]")
    player.key(Command.CANCEL)
    player.click(player.ball(11))
    assert hud_text(player.game.client).notice == "The 11 is not yours to call."
    player.click(player.ball(5))
    assert player.game.menu.panel.title == "The 5, in which pocket?"
    assert [marker.centre.plan for marker in player.game.state.markers] == [(0.9, 0.3)]
    player.click((*HOLES[Pocket.FOOT_LEFT], 0.0))
    assert player.game.player.cue.call == Pot(Ball(5), Pocket.FOOT_LEFT)


def test_ball_in_hand_stays_on_show():
    player = with_the_cue(SOLIDS + '[state]\nball_in_hand = "anywhere"')
    assert player.game.state.board.lines[0] == "Ann has ball in hand"
    assert hud_text(player.game.client).strip.sides[0].caption == "Ball in hand"


def test_moving_the_cue_ball_does_not_answer_the_referee():
    player = with_the_cue(
        SOLIDS + '[state]\nball_in_hand = "anywhere"\nchoices = ["play-on", "pass"]'
    )
    player.key(Command.MENU)
    player.frame(mouse=(30.0, 0.0), is_sliding=True)
    player.wait(0.1)
    assert (player.game.notice, len(verdict_of(player.game.match.state).choices)) == (
        "Answer the referee first.",
        2,
    )


def test_a_drills_stroke_does_not_carry_into_a_match():
    player = Player()
    player.press("Drills", "Jump")
    player.frame(tip=(3, 0), lift=1.0, seconds=1.0)
    player.press("New game", "Eight-ball", "Start")
    address = player.game.player.cue.address
    assert (address.side, address.elevation < 5, address.speed) == (0, True, 7)


def test_a_drill_is_not_made_by_another_route():
    [scene] = (scene for scene in drills() if scene.drill.title == "Carom")
    events = [
        Event(0, EventKind.BALL, CUE, "9"),
        Event(1, EventKind.POCKET, Ball(9), "foot-left"),
    ]
    shortfall = scene.drill.shortfall(CUE, events, scene.balls, None)
    assert "must meet the 1" in shortfall_in_words(shortfall)


def test_a_safety_is_called_with_the_pointer():
    player = with_the_cue(SOLIDS)
    player.key(Command.CANCEL)
    player.press("Safety")
    player.frame(tip=(0, -3))
    player.shoot()
    assert (player.strokes[0].call, verdict_of(player.game.match.state).next) == (
        Declaration.SAFETY,
        2,
    )


def test_a_shot_that_shows_no_call_is_still_played():
    player = with_the_cue(SOLIDS)
    player.frame(mouse=(1500.0, 0.0))
    assert player.game.player.cue.call is None
    player.shoot()
    assert len(player.strokes) == 1


def test_a_push_out_asks_the_opponent_who_shoots():
    player = with_the_cue('rules = "nine-ball"')
    player.shoot()
    pusher = verdict_of(player.game.match.state).next
    player.key(Command.CANCEL)
    player.press("Push out")
    player.frame(power=-19)
    player.shoot()
    assert player.game.menu.panel.title == f"Player {3 - pusher} to choose"
    player.press("Hand the shot back")
    assert (verdict_of(player.game.match.state).next, player.game.menu.page) == (pusher, None)


def test_the_push_out_page_explains_itself_and_marks_the_answer():
    player = with_the_cue('rules = "nine-ball"')
    player.shoot()
    for chosen, other in (("A usual shot", "Push out"), ("Push out", "A usual shot")):
        player.key(Command.CANCEL)
        (explanation,), answers = player.game.menu.panel.rows
        assert "picks who shoots" in explanation.words
        assert {cell.words: cell.is_chosen for cell in answers} == {chosen: True, other: False}
        player.press(other)


def test_a_question_that_is_waved_away_can_be_had_back_and_never_blocks_the_cue():
    player = with_the_cue('rules = "eight-ball"')
    player.frame(power=-62)
    player.shoot()
    assert player.game.menu.page is Page.CHOICE
    player.key(Command.MENU)
    player.key(Command.CANCEL)
    assert player.game.menu.page is Page.CHOICE
    player.key(Command.MENU)
    player.shoot()
    assert len(player.strokes) == 2


def test_the_players_may_agree_on_a_stalemate_and_may_not_undo():
    player = with_the_cue(SOLIDS)
    player.key(Command.UNDO)
    assert "no undo" in player.game.notice
    player.press("This game", "Stalemate", "Yes")
    assert player.game.notice == "A stalemate. The rack is played again. Ann to break."


def test_only_a_ball_in_hand_glows_and_a_refusal_says_why():
    player = Player(SOLIDS).walk_to_the_table()
    for name, cause in ((11, "only a ball in hand"), ("cue", "only with ball in hand")):
        player.look_at(player.ball(name))
        assert player.game.player.glowing == set()
        player.click(player.ball(name))
        assert (player.held, cause in player.game.notice) == (set(), True)


@pytest.mark.parametrize(
    ("place", "lies"),
    [
        ((-0.9, -0.3), (-0.9, -0.3)),
        ((-0.3, -0.3), (NINE_FOOT.head_string, -0.3)),
        ((-1.28, -0.64), tuple(BALL_RADIUS - half for half in NINE_FOOT.half_size)),
        ((-1.8, -0.3), None),
    ],
)
def test_a_placing_stays_in_the_kitchen_and_off_the_table_the_ball_goes_back(place, lies):
    player = Player('rules = "eight-ball"').walk_to_the_table()
    player.grab("cue")
    player.carry_to((*place, NINE_FOOT.carry_height))
    assert [m.kind for m in player.game.state.markers] == [
        MarkerKind.PLAIN if lies else MarkerKind.REFUSED
    ]
    player.let_go()
    expected = (*(lies or NINE_FOOT.head_spot), BALL_RADIUS)
    assert player.ball("cue") == pytest.approx(expected, abs=0.002)
    assert ("to break" if lies else "off the table") in player.game.notice


def test_ball_in_hand_slides_under_the_cue_and_the_aim_stays_on_the_rack():
    player = with_the_cue('rules = "eight-ball"')
    player.frame(mouse=(0.0, -50.0), is_sliding=True)
    assert player.ball("cue").x == NINE_FOOT.head_spot[0]
    player.frame(mouse=(200.0, 50.0), is_sliding=True)
    player.wait(0.1)
    assert player.ball("cue").plan == pytest.approx((-0.71, -0.3), abs=0.001)
    player.shoot()
    assert player.events[0].kind == "ball"


def test_the_board_shows_the_result_then_the_next_rack_of_the_race():
    scene = 'rules = "nine-ball"\nrace = 2\n[balls]\ncue = [0, 0.1]\n9 = [0, 0.45]'
    player = with_the_cue(scene)
    player.frame(tip=(0, -3))
    player.shoot()
    board = player.game.state.board
    assert board.lines == ("Player 1 wins the rack", "The 9 went down.", "New rack in 10")
    player.key(Command.SHOOT)
    assert player.game.notice.endswith("in 10\nThe rack is over; wait for the next.")
    player.wait(10)
    sides = player.game.state.board.sides
    assert [(side.racks, side.is_up) for side in sides] == [(1, False), (0, True)]
    assert player.game.player.cue.address.speed == 7.0


def test_practice_adds_and_removes_balls_and_undoes_that():
    player = Player('rules = "practice"\n[balls]\n3 = [0, 0]')
    player.press("This game", "Add or remove balls", "3", "12")
    assert set(player.game.player.balls) == {CUE, Ball(12)}
    player.press("Back", "Undo")
    assert set(player.game.player.balls) == {CUE}


@pytest.mark.parametrize("scene", drills(), ids=lambda scene: scene.drill.title)
def test_a_drills_stroke_can_be_played_and_makes_it(scene):
    stroke, balls, cue_ball = scene.moves[0].move, dict(scene.balls), scene.table.balls.cue_balls[0]
    assert lifted(scene.table, stroke, cue_ball, balls) == stroke
    [move] = simulate(scene.name).moves
    places = {name: place[:2] for name, place in move.balls.items()}
    assert scene.drill.shortfall(cue_ball, move.events, places, None) is None
    assert move.unmet == ()


def test_a_drill_is_tried_shown_and_then_copied():
    player = Player()
    player.press("Drills", "Draw")
    start = player.game.match.world.places()
    player.frame(tip=(0, -1))
    player.shoot()
    assert "outside the ring. Try again." in player.game.notice
    player.wait(2.1)
    assert (player.game.match.world.places(), player.game.player.cue.address.top) == (start, -0.1)
    player.press("Show me the shot")
    player.wait_until(lambda: player.game.notice == "That's the shot.")
    player.wait(2.1)
    assert player.game.player.cue.address == player.game.bar.state.drill.stroke


def test_the_hints_name_the_key_that_shows_a_drill_and_the_way_back_from_overhead():
    player = Player()
    player.press("Drills", "Draw")
    assert "F: be shown the shot" in hud_text(player.game.client).hint
    player.key(Command.COACH)
    assert "Tab: overhead" in hud_text(player.game.client).hint
    player.key(Command.OVERHEAD)
    assert "Tab: back down" in hud_text(player.game.client).hint
