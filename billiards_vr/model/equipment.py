"""The tables that can be chosen, and their balls."""

import math
from dataclasses import replace

from billiards_vr.model.balls import Ball, BallSet, BallSpec
from billiards_vr.model.parameters import Parameters
from billiards_vr.model.pockets import Jaw, PocketSpec
from billiards_vr.model.table import Pockets, TableSpec

_WHITE, _BLACK = "#f4efe0", "#121214"
# Yellow, blue, red, purple, orange, green and maroon: the solids' colours, and the stripes'.
_COLOURS = ("#eeb010", "#1846b8", "#d2221c", "#5c2a8c", "#f06a14", "#10783c", "#7c1c22")

POOL_BALLS = BallSet(
    tuple(
        BallSpec(Ball(number or "cue"), colour, radius=0.05715 / 2, mass=0.170)
        for number, colour in enumerate((_WHITE, *_COLOURS, _BLACK, *_COLOURS))
    ),
    cue_balls=(Ball("cue"),),
)

# Ranges are those of the WPA's equipment specification.
NINE_FOOT = TableSpec(
    name="9ft",
    length=2.540,
    width=1.270,
    balls=POOL_BALLS,
    nose_height=0.635 * POOL_BALLS.diameter,
    pockets=Pockets(
        corner=PocketSpec(
            mouth=0.1155,  # 0.114 to 0.117
            shelf=0.041,  # 0.025 to 0.057
            jaw=Jaw(math.radians(142)),
        ),
        side=PocketSpec(
            mouth=0.1285,  # 0.127 to 0.130
            shelf=0.005,  # 0 to 0.0095
            jaw=Jaw(math.radians(104)),
        ),
    ),
)

EIGHT_FOOT = replace(NINE_FOOT, name="8ft", length=2.235, width=1.118)
"""The usual table in a home, 88 by 44 inches, with tournament pockets."""

SEVEN_FOOT = replace(
    NINE_FOOT,
    name="7ft",
    length=2.032,
    width=1.016,
    pockets=Pockets(
        corner=PocketSpec(mouth=0.114, shelf=0.041, jaw=Jaw(math.radians(141))),
        side=PocketSpec(mouth=0.127, shelf=0.005, jaw=Jaw(math.radians(102))),
    ),
    parameters=Parameters(rolling_friction=0.0125),  # a bar's worn cloth: 0.0125 to 0.020
)
"""A bar box, 80 by 40 inches, with the mouths and jaws of a Diamond."""

TABLES = {table.name: table for table in (SEVEN_FOOT, EIGHT_FOOT, NINE_FOOT)}
