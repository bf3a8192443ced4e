"""The shots that the computer finds, each played on the live table as it is meant."""

import math
import random
from contextlib import closing
from dataclasses import replace
from statistics import fmean, stdev

import pytest

from billiards_vr.api.score import verdict_of
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.moves import Choice, ChooseMove, Declaration, Pot
from billiards_vr.model.players import Level
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.opponent.levels import ABILITIES
from billiards_vr.opponent.planner import position_of
from billiards_vr.opponent.routes import Rail, Route, straight_pots
from billiards_vr.opponent.shot_generator import ShotGenerator
from billiards_vr.opponent.trials import Trials
from billiards_vr.physics.prediction import Predictor
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.storage.settings.values import ExactFigures
from billiards_vr.ui.shots import advice_headline
from tests.opponent.positions import play_as_meant
from tests.support.nine_foot import BALL_RADIUS, CUE, LAYOUT


def table(balls, rules="eight-ball", state=""):
    """Player 1 is on solids."""
    group = 'group = "solids"' if rules == "eight-ball" else ""
    lines = "\n".join(f"{ball} = {list(place)}" for ball, place in balls.items())
    return parse_scene(f'rules = "{rules}"\n{group}\n[balls]\n{lines}\n[state]\n{state}', "test")


@pytest.fixture
def play(planner, match):
    def play(scene, level=Level.STRONG):
        plan, events, _ = play_as_meant(planner, match, scene, level)
        met = [(event.kind, event.ball, event.other) for event in events]
        assert verdict_of(match.state).foul is None, verdict_of(match.state).message
        return plan, met

    return play


def best_chance(match):
    pots = straight_pots(match.state.position, ABILITIES[Level.EXPERT].error.spread(BALL_RADIUS))
    return max((route.chance for route in pots), default=0.0)


@pytest.mark.parametrize("level", Level)
def test_every_level_calls_a_plain_pot_and_means_it_to_drop(play, match, level):
    plan, _ = play(table({"cue": (0.1, 0.1), 3: (0.02, 0.45), 8: (0.9, -0.3)}), level)
    assert plan.strike.call == Pot(Ball(3), Pocket.SIDE_LEFT)
    assert verdict_of(match.state).message == "The 3 went down. Player 1 is on the 8"
    assert plan.simulations <= ABILITIES[level].budget


def test_it_draws_back_for_the_next_ball_and_does_not_follow_into_the_pocket(play, match):
    plan, _ = play(table({"cue": (0, 0.15), 1: (0, 0.45), 9: (0, -0.45)}, "nine-ball"))
    assert (plan.strike.call, plan.strike.top < 0, verdict_of(match.state).next) == (None, True, 1)
    assert best_chance(match) > 0.9


def test_it_banks_a_ball_that_has_no_straight_way(play, match):
    scene = table({"cue": (0.14, 0.2), 8: (0.2, 0.45), 9: (0.75, 0.53), 10: (0.08, 0.56)})
    plan, met = play(scene, Level.EXPERT)
    assert (plan.kind, verdict_of(match.state).winner) == (ShotKind.BANK, 1)
    assert ("cushion", "8", "left-foot") in met


def test_it_calls_its_pots_and_runs_out_at_ten_ball(play, match):
    plan, _ = play(table({"cue": (0, 0.15), 9: (0, 0.45), 10: (0, -0.45)}, "ten-ball"))
    assert (plan.strike.call, match.state.turn.player) == (Pot(Ball(9), Pocket.SIDE_LEFT), 1)
    plan, _ = play(match.snapshot())
    assert (plan.strike.call.ball, verdict_of(match.state).winner) == (Ball(10), 1)


def test_it_wins_nine_ball_with_a_combination(play, match):
    balls = {"cue": (0.6, 0.1), 1: (0.9, 0.3), 5: (-1.0, 0.0), 9: (1.2, 0.56)}
    plan, met = play(table(balls, "nine-ball"))
    assert (plan.kind, met[1], verdict_of(match.state).winner) == (
        ShotKind.COMBINATION,
        ("ball", "1", "9"),
        1,
    )


@pytest.mark.parametrize("level", [Level.BEGINNER, Level.STRONG])
def test_it_kicks_out_of_a_snooker(play, level):
    wall = {9 + index: (-0.4, 0.06 * (index - 1)) for index in range(3)}
    plan, met = play(table({"cue": (-0.6, 0), 3: (0.0, 0.1), 8: (1, 0)} | wall), level)
    assert (plan.kind, met[0][:2]) == (ShotKind.KICK, ("cushion", "cue"))


def test_with_no_fair_pot_it_calls_a_safety_and_leaves_little(play, match):
    balls = {"cue": (-0.9, 0.0), 3: (1.24, 0.0), 8: (1.0, 0.3), 11: (-1.24, -0.1)}
    plan, _ = play(table(balls))
    assert (plan.strike.call, verdict_of(match.state).next) == (Declaration.SAFETY, 2)
    assert best_chance(match) < 0.4


def test_it_does_not_take_a_pot_that_sinks_the_eight_too(play, match):
    play(table({"cue": (0, 0.1), 3: (0, 0.45), 8: (0, 0.63)}), Level.CASUAL)
    assert verdict_of(match.state).winner is None


def test_ball_in_hand_is_put_behind_an_easy_pot(play, match):
    scene = table({"cue": (-1, 0), 3: (0.9, 0.3), 8: (0.9, -0.3)}, state='ball_in_hand="anywhere"')
    plan, _ = play(scene)
    assert (math.dist(plan.place, (0.9, 0.3)) < 0.55, verdict_of(match.state).next) == (True, 1)


def test_from_the_kitchen_it_goes_out_and_back_to_a_ball_that_lies_there(play):
    scene = table({"cue": (-0.7, 0), 3: (-0.9, 0.3), 8: (0.9, 0)}, state='ball_in_hand="kitchen"')
    plan, met = play(scene)
    assert (plan.kind, met[0][0]) == (ShotKind.KICK, "cushion")
    assert plan.place[0] <= NINE_FOOT.head_string


@pytest.mark.parametrize("rules", ["eight-ball", "nine-ball", "ten-ball"])
def test_it_breaks_hard_from_the_kitchen(play, rules):
    plan, _ = play(parse_scene(f'rules = "{rules}"', "test"))
    assert (plan.kind, plan.place[0] < NINE_FOOT.head_string, plan.strike.speed) == (
        ShotKind.BREAK,
        True,
        7.5,
    )


def test_snookered_after_the_break_it_pushes_out(play, match):
    cage = {
        2 + n: (-1.2 + 0.065 * math.cos(a), 0.065 * math.sin(a))
        for n, a in enumerate((-1.2, 0, 1.2))
    }
    balls = {"cue": (-1.2, 0), 1: (1.0, 0.1), 9: (0.6, -0.3)} | cage
    plan, _ = play(table(balls, "nine-ball", "may_push_out = true"))
    assert (plan.kind, verdict_of(match.state).choices) == (ShotKind.PUSH_OUT, ("play-on", "pass"))


@pytest.mark.parametrize(("blocker", "choice"), [((0.9, 0), "play-on"), ((0, 0.17), "pass")])
def test_after_a_push_out_it_takes_a_pot_and_hands_back_a_snooker(planner, blocker, choice):
    balls = {"cue": (0, 0.1), 1: (0, 0.45), 9: blocker}
    scene = table(balls, "nine-ball", 'choices = ["play-on", "pass"]')
    assert planner.decide(scene, Level.CASUAL) == ChooseMove(Choice(choice))


def test_it_has_a_ball_spotted_rather_than_kick_from_the_kitchen(planner):
    state = 'ball_in_hand = "kitchen"\nchoices = ["play-on", "spot-ball"]'
    scene = table({"cue": (-0.7, 0), 3: (-0.9, 0.3), 8: (0.9, 0.3)}, state=state)
    assert planner.decide(scene, Level.BEGINNER) == ChooseMove(Choice.SPOT_BALL)


def test_the_experts_stroke_has_the_stated_normal_error(planner, monkeypatch):
    hasty = replace(ABILITIES[Level.EXPERT], budget=3)
    monkeypatch.setattr("billiards_vr.opponent.playbook.ability_of", {Level.EXPERT: hasty}.get)
    scene = table({"cue": (0, 0.1), 3: (0, 0.45), 8: (0.9, -0.3)})
    attempts = [planner.decide(replace(scene, seed=seed), Level.EXPERT) for seed in range(250)]
    assert max(a.plan.simulations for a in attempts) <= hasty.budget
    tip = 0.0005 / BALL_RADIUS
    for name, deviation in {"aim": 0.125, "speed": 0.075, "side": tip, "top": tip}.items():
        errors = [getattr(a.strike, name) - getattr(a.plan.strike, name) for a in attempts]
        assert stdev(errors) == pytest.approx(deviation, rel=0.15), name
        assert abs(fmean(errors)) < deviation / 5, name


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("gap", [0.0005, 0.003, 0.012])
def test_no_level_means_a_double_hit_on_a_close_ball(play, level, gap):
    cue = (0, 0.45 - 2 * BALL_RADIUS - gap)
    _, met = play(table({"cue": cue, 3: (0, 0.45), 8: (0.9, -0.3), 11: (-0.9, 0.2)}), level)
    assert "tip" not in [kind for kind, _, _ in met]


def test_the_coach_raises_the_cue_to_pot_a_close_ball(planner):
    cue = (0, 0.45 - 2 * BALL_RADIUS - 0.003)
    advice = planner.advise(table({"cue": cue, 8: (0, 0.45), 11: (-0.9, 0.2)}))
    assert advice.plan.pot == Pot(Ball(8), Pocket.SIDE_LEFT)
    assert "the cue raised to 45" in advice_headline(advice, None, ExactFigures.OFF).text


@pytest.mark.parametrize("off_the_rail", [0.001, 0.004, 0.01])
def test_a_pot_along_the_rail_that_brushes_it_is_no_bank(off_the_rail):
    y = NINE_FOOT.open_half_size[1] - off_the_rail
    scene = table({"cue": (0.1, y - 0.1), 3: (0.5, y), 8: (-0.9, -0.3)})
    position = position_of(scene, NINE_FOOT)
    with closing(Predictor(LAYOUT)) as predictor:
        generator = ShotGenerator(ABILITIES[Level.EXPERT], Trials(predictor), random.Random(1))
        along = Route(
            position,
            (CUE, Ball(3)),
            (Rail(1, y + off_the_rail),),
            (1.27, y - 0.002),
            Pocket.FOOT_LEFT,
            1.0,
        )
        tried = [generator.along(along) for _ in range(10)]
    assert {idea.kind for idea, trial in tried if idea.comes_off(trial)} == {ShotKind.POT}
