"""What a headset's player feels, is told and has learned, as they work the cue."""

import math

from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import Pulse
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.refusals import Refusal
from billiards_vr.player.cue.free_cue import FARTHEST_ADDRESS
from billiards_vr.player.cue.held import HeldCue
from billiards_vr.player.hand import Hand
from billiards_vr.player.messages import OneHanded, Remark, Tell, WrongCueBall
from billiards_vr.rules.still_table import StillTable
from billiards_vr.storage.settings.values import Skill

_HARD_HIT = 3.0  # m/s
_MEANT_FOR = 0.12  # m from a ball's centre to the cue's line
_TAP = 0.3  # seconds


class CueFeedback:
    def __init__(self, held: HeldCue, tell: Tell) -> None:
        self._held, self._tell = held, tell
        self._locked_for = 0.0  # seconds

    def skills_used(self, strike: StrikeMove | None) -> set[Skill]:
        held = self._held
        if strike:
            return {Skill.STROKE, Skill.PLANT} if held.is_planted else {Skill.STROKE}
        return {Skill.MOVE_THE_TIP} if held.locked and held.locked.has_moved_the_tip else set()

    def give(
        self,
        back: Hand,
        front: Hand,
        strike: StrikeMove | None,
        hindrance: Refusal | Remark | None,
        position: StillTable | None,
    ) -> None:
        """Buzz the hands and tell the player about what the cue did in this frame."""
        held = self._held
        trigger = back if held.is_one_handed else front
        if held.has_bumped:
            back.pulse = Pulse.BUMP
        if strike:
            hit = Pulse.HARD_HIT if strike.speed > _HARD_HIT else Pulse.SOFT_HIT
            back.pulse = trigger.pulse = hit
        elif position and (other := self._other_cue_ball(position)):
            if trigger.was_just_pulled or held.has_bumped or held.problem:
                self._tell(WrongCueBall(other, position.cue_ball))
        elif held.problem:
            self._tell(OneHanded(held.problem) if held.is_one_handed else held.problem)
        elif trigger.was_just_pulled and not held.is_resting:
            if held.is_locked or hindrance:
                trigger.pulse = Pulse.HOVER
                self._tell(hindrance or Remark.CUE_LOCKED)
            elif not held.is_one_handed:
                self._tell(Remark.LINE_UP_FIRST)

    def asks_to_call(self, back: Hand, seconds: float) -> bool:
        """Whether the back trigger asks to call. With one controller, only a tap does."""
        held, was_locked_for = self._held, self._locked_for
        self._locked_for = was_locked_for + seconds if held.is_locked else 0.0
        if held.is_locked or held.is_resting or held.problem:
            return False
        if held.is_one_handed and 0 < was_locked_for < _TAP:
            return not back.is_pulled
        return back.was_just_pulled and not back.hover

    def _other_cue_ball(self, position: StillTable) -> Ball | None:
        """The other side's cue ball, if the cue is lined up on it by mistake."""
        table, pose = position.table, self._held.pose
        if len(table.balls.cue_balls) == 1 or self._held.address or not pose:
            return None

        def away(ball: Ball) -> float:
            """From the cue's line, of a ball that is near its tip."""
            centre = table.resting(ball, position.balls[ball])
            is_near = math.dist(centre, pose.position) < FARTHEST_ADDRESS
            return (centre - pose.position).cross(pose.forward).length if is_near else math.inf

        nearest = min((b for b in table.balls.cue_balls if b in position.balls), key=away)
        return nearest if nearest is not position.cue_ball and away(nearest) < _MEANT_FOR else None
