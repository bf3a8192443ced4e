"""The computer, the coach and the review on the carom table."""

import math
import random
from contextlib import closing
from dataclasses import replace
from itertools import islice, pairwise

import pytest

from billiards_vr import Position, computer
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import CAROM
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.moves import Choice, ChooseMove
from billiards_vr.model.players import COMPUTERS, Level, Regular
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.model.space import Vec3
from billiards_vr.opponent.levels import slips
from billiards_vr.opponent.planner import position_of
from billiards_vr.opponent.playbooks import playbook_of
from billiards_vr.opponent.three_cushion.unfolding import UnfoldedPath
from billiards_vr.opponent.trials import Trials
from billiards_vr.physics.prediction import Predictor
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.layout import bar_layout
from billiards_vr.storage.scenes.scene import Scene
from tests.opponent.positions import play_as_meant, scene_of

RULES, WHITE = GAMES["three-cushion"], Ball("white")
BOOK = playbook_of(RULES)
NATURAL = {"white": (-0.3, -0.2), "red": (0.3, 0.35), "yellow": (-1.25, -0.55)}
FROZEN = {"white": (0.2, 0.1), "red": (0.2615, 0.1), "yellow": (-1.0, 0.4)}


def carom(balls, state=""):
    return scene_of("three-cushion", balls, state)


def test_a_miss_is_measured_to_the_marks_image_whichever_cushion_comes_first():
    length, width = CAROM.open_half_size

    def path(*turns, end):
        cushions = [Event(0.0, EventKind.CUSHION, WHITE, at=Vec3(*at, 0.0)) for at in turns]
        return UnfoldedPath(CAROM, (turns[0][0] - 0.5, turns[0][1] - 0.5), cushions, end)

    long_first = path((length - 0.1, width), (length, width - 0.1), end=(length - 1, width - 1.1))
    short_first = path((length, width - 0.1), (length - 0.1, width), end=(length - 1.1, width - 1))
    assert long_first.copies == [(0, 0), (0, 1), (1, 1)]
    assert short_first.copies == [(0, 0), (1, 0), (1, 1)]
    on_the_diagonal = length - 0.5, width - 0.5
    assert long_first.miss(on_the_diagonal, (1, 1)) == pytest.approx(-0.1 / math.sqrt(2))
    assert short_first.miss(on_the_diagonal, (1, 1)) == pytest.approx(0.1 / math.sqrt(2))
    assert short_first.miss((length - 1.3, width - 1.3), (1, 1)) is None


@pytest.mark.parametrize("player", [Level.STRONG, Level.EXPERT])
def test_it_finds_a_natural_within_its_budget(planner, match, player):
    plan, _, ruling = play_as_meant(planner, match, carom(NATURAL), player)
    assert ruling.turn.points == (1, 0)
    assert plan.simulations <= BOOK.ability(player).budget


@pytest.mark.parametrize("player", [Level.BEGINNER, Regular.DABS, Regular.TRACTOR, Regular.DUCHESS])
def test_one_who_thinks_little_mostly_finds_it_too(planner, match, player):
    scenes = (replace(carom(NATURAL), seed=seed) for seed in range(5))
    played = [play_as_meant(planner, match, scene, player) for scene in scenes]
    assert sum(ruling.turn.points[0] for _, _, ruling in played) >= 3
    assert max(plan.simulations for plan, _, _ in played) <= BOOK.ability(player).budget


def test_every_player_uses_side_and_errs_and_the_levels_are_in_order():
    for ability in map(BOOK.ability, COMPUTERS.values()):
        assert min(ability.side, ability.error.aim, ability.error.speed, ability.error.tip) > 0
    for lower, upper in pairwise(map(BOOK.ability, Level)):
        assert lower.error.aim > 1.3 * upper.error.aim
        assert lower.budget < upper.budget


@pytest.mark.parametrize("breaker", [1, 2])
def test_the_break_goes_off_the_red_and_long_short_long(planner, match, breaker):
    scene = Scene(rules=RULES, table=CAROM, turn=RULES.turn_to_break(breaker))
    _, events, ruling = play_as_meant(planner, match, scene)
    met = [event.other for event in events if event.ball is CAROM.balls.cue_balls[breaker - 1]]
    assert met[:4] == ["red", "left", "foot", "right"]
    assert ruling.turn.points[breaker - 1] == 1


def test_it_goes_round_the_table_first_at_two_balls_that_lie_together(planner, match):
    scene = carom({"white": (-1.1, -0.5), "red": (-1.3, 0.6), "yellow": (-1.22, 0.62)})
    plan, events, ruling = play_as_meant(planner, match, scene, Regular.SKIPPER)
    assert (plan.kind, events[0].kind) == (ShotKind.CUSHION_FIRST, EventKind.CUSHION)
    assert ruling.turn.points == (1, 0)


def test_the_skipper_finds_a_ticky_behind_a_ball_by_a_cushion(planner, match):
    scene = carom({"white": (0.4, 0.1), "red": (0.95, 0.58), "yellow": (1.3, 0.45)})
    scenes = (replace(scene, seed=seed) for seed in range(6, 30))
    played = (play_as_meant(planner, match, each, Regular.SKIPPER) for each in scenes)
    scoring = ((plan, events) for plan, events, ruling in played if ruling.turn.points == (1, 0))
    events = next(events for plan, events in scoring if plan.kind is ShotKind.TICKY)
    assert [event.other for event in events if event.ball is WHITE][:3] == ["left", "red", "left"]


def test_it_has_frozen_balls_spotted(planner):
    scene = carom(FROZEN)
    offered = replace(scene.opening_turn(), choices=(Choice.PLAY_ON, Choice.SPOT_FROZEN))
    for level in Level:
        assert planner.decide(replace(scene, turn=offered), level) == ChooseMove(Choice.SPOT_FROZEN)


def test_left_frozen_it_plays_away_and_scores(planner, match):
    _, _, ruling = play_as_meant(planner, match, carom(FROZEN))
    assert (ruling.foul, ruling.turn.points) == (None, (1, 0))


def test_it_takes_the_point_that_reaches_the_target_though_that_gives_up_the_table(planner, match):
    _, _, ruling = play_as_meant(planner, match, carom(NATURAL, "points = [14, 3]"))
    assert (ruling.turn.points, ruling.turn.player) == ((15, 3), 2)


def test_the_coachs_chance_is_how_often_the_shot_scores_and_the_review_finds_a_wild_one(planner):
    scene = carom(NATURAL)
    advice, position = planner.advise(scene), position_of(scene, CAROM)
    with closing(Predictor(bar_layout(CAROM))) as predictor:
        errors, trials = islice(slips(random.Random(1)), 200), Trials(predictor)
        spoil, strike = BOOK.coach.error.spoil, advice.plan.strike
        tries = [trials.play(position, spoil(strike, slip, position.cue_radius)) for slip in errors]
    made = sum(trial.ruling.turn.points[0] for trial in tries) / len(tries)
    assert made > 0.4
    assert advice.chance == pytest.approx(made, abs=0.15)
    good = planner.review(scene, strike)
    wild = planner.review(scene, replace(strike, aim=strike.aim + 20, speed=0.8))
    assert (good.cost < 0.03 < wild.cost, good.chance > 0.3, wild.chance) == (True, True, 0)


def test_in_practice_the_coach_shows_a_carom_and_with_a_ball_missing_a_plain_hit(planner):
    practice = carom(NATURAL).under(GAMES["practice"])
    assert planner.advise(practice).plan.kind is ShotKind.CAROM
    two = {ball: place for ball, place in practice.balls.items() if ball != "yellow"}
    assert planner.advise(replace(practice, balls=two)).ghost


def test_the_library_computer_plays_either_cue_ball():
    position, players = Position(rules="three-cushion"), set()
    for _ in range(4):
        players.add(position.verdict.next)
        position = position.play(computer("beginner", seed=1)(position)).after
    assert players == {1, 2}
