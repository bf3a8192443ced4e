"""A cue that is held to a line, along which the back hand slides it."""

from billiards_vr.model.space import Vec3
from billiards_vr.player.cue.stroke import speed_of_hit
from billiards_vr.player.cue.track import StrokeTrack
from billiards_vr.player.hand import Hand
from billiards_vr.player.messages import StrokeProblem
from billiards_vr.player.tracking_faults import LONGEST_GAP


class Slide:
    def __init__(self, way: Vec3, grip: Vec3, is_tracked: bool) -> None:
        self.problem: StrokeProblem | None = None
        """What went wrong in this frame, if anything."""
        self._track = StrokeTrack(is_tracked)
        self.start = self._grip = grip
        self._way = way
        self._frozen_for = 0.0  # seconds, of the back hand
        self._sunk_for = 0.0  # seconds for which the hand has had the tip in the ball
        self._sank_unseen = False

    @property
    def slid(self) -> float:
        return self._track.slid

    def follow(self, back: Hand, grip: Vec3, seconds: float) -> None:
        # A runtime that has nothing better to go on repeats the last place that it knew.
        is_frozen = not back.is_tracked and grip == self._grip
        self._frozen_for = self._frozen_for + seconds if is_frozen else 0.0
        self._grip, self.problem = grip, None
        if is_frozen:
            self._track.wait(seconds)
        else:
            self._track.follow((grip - self.start).dot(self._way), seconds, back.is_tracked)

    def hit(self, contact: float, back: Hand, seconds: float) -> float | None:
        """The cue's speed, once it has been pushed so far."""
        if not (speed := speed_of_hit(self._track, contact)):
            self._explain(back, self.slid >= contact, seconds)
        return speed

    def _explain(self, back: Hand, is_in_the_ball: bool, seconds: float) -> None:
        """Set `problem`, if it is for want of tracking that the cue has not hit."""
        if not self._sunk_for:
            self._sank_unseen = back.tracked_for < LONGEST_GAP
        self._sunk_for = self._sunk_for + seconds if is_in_the_ball else 0.0
        if self._sank_unseen and self._sunk_for > LONGEST_GAP:
            self.problem = StrokeProblem.LEAPT if back.is_tracked else StrokeProblem.UNSEEN
            self._sank_unseen = False
        elif self._frozen_for > LONGEST_GAP >= self._frozen_for - seconds:
            self.problem = StrokeProblem.UNSEEN
