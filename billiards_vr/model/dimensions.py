"""A regulation 9 ft table, in metres. Ranges in comments are the WPA equipment specification's."""

import math

LENGTH = 2.540  # nose to nose
WIDTH = 1.270
HALF_LENGTH = LENGTH / 2
HALF_WIDTH = WIDTH / 2

BED_HEIGHT = 0.76  # 0.743 to 0.787
FLOOR = -BED_HEIGHT  # z of the floor, since the cloth is at z = 0

BALL_DIAMETER = 0.05715
BALL_RADIUS = BALL_DIAMETER / 2
BALL_MASS = 0.170  # kg

NOSE_HEIGHT = 0.635 * BALL_DIAMETER
CUSHION_WIDTH = 0.050  # 0.048 to 0.051
RAIL_WIDTH = 0.165  # with the cushion; 0.102 to 0.190
RAIL_HEIGHT = 0.042
SIGHT_SETBACK = 0.0937  # behind the nose

OUTER_HALF_LENGTH = HALF_LENGTH + RAIL_WIDTH
OUTER_HALF_WIDTH = HALF_WIDTH + RAIL_WIDTH

CORNER_MOUTH = 0.1155  # 0.114 to 0.117
CORNER_JAW_ANGLE = math.radians(142)
CORNER_SHELF = 0.041  # 0.025 to 0.057
SIDE_MOUTH = 0.1285  # 0.127 to 0.130
SIDE_JAW_ANGLE = math.radians(104)
SIDE_SHELF = 0.005  # 0 to 0.0095
HOLE_RADIUS = 0.062
POCKET_DEPTH = 0.15

HEAD_STRING = -LENGTH / 4  # its x; the kitchen lies behind it
HEAD_SPOT = (HEAD_STRING, 0.0)
FOOT_SPOT = (LENGTH / 4, 0.0)

NOSE_REACH = math.sqrt(BALL_RADIUS**2 - (NOSE_HEIGHT - BALL_RADIUS) ** 2)
"""How far, in plan, a ball's centre is from a nose that it touches: the nose is above it."""

OVERLAP_TOLERANCE = 1e-4
"""Balls that overlap each other or a cushion by no more than this count as touching."""
