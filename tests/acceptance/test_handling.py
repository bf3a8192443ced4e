"""Carrying, setting down, rolling and throwing."""

import math
import random

import pytest

from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import NINE_FOOT, POOL_BALLS
from billiards_vr.model.frames import HandInput, InputFrame
from billiards_vr.model.placing import obstruction
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import UP, Pose, Rotation, Vec3
from tests.support.nine_foot import BALL_RADIUS, CUE, HOLES
from tests.support.player import Player

LAST_BALLS = "[balls]\n1 = [0.3, 0]\n8 = [0.3, -0.3]\n9 = [-0.3, 0]\n"


@pytest.fixture
def player():
    return Player().walk_to_the_table()


def move_hands(player, left=None, right=None, seconds=1 / 90):
    """Each hand is a place in the room and a trigger, as a tracked controller gives."""

    def hand(given):
        skyward = Rotation.facing(0.0, pitch=math.pi / 2)
        pose = given and player.game.player.walker.spot.inverse.place(
            Pose(Vec3(*given[0]), skyward)
        )
        return given and HandInput(pose, given[1], palm=pose)

    player.game.update(InputFrame(seconds, player.head, hand(left), hand(right)))
    player.events += player.game.bar.state.events


@pytest.mark.parametrize(
    ("one", "eight", "result"), [(0.1, 0.101, "solid win"), (0.101, 0.1, "game over")]
)
def test_balls_count_in_the_order_in_which_they_fall(one, eight, result):
    """Let go together, they fall 0.6 ms apart, and the frame is a second long."""
    player = Player(LAST_BALLS)
    move_hands(player, (player.ball(1), 1), (player.ball(8), 1))
    over = (*HOLES[Pocket.SIDE_LEFT], one), (*HOLES[Pocket.FOOT_RIGHT], eight)
    move_hands(player, (over[0], 1), (over[1], 1), seconds=1)
    move_hands(player, (over[0], 0), (over[1], 0))
    move_hands(player, seconds=1)
    assert (player.score, player.board.result) == ((0, 1), result)


def test_nothing_sunk_during_the_countdown_changes_the_result():
    player = Player(LAST_BALLS).walk_to_the_table()
    player.sink(8)
    ends = player.game.player.time + player.board.countdown
    player.sink(1, 9, "cue")
    assert player.board.result == "game over"
    assert player.game.player.time + player.board.countdown == pytest.approx(ends, abs=0.011)


def test_a_held_ball_is_not_sunk_until_it_is_let_go(player):
    start = player.ball(3)
    move_hands(player, (start, 1))
    for _ in range(90):
        move_hands(player, ((*HOLES[Pocket.SIDE_LEFT], -0.1), 1))  # down in the trigger itself
    assert (player.score, player.held) == ((7, 7), {"3"})
    move_hands(player, ((*HOLES[Pocket.SIDE_LEFT], -0.1), 0))
    move_hands(player, seconds=0.1)
    assert player.score == (6, 7)


def test_a_reset_takes_a_ball_out_of_the_hand(player):
    player.sink(8)
    player.grab(3)
    player.carry_to((*HOLES[Pocket.SIDE_LEFT], 0.0))
    player.wait(10)
    player.look_at(player.ball("cue"))  # and the trigger, still held, takes nothing else
    assert player.held == set()
    racked = player.ball(3)
    player.let_go()
    player.wait(1)
    assert (player.score, player.ball(3)) == ((7, 7), racked)


def test_a_ball_is_set_down_on_its_marker(player):
    player.grab(3)
    player.carry_to((-0.2, 0.3, NINE_FOOT.carry_height))
    [marker] = player.game.state.markers
    assert marker.centre == pytest.approx((-0.2, 0.3, 0.0), abs=2e-3)
    player.let_go()
    player.wait_for_rest()
    assert player.ball(3) == pytest.approx((*marker.centre.plan, BALL_RADIUS), abs=2e-3)


@pytest.mark.parametrize("frame_rate", [30, 60, 144])
def test_a_rolled_ball_leaves_at_the_speed_of_the_hand_and_hits_other_balls(frame_rate):
    player = Player(frame_rate=frame_rate).walk_to_the_table()
    player.grab("cue")
    player.sweep((-0.6, 0.0, NINE_FOOT.carry_height), (2.5, 0.0, 0.0))
    assert player.game.match.world.bodies[CUE].vx == pytest.approx(2.5, rel=0.01)
    player.wait_for_rest()
    assert player.happened("ball")[0][0] == "cue"
    assert len({ball for pair in player.happened("ball") for ball in pair}) > 8


def test_a_ball_let_go_in_a_flick_to_a_pocket_still_drops(player):
    player.grab(3)
    player.trigger = 0.0
    player.look_at((*HOLES[Pocket.HEAD_LEFT], 0.0))
    player.wait(0.5)
    assert player.happened("pocket") == [("3", "head-left")]


@pytest.mark.parametrize("miss", [(0.05, 0), (-0.05, 0), (0, 0.05), (0, -0.09), (-0.06, -0.06)])
def test_a_far_pocket_needs_no_exact_aim(player, miss):
    player.grab(3)
    player.carry_to(Vec3(*HOLES[Pocket.FOOT_LEFT]) + Vec3(*miss))
    player.let_go()
    player.wait(0.5)
    assert player.score == (6, 7)


@pytest.mark.parametrize("ball", [3, 8, "cue"])
def test_a_ball_thrown_off_the_table_bounces_on_the_floor_and_returns(player, ball):
    player.grab(ball)
    player.sweep((-0.6, 0.3, NINE_FOOT.carry_height), (-7.0, 0.0, 0.0), seconds=0.1)
    player.wait_until(lambda: player.happened("off-table"))
    assert player.ball(ball).z < NINE_FOOT.floor + 0.1
    player.wait_until(lambda: player.ball(ball).z > NINE_FOOT.floor + 0.15, at_most=0.3)
    assert player.ball(ball).z < -0.3
    player.wait_for_rest()
    assert player.ball(ball).z == pytest.approx(BALL_RADIUS)
    assert (player.score, player.board.result) == ((7, 7), None)
    assert set(player.game.player.balls) == set(POOL_BALLS)


def test_a_ball_left_on_the_rail_returns_to_the_foot_spot():
    player = Player(LAST_BALLS).walk_to_the_table()
    player.grab(9)
    player.carry_to((0.6, 0.74, NINE_FOOT.carry_height))
    assert player.game.state.markers[0].centre.z == NINE_FOOT.rail_height
    player.let_go()
    player.wait_for_rest()
    assert player.ball(9) == pytest.approx((*NINE_FOOT.foot_spot, BALL_RADIUS))


def test_a_ball_dropped_on_the_rack_ends_up_on_the_cloth(player):
    player.grab("cue")
    player.carry_to((0.767, 0.0, NINE_FOOT.carry_height))
    player.let_go()
    player.wait_for_rest()
    assert player.ball("cue").z == pytest.approx(BALL_RADIUS, abs=1e-5)
    assert math.dist(player.ball("cue").plan, (0.767, 0.0)) < 0.3
    assert player.happened("off-table") == []


def test_a_carried_ball_stays_out_of_the_walls_and_furniture(player):
    player.grab(3)
    player.walk_toward((-3.0, -3.0), 3.0)
    layout = player.game.match.layout
    for degrees in range(0, 360, 15):
        for pitch in (-0.3, 0.0, 1.0):
            player.head = Pose(player.head.position, Rotation.facing(math.radians(degrees), pitch))
            player.wait(0.05)
            eye, ball = player.game.player.head.position, player.ball(3)
            assert (ball - eye).length < layout.clear_distance(Pose.looking_at(ball, eye))


def test_a_ball_passes_from_hand_to_hand(player):
    move_hands(player, left=(player.ball("cue"), 1))
    high = (0.0, 0.0, 0.4)
    move_hands(player, (high, 1), (high, 0))
    move_hands(player, (high, 1), (high, 1))
    move_hands(player, (high, 0), ((0.3, 0.0, 0.4), 1))
    assert player.held == {"cue"}
    assert player.ball("cue") == pytest.approx((0.3, 0.0, 0.4))


@pytest.mark.parametrize("place", [(0, 0.53), (1.2, 0.57), (0, -0.6), (0.5, -0.6), (0.5, 0.6)])
@pytest.mark.parametrize("seconds", [0.0, 0.5])
def test_a_click_leaves_a_ball_where_it_was_even_beside_a_pocket_or_a_rail(place, seconds):
    player = Player(f"[balls]\n8 = {list(place)}").walk_to_the_table()
    player.grab(8)
    player.wait(seconds)
    assert player.ball(8).plan == pytest.approx(place)
    player.let_go()
    player.wait_for_rest()
    assert player.ball(8).plan == pytest.approx(place)


def test_a_click_on_a_racked_ball_leaves_the_rack_alone(player):
    before = {ball: pose.position for ball, pose in player.game.player.balls.items()}
    player.grab(8)
    player.wait(0.3)
    player.let_go()
    player.wait_for_rest()
    assert all(math.dist(player.ball(ball), before[ball]) < 1e-5 for ball in POOL_BALLS)


def test_a_ball_on_the_floor_glows_only_where_it_can_be_seen():
    for y, glowing in ((0.9, set()), (-1.5, {Ball(3)})):
        scene = f"[[moves]]\ndrop = {{ ball = 3, at = [0.8, {y}, -0.72] }}\nafter = 2"
        player = Player(scene).walk_to_the_table()
        player.wait_until(lambda player=player: player.happened("off-table"))
        player.look_at(player.ball(3))
        assert player.game.player.glowing == glowing


def test_a_scene_that_the_player_spoils_stops_and_says_why():
    scene = LAST_BALLS + "[[moves]]\nwait = 5\n[[moves]]\npick = 1"
    player = Player(scene).walk_to_the_table()
    player.sink(1)
    player.wait(4)
    assert "move 2: pick: the 1 is sunk" in player.game.notice


def test_the_player_can_take_a_ball_that_a_scene_left_in_hand():
    player = Player(LAST_BALLS + "[[moves]]\npick = 1").walk_to_the_table()
    player.sink(1)
    assert player.score == (0, 1)


@pytest.mark.parametrize("seed", range(6))
def test_no_ball_is_ever_lost_however_wildly_the_player_plays(seed):
    rng = random.Random(seed)
    player = Player(f"seed = {seed}").walk_to_the_table()
    for _ in range(120):
        player.frame_time = rng.choice([0.001, 0.007, 0.016, 0.05, 0.7])
        player.look_at(rng.choice(list(player.game.player.balls.values())).position)
        player.trigger = 1.0
        for _ in range(rng.randint(1, 4)):
            player.frame(walk=(0.0, rng.uniform(-0.2, 0.2)))
            near = Vec3(rng.gauss(0, 1), rng.gauss(0, 0.5)) + UP * rng.choice([0, 0, 0, 3])
            player.turn_to(rng.choice([near, near, Vec3(*HOLES[rng.choice(list(Pocket))])]))
        player.let_go()
        assert set(player.game.player.balls) - {CUE} == player.game.match.state.in_play

    player.frame_time = 0.1
    player.wait(11)
    player.wait_for_rest()
    world = player.game.match.world
    assert player.happened("pocket")
    assert player.happened("off-table")
    assert set(world.bodies) == player.game.match.state.in_play | {CUE}
    assert not any(
        obstruction(NINE_FOOT, CUE, at, world.places(besides=b)) for b, at in world.places().items()
    )
