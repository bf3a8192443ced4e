"""Short names for the table that most tests play on."""

from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.storage.layout import bar_layout

CUE = Ball("cue")
LAYOUT = bar_layout(NINE_FOOT)

BALL_RADIUS, BALL_DIAMETER = NINE_FOOT.balls.radius, NINE_FOOT.balls.diameter
BALL_MASS = NINE_FOOT.balls[CUE].mass
HALF_LENGTH, HALF_WIDTH = NINE_FOOT.half_size
NOSE_REACH = NINE_FOOT.nose_reach(BALL_RADIUS)
HOLES = NINE_FOOT.holes
