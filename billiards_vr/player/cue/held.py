"""A cue in a headset. The back hand holds it, and the front hand, if any, is the bridge."""

import math
from dataclasses import replace

from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.space import Pose, Vec3
from billiards_vr.model.stick import CUE_LENGTH, slid, stroke_along
from billiards_vr.player.cue.bridge import PlantedBridge, usual_reach
from billiards_vr.player.cue.free_cue import FARTHEST_ADDRESS, Lie, lay, stand
from billiards_vr.player.cue.hands_line import HandsLine, miss_of, palm_of
from billiards_vr.player.cue.locked_cue import LockedCue
from billiards_vr.player.cue.practice import PracticeSwings
from billiards_vr.player.cue.slide import Slide
from billiards_vr.player.cue.surroundings import Surroundings
from billiards_vr.player.hand import Hand
from billiards_vr.player.messages import StrokeProblem
from billiards_vr.player.tracking_faults import LONGEST_GAP
from billiards_vr.rules.still_table import StillTable
from billiards_vr.storage.settings.values import Aiming, Settings

_NEAR_MISS = 0.12  # m by which a cue may pass the cue ball's centre, and be meant for it
_SHORTEST_GAP, _USUAL_GAP, _LONGEST_GAP = 0.009, 0.03, 0.36  # to the ball, as a bridge is planted
_SHORTEST_GRIP = 0.45
_SWINGING = 0.15  # m/s
_SLIPPING, _SLIP_ROOM = 0.5, (0.005, 0.15)  # m/s; and the gaps between which the hand holds fast
_BETWEEN_BUMPS, _AFTER_A_SWING = 0.25, 0.6  # seconds


class HeldCue:
    def __init__(self) -> None:
        self.pose: Pose | None = None
        self.address: StrikeMove | None = None
        """The stroke that it is lined up for, at 1 m/s."""
        self.bridge: Vec3 | None = None
        """The place on the cue's axis under which the bridge stands. None if it has no bridge."""
        self.is_resting = False
        """Whether it stands upright in the back hand, away from a shot."""
        self.is_one_handed = False
        self.needs_a_new_pull = False
        """Whether the trigger is held, and locks nothing."""
        self.locked: LockedCue | None = None
        # What happened in this frame.
        self.problem: StrokeProblem | None = None
        self.practice_speed: float | None = None
        self.has_bumped = False
        self._line, self._swings = HandsLine(), PracticeSwings()
        self._lie: Lie | None = None
        self._palm = Vec3()  # where the back hand last was
        self._slip = 0.0  # how far the cue has slid back through it
        self._short_of_the_ball = 0.0  # how far the hand had the tip, whether or not on line
        self._unknown_for = 0.0  # seconds, of the back hand
        self._since_touching = self._since_swinging = math.inf
        self._was_lost = False

    @property
    def is_locked(self) -> bool:
        """Whether the bridge is planted, or the line locked."""
        return self.locked is not None

    @property
    def is_planted(self) -> bool:
        return bool(self.locked and self.locked.bridge)

    @property
    def is_stroking(self) -> bool:
        return self.locked is not None or self._since_swinging < _AFTER_A_SWING

    @property
    def grip(self) -> Vec3 | None:
        """The place on the cue's axis that the back hand holds."""
        if not self.pose:
            return None
        behind = (self.pose.position - self._palm).dot(self.pose.forward)
        return self.pose.along(-min(CUE_LENGTH - 0.06, max(_SHORTEST_GRIP, behind)))

    def interrupt(self) -> None:
        """Drop the lock, since the hands have jumped or are busy. It needs a new pull."""
        self.needs_a_new_pull |= self.is_locked
        self.pose = self.address = self.bridge = self.problem = self.locked = self._lie = None
        self._line, self._swings = HandsLine(), PracticeSwings()
        self._slip = self._short_of_the_ball = 0.0
        self._since_swinging, self.is_resting = math.inf, False

    def rest(self, back: Hand, around: Surroundings) -> None:
        """Stand it upright, while a hand has something else to do."""
        self.interrupt()
        self.is_resting = True
        if back.input:
            self._palm = palm_of(back.input)
            self.pose = stand(self._palm, around).pose

    def update(
        self, back: Hand, front: Hand, around: Surroundings, settings: Settings, seconds: float
    ) -> StrikeMove | None:
        """Returns a stroke when the tip hits. There is at most one for each pull of the trigger."""
        self.problem, self.practice_speed, self.has_bumped = None, None, False
        before, self._palm = self._palm, palm_of(back.input) if back.input else self._palm
        self._unknown_for = 0.0 if back.input else self._unknown_for + seconds
        if not (self.locked and self.locked.hand.buttons):
            self.is_one_handed = settings.one_handed or settings.cue_adapter or not front.buttons
        trigger = back if self.is_one_handed else front
        self._work_the_lock(back, trigger, around.position, settings.aiming)
        self._time_the_swing(back, self._palm - before, seconds)
        strike = None
        if locked := self.locked:
            strike = locked.update(back, self._palm, around, settings.cue_smoothing, seconds)
            self.problem, self.address = locked.slide.problem, locked.lie.strike
            self.bridge = locked.bridge.place if locked.bridge else self.bridge
            self._take(locked.lie, seconds)
        elif back.input:
            bridge = None if self.is_one_handed else front
            line = self._line.follow(back.input, bridge, around, settings, seconds)
            self._line_up(line, around, settings.grip_length, seconds)
        self._notice_a_swing(trigger, around.position)
        return strike

    def _work_the_lock(
        self, back: Hand, trigger: Hand, position: StillTable | None, aiming: Aiming
    ) -> None:
        locked = self.locked
        if self._unknown_for > LONGEST_GAP:
            is_denied = self.is_locked or trigger.was_just_pulled
            self.interrupt()
            if is_denied and trigger.is_pulled:
                self.problem, self._was_lost = StrokeProblem.LOST, True
        elif locked and (locked.hand is not trigger or locked.is_out_of_date(position)):
            self.interrupt()
        elif trigger.was_just_pulled and self._lie:  # as it last lay, since the pull jogs the hand
            self._lock(self._lie, trigger, back, position, aiming)
        if not trigger.is_pulled:
            if self.locked:
                self._line, self._short_of_the_ball = HandsLine(), 0.0
            self.locked, self._was_lost = None, False
        self.needs_a_new_pull = trigger.is_pulled and not self.locked

    def _lock(
        self, lie: Lie, trigger: Hand, back: Hand, position: StillTable | None, aiming: Aiming
    ) -> None:
        bridge = None
        if aiming is Aiming.PLANTED_BRIDGE:
            if not (position and (found := _for_planting(lie, position))):
                return
            strike, gap = found
            reach = math.dist(self.bridge, position.cue_centre) if self.bridge else usual_reach(gap)
            bridge = PlantedBridge(strike, reach, position)
            lie = bridge.lie(gap)
        elif lie.gap < 0:
            lie = lie._replace(gap=0.0)
        slide = Slide(lie.pose.forward, self._palm, back.is_tracked)
        self.locked = LockedCue(lie, trigger, slide, position, bridge)
        self._short_of_the_ball = 0.0

    def _time_the_swing(self, back: Hand, step: Vec3, seconds: float) -> None:
        self._since_swinging += seconds
        if not (self._lie and self._short_of_the_ball and back.tracked_for > seconds):
            self._swings = PracticeSwings()
            return
        speed = self._swings.follow(step.dot(self._lie.pose.forward), seconds)
        self.practice_speed = None if self.locked and self.locked.is_spent else speed
        if abs(self._swings.speed) > _SWINGING:
            self._since_swinging = 0.0

    def _line_up(
        self, line: Pose | None, around: Surroundings, grip_length: float, seconds: float
    ) -> None:
        self.is_resting = line is None
        if line is None:
            self.pose = stand(self._palm, around).pose
            self.address = self.bridge = self._lie = None
            return
        self._let_it_slip(grip_length, seconds)
        lie = lay(slid(line, grip_length - self._slip), around)
        if not (lie.strike and self.address and _is_within_tremor(lie.strike, self.address)):
            self.address = lie.strike
        tip, way = lie.pose.position, lie.pose.forward
        if hand := self._line.bridge:
            self.bridge = tip + way * min(0.0, (hand - tip).dot(way))
        elif lie.strike and around.position and self._line.is_led:
            self.bridge = around.position.cue_centre - way * usual_reach(lie.gap)
        else:
            self.bridge = None
        self._take(lie, seconds)

    def _let_it_slip(self, grip_length: float, seconds: float) -> None:
        """A hand that is too near the ball for its grip, as a seated one is, moves up the cue."""
        short, step = self._short_of_the_ball, _SLIPPING * seconds
        if short and self._since_swinging < _AFTER_A_SWING / 2:
            return
        if short and short < _SLIP_ROOM[0]:
            self._slip = min(grip_length - _SHORTEST_GRIP, self._slip + step)
        elif not short or short > _SLIP_ROOM[1]:
            self._slip = max(0.0, self._slip - step)

    def _take(self, lie: Lie, seconds: float) -> None:
        self._lie, self.pose = lie, lie.pose
        self.has_bumped = lie.is_touching and self._since_touching > _BETWEEN_BUMPS
        self._since_touching = 0.0 if lie.is_touching else self._since_touching + seconds

    def _notice_a_swing(self, trigger: Hand, position: StillTable | None) -> None:
        """Set `problem` for a swing that reaches the cue ball and plays no shot."""
        lie, was_short = self._lie, self._short_of_the_ball
        self._short_of_the_ball = _short_of(lie, position) if lie and position else 0.0
        if not (lie and self._short_of_the_ball < 0 < was_short) or self._since_swinging:
            return
        if not lie.strike:
            is_following_through = self.locked and self.locked.is_spent
            self.problem = self.problem if is_following_through else StrokeProblem.MISSED
        elif not self.locked:
            unlocked = StrokeProblem.LOST if self._was_lost else StrokeProblem.UNLOCKED
            self.problem = unlocked if trigger.is_pulled else StrokeProblem.PRACTICE


def _short_of(lie: Lie, position: StillTable) -> float:
    """How far the tip has to go to reach the cue ball, or pass it by. 0 if it is far off."""
    if lie.strike:
        return lie.gap or -1e-9
    centre = position.cue_centre
    short = (centre - lie.pose.position).dot(lie.pose.forward) - centre.z
    is_near = miss_of(slid(lie.pose, -CUE_LENGTH / 2), centre) < _NEAR_MISS
    return short if is_near and abs(short) < FARTHEST_ADDRESS else 0.0


def _for_planting(lie: Lie, position: StillTable) -> tuple[StrikeMove, float] | None:
    """The stroke and gap to plant a bridge for. A cue that just misses aims at the centre."""
    if not (short := _short_of(lie, position)):
        return None
    centre = position.cue_centre
    strike = lie.strike
    if not strike and (found := stroke_along(Pose(centre, lie.pose.rotation), centre, 1.0)):
        strike = replace(found[0], side=0.0, top=0.0)
    gap = min(_LONGEST_GAP, short) if short > _SHORTEST_GAP else _USUAL_GAP
    return (strike, gap) if strike else None


def _is_within_tremor(a: StrikeMove, b: StrikeMove) -> bool:
    """Whether a change of stroke is small enough to ignore, so the guide can finish."""
    turn, tip = math.remainder(a.aim - b.aim, 360), math.hypot(a.side - b.side, a.top - b.top)
    return abs(turn) < 0.03 and tip < 0.02 and abs(a.elevation - b.elevation) < 0.1
