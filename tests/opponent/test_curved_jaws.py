"""The lines that the computer takes into curved jaws are those that the physics accepts."""

import math
from contextlib import closing

import pytest

from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import ENGLISH, SNOOKER
from billiards_vr.model.events import EventKind
from billiards_vr.model.lines import bearing
from billiards_vr.model.moves import LaunchMove, StrikeMove
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Vec3
from billiards_vr.model.turns import Turn
from billiards_vr.opponent import aiming
from billiards_vr.opponent.pot_lines import ahead, line_to
from billiards_vr.physics.prediction import Predictor
from billiards_vr.rules.games import GAMES
from billiards_vr.rules.still_table import StillTable
from billiards_vr.storage.layout import bar_layout

CUE, RED = Ball("cue"), Ball("red-1")
SPEED = 1.4


@pytest.fixture(scope="module", params=[SNOOKER, ENGLISH], ids=lambda table: table.name)
def predictor(request):
    with closing(Predictor(bar_layout(request.param))) as predictor:
        yield predictor


def drops(predictor, start, heading, pocket):
    x, y, radius = (
        SPEED * math.cos(heading),
        SPEED * math.sin(heading),
        predictor.table.balls.radius,
    )
    rolling = LaunchMove(Vec3(x, y, 0.0), Vec3(-y / radius, x / radius, 0.0))
    prediction = predictor.begin({RED: start}, RED, rolling)
    prediction.finish()
    return any(e.kind is EventKind.POCKET and e.other == pocket for e in prediction.events)


@pytest.mark.parametrize(
    ("pocket", "heading"),
    [(Pocket.FOOT_LEFT, degrees) for degrees in (45, 30, 18, 75)]
    + [(Pocket.SIDE_LEFT, degrees) for degrees in (90, 65, 50, 125)],
)
def test_a_ball_drops_inside_its_window_and_not_well_outside(predictor, pocket, heading):
    table = predictor.table
    start = ahead(table.holes[pocket], math.radians(heading), -0.5)
    line = line_to(table, pocket, start)
    for share, is_in in ((0.0, True), (0.6, True), (-0.6, True), (1.6, False), (-1.6, False)):
        assert drops(predictor, start, line.heading + share * line.window, pocket) is is_in


@pytest.mark.parametrize("cut", [0, 25, -40, 60])
def test_the_aim_allows_for_the_size_of_the_cue_ball(predictor, cut):
    table, balls = predictor.table, {CUE: (-0.5, 0.0), RED: (0.0, 0.0)}
    position = StillTable(GAMES["practice"], table, Turn(), balls)
    stroke = StrikeMove(0.0, 1.8, 0.15, -0.2)
    strike = aiming.aim_to_send(stroke, RED, math.radians(cut), position, table.parameters)
    prediction = predictor.begin(balls, CUE, strike, traced=True)
    prediction.finish()
    far = next(at for at in prediction.paths[RED] if math.hypot(*at.plan) > 0.15)
    assert math.degrees(bearing((0, 0), far.plan)) == pytest.approx(cut, abs=0.2)
