"""How a shot that was played compares with the one that the coach would have played."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from billiards_vr.model.balls import Ball
from billiards_vr.model.space import Vec3
from billiards_vr.opponent.plans import Advice

SHOWN = 3

_LEAST_COST = 0.03  # any less is within the trials' own scatter


@dataclass(frozen=True)
class ShotReview:
    cost: float
    """What the position lost in worth, beside the coach's shot."""
    chance: float
    """That the same stroke legally sinks a ball, with the error that the coach allows for."""
    has_fouled: bool
    paths: Mapping[Ball, Sequence[Vec3]]
    advice: Advice


def costliest(reviews: Iterable[tuple[int, ShotReview]]) -> tuple[int, ...]:
    """Of some numbered shots, the worst first."""
    costs = {number: review.cost for number, review in reviews if review.cost >= _LEAST_COST}
    return tuple(sorted(costs, key=costs.__getitem__, reverse=True)[:SHOWN])
