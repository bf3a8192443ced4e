"""The eight house rules, each played through input frames and real physics."""

import math
from itertools import pairwise

import pytest

from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import NINE_FOOT, POOL_BALLS
from billiards_vr.model.layout import FurnitureKind
from billiards_vr.model.pockets import Pocket
from billiards_vr.physics.colliders import SINK_DEPTH
from billiards_vr.physics.engine import pybullet
from tests.support import pictures
from tests.support.nine_foot import BALL_DIAMETER, BALL_RADIUS, CUE, HOLES
from tests.support.player import Player

SOLIDS, STRIPES = range(1, 8), range(9, 16)


@pytest.fixture
def player():
    return Player().walk_to_the_table()


def test_a_new_game_has_seven_solids_and_seven_stripes():
    player = Player()
    player.frame()
    assert (player.score, player.board.result) == ((7, 7), None)
    assert set(player.game.player.balls) == set(POOL_BALLS)


def test_the_scoreboard_hangs_next_to_the_fireplace():
    layout = Player().game.match.layout
    board, fireplace = layout.the(FurnitureKind.SCOREBOARD), layout.the(FurnitureKind.FIREPLACE)
    assert board.facing == fireplace.facing
    assert min(math.dist(a, b) for a in board.footprint for b in fireplace.footprint) < 0.5


@pytest.mark.usefixtures("opengl")
def test_the_scoreboard_can_be_read_from_the_start_with_the_fire_in_view():
    player = Player()
    player.frame()
    picture = pictures.render(player.game)
    assert pictures.read_score(picture) == (7, 7)
    assert pictures.read_lines(picture)[0] == "House rules"
    flames, _ = pictures.where(picture, (245, 130, 60), tolerance=25)
    board_left = pictures.board_corners(picture)[0][0]
    assert ((board_left - 300 < flames) & (flames < board_left)).sum() > 200


def test_a_ball_is_out_of_reach_until_the_player_walks_to_the_table():
    player = Player()
    player.look_at(player.ball("cue"))
    assert player.game.player.glowing == set()
    player.walk_to_the_table().look_at(player.ball("cue"))
    assert player.game.player.glowing == {CUE}
    player.look_at((0.0, 0.3, 0.0))
    assert player.game.player.glowing == set()


@pytest.mark.usefixtures("opengl")
@pytest.mark.parametrize("ball", ["cue", 1, 8, 9])
def test_the_ball_that_the_hand_is_on_glows_yellow(ball):
    player = Player(f"[balls]\n{ball} = [0.2, 0]").walk_to_the_table()
    player.look_at((0.3, 0.0, 0.0))
    assert len(pictures.glow(pictures.render(player.game))[0]) == 0
    player.look_at(player.ball(ball))
    xs, ys = pictures.glow(pictures.render(player.game))
    assert len(xs) > 200
    assert (xs.mean(), ys.mean()) == pytest.approx((640, 360), abs=5)


def test_holding_the_trigger_holds_the_ball(player):
    player.grab("cue")
    player.carry_to((0.1, 0.2, NINE_FOOT.carry_height))
    player.wait(2)
    assert player.ball("cue") == pytest.approx((0.1, 0.2, NINE_FOOT.carry_height), abs=1e-4)


@pytest.mark.parametrize("pocket", Pocket)
def test_letting_go_over_any_pocket_sinks_the_ball(player, pocket):
    player.sink(3, pocket=pocket)
    assert player.happened("pocket") == [("3", pocket)]


def test_a_sunk_ball_really_falls_to_the_trigger_and_is_deleted():
    player = Player(frame_rate=100).walk_to_the_table()
    world = player.game.match.world

    def bodies():
        return pybullet.getNumBodies(world._engine.client)

    before = bodies()
    player.grab(3)
    player.carry_to((*HOLES[Pocket.FOOT_LEFT], 0.0))
    player.let_go()
    released, heights = world.time, []
    while Ball(3) in player.game.player.balls:
        assert (player.score, bodies()) == ((7, 7), before)
        heights.append(player.ball(3).z)
        player.frame()

    assert all(later <= earlier for earlier, later in pairwise(heights))
    assert heights[-1] < -BALL_RADIUS / 2
    free_fall = math.sqrt(2 * (heights[0] + SINK_DEPTH) / 9.81)
    assert player.events[-1].time - released == pytest.approx(free_fall, abs=1e-4)
    assert (player.score, bodies()) == ((6, 7), before - 1)


def test_a_stripe_lowers_the_stripe_count_and_a_solid_the_solid_count(player):
    player.sink(12)
    assert player.score == (7, 6)
    player.sink(5)
    assert player.score == (6, 6)


def test_the_eight_lowers_neither_count(player):
    player.sink(8)
    assert player.score == (7, 7)


def test_sinking_the_eight_early_ends_the_game(player):
    player.sink(*SOLIDS[:-1], *STRIPES[:-1], 8)
    assert (player.score, player.board.result) == ((1, 1), "game over")
    assert player.board.reason == "The 8 was sunk too early"


@pytest.mark.parametrize(
    ("order", "result"),
    [
        (SOLIDS, "solid win"),
        (STRIPES, "stripe win"),
        ([*SOLIDS, *STRIPES], "stripe win"),
        ([*STRIPES, *SOLIDS], "solid win"),
    ],
)
def test_the_eight_wins_for_the_group_that_was_cleared_last(player, order, result):
    player.sink(*order)
    assert player.board.result is None
    player.sink(8)
    assert player.board.result == result


@pytest.mark.parametrize("first", [[], SOLIDS], ids=["lost", "won"])
def test_the_game_counts_down_from_ten_and_resets_to_a_full_rack(player, first):
    player.sink(*first, 8)
    ended = player.events[-1].time
    shown = []
    while player.board.result:
        shown.append(math.ceil(player.board.countdown))
        player.frame()
    assert list(dict.fromkeys(shown)) == [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]
    assert player.game.player.time - ended == pytest.approx(10, abs=0.03)
    assert (player.score, player.board.countdown) == ((7, 7), None)
    assert set(player.game.player.balls) == set(POOL_BALLS)
    assert player.ball("cue").plan == pytest.approx(NINE_FOOT.head_spot)
    assert all(math.dist(player.ball(n).plan, NINE_FOOT.foot_spot) < 0.24 for n in range(1, 16))
    player.sink(8)
    assert player.board.result == "game over"


@pytest.mark.usefixtures("opengl")
@pytest.mark.parametrize(
    ("first", "score", "headline", "reason"),
    [
        ([2, 11], (6, 6), "Game over", "The 8 was sunk too early"),
        (SOLIDS, (0, 7), "Solid win", "The 8 went down after every solid"),
        (STRIPES, (7, 0), "Stripe win", "The 8 went down after every stripe"),
    ],
)
def test_the_scoreboard_shows_the_result_and_the_countdown(player, first, score, headline, reason):
    player.sink(*first, 8)
    player.look_at((1.2, 2.7, 0.74))
    picture = pictures.render(player.game)
    assert pictures.read_score(picture) == score
    assert pictures.read_lines(picture) == (headline, reason, "New rack in 10")
    player.wait(6)
    assert pictures.read_lines(pictures.render(player.game))[2] == "New rack in 4"


def test_a_sunk_cue_ball_returns_to_its_spawn_point():
    player = Player("[balls]\ncue = [0.2, 0.25]\n1 = [1, 0]\n9 = [1, 0.2]").walk_to_the_table()
    player.sink("cue")
    assert player.happened("pocket") == [("cue", "side-left")]
    assert player.ball("cue") == pytest.approx((0.2, 0.25, BALL_RADIUS))
    assert (player.score, player.board.result) == ((1, 1), None)


def test_a_sunk_cue_ball_takes_the_nearest_free_place_if_a_ball_lies_on_its_spawn_point(player):
    player.grab("cue")
    player.carry_to((0.0, 0.3, NINE_FOOT.carry_height))
    player.let_go()
    player.grab(3)
    player.carry_to((NINE_FOOT.head_spot[0] + 0.01, 0.0, NINE_FOOT.carry_height))
    player.let_go()
    player.wait_for_rest()
    squatter = player.ball(3)
    player.sink("cue")
    assert player.ball(3) == pytest.approx(squatter)
    assert player.ball("cue").plan == pytest.approx((squatter.x - BALL_DIAMETER, 0.0), abs=1e-3)
