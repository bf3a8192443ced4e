"""A cue while the trigger is held: on a planted bridge, or on a locked line."""

import math
from dataclasses import replace

from billiards_vr.model.clearance import rise_to_clear
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.space import UP, Pose, Vec3
from billiards_vr.model.stick import TIP_RADIUS, slid
from billiards_vr.player.cue.bridge import PlantedBridge
from billiards_vr.player.cue.free_cue import Lie
from billiards_vr.player.cue.slide import Slide
from billiards_vr.player.cue.steering import Steering
from billiards_vr.player.cue.surroundings import Surroundings
from billiards_vr.player.hand import Hand
from billiards_vr.rules.still_table import StillTable

_CLEARING = 0.4  # seconds after a hit, for the cue ball to get away


class LockedCue:
    """It hits at most once."""

    def __init__(
        self,
        lie: Lie,
        hand: Hand,
        slide: Slide,
        position: StillTable | None,
        bridge: PlantedBridge | None,
    ) -> None:
        self.hand = hand
        """The one whose trigger holds it."""
        self.bridge = bridge
        self.lie = lie
        self.has_moved_the_tip = False
        self.slide = slide
        self._balls = position and position.balls
        self._start = lie  # where it lies before it has slid
        self._steering = Steering(lie.pose.rotation, slide.start)
        self._since_the_hit: float | None = None

    @property
    def is_spent(self) -> bool:
        return self._since_the_hit is not None

    def is_out_of_date(self, position: StillTable | None) -> bool:
        """Whether the balls have been moved, or have come to rest, since it was locked."""
        return bool(position and not self.is_spent and position.balls != self._balls)

    def update(
        self, back: Hand, grip: Vec3, around: Surroundings, smoothing: float, seconds: float
    ) -> StrikeMove | None:
        """Returns a stroke when the tip hits."""
        self.slide.follow(back, grip, seconds)
        position, played = around.position, None
        if self._since_the_hit is not None:
            self._since_the_hit += seconds
        elif self.bridge and position:
            self.bridge.pivot(*self._steering.follow(back, grip, seconds, smoothing))
            if self.hand.buttons:
                self.has_moved_the_tip = self.bridge.move_the_tip(self.hand.buttons.stick, seconds)
            if self.bridge.strike is not self._start.strike:
                self._start = self.bridge.lie(self._start.gap)
        line, strike, gap, is_riding = self._start
        if strike and position and not self.is_spent:
            if speed := self.slide.hit(gap, back, seconds):
                played, self._since_the_hit = replace(strike, speed=speed), 0.0
            else:
                ahead = self.slide.slid
                pose = slid(line, min(ahead, gap))
                self.lie = Lie(pose, strike, gap - ahead, is_riding or ahead >= gap)
                return None
        self.lie = self._sliding_on(line, around)
        return played

    def _sliding_on(self, line: Pose, around: Surroundings) -> Lie:
        """How it lies with no ball to hit. The cloth stops the tip, and all else lifts it."""
        ahead, slope = self.slide.slid, -line.forward.z
        to_the_cloth = (line.position.z - TIP_RADIUS) / slope if slope > 0 else math.inf
        pose = slid(line, min(ahead, max(0.0, to_the_cloth)))
        is_clearing = self._since_the_hit is not None and self._since_the_hit < _CLEARING
        rise = rise_to_clear(around.table, pose, around.centres(not is_clearing))
        return Lie(Pose(pose.position + UP * rise, pose.rotation), is_touching=rise > 0)
