"""The computer plays snooker as the game is played. Each shot is struck as it is meant."""

import math
import random
from dataclasses import replace

import pytest

from billiards_vr.api.self_play import play_to_rest
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import SNOOKER
from billiards_vr.model.in_hand import is_within
from billiards_vr.model.moves import Choice, ChooseMove, Nomination, StrikeMove
from billiards_vr.model.players import COMPUTERS
from billiards_vr.model.rulings import Reason
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.model.turns import InHand
from billiards_vr.opponent.british.lie import lie_of
from billiards_vr.opponent.playbooks import playbook_of
from billiards_vr.rules.cue_ball_view import CueBallView
from billiards_vr.rules.games import GAMES
from billiards_vr.rules.snooker_balls import COLOURS, reds_in
from billiards_vr.storage.scenes.scene import Scene
from tests.opponent.positions import play_as_meant, scene_of

CUE, PINK, BLACK = Ball("cue"), Ball("pink"), Ball("black")
PACK = GAMES["snooker"].rack(SNOOKER, random.Random(1))
BEHIND_THE_BROWN = SNOOKER.head_string - 0.07, 0.0


def frame(balls, colours=COLOURS, **turn):
    """The colours are on their spots."""
    scene = scene_of("snooker", {**{ball: SNOOKER.spots[ball] for ball in colours}, **balls})
    return replace(scene, turn=replace(scene.opening_turn(), **{"is_break": False, **turn}))


def visit(planner, match, scene, shots, player="strong"):
    """The balls that were potted, in order."""
    potted = []
    for _ in range(shots):
        plan, _, ruling = play_as_meant(planner, match, scene, player)
        assert ruling.turn.player == 1
        potted.append(plan.pot.ball)
        scene = match.snapshot()
    return potted


def view_of(match):
    position = match.state.position
    return CueBallView(SNOOKER, position.cue_place, position.balls, position.targets)


@pytest.mark.parametrize("game", ["snooker", "six-red"])
@pytest.mark.parametrize("player", ["casual", "expert"])
def test_it_breaks_off_thin_from_the_d_and_comes_back_to_baulk(planner, match, game, player):
    scene = Scene(rules=GAMES[game], table=SNOOKER, seed=1)
    plan, _, ruling = play_as_meant(planner, match, scene, player)
    places = match.world.places()
    assert (plan.kind, ruling.foul, ruling.turn.player) == (ShotKind.SAFETY, None, 2)
    assert is_within(SNOOKER, InHand.D, plan.place)
    assert places[CUE][0] < SNOOKER.head_string + 0.2
    assert min(places[red][0] for red in reds_in(places)) > 0.5


def test_it_pots_a_red_a_high_colour_and_the_next_red(planner, match):
    reds = {"red-1": (1.42, 0.35), "red-2": (1.25, -0.3), "red-3": (1.1, 0.2)}
    first, colour, second = visit(planner, match, frame({"cue": (1.1, -0.05), **reds}), 3)
    assert first in reds
    assert colour in (PINK, BLACK)
    assert second in reds


def test_it_clears_the_colours_in_order(planner, match):
    scene = frame({"cue": (-0.8, -0.15)}, points=(40, 40))
    assert visit(planner, match, scene, 6) == list(COLOURS)
    assert match.state.turn.is_won


def test_with_no_loose_red_it_opens_the_pack_off_a_colour(planner, match):
    scene = frame({**PACK, "cue": (-0.17, -0.3)}, is_on_a_colour=True)
    plan, _, ruling = play_as_meant(planner, match, scene, "expert")
    lie = lie_of(match.state.position)
    assert (plan.pot.ball, plan.strike.call) == ("blue", Nomination(Ball("blue")))
    assert ruling.turn.points == (5, 0)
    assert sum(math.dist(lie.balls[red], PACK[red]) > 0.05 for red in reds_in(PACK)) >= 3


def test_with_no_pot_it_plays_safe_to_baulk(planner, match):
    plan, _, ruling = play_as_meant(planner, match, frame({**PACK, "cue": (-1.5, 0.6)}), "expert")
    assert (plan.kind, ruling.foul) == (ShotKind.SAFETY, None)
    assert match.world.places()[CUE][0] < SNOOKER.head_string


@pytest.mark.parametrize("player", ["beginner", "strong"])
def test_it_escapes_from_a_snooker_off_a_cushion(planner, match, player):
    match.load(scene := frame({"cue": BEHIND_THE_BROWN, "red-1": (0.5, 0.1)}))
    assert view_of(match).is_totally_snookered
    plan, _, ruling = play_as_meant(planner, match, scene, player)
    assert (plan.kind, ruling.foul) == (ShotKind.KICK, None)


def test_when_it_needs_a_snooker_it_leaves_an_easy_pot_and_lays_one(planner, match):
    balls = {"cue": (-0.8, -0.15)}
    assert play_as_meant(planner, match, frame(balls, points=(40, 67)), "expert")[0].pot
    plan, _, ruling = play_as_meant(planner, match, frame(balls, points=(40, 70)), "expert")
    assert (plan.pot, ruling.foul) == (None, None)
    assert view_of(match).is_snookered


@pytest.mark.parametrize(
    ("colours", "behind", "concedes"),
    [
        (COLOURS, 39, False),
        (COLOURS, 40, True),
        ([PINK, BLACK], 19, False),
        ([PINK, BLACK], 20, True),
    ],
)
def test_it_concedes_only_a_hopeless_frame(planner, colours, behind, concedes):
    decision = planner.decide(frame({"cue": (0.3, 0.3)}, colours, points=(0, behind)), "casual")
    assert (decision == ChooseMove(Choice.CONCEDE_FRAME)) is concedes


def test_it_places_the_cue_ball_in_the_d_for_a_pot(planner, match):
    scene = frame({"cue": (-1.2, 0.0), "red-1": (-0.3, 0.6)}, ball_in_hand=InHand.D)
    plan, _, ruling = play_as_meant(planner, match, scene)
    assert is_within(SNOOKER, InHand.D, plan.place)
    assert ruling.turn.points == (1, 0)


def test_it_nominates_a_free_ball_and_pots_it_as_a_red(planner, match):
    balls = {"cue": (-0.1, -0.3), "red-1": (0.28, 0.84)}
    plan, _, ruling = play_as_meant(planner, match, frame(balls, has_a_free_shot=True))
    assert plan.strike.call == Nomination(plan.pot.ball)
    assert plan.pot.ball in COLOURS
    assert (ruling.turn.points, ruling.turn.is_on_a_colour) == ((1, 0), True)


def test_it_plays_away_from_a_touching_red(planner, match):
    balls = {"cue": (1.2, 0.3), "red-1": (1.2 + SNOOKER.balls.diameter, 0.3)}
    _, _, ruling = play_as_meant(planner, match, frame(balls))
    assert ruling.foul is None


def test_after_a_foul_it_takes_a_pot_and_hands_back_a_bad_position(planner):
    offered = {"choices": (Choice.PLAY_ON, Choice.PASS)}
    easy = frame({"cue": (1.1, 0.2), "red-1": (1.45, 0.55)}, **offered)
    hard = frame({"cue": (-1.755, 0.5), "red-1": (1.755, 0.3)}, **offered)
    assert planner.decide(easy, "strong") == ChooseMove(Choice.PLAY_ON)
    assert planner.decide(hard, "strong") == ChooseMove(Choice.PASS)


def test_after_a_miss_it_has_the_snooker_put_back(planner, match):
    match.load(frame({"cue": BEHIND_THE_BROWN, "red-1": (1.755, 0.1)}))
    play_to_rest(match, StrikeMove(75.0, 0.9))
    assert Reason.MISS in [finding.reason for finding in match.state.ruling.findings]
    assert planner.decide(match.snapshot(), "strong") == ChooseMove(Choice.REPLAY)


def test_once_it_is_warned_even_the_beginner_gives_up_a_long_pot_and_hits_the_ball(planner, match):
    balls = {"cue": (-1.2, 0.6), "red-1": (1.3, 0.3)}
    assert play_as_meant(planner, match, frame(balls), "beginner")[0].pot
    plan, _, ruling = play_as_meant(planner, match, frame(balls, misses=2), "beginner")
    assert (plan.kind, ruling.foul) == (ShotKind.SAFETY, None)


def test_the_coach_nominates_and_the_review_blames_a_missed_black(planner):
    scene = frame({"cue": (1.33, -0.2), "red-1": (1.2, 0.4)}, is_on_a_colour=True)
    advice = planner.advise(scene)
    strike = advice.plan.strike
    assert strike.call == Nomination(BLACK)
    assert advice.chance > 0.8
    assert planner.review(scene, replace(strike, aim=strike.aim + 3)).cost > 0.03
    assert planner.review(scene, strike).cost < 0.03


@pytest.mark.parametrize("game", ["snooker", "blackball"])
def test_nobody_has_a_perfect_stroke(game):
    for player in COMPUTERS.values():
        error = playbook_of(GAMES[game]).ability(player).error
        assert min(error.aim, error.speed, error.tip) > 0
