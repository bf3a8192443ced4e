"""Whatever the table, the computer makes a move that the referee accepts, and it ends well."""

import math
import random
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from benchmarks.soak import faults_of
from billiards_vr.api.self_play import play_a_shot, play_to_rest
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.lines import bearing
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.parameters import Parameters
from billiards_vr.model.placing import obstruction
from billiards_vr.model.players import Level
from billiards_vr.model.turns import Turn
from billiards_vr.opponent import aiming
from billiards_vr.opponent.playbooks import playbook_of
from billiards_vr.opponent.pot_lines import ahead
from billiards_vr.physics.cue import is_miscue
from billiards_vr.physics.prediction import Predictor
from billiards_vr.rules.games import GAMES
from billiards_vr.rules.still_table import StillTable
from billiards_vr.storage.scenes.reading import load_scene, parse_scene
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.storage.scenes.writing import scene_text
from tests.support.nine_foot import CUE, LAYOUT

REFEREED = [rules for rules in GAMES.values() if rules.has_referee]
FOUND = sorted(Path(__file__).with_name("found").glob("*.toml"))


def awkward_table(rules, rng):
    """Balls are frozen to each other and to rails, and hang in the jaws."""
    table, balls, usual = rules.table, {}, rules.turn_to_break(1)
    others = [ball for ball in rules.balls(table) if ball not in table.balls.cue_balls]
    chosen = rng.sample(others, min(len(others), rng.choice((1, 2, 4, 9))))
    if rules.why_unplayable(usual, chosen):
        chosen = others
    for ball in (*table.balls.cue_balls, *chosen):
        while ball not in balls:
            x, y = (rng.uniform(-reach, reach) for reach in table.open_half_size)
            way, radius = rng.uniform(0, math.tau), table.balls[ball].radius
            hole = rng.choice(list(table.holes.values()) or [table.half_size])
            places = [
                (x, y),
                (x, math.copysign(table.open_half_size[1], y)),
                ahead(hole, way, table.hole_radius + 0.018),
            ]
            places += [ahead(at, way, radius + table.balls[b].radius) for b, at in balls.items()][
                :2
            ]
            if not obstruction(table, ball, place := rng.choice(places), balls):
                balls[ball] = place
    flags = [
        f for f in ("may_push_out", "is_on_a_colour", "has_a_free_shot") if f in rules.turn_fields
    ]
    turn = replace(
        usual,
        player=rng.choice((1, 2)),
        is_break=rng.random() < 0.1,
        ball_in_hand=rng.choice((None, None, *rules.areas(usual))),
        **{flag: True for flag in rng.sample(flags, min(1, len(flags))) if rng.random() < 0.4},
    )
    return Scene(rules=rules, table=table, balls=balls, turn=turn)


def assert_sound(match):
    assert [fault for fault in faults_of(match) if "no ball to hit" not in fault] == []
    if table := match.unfinished():
        assert parse_scene(scene_text(table), "saved").balls == table.balls


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("rules", REFEREED, ids=str)
def test_it_plays_any_awkward_table_within_its_budget(planner, match, rules, seed):
    level = (Level.BEGINNER, Level.CASUAL)[seed % 2]
    match.load(awkward_table(rules, random.Random(f"{rules} {seed}")))
    plan = play_a_shot(match, planner, (level, level)).plan
    assert 0 < plan.simulations <= playbook_of(rules).ability(level).budget
    assert not is_miscue(plan.strike, rules.table.balls[rules.table.balls.cue_balls[0]].mass)
    assert_sound(match)


def test_its_move_does_not_depend_on_earlier_searches(planner):
    tables = [awkward_table(rules, random.Random(100)) for rules in REFEREED]
    forward = [planner.decide(table, Level.CASUAL) for table in tables]
    assert [planner.decide(table, Level.CASUAL) for table in reversed(tables)] == forward[::-1]


@pytest.mark.parametrize("path", FOUND, ids=lambda path: path.stem)
def test_a_fault_that_self_play_found_is_mended(match, path):
    match.load(scene := load_scene(path))
    for timed in scene.moves:
        play_to_rest(match, timed.move)
        assert_sound(match)


def test_the_aim_allows_for_squirt_swerve_and_throw():
    predictor = Predictor(LAYOUT)

    @settings(max_examples=60)
    @example(18.0, 1.0, -0.25, 0.178)  # the cue clears the rail by less once it is aimed off
    @example(50.51, 1.173, 0.327, -0.083)
    @given(st.floats(-55, 55), st.floats(0.9, 3), st.floats(-0.35, 0.35), st.floats(-0.3, 0.3))
    def check(cut, speed, side, top):
        balls, wanted = {CUE: (-0.7, 0.0), Ball(1): (0.0, 0.0)}, math.radians(cut)
        position = StillTable(GAMES["practice"], NINE_FOOT, Turn(), balls)
        strike = aiming.aim_to_send(
            StrikeMove(0, speed, side, top), Ball(1), wanted, position, Parameters()
        )
        prediction = predictor.begin(balls, CUE, strike, traced=True)
        prediction.finish()
        far = next(at for at in prediction.paths[Ball(1)] if math.hypot(*at.plan) > 0.15)
        assert math.degrees(bearing((0, 0), far.plan)) == pytest.approx(cut, abs=0.15)

    check()
    predictor.close()
