"""Each regular's style shows in the strokes that it chooses."""

import random
from contextlib import closing
from statistics import mean

import pytest

from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.players import Level, Regular
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.opponent.evaluation import worth
from billiards_vr.opponent.levels import ABILITIES
from billiards_vr.opponent.planner import Planner, position_of
from billiards_vr.opponent.regulars import REGULARS
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.scenes.scene import Scene

GRID = [(x / 10, y / 10) for x in range(-11, 12) for y in range(-5, 6)]
BALLS = [Ball(name) for name in ("cue", 1, 2, 3, 8, 9, 10)]
ACE = REGULARS[Regular.ACE]


def eight_ball(balls):
    return Scene(rules=GAMES["eight-ball"], balls=balls)


@pytest.fixture(scope="module")
def plans(planner):
    def of(regular, tables=12):
        layouts = (random.Random(seed).sample(GRID, len(BALLS)) for seed in range(tables))
        scenes = (eight_ball(dict(zip(BALLS, layout, strict=True))) for layout in layouts)
        return [planner.decide(scene, regular).plan for scene in scenes]

    return of


def test_tractor_hits_hard_and_the_duchess_gently(plans):
    hard, gentle = (
        mean(plan.strike.speed for plan in plans(regular))
        for regular in (Regular.TRACTOR, Regular.DUCHESS)
    )
    assert hard > 1.8 * gentle


def test_dabs_puts_side_on_everything(plans):
    assert all(abs(plan.strike.side) > 0.1 for plan in plans(Regular.DABS))


def test_the_skipper_banks_where_a_level_of_that_strength_would_not(plans):
    showy, plain = (
        sum(plan.kind is ShotKind.BANK for plan in plans(player, 16))
        for player in (Regular.SKIPPER, Level.STRONG)
    )
    assert showy > plain


def test_ace_has_the_experts_stroke_and_keeps_to_its_budget(plans):
    assert ACE.error == ABILITIES[Level.EXPERT].error
    assert all(ACE.budget / 3 < plan.simulations <= ACE.budget for plan in plans(Regular.ACE, 2))


def test_ace_hardly_searches_when_an_easy_pot_wins():
    scene = Scene(rules=GAMES["nine-ball"], balls={Ball("cue"): (0, 0.2), Ball(9): (0, 0.45)})
    with closing(Planner()) as planner:
        assert planner.decide(scene, Regular.ACE).plan.simulations < ACE.budget / 10


def test_ace_sees_that_a_later_ball_is_hemmed_in():
    def value(blockers):
        balls = {Ball("cue"): (0, 0.2), Ball(2): (0, 0.45), Ball(1): (0.9, 0), Ball(8): (0.5, 0.3)}
        balls |= {Ball(9 + n): place for n, place in enumerate(blockers)}
        return worth(position_of(eight_ball(balls), NINE_FOOT), 1, ACE)

    hemmed_in = [(0.94, 0.045), (0.94, -0.045), (0.86, 0.045), (0.86, -0.045)]
    far_off = [(-1.2, 0.1), (-1.2, -0.1), (-1.2, 0.2), (-1.2, -0.2)]
    assert value(hemmed_in) < value(far_off) - 0.1


def test_ace_uses_most_of_its_budget_only_on_a_hard_table():
    open_table = {Ball("cue"): (0, 0.1), Ball(8): (0.05, 0.45), Ball(9): (0.9, 0.35)}
    on_the_rails = {Ball("cue"): (-1.1, 0), Ball(8): (1.24, 0), Ball(9): (-1.24, 0.05)}
    with closing(Planner()) as planner:
        easy, hard = (
            planner.decide(Scene(rules=GAMES["nine-ball"], balls=balls), Regular.ACE).plan
            for balls in (open_table, on_the_rails)
        )
    assert easy.simulations < 0.6 * ACE.budget < hard.simulations <= ACE.budget
