"""Where a cue ball that is in hand comes to lie: round other balls, and inside its area."""

import math
from functools import lru_cache

from billiards_vr.match.state import MatchState
from billiards_vr.model.in_hand import nearest_within
from billiards_vr.model.moves import PlaceMove
from billiards_vr.model.placing import nearest_free_place, onto_the_cloth
from billiards_vr.model.space import Point

_STILL_OVER_THE_TABLE = 0.25  # m from the cloth


def within_bounds(match: MatchState, wanted: Point) -> Point:
    return nearest_within(match.table, match.turn.ball_in_hand, onto_the_cloth(match.table, wanted))


def slid_to(match: MatchState, wanted: Point) -> Point:
    """The nearest place on the cloth at which the rules and the other balls let it lie."""
    ball, place = match.cue_ball, within_bounds(match, wanted)
    others = {other: there for other, there in match.places.items() if other is not ball}
    return nearest_free_place(match.table, ball, place, others, match.turn.ball_in_hand)


@lru_cache(maxsize=4)  # the ball, its ring and the guide all ask in each frame
def landing_place(match: MatchState, held_over: Point) -> Point:
    """Where a carried ball would be put down.

    Well off the table it is just `held_over`, which is refused, so that letting go puts it back.
    """
    if not (match.rules.has_referee and match.refusal(PlaceMove(held_over))):
        return held_over
    is_near = math.dist(held_over, onto_the_cloth(match.table, held_over)) < _STILL_OVER_THE_TABLE
    return slid_to(match, held_over) if is_near else held_over
