"""Where a ball in hand is worth putting."""

import math
import random
from collections.abc import Iterator
from itertools import islice

from billiards_vr.opponent import lanes
from billiards_vr.opponent.position import Position
from billiards_vr.space import Point
from billiards_vr.table.balls import Ball
from billiards_vr.table.dimensions import BALL_DIAMETER, HEAD_STRING
from billiards_vr.table.turns import InHand

_WIDEST_CUT = math.radians(35)
_NEAREST, _FARTHEST = 0.12, 0.45  # m behind the ghost ball
_OFF_THE_RAIL = 0.04  # m, and clear of the pockets
_OFF_A_BALL = BALL_DIAMETER + 0.01
_BREAKING_LINE, _WIDEST_BREAK = HEAD_STRING - 0.02, 0.45
_TRIES_FOR_EACH = 10


def placings(position: Position, count: int, chance: random.Random) -> list[Position]:
    """Up to so many. With no ball in hand, or no room, only the position as it stands."""
    if not position.turn.ball_in_hand:
        return [position]
    others = lanes.besides(position.balls, Ball.CUE)
    limit = HEAD_STRING if position.turn.ball_in_hand is InHand.KITCHEN else math.inf

    def is_free(place: Point) -> bool:
        is_open = all(abs(a) < b - _OFF_THE_RAIL for a, b in zip(place, lanes.REACH, strict=True))
        is_apart = all(math.dist(place, other) > _OFF_A_BALL for other in others)
        return is_open and is_apart and place[0] <= limit

    thought_of = islice(_places(position, chance), count * _TRIES_FOR_EACH)
    places = filter(is_free, ((round(x, 3), round(y, 3)) for x, y in thought_of))
    return [position.with_the_cue_ball_at(place) for place in islice(places, count)] or [position]


def _places(position: Position, chance: random.Random) -> Iterator[Point]:
    """Mostly behind a ball that has a pocket, with a little angle; now and then, anywhere."""
    while position.turn.is_break:
        yield _BREAKING_LINE, chance.uniform(-_WIDEST_BREAK, _WIDEST_BREAK)
    pots = [
        lane for ball in position.direct_targets for lane in lanes.open_lanes(ball, position.balls)
    ]
    length, width = lanes.REACH
    while True:
        for lane in chance.choices(pots, [lane.window for lane in pots], k=4) if pots else ():
            heading = lane.heading + chance.uniform(-_WIDEST_CUT, _WIDEST_CUT)
            yield lanes.ahead(lane.ghost, heading, -chance.uniform(_NEAREST, _FARTHEST))
        if position.turn.ball_in_hand is InHand.KITCHEN:
            yield chance.uniform(HEAD_STRING - 0.1, HEAD_STRING), chance.uniform(-width, width)
        else:
            yield chance.uniform(-length, length), chance.uniform(-width, width)
