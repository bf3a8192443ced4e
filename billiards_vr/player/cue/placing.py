"""The shot that the guide shows while the cue ball is being placed."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from billiards_vr.match.state import MatchState
from billiards_vr.model import lines
from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import PlaceMove, StrikeMove
from billiards_vr.model.space import Point
from billiards_vr.opponent import pot_lines
from billiards_vr.player.ball_in_hand import landing_place
from billiards_vr.player.cue.desk import DeskAim
from billiards_vr.player.hand import Hand
from billiards_vr.rules.still_table import StillTable

_SPREAD = math.radians(0.2)  # of an ordinary player's aim
_UNMOVED = 0.001  # m


class Preview(NamedTuple):
    place: Point
    balls: Mapping[Ball, Point]
    """With the cue ball there."""
    strike: StrikeMove | None
    """None if it may not lie there."""


class PlacingPreview:
    """Keeps the preview until the cue ball is moved."""

    def __init__(self, desk: DeskAim) -> None:
        self._desk = desk
        self._preview: Preview | None = None

    def update(
        self, match: MatchState, hands: Sequence[Hand], sliding: Point | None, is_cue_up: bool
    ) -> Preview | None:
        """None unless a hand is placing the cue ball for a shot, or the mouse is `sliding` it."""
        place = sliding
        for hand in hands:
            if hand.carry and hand.carry.ball is match.cue_ball:
                place = landing_place(match, hand.carry.position.plan)
        if not (place and (is_cue_up or match.rules.has_referee) and match.is_at_rest):
            self._preview = None
        elif not self._preview or math.dist(self._preview.place, place) > _UNMOVED:
            there = match.position.with_the_cue_ball_at(place)
            aim = self._desk.aim_on(there) % 360 if sliding else None
            self._preview = _preview_at(match, place, aim, self._desk.speed)
        return self._preview


def _preview_at(match: MatchState, place: Point, aim: float | None, speed: float) -> Preview:
    """With no `aim`, one is chosen."""
    there = match.position.with_the_cue_ball_at(place)
    if match.refusal(PlaceMove(place)):
        return Preview(place, there.balls, None)
    aim = _likely_aim(there) if aim is None else aim
    return Preview(place, there.balls, None if aim is None else StrikeMove(aim, speed))


def _likely_aim(position: StillTable) -> float | None:
    """Degrees: for the easiest pot, or else for the fullest hit on a ball that may be hit."""
    table, balls, start = position.table, position.balls, position.cue_place
    targets, best = position.direct_targets, None
    for ball in targets:
        others = pot_lines.besides(balls, ball, position.cue_ball)
        for line in pot_lines.open_lines(table, ball, balls):
            if (cut := pot_lines.cut_of(start, line.ghost, line.heading)) < pot_lines.THINNEST_CUT:
                run = math.dist(start, line.ghost)
                ease = line.window / pot_lines.spread_after_a_hit(table, _SPREAD, run, cut)
                if (not best or ease > best[0]) and pot_lines.is_clear(
                    table, start, line.ghost, others
                ):
                    best = ease, line.ghost
    if best:
        return math.degrees(lines.bearing(start, best[1])) % 360
    nearest = lines.targets_by_ease(table, position.cue_ball, balls, targets)
    if not nearest:
        return None
    return math.degrees(lines.heading_to_hit(table, position.cue_ball, balls, nearest)) % 360
