"""A match in two parts, as it is handed to a mirror of it on another machine."""

from collections.abc import Mapping
from dataclasses import dataclass

from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import LaunchMove, StrikeMove
from billiards_vr.model.players import Names
from billiards_vr.model.rulings import Ruling
from billiards_vr.model.space import Point, Pose
from billiards_vr.physics.world import BallMotion


@dataclass(frozen=True)
class RefereeCopy:
    """How the game stands, apart from where the balls are."""

    players: Names
    ruling: Ruling
    ruling_number: int
    cue_spawn: Point
    seed: int
    """Of the next rack."""
    ticks_to_the_next_rack: int | None


@dataclass(frozen=True)
class ShotCopy:
    stroke: StrikeMove | LaunchMove
    before: Mapping[Ball, Point]


@dataclass(frozen=True)
class BallsCopy:
    """Where every ball is, and how it moves."""

    loose: Mapping[Ball, BallMotion]
    held: Mapping[Ball, Pose]
    in_play: frozenset[Ball]
    shot: ShotCopy | None
    """The one that is under way."""
    is_at_rest: bool
