"""What a position at three-cushion is worth."""

import math
from itertools import permutations

from billiards_vr.model.space import Point
from billiards_vr.opponent.answers import answered
from billiards_vr.opponent.levels import Ability, Foresight
from billiards_vr.rules.still_table import StillTable

_A_POINT = 0.2
_WHEN_FROZEN = 0.3  # the share of its ease that a position keeps
_USUAL = 0.5  # the ease of a position that has not been looked at
_HAVING_THE_TABLE, _FOR_EASE = 0.2, 0.6  # points


def ease(position: StillTable) -> float:
    """From 0 to 1: a first ball within reach, and a big second ball, with room to cue."""
    cue, (length, width) = position.cue_place, position.table.open_half_size
    balls = [place for ball, place in position.balls.items() if ball is not position.cue_ball]

    def size(place: Point) -> float:
        """A ball by a corner can be hit off either cushion too."""
        return math.exp(-math.hypot(length - abs(place[0]), width - abs(place[1])) / 0.35)

    def reach(place: Point) -> float:
        distance = math.dist(cue, place)
        return min(1.0, distance / 0.15) / (1 + (distance / 1.2) ** 2)

    best = max(reach(first) * (0.7 + 0.3 * size(second)) for first, second in permutations(balls))
    room = min(1.0, min(length - abs(cue[0]), width - abs(cue[1])) / 0.08)
    return best * (0.8 + 0.2 * room) * (_WHEN_FROZEN if position.frozen_to_the_cue_ball else 1.0)


def visit(position: StillTable, side: int, ability: Ability) -> float:
    """What having the next shot is worth to a side, in points. Below 0, the other has it."""
    turn = position.turn
    is_blind = ability.foresight is Foresight.THE_POT and not position.frozen_to_the_cue_ball
    seen = (
        0.0 if turn.is_break or turn.is_won or turn.choices or is_blind else ease(position) - _USUAL
    )
    if turn.player == side:
        return _HAVING_THE_TABLE + _FOR_EASE * (_USUAL + seen)
    return -_HAVING_THE_TABLE - _FOR_EASE * (_USUAL + seen * ability.caution)


def worth(position: StillTable, side: int, ability: Ability) -> float:
    """0.5 is level, and a point adds a fifth."""
    points = position.turn.points
    lead = points[side - 1] - points[position.turn.side_after(side) - 1]
    return 0.5 + _A_POINT * (lead + visit(answered(position, ability, worth), side, ability))
