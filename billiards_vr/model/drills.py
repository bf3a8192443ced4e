"""A drill, and whether a shot has made it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from billiards_vr.model.balls import Ball
from billiards_vr.model.events import Event
from billiards_vr.model.expectations import Expectation, Shortfall, WrongPocket
from billiards_vr.model.rulings import Foul
from billiards_vr.model.space import Point


@dataclass(frozen=True)
class Drill:
    """What one shot must do. The scene's first move is a stroke that does it."""

    title: str
    goal: str
    expectation: Expectation

    def shortfall(
        self,
        cue_ball: Ball,
        events: Sequence[Event],
        balls: Mapping[Ball, Point],
        foul: Foul | None,
    ) -> Shortfall | None:
        """Why a shot failed the drill, or None. It may sink extra balls, but may not foul."""
        wanted = replace(self.expectation, foul=self.expectation.foul or "none")
        found = wanted.shortfalls(cue_ball, events, balls, foul)
        return next((s for s in found if not isinstance(s, WrongPocket) or s.wanted), None)
