"""Where a ball in hand is worth putting."""

import math
import random
from collections.abc import Iterator
from itertools import islice

from billiards_vr.model.balls import Ball
from billiards_vr.model.dimensions import BALL_DIAMETER, HEAD_STRING
from billiards_vr.model.space import Point
from billiards_vr.model.turns import InHand
from billiards_vr.opponent import pot_lines
from billiards_vr.opponent.position import Position

_WIDEST_CUT = math.radians(35)
_NEAREST, _FARTHEST = 0.12, 0.45  # m behind the ghost ball
_OFF_THE_RAIL = 0.04  # m, and clear of the pockets
_OFF_A_BALL = BALL_DIAMETER + 0.01
_BREAKING_LINE, _WIDEST_BREAK = HEAD_STRING - 0.02, 0.45
_TRIES_FOR_EACH = 10


def placings(position: Position, count: int, rng: random.Random) -> list[Position]:
    """Up to so many. With no ball in hand, or no room, only the position as it stands."""
    if not position.turn.ball_in_hand:
        return [position]
    others = pot_lines.besides(position.balls, Ball.CUE)
    limit = HEAD_STRING if position.turn.ball_in_hand is InHand.KITCHEN else math.inf

    def is_free(place: Point) -> bool:
        is_open = all(
            abs(a) < b - _OFF_THE_RAIL for a, b in zip(place, pot_lines.REACH, strict=True)
        )
        is_apart = all(math.dist(place, other) > _OFF_A_BALL for other in others)
        return is_open and is_apart and place[0] <= limit

    thought_of = islice(_places(position, rng), count * _TRIES_FOR_EACH)
    places = filter(is_free, ((round(x, 3), round(y, 3)) for x, y in thought_of))
    return [position.with_the_cue_ball_at(place) for place in islice(places, count)] or [position]


def _places(position: Position, rng: random.Random) -> Iterator[Point]:
    """Mostly behind a ball that has a pocket, with a little angle; now and then, anywhere."""
    while position.turn.is_break:
        yield _BREAKING_LINE, rng.uniform(-_WIDEST_BREAK, _WIDEST_BREAK)
    pots = [
        line
        for ball in position.direct_targets
        for line in pot_lines.open_lines(ball, position.balls)
    ]
    length, width = pot_lines.REACH
    while True:
        for line in rng.choices(pots, [line.window for line in pots], k=4) if pots else ():
            heading = line.heading + rng.uniform(-_WIDEST_CUT, _WIDEST_CUT)
            yield pot_lines.ahead(line.ghost, heading, -rng.uniform(_NEAREST, _FARTHEST))
        if position.turn.ball_in_hand is InHand.KITCHEN:
            yield rng.uniform(HEAD_STRING - 0.1, HEAD_STRING), rng.uniform(-width, width)
        else:
            yield rng.uniform(-length, length), rng.uniform(-width, width)
