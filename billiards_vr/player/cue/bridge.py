"""A planted bridge, and the cue that the back hand turns on it."""

import math
from dataclasses import replace

from billiards_vr.model.clearance import distance_to_the_edge
from billiards_vr.model.frames import Stick
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.space import Vec3
from billiards_vr.model.stick import DOME_RADIUS, STEEPEST, at_contact, lifted, slid
from billiards_vr.player.cue.free_cue import Lie
from billiards_vr.rules.still_table import StillTable

GIVE = 0.008
"""How far the cue rolls to either side in the bridge, before the tip leaves its spot on the ball.

A cue that turned about one point could hardly be aimed: the side that this puts on the ball
squirts it back, and from a bridge of 35 cm it cancels the turn.
"""

_SHORTEST, _USUAL, _LONGEST = 0.09, 0.2, 0.38  # m from the ball's centre back to the bridge
_HIGHEST_FLAT, _HIGHEST = 0.06, 0.13  # of the cue over a hand that lies down, or stands on its tips
_RAISED = 25.0  # degrees; any less is only a hand in the air, with no table to rest on
_ROOM_FOR_A_HAND, _ON_THE_RAIL = 0.07, 0.04
_MEANT_AS_CENTRE, _DETENT, _FARTHEST_TIP = 0.15, 0.04, 0.8  # ball radii
_TIP_RATE, _DEAD_ZONE = 0.7, 0.3  # radii a second; and of the stick


class PlantedBridge:
    def __init__(self, lined_up: StrikeMove, reach: float, position: StillTable) -> None:
        """`reach` is from the ball's centre back to the front hand."""
        self._position = position
        self.reach = _room_for_a_bridge(position, lined_up, reach)
        side, top = _on_the_ball(lined_up.side, lined_up.top)
        side, top = (0.0 if abs(offset) < _MEANT_AS_CENTRE else offset for offset in (side, top))
        elevation, tip = lined_up.elevation, position.cue_radius * (1 + top)
        if elevation < _RAISED:
            flat = math.asin(max(0.0, _HIGHEST_FLAT - tip) / self.reach)
            elevation = min(elevation, math.degrees(flat))
        self._planted = replace(lined_up, side=side, top=top, elevation=elevation)
        self._touching = position.cue_radius + DOME_RADIUS
        self._turned = self._raised = 0.0  # radians
        self._wanted: StrikeMove | None = None
        self._settle()

    @property
    def place(self) -> Vec3:
        """Where the cue lies on it."""
        centre = self._position.cue_centre
        line = at_contact(self.strike, centre)
        return slid(line, (centre - line.position).dot(line.forward) - self.reach).position

    def lie(self, gap: float) -> Lie:
        """The cue on it, with its tip so far from the ball."""
        pose = slid(at_contact(self.strike, self._position.cue_centre), -gap)
        return Lie(pose, self.strike, gap, self._is_riding)

    def pivot(self, turn: float, lift: float) -> None:
        """Turn the aim left and lift the butt, by radians. The tip stays on the ball."""
        if math.hypot(*self._tip(self._turned + turn, self._raised)) <= _FARTHEST_TIP + 1e-9:
            self._turned += turn
        if math.hypot(*self._tip(self._turned, self._raised + lift)) <= _FARTHEST_TIP + 1e-9:
            self._raised += lift
        self._settle()

    def move_the_tip(self, stick: Stick, seconds: float) -> bool:
        """Move the tip across the ball, keeping the aim. Returns if the stick is pushed."""
        up, left = (push if abs(push) > _DEAD_ZONE else 0.0 for push in stick)
        if not (up or left):
            return False
        across, down = -left * _TIP_RATE * seconds, -up * _TIP_RATE * seconds
        side, top = self._tip(self._turned, self._raised)
        if math.hypot(side + across, top - down) <= _FARTHEST_TIP:
            planted = self._planted
            self._planted = replace(planted, side=planted.side + across, top=planted.top - down)
            self._settle()
        return True

    def _tip(self, turned: float, raised: float) -> tuple[float, float]:
        aside = self.reach * turned
        past_the_give = aside - max(-GIVE, min(GIVE, aside))
        return (
            self._planted.side - past_the_give / self._touching,
            self._planted.top - self.reach * raised / self._touching,
        )

    def _settle(self) -> None:
        """Work out `strike`, in round figures, so that the guide stands still and is exact."""
        planted, position = self._planted, self._position
        side, top = (
            0.0 if abs(offset) < _DETENT else round(offset, 2)
            for offset in self._tip(self._turned, self._raised)
        )
        aim = round((planted.aim + math.degrees(self._turned)) * 200) / 200 % 360
        elevation = min(STEEPEST, max(0.0, planted.elevation + math.degrees(self._raised)))
        wanted = StrikeMove(aim, planted.speed, side, top, round(elevation, 1))
        if wanted != self._wanted:
            self._wanted = wanted
            self.strike = lifted(position.table, wanted, position.cue_ball, position.balls)
            self._is_riding = self.strike.elevation > wanted.elevation


def usual_reach(gap: float) -> float:
    """The bridge's distance from the ball with no front hand, given the tip's `gap`."""
    return min(_LONGEST, _USUAL + max(0.0, gap))


def _on_the_ball(side: float, top: float) -> tuple[float, float]:
    share = min(1.0, _FARTHEST_TIP / (math.hypot(side, top) or 1.0))
    return side * share, top * share


def _room_for_a_bridge(position: StillTable, strike: StrikeMove, reach: float) -> float:
    """The nearest to that reach at which a hand has the cloth or the rail under it, and no ball."""
    back, slope = math.radians(strike.aim + 180), math.radians(strike.elevation)
    (x, y), flat = position.cue_place, math.cos(slope)
    longest = (distance_to_the_edge(position.table, (x, y), back) - _ON_THE_RAIL) / flat
    if strike.elevation >= _RAISED:
        longest = min(longest, (_HIGHEST - position.cue_radius) / math.sin(slope))
    longest = max(_SHORTEST, min(_LONGEST, longest))
    wanted = min(longest, max(_USUAL, reach))

    def is_free(length: float) -> bool:
        place = x + length * flat * math.cos(back), y + length * flat * math.sin(back)
        others = (at for ball, at in position.balls.items() if ball is not position.cue_ball)
        return all(math.dist(place, at) > _ROOM_FOR_A_HAND for at in others)

    lengths = (wanted + step / 100 for step in sorted(range(-30, 30), key=abs))
    return next((n for n in lengths if _SHORTEST <= n <= longest and is_free(n)), wanted)
